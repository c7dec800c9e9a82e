//! Puts accounts' belongings together, and parts them again.
//!
//! When they part, each account gets what it brought, as that is now, and all get what was made while they were one.

use std::collections::{BTreeMap, BTreeSet};

use dicegate_adapters::{Place, PlayerId};
use dicegate_engine::sheets::fold;
use dicegate_engine::words::Phrase;
use serde::{Deserialize, Serialize};

use super::belongings::Belongings;
use crate::command::options::Preferences;
use crate::command::{Config, Links};
use crate::features::macros::MacroList;
use crate::features::sheets::Characters;
use crate::reply::Refusal;
use crate::store::{self, Change, Document, Owner};

/// What an account had when it was linked.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Brought(Vec<Origin>);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Origin {
    kind: String,
    /// It is empty for what follows the player everywhere.
    place: String,
    name: String,
    /// Its name before it was given a free one.
    was: String,
}

impl Document for Brought {
    const KIND: &'static str = "brought to a link";
}

struct Member {
    account: PlayerId,
    brought: Brought,
}

/// The members, by their indices, who share the documents of one place or of none. The first holds those.
struct Pool {
    place: Option<Place>,
    members: Vec<usize>,
}

/// Makes one player of accounts that are not linked, and tells of each clash.
pub async fn join(change: &mut Change<'_>, accounts: &[PlayerId], config: &Config) -> Result<Vec<Phrase>, Refusal> {
    let mut members = members(change, accounts).await?;
    let everywhere = Pool::everywhere(accounts);
    let mut clashes = everywhere.join::<Preferences>(change, &mut members, config).await?;
    clashes.extend(everywhere.join::<MacroList>(change, &mut members, config).await?);
    for pool in Pool::of_sheets(change, &members).await? {
        clashes.extend(pool.join::<Characters>(change, &mut members, config).await?);
    }
    for Member { account, brought } in &members {
        change.write(&account.into(), brought).await?;
        change.write(&account.into(), &Links(accounts.into())).await?;
    }
    close_journal(change, accounts).await?;
    Ok(clashes)
}

/// Makes each of a player's accounts a player of its own.
pub async fn part(change: &mut Change<'_>, accounts: &[PlayerId]) -> store::Result<()> {
    if accounts.len() < 2 {
        return Ok(());
    }
    let members = members(change, accounts).await?;
    let everywhere = Pool::everywhere(accounts);
    everywhere.part::<Preferences>(change, &members).await?;
    everywhere.part::<MacroList>(change, &members).await?;
    for pool in Pool::of_sheets(change, &members).await? {
        pool.part::<Characters>(change, &members).await?;
    }
    for account in accounts {
        change.write(&account.into(), &Brought::default()).await?;
        change.write(&account.into(), &Links::default()).await?;
    }
    close_journal(change, accounts).await
}

async fn members(change: &mut Change<'_>, accounts: &[PlayerId]) -> store::Result<Vec<Member>> {
    let mut members = Vec::new();
    for account in accounts {
        members.push(Member { account: account.clone(), brought: change.read(&account.into()).await? });
    }
    Ok(members)
}

/// No `!undo` may reach into a document that has moved, or that is now another player's.
async fn close_journal(change: &mut Change<'_>, accounts: &[PlayerId]) -> store::Result<()> {
    let pairs = accounts.iter().flat_map(|author| accounts.iter().map(move |owner| (author, owner)));
    // The first pair is the first account with itself, whose documents stay where they are.
    for (author, owner) in pairs.skip(1).collect::<Vec<_>>() {
        change.make_final(author, owner).await?;
    }
    Ok(())
}

impl Pool {
    fn everywhere(accounts: &[PlayerId]) -> Self {
        Self { place: None, members: (0..accounts.len()).collect() }
    }

    /// A pool for each place where the player has sheets. An import may have given some to an account from elsewhere.
    async fn of_sheets(change: &mut Change<'_>, members: &[Member]) -> store::Result<Vec<Self>> {
        let mut owners = BTreeMap::<Place, BTreeSet<usize>>::new();
        for (index, Member { account, brought }) in members.iter().enumerate() {
            let origins = brought.0.iter().filter(|origin| origin.kind == Characters::KIND);
            let earlier: Vec<_> = origins.map(|origin| Place::stored(origin.place.clone())).collect();
            for place in change.places_of::<Characters>(account).await?.into_iter().chain(earlier) {
                owners.entry(place).or_default().insert(index);
            }
        }
        let pool = |(place, owners): (Place, BTreeSet<usize>)| {
            let (present, absent): (Vec<_>, Vec<_>) =
                (0..members.len()).partition(|index| members[*index].account.can_be_in(&place));
            present.first()?;
            let members: Vec<_> =
                present.into_iter().chain(absent.into_iter().filter(|index| owners.contains(index))).collect();
            (members.len() > 1).then_some(Self { place: Some(place), members })
        };
        Ok(owners.into_iter().filter_map(pool).collect())
    }

