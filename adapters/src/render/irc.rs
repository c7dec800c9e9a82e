//! A reply as IRC lines.

use super::fit::{Flat, fit, unstyled};
use crate::reply::{Reply, Span, Style};

const MOST_LINES: usize = 4;
const CONTINUED: &str = "… ";
/// The most bytes that a style adds to a span.
const STYLE_BYTES: usize = 8;
/// IRC hides nothing, but a bridge carries these to where spoilers are hidden.
const SPOILER_BARS: &str = "||";
const COLOUR: char = '\x03';
/// Bold, italics, and the end of all styles.
const OTHER_CODES: [char; 3] = ['\x02', '\x1d', '\x0f'];

/// The colours that read on both a light and a dark background, by their codes.
const PALETTE: &[(u8, [u8; 3])] = &[
    (3, [0, 147, 0]),
    (4, [255, 0, 0]),
    (5, [127, 0, 0]),
    (6, [156, 0, 156]),
    (7, [252, 127, 0]),
    (8, [255, 255, 0]),
    (10, [0, 147, 147]),
    (12, [0, 0, 252]),
    (13, [255, 0, 255]),
    (14, [127, 127, 127]),
];

/// At most four lines of `room` bytes each, with bold and colours if `formatting` is on. A server charges by the
/// line, so lines that fit together are joined. If that leaves too many, they are broken anywhere.
pub fn render(reply: &Reply, room: usize, formatting: bool) -> Option<Vec<String>> {
    let page = || Page { lines: vec![String::new()], room, formatting, ends_in_spoiler: false };
    fit(reply, |flat: &Flat| joined(flat, page).or_else(|| run_together(flat, page())))
}

pub(crate) fn has_colours(line: &str) -> bool {
    line.contains(COLOUR)
}

pub(crate) fn has_formatting(line: &str) -> bool {
    has_colours(line) || line.contains(OTHER_CODES)
}

/// One of [`render`]'s lines, as it is with no formatting.
pub(crate) fn without_formatting(line: &str) -> String {
    let mut parts = line.split(COLOUR);
    let uncoloured: String = parts.next().into_iter().chain(parts.filter_map(|part| part.get(2..))).collect();
    uncoloured.replace(OTHER_CODES, "")
}

fn joined(flat: &Flat, page: impl Fn() -> Page) -> Option<Vec<String>> {
    let mut lines: Vec<String> = Vec::new();
    for spans in flat {
        let mut own = page();
        spans.iter().try_for_each(|span| own.write(span))?;
        match (lines.last_mut(), own.lines.as_slice()) {
            (Some(last), [line]) if last.len() + line.len() < own.room => *last = format!("{last} {line}"),
            _ => lines.append(&mut own.lines),
        }
        if lines.len() > MOST_LINES {
            return None;
        }
    }
    Some(lines)
}

fn run_together(flat: &Flat, mut page: Page) -> Option<Vec<String>> {
    for (index, spans) in flat.iter().enumerate() {
        match page.lines.last_mut() {
            _ if index == 0 => {}
            Some(last) if last.len() + STYLE_BYTES < page.room => last.push(' '),
            _ => page.lines.push(String::new()),
        }
        spans.iter().try_for_each(|span| page.write(span))?;
    }
    (page.lines.len() <= MOST_LINES).then_some(page.lines)
}

struct Page {
    lines: Vec<String>,
    room: usize,
    formatting: bool,
    /// The last line ends with the bars that close a spoiler.
    ends_in_spoiler: bool,
}

impl Page {
    /// Adds a span, over several lines if need be. It gives up once there are too many.
    fn write(&mut self, span: &Span) -> Option<()> {
        let mut rest = span.text.as_str();
        let bars = if span.spoiler { SPOILER_BARS } else { "" };
        loop {
            let line = self.lines.last_mut()?;
            let free = self.room.saturating_sub(line.len() + STYLE_BYTES + 2 * bars.len());
            let (now, later) = rest.split_at(break_point(rest, free, line == CONTINUED));
            if !now.is_empty() {
                if self.ends_in_spoiler {
                    line.truncate(line.len() - bars.len());
                } else {
                    line.push_str(bars);
                }
                line.push_str(&styled(&Span::new(now, span.style), self.formatting));
                line.push_str(bars);
                self.ends_in_spoiler = span.spoiler;
            }
            if later.is_empty() {
                return Some(());
            }
            if self.lines.len() >= MOST_LINES {
                return None;
            }
            self.lines.push(CONTINUED.to_owned());
            self.ends_in_spoiler = false;
            rest = later.trim_start_matches(' ');
        }
    }
}

