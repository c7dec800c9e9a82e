//! A text is read, and then rolled, given odds and translated.

use dicegate_engine::words::Worded;
use dicegate_engine::{Dialect, Error, Outcome, Piece, Prefix, Reader, Roll, Rounding, Start};

use crate::{dice, games, limits, odds, refused, translations, worded};

const ROUNDINGS: [Rounding; 5] =
    [Rounding::Down, Rounding::Up, Rounding::TowardZero, Rounding::Nearest, Rounding::NearestHalfUp];

/// Checks a text in the dialect of this name. The spaces that end it choose the rounding.
pub fn in_dialect(name: &str, text: &str) {
    let spaces = text.len() - text.trim_end_matches(' ').len();
    let reader = reader().dialect(Some(Dialect::named(name).unwrap())).rounding(ROUNDINGS[spaces % ROUNDINGS.len()]);
    if let Some(roll) = read(reader, text) {
        follow(&roll, text);
    }
}

/// Checks a text as a game system's or else as `auto` reads it after each prefix.
pub fn in_any_dialect(text: &str) {
    Start::of(text);
    if games::check(text) {
        return;
    }
    let mut followed = Vec::new();
    for prefix in [Prefix::Bang, Prefix::BangR, Prefix::SlashR] {
        if let Some(roll) = read(reader().prefix(prefix), text).filter(|roll| !followed.contains(&roll.dialect())) {
            followed.push(roll.dialect());
            follow(&roll, text);
        }
    }
}

pub(crate) fn reader() -> Reader {
    Reader::default().limits(limits().for_expanded_text())
}

pub(crate) fn read(reader: Reader, text: &str) -> Option<Roll> {
    let roll = reader.read(text).inspect_err(|error| refused(error, text)).ok()?;
    roll.notices().iter().for_each(|notice| worded(&notice.phrase()));
    Some(roll)
}

/// The outcome of a roll of `text`, once it is seen to be sound.
pub(crate) fn rolled<'r>(result: Result<Outcome<'r>, Error>, text: &str) -> Option<Outcome<'r>> {
    let outcome = result.inspect_err(|error| refused(error, text)).ok()?;
    assert!(outcome.totals().all(|total| total.to_f64().is_finite()), "{outcome}");
    assert_eq!(outcome.totals().count(), outcome.verdicts().count(), "{outcome}");
    for piece in outcome.lines().flatten() {
        if let Piece::Tallies(tallies) = piece {
            tallies.iter().for_each(|tally| worded(&tally.phrase()));
        }
    }
    Some(outcome)
}

fn follow(roll: &Roll, text: &str) {
    let [first, second] = [(); 2].map(|()| roll.roll(&mut dice()));
    assert_eq!(first.as_ref().map(Outcome::to_string), second.as_ref().map(Outcome::to_string));
    let outcome = rolled(first, text);
    let exact = odds::check(roll, text, outcome.as_ref());
    translations::check(roll, exact.as_ref());
}
