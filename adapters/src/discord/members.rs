//! What Discord tells about a server's members. Nothing of it is kept: without a privileged intent, the
//! bot does not hear when it changes.

use reqwest::Url;
use serde::de::IgnoredAny;
use twilight_model::guild::Permissions;

use super::bot::Bot;
use super::limits::Bucket;
use super::origin::{Location, Person};
use super::rest::Error;
use super::wire::{ChannelId, Member, ServerId, UserId};

/// Discord's codes for a user who is not in the server or the thread, and for one who does not exist.
const NOBODY: [u32; 2] = [10_007, 10_013];
/// A search finds those whose name starts so. With this many, a namesake may be among the rest.
const MOST_FOUND: usize = 100;
/// Each costs a request.
const MOST_CHANNELS_OF_A_NAME: usize = 10;

/// It is `None` for one who is not in the server.
pub(super) async fn member(bot: &Bot, server: ServerId, user: UserId) -> Result<Option<Member>, Error> {
    unless_nobody(bot.rest.ask(&format!("guilds/{server}/members/{user}"), Bucket::Members(server)).await)
}

/// The people who go by exactly this name.
pub(super) async fn named(bot: &Bot, server: ServerId, name: &str) -> Option<Vec<Person>> {
    let query = Url::parse_with_params("https://discord.com", [("query", name)]).ok()?;
    let path = format!("guilds/{server}/members/search?limit={MOST_FOUND}&{}", query.query()?);
    let found: Vec<Member> = bot.rest.ask(&path, Bucket::Members(server)).await.ok()?;
    let is_whole = found.len() < MOST_FOUND;
    is_whole.then(|| found.into_iter().filter_map(Person::of).filter(|person| person.is_called(name)).collect())
}

/// The user as a member, if they can see the channel now.
pub(super) async fn viewer(bot: &Bot, location: Location, user: UserId) -> Result<Option<Member>, Error> {
    let Some(server) = location.server else { return Ok(None) };
    let Some(member) = member(bot, server, user).await? else { return Ok(None) };
    let permissions = bot.servers().permissions(location, user, &member);
    let is_known =
        bot.servers().get(Some(server)).is_some_and(|server| server.tells_who_sees(location.outer_channel()));
    if is_known && !permissions.contains(Permissions::VIEW_CHANNEL) {
        return Ok(None);
    }
    if location.thread.is_some_and(|thread| thread.is_private) && !permissions.contains(Permissions::MANAGE_THREADS) {
        let path = format!("channels/{}/thread-members/{user}", location.channel);
        let joined: Option<IgnoredAny> = unless_nobody(bot.rest.ask(&path, Bucket::Members(server)).await)?;
        return Ok(joined.map(|_| member));
    }
    Ok(Some(member))
}

/// The one channel of those that a user can see which they mean by `#name`, `#id` or a mention.
pub(super) async fn channel_named(bot: &Bot, user: UserId, typed: &str) -> Option<(Location, Member)> {
    let mention = typed.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    let name = mention.unwrap_or(typed).strip_prefix('#')?.to_lowercase();
    let id = name.parse::<ChannelId>().ok();
    let is_called = |own: &str| own.chars().flat_map(char::to_lowercase).eq(name.chars());
    // An id comes first, or somebody could give a channel another's id as a name.
    let mut channels = bot.servers().search(bot.own_id()?, |channel, _| Some(channel) == id);
    if channels.is_empty() && mention.is_none() {
        channels = bot.servers().search(bot.own_id()?, |_, own| is_called(own));
    }
    if channels.len() > MOST_CHANNELS_OF_A_NAME {
        return None;
    }
    let mut seen = Vec::new();
    for location in channels {
        seen.extend(viewer(bot, location, user).await.ok()?.map(|member| (location, member)));
    }
    seen.pop().filter(|_| seen.is_empty())
}

fn unless_nobody<T>(answer: Result<T, Error>) -> Result<Option<T>, Error> {
    match answer {
        Err(error) if error.code().is_some_and(|code| NOBODY.contains(&code)) => Ok(None),
        answer => answer.map(Some),
    }
}
