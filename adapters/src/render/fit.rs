//! Shortens a reply until a platform can carry it, and makes its text safe to show anywhere.

use super::{FIRST_MARK, LATER_MARK};
use crate::reply::{Line, Part, Reply, Span, Style};

/// With room for `n` items in each list, a text keeps `LEAST_CHARACTERS + n * CHARACTERS_PER_ITEM`.
const LEAST_CHARACTERS: usize = 40;
const CHARACTERS_PER_ITEM: usize = 4;

/// Lines of spans. No text holds a control character, and neighbours differ in style or in being a spoiler.
pub(crate) type Flat = Vec<Vec<Span>>;

/// The fullest form of the reply that `render` accepts.
pub(crate) fn fit<T>(reply: &Reply, render: impl Fn(&Flat) -> Option<T>) -> Option<T> {
    let fullest = |lines: &[Line]| {
        if let Some(whole) = render(&flatten(lines, usize::MAX, reply)) {
            return Some(whole);
        }
        let mut best = render(&flatten(lines, 1, reply))?;
        let mut fits = 1;
        let mut too_long = lines.iter().flatten().map(room_for).max().unwrap_or(0);
        while fits + 1 < too_long {
            let room = fits.midpoint(too_long);
            match render(&flatten(lines, room, reply)) {
                Some(fuller) => (best, fits) = (fuller, room),
                None => too_long = room,
            }
        }
        Some(best)
    };
    fullest(&reply.lines).or_else(|| fullest(std::slice::from_ref(reply.brief.as_ref()?)))
}

/// The room at which a part is whole.
fn room_for(part: &Part) -> usize {
    match part {
        Part::Whole(_) => 0,
        Part::Text(span) => span.text.len().div_ceil(CHARACTERS_PER_ITEM),
        Part::List { items, .. } => items.len(),
    }
}

/// Lines of `reply`, with room for so many items in each list.
pub(crate) fn flatten(lines: &[Line], room: usize, reply: &Reply) -> Flat {
    let word = reply.more.as_deref().unwrap_or("more");
    let characters = room.saturating_mul(CHARACTERS_PER_ITEM).saturating_add(LEAST_CHARACTERS);
    let flatten_line = |(index, line): (usize, &Line)| {
        let mut spans = vec![Span::plain(if index == 0 { FIRST_MARK } else { LATER_MARK })];
        for part in line {
            match part {
                Part::Whole(span) => push(&mut spans, &span.text, span.style, span.spoiler),
                Part::Text(span) => match span.text.char_indices().nth(characters) {
                    Some((end, _)) => push(&mut spans, &format!("{}…", &span.text[..end]), span.style, span.spoiler),
                    None => push(&mut spans, &span.text, span.style, span.spoiler),
                },
                Part::List { items, omitted } => push_list(&mut spans, items, *omitted, room, word),
            }
        }
        if let Some(last) = spans.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        spans
    };
    lines.iter().enumerate().map(flatten_line).collect()
}

fn push_list(spans: &mut Vec<Span>, items: &[Vec<Span>], omitted: usize, room: usize, word: &str) {
    // Commas in the clear would tell how many items a spoiler holds.
    let spoiler = !items.is_empty() && items.iter().flatten().all(|span| span.spoiler);
    for (index, item) in items.iter().take(room).enumerate() {
        push(spans, if index == 0 { "" } else { ", " }, Style::Plain, spoiler);
        item.iter().for_each(|span| push(spans, &span.text, span.style, span.spoiler));
    }
    if let more @ 1.. = items.len().saturating_sub(room) + omitted {
        push(spans, &format!(", … {more} {word}"), Style::Plain, spoiler);
    }
}

fn push(spans: &mut Vec<Span>, text: &str, style: Style, spoiler: bool) {
    let safe = text.chars().filter_map(|c| match c {
        // These would turn the rest of the line around, total and all.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => Some(' '),
        _ => Some(c),
    });
    match spans.last_mut() {
        Some(last) if last.style == style && last.spoiler == spoiler => last.text.extend(safe),
        // An empty span would hide from an escaper that its neighbours touch.
        _ if safe.clone().next().is_none() => {}
        _ => spans.push(Span { text: safe.collect(), style, spoiler }),
    }
}