/// How much of `text` goes in `free` bytes. A word, and so a number, is cut only when it is longer
/// than a whole line.
fn break_point(text: &str, free: usize, line_is_new: bool) -> usize {
    if text.len() <= free {
        return text.len();
    }
    let most = text.floor_char_boundary(free);
    text[..most].rfind(' ').map_or(if line_is_new { most } else { 0 }, |space| space + 1)
}

fn styled(span: &Span, formatting: bool) -> String {
    let text = unstyled(span);
    // A colour code takes the digits after it, and a comma with digits, unless it is closed off.
    let coloured = |code: u8| format!("\x03{code:02}\x02\x02{text}\x0f");
    match span.style {
        Style::Strong if formatting => format!("\x02{text}\x02"),
        Style::Aside if formatting => format!("\x1d{text}\x1d"),
        Style::Struck if formatting => format!("\x0314{text}\x0f"),
        Style::Coloured(colour) if formatting => coloured(nearest(colour)),
        _ => text.into_owned(),
    }
}

fn nearest(colour: [u8; 3]) -> u8 {
    let distance =
        |other: &[u8; 3]| colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>();
    PALETTE.iter().min_by_key(|(_, other)| distance(other)).map_or(14, |(code, _)| *code)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::fit::tests::for_hostile_replies;
    use crate::reply::Part;

    #[test]
    fn a_continued_line_has_one_space_after_its_mark_wherever_it_breaks() {
        for room in 24..60 {
            let mut page = Page { lines: vec![String::new()], room, formatting: true, ends_in_spoiler: false };
            for span in
                [Span::plain("id: 4 "), Span::new("a long pattern", Style::Strong), Span::plain(" Regexp: True")]
            {
                page.write(&span).unwrap();
            }
            assert!(page.lines.iter().all(|line| !line.starts_with("…  ")), "{:?}", page.lines);
        }
    }

    #[test]
    fn lines_that_fit_together_are_joined_and_none_is_broken_for_it() {
        let line = |text: &str| vec![Part::Whole(Span::plain(text))];
        let reply = Reply::new(["amy:", "1d20 = 7", "a longer line, which is = 12", "end"].map(line).into(), None);
        assert_eq!(render(&reply, 45, true).unwrap(), ["🎲 amy: • 1d20 = 7", "• a longer line, which is = 12 • end"]);
    }

    #[test]
    fn a_spoiler_has_one_pair_of_bars_on_each_line() {
        let spans = [Span::plain("one two ").in_spoiler(), Span::new("3 four five six", Style::Strong).in_spoiler()];
        let reply = Reply::new(vec![spans.map(Part::Whole).into()], None);
        assert_eq!(render(&reply, 38, false).unwrap(), ["🎲 ||one two 3 four ||", "… ||five six||"]);
    }

    #[test]
    fn formatting_comes_off_whole() {
        let spans = [Style::Strong, Style::Aside, Style::Struck, Style::Coloured([255, 0, 0])]
            .map(|style| Span::new("12", style));
        let reply = Reply::new(vec![spans.map(Part::Whole).into()], None);
        assert_eq!(without_formatting(&render(&reply, 380, true).unwrap()[0]), render(&reply, 380, false).unwrap()[0]);
    }

    #[test]
    fn any_reply_fits_four_safe_lines_and_keeps_its_total() {
        for_hostile_replies(|reply| {
            for formatting in [true, false] {
                let lines = render(reply, 380, formatting).unwrap();
                assert!(lines.len() <= 4 && lines.iter().any(|line| line.contains("4242")), "{lines:?}");
                for line in lines {
                    assert!(line.len() <= 380 && line.starts_with(['🎲', '•', '…']), "{line:?}");
                    let is_ours = |c: char| formatting && "\x02\x03\x0f\x1d".contains(c);
                    assert!(!line.contains(|c: char| c.is_control() && !is_ours(c)), "{line:?}");
                }
            }
        });
    }
}
