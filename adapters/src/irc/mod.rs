//! IRC, one adapter for each network.
//!
//! What is sent is the `irc` crate's commands. Its client is not used: that has no flood control, an
//! unbounded queue and no timeout on connecting, and it hides the bytes that tell Latin-1 from UTF-8.

mod aliases;
mod chat;
mod chores;
mod connection;
mod features;
mod history;
mod lag;
mod ledger;
mod line;
mod login;
mod notes;
mod origin;
mod outbox;
mod parcel;
mod refusal;
mod roster;
mod route;
mod session;
mod tls;
mod turns;
mod wire;

use std::sync::Arc;

use async_trait::async_trait;
use dicegate_config::Irc as Settings;
use quick_cache::unsync::Cache;
use tokio::sync::{mpsc, watch};

use connection::Connection;
use login::Welcome;
use notes::Notes;
use outbox::Outbox;
use parcel::Request;
use roster::Roster;
use wire::Wire;

use crate::{Adapter, Ending, Failure, Link, Place, Platform, PlayerId};

const MOST_MESSAGE_IDS: usize = 10_000;
/// So many requests wait for the connection to take them. Any more wait in their channels.
const MOST_REQUESTS: usize = 64;

/// The adapter for one network.
pub struct Irc {
    network: Arc<Network>,
    remote: Remote,
    settings: watch::Receiver<Arc<Settings>>,
    tls: Option<Arc<rustls::ClientConfig>>,
    requests: mpsc::Receiver<Request>,
    outbox: Outbox,
    notes: Notes,
    /// The ids of the last messages, where the server gives ids.
    seen: Cache<String, ()>,
    has_logged_in: bool,
}

/// Changes the settings of a running [`Irc`].
#[derive(Clone)]
pub struct Remote(watch::Sender<Arc<Settings>>);

/// What the responders share with the connection.
struct Network {
    name: String,
    roster: watch::Sender<Roster>,
    requests: mpsc::Sender<Request>,
}

impl Irc {
    /// Prepares the adapter. It fails if a certificate cannot be read.
    pub fn new(name: &str, settings: &Settings) -> Result<Self, Failure> {
        let tls = settings.tls.then(|| tls::configure(name, settings)).transpose()?;
        let (remote, settings) = watch::channel(Arc::new(settings.clone()));
        let (sender, requests) = mpsc::channel(MOST_REQUESTS);
        let network = Arc::new(Network { name: name.to_owned(), roster: watch::Sender::default(), requests: sender });
        Ok(Self {
            notes: Notes::new(Arc::clone(&network)),
            network,
            remote: Remote(remote),
            settings,
            tls,
            requests,
            outbox: Outbox::new(name),
            seen: Cache::new(MOST_MESSAGE_IDS),
            has_logged_in: false,
        })
    }

    /// The way to change its settings once it runs.
    pub fn remote(&self) -> Remote {
        self.remote.clone()
    }

    async fn connect(&mut self) -> Result<(Wire, Welcome), Failure> {
        let settings = Arc::clone(&self.settings.borrow_and_update());
        let mut wire = Wire::connect(&settings.server, settings.port(), self.tls.clone()).await?;
        let mut welcome = login::register(&mut wire, &self.network.name, &settings, self.has_logged_in).await?;
        self.has_logged_in |= welcome.is_logged_in;
        // A nick that was set meanwhile is asked for as one that was taken is.
        welcome.nicks_tried += u32::from(self.settings.borrow().nick != settings.nick);
        Ok((wire, welcome))
    }

    /// Clears what is only true of a connection.
    fn disconnect(&mut self, link: &Link) {
        self.network.roster.send_modify(Roster::disconnect);
        if let lines @ 1.. = self.outbox.disconnect() {
            tracing::warn!(name = self.network.name, "the last {lines} line(s) of replies may not have arrived");
        }
        (0..self.outbox.take_losses()).for_each(|_| link.lost());
    }

