//! An outcome, its pieces and its dice as plain text.

use std::fmt::{self, Write};

use super::{Die, Outcome, Piece};
use crate::tree::Critical;

/// The most rolls of one die that are written out.
const ROLLS_SHOWN: usize = 20;

impl fmt::Display for Outcome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.lines().map(|pieces| pieces.iter().map(ToString::to_string).collect::<String>());
        f.write_str(&lines.chain(self.text().map(str::to_owned)).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for Piece<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

/// A die's value and marks, such as `14 (6+6+2)`, `1→2`, `6!`, `8✓`, `20★` or `3 (blue)`. It leaves
/// out what a medium strikes through: whether the die is dropped, and its rerolled values.
impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_die(self, f)
    }
}

impl Piece<'_> {
    fn write(self, out: &mut impl Write) -> fmt::Result {
        match self {
            Self::Notation(text) | Self::Glue(text) | Self::CustomCritical(text) => out.write_str(text),
            Self::Dice(dice) => write_dice(dice, out),
            Self::Value(number) => write!(out, "({number})"),
            Self::Tallies(tallies) => write!(out, "({})", separated(tallies, ", ")),
            Self::Total(total) => write!(out, "{total}"),
            Self::Verdict(verdict) => write!(out, "{verdict}"),
        }
    }
}

fn write_dice(dice: &[Die], out: &mut impl Write) -> fmt::Result {
    out.write_str("[")?;
    for (index, die) in dice.iter().enumerate() {
        if index > 0 {
            out.write_str(", ")?;
        }
        write_struck_die(die, out)?;
    }
    out.write_str("]")
}

/// Writes a die with what is struck through: its rerolled values and, if it is dropped, itself.
fn write_struck_die(die: &Die, out: &mut impl Write) -> fmt::Result {
    for old in die.rerolled() {
        out.write_str("~")?;
        write!(out, "{old}")?;
        out.write_str("~ ")?;
    }
    if die.is_kept() {
        return write_die(die, out);
    }
    out.write_str("~")?;
    write_die(die, out)?;
    out.write_str("~")
}

fn write_die(die: &Die, out: &mut impl Write) -> fmt::Result {
    if die.as_fallen() != die.value() {
        write!(out, "{}→", die.as_fallen())?;
    }
    write!(out, "{}", die.value())?;
    let marks = [
        (die.exploded(), "!"),
        (die.is_kept() && die.is_success(), "✓"),
        (die.is_kept() && die.is_failure(), "✗"),
        (die.critical() == Some(Critical::Success), "★"),
        (die.critical() == Some(Critical::Failure), "☠"),
    ];
    marks.iter().filter(|(marked, _)| *marked).try_for_each(|(_, mark)| out.write_str(mark))?;
    if let rolls @ [_, _, ..] = die.rolls() {
        let (shown, more) = rolls.split_at(rolls.len().min(ROLLS_SHOWN));
        write!(out, " ({}", separated(shown, "+"))?;
        if more.is_empty() { out.write_str(")") } else { write!(out, "+… {} more)", more.len()) }?;
    }
    die.paint().map_or(Ok(()), |paint| write!(out, " ({paint})"))
}

fn separated(items: &[impl fmt::Display], separator: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        for (index, item) in items.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { separator })?;
            item.fmt(f)?;
        }
        Ok(())
    })
}
