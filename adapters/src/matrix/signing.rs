//! Cross-signing, without which clients warn of the bot's device, or keep their keys from it.
//!
//! The first install makes the account's signing keys, and leaves them on the homeserver under a
//! recovery key. A later device fetches them with that key, and signs itself.

use std::path::PathBuf;
use std::time::Duration;

use matrix_sdk::Client;
use matrix_sdk::encryption::secret_storage::{SecretStorageError, SecretStore};
use matrix_sdk::ruma::api::client::keys::get_keys;

use super::{Account, login, session};
use crate::adapter::root_cause;

const TIME_TO_SETTLE: Duration = Duration::from_secs(60);

type Fault = Box<dyn std::error::Error + Send + Sync>;

/// Has the device signed if it can be, and logs why not. It gives false if another try may help.
pub(super) async fn settle(account: &Account, client: &Client) -> bool {
    let name = &account.name;
    let signed = tokio::time::timeout(TIME_TO_SETTLE, sign(account, client)).await;
    let signed = signed.unwrap_or_else(|late| Err(late.into()));
    if let Err(fault) = &signed {
        tracing::warn!(
            name,
            "cannot set up cross-signing: {}; trying again at the next connection",
            root_cause(&**fault)
        );
    }
    signed.is_ok()
}

/// Whether the homeserver has signing keys for the account. The store may hold some that never reached it.
pub(super) async fn has_identity(account: &Account, client: &Client) -> Result<bool, Fault> {
    let mut request = get_keys::v3::Request::new();
    request.device_keys.insert(account.user.clone(), Vec::new());
    Ok(client.send(request).await?.master_keys.contains_key(&account.user))
}

/// The account's secrets on the homeserver, or else what the operator must do to open them.
pub(super) async fn open_secrets(account: &Account, client: &Client) -> Result<Result<SecretStore, String>, Fault> {
    let set = account.settings.recovery_key.as_ref().map(|key| key.expose().to_owned());
    let keys: Vec<_> = set.into_iter().chain(saved_key(account).filter(|key| !key.is_empty())).collect();
    for key in &keys {
        match client.encryption().secret_storage().open_secret_store(key).await {
            Ok(secrets) => return Ok(Ok(secrets)),
            Err(SecretStorageError::Sdk(error)) => return Err(error.into()),
            Err(_) => {}
        }
    }
    let cause = if keys.is_empty() { "the account has signing keys already" } else { "the recovery key does not fit" };
    Ok(Err(format!(
        "the bot's device cannot be signed, as {cause}; set `matrix.{}.recovery_key` to the account's",
        account.name
    )))
}

async fn sign(account: &Account, client: &Client) -> Result<(), Fault> {
    let encryption = client.encryption();
    encryption.wait_for_e2ee_initialization_tasks().await;
    if !has_identity(account, client).await? {
        make_identity(account, client).await?;
    }
    // This drops the private keys in the store if somebody has replaced the account's.
    encryption.request_user_identity(&account.user).await?;
    if !has_signing_keys(client).await {
        match open_secrets(account, client).await? {
            Ok(secrets) => secrets.import_secrets().await?,
            Err(advice) => {
                tracing::warn!(name = account.name, "{advice}");
                return Ok(());
            }
        }
    }
    if let Some(device) = encryption.get_own_device().await?.filter(|device| !device.is_cross_signed_by_owner()) {
        device.verify().await?;
    }
    // An empty file is left by a stop between making a key and saving it.
    let is_unsaved = saved_key(account).is_some_and(|key| key.is_empty());
    if has_signing_keys(client).await && (is_unsaved || !encryption.secret_storage().is_enabled().await?) {
        make_recovery_key(account, client).await?;
    }
    Ok(())
}

async fn has_signing_keys(client: &Client) -> bool {
    client.encryption().cross_signing_status().await.is_some_and(|status| status.is_complete())
}

/// Older homeservers ask for the password again.
async fn make_identity(account: &Account, client: &Client) -> Result<(), Fault> {
    let Err(error) = client.encryption().bootstrap_cross_signing(None).await else { return Ok(()) };
    let password = error.as_uiaa_response().and_then(|asked| login::password_again(account, asked.session.clone()));
    Ok(client.encryption().bootstrap_cross_signing(Some(password.ok_or(error)?)).await?)
}

async fn make_recovery_key(account: &Account, client: &Client) -> Result<(), Fault> {
    let file = key_file(account);
    session::write_secret(&file, b"")?;
    let key = client.encryption().secret_storage().create_secret_store().await?.secret_storage_key();
    session::write_secret(&file, format!("{key}\n").as_bytes())?;
    tracing::info!(name = account.name, "cross-signing is set up; keep a copy of {}", file.display());
    Ok(())
}

fn saved_key(account: &Account) -> Option<String> {
    std::fs::read_to_string(key_file(account)).ok().map(|key| key.trim().to_owned())
}

fn key_file(account: &Account) -> PathBuf {
    account.folder.join("recovery-key")
}
