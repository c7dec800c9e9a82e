//! DiceParser's lists and strings.
//!
//! ```text
//! list        = [ count ] "l" [ "u" | "n" | "un" | "nu" ] "[" entry { "," entry } "]"
//! entry       = text [ "[" (integer [ "%" ] | integer ".." integer) "]" ]
//! placeholder = "$" digits [ "[" digits "]" ] [ "{" digits "}" ] | "@" digits | "%1" | "%2" | "%3"
//! ```

use nom::Parser;
use nom::character::complete::{char, one_of};
use nom::combinator::all_consuming;
use nom::sequence::delimited;

use super::{DiceParser, refuse_sheet_value};
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::sentence::{self, entries, range_size, weighted};
use crate::error::{Problem, Result, Wanted};
use crate::text::token::{self, digits};
use crate::tree::{Entry, Expr, ExprKind, Part, Picks, Placeholder};

const SHORTCUTS: &[(&str, Placeholder)] =
    &[("%1", Placeholder::AllNumbers), ("%2", Placeholder::AllDice), ("%3", Placeholder::LastNumber)];

/// Reads a list, whose count and `l` have been read since `start`.
pub(super) fn list(c: &mut Cursor<'_>, start: usize, count: Expr) -> Result<Expr> {
    let flags =
        [("un[", (true, "")), ("nu[", (true, "")), ("u[", (true, ",")), ("n[", (false, "")), ("[", (false, ","))];
    let (unique, separator) = c.take(token::exact_spelling(&flags)).ok_or_else(|| c.expected(Wanted::Symbol("[")))?;
    let spans = entries(c, false)?;
    let entry = |span| {
        let (name, weight) = weighted(c.text(), span, weight)?;
        let is_number = name.of(c.text()).parse::<i64>().is_ok();
        let text = if is_number { name.of(c.text()) } else { c.as_typed(name) };
        Ok(Entry { text: text.to_owned(), weight: weight.unwrap_or(1) })
    };
    let entries = spans.into_iter().map(entry).collect::<Result<_>>()?;
    let picks = Picks { count, entries, unique, joined_by: Some(separator), numbers_are_dice: true };
    Ok(Expr::new(ExprKind::Picks(Box::new(picks)), c.since(start)))
}

fn weight(text: &str) -> Option<i64> {
    match all_consuming(token::range).parse(text) {
        Ok((_, range)) => range_size(range),
        Err(_) => text.strip_suffix('%').unwrap_or(text).parse().ok(),
    }
}

impl DiceParser {
    pub(super) fn string(&mut self, c: &mut Cursor<'_>) -> Result<Option<Expr>> {
        let escape = |escaped| match escaped {
            'n' => Some('\n'),
            '"' => Some('"'),
            _ => None,
        };
        match sentence::sentence(c, escape, |c| self.placeholder(c))? {
            Some(string) if string.span.of(c.text()) == "\"\"" => Err(Problem::Expected(Wanted::Text).at(string.span)),
            string => Ok(string),
        }
    }

    fn placeholder(&mut self, c: &mut Cursor<'_>) -> Result<Option<Part>> {
        let start = c.at();
        refuse_sheet_value(c)?;
        if c.take((char('@'), char('-'), digits)).is_some() {
            return Err(c.fault(start, Problem::Unexpected));
        }
        if let Some(shortcut) = c.pick(SHORTCUTS) {
            return Ok(Some(Part::Later(shortcut, c.since(start))));
        }
        let Some((mark, number)) = c.take((one_of("$@"), digits)) else { return Ok(None) };
        let instruction = self.index(number).ok_or_else(|| Problem::NoSuchResult(0).at(c.since(start)))?;
        if self.furthest_quoted.is_none_or(|(furthest, ..)| instruction > furthest) {
            self.furthest_quoted = Some((instruction, token::index(number), c.since(start)));
        }
        let mut argument = |open, close| c.take(delimited(char(open), digits, char(close))).map(token::index);
        let placeholder = match mark {
            '@' => Placeholder::Dice(instruction),
            _ => Placeholder::Result { instruction, field: argument('[', ']'), width: argument('{', '}').unwrap_or(0) },
        };
        Ok(Some(Part::Later(placeholder, c.since(start))))
    }
}
