//! Changes a place's template, and has its sheets follow.

use dicegate_adapters::{Place, PlayerId};
use dicegate_engine::sheets::{Sheet, Template, fold};
use dicegate_engine::words::{Argument, Phrase};
use dicegate_engine::{Budget, Limit};
use futures_util::future::BoxFuture;

use super::{Characters, StoredTemplate};
use crate::command::Context;
use crate::reply::{Refusal, cut};
use crate::store::{self, Change, Owner, Reversal, Store};
use crate::words::phrase;
use crate::work::FILES;

/// The most sheets that a reply names when a template's change concerns them.
const MOST_NAMED: usize = 3;
/// What a sheet takes to follow a template, for each byte of its statistics' names and formulas.
const STEPS_A_BYTE: usize = 25;
/// And besides, for each byte of a formula and each name that it could start.
const STEPS_TO_COMPARE_A_BYTE: usize = 4;

/// No number is removed, and what the change means for the sheets is added to what `edit` says.
pub async fn change(
    store: &Store,
    home: &Place,
    budget: &mut Budget,
    edit: impl FnOnce(&mut Template) -> Result<Phrase, Phrase> + Send,
) -> Result<Phrase, Refusal> {
    FILES.run(change_with_sheets(store, home, budget, edit)).await
}

async fn change_with_sheets(
    store: &Store,
    home: &Place,
    budget: &mut Budget,
    edit: impl FnOnce(&mut Template) -> Result<Phrase, Phrase>,
) -> Result<Phrase, Refusal> {
    let owner = Owner::from(home);
    let mut change = store.begin().await?;
    let StoredTemplate(mut template) = change.read(&owner).await?;
    let before = template.clone();
    let mut said = vec![edit(&mut template)?];
    if (&before.statistics, before.total) != (&template.statistics, template.total) {
        let mut players = change.read_players::<Characters>(home).await?;
        said.extend(follow(&mut players, &before, &template, budget)?);
        for (player, characters) in &players {
            change.write(&Owner::PlayerIn(home.clone(), player.clone()), characters).await?;
        }
    }
    change.write(&owner, &StoredTemplate(template)).await?;
    change.commit().await?;
    Ok(Phrase::joined(said, ". "))
}

/// A sheet that came after the template's change, or went before it, has missed its formulas.
pub fn after_undo<'a>(
    context: &'a Context,
    change: &'a mut Change<'_>,
    undone: &'a Reversal,
) -> BoxFuture<'a, Result<(), Refusal>> {
    Box::pin(async move {
        let Some(home) = undone.owner.place() else { return Ok(()) };
        let StoredTemplate(template) = change.read(&home.into()).await?;
        let (StoredTemplate(before), behind) = if undone.owner.player().is_none() {
            (store::parse(Some(&undone.now))?, change.changed_since::<Characters>(undone, home).await?)
        } else if change.changed_since::<StoredTemplate>(undone, home).await?.is_empty() {
            return Ok(());
        } else {
            (StoredTemplate(template.clone()), vec![undone.owner.clone()])
        };
        let mut players = Vec::new();
        for owner in behind {
            let characters = change.read(&owner).await?;
            players.extend(owner.player().map(|player| (player.clone(), characters)));
        }
        let mut budget = context.budget().clone();
        follow(&mut players, &before, &template, &mut budget)?;
        for (player, characters) in players {
            change.write(&Owner::PlayerIn(home.clone(), player), &characters).await?;
        }
        Ok(())
    })
}

/// Leaves the players whose sheets have changed, and gives what there is to tell.
fn follow(
    players: &mut Vec<(PlayerId, Characters)>,
    before: &Template,
    now: &Template,
    budget: &mut Budget,
) -> Result<Vec<Phrase>, Phrase> {
    let count: usize = players.iter().map(|(_, characters)| characters.sheets.len()).sum();
    let work = |template: &Template| work_for_a_sheet(template).saturating_mul(count as u64);
    // Sheets that came later may have made the old template too costly, and there must be a way out of that.
    let compared = budget.afford(Limit::Work, work(before)).is_ok().then_some(before);
    let most = Argument::grouped(budget.limits().work);
    budget.spend(Limit::Work, work(now)).map_err(|_| phrase!("template-too-costly", count, most))?;
    let mut said = Vec::new();
    let mut concerned = 0;
    players.retain_mut(|(player, characters)| {
        let old = characters.sheets.clone();
        for sheet in &mut characters.sheets {
            let known = compared.map(|before| sheet.review(before)).unwrap_or_default();
            keep_overwritten(sheet, before, now);
            let news = sheet.adopt(now).news_since(&known);
            concerned += usize::from(!news.is_empty());
            if !news.is_empty() && !sheet.private && said.len() < MOST_NAMED {
                let name = cut(sheet.name.as_deref().unwrap_or(player.as_str()), 40);
                said.push(phrase!("template-concerns", name, news = Phrase::joined(news, "; ")));
            }
        }
        characters.sheets != old
    });
    let count = concerned - said.len();
    said.extend((count > 0).then(|| phrase!("template-concerns-more", count)));
    Ok(said)
}

fn work_for_a_sheet(template: &Template) -> u64 {
    let names: usize = template.statistics.iter().map(|each| each.name.len()).sum();
    let formulas: usize = template.statistics.iter().flat_map(|each| &each.formula).map(String::len).sum();
    ((names + formulas) * STEPS_A_BYTE + formulas * template.statistics.len() * STEPS_TO_COMPARE_A_BYTE) as u64
}

/// A player's number that a new formula would replace stays on the sheet, as `Name (0)`.
fn keep_overwritten(sheet: &mut Sheet, before: &Template, now: &Template) {
    let was_computed =
        |name: &str| before.statistics.iter().any(|old| old.formula.is_some() && fold(&old.name) == fold(name));
    let computed = now.statistics.iter().filter(|each| each.formula.is_some()).map(|each| &each.name);
    let newly_computed: Vec<_> = computed.filter(|name| !was_computed(name)).collect();
    if newly_computed.is_empty() {
        return;
    }
    let mut after = sheet.clone();
    after.adopt(now);
    for name in newly_computed {
        let Some(old) = sheet.value(name).filter(|old| after.value(name) != Some(*old)) else { continue };

        let free = (0..100).map(|number| format!("{name} ({number})")).find(|free| sheet.value(free).is_none());
        sheet.statistics.extend(free.map(|free| (free, old)));
    }
}
