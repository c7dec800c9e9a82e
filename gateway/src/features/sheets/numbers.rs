//! `!set`, and the other ways to change a sheet's numbers.

use dicegate_engine::sheets::{
    Address, Adjustment, Character, Level, Name, Review, Sheet, Template, find, write_number,
};
use dicegate_engine::words::{Phrase, Worded};

use super::adjustments::{Entry, after_working, read_entries, worked_out};
use super::characters::{change, edit_sheet, meant_first, title};
use super::lookup::{self, OwnedSheet, reply_in_private, sheets_of};
use super::{Access, suggest_characters, suggest_statistics};
use crate::command::argument::{Rest, Tagged};
use crate::command::text::unquoted;
use crate::command::{Answer, Command, Context, form};
use crate::reply::{Refusal, cut};
use crate::words::phrase;

/// Of more changes than this, a reply tells the first few and their number.
const MOST_TOLD: usize = 12;

pub static SET: Command = Command::new(
    "set",
    &[form!("", set(values: Rest [suggest_statistics], character: Option<Tagged> [suggest_characters]))],
)
.giving_way();

pub(super) async fn set(context: &Context, mut text: String, character: Option<String>) -> Answer {
    let address = Address::find(&text).filter(|_| character.is_none());
    let named = character.map(|name| unquoted(&name)).or_else(|| Some(address.as_ref()?.name()));
    let (owned, rest) = meant_first(context, named.as_deref(), &text, Access::Numbers).await?;
    text = match address {
        Some(address) => address.removed(owned.as_ref().and_then(|owned| owned.sheet.name.as_deref())),
        None => rest.to_owned(),
    };
    match (read_entries(&text), owned) {
        (Ok(entries), owned) if !entries.is_empty() => adjust(context, owned, &entries).await,
        (unread, owned) => {
            let part = unread.err().unwrap_or_default();
            match owned
                .filter(|_| part == text.trim())
                .and_then(|owned| Some((level_named(&owned.sheet, &part)?, owned)))
            {
                Some((said, owned)) => show(context, &owned, said).await,
                None => Err(phrase!("set-unreadable", part = cut(&part, 60), p = context.options.lead()).into()),
            }
        }
    }
}

fn level_named(sheet: &Sheet, typed: &str) -> Option<String> {
    let index = find(&unquoted(typed), sheet.statistics.iter().map(|(name, _)| name)).ok()?;
    let (name, _) = &sheet.statistics[index];
    Some(format!("{name} {}", sheet.level(name)?))
}

/// Tells one of a sheet's numbers.
pub async fn show(context: &Context, owned: &OwnedSheet, number: String) -> Answer {
    let reply = context.voice().remark(phrase!("set-shown", name = title(&owned.sheet), number));
    reply_in_private(context, reply, owned.sheet.private, phrase!("char-is-private")).await
}

/// Changes a sheet or, with none, the player's own, which is made if need be.
pub async fn adjust(context: &Context, owned: Option<OwnedSheet>, entries: &[Entry]) -> Answer {
    if let Some(owned) = owned {
        let edit = |sheet: &mut Sheet, template: &Template, _: &[Sheet]| {
            let (changes, review) = apply(context, sheet, template, entries)?;
            Ok(with_remarks(changes, Review { missing: Vec::new(), ..review }))
        };
        return edit_sheet(context, owned, Access::Numbers, edit).await;
    }
    let owner = sheets_of(context, context.player());
    let said = change(context, &owner, |characters, template| {
        // Another command may just have made one.
        if characters.usual().is_none() {
            let name = cut(context.message.player.name.replace(char::is_control, " ").trim(), 40);
            characters.add(Sheet::new(template, Some(&name), &[])?, context.config.quotas.sheets)?;
        }
        characters.usual_first();
        let sheet = characters.sheets.first_mut().ok_or_else(|| phrase!("internal-fault"))?;
        let (changes, review) = apply(context, sheet, template, entries)?;
        let rename = context.typed("char rename");
        Ok(phrase!("set-new-sheet", name = title(sheet), what = with_remarks(changes, review), rename))
    });
    context.say(said.await?)
}

/// Gives the player's own sheet the numbers of a spreadsheet.
pub(super) async fn import(context: &Context, bytes: &[u8]) -> Answer {
    let numbers = dicegate_formats::sheets::read_numbers(bytes).map_err(|cause| phrase!("import-nothing", cause))?;
    let entry = |(name, Level { value, max })| {
        let value = write_number(value);
        (
            Name::Exact(name),
            max.map_or(Adjustment::Set(value.clone()), |max| Adjustment::Counter(value, write_number(max))),
        )
    };
    // A spreadsheet has the computed ones too.
    let template = lookup::template(context)?;
    let numbers = numbers.into_iter().filter(|(name, _)| !template.computes(name));
    let owned = lookup::find(context, None, Access::Numbers).await?;
    adjust(context, owned, &numbers.map(entry).collect::<Vec<_>>()).await.map_err(Refusal::nothing_imported)
}

/// What it has changed, and how the sheet now stands.
pub(super) fn apply(
    context: &Context,
    sheet: &mut Sheet,
    template: &Template,
    entries: &[Entry],
) -> Result<(Phrase, Review), Phrase> {
    let known = template.including(sheet);
    let character = Character::new(&known, Some(sheet), context.config.limits);
    let (mut adjustments, mut workings) = (Vec::new(), Vec::new());
    for (name, typed) in entries {
        let (adjustment, working) = worked_out(typed, &character)?;
        adjustments.push((name.clone(), adjustment));
        workings.push(working);
    }
    let (moves, review) = sheet.adjust(template, &adjustments)?;
    let told = if moves.len() > MOST_TOLD { MOST_TOLD / 2 } else { moves.len() };
    let workings = workings.into_iter().chain(std::iter::repeat(None));
    let each = moves.iter().zip(workings).take(told).map(|(moved, working)| after_working(working, moved.phrase()));
    let more = (moves.len() > told).then(|| phrase!("set-more", count = moves.len() - told));
    Ok((Phrase::joined(each.chain(more), ", "), review))
}

fn with_remarks(changes: Phrase, review: Review) -> Phrase {
    Phrase::joined([changes].into_iter().chain(review.phrases()), "; ")
}
