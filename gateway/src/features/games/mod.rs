//! `!systems`: the games that can be rolled, and a place's own.

pub mod transfer;

use dicegate_engine::games::Game;
use dicegate_engine::sheets::fold;
use dicegate_engine::text::{plain_text, without_full_stop};
use dicegate_engine::words::{Phrase, Worded};

use super::help::help;
use super::macros::macros_in_scope;
use crate::command::argument::{File, Rest, Word};
use crate::command::text::{command_word, without_code_span};
use crate::command::{
    Answer, Command, Context, Feature, Filling, GameFiles, Needs, Record, Scope, Suggestions, files, form,
};
use crate::reply::{Page, Refusal, cut};
use crate::words::phrase;
use crate::work::FILES;

pub static FEATURE: Feature = Feature { commands: &[&SYSTEMS], records: &[Record::cached::<GameFiles>()] };

static SYSTEMS: Command = Command::new(
    "systems",
    &[
        form!("list", list(search: Option<Rest> [suggest], scope: Scope)).also(&["ls", "show", "search"]),
        form!("add", add(name: Word, rules: Rest, scope: Scope)).needs(Needs::GameMaster),
        form!("rm", remove(game: Word [suggest_own], scope: Scope))
            .needs(Needs::GameMaster)
            .also(&["remove", "delete"]),
        form!("export", export(game: Word [suggest], scope: Scope)),
        form!("import", import(file: Option<File>, toml: Option<Rest>, scope: Scope)).needs(Needs::GameMaster),
    ],
)
.scoped(&[Scope::Server])
.otherwise("list");

/// So many games share what is a line on the pages of other lists.
const GAMES_TO_A_LINE: usize = 2;
/// The most characters of a game's help that are quoted when it goes.
const LONGEST_QUOTE: usize = 200;

/// Explains the game of a name, or lists a page of those whose word or title holds a text.
async fn list(context: &Context, search: Option<String>, scope: Scope) -> Answer {
    let typed = plain_text(without_full_stop(search.as_deref().unwrap_or_default())).to_lowercase();
    let all = listed(context, scope)?;
    if all.iter().any(|game| game.name() == typed) {
        return help(context, Some(typed)).await;
    }
    let holding = |text: &str| -> Vec<_> {
        all.iter().filter(|game| fold(&format!("{} {}", game.name(), game.title())).contains(&fold(text))).collect()
    };
    // A final number is the page, unless it is a part of a title.
    let (words, last) = typed.rsplit_once(' ').unwrap_or(("", &typed));
    let number = last.parse().ok().filter(|page| (words.is_empty() && *page < 20) || holding(&typed).is_empty());
    let wanted = if number.is_some() { words } else { &typed };
    let found = holding(wanted);
    if found.is_empty() {
        let add = typed_in(context, scope, "add brp 1d100 | <={skill}: Success | else: Failure");
        return context.say(match wanted {
            "" => phrase!("systems-none", add),
            _ => phrase!("systems-none-found", text = cut(wanted, 40), all = context.typed("systems"), add),
        });
    }

    let lines: Vec<_> = found.chunks(GAMES_TO_A_LINE).collect();
    let page = Page::of(&lines, number, context.message.platform);
    let explain = context.typed(&format!("help {}", found[0].name()));
    let mut sentences = vec![match wanted {
        "" => {
            phrase!("systems-count", count = found.len(), help = explain, search = context.typed("systems warhammer"))
        }
        _ => phrase!("systems-found", count = found.len(), help = explain),
    }];
    sentences.extend(page.next(|number| typed_in(context, scope, format!("{wanted} {number}").trim_start())));
    let entry = |game: &&Game| match game.title() {
        title if title == game.name() => Phrase::code(title),
        title => phrase!("systems-entry", word = game.name(), title = cut(title, 60)),
    };
    let entries = Phrase::joined(page.items.iter().copied().flatten().map(entry), ", ");
    let voice = context.voice();
    Ok(voice.reply(voice.sentence(&Phrase::joined(sentences, ". ")), vec![voice.sentence(&entries)]))
}

async fn add(context: &Context, name: String, rules: String, scope: Scope) -> Answer {
    let name = plain_text(name.trim_end_matches(':')).to_lowercase();
    let line = without_code_span(without_full_stop(&rules));
    let read = FILES.run(async { Game::of_line(&name, line, context.options.dialect, &mut context.budget()) }).await;
    save(context, read.map_err(|fault| phrase!("systems-not-saved", cause = fault.phrase()))?, scope).await
}