    /// Gives up the replies that still wait.
    fn abandon(&mut self, link: &Link) {
        while let Ok(request) = self.requests.try_recv() {
            if let Request::Send(pieces) = request {
                self.outbox.add(pieces);
            }
        }
        if let lines @ 1.. = self.outbox.abandon() {
            tracing::warn!(name = self.network.name, "stopping with {lines} line(s) of replies unsent");
        }
        (0..self.outbox.take_losses()).for_each(|_| link.lost());
    }

    async fn connect_and_serve(&mut self, link: &Link) -> Result<Ending, Failure> {
        self.notes.notebook = link.notebook().cloned();
        let takes_invitations = !self.settings.borrow().invites_from.is_empty();
        self.notes.read(takes_invitations).await;
        let Some(connected) = link.unless_stopped(self.connect()).await else { return Ok(Ending::Stopped) };
        let (wire, welcome) = connected?;
        Connection::new(self, wire, welcome, link).run().await
    }
}

impl Remote {
    /// Joins and parts channels, and takes every other change that needs no new connection. It
    /// changes nothing and gives false if the adapter must be made anew, as one that has ended must.
    pub fn apply(&self, new: &Settings) -> bool {
        let old = Arc::clone(&self.0.borrow());
        let is_same_connection = (&old.server, old.port(), old.tls) == (&new.server, new.port(), new.tls)
            && (&old.ca_file, &old.password, old.sasl()) == (&new.ca_file, &new.password, new.sasl())
            && old.on_connect == new.on_connect
            && (&old.certificate_file, &old.certificate_key_file) == (&new.certificate_file, &new.certificate_key_file);
        is_same_connection && self.0.send(Arc::new(new.clone())).is_ok()
    }
}

impl Network {
    fn place(&self, name: &str) -> Place {
        Place::new(Platform::Irc, format_args!("{}/{name}", self.name))
    }

    fn id(&self, identity: &str) -> PlayerId {
        PlayerId::new(Platform::Irc, format_args!("{}/{identity}", self.name))
    }

    /// Who a player is on this network, if they are on it.
    fn identity_of<'a>(&self, player: &'a PlayerId) -> Option<&'a str> {
        player.on(Platform::Irc)?.strip_prefix(&self.name)?.strip_prefix('/')
    }
}

#[async_trait]
impl Adapter for Irc {
    fn platform(&self) -> Platform {
        Platform::Irc
    }

    fn name(&self) -> &str {
        &self.network.name
    }

    async fn run(&mut self, link: &Link) -> Result<Ending, Failure> {
        // The last run may have ended in a panic.
        self.disconnect(link);
        let ending = self.connect_and_serve(link).await;
        self.disconnect(link);
        if !matches!(ending, Err(Failure::Passing(_))) {
            self.abandon(link);
        }
        ending
    }

    async fn probe(&mut self) -> Result<Vec<String>, Failure> {
        let (mut wire, welcome) = self.connect().await?;
        wire.quit("dicegate was checking its settings").await?;
        Ok(remarks(&self.network.name, &self.settings.borrow(), &welcome))
    }
}

fn remarks(name: &str, settings: &Settings, welcome: &Welcome) -> Vec<String> {
    let has_accounts = welcome.capabilities.iter().any(|capability| capability.starts_with("account-"));
    let has_password = settings.password.is_some() || settings.sasl().is_some() || !settings.on_connect.is_empty();
    let remarks = [
        (welcome.is_logged_in, "the network accepts the bot's account".to_owned()),
        (welcome.nicks_tried > 0, format!("the nick {} is taken, perhaps by the running bot", settings.nick)),
        (has_password && !settings.tls, format!("the password is sent unencrypted; turn `irc.{name}.tls` on")),
        (!settings.on_connect.is_empty(), format!("`irc.{name}.on_connect` was not tried; the log shows its answers")),
        (!has_accounts, "the network tells no accounts, so players are known by nick, user and host".to_owned()),
        (
            settings.channels.is_empty() && settings.invites_from.is_empty(),
            format!("the bot will join no channel; set `irc.{name}.channels`"),
        ),
    ];
    remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect()
}
