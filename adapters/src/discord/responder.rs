//! What the gateway can do about a message or an interaction.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use async_trait::async_trait;
use tokio_util::sync::DropGuard;

use super::answers::Answers;
use super::bot::Bot;
use super::limits::Bucket;
use super::origin::{self, Location, Person};
use super::post::Post;
use super::wire::{Attachment, Member, MessageId, UserId};
use crate::{File, Player, PlayerId, Reply, Responder, SendError};

/// Discord's codes for a user who is not in the server, and for one who does not exist.
const NOBODY: [u32; 2] = [10_007, 10_013];
/// A shorter number is no id that Discord gave.
const DIGITS_OF_AN_ID: usize = 17;

pub(super) struct ReplyTo {
    bot: Arc<Bot>,
    location: Location,
    route: Route,
    /// The author, and those whom they named.
    people: Vec<Person>,
    file: Option<Attachment>,
    posts: AtomicU32,
}

/// What is being answered.
pub(super) enum Route {
    Message(MessageId),
    /// Dropping the guard tells the interaction's watcher that no more replies will come.
    Interaction {
        answers: Arc<Answers>,
        _done: DropGuard,
    },
}

impl ReplyTo {
    pub fn new(
        bot: &Arc<Bot>,
        location: Location,
        route: Route,
        people: Vec<Person>,
        file: Option<Attachment>,
    ) -> Self {
        Self { bot: Arc::clone(bot), location, route, people, file, posts: AtomicU32::new(0) }
    }

    /// The nonce of the next post. It comes from the command's id, so that even a second daemon
    /// that heard the same command would post nothing more.
    fn nonce(&self) -> String {
        let command = match &self.route {
            Route::Message(id) => id.get(),
            Route::Interaction { answers, .. } => answers.id,
        };
        match self.posts.fetch_add(1, Ordering::Relaxed) {
            0 => command.to_string(),
            later => format!("{command}-{later:x}"),
        }
    }

    /// Asks Discord about a user whom the event did not describe. With no word from it, a `sure` id stands.
    async fn look_up(&self, user: UserId, sure: bool) -> Option<Player> {
        let server = self.location.server.filter(|_| Some(user) != self.bot.own_id())?;
        match self.bot.rest.get(&format!("guilds/{server}/members/{user}"), Bucket::Members(server)).await {
            Ok(Member { user: Some(user), nick, .. }) => (!user.bot).then(|| Person { user, nick }.player()),
            Err(error) if error.code().is_some_and(|code| NOBODY.contains(&code)) => None,
            _ => sure.then(|| origin::player(user, &user.to_string())),
        }
    }

    /// The one person of the event who goes by this name.
    fn named(&self, name: &str) -> Option<&Person> {
        let name = name.trim_start_matches('@').to_lowercase();
        let mut named = self.people.iter().filter(|person| person.names().any(|own| own.to_lowercase() == name));
        named.next().filter(|first| named.all(|other| other.user.id == first.user.id))
    }
}

#[async_trait]
impl Responder for ReplyTo {
    async fn send(&self, reply: &Reply) -> Result<(), SendError> {
        let post = Post::new(reply, &self.bot)?;
        let command = match &self.route {
            Route::Message(id) => Some(*id),
            Route::Interaction { answers, .. } if answers.send(&post).await? => return Ok(()),
            // The interaction has expired, but its command has taken effect, so the channel is told.
            Route::Interaction { .. } => None,
        };
        Ok(post.in_channel(&self.bot.rest, self.location.channel, &self.nonce(), command).await?)
    }

    async fn whisper(&self, player: &PlayerId, reply: &Reply) -> Result<(), SendError> {
        let user = origin::user_of(player).ok_or_else(|| SendError("that player is not on Discord".into()))?;
        let post = Post::new(reply, &self.bot)?;
        let channel = self.bot.private_channel(user).await?;
        Ok(post.in_channel(&self.bot.rest, channel, &self.nonce(), None).await?)
    }

    async fn find(&self, name: &str) -> Option<Player> {
        let name = name.trim();
        let mention = name.strip_prefix("<@").and_then(|rest| rest.strip_suffix('>'));
        let digits = mention.map(|id| id.trim_start_matches('!')).or(name.strip_prefix("discord:")).unwrap_or(name);
        let id = digits.parse::<UserId>().ok();
        // An id comes first, or somebody could take another's id as a name.
        match (self.people.iter().find(|person| Some(person.user.id) == id), id) {
            (None, Some(id)) => self.look_up(id, digits != name || digits.len() >= DIGITS_OF_AN_ID).await,
            (person, _) => person.or_else(|| self.named(name)).filter(|person| !person.user.bot).map(Person::player),
        }
    }

    async fn attachment(&self, most_bytes: u64) -> Result<Option<File>, SendError> {
        let Some(file) = &self.file else { return Ok(None) };
        Ok(Some(File { name: file.filename.clone(), bytes: self.bot.rest.download(&file.url, most_bytes).await? }))
    }

    fn takes_files(&self) -> bool {
        true
    }
}