async fn import(context: &Context, _: Option<()>, toml: Option<String>, scope: Scope) -> Answer {
    let bytes = match toml.filter(|pasted| pasted.contains('=')) {
        Some(pasted) => pasted.into_bytes(),
        None if context.message.responder.takes_files() => files::take(context, None).await?,
        None => return Err(phrase!("systems-no-attachments", place = context.message.place.as_str()).into()),
    };
    let game = FILES.run(async { transfer::load(&bytes, &mut context.budget()) }).await?;
    save(context, game, scope).await
}

async fn save(context: &Context, game: Game, scope: Scope) -> Answer {
    let name = game.name();
    let replaced = transfer::save(context.store(), &context.owner(scope)?, &game, context.services.features).await?;
    let usage = context.typed(game.usage());
    let mut sentences = vec![phrase!("systems-saved", scope = scope.word(), usage, help = game.help())];
    let of_its_name = |wanted: &dyn Fn(Scope) -> bool| {
        let scopes = context.cached::<GameFiles>().filter(|(other, _)| wanted(*other));
        scopes.flat_map(|(_, games)| games).find(|other| **other == game)
    };
    let farther = of_its_name(&|other| other > scope).or_else(|| context.config.games.named(name));
    sentences.extend(match replaced {
        Some(old) => Some(phrase!("systems-replaced", old = quoted(context, &old), undo = context.typed("undo"))),
        None => farther.map(|other| phrase!("systems-hides", title = other.title())),
    });
    sentences.extend(of_its_name(&|other| other < scope).map(|_| phrase!("systems-hidden-by-game", name)));
    let mut macros = macros_in_scope(context);
    if macros.any(|macros| macros.names().any(|other| fold(other) == fold(name))) {
        sentences.push(phrase!("systems-hidden-by-macro", name));
    }
    context.say(Phrase::joined(sentences, ". "))
}

async fn remove(context: &Context, typed: String, scope: Scope) -> Answer {
    let name = command_word(&typed).0;
    let change = |GameFiles(all): &mut GameFiles| match all.remove(&name) {
        Some(file) => Ok(Game::unread(&name, file)),
        None => Err(Refusal::from(not_own(context, &name, scope))),
    };
    let old = context.store().update(&context.owner(scope)?, change).await?;
    context.say(phrase!("systems-removed", name, old = quoted(context, &old), undo = context.typed("undo")))
}

async fn export(context: &Context, typed: String, scope: Scope) -> Answer {
    let name = command_word(&typed).0;
    let all = listed(context, scope)?;
    let game = all.iter().find(|game| game.name() == name).ok_or_else(|| not_found(context, &name, scope))?;
    let heading = phrase!("systems-file", title = game.title(), import = typed_in(context, scope, "import"));
    let source = format!("--from {} game {name}", context.message.place);
    files::give(context, heading, &format!("{name}.toml"), game.source().to_owned(), &source)
}

async fn suggest(context: &Context, filling: &Filling<'_>) -> Suggestions {
    Ok(listed(context, filling.scope)?.iter().map(|game| game.name().to_owned()).collect())
}

async fn suggest_own(context: &Context, filling: &Filling<'_>) -> Suggestions {
    Ok(context.store().read::<GameFiles>(&context.owner(filling.scope)?).await?.0.into_keys().collect())
}

/// All that can be rolled in the channel, or only the server's own.
fn listed(context: &Context, scope: Scope) -> Result<Vec<Game>, Phrase> {
    context.owner(scope)?;
    Ok(match scope {
        Scope::Server => context.cached_at_home::<GameFiles>().cloned().unwrap_or_default(),
        _ => context.games().all().cloned().collect(),
    })
}

/// Why a game cannot be removed from a scope.
fn not_own(context: &Context, name: &str, scope: Scope) -> Phrase {
    let has_it = |(_, games): &(Scope, &Vec<Game>)| games.iter().any(|game| game.name() == name);
    match context.cached::<GameFiles>().find(has_it) {
        Some((other, _)) if other != scope => {
            phrase!(
                "systems-elsewhere",
                name,
                scope = other.word(),
                rm = typed_in(context, other, &format!("rm {name}"))
            )
        }
        Some(_) => phrase!("systems-inherited", name),
        None if context.config.games.named(name).is_some() => phrase!("systems-fixed", name),
        None => not_found(context, name, scope),
    }
}

fn not_found(context: &Context, name: &str, scope: Scope) -> Phrase {
    phrase!("systems-not-found", name = cut(name, 40), list = typed_in(context, scope, "list"))
}

/// The start of what a game's help says.
fn quoted(context: &Context, game: &Game) -> String {
    cut(&context.voice().say(&game.help()).replace('`', ""), LONGEST_QUOTE)
}

/// A form of this command as it is typed here, for a scope.
fn typed_in(context: &Context, scope: Scope, form: &str) -> String {
    context.typed(&format!("systems {}{form}", if scope == Scope::Server { "server " } else { "" }))
}
