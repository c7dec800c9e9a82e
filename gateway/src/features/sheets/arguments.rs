//! How the arguments of `!template` and `!char` are typed.

use dicegate_engine::Number;
use dicegate_engine::sheets::{Name, fold, read_number};
use dicegate_engine::text::{narrow, plain_text, without_full_stop};
use dicegate_engine::words::{Language, Phrase};

use super::adjustments::{Entry, read_entries};
use super::template;
use crate::command::Context;
use crate::command::argument::{Misread, Parsed, Source, argument, choice};
use crate::command::options::switch;
use crate::command::text::{split_argument, split_definition, split_tagged, unquoted};
use crate::reply::cut;
use crate::words::phrase;

/// The most words of a character's name that has no quotes.
const LONGEST_BARE_NAME: usize = 12;

/// A statistic's name, minimum and maximum.
pub type Bounded = (String, Option<Number>, Option<Number>);
/// A number that may be given, or given as none.
pub type Bound = Option<Option<Number>>;

choice!(Exact: (), "exact" => ());
choice!(Natural: (), "natural" => ());
choice!(OnSavedDice: (), "dbd" => ());

argument! {
    /// A number, or `-` or `off` for none.
    NumberOrNone: Option<Number>, Word, |text, _| match text {
        _ if plain_text(text) == "-" || switch(text) == Some(false) => Ok(None),
        _ => read_number(text).map(Some).ok_or(Misread::Usage),
    }
}
argument!(FaceOrNone: Option<i64>, Word, |text, source| source.read::<NumberOrNone>(Some(text))?.map(|face| face.whole().ok_or(Misread::Usage)).transpose());
argument! {
    Values: Vec<Entry>, Rest, |text, source| {
        let unreadable = |part: String| phrase!("set-unreadable", part = cut(&part, 60), p = source.context.options.lead());
        Ok(read_entries(text).map_err(unreadable)?)
    }
}
argument! {
    /// A sign and a value: `>=25`.
    Test: (String, String), Word, |text, _| {
        let text = plain_text(text);
        let (sign, value) = text.split_at(text.find(|c| !"<>=!".contains(c)).unwrap_or(text.len()));
        let sign = if sign == "=" { "==" } else { sign };
        if sign.is_empty() || value.trim().is_empty() { Err(Misread::Usage) } else { Ok((sign.to_owned(), value.trim().to_owned())) }
    }
}
argument! {
    /// For each row's `user`, a player: `1001=@mira 1002=tam`.
    Players: Vec<(String, String)>, Rest, |mut text, _| {
        let mut pairs = Vec::new();
        while let (pair, rest) = split_argument(text) && !pair.is_empty() {
            let (user, player) = pair.split_once('=').ok_or(Misread::Usage)?;
            pairs.push((user.to_owned(), player.to_owned()));
            text = rest;
        }
        Ok(pairs)
    }
}

/// Several may be given at once, with commas: `Force 1 10, Agilité 1 10`.
pub fn read_statistics(text: &str, _: &Source<'_>) -> Parsed<(String, Bound, Bound, Vec<Bounded>)> {
    let parts = text.strip_prefix("add ").unwrap_or(text).split(", ").flat_map(|part| part.split('，'));
    let mut all: Vec<_> = parts.map(name_and_bounds).collect::<Option<_>>().ok_or(Misread::Usage)?;
    let (name, min, max) = all.remove(0);
    Ok((name, Some(min), Some(max), all))
}

/// A name and its text: `Long sword = 1d8`.
pub fn read_definition(text: &str, _: &Source<'_>) -> Parsed<(String, String)> {
    Some(split_definition(text)).filter(|(name, text)| !name.is_empty() && !text.is_empty()).ok_or(Misread::Usage)
}

/// The same, and perhaps `character:Ysaure`.
pub fn read_die_of(text: &str, source: &Source<'_>) -> Parsed<(String, String, Option<String>)> {
    let tagged = Language::all().find_map(|language| split_tagged(text, &phrase!("field-character").say(language)));
    let (name, roll) = read_definition(tagged.map_or(text, |(before, _)| before.trim()), source)?;
    Ok((name, roll, tagged.map(|(_, character)| unquoted(character))))
}

