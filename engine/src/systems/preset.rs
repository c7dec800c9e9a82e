//! A system's roll, read from text.

use std::sync::Arc;

use super::line::Line;
use super::modifier::Modifier;
use super::rules::Test;
use super::tray::Tray;
use super::{FollowUp, Odds, Played, System, follow_up};
use crate::draw::Draw;
use crate::error::{At, Error, ErrorKind, Problem, Result};
use crate::limits::{Limit, Limits};
use crate::plain_text;
use crate::span::Span;
use crate::words::{Worded, phrase};

/// A system's roll that has been read, and can be rolled any number of times.
#[derive(Clone, Debug)]
pub struct Preset {
    system: System,
    test: Arc<dyn Test>,
    modifier: Modifier,
    is_reroll: bool,
    notation: String,
    comment: Option<String>,
    /// Where the notation is in the text as it was typed.
    span: Span,
    limits: Limits,
}

impl Preset {
    /// Reads a roll, without its prefix. It is `None` unless the text starts with a system's word.
    pub fn read(text: &str, limits: &Limits) -> Option<Result<Self>> {
        let plain = plain_text(text);
        let mut line = Line::new(&plain);
        let system = line.system()?;
        if let Some((over, _)) =
            text.char_indices().nth(usize::try_from(limits.command_characters).unwrap_or(usize::MAX))
        {
            return Some(Err(Problem::over(Limit::CommandCharacters, limits).at(Span::new(over, text.len()))));
        }
        let notation = line.notation().of(&plain).to_owned();
        let span = as_typed(text, line.notation());
        if FollowUp::read(text).is_some() {
            let problem = Problem::Other(ErrorKind::Reference, phrase!("system-no-earlier-roll"));
            return Some(Err(with_usage(&problem, system).at(span)));
        }
        let test = match (system.0.read)(&mut line) {
            Ok(test) => test,
            Err(error) => return Some(Err(with_usage(error.problem(), system).at(as_typed(text, error.place())))),
        };
        let comment = comment(text, &line);
        let Line { modifier, is_reroll, .. } = line;
        let preset = Self { system, test, modifier, is_reroll, notation, comment, span, limits: *limits };
        Some(preset.modifier.within(limits).at(span).map(|()| preset))
    }

    /// The system that it belongs to.
    pub fn system(&self) -> System {
        self.system
    }

    /// The roll in plain characters, without its comment.
    pub fn notation(&self) -> &str {
        &self.notation
    }

    /// What the player wrote after `#`.
    pub fn comment(&self) -> Option<&str> {
        self.comment.as_deref()
    }

    /// Rolls it, with faces from `source`.
    pub fn roll(&self, source: &mut dyn Draw) -> std::result::Result<Played, Error> {
        let mut tray = Tray::new(source, &self.limits);
        let (total, verdict) = self.test.play(&mut tray, &self.modifier).at(self.span)?;
        let Tray { groups, drawn, .. } = tray;
        source.finish().at(self.span)?;
        let may_be_rerolled = self.system.0.reroll.is_some() && !self.is_reroll;
        let follow_up = may_be_rerolled.then(|| follow_up::memory(self, &groups));
        let modifier = self.modifier.constant();
        let is_reroll = self.is_reroll;
        Ok(Played { total, verdict, groups, modifier, drawn, is_reroll, follow_up })
    }

    /// The exact chance of each verdict and of each total.
    ///
    /// A MOD of too many dice is refused by [`Limits::work`], and the whole is within [`Limits::odds_work`].
    pub fn odds(&self) -> std::result::Result<Odds, Error> {
        self.odds_within(&self.limits)
    }

    /// The same within other limits than it was read with, such as its share of a larger command's.
    pub fn odds_within(&self, limits: &Limits) -> std::result::Result<Odds, Error> {
        self.test.odds(&self.modifier, limits).at(self.span)
    }
}

/// The comment of a line that was made of `text`, as the player typed it.
pub(super) fn comment(text: &str, line: &Line<'_>) -> Option<String> {
    line.comment().map(|span| as_typed(text, span).of(text).to_owned())
}

fn with_usage(problem: &Problem, system: System) -> Problem {
    Problem::Other(problem.kind(), phrase!("system-with-usage", problem = problem.phrase(), usage = system.usage()))
}

/// Where a stretch of the plain text came from. The plain form of the start of a text is as long
/// as that part of the plain form of the whole, so the place can be searched for.
fn as_typed(text: &str, plain: Span) -> Span {
    let places: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let place = |at: usize| {
        let before = places.partition_point(|&end| plain_text(Span::new(0, end).of(text)).len() <= at);
        places.get(before.saturating_sub(1)).copied().unwrap_or(text.len())
    };
    Span::new(place(plain.start), place(plain.end))
}
