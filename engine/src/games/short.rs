//! The short ways to define a game, each of which writes its file: a line in chat, and an operator's bands.
//!
//! ```text
//! line := ROLL ("|" TEST ":" VERDICT)*
//! TEST := "else" | SUM | COMPARISON SUM | SUM ("-" | "..") SUM | SUM ("+" | "-")
//! ```

use std::ops::RangeInclusive;

use toml_writer::{ToTomlKey, ToTomlValue};

use super::arguments::quote;
use super::{Fault, Game};
use crate::budget::Budget;
use crate::dialects::Dialect;
use crate::text::{Start, plain_text};
use crate::words::{Language, Phrase, phrase};

/// Stands in an operator's roll for the number that the player gives.
const NUMBER: &str = "n";
const COMPARISONS: [(&str, &str); 11] = [
    ("<=", "<="),
    ("=<", "<="),
    ("≤", "<="),
    (">=", ">="),
    ("=>", ">="),
    ("≥", ">="),
    ("!=", "!="),
    ("==", "=="),
    ("=", "=="),
    ("<", "<"),
    (">", ">"),
];

/// The totals that get one verdict.
#[derive(Clone, Debug)]
pub struct Band {
    /// The lowest total that fits.
    pub from: Option<i64>,
    /// The highest.
    pub to: Option<i64>,
    /// What to say.
    pub verdict: Phrase,
}

/// A game that judges an ordinary roll.
struct Short<'a> {
    name: &'a str,
    title: &'a str,
    roll: &'a str,
    dialect: Option<Dialect>,
    arguments: Vec<String>,
    rows: Vec<(Test, Vec<(Language, String)>)>,
}

