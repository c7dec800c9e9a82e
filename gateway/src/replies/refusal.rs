//! The reply to a faulty roll: one line that points at the fault.

use dicegate_adapters::{Part, Reply, Span, Style};
use dicegate_engine::{Error, Problem};

use super::{addressed, cut, plain, words};

/// The characters shown of the fault, and on each side of it.
const FAULT: usize = 30;
const CONTEXT: usize = 20;

pub fn refusal(player: Option<&str>, text: &str, error: &Error) -> Reply {
    let line = match error.problem() {
        Problem::Empty => words(&format!("{error}; try `!r 1d20+5`.")),
        _ => {
            let pointer = Part::Whole(Span::new(point_at(text, error), Style::Code));
            [vec![plain("cannot roll "), pointer, plain(": ")], words(&format!("{error}."))].concat()
        }
    };
    Reply::new(vec![addressed(player, line)], None)
}

/// The text around the fault, with the fault between arrows: `2d6+▸foo◂`, or `2d6+▸?◂` for a gap.
fn point_at(text: &str, error: &Error) -> String {
    let (before, rest) = text.split_at_checked(error.span().start).unwrap_or((text, ""));
    let (fault, after) = rest.split_at_checked(error.span().len()).unwrap_or((rest, ""));
    if before.is_empty() && after.is_empty() {
        return cut(fault, FAULT + CONTEXT);
    }
    let before = match before.char_indices().rev().nth(CONTEXT) {
        Some((start, dropped)) => format!("…{}", &before[start + dropped.len_utf8()..]),
        None => before.to_owned(),
    };
    format!("{before}▸{}◂{}", if fault.is_empty() { "?".to_owned() } else { cut(fault, FAULT) }, cut(after, CONTEXT))
}
