//! Reads a roll whose dialect nobody named.
//!
//! 1. Prose after the roll is set aside as the comment; `adv` or `dis` in it acts on a leading d20.
//! 2. The first dialect that reads the whole roll wins, with the prefix's owners tried first.
//! 3. A dialect that doubts its own reading waits until the others have refused.

use std::borrow::Cow;

use super::advantage::Advantage;
use super::cursor::Reading;
use super::typed::Typed;
use super::{Notice, Reader, hints, prose, scan};
use crate::dialects::Dialect;
use crate::error::{Error, ErrorKind, Problem, Result};
use crate::span::Span;

pub(super) fn read(reader: &Reader, typed: &Typed<'_>) -> Result<Reading> {
    let mut text = Cow::Borrowed(&*typed.text);
    let first_word = text.len() - text.trim_start().len();
    let mut end = prose::roll_length(&text);
    let leading = Advantage::find(&text[..end], 0).filter(|word| word.span.start == first_word);
    let advantage = leading.or_else(|| Advantage::find(&text, end).filter(|word| !is_french(&text, word.span)));
    if let Some(word) = advantage {
        // The roll goes on after the word in `adv d20` and in `d20 adv + 5`.
        let interrupts = text.get(end..word.span.start).is_some_and(|between| between.trim().is_empty())
            && text[word.span.end..].trim_start().starts_with(['+', '-', '*', '/', '<', '>', '=']);
        text.to_mut().replace_range(word.span.range(), "   ");
        if leading.is_some() || interrupts {
            end = prose::roll_length(&text);
        }
    }

    let mut reading = read_notation(reader, typed, &text[..end])?;
    if let Some(word) = advantage {
        reading.notices.push(word.apply(&mut reading.program));
    }
    let (comment, marked) = prose::comment_in(&text, end);
    let hole = advantage.map(|word| word.span).filter(|word| comment.contains(*word));
    let hole = hole.unwrap_or(Span::new(comment.end, comment.end));
    prose::append(&mut reading.comment, typed.as_typed(Span::new(comment.start, hole.start)));
    prose::append(&mut reading.comment, typed.as_typed(Span::new(hole.end, comment.end)));
    if !marked {
        reading.notices.extend(unheeded(comment.of(&text), advantage.is_some()));
    }
    Ok(reading)
}

/// In `je lui dis bonjour` the word is a verb.
fn is_french(text: &str, word: Span) -> bool {
    let before = text[..word.start].split_whitespace().next_back().unwrap_or_default();
    word.of(text).eq_ignore_ascii_case("dis")
        && ["je", "tu", "te", "lui", "leur", "vous"].iter().any(|pronoun| pronoun.eq_ignore_ascii_case(before))
}

/// Reads what is left once the prose is set aside.
fn read_notation(reader: &Reader, typed: &Typed<'_>, roll: &str) -> Result<Reading> {
    // With caps lock on, `3D6X10` is still a product; only DiceParser minds the case of an `x`.
    let roll = roll.replace('X', "x");
    let roll = without_final_punctuation(&roll);
    refuse_dice_side_by_side(roll).map_err(|error| hints::for_any(error, roll))?;
    first_reading(reader, typed, roll)
}

/// What a player may expect a comment to do, though it does nothing.
fn unheeded(comment: &str, has_advantage: bool) -> Option<Notice> {
    let says = |word: &str| !has_advantage && comment.split_whitespace().any(|said| said.eq_ignore_ascii_case(word));
    let in_words = [("advantage", "adv"), ("disadvantage", "dis"), ("avantage", "adv"), ("désavantage", "dis")]
        .into_iter()
        .find(|(word, _)| says(word));
    let dice = prose::added_dice(comment).map(|dice| Notice::NotationInComment(dice.to_owned()));
    let first = comment.split_whitespace().next().unwrap_or_default().trim_end_matches([',', ';', ':', '.', '!', '?']);
    let touched = ["adv", "dis"].into_iter().find(|word| !has_advantage && word.eq_ignore_ascii_case(first));
    dice.or(in_words.map(|(_, short)| Notice::AdvantageInWords(short))).or(touched.map(Notice::AdvantageTouched))
}

fn first_reading(reader: &Reader, typed: &Typed<'_>, roll: &str) -> Result<Reading> {
    let mut doubtful = None;
    let mut refusal = None::<Error>;
    for dialect in reader.preferred.into_iter().chain(Dialect::in_order_for(reader.prefix)) {
        match reader.read_as(dialect, typed, roll) {
            Ok(reading) if reading.doubtful && reader.preferred != Some(dialect) => {
                doubtful = doubtful.or(Some(reading))
            }
            Ok(reading) => return Ok(reading),
            Err(error) if error.kind() == ErrorKind::Limit => return Err(hints::for_any(error, roll)),
            Err(error) if refusal.as_ref().is_none_or(|best| insight(&error) > insight(best)) => refusal = Some(error),
            Err(_) => {}
        }
    }
    doubtful.ok_or_else(|| hints::for_any(refusal.unwrap_or_else(|| Problem::Empty.at(Span::default())), roll))
}

/// Where spaces are free, `1d20 d8` drops eight dice and comes to 0. Nobody means that.
fn refuse_dice_side_by_side(roll: &str) -> Result<()> {
    let mut after_dice = false;
    for (at, ..) in scan::outside(roll).filter(|(_, character, _)| *character == ' ') {
        let before = roll[..at].rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        after_dice = prose::dice(before).is_ok() || (after_dice && roll[..at].ends_with(' '));
        let Ok((_, next)) = prose::dice(&roll[at + 1..]) else { continue };
        if after_dice
            && ["d4", "d6", "d8", "d10", "d12", "d20", "d100"].iter().any(|die| die.eq_ignore_ascii_case(next))
        {
            return Err(Problem::Unexpected(next.to_owned()).at(Span::new(at + 1, at + 1 + next.len())));
        }
    }
    Ok(())
}

/// Ranks refusals. The dialect that read furthest is probably the one that was meant, and one
/// that understood the fault says more than one that could not read it.
fn insight(error: &Error) -> (usize, bool) {
    match error.kind() {
        ErrorKind::Syntax => (error.place().start, false),
        _ => (error.place().end, true),
    }
}

/// People write `1d20+5, sneaking`, and a phone ends a message with a full stop.
fn without_final_punctuation(roll: &str) -> &str {
    roll.strip_suffix([',', ':', '.']).filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit())).unwrap_or(roll)
}
