//! `!char`: players' sheets.

use dicegate_adapters::{Reply, Span, Style};
use dicegate_engine::Number;
use dicegate_engine::sheets::{Level, SavedDie, Sheet, Template, fold};
use dicegate_engine::text::{plain_spaces, with_or_without_full_stop};
use dicegate_engine::words::Phrase;

use super::adjustments::Entry;
use super::arguments::{Players, Values, read_character, read_die_of};
use super::export::export;
use super::lookup::{self, OwnedSheet, refuse_in_private, reply_in_private, sheets_of, sheets_within_reach};
use super::numbers::{self, set};
use super::template::{listed, of_die, with_its_game_marked};
use super::{Access, Characters, StoredTemplate, suggest_characters, suggest_dice};
use crate::command::argument::{File, Name, PlayerName, Rest, Switch, Tagged, Whole, Word};
use crate::command::text::{split_argument, unquoted};
use crate::command::{Answer, Command, Context, Links, Needs, Right, files, form};
use crate::reply::{Page, Refusal, cut, list, plain, strong};
use crate::store::Owner;
use crate::words::phrase;
use crate::work::FILES;
use dicegate_formats::sheets::recognise;

/// So many fit in a reply on IRC.
const NUMBERS_A_PAGE: usize = 64;

pub static CHARACTER: Command = Command::new(
    "char",
    &[
        form!("show", show(character: Option<Name> [suggest_characters])),
        form!("list", names()),
        form!("create", create(name: Option<Word>, values: Option<Values>), "[<name>] [<values>]" => read_character)
            .also(&["new", "add"]),
        form!("set", set(values: Rest, character: Option<Tagged> [suggest_characters])),
        form!(
            "die",
            die(name: Word, roll: Rest, character: Option<Tagged> [suggest_characters]),
            "<name> = <roll> [<character>]" => read_die_of
        )
        .also(&["dice"]),
        form!("unset", unset(name: Name [suggest_dice], character: Option<Tagged> [suggest_characters])),
        form!("use", choose(character: Option<Name> [suggest_characters])).also(&["choose", "select"]),
        form!("rename", rename(name: Rest, character: Option<Tagged> [suggest_characters])),
        form!("private", hide(switch: Switch, character: Option<Tagged> [suggest_characters])),
        form!("give", give(character: Word [suggest_characters], player: PlayerName)).needs(Needs::SheetManager),
        form!("rm", remove(character: Option<Name> [suggest_characters])).also(&["delete", "remove"]),
        form!("import", import(file: Option<File>, players: Option<Players>)),
        form!("export", export(page: Option<Whole<usize>>)),
    ],
)
.otherwise("show");

async fn show(context: &Context, character: Option<String>) -> Answer {
    let typed = character.as_deref().unwrap_or_default();
    let (name, page) = typed.rsplit_once(' ').unwrap_or(("", typed));
    let (found, page) = match (meant(context, character.as_deref(), Access::See).await, page.parse().ok()) {
        (Err(_), page @ Some(_)) => {
            (meant(context, Some(name).filter(|name| !name.is_empty()), Access::See).await, page)
        }
        (found, _) => (found, None),
    };
    let OwnedSheet { sheet, .. } = found?;
    let voice = context.voice();
    let template = lookup::template(context)?;
    let page = Page::sized(&sheet.statistics, page, NUMBERS_A_PAGE);
    let value = |(name, value): &(String, Number)| {
        vec![
            Span::plain(format!("{} ", cut(name, 40))),
            Span::new(sheet.level(name).unwrap_or(Level { value: *value, max: None }).to_string(), Style::Strong),
        ]
    };
    let mut first = vec![strong(voice.say(&title(&sheet)))];
    first.extend(
        (!sheet.statistics.is_empty())
            .then(|| [voice.colon(), list(page.items.iter().map(value))])
            .into_iter()
            .flatten(),
    );
    first.push(plain("."));
    let mut remarks = sheet.review(template).phrases();
    let lead = sheet.name.as_ref().map(|name| format!("{} ", cut(name, 60))).unwrap_or_default();
    remarks.extend(page.next(|number| context.typed(&format!("char show {lead}{number}"))));
    let remarks = (!remarks.is_empty()).then(|| voice.sentence(&Phrase::joined(remarks, "; ")));
    let lines = listed(voice, phrase!("template-dice"), sheet.dice.iter().map(of_die)).into_iter().chain(remarks);
    reply_in_private(context, voice.reply(first, lines.collect()), sheet.private, phrase!("char-is-private")).await
}

