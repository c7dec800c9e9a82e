//! Tries an account. It never opens the store, which a running daemon may be using.

use matrix_sdk::Client;

use super::homeserver::{Homeserver, Standing};
use super::{Account, login, session, signing};
use crate::Failure;
use crate::adapter::root_cause;

pub(super) async fn probe(account: &Account) -> Result<Vec<String>, Failure> {
    let homeserver = Homeserver::find(account).await?;
    let mut remarks = Vec::new();
    if homeserver.url != account.settings.homeserver {
        remarks.push(format!("its .well-known gives the address {}", homeserver.url));
    }
    if let Some(token) = &account.settings.token {
        let device = session::session_of(account, &homeserver, token.expose()).await?.meta.device_id;
        remarks.push(format!("the token is that of the device {device}, which no other program may use"));
    } else if let Some(saved) = session::saved(account)?
        // Logins are rationed, so none is spent while the daemon needs none.
        && let Standing::Valid(_) = homeserver.standing(&saved.tokens.access_token).await?
    {
        let device = saved.meta.device_id;
        remarks.push(format!("the saved session of the device {device} works; the password was not tried"));
    } else {
        remarks.extend(try_password(account, &homeserver).await?);
    }
    Ok(remarks)
}

async fn try_password(account: &Account, homeserver: &Homeserver) -> Result<Vec<String>, Failure> {
    let client = homeserver.builder().build().await.map_err(|cause| homeserver.unreachable(&cause))?;
    let session = login::log_in(account, homeserver, None, "dicegate check").await?;
    client.restore_session(session).await.map_err(|cause| Failure::passing("cannot use the session", &cause))?;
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
