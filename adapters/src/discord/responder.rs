//! What the gateway can do about a message or an interaction.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use async_trait::async_trait;
use tokio_util::sync::DropGuard;

use super::answers::{Answers, Sight};
use super::bot::Bot;
use super::members;
use super::origin::{self, Location, Person};
use super::post::Post;
use super::proxies::{Original, Suspect};
use super::rest::{Error, FORBIDDEN};
use super::wire::{Attachment, MessageId, UserId};
use crate::{Channel, File, Player, PlayerId, Reply, Responder, SendError};

/// A shorter number is no id that Discord gave.
const DIGITS_OF_AN_ID: usize = 17;
/// Discord's codes for a channel that the bot cannot see, and for a permission that it lacks.
const MAY_NOT_POST: [u32; 2] = [50_001, 50_013];

pub(super) struct ReplyTo {
    bot: Arc<Bot>,
    location: Location,
    route: Route,
    /// A relay's player is nobody on Discord.
    author: Option<Person>,
    /// Those whom the author named.
    others: Vec<Person>,
    file: Option<Attachment>,
    posts: Arc<AtomicU32>,
    has_whispered: AtomicBool,
}

/// What is being answered.
pub(super) enum Route {
    Message(MessageId, Likeness),
    /// A command in private, by its id, that acts in a channel.
    FromAfar(u64),
    /// Dropping the guard tells the interaction's watcher that no more replies will come.
    Interaction {
        answers: Arc<Answers>,
        _done: DropGuard,
    },
}

/// What a message may be to a proxy.
pub(super) enum Likeness {
    Unique,
    Original(Arc<Original>),
    Suspect(Suspect),
}

impl ReplyTo {
    pub fn new(
        bot: &Arc<Bot>,
        location: Location,
        route: Route,
        author: Option<Person>,
        others: Vec<Person>,
        file: Option<Attachment>,
    ) -> Self {
        let bot = Arc::clone(bot);
        Self { bot, location, route, author, others, file, posts: Arc::default(), has_whispered: false.into() }
    }

    fn command_id(&self) -> u64 {
        match &self.route {
            Route::Message(id, _) => id.get(),
            Route::FromAfar(id) => *id,
            Route::Interaction { answers, .. } => answers.id,
        }
    }

    /// The nonce of the next post. It comes from the command's id, so that even a second daemon
    /// that heard the same command would post nothing more.
    fn nonce(&self) -> String {
        match self.posts.fetch_add(1, Ordering::Relaxed) {
            0 => self.command_id().to_string(),
            later => format!("{}-{later:x}", self.command_id()),
        }
    }

    fn author_id(&self) -> Option<UserId> {
        Some(self.author.as_ref()?.user.id)
    }

    fn may_post(&self) -> bool {
        self.bot.servers().may_post(self.location, self.bot.own_id())
    }

    /// Discord bans an address that keeps asking for what is forbidden, so that is remembered.
    async fn post_in_channel(&self, post: &Post<'_>, command: Option<MessageId>) -> Result<(), SendError> {
        if !self.may_post() {
            return Err(SendError(FORBIDDEN.into()));
        }
        let Location { server, channel, .. } = self.location;
        let sent = post.in_channel(&self.bot.rest, channel, &self.nonce(), command).await;
        let code = sent.as_ref().err().and_then(Error::code);
        if let Some(server) = server.filter(|_| code.is_some_and(|code| MAY_NOT_POST.contains(&code))) {
            self.bot.servers().entry(server).silence(channel);
        }
        Ok(sent?)
    }

    async fn post_to(&self, user: UserId, post: &Post<'_>) -> Result<(), SendError> {
        let channel = self.bot.private_channel(user).await?;
        let sent = post.in_channel(&self.bot.rest, channel, &self.nonce(), None).await;
        if sent.as_ref().is_err_and(|error| error.status() == Some(403)) {
            self.bot.closed.note_refusal(self.author_id(), user);
        }
        Ok(sent?)
    }

    /// Once an interaction has expired, only a direct message reaches its player alone.
    async fn tell_author(&self, answers: &Answers, post: &Post<'_>) -> Result<(), SendError> {
        let sight = if self.location.is_private() { Sight::All } else { Sight::Asker };
        match &self.author {
            Some(author) if !answers.send(post, sight).await? => self.post_to(author.user.id, post).await,
            _ => Ok(()),
        }
    }

    /// An open answer shows the command's options. After a secret, the channel gets a message apart from it.
    async fn tell_channel(&self, answers: &Answers, post: &Post<'_>) -> Result<(), SendError> {
        let is_secret = self.has_whispered.load(Ordering::Relaxed) && !self.location.is_private();
        let stands_in = is_secret && answers.open_in_private(post).await?;
        let is_posted = is_secret && self.post_in_channel(post, None).await.is_ok();
        // An expired interaction's command has taken effect all the same, so the channel is told.
        if !is_posted && !answers.send(post, Sight::All).await? {
            self.post_in_channel(post, None).await?;
        }
        if stands_in {
            answers.delete_first().await;
        }
        Ok(())
    }

    async fn is_in_channel(&self, user: UserId) -> Result<bool, Error> {
        match self.location {
            Location { has_bot: false, .. } => Ok(false),
            Location { server: None, .. } => Ok(true),
            location => match members::viewer(&self.bot, location, user).await {
                // The operator's proxy does not know the route, so this can never be asked.
                Err(Error::Refused { status: 404, code: 0 }) => Ok(true),
                viewer => Ok(viewer?.is_some()),
            },
        }
    }

