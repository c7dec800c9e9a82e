//! Statistics in a game's roll, where a name needs no `$`, and the games that a template or a sheet rolls.

use super::names::{self, Kind};
use super::template::{named, names_of};
use super::{Character, Result, Sheet, SheetCommand, Statistic, Template, notation};
use crate::dialects::vocabulary;
use crate::error::Refused;
use crate::games::Games;
use crate::limits::Limits;
use crate::reader::Reader;
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::text::{Options, Role, brackets, repeated};
use crate::words::{Phrase, Worded};

/// Before a game that is not built in, in the text of a template or a sheet.
pub const OWN_GAME: char = '!';
/// A game's roll is sound if it can be read with one of these for every statistic.
const SAMPLE_VALUES: [i64; 3] = [2, 10, 50];

/// A roll in which each statistic of a game has its `${…}`.
#[derive(Default)]
pub(crate) struct Marked {
    pub text: String,
    /// Those of its first roll.
    pub names: Vec<String>,
    /// Why a word that stands where a number could is no statistic. It may start a comment.
    pub doubt: Option<Phrase>,
}

impl Marked {
    /// Whether the text that it was made from may name a statistic.
    pub fn may_name_one(&self, text: &str) -> bool {
        self.doubt.is_some() || self.text != text
    }
}

impl Character<'_> {
    pub(crate) fn marked(&self, text: &str) -> Marked {
        let plain = PlainText::new(text);
        let mut marked = Marked::default();
        let (mut start, mut done) = (0, 0);
        for roll in plain.text.split_inclusive([';', '\n']) {
            let end = start + roll.len();
            let own = repeated(roll.trim_start()).map_or(roll, |(_, game)| game).trim_start();
            if let Some((length, options)) = self.scanner.games.and_then(|games| games.game_at(own)) {
                let arguments = Span::new(end - own.len() + length, end);
                for (span, name) in self.names_among(&plain.text, arguments, options, &mut marked.doubt) {
                    let typed = plain.offsets.original_span(span);
                    marked.text.extend([&text[done..typed.start], "${", name, "}"]);
                    marked
                        .names
                        .extend((start == 0 && !marked.names.iter().any(|it| it == name)).then(|| name.to_owned()));
                    done = typed.end;
                }
            }
            start = end;
        }
        marked.text.push_str(&text[done..]);
        marked
    }

    /// The statistics that stand where the game wants a number, up to its comment.
    fn names_among(
        &self,
        text: &str,
        within: Span,
        options: &dyn Options,
        doubt: &mut Option<Phrase>,
    ) -> Vec<(Span, &str)> {
        let all = names_of(&self.template.statistics);
        let mut found = Vec::new();
        let (mut at, mut wants_a_number, mut follows_a_sign) = (within.start, true, false);
        while let Some(next) = text[at..within.end].chars().next().filter(|next| !"#\",".contains(*next)) {
            let rest = &text[at..within.end];
            let word = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
            let (lead, typed) = match rest.strip_prefix("${").and_then(|rest| rest.split_once('}')) {
                Some((inside, _)) => (2, inside),
                None => rest.strip_prefix('$').map_or((0, rest), |name| (1, name)),
            };
            let may_be_a_name = typed.starts_with(char::is_alphabetic) && (wants_a_number || lead > 0);
            let name = if may_be_a_name { names::at_start(typed, &all, true) } else { Ok(None) };
            let option = options.option_at(rest).filter(|_| !follows_a_sign);
            let is_the_games = lead == 0 && (option.is_some() || vocabulary().starts_draw(word));
            let length = match name {
                Ok(Some((length, index))) if !is_the_games || length > word.len() => {
                    let length = if lead == 2 { typed.len() + "${}".len() } else { lead + length };
                    found.push((Span::new(at, at + length), all[index]));
                    length
                }
                _ if lead == 0 && next.is_alphabetic() && !is_the_games => {
                    let unknown = || name.err().unwrap_or_else(|| names::unknown(Kind::Statistic, word, &all));
                    *doubt = doubt.take().or(wants_a_number.then(unknown));
                    break;
                }
                _ if matches!(next, '[' | '{') => brackets::closing(rest).map_or(rest.len(), |end| end + 1),
                _ => word.len().max(next.len_utf8()),
            };
            if !next.is_whitespace() {
                follows_a_sign = "+-*/(".contains(next);
                wants_a_number =
                    follows_a_sign || option.is_some_and(|it| it.role == Role::Prefix && it.length == length);
            }
            at += length;
        }
        found
    }

    /// What a player would type for a game's roll of the template or the sheet, with a request's options.
    pub(super) fn game_roll(
        &self,
        text: &str,
        chosen: Option<&Statistic>,
        request: &SheetCommand,
        more: &str,
    ) -> String {
        let (roll, comment) = text.split_once(" #").unwrap_or((text, ""));
        let bonus = request.expression.as_deref().map(str::trim).filter(|bonus| !bonus.is_empty());
        let bonus =
            bonus.map_or(String::new(), |it| if it.starts_with(['+', '-']) { it.into() } else { format!("+{it}") });
        let mut made = match (lone_dollar(roll), chosen) {
            (Some(at), Some(chosen)) => format!("{}${{{}}}{bonus}{}", &roll[..at], chosen.name, &roll[at + 1..]),
            _ => {
                let (before, after) = roll.split_at(self.end_of_the_main_argument(roll));
                format!("{before}{}{bonus}{after}", if before.contains(' ') { "" } else { " " })
            }
        };
        for target in request.threshold.iter().chain(&request.opposition) {
            made.extend([" vs ", target.trim().trim_start_matches(">=")]);
        }
        let comment = [comment.trim(), request.comment.as_deref().unwrap_or_default()].join(" ");
        let mark = if comment.trim().is_empty() { "" } else { " # " };
        [made.trim_end(), " ", more, mark, comment.trim()].concat()
    }

    /// Where the game's options start.
    fn end_of_the_main_argument(&self, roll: &str) -> usize {
        let options = self.scanner.games.and_then(|games| games.game_at(roll)).map(|(_, options)| options);
        let is_an_option = |at: &usize| options.is_some_and(|options| options.option_at(&roll[at + 1..]).is_some());
        roll.match_indices(' ').map(|(at, _)| at).find(is_an_option).unwrap_or(roll.len())
    }
}

