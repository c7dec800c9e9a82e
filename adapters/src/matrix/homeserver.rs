//! Finds the homeserver, and asks it what the SDK cannot before it has a session.

use std::time::{Duration, SystemTime};

use matrix_sdk::config::RequestConfig;
use matrix_sdk::reqwest::{self, Response, StatusCode, Url, header};
use matrix_sdk::ruma::{OwnedDeviceId, OwnedUserId};
use matrix_sdk::{Client, ClientBuilder};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::time::Instant;

use super::Account;
use crate::Failure;

const TIME_TO_ANSWER: Duration = Duration::from_secs(30);
/// The SDK retries a request that the network lost only if there is a limit.
const RETRIES: usize = 3;
const WHO_AM_I: &str = "_matrix/client/v3/account/whoami";

pub(super) struct Homeserver {
    pub url: Url,
    http: reqwest::Client,
}

/// What the homeserver makes of a token.
pub(super) enum Standing {
    Valid(Owner),
    /// Its time is up, but its device is still there and can log in again.
    Lapsed,
    Unknown,
}

#[derive(Deserialize)]
pub(super) struct Owner {
    pub user_id: OwnedUserId,
    pub device_id: Option<OwnedDeviceId>,
}

impl Homeserver {
    /// The configured address if the client API is there, and else the one that its `.well-known` gives.
    pub async fn find(account: &Account) -> Result<Self, Failure> {
        let url = account.settings.homeserver.clone();
        let http = reqwest::Client::builder().timeout(TIME_TO_ANSWER).build();
        let http = http.map_err(|cause| Failure::passing("cannot set up HTTP", &cause))?;
        let configured = Self { url, http };
        if configured.has_client_api().await? {
            return Ok(configured);
        }
        let fix = format!("set `matrix.{}.homeserver` to the address of the client API", account.name);
        let fail = |cause: &str| Failure::Passing(format!("{} is no homeserver, and {cause}; {fix}", configured.url));
        let url = configured.well_known().await?.ok_or_else(|| fail("has no .well-known that names one"))?;
        if url.scheme() != "https" && url.scheme() != configured.url.scheme() {
            return Err(fail(&format!("its .well-known names {url}, which is not encrypted")));
        }
        let named = Self { url, http: configured.http.clone() };
        if !named.has_client_api().await? {
            return Err(fail(&format!("nor is {}, which its .well-known names", named.url)));
        }
        Ok(named)
    }

    pub fn of(client: &Client) -> Self {
        Self { url: client.homeserver(), http: client.http_client().clone() }
    }

    pub fn builder(&self) -> ClientBuilder {
        let requests = RequestConfig::new().timeout(TIME_TO_ANSWER).retry_limit(RETRIES);
        let builder = Client::builder().homeserver_url(&self.url).request_config(requests);
        // The bot reads no history, so it wants no keys to any.
        builder.with_enable_share_history_on_invite(false)
    }

    /// The SDK cannot ask this: it sends no token until it is told the device.
    pub async fn standing(&self, token: &str) -> Result<Standing, Failure> {
        #[derive(Deserialize)]
        struct Refusal {
            soft_logout: bool,
        }
        let response = self.get(WHO_AM_I, Some(token)).await?;
        let status = response.status();
        if status == StatusCode::UNAUTHORIZED {
            let is_soft = self.read::<Refusal>(response).await?.is_some_and(|refusal| refusal.soft_logout);
            return Ok(if is_soft { Standing::Lapsed } else { Standing::Unknown });
        }
        let owner = self.read(response).await?;
        owner.map(Standing::Valid).ok_or_else(|| self.answers(status))
    }

    /// The request carries the token, so that no cache answers it.
    pub async fn clock(&self, token: &str) -> Result<Clock, Failure> {
        let asked = SystemTime::now();
        let response = self.get(WHO_AM_I, Some(token)).await?;
        let date = response.headers().get(header::DATE).and_then(|date| date.to_str().ok());
        let date = date.and_then(|date| httpdate::parse_http_date(date).ok());
        Ok(Clock::new(date, asked, SystemTime::now()))
    }

    /// A redirect does not count, since no token would follow it.
    async fn has_client_api(&self) -> Result<bool, Failure> {
        let response = self.get("_matrix/client/versions", None).await?;
        let is_here = response.url().origin() == self.url.origin();
        let body = self.read::<serde_json::Value>(response).await?;
        Ok(is_here && body.is_some_and(|body| body["versions"].is_array()))
    }

    async fn well_known(&self) -> Result<Option<Url>, Failure> {
        let response = self.get(".well-known/matrix/client", None).await?;
        let body = self.read::<serde_json::Value>(response).await?;
        Ok(body.and_then(|body| body["m.homeserver"]["base_url"].as_str()?.parse().ok()))
    }

    /// A server that is away or busy is a failure, and so never a reason to look elsewhere.
    async fn get(&self, path: &str, token: Option<&str>) -> Result<Response, Failure> {
        let mut request = self.http.get(format!("{}/{path}", self.url.as_str().trim_end_matches('/')));
        if let Some(token) = token {
            request = request.bearer_auth(token);
        }
        let response = request.timeout(TIME_TO_ANSWER).send().await.map_err(|cause| self.unreachable(&cause))?;
        match response.status() {
            status if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => Err(self.answers(status)),
            _ => Ok(response),
        }
    }

    async fn read<T: DeserializeOwned>(&self, response: Response) -> Result<Option<T>, Failure> {
        let body = response.bytes().await.map_err(|cause| self.unreachable(&cause))?;
        Ok(serde_json::from_slice(&body).ok())
    }

    pub fn unreachable(&self, cause: &dyn std::error::Error) -> Failure {
        Failure::passing(&format!("cannot reach the homeserver at {}", self.url), cause)
    }

    fn answers(&self, status: StatusCode) -> Failure {
        Failure::Passing(format!("the homeserver at {} answers {status}", self.url))
    }
}

/// The homeserver's time, in milliseconds since 1970. Events are dated by it, and ours need not agree.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    read: Instant,
    time: u64,
}

impl Clock {
    /// `date` is in whole seconds, and was true at some moment of the request. Our own time is moved
    /// no further than it takes to agree with that.
    fn new(date: Option<SystemTime>, asked: SystemTime, answered: SystemTime) -> Self {
        let doubt = Duration::from_secs(1) + answered.duration_since(asked).unwrap_or_default();
        let time = date.map_or(answered, |date| answered.clamp(date, date + doubt));
        let since_1970 = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Self { read: Instant::now(), time: milliseconds(since_1970) }
    }

    pub fn now(self) -> u64 {
        self.time.saturating_add(milliseconds(self.read.elapsed()))
    }

    /// The time of a moment before the clock was read.
    pub fn at(self, moment: Instant) -> u64 {
        self.time.saturating_sub(milliseconds(self.read.saturating_duration_since(moment)))
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_time_stands_unless_the_homeserver_contradicts_it() {
        let at = |milliseconds| SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds);
        let time = |date: Option<u64>| Clock::new(date.map(at), at(50_400), at(50_500)).time;
        assert_eq!([None, Some(50_000), Some(90_000), Some(10_000)].map(time), [50_500, 50_500, 90_000, 11_100]);
    }
}
