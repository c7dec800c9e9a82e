//! Where quotes and brackets close.

/// The characters that stand outside quotes and square brackets, each with its offset and with the
/// number of round and curly brackets open around it. A bracket counts as outside itself. Of a
/// quotation or a square bracket only the opening comes; one that is never closed ends the scan.
pub(crate) fn outside(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let mut unmatched = Unmatched::default();
    let mut at = 0;
    let mut depth = 0usize;
    std::iter::from_fn(move || {
        let start = at;
        let rest = text.get(at..)?;
        let first = rest.chars().next()?;
        at += match first {
            '"' => quoted_length(rest).unwrap_or(rest.len()),
            '[' => bracketed_length(rest, &mut unmatched).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        depth = depth.saturating_sub(matches!(first, ')' | '}').into());
        let around = depth;
        depth += usize::from(matches!(first, '(' | '{'));
        Some((start, first, around))
    })
}

/// The square brackets that nothing matches, each by its distance from the end, furthest first. To
/// find that out afresh for each would take quadratic time.
#[derive(Default)]
pub(crate) struct Unmatched(Vec<usize>);

/// The offset of the bracket that closes the round or curly one that `text` starts with.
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

/// The length of the square bracket that `text` starts with, and of all that it holds. One that
/// nothing matches ends at the first `]`.
pub(super) fn bracketed_length(text: &str, Unmatched(open): &mut Unmatched) -> Option<usize> {
    if open.binary_search_by(|distance| text.len().cmp(distance)).is_err() {
        let known = open.len();
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                b'[' => open.push(text.len() - at),
                b']' if open.pop().is_some() && open.len() == known => return Some(at + 1),
                _ => {}
            }
        }
    }
    text.find(']').map(|at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unmatched_bracket_ends_at_the_first_closing_one() {
        let seen = |text| outside(text).map(|(_, character, _)| character).collect::<String>();
        assert_eq!(seen("a[[b]c]d"), "a[d");
        assert_eq!(seen("a[[b]c[[d]e]f[[g]h[i"), "a[c[f[h[");
    }
}
