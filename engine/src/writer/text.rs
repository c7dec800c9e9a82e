//! Lists of words, and sentences.

use super::habits::{Reason, Spelled};
use super::walk::Writer;
use super::written::Written;
use crate::span::Span;
use crate::text::plain_text;
use crate::tree::{Expr, ExprKind, Part, Picks, Placeholder, Takes, Wording};

pub(crate) const NO_SUCH_TEXT: Reason = Reason::Differs("text");

/// What a reader sees in a text, to which a curly quote or a full-width comma is notation.
pub(crate) fn as_read(text: &str) -> String {
    text.chars().map(|character| plain_text(character.encode_utf8(&mut [0; 4])).into_owned()).collect()
}

/// A part of a sentence. Instructions are counted from 0.
pub(crate) enum Piece<'a> {
    Text(&'a str),
    /// A result, or one item of a list.
    Result(usize, Option<usize>),
    Dice(usize),
    /// The value that the enclosing branch judges.
    Subject,
}

impl Writer<'_> {
    pub fn picks(&mut self, picks: &Picks, span: Span) -> Written {
        let count = self.amount(&picks.count);
        let has_numbers = picks.entries.iter().any(|entry| as_read(&entry.text).parse::<i64>().is_ok());
        if has_numbers || count.literal() != Some(1) && picks.joined_by != Some("") {
            self.notice_layout();
        }
        self.current.latest = None;
        let text = match self.target.picks(&count, picks) {
            Ok(_) if has_numbers && picks.numbers_are_dice => Err(Reason::Lacks("number-list")),
            Ok(_) if picks.entries.iter().any(|entry| entry.text.contains(char::is_control)) => Err(NO_SUCH_TEXT),
            text => text,
        };
        self.text(text, span)
    }

    pub fn sentence(&mut self, parts: &[Part], span: Span) -> Written {
        let pieces: Spelled<Vec<_>> = parts.iter().map(|part| self.piece(part)).collect();
        if pieces.iter().flatten().any(|piece| matches!(piece, Piece::Dice(_))) {
            self.notice_layout();
        }
        // A target that has no sentences at all says so first.
        let text = self.target.sentence(&[]).and(pieces).and_then(|pieces| self.target.sentence(&pieces));
        self.text(text, span)
    }

    /// DiceParser shows every result unless a sentence quotes some; tilttek shows the last text.
    pub fn check_texts(&mut self) {
        let program = self.roll.program;
        let texts = self.earlier.iter().filter(|earlier| earlier.has_text).count();
        let Some(last) = program.instructions.last().map(|last| &last.value) else { return };
        let quotes = matches!(&last.kind, ExprKind::Sentence(parts) if parts.len() > 1);
        if texts > 1 && !quotes && program.wording == Wording::AllTexts {
            self.decline(last.span, Reason::Differs("last-text"));
        } else if texts > 0 && self.earlier.len() > 1 && (!quotes || texts > 1) {
            self.notice_layout();
        }
    }

    pub fn notice_layout(&mut self) {
        if !self.roll.is_in_target {
            self.notice("layout");
        }
    }

    fn text(&mut self, text: Spelled, span: Span) -> Written {
        self.current.has_text |= text.is_ok();
        self.or_decline(text.map(Written::atom), span)
    }

    fn piece<'p>(&self, part: &'p Part) -> Spelled<Piece<'p>> {
        // tilttek's `%1` and `%2` may be read as references, but DiceParser has its own meanings for them.
        let is_shortcut = |expr: &Expr| self.follows_manual() && expr.span.of(self.roll.notation).starts_with('%');
        let own = self.earlier.len();
        let piece = match part {
            Part::Text(text) => Some(Piece::Text(text)),
            Part::Value(expr) | Part::DiceOf(expr) if is_shortcut(expr) => None,
            Part::Value(Expr { kind: ExprKind::Reference(reference), .. }) => match reference.takes {
                Takes::Item(item) => self.item(reference.instruction, item),
                _ => Some(Piece::Result(reference.instruction, None)),
            },
            Part::Value(Expr { kind: ExprKind::Subject, .. }) => Some(Piece::Subject),
            Part::DiceOf(Expr { kind: ExprKind::Reference(reference), .. }) => Some(Piece::Dice(reference.instruction)),
            Part::Later(Placeholder::Result { instruction, field, width: 0 }, _) => match field {
                None if *instruction < own => Some(Piece::Result(*instruction, None)),
                None => (*instruction == own && self.current.in_branch).then_some(Piece::Subject),
                Some(field) => self.item(*instruction, *field).filter(|_| *instruction < own),
            },
            // It shows how each die was built, which only the roll as typed keeps.
            Part::Later(Placeholder::Dice(_), _) if self.roll.is_in_target => None,
            Part::Later(Placeholder::Dice(instruction), _) if *instruction < own => Some(Piece::Dice(*instruction)),
            Part::Value(_) | Part::DiceOf(_) | Part::EarlierResults | Part::Later(..) => None,
        };
        piece.ok_or(Reason::Lacks("placeholder"))
    }

    /// Targets agree on the items of a list; of a number, one takes a die and the other the number.
    fn item<'p>(&self, instruction: usize, item: usize) -> Option<Piece<'p>> {
        let items = match &self.roll.program.instructions.get(instruction)?.value.kind {
            ExprKind::Picks(picks) if picks.joined_by != Some("") => &picks.count,
            ExprKind::Repeat(repeat) if !self.earlier.get(instruction)?.has_text => &repeat.times,
            _ => return None,
        };
        (items.whole_literal()? > i64::try_from(item).ok()?).then_some(Piece::Result(instruction, Some(item)))
    }
}