async fn names(context: &Context) -> Answer {
    let all = sheets_within_reach(context, Access::See).await?;
    let voice = context.voice();
    let (own, others): (Vec<_>, Vec<_>) = all.iter().partition(|owned| owned.player == *context.player());
    let named = |owned: &&OwnedSheet| {
        owned.sheet.name.as_ref().map_or_else(|| Phrase::code(format!("@{}", owned.player)), |_| title(&owned.sheet))
    };
    let usual = |(index, owned): (usize, &&OwnedSheet)| {
        let name = open_title(context, owned);
        if index == 0 { phrase!("char-usual", name) } else { name }
    };
    let others: Vec<_> = others.into_iter().filter(|owned| !owned.sheet.private || context.message.private).collect();
    let first = listed(voice, phrase!("char-yours"), own.iter().enumerate().map(usual))
        .unwrap_or_else(|| voice.sentence(&none(context)));
    Ok(voice.reply(first, listed(voice, phrase!("char-others"), others.iter().map(named)).into_iter().collect()))
}

async fn create(context: &Context, name: Option<String>, values: Option<Vec<Entry>>) -> Answer {
    let values = values.unwrap_or_default();
    let owner = sheets_of(context, context.player());
    let said = change(context, &owner, |characters, template| {
        check_free(context, name.as_deref(), &characters.sheets)?;
        let mut sheet = Sheet::new(template, name.as_deref(), &characters.sheets)?;
        let mut said = vec![phrase!("char-created", name = title(&sheet))];
        let (changes, review) = numbers::apply(context, &mut sheet, template, &values)?;
        let has_own = !review.unused.is_empty();
        said.extend(has_own.then_some(changes).into_iter().chain(review.phrases()));
        characters.add(sheet, context.config.quotas.sheets)?;
        let is_usual = characters.usual() == characters.sheets.len().checked_sub(1);
        said.extend((!is_usual).then(|| {
            phrase!("char-not-usual", command = context.typed(&format!("char use {}", name.unwrap_or_default())))
        }));
        Ok(Phrase::joined(said, "; "))
    });
    context.say(said.await?)
}

async fn die(context: &Context, name: String, roll: String, character: Option<String>) -> Answer {
    let roll = with_its_game_marked(context, roll);
    edit(context, character.as_deref(), Access::Numbers, |sheet, template, _| {
        with_or_without_full_stop(&roll, |roll| {
            let die = SavedDie::new(&name, roll);
            sheet.set_die(template, die.clone()).map(|()| of_die(&die))
        })
    })
    .await
}

/// Removes one of the sheet's own dice or numbers.
async fn unset(context: &Context, typed: String, character: Option<String>) -> Answer {
    edit(context, character.as_deref(), Access::Numbers, |sheet, template, _| {
        let what = with_or_without_full_stop(&typed, |typed| match sheet.value(typed) {
            Some(_) if sheet.dice.iter().all(|die| fold(&die.name) != fold(typed)) => {
                sheet.remove_unused(template, typed).map(|(name, value)| Phrase::text(format!("{name} {value}")))
            }
            _ => sheet.remove_die(typed).map(|die| of_die(&die)),
        })?;
        Ok(phrase!("char-unset", what))
    })
    .await
}

async fn rename(context: &Context, text: String, character: Option<String>) -> Answer {
    let (owned, name) = meant_first(context, character.as_deref(), &text, Access::Change).await?;
    let (owned, name) = (owned.ok_or_else(|| none(context))?, unquoted(name));
    edit_sheet(context, owned, Access::Change, |sheet, template, others| {
        let old = title(sheet);
        check_free(context, Some(&name), others)?;
        sheet.rename(template, Some(&name), others).map(|()| phrase!("char-renamed", old))
    })
    .await
}

