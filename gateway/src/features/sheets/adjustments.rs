//! How numbers are typed, as in `Spot Hidden 60, HP 12/12, Luck-=1d6`, and what they come to.

use dicegate_engine::sheets::{Adjustment, Character, Name, read_number};
use dicegate_engine::text::{QUOTES, narrow, plain_text, without_full_stop};
use dicegate_engine::words::{Phrase, Worded};
use dicegate_engine::{Budget, Fair, Limits, Number, Plan, Start};

use crate::command::text::unquoted;
use crate::reply::cut;
use crate::words::phrase;

/// An amount is rolled while the store waits.
const MOST_DICE: u64 = 1_000;
const MOST_WORK: u64 = 100_000;

/// An adjustment whose numbers are yet to be worked out.
pub type Typed = Adjustment<String>;
pub type Entry = (Name, Typed);

/// Entries are set apart by commas, semicolons, lines or nothing. A refusal gives the part that has no name or no value.
pub fn read_entries(text: &str) -> Result<Vec<Entry>, String> {
    let text: String = text.chars().map(|c| if "＝：，；＋－／−".contains(c) { narrow(c) } else { c }).collect();
    let text = without_comment(&text).replace('−', "-");
    let parts = split_list(without_full_stop(&text)).into_iter().filter(|part| !part.trim().is_empty());
    let each = parts.map(|part| entries_in(part).ok_or_else(|| part.trim().to_owned()));
    Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
}

pub fn without_comment(text: &str) -> &str {
    text.split(" #").next().unwrap_or_default()
}

