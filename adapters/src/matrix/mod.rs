//! Matrix, one adapter for each account.

mod invites;
mod session;
mod style;
mod timeline;

use std::path::{Path, PathBuf};
use std::time::Duration;

use async_trait::async_trait;
use matrix_sdk::Client;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::ruma::api::client::filter::FilterDefinition;
use matrix_sdk::ruma::api::error::ErrorKind;
use matrix_sdk::ruma::{MilliSecondsSinceUnixEpoch, OwnedUserId, uint};

use invites::Invites;

use crate::{Adapter, Ending, Failure, Link, Platform};

/// How long the server may hold a sync that has no news.
const LONG_POLL: Duration = Duration::from_secs(30);

/// The adapter for one account.
pub struct Matrix {
    account: Account,
    client: Option<Client>,
    /// When the adapter was made, until its first sync has passed over all that is older. Later
    /// syncs bring only news, so the server's clock does not have to agree with ours.
    started: Option<MilliSecondsSinceUnixEpoch>,
}

struct Account {
    name: String,
    user: OwnedUserId,
    settings: dicegate_config::Matrix,
    /// Holds the session and the store of keys.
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
        Ok(Self { account, client: None, started: Some(MilliSecondsSinceUnixEpoch::now()) })
    }

    /// Syncs until that fails. `Client::sync` is not used, as it sleeps a second between quick syncs.
    async fn listen(&mut self, link: &Link) -> Result<Ending, Failure> {
        let client = match &self.client {
            Some(client) => client.clone(),
            None => self.client.insert(session::open(&self.account).await?).clone(),
        };
        let mut invites = Invites::new(&self.account);
        let mut wait = Duration::ZERO;
        loop {
            let response = match client.sync_once(sync_settings(wait)).await {
                Ok(response) => response,
                Err(error) => return Err(self.explain(&error)),
            };
            invites.answer(&client, response.rooms.invited.keys()).await;
            let started = self.started.take();
            for (id, update) in &response.rooms.joined {
                if let Some(room) = client.get_room(id) {
                    timeline::deliver(&room, &update.timeline.events, started, link).await;
                }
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
        self.started = Some(MilliSecondsSinceUnixEpoch::now());
        session::ended(&self.account)
    }
}

fn sync_settings(wait: Duration) -> SyncSettings {
    let mut filter = FilterDefinition::default();
    // By default a sync brings a room's last 10 events, and a burst of rolls would lose the rest.
    filter.room.timeline.limit = Some(uint!(500));
    filter.room.ephemeral.not_types = vec!["*".to_owned()];
    filter.presence.not_types = vec!["*".to_owned()];
    SyncSettings::new().timeout(wait).filter(filter.into())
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
}