/// `Exploit >=25 natural dbd`
#[allow(clippy::type_complexity)]
pub fn read_outcome(text: &str, source: &Source<'_>) -> Parsed<(String, (String, String), Option<()>, Option<()>)> {
    let (name, test) = text.split_at(text.find(|c| "<>=!≤≥≠".contains(narrow(c))).unwrap_or(text.len()));
    let test = plain_text(test);
    let (flags, test): (Vec<_>, Vec<_>) =
        test.split_whitespace().partition(|word| ["natural", "dbd"].contains(&without_full_stop(word)));
    let has = |flag| flags.iter().any(|word| without_full_stop(word) == flag).then_some(());
    let name = Some(unquoted(name)).filter(|name| !name.is_empty()).ok_or(Misread::Usage)?;
    Ok((name, source.read::<Test>(Some(&test.join(" ")))?, has("natural"), has("dbd")))
}

/// `Maëlle Brisefer Force=8 Agilité=5`
pub fn read_character(text: &str, source: &Source<'_>) -> Parsed<(Option<String>, Option<Vec<Entry>>)> {
    let (name, values) = if text.starts_with(['"', '“', '«']) {
        split_argument(text)
    } else {
        let (name, values) = text.split_at(first_value(text, source.context)?.unwrap_or(text.len()));
        (name.trim().trim_end_matches([',', ':']).trim_end().to_owned(), values)
    };
    Ok((Some(name).filter(|name| !name.is_empty()), source.read::<Option<Values>>(Some(values))?))
}

/// Where the values start. No statistic becomes part of the name, though `Agent 47` is one.
fn first_value(text: &str, context: &Context) -> Result<Option<usize>, Phrase> {
    let template = template(context)?;
    let is_known = |typed: &str| template.statistics.iter().any(|each| fold(&each.name) == fold(typed));
    let is_near = |typed: &str| template.statistic(typed).is_ok();
    let has_a_number =
        |text: &str| text.contains(['=', '＝']) || text.split_whitespace().any(|word| read_number(word).is_some());
    let words = || [0].into_iter().chain(text.match_indices(' ').map(|(at, _)| at).take(LONGEST_BARE_NAME));
    let entries_from = |at: usize| read_entries(&text[at..]).ok().filter(|all| !all.is_empty());
    let start = |is_statistic: &dyn Fn(&str) -> bool| {
        let is_first = |all: Vec<Entry>| matches!(&all[0].0, Name::Bare(name) if is_statistic(name));
        words().find(|at| !text[..*at].contains(['=', '＝']) && entries_from(*at).is_some_and(is_first))
    };
    let after_a_comma =
        text.find([',', ':']).filter(|at| !has_a_number(&text[..*at]) && entries_from(at + 1).is_some());
    let before_a_sign =
        text.find(['=', '＝']).map(|sign| text[..sign].trim_end().rfind(char::is_whitespace).unwrap_or(0));
    let before_a_list = || {
        let is_a_list = |all: Vec<Entry>| all.len() > 1 || text.contains('/');
        words().filter(|at| !has_a_number(&text[..*at]) && entries_from(*at).is_some_and(is_a_list)).last()
    };
    // A known statistic may come after one that is not.
    let sure = [after_a_comma.map(|at| at + 1), start(&is_known)].into_iter().flatten().min();
    let latest = before_a_sign.or_else(before_a_list);
    Ok([sure, latest].into_iter().flatten().min().or_else(|| start(&is_near).filter(|at| *at > 0)))
}

/// `Force 1 10`, `Force - 10`, `Force 1-10`, `Force 1..10` or `Force min=1 max=10`.
fn name_and_bounds(text: &str) -> Option<(String, Option<Number>, Option<Number>)> {
    let (mut words, mut bounds): (Vec<_>, _) = (text.split_whitespace().collect(), Vec::new());
    let mut min = None;
    let mut max = None;
    while let Some(word) = words.last().filter(|_| bounds.len() < 2) {
        let word = &*plain_text(word).to_lowercase();
        let tagged = word.split_once(['=', ':']).and_then(|(tag, value)| Some((tag, read_number(value)?)));
        let range = word.split_once("..").or_else(|| word.rsplit_once('-'));
        match (tagged, range.and_then(|(low, high)| read_number(low).zip(read_number(high)))) {
            (Some(("min", value)), _) => min = Some(value),
            (Some(("max", value)), _) => max = Some(value),
            (_, Some((low, high))) => bounds = vec![Some(low), Some(high)],
            _ if word == "-" || read_number(word).is_some() => bounds.insert(0, read_number(word)),
            _ => break,
        }
        words.pop();
    }
    let bound = |index: usize| bounds.get(index).copied().flatten();
    (!words.is_empty()).then(|| (unquoted(&words.join(" ")), min.or(bound(0)), max.or(bound(1))))
}