/// A span where there are no styles at all.
pub(crate) fn unstyled(span: &Span) -> std::borrow::Cow<'_, str> {
    match span.style {
        Style::Struck => format!("~{}~", span.text).into(),
        Style::Code => format!("`{}`", span.text).into(),
        _ => span.text.as_str().into(),
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

    use super::*;

    /// Runs `check` on replies whose every text is hostile, and whose total is 4242.
    pub fn for_hostile_replies(check: impl Fn(&Reply)) {
        let pieces = [
            "\r\n",
            "\n",
            "\0",
            "\u{1}",
            "\u{2}",
            "\u{3}4",
            "\u{1b}[2J",
            "@everyone",
            "@here",
            "@room",
            "<@1>",
            "<b>",
            "&",
            "*",
            "**",
            "_",
            "~~",
            "||",
            "`",
            "```",
            "\\",
            "[a](http://b)",
            "!roll ",
            "# ",
            "> ",
            " ",
            "é",
            "🎲",
            "word",
            "\u{202e}",
            "\u{2028}",
        ];
        let text = |most| {
            prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..most).prop_map(|pieces| pieces.concat())
        };
        let styles =
            vec![Style::Plain, Style::Strong, Style::Aside, Style::Code, Style::Struck, Style::Coloured([9, 0, 200])];
        let span =
            |most| (text(most), prop::sample::select(styles.clone())).prop_map(|(text, style)| Span::new(text, style));
        let line = (span(400), prop::collection::vec(span(3), 0..150)).prop_map(|(text, items)| {
            let list = Part::List { items: items.into_iter().map(|item| vec![item]).collect(), omitted: 0 };
            vec![Part::Text(text), list, Part::Whole(Span::plain(" = ")), Part::Whole(Span::new("4242", Style::Strong))]
        });
        let config = Config { cases: 60, failure_persistence: None, ..Config::default() };
        let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
        let replies =
            prop::collection::vec(line, 1..7).prop_map(|lines| Reply::new(lines.clone(), lines.first().cloned()));
        runner
            .run(&replies, |reply| {
                check(&reply);
                Ok(())
            })
            .unwrap();
    }

    fn within(characters: usize, reply: &Reply) -> Option<String> {
        let text = |flat: &Flat| flat.iter().flatten().map(|span| span.text.as_str()).collect::<String>();
        fit(reply, |flat| Some(text(flat)).filter(|text| text.chars().count() <= characters))
    }

    fn dice(count: usize) -> Line {
        let items = vec![vec![Span::plain("6")]; count];
        vec![Part::List { items, omitted: 0 }, Part::Whole(Span::plain(format!(" = {}", count * 6)))]
    }

    #[test]
    fn a_list_is_shortened_and_says_so_but_the_total_is_not() {
        let reply = Reply::new(vec![dice(100)], None);
        assert_eq!(within(29, &reply).unwrap(), "🎲 6, 6, 6, 6, … 96 more = 600");
        assert_eq!(within(28, &reply).unwrap(), "🎲 6, 6, 6, … 97 more = 600");
        assert_eq!(within(10, &reply), None);
    }

    #[test]
    fn a_long_comment_gives_way_before_a_few_dice() {
        let line = [vec![Part::Text(Span::plain("x".repeat(500)))], dice(3)].concat();
        assert_eq!(within(100, &Reply::new(vec![line], None)).unwrap(), format!("🎲 {}…6, 6, 6 = 18", "x".repeat(84)));
    }

    #[test]
    fn a_spoiler_stays_one_when_it_is_shortened_and_takes_in_no_neighbour() {
        let list = Part::List { items: vec![vec![Span::plain("6").in_spoiler()]; 3], omitted: 0 };
        let reply = Reply::new(vec![vec![Part::Whole(Span::plain("a ")), list, Part::Whole(Span::plain(" b"))]], None);
        let expected = [Span::plain("🎲 a "), Span::plain("6, 6, … 1 more").in_spoiler(), Span::plain(" b")];
        assert_eq!(flatten(&reply.lines, 2, &reply), [expected]);
    }

    #[test]
    fn the_brief_line_stands_in_for_too_many_lines() {
        let reply = Reply::new(vec![dice(2); 50], Some(vec![Part::Whole(Span::plain("brief"))]));
        assert_eq!(within(100, &reply).unwrap(), "🎲 brief");
    }
}
