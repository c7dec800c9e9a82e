//! What a player put in a spoiler comes back in one.

use dicegate_adapters::{Line, Part, Reply, Span};
use dicegate_engine::text::{SPOILER_BARS, spoilers};

use super::Refusal;

/// What a message has in a spoiler comes back in one, and is in no refusal.
pub fn kept(answer: Result<Reply, Refusal>, message: &str) -> Result<Reply, Refusal> {
    if spoilers(message).next().is_none() {
        return answer;
    }
    let mut reply = answer.map_err(|refusal| refusal.without_spoilers_of(message))?;
    reply.lines.iter_mut().chain(&mut reply.brief).for_each(restore);
    Ok(reply)
}

/// Puts all of a line in a spoiler.
pub fn hide(line: &mut Line) {
    for part in line {
        match part {
            Part::Whole(span) | Part::Text(span) => span.spoiler = true,
            Part::List { items, .. } => items.iter_mut().flatten().for_each(|span| span.spoiler = true),
        }
    }
}

/// A player's text, with a spoiler for each stretch between bars.
pub fn with_spoilers(span: Span) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut done = 0;
    let part = |text: &str| Span { text: text.to_owned(), ..span };
    for spoiler in spoilers(&span.text) {
        spans.push(part(&span.text[done..spoiler.start]));
        spans.push(part(&span.text[spoiler.start + SPOILER_BARS.len()..spoiler.end - SPOILER_BARS.len()]).in_spoiler());
        done = spoiler.end;
    }
    spans.push(part(&span.text[done..]));
    spans.retain(|span| !span.text.is_empty());
    spans
}

/// The same for every span of a line.
pub fn restore(line: &mut Line) {
    let restored = std::mem::take(line).into_iter().flat_map(|part| match part {
        Part::Whole(span) => with_spoilers(span).into_iter().map(Part::Whole).collect(),
        Part::Text(span) => with_spoilers(span).into_iter().map(Part::Text).collect(),
        Part::List { items, omitted } => {
            let items = items.into_iter().map(|item| item.into_iter().flat_map(with_spoilers).collect()).collect();
            vec![Part::List { items, omitted }]
        }
    });
    *line = restored.collect();
}

/// A text in which each spoiler is only a mark.
pub fn left_out(text: &str) -> String {
    let spans = with_spoilers(Span::plain(text));
    spans.iter().map(|span| if span.spoiler { LEFT_OUT } else { &span.text }).collect()
}

/// What stands for a spoiler where there can be none.
pub const LEFT_OUT: &str = "…";