    /// What can be given no free name stays with its account, unused until that is unlinked.
    async fn join<D: Belongings>(
        &self,
        change: &mut Change<'_>,
        members: &mut [Member],
        config: &Config,
    ) -> Result<Vec<Phrase>, Refusal> {
        let mut shared: Vec<D::Item> = Vec::new();
        let mut clashes = Vec::new();
        for index in &self.members {
            let member = &mut members[*index];
            let owner = self.owner(member);
            let own = change.read::<D>(&owner).await?.into_items();
            let mut taken: BTreeSet<_> = shared.iter().chain(&own).map(|item| fold(D::name(item))).collect();
            let theirs: BTreeSet<_> = shared.iter().map(|item| fold(D::name(item))).collect();
            let mut aside = Vec::new();
            for mut item in own {
                let was = D::name(&item).to_owned();
                let is_new = !shared.contains(&item);
                if is_new && theirs.contains(&fold(&was)) {
                    let is_renamed = give_a_free_name::<D>(&mut item, &mut taken);
                    clashes.push(D::clash(&item, &was));
                    if !is_renamed {
                        aside.push(item);
                        continue;
                    }
                }
                let name = D::name(&item).to_owned();
                member.brought.0.push(Origin { kind: D::KIND.into(), place: self.place().into(), name, was });
                shared.extend(is_new.then_some(item));
            }
            change.write(&owner, &D::from_items(aside)).await?;
        }
        let shared = D::from_items(shared);
        shared.check(config)?;
        change.write(&self.owner(&members[self.members[0]]), &shared).await?;
        Ok(clashes)
    }

    async fn part<D: Belongings>(&self, change: &mut Change<'_>, members: &[Member]) -> store::Result<()> {
        let members: Vec<_> = self.members.iter().map(|index| &members[*index]).collect();
        let shared = change.read::<D>(&self.owner(members[0])).await?.into_items();
        let is_new = |item: &D::Item| members.iter().all(|member| self.origin::<D>(member, item).is_none());
        for (index, member) in members.iter().enumerate() {
            let owner = self.owner(member);
            let mut own = if index == 0 { Vec::new() } else { change.read::<D>(&owner).await?.into_items() };
            let mut taken: BTreeSet<_> = own.iter().map(|item| fold(D::name(item))).collect();
            let aside = taken.clone();
            let mut share: Vec<_> = shared
                .iter()
                .filter(|item| is_new(item) || self.origin::<D>(member, item).is_some())
                .cloned()
                .collect();
            taken.extend(share.iter().map(|item| fold(D::name(item))));
            share.retain_mut(|item| {
                let was = self.origin::<D>(member, item).map(|origin| &origin.was);
                if let Some(was) = was.filter(|was| taken.insert(fold(was))) {
                    D::rename(item, was);
                }
                !aside.contains(&fold(D::name(item))) || give_a_free_name::<D>(item, &mut taken)
            });
            own.append(&mut share);
            change.write(&owner, &D::from_items(own)).await?;
        }
        Ok(())
    }

    fn origin<'m, D: Belongings>(&self, member: &'m Member, item: &D::Item) -> Option<&'m Origin> {
        let is_it =
            |origin: &&Origin| origin.name == D::name(item) && origin.kind == D::KIND && origin.place == self.place();
        member.brought.0.iter().find(is_it)
    }

    fn place(&self) -> &str {
        self.place.as_ref().map_or("", Place::as_str)
    }

    fn owner(&self, member: &Member) -> Owner {
        let account = member.account.clone();
        match &self.place {
            Some(place) => Owner::PlayerIn(place.clone(), account),
            None => Owner::Player(account),
        }
    }
}

/// Tells whether it could.
fn give_a_free_name<D: Belongings>(item: &mut D::Item, taken: &mut BTreeSet<String>) -> bool {
    let free = (2..).map_while(|number| D::numbered(item, number)).find(|name| taken.insert(fold(name)));
    free.map(|name| D::rename(item, &name)).is_some()
}
