//! Keeps a secret's key from the devices that a player has not signed, such as a thief's who has their password.
//!
//! The SDK can do that only for every message, and then also shuts out each player who signs no device at all.

use matrix_sdk::Client;
use matrix_sdk::encryption::LocalTrust;
use matrix_sdk::encryption::identities::Device;
use matrix_sdk::ruma::UserId;
use tokio::sync::Mutex;

use crate::SendError;
use crate::adapter::root_cause;

/// One secret at a time has devices shut out, so that none lets them in again during another.
#[derive(Default)]
pub(super) struct Screen(Mutex<()>);

impl Screen {
    /// Runs `send` while the devices that `user` has not signed get no keys, if they have signed any.
    pub async fn around(
        &self,
        client: &Client,
        user: &UserId,
        send: impl Future<Output = Result<(), SendError>>,
    ) -> Result<(), SendError> {
        let devices = devices_of(client, user).await?;
        // A stop in the middle of an earlier secret may have left one shut out.
        if !devices.iter().any(|(device, is_suspect)| *is_suspect || device.is_blacklisted()) {
            return send.await;
        }
        let _turn = self.0.lock().await;
        let sent = match treat_suspects(client, user, LocalTrust::BlackListed).await {
            Ok(()) => send.await,
            failure => failure,
        };
        if let Err(error) = treat_suspects(client, user, LocalTrust::Unset).await {
            tracing::warn!("{error}");
        }
        sent
    }
}

/// Each with whether it is suspect: unsigned, though another is signed.
async fn devices_of(client: &Client, user: &UserId) -> Result<Vec<(Device, bool)>, SendError> {
    let devices = client.encryption().get_user_devices(user).await.map_err(|error| failed(&error))?;
    let signs = devices.devices().any(|device| device.is_cross_signed_by_owner());
    Ok(devices.devices().map(|device| (device.clone(), signs && !device.is_cross_signed_by_owner())).collect())
}

async fn treat_suspects(client: &Client, user: &UserId, trust: LocalTrust) -> Result<(), SendError> {
    for (device, is_suspect) in devices_of(client, user).await? {
        let trust = if is_suspect { trust } else { LocalTrust::Unset };
        device.set_local_trust(trust).await.map_err(|error| failed(&error))?;
    }
    Ok(())
}

fn failed(error: &dyn std::error::Error) -> SendError {
    SendError(format!("cannot choose the devices that get a secret: {}", root_cause(error)))
}
