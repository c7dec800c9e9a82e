//! From what a player typed to a game's test.

use std::sync::Arc;

use super::arguments::Arguments;
use super::damage::Damage;
use super::given::Reading;
use super::rules::{Notation, Rules};
use super::test::Test;
use super::{Game, GameRoll, Play, Reroll, comment, modifier, reroll};
use crate::error::{At, Error, Problem, Refused, Result};
use crate::reader::{Reader, Roll};
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::text::{Comment, Scanner};
use crate::words::{Worded, phrase};

pub(super) fn roll(
    game: &Game,
    rules: &Arc<Rules>,
    text: &str,
    reader: Reader,
) -> std::result::Result<GameRoll, Refused> {
    let plain = PlainText::new(text);
    let refused = |error: Error| {
        let error = if error.limit().is_some() { error } else { with_usage(error.problem(), game).at(error.at()) };
        Refused::in_text(text)(plain.offsets.locate(error))
    };
    match &rules.roll {
        Some(notation) => {
            let (test, heading, rest) = before_notation(game, rules, &plain, reader).map_err(refused)?;
            in_notation(
                Play { game: game.clone(), test: Arc::new(test), heading, is_reroll: false },
                notation,
                &rest,
                reader,
            )
        }
        None => {
            let (play, mut roll) = with_own_dice(game, rules, &plain, reader).map_err(refused)?;
            roll.offsets = plain.offsets;
            Ok(GameRoll { play, roll, text: text.to_owned() })
        }
    }
}

pub(super) fn with_usage(problem: &Problem, game: &Game) -> Problem {
    Problem::Other(problem.kind(), phrase!("game-with-usage", problem = problem.phrase(), usage = game.usage()))
}

fn with_own_dice(game: &Game, rules: &Arc<Rules>, plain: &PlainText<'_>, reader: Reader) -> Result<(Play, Roll)> {
    let (mut test, heading, comment) = whole(game, rules, plain, reader)?;
    let mut roll = modifier::read(plain, test.given.modifier, reader)?;
    if let Some((rule, span)) = rules.damage.as_ref().zip(test.given.damage) {
        test.damage = Some(Damage::read(rule, plain, span, reader, &mut roll)?);
    }
    if let Some(comment) = comment {
        comment::add(&mut roll, plain, comment, &rules.parameters)?;
    }
    let is_reroll = test.given.push.is_some();
    Ok((Play { game: game.clone(), test: Arc::new(test), heading, is_reroll }, roll))
}

/// Reads all the arguments, and gives the test, its heading and the comment.
fn whole(
    game: &Game,
    rules: &Arc<Rules>,
    plain: &PlainText<'_>,
    reader: Reader,
) -> Result<(Test, String, Option<Comment>)> {
    let scan = Scanner { games: Some(game), ..Scanner::default() }.scan(&plain.text);
    let mut reading = Reading::new(rules, Arguments::new(plain, Some(&scan), reader.own_limits()));
    let heading = reading.arguments.heading();
    if Reroll::of(game, plain.as_typed(Span::new(0, plain.text.len()))).is_some() {
        return Err(reroll::no_earlier_roll().at(heading));
    }
    comment::check_labels(&plain.text, &scan, &rules.parameters)?;
    reading.main()?;
    reading.rest()?;
    // The faces of the first roll are shown among the dice of a reroll.
    let shown = Span::new(heading.start, reading.given.push.as_ref().map_or(heading.end, |faces| faces.from));
    let test = Test::new(rules, reading.given, heading)?;
    Ok((test, shown.of(&plain.text).trim_end().to_owned(), scan.comment))
}

/// For a game that judges an ordinary roll: its test, the arguments as they were typed, and what goes on from the roll.
fn before_notation(
    game: &Game,
    rules: &Arc<Rules>,
    plain: &PlainText<'_>,
    reader: Reader,
) -> Result<(Test, String, String)> {
    if rules.parameters.options().next().is_some() {
        let (test, heading, found) = whole(game, rules, plain, reader)?;
        let mut aside = Roll::zero(&reader);
        found.map(|found| comment::add(&mut aside, plain, found, &rules.parameters)).transpose()?;
        let modifier = test.given.modifier.map_or("", |span| span.of(&plain.text));
        let rest = aside.comment().map_or(modifier.to_owned(), |comment| format!("{modifier} # {comment}"));
        return Ok((test, heading, rest));
    }
    // With no options to look for, all that follows is the notation's, such as `adv`.
    let mut reading = Reading::new(rules, Arguments::new(plain, None, reader.own_limits()));
    reading.main()?;
    let Reading { arguments, given, .. } = reading;
    if arguments.rest().starts_with(|c: char| c.is_alphanumeric() || c == '.') {
        let start = given.spans.iter().flatten().next_back().map_or(arguments.next(), |span| span.start);
        return Err(arguments.unreadable(start, Problem::Unexpected));
    }
    let heading = arguments.since(arguments.heading().start);
    let rest = plain.as_typed(Span::new(arguments.next(), plain.text.len())).to_owned();
    Ok((Test::new(rules, given, heading)?, heading.of(&plain.text).to_owned(), rest))
}

/// Reads the game's roll, with the arguments in it and `rest` after it.
fn in_notation(
    mut play: Play,
    notation: &Notation,
    rest: &str,
    reader: Reader,
) -> std::result::Result<GameRoll, Refused> {
    let mut filled = notation.text.clone();
    for (hole, formula) in &notation.holes {
        let number = formula.whole(&play.test.scope()).at(play.span()).map_err(Refused::in_text(&play.heading))?;
        filled = filled.replace(hole, &if number < 0 { format!("({number})") } else { number.to_string() });
    }
    let joint = match PlainText::new(rest).text.chars().next() {
        Some('0'..='9') => "+",
        Some(',' | ':') => "",
        _ => " ",
    };
    let text = format!("{filled}{joint}{rest}").trim_end().to_owned();
    // Whatever the game's dialect, a comment may follow as it does under `auto`.
    let reader = Reader::default().prefer(notation.dialect).limits(*reader.own_limits());
    let roll = reader.read(&text).map_err(Refused::in_text(&text))?;
    let heading = roll.heading();
    if !play.test.has_unseen_arguments() {
        play.heading = heading;
    } else if play.test.given.modifier.is_none() {
        let added = heading.strip_prefix(&filled.split_whitespace().collect::<Vec<_>>().join(" ")).unwrap_or_default();
        play.heading = format!("{} {}", play.heading, added.trim_start()).trim_end().to_owned();
    }
    Ok(GameRoll { play, roll, text })
}