/// Splits at each comma, semicolon and end of a line, but for a decimal comma and those in brackets or quotes.
pub fn split_list(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0_usize, false);
    for (at, c) in text.char_indices() {
        let is_decimal = || {
            text[..at].ends_with(|c: char| c.is_ascii_digit())
                && text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
        };
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if QUOTES.contains(&c) => is_quoted = !is_quoted,
            ',' if is_decimal() => {}
            ',' | ';' | '\n' if c == '\n' || (depth == 0 && !is_quoted) => {
                parts.push(&text[start..at]);
                (start, depth, is_quoted) = (at + 1, 0, false);
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

fn entries_in(part: &str) -> Option<Vec<Entry>> {
    let has_signs = part.contains('=');
    let spaced = part.replace('=', "= ").replace(':', if has_signs { ":" } else { " " });
    let mut words = spaced.split_whitespace().peekable();
    let (mut entries, mut name) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        let mut value = match word.strip_suffix('=') {
            Some(before) => {
                let last = before.strip_suffix(['+', '-']).unwrap_or(before);
                name.extend((!last.is_empty()).then_some(last));
                [&word[last.len()..], words.next()?].concat()
            }
            None if !has_signs && !name.is_empty() && is_a_value(word, words.peek().copied()) => word.to_owned(),
            None => {
                name.push(word);
                continue;
            }
        };
        let is_a_sign = |c: char| "+-*/".contains(c);
        while let Some(more) =
            words.next_if(|next| value.ends_with(is_a_sign) || next.starts_with(is_a_sign) || *next == "%")
        {
            value.push_str(more);
        }
        let typed = std::mem::take(&mut name).join(" ");
        let name = if typed.starts_with(QUOTES) { Name::Exact(unquoted(&typed)) } else { Name::Bare(typed.clone()) };
        entries.push((name, read_adjustment(&value).filter(|_| !typed.is_empty())?));
    }
    name.is_empty().then_some(entries)
}

/// In `Skill 2 40`, the first number is part of the name.
fn is_a_value(word: &str, next: Option<&str>) -> bool {
    let starts_with_a_digit = |text: &str| plain_text(text).starts_with(|c: char| c.is_ascii_digit());
    let amount = word.trim_start_matches(['+', '-']);
    let is_a_number = starts_with_a_digit(amount) && !amount.ends_with(QUOTES) && !amount.contains(char::is_alphabetic);
    match next {
        Some(next) if starts_with_a_digit(next) => amount.is_empty(),
        _ => is_a_number || (amount.contains(|c: char| c.is_ascii_digit()) && Start::of(amount) == Start::Dice),
    }
}

/// `7`, `=7`, `7/12`, `-7`, `+1d8+3` or `-=2`. A first sign is that of the whole amount.
pub fn read_adjustment(text: &str) -> Option<Typed> {
    let text = plain_text(text);
    let text = without_full_stop(text.trim());
    let signs = [
        ("+=", Adjustment::Add as fn(String) -> Typed),
        ("-=", Adjustment::Subtract),
        ("=", Adjustment::Set),
        ("+", Adjustment::Plus),
        ("-", Adjustment::Minus),
        ("", Adjustment::Set),
    ];
    let (amount, make) = signs.into_iter().find_map(|(sign, make)| Some((text.strip_prefix(sign)?.trim(), make)))?;
    let amount = amount.strip_suffix('%').filter(|number| read_number(number).is_some()).unwrap_or(amount);
    let counter = amount.split_once('/').filter(|(value, max)| read_number(value).and(read_number(max)).is_some());
    match (make(amount.into()), counter) {
        _ if amount.is_empty() => None,
        (Adjustment::Set(_), Some((value, max))) => Some(Adjustment::Counter(value.into(), max.into())),
        (other, _) => Some(other),
    }
}

/// Works out the amount with a character's statistics. If that took more than reading it, it gives the working too.
pub fn worked_out(typed: &Typed, character: &Character<'_>) -> Result<(Adjustment, Option<String>), Phrase> {
    let mut working = None;
    let mut number = |text: &String| -> Result<Number, Phrase> {
        if let Some(number) = read_number(text) {
            return Ok(number);
        }
        let mut limits = Limits::default();
        (limits.dice, limits.work) = (MOST_DICE, MOST_WORK);
        let plan = Plan::from(character.calc(text)?);
        let outcome = plan.roll(&mut Fair::from_system(), &mut Budget::new(limits));
        let outcome = outcome.map_err(|refused| refused.problem().phrase())?;
        let [total] = outcome.totals().collect::<Vec<_>>()[..] else {
            return Err(phrase!("set-not-a-number", text = cut(text, 60)));
        };
        working = Some(cut(&outcome.to_string(), 100));
        Ok(total)
    };
    let adjustment = match typed {
        Adjustment::Set(value) => Adjustment::Set(number(value)?),
        Adjustment::Counter(value, max) => Adjustment::Counter(number(value)?, number(max)?),
        Adjustment::Add(amount) => Adjustment::Add(number(amount)?),
        Adjustment::Subtract(amount) => Adjustment::Subtract(number(amount)?),
        Adjustment::Plus(amount) => Adjustment::Plus(number(amount)?),
        Adjustment::Minus(amount) => Adjustment::Minus(number(amount)?),
    };
    Ok((adjustment, working))
}

/// What happened, after the roll that decided it.
pub fn after_working(working: Option<String>, change: Phrase) -> Phrase {
    match working {
        Some(working) => phrase!("set-rolled", working, change),
        None => change,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        let entry = |(name, typed): &Entry| {
            let (Name::Bare(name) | Name::Exact(name)) = name;
            format!("{name} {typed:?};").replace('"', "")
        };
        read_entries(text).map_or_else(|part| format!("not {part}"), |all| all.iter().map(entry).collect())
    }

    #[test]
    fn entries_are_read_however_they_are_set_apart() {
        for text in [
            "Force=8 Sang froid=1.5 HP=7/12",
            "Force = 8, Sang froid = 1.5,HP 7 / 12.",
            "Force: 8; Sang froid: 1.5; HP: 7/12 # rested",
            "Force 8 Sang froid 1.5 HP 7/12",
            "Force\t8 %\r\n\n\"Sang froid\"\t1.5\nHP\t7/12\n",
        ] {
            assert_eq!(read(text), "Force Set(8);Sang froid Set(1.5);HP Counter(7, 12);", "{text}");
        }
        for (text, expected) in [
            ("Skill 2=3, Skill 3 1,5", "Skill 2 Set(3);Skill 3 Set(1,5);"),
            ("a=−1 b+=2 c -= 1d6 + 1", "a Set(-1);b Add(2);c Subtract(1d6+1);"),
            ("hp -1d8+3 san + 2", "hp Minus(1d8+3);san Plus(2);"),
            ("HP=HP-7", "HP Set(HP-7);"),
            ("Dex 3, Force", "not Force"),
        ] {
            assert_eq!(read(text), expected);
        }
        assert!(["Force=", "=8", "8", "Force 8 Dex"].iter().all(|text| read(text).starts_with("not ")));
    }
}
