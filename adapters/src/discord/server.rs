//! What is remembered of one server: its channels' names, where its threads lie, and who may do what.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use tokio::time::Instant;
use twilight_model::guild::Permissions;

use super::wire::{self, ChannelId, Overwrite, RoleId, ServerId, Thread, UserId};

/// What a channel's overwrites may change, of all that bears on the bot.
const OF_A_CHANNEL: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::MANAGE_CHANNELS)
    .union(Permissions::MANAGE_THREADS);
const OF_A_ROLE: Permissions = OF_A_CHANNEL.union(Permissions::MANAGE_GUILD).union(Permissions::ADMINISTRATOR);
/// Discord allows a server far fewer active threads, but does not always tell when one is archived.
const MOST_THREADS: usize = 20_000;
/// After Discord has forbidden a post, none is tried there for so long, unless permissions change.
const SILENCE: Duration = Duration::from_secs(60);

/// Roles and overwrites that have no bearing on the bot take no room.
pub(super) struct Server {
    id: ServerId,
    owner: Option<UserId>,
    /// The role that Discord made for the bot. It has the bot's name, so players mention it by mistake.
    pub managed_role: Option<RoleId>,
    own_roles: Option<Vec<RoleId>>,
    roles: HashMap<RoleId, Permissions>,
    /// With the threads that are not archived.
    names: HashMap<ChannelId, Box<str>>,
    overwrites: HashMap<ChannelId, Vec<Overwrite>>,
    /// The oldest first.
    threads: BTreeMap<ChannelId, Thread>,
    silenced_until: HashMap<ChannelId, Instant>,
}

impl Server {
    pub fn new(id: ServerId) -> Self {
        Self {
            id,
            owner: None,
            managed_role: None,
            own_roles: None,
            roles: HashMap::new(),
            names: HashMap::new(),
            overwrites: HashMap::new(),
            threads: BTreeMap::new(),
            silenced_until: HashMap::new(),
        }
    }

    pub fn update(&mut self, news: wire::Server, own_id: Option<UserId>) {
        self.owner = news.owner_id.or(self.owner);
        if let Some(roles) = news.roles {
            self.roles.clear();
            roles.into_iter().for_each(|role| self.set_role(role, own_id));
        }
        news.members.into_iter().for_each(|member| self.set_member(member, own_id));
        news.channels.into_iter().chain(news.threads).for_each(|channel| self.set_channel(channel));
    }

    /// Only the bot itself is remembered.
    pub fn set_member(&mut self, member: wire::Member, own_id: Option<UserId>) {
        if member.user.is_some_and(|user| Some(user.id) == own_id) {
            self.own_roles = Some(member.roles);
            self.silenced_until.clear();
        }
    }

    pub fn set_role(&mut self, role: wire::Role, own_id: Option<UserId>) {
        if own_id.is_some() && role.tags.and_then(|tags| tags.bot_id) == own_id {
            self.managed_role = Some(role.id);
        }
        self.remove_role(role.id);
        if let Some(permissions) = role.permissions.filter(|permissions| permissions.intersects(OF_A_ROLE)) {
            self.roles.insert(role.id, permissions);
        }
    }

    pub fn remove_role(&mut self, role: RoleId) {
        self.roles.remove(&role);
        self.silenced_until.clear();
    }

    pub fn set_channel(&mut self, mut channel: wire::Channel) {
        let id = channel.id;
        self.forget(id);
        if channel.thread().is_none() {
            self.silenced_until.clear();
        }
        if channel.is_archived() || channel.is_category() {
            return;
        }
        self.threads.extend(channel.thread().map(|thread| (id, thread)));
        self.names.extend(channel.name.map(|name| (id, name)));
        channel.permission_overwrites.retain(|overwrite| (overwrite.allow | overwrite.deny).intersects(OF_A_CHANNEL));
        if !channel.permission_overwrites.is_empty() {
            channel.permission_overwrites.shrink_to_fit();
            self.overwrites.insert(id, channel.permission_overwrites);
        }
        if let Some((&oldest, _)) = self.threads.first_key_value().filter(|_| self.threads.len() > MOST_THREADS) {
            self.forget(oldest);
        }
    }

    /// Its threads go with it.
    pub fn remove_channel(&mut self, channel: ChannelId) {
        let threads = self.threads.iter().filter(|(_, thread)| thread.parent == channel).map(|(id, _)| *id);
        for id in threads.chain([channel]).collect::<Vec<_>>() {
            self.forget(id);
        }
    }

    pub fn thread(&self, channel: ChannelId) -> Option<Thread> {
        self.threads.get(&channel).copied()
    }

    pub fn name_of(&self, channel: ChannelId) -> Option<&str> {
        self.names.get(&channel).map(Box::as_ref)
    }

    pub fn channels(&self) -> impl Iterator<Item = (ChannelId, &str)> {
        self.names.iter().map(|(id, name)| (*id, name.as_ref()))
    }

    /// In a channel that is not a thread. Discord's order is: the roles together, then the channel's
    /// overwrites for everyone, for the roles together, and for the member.
    pub fn permissions(&self, channel: ChannelId, user: UserId, roles: &[RoleId]) -> Permissions {
        let everyone: RoleId = self.id.cast();
        let granted = roles.iter().chain([&everyone]).filter_map(|role| self.roles.get(role));
        let mut permissions: Permissions = granted.copied().collect();
        if self.owner == Some(user) || permissions.contains(Permissions::ADMINISTRATOR) {
            return Permissions::all();
        }
        let overwrites = self.overwrites.get(&channel).map_or(&[][..], Vec::as_slice);
        let mut apply = |concerns: &dyn Fn(RoleId) -> bool| {
            let overwrites = overwrites.iter().filter(|overwrite| concerns(overwrite.id.cast()));
            overwrites.clone().for_each(|overwrite| permissions.remove(overwrite.deny & OF_A_CHANNEL));
            overwrites.for_each(|overwrite| permissions.insert(overwrite.allow & OF_A_CHANNEL));
        };
        apply(&|id| id == everyone);
        apply(&|id| id != everyone && roles.contains(&id));
        apply(&|id| id == user.cast());
        permissions
    }

    /// Whether Discord has told of any role or overwrite that shows the channel or hides it.
    pub fn tells_who_sees(&self, channel: ChannelId) -> bool {
        let overwrites = self.overwrites.get(&channel).into_iter().flatten().map(|each| each.allow | each.deny);
        self.roles
            .values()
            .copied()
            .chain(overwrites)
            .any(|permissions| permissions.contains(Permissions::VIEW_CHANNEL))
    }

    /// The bot's own, once Discord has told its roles.
    pub fn own_permissions(&self, channel: ChannelId, own_id: UserId) -> Option<Permissions> {
        Some(self.permissions(channel, own_id, self.own_roles.as_ref()?))
    }

    /// Notes that Discord has forbidden a post.
    pub fn silence(&mut self, channel: ChannelId) {
        let now = Instant::now();
        self.silenced_until.retain(|_, until| *until > now);
        self.silenced_until.insert(channel, now + SILENCE);
    }

    pub fn is_silenced(&self, channel: ChannelId) -> bool {
        self.silenced_until.get(&channel).is_some_and(|until| *until > Instant::now())
    }

    fn forget(&mut self, channel: ChannelId) {
        self.names.remove(&channel);
        self.overwrites.remove(&channel);
        self.threads.remove(&channel);
        self.silenced_until.remove(&channel);
    }
}