/// The total must meet each of these comparisons, which are a sign and a formula.
struct Test(Vec<(&'static str, String)>);

impl Game {
    /// A game that makes `roll`, and judges its last total by the first band that fits. `{n}` in the roll stands for a
    /// number that the player gives. It is yet to be [checked](Self::check).
    pub fn with_bands(name: &str, title: &str, roll: &str, dialect: Option<Dialect>, bands: Vec<Band>) -> Self {
        let row = |band: Band| {
            let bounds = [(">=", band.from), ("<=", band.to)].into_iter();
            let test = Test(bounds.filter_map(|(sign, bound)| Some((sign, bound?.to_string()))).collect());
            let said = |language| band.verdict.say(language).replace('{', "{{").replace('}', "}}");
            let own = Language::all()
                .filter(|language| *language == Language::default() || said(*language) != said(Language::default()));
            (test, own.map(|language| (language, said(language))).collect())
        };
        // Nothing is left for the bands after one that has no bounds.
        let last = bands.iter().position(|band| band.from.or(band.to).is_none()).unwrap_or(bands.len());
        let rows = bands.into_iter().take(last + 1).map(row).collect();
        let arguments = names_in_braces(roll).map(|(_, name)| name).find(|name| name == NUMBER).into_iter().collect();
        Self::unread(name, Short { name, title, roll, dialect, arguments, rows }.file())
    }

    /// The game of `1d100 | <={skill}: Success | else: Failure`. Its arguments are the names in braces, in order.
    /// The roll is read in `dialect` before any other.
    pub fn of_line(name: &str, line: &str, dialect: Option<Dialect>, budget: &mut Budget) -> Result<Self, Fault> {
        let mut pieces = pieces(line).into_iter();
        let roll = plain_text(pieces.next().unwrap_or_default());
        let mut short = Short { name, title: name, roll: &roll, dialect, arguments: Vec::new(), rows: Vec::new() };
        short.add_arguments(&roll);
        for piece in pieces {
            short.add_row(piece)?;
        }
        if short.rows.is_empty() {
            return Err(phrase!("game-line-no-rows").into());
        }
        Self::load(&short.file(), budget).map_err(|fault| fault.problem.into())
    }
}

/// Each `{name}` in a text, and its name in lower case. `${name}` is a sheet's, and `{d6}` is notation.
pub(super) fn names_in_braces(text: &str) -> impl Iterator<Item = (&str, String)> {
    text.match_indices('{').filter(|(at, _)| !text[..*at].ends_with('$')).filter_map(|(at, _)| {
        let inside = text[at + 1..].split(|c: char| !c.is_alphanumeric() && c != '_' && c != ' ').next()?;
        let hole = text.get(at..at + inside.len() + 2).filter(|hole| hole.ends_with('}'))?;
        let is_dice = inside.trim().len() > 1 && Start::of(inside) == Start::Dice;
        (inside.trim_start().starts_with(char::is_alphabetic) && !is_dice).then(|| (hole, inside.trim().to_lowercase()))
    })
}

/// What stands between the bars and the line breaks that are outside brackets.
fn pieces(line: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let mut is_roll = true;
    let splits = |character| {
        // A verdict is free text, in which only braces pair.
        let (opening, closing) = if is_roll { ("{[", "}]") } else { ("{", "}") };
        depth = (depth + usize::from(opening.contains(character))).saturating_sub(closing.contains(character).into());
        let splits = depth == 0 && matches!(character, '|' | '｜' | '\n');
        is_roll &= !splits;
        splits
    };
    line.trim().split(splits).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

impl Short<'_> {
    fn add_arguments(&mut self, text: &str) {
        for (_, name) in names_in_braces(text) {
            if !self.arguments.contains(&name) {
                self.arguments.push(name);
            }
        }
    }

    fn add_row(&mut self, piece: &str) -> Result<(), Phrase> {
        let halves = piece.split_once([':', '：']).filter(|(_, verdict)| !verdict.trim().is_empty());
        let (typed, verdict) = halves.ok_or_else(|| phrase!("game-line-no-colon", text = quote(piece)))?;
        let typed = plain_text(typed);
        let text = quote(typed.trim());
        let test = Test::read(typed.trim()).ok_or_else(|| phrase!("game-line-bad-test", text = &text))?;
        let earlier: Vec<_> = self.rows.iter().filter_map(|(test, _)| test.totals()).collect();
        match test.totals() {
            Some(totals) if totals.is_empty() => return Err(phrase!("game-line-backwards", text)),
            totals if covers(&earlier, &totals.clone().unwrap_or(i64::MIN..=i64::MAX)) && !self.ends_well(&test) => {
                return Err(phrase!("game-line-never-reached", text));
            }
            _ => {}
        }
        self.add_arguments(&typed);
        self.rows.push((test, vec![(Language::default(), verdict.trim().to_owned())]));
        Ok(())
    }

    /// An `else` after rows that leave nothing for it does no harm.
    fn ends_well(&self, last: &Test) -> bool {
        last.0.is_empty() && self.rows.iter().all(|(test, _)| !test.0.is_empty())
    }

    fn file(&self) -> String {
        let mut lines = [("name", self.name), ("title", self.title), ("roll", self.roll)]
            .into_iter()
            .chain(self.dialect.map(|dialect| ("dialect", dialect.name())))
            .map(|(key, text)| format!("{key} = {}", text.to_toml_value()))
            .collect::<Vec<_>>();
        if !self.arguments.is_empty() {
            lines.push("\n[arguments]".into());
            lines.extend(self.arguments.iter().map(|name| format!("{} = {{ type = \"sum\" }}", name.to_toml_key())));
        }
        lines.push("\n[verdict]\nresult = [".into());
        for (test, words) in &self.rows {
            let comparisons: Vec<_> = test.0.iter().map(|(sign, bound)| format!("total {sign} {bound}")).collect();
            let test = (!comparisons.is_empty()).then(|| format!("if = {}", comparisons.join(" and ").to_toml_value()));
            let words = words.iter().map(|(language, text)| format!("{} = {}", language.code(), text.to_toml_value()));
            lines.push(format!("  {{ {} }},", test.into_iter().chain(words).collect::<Vec<_>>().join(", ")));
        }
        lines.join("\n") + "\n]\n"
    }
}

impl Test {
    fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let comparison = COMPARISONS.iter().find_map(|(typed, sign)| Some((*sign, text.strip_prefix(typed)?)));
        let bounds = match comparison {
            _ if crate::words::CATALOG.words_of("game-line-else").contains(&text) => Vec::new(),
            Some(comparison) => vec![comparison],
            None if let Some(low) = text.strip_suffix('+') => vec![(">=", low)],
            None if let Some(high) = text.strip_suffix('-') => vec![("<=", high)],
            None if let Some((low, high)) = range(&text) => vec![(">=", low), ("<=", high)],
            None => vec![("==", &*text)],
        };
        bounds.into_iter().map(|(sign, bound)| Some((sign, formula(bound)?))).collect::<Option<_>>().map(Self)
    }

    /// The totals that pass it, if those are the same for every roll.
    fn totals(&self) -> Option<RangeInclusive<i64>> {
        self.0.iter().try_fold(i64::MIN..=i64::MAX, |totals, (sign, bound)| {
            let bound = i64::from(bound.parse::<i32>().ok()?);
            Some(match *sign {
                ">=" => bound..=*totals.end(),
                ">" => bound + 1..=*totals.end(),
                "<=" => *totals.start()..=bound,
                "<" => *totals.start()..=bound - 1,
                "==" => bound..=bound,
                _ => return None,
            })
        })
    }
}

/// `7..9`, `7-9`, `1-{skill}` or `{low}-{high}`. But `{skill}-5` is a difference.
fn range(text: &str) -> Option<(&str, &str)> {
    let with_dash = || {
        let (at, _) = text.match_indices('-').find(|(at, _)| *at > 0)?;
        let (low, high) = (text[..at].trim(), text[at + 1..].trim());
        (low.parse::<i64>().is_ok() || high.starts_with('{')).then_some((low, high))
    };
    text.split_once("...").or_else(|| text.split_once("..")).or_else(with_dash)
}

/// Arithmetic on numbers and names in braces, as a formula.
fn formula(text: &str) -> Option<String> {
    let mut outside = text.to_owned();
    let mut formula = text.trim().to_owned();
    for (hole, name) in names_in_braces(text) {
        outside = outside.replace(hole, "0");
        formula = formula.replace(hole, &name);
    }
    let is_arithmetic = outside.chars().all(|c| c.is_ascii_digit() || " +-*/()".contains(c));
    (is_arithmetic && !formula.is_empty()).then(|| formula.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Whether every one of the `totals` is in one of the `earlier` ranges.
fn covers(earlier: &[RangeInclusive<i64>], totals: &RangeInclusive<i64>) -> bool {
    let after_each = earlier.iter().filter_map(|range| range.end().checked_add(1));
    let mut gaps = after_each.chain([*totals.start()]).filter(|total| totals.contains(total));
    gaps.all(|total| earlier.iter().any(|range| range.contains(&total)))
}
