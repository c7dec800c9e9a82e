//! Reads a roll whose dialect nobody named.
//!
//! 1. Prose after the roll is set aside as the comment; `adv` or `dis` in it acts on a leading d20.
//! 2. The first dialect that reads the whole roll wins, with the prefix's owners tried first.
//! 3. A dialect that doubts its own reading waits until the others have refused.
//! 4. A dialect that has a [`Claim`] comes last, but first for the habits that are its own.

pub(crate) use super::comment::unheeded;
use super::{Reader, Roll, comment, hints};
use crate::dialects::kit::cursor::Parsed;
use crate::dialects::{Claim, Dialect, vocabulary};
use crate::error::{Error, ErrorKind, Problem, Result};
use crate::notice::Notice;
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::text::{Advantage, Scanner, brackets, token};
use crate::words::phrase;
use crate::writer::excerpt;

pub(super) fn read(reader: &Reader, plain: &PlainText<'_>) -> Result<Roll> {
    let scanner = Scanner::default();
    let scan = scanner.scan(&plain.text);
    let mut text = plain.text.to_string();
    for word in &scan.advantage {
        text.replace_range(word.span.range(), &" ".repeat(word.span.range().len()));
    }
    let comment = scan.comment.map_or("", |comment| &plain.text[comment.start..]);
    let read = |text: &str| read_notation(reader, plain, text[..scan.end].trim_end(), 0, comment);
    let mut advantage = scan.advantage.clone();
    let mut roll = match (read(&text), Advantage::sign_of(&text)) {
        // The sign asks for advantage before any dialect's notation.
        (Err(error), Some(sign)) if error.kind() == ErrorKind::Syntax && sign.span.end < scan.end => {
            text.replace_range(sign.span.range(), " ");
            advantage.insert(0, sign);
            read(&text)?
        }
        (roll, _) => roll?,
    };
    roll.notices.extend(comment::apply_advantage(&advantage, &mut roll.program));
    if let Some(found) = scan.comment {
        comment::add(&mut roll, plain, found, &scan.advantage);
    }
    Ok(roll)
}

/// Reads what is left once the prose is set aside, from `start` on.
pub(super) fn read_notation(
    reader: &Reader,
    plain: &PlainText<'_>,
    text: &str,
    start: usize,
    comment: &str,
) -> Result<Roll> {
    // With caps lock on, `3D6X10` is still a product; only DiceParser minds the case of an `x`.
    let mut text = text.replace('X', "x");
    let notice = with_d_for_w(&mut text, start);
    let text = without_final_punctuation(&text);
    refuse_decimal_comma(text, start)?;
    refuse_two_signs(text, start)?;
    let roll = refuse_dice_side_by_side(text, start).and_then(|()| first_reading(reader, plain, text, start, comment));
    let mut roll = roll.map_err(|error| hints::for_any(error, text))?;
    roll.notices.extend(notice);
    Ok(roll)
}

fn first_reading(reader: &Reader, plain: &PlainText<'_>, text: &str, start: usize, comment: &str) -> Result<Roll> {
    // A game's modifier starts with a sign, which asks for no advantage.
    let claims = Dialect::all()
        .filter(|_| start == 0)
        .filter_map(|dialect| Some((dialect, dialect.definition().claim?(text, comment))));
    let first = claims.into_iter().find(|(_, claim)| matches!(claim, Claim::First | Claim::Only));
    let others = Dialect::in_order_for(reader.prefix).filter(|_| !matches!(first, Some((_, Claim::Only))));
    let mut doubtful = None;
    let mut refusal = None::<Error>;
    for dialect in reader.preferred.into_iter().chain(first.map(|(dialect, _)| dialect)).chain(others) {
        match reader.parse(dialect, plain, text, start) {
            Ok(parsed) if parsed.doubtful && reader.preferred != Some(dialect) => {
                doubtful.get_or_insert_with(|| Roll::new(parsed, dialect, reader));
            }
            Ok(Parsed { ambiguity: Some(error), .. }) => return doubtful.ok_or(error),
            Ok(parsed) => {
                return Ok(doubtful
                    .filter(|_| comes_last(dialect))
                    .unwrap_or_else(|| Roll::new(parsed, dialect, reader)));
            }
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            Err(error) if refusal.as_ref().is_none_or(|best| insight(&error) > insight(best)) => refusal = Some(error),
            Err(_) => {}
        }
    }
    doubtful.ok_or_else(|| refusal.unwrap_or_else(|| Problem::Empty.at(Span::default())))
}

/// Such a dialect gets only what it claims and what no other reads, even in doubt.
pub(crate) fn comes_last(dialect: Dialect) -> bool {
    dialect.definition().claim.is_some()
}

