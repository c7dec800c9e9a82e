//! The servers that the bot is in, kept current by the gateway's events.

use std::collections::HashMap;

use twilight_model::guild::Permissions;

use super::origin::Location;
use super::server::Server;
use super::wire::{self, ChannelId, Member, ServerId, UserId};
use crate::Rights;

const MANAGES_SERVER: Permissions = Permissions::MANAGE_GUILD.union(Permissions::ADMINISTRATOR);

#[derive(Default)]
pub(super) struct Servers(HashMap<ServerId, Server>);

impl Servers {
    /// Takes in a gateway event, if it is about servers.
    pub fn update(&mut self, name: &str, event: &str, own_id: Option<UserId>) -> serde_json::Result<()> {
        match name {
            "GUILD_CREATE" | "GUILD_UPDATE" => {
                let news: wire::Server = wire::data(event)?;
                if name == "GUILD_CREATE" {
                    self.0.remove(&news.id);
                }
                self.entry(news.id).update(news, own_id);
            }
            "GUILD_DELETE" => drop(self.0.remove(&wire::data::<wire::Server>(event)?.id)),
            "GUILD_MEMBER_UPDATE" => {
                let change: wire::MemberChange = wire::data(event)?;
                self.entry(change.guild_id).set_member(change.member, own_id);
            }
            "GUILD_ROLE_CREATE" | "GUILD_ROLE_UPDATE" | "GUILD_ROLE_DELETE" => {
                let change: wire::RoleChange = wire::data(event)?;
                let server = self.entry(change.guild_id);
                change.role_id.into_iter().for_each(|deleted| server.remove_role(deleted));
                change.role.into_iter().for_each(|role| server.set_role(role, own_id));
            }
            "CHANNEL_CREATE" | "CHANNEL_UPDATE" | "THREAD_CREATE" | "THREAD_UPDATE" => {
                let channel: wire::Channel = wire::data(event)?;
                if let Some(server) = channel.guild_id {
                    self.entry(server).set_channel(channel);
                }
            }
            "CHANNEL_DELETE" | "THREAD_DELETE" => {
                let channel: wire::Channel = wire::data(event)?;
                if let Some(server) = channel.guild_id.and_then(|server| self.0.get_mut(&server)) {
                    server.remove_channel(channel.id);
                }
            }
            "THREAD_LIST_SYNC" => {
                let list: wire::ThreadList = wire::data(event)?;
                let server = self.entry(list.guild_id);
                list.threads.into_iter().for_each(|thread| server.set_channel(thread));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn get(&self, server: Option<ServerId>) -> Option<&Server> {
        self.0.get(&server?)
    }

    pub fn entry(&mut self, id: ServerId) -> &mut Server {
        self.0.entry(id).or_insert_with(|| Server::new(id))
    }

    /// A channel that the bot is in.
    pub fn locate(&self, server: Option<ServerId>, channel: ChannelId) -> Location {
        let thread = self.get(server).and_then(|server| server.thread(channel));
        Location { server, channel, thread, has_bot: true }
    }

    /// The channels that `is_wanted` picks by id and name, less those that the bot cannot see.
    pub fn search(&self, own_id: UserId, is_wanted: impl Fn(ChannelId, &str) -> bool) -> Vec<Location> {
        let mut found = Vec::new();
        for (id, server) in &self.0 {
            let wanted = server.channels().filter(|(channel, name)| is_wanted(*channel, name));
            found.extend(wanted.map(|(channel, _)| self.locate(Some(*id), channel)).filter(|location| {
                let permissions = server.own_permissions(location.outer_channel(), own_id);
                permissions.is_none_or(|permissions| permissions.contains(Permissions::VIEW_CHANNEL))
            }));
        }
        found
    }

    pub fn permissions(&self, location: Location, user: UserId, member: &Member) -> Permissions {
        let worked_out = || Some(self.get(location.server)?.permissions(location.outer_channel(), user, &member.roles));
        member.permissions.or_else(worked_out).unwrap_or(Permissions::empty())
    }

    pub fn rights(&self, location: Location, user: UserId, member: &Member) -> Rights {
        match self.permissions(location, user, member) {
            permissions if permissions.intersects(MANAGES_SERVER) => Rights::Server,
            permissions if permissions.contains(Permissions::MANAGE_CHANNELS) => Rights::Channel,
            _ => Rights::Player,
        }
    }

    /// Whether the bot may post in a channel where it was just spoken to, as far as is known.
    pub fn may_post(&self, location: Location, own_id: Option<UserId>) -> bool {
        let Some(server) = self.get(location.server) else { return location.has_bot };
        let needed =
            if location.thread.is_some() { Permissions::SEND_MESSAGES_IN_THREADS } else { Permissions::SEND_MESSAGES };
        // It has heard the channel, so permissions that hide it are out of date, and Discord is left to judge.
        let is_forbidden = own_id
            .and_then(|own_id| server.own_permissions(location.outer_channel(), own_id))
            .is_some_and(|own| own.contains(Permissions::VIEW_CHANNEL) && !own.contains(needed));
        location.has_bot && !is_forbidden && !server.is_silenced(location.channel)
    }
}
