//! `dicegate import` and `dicegate export`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::Args;
use dicegate_adapters::{Place, PlayerId};
use dicegate_engine::macros::{Kind, Macro, Macros, Reading, expand};
use dicegate_engine::translate::Targets;
use dicegate_engine::words::{Language, Phrase, Worded};
use dicegate_engine::{Budget, Dialect, Reader};
use dicegate_formats::{macros, sheets};

use super::Data;
use super::roll::dialect_names;
use crate::command::GameFiles;
use crate::command::options::Preferences;
use crate::features::games::transfer as game_transfer;
use crate::features::macros::{MacroList, transfer as macro_transfer};
use crate::features::sheets::{StoredTemplate, transfer as sheet_transfer};
use crate::features::{self, history};
use crate::reply::Refusal;
use crate::store::Owner;
use crate::words::phrase;

#[derive(Args)]
pub struct Import {
    /// The place, as !settings shows it, such as irc:libera/#my-table
    #[arg(long, value_name = "PLACE", value_parser = place, required_unless_present = "player")]
    into: Option<Place>,
    /// The player whose own macros these are, as !mydata shows them
    #[arg(long, value_name = "ID", conflicts_with = "into")]
    player: Option<String>,
    /// Give the sheets of a row's user to a player: 1001=@mira:example.org, or 1001=mira for an IRC account
    #[arg(long, value_name = "USER=PLAYER", value_parser = pair)]
    map: Vec<(String, String)>,
    /// A game, DiceParser's macros, or Dicelette's template or characters; - for standard input
    file: PathBuf,
}

#[derive(Args)]
pub struct Export {
    /// The place, as !settings shows it
    #[arg(long, alias = "into", alias = "place", value_name = "PLACE", value_parser = place)]
    from: Option<Place>,
    /// The player whose own macros to write, as !mydata shows them
    #[arg(long, value_name = "ID", conflicts_with = "from")]
    player: Option<String>,
    /// Write the macros in this dialect, and list those that cannot be
    #[arg(long, value_name = "DIALECT", ignore_case = true, value_parser = dialect_names(false))]
    to: Option<String>,
    /// macros, template, sheets, history or game NAME [default: what the file's name suggests, else macros], and the file to write [default: standard output]
    #[arg(value_name = "WHAT, FILE")]
    words: Vec<String>,
}

impl Import {
    pub(super) async fn run(self, data: &Data) -> anyhow::Result<()> {
        let bytes = read(&self.file, data.config.quotas.import_bytes)?;
        let quotas = &data.config.quotas;
        let owner = owner(self.into, self.player)?;
        if let Some(network) = owner.place().and_then(Place::irc_network)
            && !data.settings.irc.contains_key(network)
        {
            writeln!(io::stderr(), "Note: these settings have no [irc.{network}]; !settings shows a channel's place.")?;
        }
        let imported = match sheets::recognise(&bytes) {
            _ if is_toml(&self.file) || game_transfer::recognises(&bytes) => {
                owner.place().context("a game belongs to a place; use --into")?;
                import_game(data, &owner, &bytes).await
            }
            Some(_) => {
                let home = owner.place().context("a template and sheets belong to a place; use --into")?.home();
                sheet_transfer::import(&data.store, &home, &bytes, &self.map, &data.config).await
            }
            None if dicegate_formats::text(&bytes).trim().is_empty() => bail!("{} is empty", self.file.display()),
            None if !dicegate_formats::text(&bytes).contains(['[', '{']) => {
                bail!(
                    "{}: this is neither JSON, nor a game, nor a table with the columns `user` and `charName`",
                    self.file.display()
                )
            }
            None => macro_transfer::import(&data.store, &owner, &bytes, quotas.macros).await,
        };
        let said = imported.with_context(|| self.file.display().to_string())?;
        data.store.settle().await;
        Ok(writeln!(io::stdout(), "{}: {}.", self.file.display(), said.to_string().replace(char::is_control, " "))?)
    }
}

