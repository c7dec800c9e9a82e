//! Everything that the bot says, built once for all platforms.

mod outcome;
mod refusal;

use dicegate_adapters::{Line, Part, Reply, Span, Style};
use dicegate_engine::Dialect;

pub use outcome::outcome;
pub use refusal::refusal;

pub fn help(player: &str) -> Reply {
    let dialects = Dialect::all().map(Dialect::name).collect::<Vec<_>>().join(", ");
    let rolls = "roll with `!1d20+5 attack`, `!4d6kh3`, `!3d6!`, `!5d10>=8` or `!d20 adv`; `!r` and `/r` work too.";
    let named = format!("To roll exactly as one table does, name it, as in `!roll20 6d10>7`: {dialects}.");
    Reply::new(vec![addressed(Some(player), words(rolls)), words(&named)], None)
}

pub fn several(player: &str) -> Reply {
    remark(player, "a message takes one prefix; join rolls with `;`, as in `!1d20+5; 1d8+3`.")
}

pub fn too_fast(player: &str, per_minute: u32) -> Reply {
    remark(player, &format!("that is over the limit of {per_minute} commands a minute; wait a little, then try again."))
}

pub fn internal_fault(player: &str) -> Reply {
    remark(player, "that ran into a fault in the bot; please tell whoever runs it.")
}

/// A reply of one sentence.
fn remark(player: &str, sentence: &str) -> Reply {
    Reply::new(vec![addressed(Some(player), words(sentence))], None)
}

/// A line that starts with the player's name, if there is a player.
fn addressed(player: Option<&str>, line: Line) -> Line {
    player.into_iter().flat_map(|player| [name(player), plain(": ")]).chain(line).collect()
}

fn name(player: &str) -> Part {
    Part::Text(Span::new(cut(player, 64), Style::Strong))
}

fn plain(text: impl Into<String>) -> Part {
    Part::Whole(Span::plain(text))
}

/// A sentence in which backticks enclose what is to be typed.
fn words(sentence: &str) -> Line {
    let styles = [Style::Plain, Style::Code].into_iter().cycle();
    sentence.split('`').zip(styles).map(|(text, style)| Part::Text(Span::new(text, style))).collect()
}

/// At most so many characters of a text, with a mark if there were more.
fn cut(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
