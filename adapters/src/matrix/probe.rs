//! Tries an account. It never opens the store, which a running daemon may be using.

use matrix_sdk::Client;

use super::{Account, session, signing};
use crate::Failure;
use crate::adapter::root_cause;

pub(super) async fn probe(account: &Account) -> Result<Vec<String>, Failure> {
    if let Some(token) = &account.settings.token {
        let device = session::session_of(account, token.expose()).await?.meta.device_id;
        return Ok(vec![format!("the token is that of the device {device}, which no other program may use")]);
    }
    // Logins are rationed, so none is spent while the daemon needs none.
    if let Some(saved) = session::saved(account)? {
        match session::session_of(account, &saved.tokens.access_token).await {
            Ok(_) => {
                let device = saved.meta.device_id;
                return Ok(vec![format!("the saved session of the device {device} works; the password was not tried")]);
            }
            Err(Failure::Lasting(_)) => {}
            Err(passing) => return Err(passing),
        }
    }
    let client = session::builder(account).build().await;
    let client = client.map_err(|cause| Failure::passing("cannot reach the homeserver", &cause))?;
    session::log_in(account, &client, "dicegate check").await?;
    let mut remarks = vec!["the homeserver accepts the password".to_owned()];
    remarks.extend(on_signing(account, &client).await);
    if let Err(error) = client.matrix_auth().logout().await {
        remarks.push(format!("cannot log out: {}; remove the device \"dicegate check\"", root_cause(&error)));
    }
    Ok(remarks)
}

/// What would keep a new device from being signed.
async fn on_signing(account: &Account, client: &Client) -> Option<String> {
    if !signing::has_identity(account, client).await.ok()? {
        return None;
    }
    signing::open_secrets(account, client).await.ok()?.err()
}
