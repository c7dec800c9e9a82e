//! Matrix, one adapter for each account.

mod channels;
mod chat;
mod devices;
mod direct;
mod homeserver;
mod invites;
mod ledger;
mod login;
mod markup;
mod media;
mod members;
mod pills;
mod probe;
mod responder;
mod rooms;
mod said;
mod session;
mod shared;
mod signing;
mod timeline;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use matrix_sdk::Client;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::ruma::api::client::filter::FilterDefinition;
use matrix_sdk::ruma::api::error::ErrorKind;
use matrix_sdk::ruma::{OwnedUserId, RoomId, uint};
use tokio::time::Instant;

use chat::Chat;
use homeserver::Homeserver;
use invites::Invites;
use ledger::Ledger;
use rooms::Rooms;
use shared::Shared;
use timeline::Timeline;

use crate::{Adapter, Ending, Failure, Link, Place, Platform};

/// How long the server may hold a sync that has no news.
const LONG_POLL: Duration = Duration::from_secs(30);

/// The adapter for one account.
pub struct Matrix {
    account: Account,
    client: Option<Client>,
    /// Nothing is left to try for the signing of this client's device.
    is_signing_settled: bool,
    shared: Arc<Shared>,
    /// When it was first run. What was said before is history.
    started: Option<Instant>,
    /// It outlasts a session, so that what is said between two is answered.
    timeline: Option<Timeline>,
    chat: Chat,
}

/// Changes the settings of a running [`Matrix`].
pub struct Remote(Arc<Shared>);

impl Remote {
    /// Takes the changes that need no new session. It changes nothing and gives false if the adapter must be made anew.
    pub fn apply(&self, new: &dicegate_config::Matrix) -> bool {
        let mut adapted = self.0.settings.borrow().clone();
        (adapted.invites_from, adapted.relays, adapted.notices) =
            (new.invites_from.clone(), new.relays.clone(), new.notices);
        let is_enough = adapted == *new;
        self.0.settings.send_if_modified(|old| is_enough && std::mem::replace(old, adapted) != *new);
        is_enough
    }
}

struct Account {
    name: String,
    user: OwnedUserId,
    settings: dicegate_config::Matrix,
    /// Holds the session, the recovery key, the store of keys and the ledger.
    folder: PathBuf,
}

impl Matrix {
    /// Prepares the adapter, which keeps its session under `state_dir`.
    pub fn new(name: &str, settings: &dicegate_config::Matrix, state_dir: &Path) -> Result<Self, Failure> {
        let user = settings
            .user
            .parse()
            .map_err(|cause| Failure::Lasting(format!("`matrix.{name}.user` is no user id: {cause}")))?;
        let account = Account {
            name: name.to_owned(),
            user,
            settings: settings.clone(),
            folder: state_dir.join("matrix").join(name),
        };
        let shared = Arc::new(Shared::new(settings.clone()));
        let chat = Chat::new(Arc::clone(&shared));
        Ok(Self { account, client: None, is_signing_settled: false, shared, started: None, timeline: None, chat })
    }

    /// The way to change its settings once it runs.
    pub fn remote(&self) -> Remote {
        Remote(Arc::clone(&self.shared))
    }

    /// Syncs until that fails. `Client::sync` is not used, as it sleeps a second between quick syncs.
    async fn listen(&mut self, link: &Link) -> Result<Ending, Failure> {
        let started = *self.started.get_or_insert_with(Instant::now);
        let client = match &self.client {
            Some(client) => client.clone(),
            None => self.client.insert(session::open(&self.account).await?).clone(),
        };
        let clock = Homeserver::of(&client).clock(&client.access_token().unwrap_or_default()).await?;
        let timeline = match &mut self.timeline {
            Some(timeline) => timeline,
            none => {
                let ledger = Ledger::open(self.account.folder.join("heard"), clock.at(started));
                none.insert(Timeline::new(ledger.map_err(|cause| session::unusable(&self.account, &cause))?))
            }
        };
        let mut settings = self.shared.settings.subscribe();
        let mut invites = Invites::new(&self.account, &settings.borrow_and_update());
        let mut rooms = Rooms::new(&self.account.name, self.shared.direct_rooms.clone());
        let mut wait = Duration::ZERO;
        loop {
            let reconsider = async {
                while settings.changed().await.is_ok() {
                    invites = Invites::new(&self.account, &settings.borrow_and_update());
                    invites.answer(&client, [].into_iter()).await;
                }
                std::future::pending().await
            };
            let synced = tokio::select! {
                synced = client.sync_once(sync_settings(wait)) => synced,
                never = reconsider => never,
            };
            let response = match synced {
                Ok(response) => response,
                Err(error) => return Err(self.explain(&client, &error).await),
            };
            self.shared.client.send_replace(Some(client.clone()));
            invites.answer(&client, response.rooms.invited.keys()).await;
            rooms.tend(&client, &response, link).await;
            for news in timeline.news(&client, &response, clock.now()).await {
                self.chat.deliver(&news, link).await;
            }
            // The first sync has published the device's keys, so now they can be signed.
            if wait.is_zero() && !self.is_signing_settled {
                self.is_signing_settled = signing::settle(&self.account, &client).await;
            }
            link.set_connected(true);
            wait = LONG_POLL;
        }
    }

    async fn explain(&mut self, client: &Client, error: &matrix_sdk::Error) -> Failure {
        if !matches!(error.client_api_error_kind(), Some(ErrorKind::UnknownToken { .. })) {
            return Failure::passing(&format!("cannot sync with the homeserver at {}", client.homeserver()), error);
        }
        self.shared.client.send_replace(None);
        self.close().await;
        Failure::Passing("the homeserver ended the session".into())
    }

    async fn close(&mut self) {
        self.is_signing_settled = false;
        if let Some(client) = self.client.take() {
            session::close(&client).await;
        }
    }
}

fn sync_settings(wait: Duration) -> SyncSettings {
    let mut filter = FilterDefinition::default();
    // By default a sync brings a room's last 10 events, and the rest of a burst would have to be fetched.
    filter.room.timeline.limit = Some(uint!(500));
    filter.room.ephemeral.not_types = vec!["*".to_owned()];
    filter.presence.not_types = vec!["*".to_owned()];
    SyncSettings::new().timeout(wait).filter(filter.into())
}

fn place(room: &RoomId) -> Place {
    Place::new(Platform::Matrix, room)
}

#[async_trait]
impl Adapter for Matrix {
    fn platform(&self) -> Platform {
        Platform::Matrix
    }

    fn name(&self) -> &str {
        &self.account.name
    }

    async fn run(&mut self, link: &Link) -> Result<Ending, Failure> {
        crate::crypto_provider();
        if let Some(ending) = link.unless_stopped(self.listen(link)).await {
            return ending;
        }
        self.close().await;
        Ok(Ending::Stopped)
    }

    async fn probe(&mut self) -> Result<Vec<String>, Failure> {
        crate::crypto_provider();
        probe::probe(&self.account).await
    }
}
