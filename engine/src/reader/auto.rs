//! Reads a roll whose dialect nobody named.
//!
//! 1. Prose after the roll is set aside as the comment; `adv` or `dis` in it acts on a leading d20.
//! 2. The first dialect that reads the whole roll wins, with the prefix's owners tried first.
//! 3. A dialect that doubts its own reading waits until the others have refused.

pub(crate) use super::comment::unheeded;
use super::{Reader, Roll, comment, hints};
use crate::dialects::{Dialect, vocabulary};
use crate::error::{Error, ErrorKind, Problem, Result};
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::text::{Scanner, brackets};
use crate::words::phrase;

pub(super) fn read(reader: &Reader, plain: &PlainText<'_>) -> Result<Roll> {
    let scanner = Scanner::default();
    let scan = scanner.scan(&plain.text);
    let mut text = plain.text.to_string();
    for word in &scan.advantage {
        text.replace_range(word.span.range(), &" ".repeat(word.span.range().len()));
    }
    let mut roll = read_notation(reader, plain, text[..scan.end].trim_end(), 0)?;
    roll.notices.extend(comment::apply_advantage(&scan.advantage, &mut roll.program));
    if let Some(found) = scan.comment {
        comment::add(&mut roll, plain, found, &scan.advantage);
    }
    Ok(roll)
}

/// Reads what is left once the prose is set aside, from `start` on.
pub(super) fn read_notation(reader: &Reader, plain: &PlainText<'_>, text: &str, start: usize) -> Result<Roll> {
    // With caps lock on, `3D6X10` is still a product; only DiceParser minds the case of an `x`.
    let text = text.replace('X', "x");
    let text = without_final_punctuation(&text);
    refuse_decimal_comma(text, start)?;
    let roll = refuse_dice_side_by_side(text, start).and_then(|()| first_reading(reader, plain, text, start));
    roll.map_err(|error| hints::for_any(error, text))
}

fn first_reading(reader: &Reader, plain: &PlainText<'_>, text: &str, start: usize) -> Result<Roll> {
    let mut doubtful = None;
    let mut refusal = None::<Error>;
    for dialect in reader.preferred.into_iter().chain(Dialect::in_order_for(reader.prefix)) {
        match reader.parse(dialect, plain, text, start) {
            Ok(parsed) if parsed.doubtful && reader.preferred != Some(dialect) => {
                doubtful.get_or_insert_with(|| Roll::new(parsed, dialect, reader));
            }
            Ok(parsed) => return Ok(Roll::new(parsed, dialect, reader)),
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            Err(error) if refusal.as_ref().is_none_or(|best| insight(&error) > insight(best)) => refusal = Some(error),
            Err(_) => {}
        }
    }
    doubtful.ok_or_else(|| refusal.unwrap_or_else(|| Problem::Empty.at(Span::default())))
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
