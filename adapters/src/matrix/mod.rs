//! Matrix, one adapter for each account.

mod direct;
mod invites;
mod media;
mod members;
mod probe;
mod responder;
mod rooms;
mod session;
mod signing;
mod timeline;

use std::path::{Path, PathBuf};
use std::time::Duration;

use async_trait::async_trait;
use matrix_sdk::Client;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::ruma::api::client::filter::FilterDefinition;
use matrix_sdk::ruma::api::error::ErrorKind;
use matrix_sdk::ruma::{OwnedUserId, RoomId, uint};

use direct::DirectRooms;
use invites::Invites;
use rooms::Rooms;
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
    direct_rooms: DirectRooms,
    timeline: Timeline,
}

struct Account {
    name: String,
    user: OwnedUserId,
    settings: dicegate_config::Matrix,
    /// Holds the session, the recovery key and the store of keys.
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
        let direct_rooms = DirectRooms::default();
        let timeline = Timeline::new(direct_rooms.clone());
        Ok(Self { account, client: None, is_signing_settled: false, direct_rooms, timeline })
    }

    /// Syncs until that fails. `Client::sync` is not used, as it sleeps a second between quick syncs.
    async fn listen(&mut self, link: &Link) -> Result<Ending, Failure> {
        let client = match &self.client {
            Some(client) => client.clone(),
            None => self.client.insert(session::open(&self.account).await?).clone(),
        };
        let mut invites = Invites::new(&self.account);
        let mut rooms = Rooms::new(&self.account.name, self.direct_rooms.clone());
        let mut wait = Duration::ZERO;
        loop {
            let response = match client.sync_once(sync_settings(wait)).await {
                Ok(response) => response,
                Err(error) => return Err(self.explain(&error)),
            };
            invites.answer(&client, response.rooms.invited.keys()).await;
            rooms.tend(&client, &response, link).await;
            self.timeline.deliver(&client, &response, link).await;
            // The first sync has published the device's keys, so now they can be signed.
            if wait.is_zero() && !self.is_signing_settled {
                self.is_signing_settled = signing::settle(&self.account, &client).await;
            }
            link.set_connected(true);
            wait = LONG_POLL;
        }
    }

    fn explain(&mut self, error: &matrix_sdk::Error) -> Failure {
        if !matches!(error.client_api_error_kind(), Some(ErrorKind::UnknownToken { .. })) {
            return Failure::passing("cannot sync with the homeserver", error);
        }
        self.client = None;
        self.is_signing_settled = false;
        self.timeline = Timeline::new(self.direct_rooms.clone());
        session::ended(&self.account)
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
        link.unless_stopped(self.listen(link)).await.unwrap_or(Ok(Ending::Stopped))
    }

    async fn probe(&mut self) -> Result<Vec<String>, Failure> {
        crate::crypto_provider();
        probe::probe(&self.account).await
    }
}
