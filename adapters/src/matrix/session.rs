//! Logs in once, and keeps the session: homeservers ration logins, and each is a new device.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::ruma::api::error::ErrorKind;
use matrix_sdk::ruma::{OwnedDeviceId, OwnedUserId};
use matrix_sdk::{Client, ClientBuilder, SessionMeta, SessionTokens};

use super::Account;
use crate::Failure;

const TIME_TO_ANSWER: Duration = Duration::from_secs(30);
/// The SDK retries a request that the network lost only if there is a limit.
const RETRIES: usize = 3;

pub(super) async fn open(account: &Account) -> Result<Client, Failure> {
    let saved = saved(account)?;
    let session = match &account.settings.token {
        Some(token) => Some(session_of(account, token.expose()).await?),
        None => saved.clone(),
    };
    // A store holds one device's keys, and opens for no other.
    if session.is_none() || session.as_ref().map(|session| &session.meta) != saved.as_ref().map(|saved| &saved.meta) {
        clear(account).map_err(|cause| unusable(account, &cause))?;
    }
    let builder = builder(account).sqlite_store(account.folder.join("store"), None);
    let client = builder.build().await.map_err(|cause| unusable(account, &cause))?;
    match session {
        Some(session) => client.restore_session(session).await.map_err(|cause| unusable(account, &cause))?,
        None => log_in(account, &client, "dicegate").await?,
    }
    write(account, &client).map_err(|cause| unusable(account, &cause))?;
    Ok(client)
}

pub(super) fn builder(account: &Account) -> ClientBuilder {
    let requests = RequestConfig::new().timeout(TIME_TO_ANSWER).retry_limit(RETRIES);
    let builder = Client::builder().homeserver_url(&account.settings.homeserver).request_config(requests);
    // The bot reads no history, so it wants no keys to any.
    builder.with_enable_share_history_on_invite(false)
}

/// The session that an earlier run left for this user.
pub(super) fn saved(account: &Account) -> Result<Option<MatrixSession>, Failure> {
    Ok(read(account).map_err(|cause| unusable(account, &cause))?.filter(|saved| saved.meta.user_id == account.user))
}

/// The homeserver no longer knows the session. With a password, the next attempt logs in anew.
pub(super) fn ended(account: &Account) -> Failure {
    if account.settings.token.is_some() {
        return refused(account, "token");
    }
    match fs::remove_file(file(account)) {
        Ok(()) => Failure::Passing("the homeserver ended the session".into()),
        Err(cause) => unusable(account, &cause),
    }
}

pub(super) async fn log_in(account: &Account, client: &Client, device_name: &str) -> Result<(), Failure> {
    let password = account.settings.password.as_ref().map_or("", |password| password.expose());
    match client.matrix_auth().login_username(&account.user, password).initial_device_display_name(device_name).await {
        Ok(_) => Ok(()),
        Err(error)
            if matches!(error.client_api_error_kind(), Some(ErrorKind::Forbidden | ErrorKind::UserDeactivated)) =>
        {
            Err(refused(account, "password"))
        }
        Err(error) => Err(Failure::passing("cannot log in to the homeserver", &error)),
    }
}

/// Asks whose a token is. The SDK cannot: it sends no token until it is told the device.
pub(super) async fn session_of(account: &Account, token: &str) -> Result<MatrixSession, Failure> {
    #[derive(serde::Deserialize)]
    struct Owner {
        user_id: OwnedUserId,
        device_id: Option<OwnedDeviceId>,
    }
    let unreachable = |cause: matrix_sdk::reqwest::Error| Failure::passing("cannot reach the homeserver", &cause);
    let url =
        format!("{}/_matrix/client/v3/account/whoami", account.settings.homeserver.as_str().trim_end_matches('/'));
    let http = matrix_sdk::reqwest::Client::builder().timeout(TIME_TO_ANSWER).build().map_err(unreachable)?;
    let response = http.get(url).bearer_auth(token).send().await.map_err(unreachable)?;
    if response.status() == 401 {
        return Err(refused(account, "token"));
    }
    let body = response.error_for_status().map_err(unreachable)?.bytes().await.map_err(unreachable)?;
    let Owner { user_id, device_id } =
        serde_json::from_slice(&body).map_err(|cause| Failure::passing("this is no homeserver", &cause))?;
    if user_id != account.user {
        return Err(Failure::Lasting(format!(
            "the token is {user_id}'s; change it, or `matrix.{}.user`",
            account.name
        )));
    }
    let meta = SessionMeta { user_id, device_id: device_id.unwrap_or_else(|| "DICEGATE".into()) };
    Ok(MatrixSession { meta, tokens: SessionTokens { access_token: token.to_owned(), refresh_token: None } })
}

/// Replaces a file of the account's folder in one step. Only its owner can read it.
pub(super) fn write_secret(account: &Account, file: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut new = tempfile::NamedTempFile::new_in(&account.folder)?;
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(file).map(drop).map_err(|failed| failed.error)
}

fn file(account: &Account) -> PathBuf {
    account.folder.join("session.json")
}

fn read(account: &Account) -> io::Result<Option<MatrixSession>> {
    match fs::read(file(account)) {
        Ok(bytes) => serde_json::from_slice(&bytes)
            .map(Some)
            .map_err(|_| io::Error::other("session.json is damaged; remove it to log in anew")),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(cause),
    }
}

fn write(account: &Account, client: &Client) -> io::Result<()> {
    write_secret(account, &file(account), &serde_json::to_vec(&client.matrix_auth().session())?)
}

/// Leaves a folder with no store in it, which only its owner can open.
fn clear(account: &Account) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&account.folder)?;
    match fs::remove_dir_all(account.folder.join("store")) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        _ => Ok(()),
    }
}

fn refused(account: &Account, secret: &str) -> Failure {
    Failure::Lasting(format!(
        "the homeserver refuses the {secret}; check `matrix.{}.{secret}` and `user`",
        account.name
    ))
}

fn unusable(account: &Account, cause: &dyn std::error::Error) -> Failure {
    Failure::passing(&format!("cannot keep the session in {} (under `state_dir`)", account.folder.display()), cause)
}
