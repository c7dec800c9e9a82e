//! Moves a place's template and sheets in and out.

use std::collections::BTreeMap;

use dicegate_engine::sheets::{Sheet, Template, fold};
use dicegate_engine::words::{Language, Phrase};
use dicegate_formats::sheets::{self as files, Kind, Row};

use super::{Characters, StoredTemplate, template_change};
use crate::command::{Config, Links};
use crate::reply::{Refusal, cut};
use crate::store::{Owner, Store};
use crate::words::phrase;
use crate::work::FILES;
use dicegate_adapters::{Place, PlayerId};
use dicegate_engine::Budget;

/// Imports a template or sheets, whichever the file holds. `players` maps a row's `user` to a player.
pub async fn import(
    store: &Store,
    home: &Place,
    bytes: &[u8],
    players: &[(String, String)],
    config: &Config,
) -> Result<Phrase, Refusal> {
    let imported = FILES.run(async {
        match files::recognise(bytes) {
            Some(Kind::Template) => import_template(store, home, bytes, config).await,
            Some(Kind::Characters) => import_sheets(store, home, bytes, players, &config.quotas).await,
            None => Err(phrase!("import-unknown-file").into()),
        }
    });
    imported.await.map_err(Refusal::nothing_imported)
}

async fn import_template(store: &Store, home: &Place, bytes: &[u8], config: &Config) -> Result<Phrase, Refusal> {
    let new = files::read_template(bytes)?;
    let said = phrase!("import-template", statistics = new.statistics.len(), dice = new.dice.len());
    let replace = |template: &mut Template| {
        *template = new;
        Ok(said)
    };
    template_change::change(store, home, &mut Budget::new(config.limits), replace).await
}

/// A sheet replaces its player's sheet of the same name.
async fn import_sheets(
    store: &Store,
    home: &Place,
    bytes: &[u8],
    players: &[(String, String)],
    quotas: &dicegate_config::Limits,
) -> Result<Phrase, Refusal> {
    let StoredTemplate(template) = store.read(&home.into()).await?;
    if template == Template::default() && !files::has_own_numbers(bytes) {
        return Err(phrase!("import-template-first").into());
    }
    let rows = files::read_characters_within(bytes, &template, quotas.place_bytes)
        .map_err(|faults| Phrase::joined(faults, "; "))?;
    if let Some((user, _)) = players.iter().find(|(user, _)| rows.iter().all(|row| row.user != *user)) {
        return Err(phrase!("import-no-such-user", user = cut(user, 40)).into());
    }
    let (count, mut by_player) = (rows.len(), BTreeMap::<PlayerId, Vec<(usize, Sheet)>>::new());
    let mut holders = BTreeMap::new();
    for Row { number, user, sheet, .. } in rows {
        let user = players.iter().find(|(from, _)| *from == user).map_or(&user, |(_, to)| to);
        let player = PlayerId::written_in(home, user)
            .ok_or_else(|| phrase!("import-whose-row", number, user = cut(user, 40)))?;
        let player = match holders.get(&player) {
            Some(holder) => holder,
            None => holders.entry(player.clone()).or_insert(Links::holder_of(store, &player, home).await?),
        };
        by_player.entry(player.clone()).or_default().push((number, sheet));
    }

    let strays: usize = by_player
        .iter()
        .filter(|(player, _)| player.platform() != home.platform())
        .map(|(_, sheets)| sheets.len())
        .sum();
    let mut change = store.begin().await?;
    let mut replaced = 0;
    for (player, sheets) in by_player {
        let owner = Owner::PlayerIn(home.clone(), player);
        let mut characters = change.read::<Characters>(&owner).await?;
        let mut new = Vec::new();
        for (number, sheet) in sheets {
            let in_row = |cause| phrase!("import-row", number, cause);
            Sheet::new(&Template::default(), sheet.name.as_deref(), &new).map_err(in_row)?;
            new.push(sheet.clone());
            match characters
                .sheets
                .iter_mut()
                .find(|old| old.name.as_deref().map(fold) == sheet.name.as_deref().map(fold))
            {
                Some(old) => {
                    // A file that says nothing of it must not make a sheet public.
                    let private = old.private || sheet.private;
                    *old = sheet;
                    old.private = private;
                    replaced += 1;
                }
                None => characters.add(sheet, quotas.sheets).map_err(in_row)?,
            }
        }
        change.write(&owner, &characters).await?;
    }
    change.commit().await?;
    let mut said = vec![phrase!("import-sheets", count)];
    said.extend((replaced > 0).then(|| phrase!("import-sheets-replaced", count = replaced)));
    said.extend((strays > 0).then(|| phrase!("import-sheets-stray", count = strays)));
    Ok(Phrase::joined(said, ". "))
}

pub struct Exported {
    pub text: String,
    pub sheets: usize,
    pub has_private: bool,
    /// What the file holds that Dicelette would not read.
    pub beyond_dicelette: Vec<Phrase>,
}

pub fn with_caveats(heading: Phrase, beyond_dicelette: Vec<Phrase>) -> Phrase {
    match beyond_dicelette.is_empty() {
        true => heading,
        false => phrase!("export-beyond-dicelette", heading, what = Phrase::joined(beyond_dicelette, "; ")),
    }
}

pub async fn export(store: &Store, home: &Place, language: Language) -> Result<Exported, Refusal> {
    export_of(store, home, None, language).await
}

/// The sheets of one player, or else of all.
pub async fn export_of(
    store: &Store,
    home: &Place,
    player: Option<&PlayerId>,
    language: Language,
) -> Result<Exported, Refusal> {
    FILES.run_aside(write(store, home, player, language)).await
}

async fn write(
    store: &Store,
    home: &Place,
    player: Option<&PlayerId>,
    language: Language,
) -> Result<Exported, Refusal> {
    let StoredTemplate(template) = store.read(&home.into()).await?;
    let players: Vec<(_, Characters)> = match player {
        Some(player) => vec![(player.clone(), store.read(&Owner::PlayerIn(home.clone(), player.clone())).await?)],
        None => store.read_players(home).await?,
    };
    let rows = || {
        players.iter().flat_map(|(player, characters)| {
            characters.sheets.iter().map(move |sheet| (player.shortest_in(home), sheet))
        })
    };
    let text = files::write_characters(&template, rows(), language);
    let has_own = rows().any(|(_, sheet)| template.including(sheet).statistics.len() > template.statistics.len());
    let has_counters = rows().any(|(_, sheet)| !sheet.maxima.is_empty());
    let beyond = [has_own.then(|| phrase!("export-own-numbers")), has_counters.then(|| phrase!("export-maxima"))];
    let beyond_dicelette = beyond.into_iter().flatten().collect();
    Ok(Exported { text, beyond_dicelette, sheets: rows().count(), has_private: rows().any(|(_, sheet)| sheet.private) })
}