/// Where each set of dice starts, outside quotes and square brackets, with its count and its sides.
fn dice_in(roll: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    let is_word_start = move |at: &usize| *at >= start && !roll[..*at].ends_with(char::is_alphanumeric);
    let starts = brackets::outside(roll).map(|(at, ..)| at).filter(is_word_start);
    starts.filter_map(|at| Some((at, vocabulary().dice(&roll[at..])?)))
}

/// German writes `3w20`. A `W6` with no count is also one of Rollem's pools, which calls for a notice.
fn with_d_for_w(roll: &mut String, start: usize) -> Option<Notice> {
    if !roll.contains(['w', 'W']) {
        return None;
    }
    let found: Vec<_> =
        dice_in(roll, start).filter_map(|(at, dice)| Some((at + dice.find(['w', 'W'])?, dice.to_owned()))).collect();
    found.iter().for_each(|(at, _)| roll.replace_range(*at..=*at, "d"));
    let (_, dice) = found.iter().find(|(_, dice)| dice.starts_with('W'))?;
    Some(Notice::Other(phrase!("reading-w", dice, sides = &dice[1..])))
}

/// `4d6--2` takes 2 from each die in Rollem, and adds 2 to the total elsewhere.
fn refuse_two_signs(roll: &str, start: usize) -> Result<()> {
    if !roll.contains("--") && !roll.contains("++") {
        return Ok(());
    }
    for (at, _) in
        dice_in(roll, start).filter(|(_, dice)| token::digits(dice).is_ok_and(|(_, count)| token::index(count) > 1))
    {
        let rest = &roll[at..];
        let (dice, after) =
            rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"!%".contains(c)).unwrap_or(rest.len()));
        let signs = after.trim_start();
        if let Some(operand) = signs.strip_prefix("--").or(signs.strip_prefix("++")).map(str::trim_start)
            && let Some(bonus) = vocabulary().dice(operand).or(token::digits(operand).ok().map(|(_, digits)| digits))
        {
            let each = excerpt(&format!("{dice}{}{bonus}", &signs[..2]));
            let words = phrase!("reading-two-signs", each, sum = excerpt(&format!("{dice}+{bonus}")));
            let at = roll.len() - signs.len();
            return Err(Problem::Other(ErrorKind::Invalid, words).at(Span::new(at, at + 2)));
        }
    }
    Ok(())
}

/// Where spaces are free, `1d20 d8` drops eight dice and comes to 0. Nobody means that.
fn refuse_dice_side_by_side(roll: &str, start: usize) -> Result<()> {
    let mut after_dice = false;
    for (at, ..) in brackets::outside(roll).filter(|(at, character, _)| *character == ' ' && *at > start) {
        let before = roll[..at].rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        after_dice = vocabulary().dice(before).is_some() || (after_dice && roll[..at].ends_with(' '));
        let Some(next) = vocabulary().dice(&roll[at + 1..]) else { continue };
        if after_dice
            && ["d4", "d6", "d8", "d10", "d12", "d20", "d100"].iter().any(|die| die.eq_ignore_ascii_case(next))
        {
            return Err(Problem::Unexpected(next.to_owned()).at(Span::new(at + 1, at + 1 + next.len())));
        }
    }
    Ok(())
}

/// A comma also parts two rolls, so `1d6*1,5` would be a d6 and a 5.
fn refuse_decimal_comma(roll: &str, start: usize) -> Result<()> {
    let is_digit = |c: char| c.is_ascii_digit();
    for (at, ..) in brackets::outside(roll).filter(|(at, sign, depth)| *sign == ',' && *depth == 0 && *at > start) {
        let before = roll[..at].trim_end_matches(is_digit);
        let after = roll[at + 1..].trim_start_matches(is_digit);
        let number = Span::new(before.len(), roll.len() - after.len());
        let is_operand =
            before.trim_end().ends_with(['+', '-', '*', '/', 'x']) || after.trim_start().starts_with(['*', '/']);
        if number.start < at && number.end > at + 1 && is_operand && !after.starts_with(char::is_alphabetic) {
            let fix = phrase!("reading-decimal-comma", number = number.of(roll).replace(',', "."));
            return Err(Problem::Other(ErrorKind::Invalid, fix).at(number));
        }
    }
    Ok(())
}

/// Ranks refusals. The dialect that read furthest is probably the one that was meant, and one
/// that understood the fault says more than one that could not read it.
fn insight(error: &Error) -> (usize, bool) {
    match error.kind() {
        ErrorKind::Syntax => (error.at().start, false),
        _ => (error.at().end, true),
    }
}

/// People write `1d20+5, sneaking`, and a phone ends a message with a full stop.
fn without_final_punctuation(roll: &str) -> &str {
    roll.strip_suffix([',', ':', '.'])
        .filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit() || ")]!%fF".contains(c)))
        .unwrap_or(roll)
}
