//! Logs in by password, and says what to do when that is refused.

use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::ruma::api::client::session::get_login_types::v3::LoginType;
use matrix_sdk::ruma::api::client::session::login::v3::{self as login, LoginInfo};
use matrix_sdk::ruma::api::client::uiaa::{AuthData, Password};
use matrix_sdk::ruma::api::error::{ErrorBody, ErrorKind, RetryAfter};
use matrix_sdk::ruma::{DeviceId, OwnedDeviceId};
use matrix_sdk::{Client, HttpError};

use super::Account;
use super::homeserver::Homeserver;
use crate::Failure;
use crate::adapter::root_cause;

/// Logs in as `device`, or else as a new one. The SDK's own way would move to the address that the
/// answer names, and would outwait a limit on logins in silence.
pub(super) async fn log_in(
    account: &Account,
    homeserver: &Homeserver,
    device: Option<OwnedDeviceId>,
    device_name: &str,
) -> Result<MatrixSession, Failure> {
    let client = homeserver.builder().build().await.map_err(|cause| homeserver.unreachable(&cause))?;
    let password = account.settings.password.as_ref().map_or("", |password| password.expose());
    let password = login::Password::new(account.user.clone().into(), password.to_owned());
    let mut request = login::Request::new(LoginInfo::Password(password));
    request.device_id = device;
    request.initial_device_display_name = Some(device_name.to_owned());
    match client.send(request).with_request_config(RequestConfig::new().disable_retry()).await {
        Ok(response) => Ok((&response).into()),
        Err(error) => Err(explain(account, &client, &error).await),
    }
}

async fn explain(account: &Account, client: &Client, error: &HttpError) -> Failure {
    let name = &account.name;
    let answer = error.as_client_api_error().filter(|answer| answer.status_code.is_client_error());
    let Some(ErrorBody::Standard(refusal)) = answer.map(|answer| &answer.body) else {
        return Failure::passing(&format!("cannot log in at {}", client.homeserver()), error);
    };
    if let ErrorKind::LimitExceeded(limit) = &refusal.kind {
        let when = match limit.retry_after {
            Some(RetryAfter::Delay(wait)) => format!("in {} s", wait.as_secs().saturating_add(1)),
            _ => "later".to_owned(),
        };
        return Failure::Passing(format!("the homeserver has had too many logins, and will take another {when}"));
    }
    let ways = client.matrix_auth().get_login_types().await;
    let takes_passwords = match &ways {
        Ok(ways) => ways.flows.iter().any(|way| matches!(way, LoginType::Password(_))),
        Err(error) => !matches!(error.client_api_error_kind(), Some(ErrorKind::Unrecognized)),
    };
    Failure::Lasting(if takes_passwords {
        // A limit on devices has the same code as a wrong password, and only the words tell them apart.
        let words: String = refusal.message.chars().take(200).collect();
        format!(
            "the homeserver refuses the login, saying {words:?}; \
             if that names no other cause, check `matrix.{name}.password` and `user`"
        )
    } else {
        format!("the homeserver takes no passwords; set `matrix.{name}.token` in place of `password`")
    })
}

/// The answer to a homeserver that wants the password again before it does what was asked.
pub(super) fn password_again(account: &Account, session: Option<String>) -> Option<AuthData> {
    let mut password =
        Password::new(account.user.clone().into(), account.settings.password.as_ref()?.expose().to_owned());
    password.session = session;
    Some(AuthData::Password(password))
}

/// Removes a device that the bot can no longer be, to which clients would go on sending keys.
pub(super) async fn retire(account: &Account, client: &Client, device: &DeviceId) {
    let remove = async {
        if client.devices().await?.devices.iter().all(|listed| listed.device_id != device) {
            return Ok(());
        }
        let devices = [device.to_owned()];
        let Err(error) = client.delete_devices(&devices, None).await else { return Ok(()) };
        match error.as_uiaa_response().and_then(|asked| password_again(account, asked.session.clone())) {
            Some(password) => client.delete_devices(&devices, Some(password)).await.map(drop),
            None => Err(error),
        }
    };
    if let Err(error) = remove.await {
        let cause = root_cause(&error);
        tracing::warn!(
            name = account.name,
            "cannot remove the bot's old device {device}: {cause}; remove it in a client"
        );
    }
}
