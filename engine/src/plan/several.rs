//! Reads a text that may hold several rolls, each with its own game, label and advantage.

use super::Plan;
use super::ready::without_the_spoiler;
use crate::dialects::kit::cursor::Heading;
use crate::dialects::{Dialect, GameCall, vocabulary};
use crate::error::{Error, Problem, Refused};
use crate::games::Games;
use crate::limits::Limit;
use crate::reader::{Reader, Roll};
use crate::text::plain::PlainText;
use crate::text::{Flags, repeated, without_spoilers};
use crate::words::Worded;

/// How the rolls of one text are read.
pub(super) struct Several<'a> {
    pub games: &'a Games,
    pub reader: Reader,
    /// A macro wrote some of the notation, which then means the same after every prefix.
    pub is_from_a_macro: bool,
    /// Reads one that is no game's.
    pub in_a_dialect: &'a dyn Fn(&str) -> Result<Roll, Error>,
}

impl Several<'_> {
    pub fn read(&self, text: &str) -> Result<Plan, Refused> {
        self.reader.own_limits().check_length(text).map_err(Refused::in_text(text))?;
        let limits = self.reader.own_limits();
        let mut plans = Vec::new();
        let rolls: Vec<_> = self.split(text).into_iter().map(without_flags).collect();
        let is_private = rolls.iter().any(|(flags, _)| flags.is_private);
        for (flags, roll) in rolls {
            let (times, plan) = self.repeated(roll).map_err(|refused| match refused {
                _ if flags.is_in_a_spoiler => without_the_spoiler(refused),
                // The text has had the player's macros and values put in.
                Refused::InText(_, error) if is_private => Problem::Other(error.kind(), error.phrase()).into(),
                other => other,
            })?;
            if times.saturating_add(plans.len() as u64) > limits.get(Limit::Repeats).max(1) {
                return Err(Refused::Whole(Problem::over(Limit::Repeats, limits)));
            }
            plans.extend(std::iter::repeat_n(plan.headed(flags, None), times as usize));
        }
        plans.into_iter().reduce(Plan::followed_by).ok_or(Refused::Whole(Problem::TooSmall { least: 1, found: 0 }))
    }

    /// One roll, and how many times it is made. With no dialect named, a dialect's name for a game comes last.
    fn repeated(&self, text: &str) -> Result<(u64, Plan), Refused> {
        // `wfrp2` is a game of its own, not `wfrp` with a skill of 2.
        let own_game = || self.games.named(text.split(|c: char| !c.is_alphanumeric()).next()?);
        let is_free = |call: &GameCall| own_game().is_none_or(|game| game.name() == call.game);
        let call_in = |dialect: Dialect| (dialect.definition().game)(text).filter(is_free);
        if let Some(call) = self.reader.named_dialect().and_then(call_in) {
            return self.game(call);
        }
        let (times, roll) = self.repeat_of_a_game(text).unwrap_or((1, text));
        self.one(roll).map(|plan| (times, plan)).or_else(|refused| {
            let may_be_called = self.reader.named_dialect().is_none() && vocabulary().starts_named_roll(text);
            Dialect::all().filter(|_| may_be_called).find_map(call_in).map_or(Err(refused), |call| self.game(call))
        })
    }

    fn game(&self, GameCall { times, label, game: name, arguments }: GameCall) -> Result<(u64, Plan), Refused> {
        let game = Games::built_in().named(name).ok_or_else(|| Problem::Unexpected(name.to_owned()))?;
        let plan = Plan::from(game.read(format!("{name} {arguments}").trim_end(), self.reader)?);
        Ok((times, plan.headed(Flags::default(), label)))
    }

    fn one(&self, text: &str) -> Result<Plan, Refused> {
        match self.games.at_start_of(text) {
            Some(game) => game.read(text, self.reader).map(Plan::from),
            None => (self.in_a_dialect)(text)
                .map(|roll| Plan::of(text, roll, (!self.is_from_a_macro).then_some(self.reader)))
                .map_err(Refused::in_text(text)),
        }
    }

    /// A dialect that is named may have notation which the scanner takes for a comment.
    fn split<'t>(&self, text: &'t str) -> Vec<&'t str> {
        if !text.contains([';', '；', '\n']) {
            return vec![text];
        }
        let plain = PlainText::new(text);
        let dialect = self.reader.named_dialect();
        let mut scan = self.games.scanner(dialect).scan(&plain.text);
        if dialect.is_some_and(|dialect| dialect.definition().parts_at_semicolons) {
            scan.breaks.extend(without_spoilers(&plain.text).match_indices(';').map(|(at, _)| at));
            scan.breaks.sort_unstable();
            scan.breaks.dedup();
        }
        let is_all_notation = || {
            dialect.is_some()
                && scan.games.is_empty()
                && (self.in_a_dialect)(text)
                    .is_ok_and(|roll| roll.comment().is_none() && roll.heading == Heading::default())
        };
        if scan.breaks.is_empty() || is_all_notation() {
            return vec![text];
        }
        let starts = [0].into_iter().chain(scan.breaks.iter().map(|at| plain.offsets.original(at + 1)));
        let ends = scan.breaks.iter().map(|at| plain.offsets.original(*at)).chain([text.len()]);
        starts.zip(ends).map(|(start, end)| text[start..end].trim()).collect()
    }

    /// `3#dnd +4`
    fn repeat_of_a_game<'t>(&self, text: &'t str) -> Option<(u64, &'t str)> {
        let (times, game) = repeated(text).filter(|(_, game)| self.games.at_start_of(game).is_some())?;
        Some((times.parse().unwrap_or(u64::MAX), game))
    }
}

/// The flags of one roll, and the rest of it.
pub(super) fn without_flags(text: &str) -> (Flags, &str) {
    let plain = PlainText::new(text);
    match vocabulary().flags(&plain.text) {
        (flags, _) if flags == Flags::default() => (flags, text),
        (flags, rest) => (flags, &text[plain.offsets.original(plain.text.len() - rest.len())..]),
    }
}
