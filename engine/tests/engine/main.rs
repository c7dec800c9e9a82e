//! The engine's tests, in one binary so that they link once.
#![allow(clippy::unwrap_used, clippy::panic)]

mod conformance;

use dicegate_engine::{Dialect, Prefix, Reader};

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