async fn hide(context: &Context, is_private: bool, character: Option<String>) -> Answer {
    if is_private && context.message.relayed {
        return Err(phrase!("char-private-relayed").into());
    }
    let reply = edit(context, character.as_deref(), Access::Change, |sheet, _, _| {
        sheet.private = is_private;
        Ok(if sheet.private { phrase!("char-now-private") } else { phrase!("char-now-public") })
    });
    Ok(Reply { personal: true, ..reply.await? })
}

async fn choose(context: &Context, character: Option<String>) -> Answer {
    let owned = meant(context, character.as_deref(), Access::Change).await?;
    if owned.player != *context.player() {
        return Err(phrase!("char-not-yours", name = open_title(context, &owned), p = context.options.lead()).into());
    }
    change(context, &sheets_of(context, &owned.player), |characters, _| {
        index_of(characters, &owned, context).map(|index| characters.choose(index))
    })
    .await?;
    context.say(phrase!("char-chosen", name = open_title(context, &owned)))
}

/// A sheet goes only by its whole name.
async fn remove(context: &Context, character: Option<String>) -> Answer {
    let owned = meant(context, character.as_deref(), Access::Change).await?;
    if let Some(name) = owned
        .sheet
        .name
        .as_ref()
        .filter(|name| !fold(character.as_deref().unwrap_or_default()).starts_with(&fold(&plain_spaces(name))))
    {
        return Err(refuse_in_private(context, phrase!("whole-name", name).into(), Some(&owned)).await);
    }
    claim(context, &owned, Access::Change).await?;
    change(context, &sheets_of(context, &owned.player), |characters, _| {
        index_of(characters, &owned, context).map(|index| characters.remove(index))
    })
    .await?;
    context.say(phrase!("char-removed", name = open_title(context, &owned)))
}

async fn give(context: &Context, character: String, player: String) -> Answer {
    let owned = meant(context, Some(&character), Access::Change).await?;
    let heir = context.player_named(&player).await?;
    let from = sheets_of(context, &owned.player);
    let to = sheets_of(context, &Links::holder_of(context.store(), &heir.id, context.home()).await?);
    let mut change = context.store().begin().await?;
    let mut characters: Characters = change.read(&from).await?;
    let sheet = characters.remove(index_of(&characters, &owned, context)?);
    change.write(&from, &characters).await?;
    let mut characters: Characters = change.read(&to).await?;
    // It refuses a name that the heir has already.
    check_free(context, sheet.name.as_deref(), &characters.sheets)?;
    Sheet::new(&Template::default(), sheet.name.as_deref(), &characters.sheets)
        .map_err(|taken| if owned.is_secret(context) { phrase!("char-name-unusable") } else { taken })?;
    characters.add(sheet, context.config.quotas.sheets)?;
    change.write(&to, &characters).await?;
    change.commit().await?;
    context.say(phrase!("char-given", name = open_title(context, &owned), player = cut(&heir.name, 64)))
}

async fn import(context: &Context, _: Option<()>, players: Option<Vec<(String, String)>>) -> Answer {
    if !context.message.responder.takes_files() {
        return Err(phrase!("char-no-attachments", set = context.typed("set"), place = context.home().as_str()).into());
    }
    let bytes = files::take(context, None).await?;
    match FILES.run(async { recognise(&bytes) }).await {
        Some(_) => {
            context.require(Right::to_manage(context.home_scope())).await?;
            super::template::import_for(context, &bytes, players.unwrap_or_default()).await
        }
        None => numbers::import(context, &bytes).await,
    }
}

/// Changes the sheet that is meant. `edit` is given the player's other sheets too, and says what it did.
async fn edit(
    context: &Context,
    character: Option<&str>,
    access: Access,
    edit: impl FnOnce(&mut Sheet, &Template, &[Sheet]) -> Result<Phrase, Phrase>,
) -> Answer {
    edit_sheet(context, meant(context, character, access).await?, access, edit).await
}

