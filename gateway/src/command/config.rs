//! What the operator's settings mean for play, checked. A reload replaces it whole.

use dicegate_adapters::{Message, matches_mask};
use dicegate_config::Settings;
use dicegate_engine::macros::{Kind, Macro, Macros, Reading};
use dicegate_engine::{Budget, Limits, Reader};

use super::Features;
use super::options::{Key, Options, dialect_named};
use dicegate_engine::games::{Band, Game, Games};
use dicegate_engine::words::{Language, Phrase};

pub struct Config {
    /// The limits on a roll.
    pub limits: Limits,
    /// The limits on how much players send and store.
    pub quotas: dicegate_config::Limits,
    pub history: dicegate_config::History,
    pub defaults: Options,
    /// The masks of the players and places that get no answer, in lower case.
    ignored: Vec<String>,
    pub macro_list: Vec<Macro>,
    pub macros: Macros,
    /// The operator's, then the built-in ones.
    pub games: Games,
}

impl Config {
    /// A refusal names the key.
    pub fn new(settings: &Settings, features: Features) -> Result<Self, String> {
        let limits = limits(&settings.limits);
        let defaults = defaults(&settings.defaults)?;
        let reader = Reader::default().dialect(defaults.dialect).limits(limits);
        let macro_list =
            settings.macros.iter().map(|each| operators_macro(each, &reader)).collect::<Result<Vec<_>, _>>()?;
        let macros = Macros::compile(&macro_list).map_err(|cause| format!("in `macros`, {cause}"))?;
        let games = games(settings, features, limits)?;
        Ok(Self {
            limits,
            quotas: settings.limits.clone(),
            history: settings.history,
            defaults,
            ignored: settings.access.ignore.iter().map(|mask| mask.to_lowercase()).collect(),
            macro_list,
            macros,
            games,
        })
    }

    pub fn ignores(&self, message: &Message) -> bool {
        let players = [&message.player.id].into_iter().chain(&message.mask).map(|id| id.as_str());
        let mut ids = players.chain([&message.place].into_iter().chain(&message.within).map(|id| id.as_str()));
        !self.ignored.is_empty() && ids.any(|id| self.ignored.iter().any(|mask| matches_mask(mask, &id.to_lowercase())))
    }
}

fn limits(settings: &dicegate_config::Limits) -> Limits {
    let mut limits = Limits::default();
    for (limit, set) in [
        (&mut limits.command_characters, settings.command_characters),
        (&mut limits.expanded_characters, settings.expanded_characters),
        (&mut limits.dice, settings.dice),
        (&mut limits.sides, settings.sides),
        (&mut limits.nesting, settings.nesting),
        (&mut limits.repeats, settings.repeats),
        (&mut limits.work, settings.work),
        (&mut limits.odds_work, settings.odds_work),
        (&mut limits.sentence_bytes, settings.sentence_bytes),
    ] {
        *limit = set.unwrap_or(*limit);
    }
    limits
}

fn defaults(settings: &dicegate_config::Defaults) -> Result<Options, String> {
    let mut options = Options {
        inline: settings.inline.unwrap_or(false),
        history: settings.history.unwrap_or(true),
        ..Options::default()
    };
    for (key, value) in [
        (Key::Dialect, &settings.dialect),
        (Key::Prefix, &settings.prefix),
        (Key::Lang, &settings.lang),
        (Key::Rounding, &settings.rounding),
    ] {
        let set = value.as_ref().map(|value| options.set(key, value));
        set.transpose().map_err(|cause| format!("`defaults.{}` is wrong: {cause}", key.name()))?;
    }
    Ok(options)
}

fn games(settings: &Settings, features: Features, limits: Limits) -> Result<Games, String> {
    let mut found = Vec::new();
    for (word, system) in &settings.systems {
        found.push((format!("`systems.{word}`"), operators_game(word, system, limits)));
    }
    for (path, text) in settings.system_files()? {
        let game = Game::load(&text, &mut Budget::new(limits)).map_err(|fault| fault.to_string());
        found.push((format!("in `systems_dir`, {}", path.display()), game));
    }
    let mut own: Vec<Game> = Vec::new();
    for (origin, game) in found {
        let game = game.map_err(|cause| format!("{origin}: {cause}"))?;
        let wins = features.commands().any(|command| command.gives_way && command.name == game.name());
        if own.contains(&game) || !(wins || features.leave_to_games(game.name())) {
            return Err(format!(
                "{origin}: its name must not be that of a command, a dialect or another of your systems"
            ));
        }
        own.push(game);
    }
    Ok(Games::built_in().after(&own))
}

fn operators_game(word: &str, settings: &dicegate_config::System, limits: Limits) -> Result<Game, String> {
    let dialect = dialect_named(settings.dialect.as_deref().unwrap_or("auto"));
    let dialect =
        dialect.ok_or_else(|| format!("its `dialect` must be one of {}", Key::Dialect.values().join(", ")))?;
    let bands = settings.verdicts.iter().map(band).collect::<Result<_, _>>()?;
    let name = word.to_lowercase();
    let game = Game::with_bands(&name, settings.title.as_deref().unwrap_or(&name), &settings.roll, dialect, bands);
    // The lines are those of a file that the operator never saw.
    game.check(&mut Budget::new(limits)).map(|()| game).map_err(|fault| fault.problem.to_string())
}

fn band(row: &dicegate_config::Band) -> Result<Band, String> {
    if row.from.zip(row.to).is_some_and(|(from, to)| from > to) {
        return Err("one of its `verdicts` has `from` above `to`; swap them".into());
    }
    let translation = |(code, text): (&String, &String)| {
        let language = Language::all().find(|language| language.code() == code);
        let codes = || Language::all().skip(1).map(Language::code).collect::<Vec<_>>().join(", ");
        language.map(|language| (language, text.clone())).ok_or_else(|| {
            format!("`{code}` is not a key of its `verdicts`; the keys there are from, to, text, {}", codes())
        })
    };
    let translations = row.translations.iter().map(translation).collect::<Result<_, _>>()?;
    Ok(Band { from: row.from, to: row.to, verdict: Phrase::translated(row.text.clone(), translations) })
}

fn operators_macro(settings: &dicegate_config::Macro, reader: &Reader) -> Result<Macro, String> {
    let dicegate_config::Macro { pattern, replacement, regexp, dialect, .. } = settings;
    let mut made =
        if *regexp { Macro::new(pattern, replacement, Kind::Regex) } else { Macro::typed(pattern, replacement) };
    made.dialect = match dialect {
        Some(name) => Some(Reading::named(name).ok_or_else(|| {
            format!("in `macros`, the `dialect` of `{pattern}` must be one of {}", Key::Dialect.values().join(", "))
        })?),
        None => made.dialect_by(reader),
    };
    Ok(made)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_shows_the_limits_that_hold_by_default() {
        let section = dicegate_config::EXAMPLE.split("\n\n").find(|part| part.starts_with("[limits]")).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, section.replace("\n#", "\n").replace("\n ", "\n# ")).unwrap();
        let shown = dicegate_config::Sources::new(Some(file.path().into()), []).load().unwrap().settings.limits;
        assert_eq!(limits(&shown), Limits::default());

        let stored = |it: &dicegate_config::Limits| {
            let counts = [it.user_commands_per_minute, it.macros, it.sheets, it.import_bytes, it.tables, it.entries];
            (counts, it.place_bytes, it.store_bytes)
        };
        assert_eq!(stored(&shown), stored(&Default::default()));
        assert!(!format!("{shown:?}").contains("None"), "{shown:?}");
    }
}
