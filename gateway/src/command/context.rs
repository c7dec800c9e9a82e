//! One message being answered: who said it, where, and under what settings.

use std::sync::{Arc, Mutex};

use dicegate_adapters::{Message, Place, Platform, Player, PlayerId, Reply};
use dicegate_engine::sheets::fold;
use dicegate_engine::text::without_full_stop;
use dicegate_engine::words::Phrase;
use dicegate_engine::{Budget, Limit, Problem};
use serde::{Deserialize, Serialize};

use super::options::{Options, Preferences};
use super::profiles::Profile;
use super::text::first_word;
use super::{Again, Answer, Cached, Config, Invocation, Links, Scope, Services};
use crate::reply::{Refusal, Voice, cut};
use crate::store::{Author, Owner, Store};
use crate::words::is_typed;
use crate::words::phrase;
use crate::{monitor, turn};

#[derive(Clone)]
pub struct Context {
    pub services: Arc<Services>,
    pub config: Arc<Config>,
    pub message: Arc<Message>,
    pub options: Options,
    /// Nearest first: the player's, once it is [read](Self::read_player), the channel's, and those that it inherits.
    pub(super) profiles: Vec<(Scope, Arc<Profile>)>,
    /// Some of those could not be read.
    pub is_unsure: bool,
    /// The player's accounts, once they are read, if there are several.
    pub(super) links: Links,
    /// A game master has named this channel in private, and is answered there.
    pub is_from_afar: bool,
    pub audience: Audience,
    /// It repeats the player's last roll.
    pub is_again: bool,
    /// What would repeat the roll that is under way.
    pub again: Option<Again>,
    pub(super) budget: Arc<Mutex<Budget>>,
    /// The store as the command under way changes it.
    pub(super) signed: Option<Store>,
}

/// Who sees a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    #[default]
    Channel,
    Player,
    PlayerAndGameMasters,
    GameMasters,
}

impl Context {
    /// Reads the channel's settings, which tell whether the message is for the bot.
    pub async fn new(services: Arc<Services>, message: Message) -> Self {
        Self::of(services, Arc::new(message)).await
    }

    /// The same, under the settings as they are now.
    pub async fn read_anew(&self) -> Self {
        let mut context = Self::of(Arc::clone(&self.services), Arc::clone(&self.message)).await;
        context.read_player().await;
        Self { is_from_afar: self.is_from_afar, audience: self.audience, ..context }
    }

    async fn of(services: Arc<Services>, message: Arc<Message>) -> Self {
        let config = services.config();
        let options = Options { is_menu_only: message.menu_only, ..config.defaults.clone() };
        let profiles = Vec::with_capacity(4);
        let budget = Arc::new(Mutex::new(Budget::new(config.limits)));
        let mut context = Self {
            services,
            config,
            message: Arc::clone(&message),
            options,
            profiles,
            is_unsure: false,
            links: Links::default(),
            is_from_afar: false,
            audience: Audience::Channel,
            is_again: false,
            again: None,
            budget,
            signed: None,
        };
        for (index, place) in message.within.iter().rev().chain([&message.place]).enumerate() {
            let is_server = index == 0 && !message.within.is_empty();
            let profile = context.services.profiles.of(Owner::from(place)).await;
            context.add_nearer(if is_server { Scope::Server } else { Scope::Channel }, profile);
        }
        context
    }

    pub async fn read_player(&mut self) {
        let profiles = &self.services.profiles;
        let mut profile = profiles.of(self.account().into()).await;
        if let Some(links) = profile.as_ref().and_then(|profile| profile.get::<Links>()) {
            self.links = links.clone();
            profile = profiles.of(self.own()).await;
        }
        self.add_nearer(Scope::My, profile);
    }

    /// The same message, for another audience. What is done from private is never for the channel.
    pub fn for_audience(&self, audience: Audience) -> Self {
        let audience = if self.is_from_afar && audience == Audience::Channel { Audience::Player } else { audience };
        Self { audience, ..self.clone() }
    }

    /// The same message, as a repeat of a roll for this audience.
    pub fn repeating(&self, audience: Audience) -> Self {
        Self { is_again: true, ..self.for_audience(audience) }
    }

    /// The same message, as a command whose changes can be undone.
    pub(super) fn signing(&self, invocation: &Invocation) -> Self {
        let author = Author {
            account: self.account().clone(),
            place: self.message.place.clone(),
            is_alone: self.is_alone(),
            command: invocation.title(),
            needs: Default::default(),
        };
        Self { signed: Some(self.services.store.signed(author)), ..self.clone() }
    }

    /// The same message, as a roll that `again` repeats.
    pub fn remembering(&self, again: Again) -> Self {
        Self { again: Some(again), ..self.clone() }
    }

    /// The documents of one kind that hold here, the nearest first.
    pub fn cached<D: Cached>(&self) -> impl Iterator<Item = (Scope, &D::Ready)> {
        self.profiles.iter().filter_map(|(scope, profile)| Some((*scope, profile.get::<D>()?)))
    }

    /// The document of the [home](Self::home), if it has one.
    pub fn cached_at_home<D: Cached>(&self) -> Option<&D::Ready> {
        self.profiles.last()?.1.get::<D>()
    }