pub(super) async fn edit_sheet(
    context: &Context,
    owned: OwnedSheet,
    access: Access,
    edit: impl FnOnce(&mut Sheet, &Template, &[Sheet]) -> Result<Phrase, Phrase>,
) -> Answer {
    claim(context, &owned, access).await?;
    let owner = sheets_of(context, &owned.player);
    let edited = change(context, &owner, |characters, template| {
        let index = index_of(characters, &owned, context)?;
        let mut sheet = characters.sheets.remove(index);
        let what = edit(&mut sheet, template, &characters.sheets)?;
        let result = (phrase!("char-saved", name = title(&sheet), what), sheet.private && owned.sheet.private);
        characters.sheets.insert(index, sheet);
        Ok(result)
    });
    match edited.await {
        Ok((said, is_private)) => {
            reply_in_private(context, context.voice().remark(said), is_private, phrase!("char-saved-private")).await
        }
        Err(refusal) => Err(refuse_in_private(context, refusal, Some(&owned)).await),
    }
}

/// Notes the right that it takes to change another player's sheet, which undoing that takes too.
async fn claim(context: &Context, owned: &OwnedSheet, access: Access) -> Result<(), Refusal> {
    let right = Right::to_manage(context.home_scope());
    match access {
        _ if owned.player == *context.player() => Ok(()),
        Access::Numbers if !owned.sheet.private => context.require(right.or_game_master()).await,
        _ => context.require(right).await,
    }
}

/// Refuses the name of a private sheet, without saying that there is one.
fn check_free(context: &Context, name: Option<&str>, others: &[Sheet]) -> Result<(), Phrase> {
    let is_taken = name.is_some_and(|name| {
        others.iter().any(|other| other.private && other.name.as_deref().map(fold) == Some(fold(name)))
    });
    if is_taken && !context.message.private { Err(phrase!("char-name-unusable")) } else { Ok(()) }
}

/// Changes a player's sheets, under the template as it is at that moment.
pub(super) async fn change<T>(
    context: &Context,
    owner: &Owner,
    edit: impl FnOnce(&mut Characters, &Template) -> Result<T, Phrase>,
) -> Result<T, Refusal> {
    let mut change = context.store().begin().await?;
    let StoredTemplate(template) = change.read(&context.home().into()).await?;
    let mut characters = change.read(owner).await?;
    let result = edit(&mut characters, &template)?;
    change.write(owner, &characters).await?;
    change.commit().await?;
    Ok(result)
}

async fn meant(context: &Context, character: Option<&str>, access: Access) -> Result<OwnedSheet, Refusal> {
    let name = character.map(unquoted);
    Ok(lookup::find(context, name.as_deref(), access).await?.ok_or_else(|| none(context))?)
}

/// The sheet that is meant, which the first word of a field may name in full, and the rest of that field. It is none
/// for a player who has none.
pub(super) async fn meant_first<'a>(
    context: &Context,
    character: Option<&str>,
    text: &'a str,
    access: Access,
) -> Result<(Option<OwnedSheet>, &'a str), Refusal> {
    let (first, rest) = split_argument(text);
    let is_named = |owned: &OwnedSheet| owned.sheet.name.as_deref().is_some_and(|name| fold(name) == fold(&first));
    let may_be_named =
        character.is_none() && rest.trim_start().starts_with(|c: char| c.is_alphabetic() || "\"“«".contains(c));
    if may_be_named
        && let Some(owned) = lookup::find(context, Some(&first), access).await.ok().flatten().filter(is_named)
    {
        return Ok((Some(owned), rest.trim()));
    }
    Ok((lookup::find(context, character.map(unquoted).as_deref(), access).await?, text))
}

fn index_of(characters: &Characters, owned: &OwnedSheet, context: &Context) -> Result<usize, Phrase> {
    characters.sheets.iter().position(|sheet| sheet.name == owned.sheet.name).ok_or_else(|| none(context))
}

pub(super) fn title(sheet: &Sheet) -> Phrase {
    sheet.name.as_ref().map_or_else(|| phrase!("char-nameless"), |name| Phrase::text(cut(name, 60)))
}

/// As the channel may hear it.
fn open_title(context: &Context, owned: &OwnedSheet) -> Phrase {
    if owned.is_secret(context) { phrase!("char-private-one") } else { title(&owned.sheet) }
}

fn none(context: &Context) -> Phrase {
    phrase!("char-none", create = context.typed("char create"))
}
