//! `!macro`

mod definition;
mod records;
pub mod transfer;
mod trial;

use dicegate_adapters::Line;
use dicegate_engine::macros::{Allowance, Kind, Macro, Macros, Reading};
use dicegate_engine::text::{plain_spaces, plain_text, with_or_without_full_stop, without_full_stop};
use dicegate_engine::words::Phrase;
use dicegate_engine::words::Worded;
use dicegate_engine::{Prefix, Reader, Trial};

use definition::{IsRegex, new_macro};
pub use records::MacroList;

use crate::command::argument::{File, Name, Rest, Whole, Word};
use crate::command::options::dialect_named;
use crate::command::text::first_word;
use crate::command::{Answer, Command, Context, Feature, Filling, Needs, Record, Scope, Suggestions, files, form};
use crate::reply::{Page, Refusal, cut, plain, strong};
use crate::store::Owner;
use crate::words::phrase;
use crate::work::FILES;

pub static FEATURE: Feature = Feature {
    commands: &[&MACRO],
    records: &[Record::cached::<MacroList>()
        .summarised(|texts| Record::counting(texts, |MacroList(all)| all.len(), phrase!("mydata-macros")))],
};

static MACRO: Command = Command::new(
    "macro",
    &[
        form!("list", list(page: Option<Rest>, scope: Scope)).also(&["ls", "show"]),
        form!(
            "add",
            add(pattern: Word, replacement: Rest, regexp: Option<IsRegex>, scope: Scope, prefix: Prefix),
            "<pattern> <replacement> [<regexp>]" => definition::read
        )
        .needs(Needs::GameMaster),
        form!("rm", remove(r#macro: Name [suggest], scope: Scope)).needs(Needs::GameMaster).also(&["remove", "delete"]),
        form!("move", reorder(r#macro: Word [suggest], position: Whole<usize>, scope: Scope)).needs(Needs::GameMaster),
        form!("export", export(scope: Scope)),
        form!("import", import(file: Option<File>, json: Option<Rest>, scope: Scope)).needs(Needs::GameMaster),
    ],
)
.also(&["macros"])
.scoped(&[Scope::My, Scope::Server, Scope::Operator])
.otherwise("add");

/// The macros that hold for a message, nearest first: the player's, the places', and the operator's.
pub fn macros_in_scope(context: &Context) -> impl Iterator<Item = &Macros> {
    context.cached::<MacroList>().map(|(_, macros)| macros).chain([&context.config.macros])
}

async fn add(
    context: &Context,
    pattern: String,
    replacement: String,
    is_regex: Option<bool>,
    scope: Scope,
    prefix: Prefix,
) -> Answer {
    FILES
        .run(save(context, new_macro(pattern, replacement, is_regex == Some(true)), is_regex.is_some(), scope, prefix))
        .await
}

/// Most of its steps compile the macro.
async fn save(context: &Context, mut new: Macro, has_flag: bool, scope: Scope, prefix: Prefix) -> Answer {
    Allowance::default().admit(&new)?;
    // Under `auto` the prefix favours a dialect, as it would if the roll were typed in place of this command.
    new.dialect = new
        .dialect_by(&Reader::default().dialect(context.options.dialect).prefix(prefix).limits(context.config.limits));

    let most = context.config.quotas.macros;
    let owner = context.owner(scope)?;

    let word = first_word(new.replacement.trim_start_matches(['!', '/'])).0;
    let doubt = match trial::of(context, &new, scope).await? {
        Trial::Works => None,
        _ if context.services.features.command(&word).is_some() => {
            return Err(phrase!("macro-runs-no-command", word).into());
        }
        Trial::Awaits(word) => Some(phrase!("macro-awaits", word = cut(&word, 60))),
        // With its flag it is in DiceParser's form, where any text may replace any other.
        Trial::Faulty(refused) if has_flag => Some(phrase!("macro-only-text", cause = refused.problem().phrase())),
        Trial::Faulty(refused) => return Err(no_roll(context, &new, scope, refused.problem().phrase()).into()),
    };
    let (id, replaced) = transfer::add(context.store(), &owner, new.clone(), most).await?;

    let pattern = cut(&new.pattern, 60);
    let replacement = cut(&new.replacement, 100);
    let mut sentences = vec![phrase!("macro-saved", scope = scope.word(), id, pattern, replacement)];
    sentences.extend(doubt);
    sentences.extend(
        new.dialect.and_then(Reading::dialect).map(|dialect| phrase!("macro-remembers", dialect = dialect.title())),
    );
    sentences.extend(replaced.map(|old| phrase!("macro-replaced", replacement = cut(&old.replacement, 100))));
    let undo = typed(context, scope, &format!("rm {id}"));
    let word = first_word(&new.pattern).0;
    let is_a_shorthand = super::shorthands::meaning(context, &word).is_some();
    sentences.extend(is_a_shorthand.then(|| phrase!("macro-hides-shorthand", word = &word)));
    sentences.extend(new.disturbs().map(|(roll, made)| phrase!("macro-disturbs", roll, made = cut(&made, 60), undo)));

    if !is_a_shorthand && context.services.features.command(&word).is_some() || dialect_named(&word).is_some() {
        sentences.push(phrase!("macro-hidden-by-command", word));
    } else if new.kind != Kind::Regex && word.starts_with(['#', '"']) {
        sentences.push(phrase!("macro-never-applies"));
    } else if let Some(game) = context.games().named(&word) {
        sentences.push(phrase!("macro-hides-system", system = game.title()));
    }
    context.say(Phrase::joined(sentences, ". "))
}

/// Why a macro is not saved. If its roll starts with a word, that may belong to its name, or be its scope.
fn no_roll(context: &Context, new: &Macro, scope: Scope, cause: Phrase) -> Phrase {
    let is_a_word = |word: &&str| word.trim().chars().all(char::is_alphabetic);
    let length = new.replacement.split_inclusive(' ').take_while(is_a_word).map(str::len).sum();
    let (words, roll) = new.replacement.split_at(length);
    let replacement = cut(&new.replacement, 100);
    let meant =
        match [Scope::My, Scope::Server].into_iter().find(|scope| new.pattern.eq_ignore_ascii_case(scope.word())) {
            _ if words.is_empty() || roll.is_empty() => return phrase!("macro-no-roll", replacement, cause),
            Some(scope) => typed(context, scope, &format!("add {replacement}")),
            None => typed(
                context,
                scope,
                &format!("add \"{} {}\" {}", cut(&new.pattern, 60), cut(words.trim(), 60), cut(roll, 100)),
            ),
        };
    phrase!("macro-no-roll-but", replacement, meant)
}

/// Lists a page of them, or those whose patterns hold a text.
async fn list(context: &Context, wanted: Option<String>, scope: Scope) -> Answer {
    let all = read(context, scope).await?;
    let voice = context.voice();

    let wanted = wanted.as_deref().unwrap_or_default();
    let number = plain_text(without_full_stop(wanted)).parse().ok();
    let shown: Vec<_> =
        all.iter().enumerate().filter(|(_, each)| number.is_some() || each.pattern.contains(wanted)).collect();
    let page = Page::of(&shown, number, context.message.platform);

    let mut sentences = vec![match all.len() {
        0 if scope != Scope::Operator => {
            phrase!("macro-none", scope = scope.word(), example = typed(context, scope, "add sword 1d8+3"))
        }
        count => phrase!("macro-count", scope = scope.word(), count),
    }];
    sentences.extend(page.next(|number| typed(context, scope, &format!("list {number}"))));
    let others = context.cached::<MacroList>().chain([(Scope::Operator, &context.config.macros)]);
    let others = others.filter(|(other, macros)| *other != scope && macros.memory() > 0);
    let others: Vec<_> = others.map(|(scope, _)| Phrase::code(typed(context, scope, "list"))).collect();
    sentences.extend((!others.is_empty()).then(|| phrase!("macro-others", commands = Phrase::joined(others, ", "))));

    let label = |phrase: Phrase| plain(format!(" {} ", voice.say(&phrase)));
    let line = |(id, each): &(usize, &Macro)| {
        let mut line: Line = vec![plain(format!("id: {id}")), label(phrase!("macro-pattern")), strong(&each.pattern)];
        line.extend([label(phrase!("macro-command")), strong(&each.replacement)]);
        line.extend((each.kind == Kind::Regex).then(|| plain(format!(" {}", voice.say(&phrase!("macro-is-regex"))))));
        line.extend(each.dialect.and_then(Reading::dialect).map(|dialect| plain(format!(" ({})", dialect.title()))));
        line
    };
    Ok(voice.reply(voice.sentence(&Phrase::joined(sentences, ". ")), page.items.iter().map(line).collect()))
}

async fn remove(context: &Context, which: String, scope: Scope) -> Answer {
    let change = |MacroList(all): &mut MacroList| {
        let id = position(all, &which, context, scope)?;
        let removed = all.remove(id);
        let said =
            phrase!("macro-removed", pattern = cut(&removed.pattern, 60), replacement = cut(&removed.replacement, 200));
        // Whoever goes by ids must know that those after it have changed.
        let next = all.get(id).filter(|_| plain_text(without_full_stop(&which)).parse() == Ok(id));
        let next = next.map(|next| phrase!("macro-next", id, pattern = cut(&next.pattern, 60)));
        Ok::<_, Refusal>(Phrase::joined([said].into_iter().chain(next), ". "))
    };
    context.say(context.store().update(&context.owner(scope)?, change).await?)
}

async fn reorder(context: &Context, which: String, to: usize, scope: Scope) -> Answer {
    let change = |MacroList(all): &mut MacroList| {
        let moved = all.remove(position(all, &which, context, scope)?);
        let id = to.min(all.len());
        let pattern = cut(&moved.pattern, 60);
        all.insert(id, moved);
        Ok::<_, Refusal>(phrase!("macro-moved", pattern, id))
    };
    context.say(context.store().update(&context.owner(scope)?, change).await?)
}

async fn export(context: &Context, scope: Scope) -> Answer {
    let all = read(context, scope).await?;

    let source = match context.owner(scope)? {
        Owner::Player(player) => format!("--player {player} macros"),
        Owner::Place(place) | Owner::PlayerIn(place, _) => format!("--from {place} macros"),
    };
    let heading = phrase!("macro-count", scope = scope.word(), count = all.len());
    files::give(context, heading, "macros.json", dicegate_formats::macros::write(&all), &source)
}

async fn import(context: &Context, _: Option<()>, json: Option<String>, scope: Scope) -> Answer {
    let owner = context.owner(scope)?;
    let bytes = files::take(context, json.as_deref()).await?;
    let import = transfer::import(context.store(), &owner, &bytes, context.config.quotas.macros);
    context.say(import.await?)
}

async fn suggest(context: &Context, filling: &Filling<'_>) -> Suggestions {
    Ok(read(context, filling.scope).await?.into_iter().map(|each| each.pattern).collect())
}

async fn read(context: &Context, scope: Scope) -> Result<Vec<Macro>, Refusal> {
    match scope {
        Scope::Operator => Ok(context.config.macro_list.clone()),
        _ => Ok(context.store().read::<MacroList>(&context.owner(scope)?).await?.0),
    }
}

/// The index of the macro of an id, or else of a pattern or the word that it starts with.
fn position(all: &[Macro], which: &str, context: &Context, scope: Scope) -> Result<usize, Phrase> {
    let found = with_or_without_full_stop(which, |which| index_of(all, which).ok_or(()));
    found.map_err(|()| phrase!("macro-not-found", typed = cut(which, 60), list = typed(context, scope, "list")))
}

fn index_of(all: &[Macro], which: &str) -> Option<usize> {
    let by_id = plain_text(which).parse().ok().filter(|id| *id < all.len());
    let by_word =
        || all.iter().position(|each| each.kind == Kind::Arguments && each.pattern.split(' ').next() == Some(which));
    let found = by_id.or_else(|| all.iter().position(|each| each.pattern == which));
    let by_name = || all.iter().position(|each| each.has_pattern_of(&Macro::plain(which, &each.replacement)));
    found.or_else(|| all.iter().position(|each| plain_spaces(&each.pattern) == which)).or_else(by_word).or_else(by_name)
}

/// A form of this command as it is typed here, for a scope.
fn typed(context: &Context, scope: Scope, form: &str) -> String {
    context.typed(&if scope == Scope::Channel {
        format!("macro {form}")
    } else {
        format!("macro {} {form}", scope.word())
    })
}