    /// The store, which notes a change as this command's, so that it can be undone.
    pub fn store(&self) -> &Store {
        self.signed.as_ref().unwrap_or(&self.services.store)
    }

    /// Whose the player's sheets are here. Linked accounts are one player.
    pub fn player(&self) -> &PlayerId {
        self.links.holder_in(&self.message.place).unwrap_or(self.account())
    }

    /// The account that wrote the message, which has the rights and gets the private messages.
    pub fn account(&self) -> &PlayerId {
        &self.message.player.id
    }

    /// All of the player's accounts.
    pub fn accounts(&self) -> &[PlayerId] {
        if self.links.0.is_empty() { std::slice::from_ref(self.account()) } else { &self.links.0 }
    }

    /// Whether the place is the player's own conversation with the bot. The console is the operator's.
    pub fn is_alone(&self) -> bool {
        self.message.private && !self.is_from_afar && self.message.platform != Platform::Console
    }

    /// Sends a reply to one account alone, and tells whether it got there.
    pub async fn whisper(&self, account: &PlayerId, reply: &Reply) -> bool {
        turn::step_aside();
        let sent = self.message.responder.whisper(account, reply).await;
        sent.inspect_err(|error| monitor::send_failed(&self.message, error)).is_ok()
    }

    /// Whether this channel's rolls are kept. When its settings are unknown, it may have said no.
    pub fn keeps_history(&self) -> bool {
        self.options.history && self.config.history.days > 0 && !self.is_unsure
    }

    pub fn voice(&self) -> Voice<'_> {
        Voice { language: self.options.language, player: Some(&self.message.player.name), style: self.options.style }
    }

    /// A reply of one sentence.
    pub fn say(&self, sentence: Phrase) -> Answer {
        Ok(self.voice().remark(sentence))
    }

    /// The same, where it concerns nobody else. The channel may still see it.
    pub fn say_personally(&self, sentence: Phrase) -> Answer {
        Ok(Reply { personal: true, ..self.voice().remark(sentence) })
    }

    pub fn refuse(&self, refusal: &Refusal) -> Reply {
        refusal.reply(self.voice(), &self.options.lead())
    }

    /// A command or a roll as it is typed here.
    pub fn typed(&self, command: &str) -> String {
        let is_a_roll = || self.services.features.command(&first_word(command).0).is_none();
        let menu = if self.options.is_menu_only && is_a_roll() { "r " } else { "" };
        format!("{}{menu}{command}", self.options.lead())
    }

    pub fn owner(&self, scope: Scope) -> Result<Owner, Phrase> {
        match scope {
            Scope::My => Ok(self.own()),
            Scope::Channel => Ok(self.channel()),
            Scope::Server => self.message.within.last().map(Owner::from).ok_or_else(|| phrase!("scope-no-server")),
            Scope::Operator => Err(phrase!("scope-operators-file")),
        }
    }

    /// The owner of what follows the player everywhere.
    fn own(&self) -> Owner {
        Owner::from(self.links.0.first().unwrap_or(self.account()))
    }

    pub fn channel(&self) -> Owner {
        Owner::from(&self.message.place)
    }

    /// The channel, then the places that it inherits from.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        [&self.message.place].into_iter().chain(&self.message.within)
    }

    /// The place that has the template and the sheets: a Discord server, or else the channel.
    pub fn home(&self) -> &Place {
        self.message.within.last().unwrap_or(&self.message.place)
    }

    pub fn home_scope(&self) -> Scope {
        if self.message.within.is_empty() { Scope::Channel } else { Scope::Server }
    }

    /// Refuses a command that is longer than the limit.
    pub fn check_length(&self) -> Result<(), Problem> {
        let fields = self.message.call.iter().flat_map(|call| &call.fields).map(|(_, value)| value);
        let most = self.config.limits.command_characters;
        match fields.chain([&self.message.text]).map(|text| text.chars().count() as u64).sum::<u64>() {
            length if length <= most => Ok(()),
            _ => Err(Problem::Limit { limit: Limit::CommandCharacters, most }),
        }
    }

    /// The account that a command names; by default, its author.
    pub async fn player_named(&self, typed: &str) -> Result<Player, Phrase> {
        let author = &self.message.player;
        if typed.is_empty() || is_typed("typed-me", &fold(without_full_stop(typed))) {
            return Ok(author.clone());
        }
        let mut found = None;
        for name in [typed, without_full_stop(typed)] {
            if found.is_none() {
                found = self
                    .message
                    .responder
                    .find(name)
                    .await
                    .or_else(|| (fold(name) == fold(&author.name)).then(|| author.clone()));
            }
        }
        found.ok_or_else(|| phrase!("player-not-found", name = cut(typed, 40), platform = self.message.platform.name()))
    }

    fn add_nearer(&mut self, scope: Scope, profile: Option<Arc<Profile>>) {
        match profile {
            Some(profile) => {
                self.is_unsure |= profile.is_damaged();
                if let Some(preferences) = profile.get::<Preferences>() {
                    preferences.apply_to(&mut self.options);
                }
                self.profiles.insert(0, (scope, profile));
            }
            None => self.is_unsure = true,
        }
    }
}
