//! Looks ahead through text without reading it.

/// The characters that stand outside quotes and square brackets, each with its place and with the
/// number of round and curly brackets open around it. A bracket counts as outside itself. Of a
/// quotation or a square bracket only the opening comes; one that is never closed ends the scan.
pub(crate) fn outside(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let (mut at, mut depth) = (0, 0usize);
    std::iter::from_fn(move || {
        let (start, rest) = (at, text.get(at..)?);
        let first = rest.chars().next()?;
        at += match first {
            '"' => quoted_length(rest).unwrap_or(rest.len()),
            '[' => bracketed_length(rest).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        depth = depth.saturating_sub(matches!(first, ')' | '}').into());
        let around = depth;
        depth += usize::from(matches!(first, '(' | '{'));
        Some((start, first, around))
    })
}

/// Whether `text` is ASCII without spaces, as most rolls are.
pub(crate) fn is_one_word(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_graphic())
}

/// The place of the bracket that closes the round or curly one that `text` starts with.
pub(crate) fn closing(text: &str) -> Option<usize> {
    outside(text).skip(1).find(|(_, _, depth)| *depth == 0).map(|(at, ..)| at)
}

/// The length of the quotation that `text` starts with, both quotes included.
pub(crate) fn quoted_length(text: &str) -> Option<usize> {
    let mut escaped = false;
    let closes = |&(_, byte): &(usize, u8)| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    text.bytes().enumerate().skip(1).find(closes).map(|(at, _)| at + 1)
}

/// The length of the square bracket that `text` starts with, and of all that it holds.
fn bracketed_length(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let closes = |byte: u8| {
        depth = (depth + usize::from(byte == b'[')).saturating_sub((byte == b']').into());
        depth == 0
    };
    text.bytes().position(closes).or_else(|| text.find(']')).map(|at| at + 1)
}
