//! Dicelette is written as Kraken is, but for its tests and its arithmetic.

use crate::dialects::kraken::writer::Kraken;
use crate::writer::Operation;

pub(super) const WRITER: Kraken = Kraken {
    name: "dicelette",
    title: "Dicelette",
    prefix: "!dicelette ",
    own_operations: &[(Operation::Modulo, "%"), (Operation::RoundHalfAway, "round")],
    tests_totals: true,
};