impl Export {
    pub(super) async fn run(self, data: &Data) -> anyhow::Result<()> {
        let mut words = self.words;
        let mut take =
            |is_it: &dyn Fn(&str) -> bool| words.iter().position(|word| is_it(word)).map(|at| words.remove(at));
        let from = self.from.or_else(|| place(&take(&|word| place(word).is_ok())?).ok());
        let asked = take(&|word| ["macros", "template", "sheets", "characters", "history", "game"].contains(&word));
        if asked.as_deref().map_or(words.iter().any(|word| is_toml(word.as_ref())), |what| what == "game") {
            ensure!(self.to.is_none() && self.player.is_none(), "--to and --player are for macros only");
            return export_game(data, from.as_ref(), &words).await;
        }
        let file = words.pop().map(PathBuf::from);
        let owner = owner(from, self.player.clone())?;
        ensure!(words.is_empty(), "what to export must be macros, template, sheets, history or game NAME");
        let name = file.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_lowercase();
        let what = match asked.as_deref() {
            Some(what) => what,
            None if name.ends_with(".csv") => "sheets",
            None if name.contains("template") => "template",
            None => "macros",
        };
        let home = owner.place().map(Place::home);
        let store = &data.store;
        ensure!(what == "macros" || (self.to.is_none() && home.is_some()), "--to and --player are for macros only");
        let mut options = data.config.defaults.clone();
        for each in [home.as_ref().map(Owner::from), Some(owner.clone())].into_iter().flatten() {
            store.read::<Preferences>(&each).await?.apply_to(&mut options);
        }
        let template = async |home: &Place| store.read::<StoredTemplate>(&home.into()).await.map(|stored| stored.0);
        let text = match (what, &home) {
            ("history", _) if let Some(place) = owner.place() => history::file(store, place, u32::MAX).await?.0,
            ("template", Some(home)) => sheets::write_template(&template(home).await?),
            ("sheets" | "characters", Some(home)) => sheet_transfer::export(store, home, options.language).await?.text,
            _ => {
                if let (None, Some(home)) = (&asked, &home)
                    && template(home).await? != Default::default()
                {
                    writeln!(io::stderr(), "These are the macros only; add `template` or `sheets` for the rest.")?;
                }
                let MacroList(all) = store.read(&owner).await?;
                let reader = Reader::default()
                    .dialect(options.dialect)
                    .rounding(options.rounding)
                    .limits(data.config.limits.for_expanded_text());
                macros::write(&match self.to.as_deref().and_then(Dialect::named) {
                    Some(target) => translated(&all, reader, target)?,
                    None => all,
                })
            }
        };
        write(file.as_deref(), &text)
    }
}

async fn import_game(data: &Data, owner: &Owner, bytes: &[u8]) -> Result<Phrase, Refusal> {
    let game = game_transfer::load(bytes, &mut Budget::new(data.config.limits))?;
    let replaced = game_transfer::save(&data.store, owner, &game, features::ALL).await?;
    Ok(phrase!(if replaced.is_some() { "systems-imported-over" } else { "systems-imported" }, name = game.name()))
}

/// `words` are the game and its file, or one of the two.
async fn export_game(data: &Data, place: Option<&Place>, words: &[String]) -> anyhow::Result<()> {
    let (name, file) = match words {
        [name, file] => (name.into(), Some(Path::new(file))),
        [file] if is_toml(file.as_ref()) => {
            (Path::new(file).file_stem().unwrap_or_default().to_string_lossy(), Some(Path::new(file)))
        }
        [name] => (name.into(), None),
        _ => bail!("name the game, as in `dicegate export game wfrp wfrp.toml`"),
    };
    let mut own = Vec::new();
    for place in place.into_iter().flat_map(|place| [place.clone(), place.home()]) {
        own.extend(data.store.read::<GameFiles>(&Owner::Place(place)).await?.games());
    }
    let games = data.config.games.after(&own);
    let game = games.named(&name).with_context(|| format!("there is no game `{name}`; a place's own needs --from"))?;
    write(file, game.source())
}