impl Template {
    /// The game's roll that one of its texts is, if it is one. A statistic of a game's name wins.
    pub(super) fn game_in<'t>(&self, text: &'t str) -> Option<&'t str> {
        let is_built_in =
            || Games::built_in().at_start_of(text).is_some_and(|it| named(&self.statistics, it.name()).is_none());
        text.strip_prefix(OWN_GAME).or_else(|| is_built_in().then_some(text))
    }

    /// A place's own game is known only where it is rolled.
    pub(super) fn check_game(&self, text: &str) -> Result<()> {
        let Some(game) = Games::built_in().at_start_of(text) else { return Ok(()) };
        let limits = Limits::default();
        notation::check_length(text.chars().count(), &limits)?;
        let read_with = |value: i64| {
            let statistics = self.statistics.iter().map(|each| (each.name.clone(), value.into())).collect();
            let sheet = Sheet { statistics, ..Sheet::default() };
            let character = Character::new(self, Some(&sheet), limits);
            let first = text.split(';').next().unwrap_or_default();
            let sample =
                lone_dollar(first).map_or(first.into(), |at| format!("{}{value}{}", &first[..at], &first[at + 1..]));
            let Marked { text, doubt, .. } = character.marked(&sample);
            let refused = |refused: Refused| doubt.unwrap_or_else(|| refused.problem().phrase());
            game.read(&character.fill(&text)?, Reader::default()).map(drop).map_err(refused)
        };
        SAMPLE_VALUES.into_iter().map(read_with).reduce(Result::or).unwrap_or(Ok(()))
    }
}

/// The place of a `$` that starts no name.
pub(super) fn lone_dollar(text: &str) -> Option<usize> {
    let is_lone = |at: &usize| !text[at + 1..].starts_with(|c: char| c.is_alphanumeric() || c == '{');
    text.match_indices('$').map(|(at, _)| at).find(is_lone)
}
