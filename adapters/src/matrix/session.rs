//! Logs in once, and keeps the session: homeservers ration logins, and each may be a new device.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::{Client, SessionMeta, SessionTokens};

use super::homeserver::{Homeserver, Owner, Standing};
use super::{Account, login};
use crate::Failure;

pub(super) async fn open(account: &Account) -> Result<Client, Failure> {
    let homeserver = Homeserver::find(account).await?;
    let saved = saved(account)?;
    let session = match &account.settings.token {
        Some(token) => session_of(account, &homeserver, token.expose()).await?,
        None => by_password(account, &homeserver, saved.clone()).await?,
    };
    let earlier = saved.map(|saved| saved.meta);
    // A store holds one device's keys, and opens for no other.
    if earlier.as_ref() != Some(&session.meta) {
        clear(account).map_err(|cause| unusable(account, &cause))?;
    }
    // It may have been copied or restored.
    #[cfg(unix)]
    fs::set_permissions(&account.folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .map_err(|cause| unusable(account, &cause))?;
    write(account, &session).map_err(|cause| unusable(account, &cause))?;
    let replaced = earlier.filter(|earlier| *earlier != session.meta && account.settings.password.is_some());
    let builder = homeserver.builder().sqlite_store(account.folder.join("store"), None);
    let client = builder.build().await.map_err(|cause| unusable(account, &cause))?;
    client.restore_session(session).await.map_err(|cause| unusable(account, &cause))?;
    if let Some(replaced) = replaced {
        login::retire(account, &client, &replaced.device_id).await;
    }
    Ok(client)
}

/// Closes the store. Replies under way keep a client alive, and its successor must be the store's only writer.
pub(super) async fn close(client: &Client) {
    if let Err(error) = client.pause().await {
        tracing::warn!("cannot close the store of a Matrix session: {error}");
    }
}

/// The session that an earlier run left for this user.
pub(super) fn saved(account: &Account) -> Result<Option<MatrixSession>, Failure> {
    Ok(read(account).map_err(|cause| unusable(account, &cause))?.filter(|saved| saved.meta.user_id == account.user))
}

async fn by_password(
    account: &Account,
    homeserver: &Homeserver,
    saved: Option<MatrixSession>,
) -> Result<MatrixSession, Failure> {
    // A device cannot change its keys, so one that has lost them gives way to a new one.
    let device = match saved.filter(|_| account.folder.join("store").exists()) {
        Some(saved) => match homeserver.standing(&saved.tokens.access_token).await? {
            Standing::Valid(_) => return Ok(saved),
            Standing::Lapsed => Some(saved.meta.device_id),
            Standing::Unknown => None,
        },
        None => None,
    };
    login::log_in(account, homeserver, device, "dicegate").await
}

pub(super) async fn session_of(
    account: &Account,
    homeserver: &Homeserver,
    token: &str,
) -> Result<MatrixSession, Failure> {
    let name = &account.name;
    let Standing::Valid(Owner { user_id, device_id }) = homeserver.standing(token).await? else {
        return Err(Failure::Lasting(format!(
            "the homeserver refuses the token; check `matrix.{name}.token` and `user`"
        )));
    };
    if user_id != account.user {
        return Err(Failure::Lasting(format!("the token is {user_id}'s; change it, or `matrix.{name}.user`")));
    }
    let meta = SessionMeta { user_id, device_id: device_id.unwrap_or_else(|| "DICEGATE".into()) };
    Ok(MatrixSession { meta, tokens: SessionTokens { access_token: token.to_owned(), refresh_token: None } })
}

/// Replaces a file of the account's folder in one step. Only its owner can read it.
pub(super) fn write_secret(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut new = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(file))?;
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

fn write(account: &Account, session: &MatrixSession) -> io::Result<()> {
    write_secret(&file(account), &serde_json::to_vec(session)?)
}

/// Leaves a folder with no store in it.
fn clear(account: &Account) -> io::Result<()> {
    fs::create_dir_all(&account.folder)?;
    match fs::remove_dir_all(account.folder.join("store")) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        _ => Ok(()),
    }
}

pub(super) fn unusable(account: &Account, cause: &dyn std::error::Error) -> Failure {
    Failure::passing(&format!("cannot keep the session in {} (under `state_dir`)", account.folder.display()), cause)
}
