//! Kraken's comments: `[text]` and `/* text */` anywhere, `// text` to the end of the line, and
//! `# text` likewise once a die has been seen. Before that, `#` is the mark of a repeat.

use super::FUNCTIONS;
use crate::dialects::kit::cursor::Cursor;
use crate::error::{Problem, Result};
use crate::span::Span;

pub(super) fn take_out(c: &mut Cursor<'_>) -> Result<()> {
    let text = c.text();

    let mut at = c.at();
    let mut seen_die = false;
    while let Some(rest) = text.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        let (opening, closing) = match rest {
            [b'[', ..] => (1, "]"),
            [b'/', b'*', ..] => (2, "*/"),
            [b'/', b'/', ..] => (2, "\n"),
            [b'#', ..] if seen_die => (1, "\n"),
            _ => {
                let letters = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
                let is_function =
                    || FUNCTIONS.iter().any(|(name, ..)| name.as_bytes().eq_ignore_ascii_case(&rest[..letters]));
                seen_die = seen_die || (letters > 0 && !is_function());
                at += letters.max(1);
                continue;
            }
        };
        let start = at + opening;
        let end = match text[start..].find(closing) {
            Some(length) => start + length,
            None if closing == "\n" => text.len(),
            None => return Err(Problem::Unclosed(closing).at(Span::new(at, text.len()))),
        };
        let after = text.len().min(end + closing.len());
        c.add_comment(Span::new(start, end));
        c.skip(Span::new(at, after));
        at = after;
    }
    Ok(())
}
