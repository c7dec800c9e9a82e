//! What outlasts a restart: the channels that the bot was invited to, and the nicks that players have taken.
//!
//! Nothing is noted of a player of whom the bot keeps nothing else.

use std::sync::Arc;
use std::time::Duration;

use quick_cache::unsync::Cache;
use tokio::time::{Instant, timeout};

use super::Network;
use super::features::Features;
use crate::{Note, Notebook, PlayerId};

const INVITED: &str = "invited ";
const MASKS: &str = "masks ";
const MOST_INVITATIONS: usize = 100;
const MOST_RELAYED: usize = 4_096;
/// The connection waits for the store's answers, so a store that has failed to give one is left alone for a while.
const TIME_TO_ANSWER: Duration = Duration::from_secs(3);
const TIME_AWAY: Duration = Duration::from_secs(30);

pub(super) struct Notes {
    network: Arc<Network>,
    pub notebook: Option<Arc<dyn Notebook>>,
    is_read: bool,
    away_until: Option<Instant>,
    invited: Vec<String>,
    /// Whether anything is kept under a relayed player's name alone.
    unlabelled: Cache<PlayerId, bool>,
}

impl Notes {
    pub fn new(network: Arc<Network>) -> Self {
        let unlabelled = Cache::new(MOST_RELAYED);
        Self { network, notebook: None, is_read: false, away_until: None, invited: Vec::new(), unlabelled }
    }

    /// Reads the notebook, unless that is done. Invitations count only while the settings allow some.
    pub async fn read(&mut self, takes_invitations: bool) {
        let Some(notebook) = self.reachable().filter(|_| !self.is_read) else { return };
        let Some(notes) = self.in_time(notebook.read()).await else { return };
        self.is_read = true;
        let invited = notes.iter().filter(|note| takes_invitations && note.key.starts_with(INVITED));
        let invited: Vec<_> = invited.map(|note| &note.value).filter(|name| !self.invited.contains(name)).collect();
        self.invited.extend(invited.into_iter().cloned());
        self.network.roster.send_modify(|roster| {
            for note in &notes {
                let Some(player) = note.key.strip_prefix(MASKS) else { continue };
                note.value.split(' ').for_each(|mask| _ = roster.aliases.add(player, mask));
            }
            roster.recognise_all();
        });
    }

    /// The channels that it was invited to, beyond those in the settings.
    pub fn invited(&self) -> &[String] {
        &self.invited
    }

    /// Tells whether there was room for it.
    pub fn add_invitation(&mut self, channel: &str) -> bool {
        if self.invited.len() >= MOST_INVITATIONS {
            return false;
        }
        self.invited.push(channel.to_owned());
        self.write(Note { key: format!("{INVITED}{channel}"), value: channel.to_owned(), player: None });
        true
    }

    pub fn forget_invitation(&mut self, channel: &str, features: &Features) {
        let forgotten: Vec<_> = self.invited.extract_if(.., |invited| features.same(invited, channel)).collect();
        forgotten.iter().for_each(|channel| self.erase(&format!("{INVITED}{channel}")));
    }

    /// Whoever has just taken this nick stays the player that they were, unless they have nothing and the new
    /// mask has something: that is a player who came back as `mira_`, and takes their own nick again.
    pub async fn follow_new_nick(&mut self, nick: &str) {
        let Some(Standing { player, owner, is_owner_here, .. }) = self.standing(nick) else { return };
        if !is_owner_here && self.knows(&owner).await == Some(true) && self.knows(&player).await == Some(false) {
            self.network.roster.send_modify(|roster| roster.know_as(nick, owner));
        }
        self.keep_mask(nick).await;
    }

    /// Notes the mask of whoever has this nick as theirs, unless it is another player's.
    pub async fn keep_mask(&mut self, nick: &str) {
        let Some(Standing { player, mask, owner, is_owner_here }) = self.standing(nick) else { return };
        match self.knows(&player).await.filter(|_| self.is_read) {
            Some(true) if owner == player => {}
            Some(true) if !is_owner_here && self.knows(&owner).await == Some(false) => self.forget_masks(&owner),
            Some(false) => return self.forget_masks(&player),
            _ => return,
        }
        let mut masks = None;
        self.network.roster.send_modify(|roster| masks = roster.aliases.add(&player, &mask).map(|all| all.join(" ")));
        if let Some(value) = masks {
            self.write(Note { key: format!("{MASKS}{player}"), value, player: Some(self.network.id(&player)) });
        }
    }

    /// Whether a relayed player is known by their name alone, whatever network the relay says that they are on.
    pub async fn is_unlabelled(&mut self, player: &PlayerId) -> bool {
        if let Some(is_known) = self.unlabelled.get(player) {
            return *is_known;
        }
        let Some(is_known) = self.knows_id(player).await else { return false };
        self.unlabelled.insert(player.clone(), is_known);
        is_known
    }

    fn standing(&self, nick: &str) -> Option<Standing> {
        let roster = self.network.roster.borrow();
        let person = roster.person(nick).filter(|person| person.account.is_none())?;
        let mask = person.mask(&roster.features);
        let owner = roster.aliases.owner(&mask).to_owned();
        let is_owner_here = roster.aliases.is_present(&owner);
        Some(Standing { player: person.known_as.clone(), mask, owner, is_owner_here })
    }

    fn forget_masks(&self, player: &str) {
        if self.network.roster.send_if_modified(|roster| roster.aliases.remove(player)) {
            self.erase(&format!("{MASKS}{player}"));
        }
    }

    async fn knows(&mut self, identity: &str) -> Option<bool> {
        self.knows_id(&self.network.id(identity)).await
    }

    async fn knows_id(&mut self, player: &PlayerId) -> Option<bool> {
        let notebook = self.reachable()?;
        self.in_time(notebook.knows(player)).await
    }

    fn reachable(&self) -> Option<Arc<dyn Notebook>> {
        self.notebook.clone().filter(|_| self.away_until.is_none_or(|until| until <= Instant::now()))
    }

    async fn in_time<T>(&mut self, question: impl Future<Output = Option<T>>) -> Option<T> {
        let answer = timeout(TIME_TO_ANSWER, question).await.ok().flatten();
        self.away_until = answer.is_none().then(|| Instant::now() + TIME_AWAY);
        answer
    }

    fn write(&self, note: Note) {
        if let Some(notebook) = &self.notebook {
            notebook.write(note);
        }
    }

    fn erase(&self, key: &str) {
        if let Some(notebook) = &self.notebook {
            notebook.erase(key);
        }
    }
}

/// A player with no account, the mask that they have now, and the player whose mask that is.
struct Standing {
    player: String,
    mask: String,
    owner: String,
    is_owner_here: bool,
}
