//! What is remembered of each server: enough to tell where a thread lies, and who manages what.

use std::collections::{BTreeMap, HashMap};

use twilight_model::guild::Permissions;

use super::wire::{self, ChannelId, Member, Overwrite, RoleId, ServerId, UserId};
use crate::Rights;

const MANAGES_SERVER: Permissions = Permissions::MANAGE_GUILD.union(Permissions::ADMINISTRATOR);
const MANAGES_CHANNEL: Permissions = Permissions::MANAGE_CHANNELS;
/// Discord allows a server far fewer active threads, but does not always tell when one is archived.
const MOST_THREADS: usize = 20_000;

#[derive(Default)]
pub(super) struct Servers(HashMap<ServerId, Server>);

/// Roles and channels that have no bearing on management, as most have not, take no room.
#[derive(Default)]
struct Server {
    owner: Option<UserId>,
    /// The role that Discord made for the bot. It has the bot's name, so players mention it by mistake.
    own_role: Option<RoleId>,
    roles: HashMap<RoleId, Permissions>,
    overwrites: HashMap<ChannelId, Vec<Overwrite>>,
    /// The channel of each thread that is not archived, the oldest first.
    threads: BTreeMap<ChannelId, ChannelId>,
}

impl Servers {
    /// Takes in a gateway event, if it is about servers.
    pub fn update(&mut self, name: &str, event: &str, own_id: Option<UserId>) -> serde_json::Result<()> {
        match name {
            "GUILD_CREATE" | "GUILD_UPDATE" => {
                let news: wire::Server = wire::data(event)?;
                if name == "GUILD_CREATE" {
                    self.0.remove(&news.id);
                }
                self.server(news.id).update(news, own_id);
            }
            "GUILD_DELETE" => drop(self.0.remove(&wire::data::<wire::Server>(event)?.id)),
            "GUILD_ROLE_CREATE" | "GUILD_ROLE_UPDATE" | "GUILD_ROLE_DELETE" => {
                let change: wire::RoleChange = wire::data(event)?;
                let server = self.server(change.guild_id);
                if let Some(deleted) = change.role_id {
                    server.roles.remove(&deleted);
                }
                change.role.into_iter().for_each(|role| server.set_role(role, own_id));
            }
            "CHANNEL_CREATE" | "CHANNEL_UPDATE" | "THREAD_CREATE" | "THREAD_UPDATE" => {
                let channel: wire::Channel = wire::data(event)?;
                if let Some(server) = channel.guild_id {
                    self.server(server).set_channel(channel);
                }
            }
            "CHANNEL_DELETE" | "THREAD_DELETE" => {
                let channel: wire::Channel = wire::data(event)?;
                if let Some(server) = channel.guild_id.and_then(|server| self.0.get_mut(&server)) {
                    server.overwrites.remove(&channel.id);
                    server.threads.retain(|thread, parent| channel.id != *thread && channel.id != *parent);
                }
            }
            "THREAD_LIST_SYNC" => {
                let list: wire::ThreadList = wire::data(event)?;
                let server = self.server(list.guild_id);
                list.threads.into_iter().for_each(|thread| server.set_channel(thread));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn thread_of(&self, server: ServerId, channel: ChannelId) -> Option<ChannelId> {
        self.0.get(&server)?.threads.get(&channel).copied()
    }

    pub fn own_role(&self, server: ServerId) -> Option<RoleId> {
        self.0.get(&server)?.own_role
    }

    /// What a member may manage in a channel, which is not a thread.
    pub fn rights(&self, server: ServerId, channel: ChannelId, user: UserId, member: &Member) -> Rights {
        let worked_out = || Some(self.0.get(&server)?.permissions(server.cast(), channel, user, &member.roles));
        match member.permissions.or_else(worked_out) {
            Some(permissions) if permissions.intersects(MANAGES_SERVER) => Rights::Server,
            Some(permissions) if permissions.contains(MANAGES_CHANNEL) => Rights::Channel,
            _ => Rights::Player,
        }
    }

    fn server(&mut self, id: ServerId) -> &mut Server {
        self.0.entry(id).or_default()
    }
}

impl Server {
    fn update(&mut self, news: wire::Server, own_id: Option<UserId>) {
        self.owner = news.owner_id.or(self.owner);
        if let Some(roles) = news.roles {
            self.roles.clear();
            roles.into_iter().for_each(|role| self.set_role(role, own_id));
        }
        news.channels.into_iter().chain(news.threads).for_each(|channel| self.set_channel(channel));
    }

    fn set_role(&mut self, role: wire::Role, own_id: Option<UserId>) {
        if own_id.is_some() && role.tags.and_then(|tags| tags.bot_id) == own_id {
            self.own_role = Some(role.id);
        }
        match role.permissions.filter(|permissions| permissions.intersects(MANAGES_SERVER | MANAGES_CHANNEL)) {
            Some(permissions) => self.roles.insert(role.id, permissions),
            None => self.roles.remove(&role.id),
        };
    }

    fn set_channel(&mut self, channel: wire::Channel) {
        match channel.thread_of().filter(|_| !channel.is_archived()) {
            Some(parent) => self.threads.insert(channel.id, parent),
            None => self.threads.remove(&channel.id),
        };
        if self.threads.len() > MOST_THREADS {
            self.threads.pop_first();
        }
        let mut overwrites = channel.permission_overwrites;
        overwrites.retain(|overwrite| (overwrite.allow | overwrite.deny).contains(MANAGES_CHANNEL));
        overwrites.shrink_to_fit();
        if overwrites.is_empty() {
            self.overwrites.remove(&channel.id);
        } else {
            self.overwrites.insert(channel.id, overwrites);
        }
    }

    /// In Discord's order: the roles together, then the channel's overwrites for everyone, for the
    /// roles together, and for the member.
    fn permissions(&self, everyone: RoleId, channel: ChannelId, user: UserId, roles: &[RoleId]) -> Permissions {
        if self.owner == Some(user) {
            return Permissions::all();
        }
        let granted = roles.iter().chain([&everyone]).filter_map(|role| self.roles.get(role));
        let mut permissions: Permissions = granted.copied().collect();
        let overwrites = self.overwrites.get(&channel).map_or(&[][..], Vec::as_slice);
        let mut apply = |concerns: &dyn Fn(RoleId) -> bool| {
            let overwrites = overwrites.iter().filter(|overwrite| concerns(overwrite.id.cast()));
            overwrites.clone().for_each(|overwrite| permissions.remove(overwrite.deny & MANAGES_CHANNEL));
            overwrites.for_each(|overwrite| permissions.insert(overwrite.allow & MANAGES_CHANNEL));
        };
        apply(&|id| id == everyone);
        apply(&|id| id != everyone && roles.contains(&id));
        apply(&|id| id == user.cast());
        permissions
    }
}
