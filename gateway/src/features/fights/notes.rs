//! `!init note` and `unnote`: conditions, which may end by themselves.

use dicegate_engine::sheets::{find, fold};
use dicegate_engine::text::{plain_text, without_full_stop};
use dicegate_engine::words::Phrase;

use super::change;
use super::turn_order::{Note, TurnOrder};
use super::view::is_game_master;
use crate::command::text::unquoted;
use crate::command::{Answer, Context};
use crate::words::{is_typed, phrase};

const LONGEST_NOTE: usize = 60;
const MOST_NOTES: usize = 8;

pub async fn note(context: &Context, name: String, condition: String) -> Answer {
    edit(context, &name, &condition, |order, index, condition| {
        let (text, rounds) = with_its_rounds(condition);
        if text.is_empty() || text.chars().count() > LONGEST_NOTE || rounds == Some(0) {
            return Err(phrase!(
                "init-note-unusable",
                most = LONGEST_NOTE,
                example = context.typed("init note Ogre prone 2 rounds")
            ));
        }
        let holding: Vec<_> =
            order.notes_of(index).map(|(other, _)| fold(other)).filter(|other| *other != fold(&text)).collect();
        if holding.len() >= MOST_NOTES {
            return Err(phrase!("entries-limit", most = MOST_NOTES));
        }
        let last_round = rounds.map(|rounds| order.round_of(index).saturating_add(rounds.into()));
        let fighter = &mut order.fighters[index];
        fighter.notes.retain(|note| holding.contains(&fold(&note.text)));
        let what = rounds.map_or_else(
            || Phrase::text(&text),
            |rounds| phrase!("init-note-for", text = &text, rounds = u32::from(rounds)),
        );
        fighter.notes.push(Note { text, last_round });
        Ok(phrase!("init-noted", name = &fighter.name, what))
    })
    .await
}

/// With no condition, it removes all.
pub async fn unnote(context: &Context, name: String, condition: Option<String>) -> Answer {
    edit(context, &name, &condition.unwrap_or_default(), |order, index, condition| {
        let mut gone: Vec<_> = order.notes_of(index).map(|(text, _)| text.to_owned()).collect();
        let fighter = &mut order.fighters[index];
        if gone.is_empty() {
            return Err(phrase!("init-no-notes"));
        }
        if !condition.is_empty() {
            gone = vec![gone.swap_remove(find(&unquoted(condition), &gone)?)];
        }
        fighter.notes.retain(|note| !gone.contains(&note.text));
        Ok(phrase!("init-unnoted", name = &fighter.name, what = gone.join(", ")))
    })
    .await
}

/// A name of several words needs no quotes: it takes as many of the `rest` as make a fighter's.
async fn edit(
    context: &Context,
    name: &str,
    rest: &str,
    edit: impl FnOnce(&mut TurnOrder, usize, &str) -> Result<Phrase, Phrase>,
) -> Answer {
    let is_game_master = is_game_master(context).await?;
    let edit = |order: &mut TurnOrder| {
        let ends = rest.match_indices(' ').map(|(at, _)| at).chain([rest.len()]).take(5);
        let end = ends.filter(|end| order.position(&format!("{name}{}", &rest[..*end])).is_some()).last().unwrap_or(0);
        let index = order.find(format!("{name} {}", &rest[..end]).trim(), is_game_master)?;
        let is_hidden = order.fighters[index].is_hidden && !context.message.private;
        edit(order, index, rest[end..].trim()).map(|said| if is_hidden { phrase!("init-done-unseen") } else { said })
    };
    context.say(change(context, edit).await?)
}

/// `prone 2 rounds`, `prone for 2 rounds`, Avrae's `prone -dur 2`, or `prone`.
fn with_its_rounds(condition: &str) -> (String, Option<u16>) {
    let words: Vec<_> = without_full_stop(condition).split_whitespace().collect();
    if let [text @ .., first, second] = &words[..]
        && let Some(count) =
            (fold(first) == "-dur").then_some(second).or(is_typed("typed-rounds", &fold(second)).then_some(first))
        && let Ok(rounds) = plain_text(count).parse()
    {
        let text =
            text.split_last().filter(|(last, _)| is_typed("typed-for", &fold(last))).map_or(text, |(_, before)| before);
        return (unquoted(text.join(" ").trim_end_matches(',')), Some(rounds));
    }
    (unquoted(&words.join(" ")), None)
}
