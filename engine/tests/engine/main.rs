//! The engine's tests, in one binary so that they link once.
#![allow(clippy::unwrap_used, clippy::panic)]

mod conformance;
mod equations;
mod fairness;
mod games;
mod habits;
mod limits;
mod macros;
mod manual;
mod names;
mod nothing_dropped;
mod odds;
mod odds_by_force;
mod plans;
mod properties;
mod sheets;
mod snapshots;
mod table;
mod translate;
mod translate_odds;

use dicegate_engine::{Dialect, Error, Fair, Prefix, Reader, Seed};
use proptest::test_runner::{Config, RngSeed};

/// The reader for a dialect's name, or for `auto` after a prefix.
fn reader(name: &str) -> Reader {
    match name {
        "!" => Reader::default().prefix(Prefix::Bang),
        "!r" | "auto" => Reader::default(),
        "/r" => Reader::default().prefix(Prefix::SlashR),
        name => Reader::default().dialect(Some(Dialect::named(name).unwrap())),
    }
}

/// A chi-square as a normal deviate, by the cube-root rule of Wilson and Hilferty.
fn deviate(chi_square: f64, freedom: usize) -> f64 {
    let variance = 2.0 / (9.0 * freedom as f64);
    ((chi_square / freedom as f64).cbrt() - 1.0 + variance) / variance.sqrt()
}

/// Reads a roll as it is typed in a channel: after `!`, `!r `, `/r ` or `!` and a dialect's name.
fn typed(message: &str) -> (Reader, &str) {
    match message.split_once(' ') {
        Some((prefix @ ("!r" | "/r"), roll)) => (reader(prefix), roll),
        Some((word, roll)) if Dialect::named(&word[1..]).is_some() => (reader(&word[1..]), roll),
        _ => (reader("!"), &message[1..]),
    }
}

/// The outcome as text, with the same dice each time.
fn roll_seeded(reader: Reader, text: &str) -> Result<String, Error> {
    Ok(reader.read(text)?.roll(&mut Fair::from_seed(Seed([1; 32])))?.to_string())
}

/// A property's settings: the same cases each time.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Config::default() }
}
