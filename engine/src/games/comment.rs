//! The words after a game's options. With no `#` before them, any that could be meant as an option is refused.

use super::arguments::{invalid, quote};
use super::given::unknown;
use super::parameters::Parameters;
use crate::dialects::kit::cursor::append_comment;
use crate::error::Result;
use crate::reader::{Roll, auto};
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::text::{Advantage, Comment, Role, Scan};
use crate::words::phrase;

pub(super) fn add(roll: &mut Roll, plain: &PlainText<'_>, comment: Comment, parameters: &Parameters) -> Result<()> {
    if !comment.is_marked {
        // Words in bold or in a spoiler are the player's own, unless they are nothing but an option.
        let words = comment.words.of(&plain.text);
        let bare = words.trim_matches(['*', '|']);
        let is_an_option =
            parameters.word_at(bare).is_some_and(|option| !bare[option.length..].contains(char::is_alphabetic));
        if is_an_option || !["**", "||"].iter().any(|bars| words.starts_with(bars) && words.ends_with(bars)) {
            refuse_options(&plain.text, comment.words, parameters)?;
        }
        roll.notices.extend(auto::unheeded(comment.words.of(&plain.text), false));
    }
    append_comment(&mut roll.comment, plain.as_typed(comment.words));
    Ok(())
}

/// A label such as `[adv]` would do nothing.
pub(super) fn check_labels(text: &str, scan: &Scan, parameters: &Parameters) -> Result<()> {
    let mut labels = scan.segments.iter().filter(|segment| segment.span.of(text).starts_with('['));
    labels.try_for_each(|label| refuse_options(text, label.span, parameters))
}

fn refuse_options(text: &str, comment: Span, parameters: &Parameters) -> Result<()> {
    let starts =
        |at: &usize| text[*at..].starts_with(char::is_alphabetic) && !text[..*at].ends_with(char::is_alphanumeric);
    let is_before_a_mark = |at: &usize| !text[*at..].starts_with('#');
    let offsets = comment.of(text).char_indices().map(|(at, _)| comment.start + at);
    for start in offsets.take_while(is_before_a_mark).filter(starts) {
        let rest = &text[start..];
        let (word, after) = rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        let span = Span::new(start, start + word.len());
        let has_number = after.trim_start().trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit());
        if parameters.word_at(rest).is_some_and(|option| option.role != Role::Prefix || has_number) {
            return Err(invalid(phrase!("game-option-in-comment", text = word)).at(span));
        }
        let is_advantage = Advantage::kept_by(word).or_else(|| Advantage::kept_by_long_word(word)).is_some();
        let is_misspelt = || has_number || parameters.has_one_near(&word.to_lowercase());
        if is_advantage || (start == comment.start && is_misspelt()) {
            let whole = rest.split_whitespace().next().unwrap_or(word);
            return Err(unknown(quote(whole)).at(Span::new(start, start + whole.len())));
        }
    }
    Ok(())
}