fn is_toml(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn write(file: Option<&Path>, text: &str) -> anyhow::Result<()> {
    match file.filter(|file| *file != Path::new("-")) {
        Some(file) => std::fs::write(file, text).with_context(|| format!("cannot write {}", file.display())),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}

/// The macros that can be written for `target`. The others, and any notices, go to standard error.
fn translated(all: &[Macro], reader: Reader, target: Dialect) -> anyhow::Result<Vec<Macro>> {
    let compiled: Vec<_> = all.chunks(1).map(Macros::compile).collect::<Result<_, _>>()?;
    let translate = |each: &Macro, index: usize| {
        if each.kind != Kind::Plain {
            let is_there = each.dialect == Some(Reading::In(target));
            return if is_there {
                Ok((each.replacement.clone(), Vec::new()))
            } else {
                Err("it takes arguments, whose values could change its meaning".to_owned())
            };
        }
        let others = compiled[..index].iter().chain(&compiled[index + 1..]);
        let whole =
            expand(&each.replacement, others, &mut Budget::new(dicegate_engine::Limits::default().for_expanded_text()))
                .map_err(|error| error.to_string())?;
        let remembered = each.dialect.or(whole.readings.first().map(|(reading, _)| *reading));
        let roll = remembered.map_or(reader, |own| reader.dialect(own.dialect())).read(&whole.text);
        let roll = roll.map_err(|error| format!("it is not a whole roll: {error}"))?;
        ensure_operand(each)?;
        let translation = Targets::default()
            .translate(&roll, target.name())
            .map_err(|declined| declined.phrase().to_string().replace('\n', "; "))?;
        match translation.expressions() {
            [only] => {
                Ok((only.clone(), translation.notices().iter().map(|notice| notice.say(Language::English)).collect()))
            }
            _ => Err(format!("{} needs several commands for it", target.title())),
        }
    };
    let mut written = Vec::new();
    for (index, each) in all.iter().enumerate() {
        let tell = |words: &str| {
            writeln!(io::stderr(), "{}", format!("`{}` {words}", each.pattern).replace(char::is_control, " "))
        };
        match translate(each, index) {
            Ok((replacement, notices)) => {
                notices.iter().try_for_each(|notice: &String| tell(&format!("is written, but note: {notice}")))?;
                let mut new = each.clone();
                new.replacement = replacement;
                new.dialect = new.dialect_by(&reader.dialect(Some(target)));
                written.push(new);
            }
            Err(cause) => tell(&format!("is left out: {cause}"))?,
        }
    }
    Ok(written)
}

/// `+1d4` and `d10k` can be read alone, but are meant to go on from what is typed around them.
fn ensure_operand(each: &Macro) -> Result<(), String> {
    let is_a_piece = each.replacement.starts_with(['+', '-'])
        || (each.replacement.starts_with(['d', 'D']) && each.replacement.ends_with(char::is_alphabetic));
    if is_a_piece { Err("it is a piece of a roll, not a whole one".into()) } else { Ok(()) }
}

fn read(file: &Path, most: u32) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let unreadable = || format!("cannot read {}", file.display());
    let source: Box<dyn Read> = if file == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(std::fs::File::open(file).with_context(unreadable)?)
    };
    source.take(u64::from(most) + 1).read_to_end(&mut bytes).with_context(unreadable)?;
    ensure!(
        bytes.len() <= most as usize,
        "{} is larger than the limit of {most} bytes, `limits.import_bytes`",
        file.display()
    );
    Ok(bytes)
}

fn owner(place: Option<Place>, player: Option<String>) -> anyhow::Result<Owner> {
    match (place, player) {
        (Some(place), None) => Ok(Owner::Place(place)),
        (None, Some(player)) => Ok(Owner::Player(PlayerId::stored(player))),
        _ => bail!("name either a place, with --from, or a player, with --player"),
    }
}

fn place(text: &str) -> Result<Place, String> {
    text.parse()
}

fn pair(text: &str) -> Result<(String, String), String> {
    text.split_once('=')
        .map(|(user, player)| (user.trim().into(), player.trim().into()))
        .ok_or_else(|| "write it as USER=PLAYER".into())
}