    /// Asks Discord about a user whom the event did not describe. With no word from it, a `sure` id stands.
    async fn look_up(&self, user: UserId, sure: bool) -> Option<Player> {
        let server = self.location.server.filter(|_| Some(user) != self.bot.own_id())?;
        let asked = if self.location.has_bot { members::member(&self.bot, server, user).await.ok() } else { None };
        match asked.map(|member| member.map(Person::of)) {
            Some(None) => None,
            Some(Some(Some(person))) => (!person.user.bot).then(|| person.player()),
            _ => sure.then(|| origin::player(user, &user.to_string())),
        }
    }

    /// The one person who goes by this name. In private nobody else can be mentioned, so there the server is searched.
    async fn named(&self, name: &str) -> Option<Player> {
        let name = name.trim_start_matches('@');
        let people = match (&self.route, self.location.server) {
            (Route::FromAfar(_), Some(server)) if !name.is_empty() => members::named(&self.bot, server, name).await?,
            _ => self.people().filter(|person| person.is_called(name)).cloned().collect(),
        };
        let first = people.first().filter(|first| people.iter().all(|other| other.user.id == first.user.id))?;
        (!first.user.bot).then(|| first.player())
    }

    fn people(&self) -> impl Iterator<Item = &Person> {
        self.author.iter().chain(&self.others)
    }
}

#[async_trait]
impl Responder for ReplyTo {
    async fn accept(&self) -> Result<bool, SendError> {
        let Route::Message(_, likeness) = &self.route else { return Ok(true) };
        if !self.may_post() {
            return Err(SendError(FORBIDDEN.into()));
        }
        match likeness {
            Likeness::Unique => {}
            Likeness::Original(original) => original.note_answer(),
            Likeness::Suspect(suspect) => return Ok(!suspect.is_answered().await),
        }
        Ok(true)
    }

    async fn send(&self, reply: &Reply) -> Result<(), SendError> {
        let post = Post::new(reply, &self.bot)?;
        match &self.route {
            Route::Message(id, _) => self.post_in_channel(&post, Some(*id)).await,
            Route::FromAfar(_) => self.post_in_channel(&post, None).await,
            Route::Interaction { answers, .. } if reply.personal => self.tell_author(answers, &post).await,
            Route::Interaction { answers, .. } => self.tell_channel(answers, &post).await,
        }
    }

    async fn whisper(&self, player: &PlayerId, reply: &Reply) -> Result<(), SendError> {
        self.has_whispered.store(true, Ordering::Relaxed);
        let user = origin::user_of(player).ok_or_else(|| SendError("that player is not on Discord".into()))?;
        let post = Post::new(reply, &self.bot)?;
        let is_author = self.author_id() == Some(user);
        match &self.route {
            Route::Interaction { answers, .. } if is_author => self.tell_author(answers, &post).await,
            _ if !self.bot.closed.may_try(self.author_id(), user) => {
                Err(SendError("direct messages have lately been refused, so this one was not tried".into()))
            }
            _ if is_author || self.is_in_channel(user).await? => self.post_to(user, &post).await,
            _ => Err(SendError("that player cannot see the channel".into())),
        }
    }

    async fn find(&self, name: &str) -> Option<Player> {
        let name = name.trim();
        let mention = name.strip_prefix("<@").and_then(|rest| rest.strip_suffix('>'));
        let digits = mention.map(|id| id.trim_start_matches('!')).or(name.strip_prefix("discord:")).unwrap_or(name);
        // An id comes first, or somebody could take another's id as a name.
        let Ok(id) = digits.parse::<UserId>() else { return self.named(name).await };
        match self.people().find(|person| person.user.id == id) {
            Some(person) => (!person.user.bot).then(|| person.player()),
            None => self.look_up(id, digits != name || digits.len() >= DIGITS_OF_AN_ID).await,
        }
    }

    async fn channel(&self, name: &str) -> Option<Channel> {
        let user = self.author.as_ref().filter(|_| self.location.is_private())?.user.clone();
        let (location, member) = members::channel_named(&self.bot, user.id, name.trim()).await?;
        let rights = self.bot.servers().rights(location, user.id, &member);
        let author = Person { user, nick: member.nick };
        let there = Self::new(&self.bot, location, Route::FromAfar(self.command_id()), Some(author), Vec::new(), None);
        let responder = Box::new(Self { posts: Arc::clone(&self.posts), ..there });
        Some(Channel { place: location.place(), within: location.within(), rights, responder })
    }

    async fn channel_name(&self) -> Option<String> {
        let Location { server, channel, .. } = Some(self.location).filter(|location| !location.is_private())?;
        let servers = self.bot.servers();
        let name = servers.get(server).and_then(|server| server.name_of(channel));
        Some(name.map_or_else(|| format!("<#{channel}>"), |name| format!("#{name}")))
    }

    async fn attachment(&self, most_bytes: u64) -> Result<Option<File>, SendError> {
        let Some(file) = &self.file else { return Ok(None) };
        Ok(Some(File { name: file.filename.clone(), bytes: self.bot.rest.download(&file.url, most_bytes).await? }))
    }

    fn takes_files(&self) -> bool {
        true
    }

    fn skips_the_queue(&self) -> bool {
        matches!(self.route, Route::Interaction { .. })
    }
}
