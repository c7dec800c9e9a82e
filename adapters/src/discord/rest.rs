//! Discord's REST API: requests that are paced as Discord asks, and tried again until a deadline.
//!
//! twilight's client is not used. It repeats a request at once after a global 429, which gets an
//! address banned, and keeps the headers of a failure to itself.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue};
use reqwest::{Client, Method, Response, Url};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout_at};
use tokio_util::sync::CancellationToken;

use super::body::Body;
use super::limits::{Bucket, RateLimits};
use super::refused_token;
use crate::adapter::root_cause;
use crate::{Failure, SendError};

/// For a request with all its retries. Discord remembers a nonce for a few minutes.
const DEADLINE: Duration = Duration::from_secs(90);
const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
const TIME_TO_ASK: Duration = Duration::from_secs(5);
const TIME_FOR_A_FILE: Duration = Duration::from_secs(30);
const FIRST_WAIT: Duration = Duration::from_millis(200);
const LONGEST_WAIT: Duration = Duration::from_secs(8);
const LONGEST_HOLD: Duration = Duration::from_secs(24 * 60 * 60);
/// Each may need a socket of its own.
const MOST_IN_FLIGHT: usize = 128;
const LONGEST_ANSWER: u64 = 4 << 20;
const FILE_HOSTS: [&str; 2] = ["cdn.discordapp.com", "media.discordapp.net"];
/// Discord requires the address and the version of a library, and allows more after them.
const USER_AGENT: &str = concat!("DiscordBot (https://twilight.rs, 0.18) dicegate/", env!("CARGO_PKG_VERSION"));
pub(super) const FORBIDDEN: &str = "Discord forbids it; give the bot the permissions that its invitation link asks for";

pub(super) struct Rest {
    client: Client,
    api_url: Option<Url>,
    base: String,
    authorization: HeaderValue,
    limits: RateLimits,
    in_flight: Semaphore,
    /// Interactions have three seconds, so they do not queue behind messages.
    interactions_in_flight: Semaphore,
    /// Cancelled once Discord has refused the token. No request leaves after that.
    pub refused: CancellationToken,
}

pub(super) struct Request<'a> {
    pub method: Method,
    /// What follows `/api/v10/`. It may hold an interaction's token, and so is never logged.
    pub path: &'a str,
    pub bucket: Bucket,
    pub body: Option<Body>,
}

/// Why a request failed. It holds nothing of the request.
#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("{}", describe(*.status, *.code))]
    Refused { status: u16, code: u32 },
    /// Discord's complaints about the fields of the slash commands, in the shape of the request. Those about
    /// any other request may quote a player, and are not kept.
    #[error("Discord answered 400")]
    Invalid(serde_json::Value),
    #[error("Discord is limiting the rate")]
    Limited,
    /// The request may have been carried out all the same.
    #[error("{0}")]
    Unanswered(String),
    #[error("the answer was not Discord's JSON")]
    Unreadable,
}

/// What Discord says with a status that is not a success.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Complaint {
    code: u32,
    retry_after: Option<f64>,
    global: bool,
    errors: Option<serde_json::Value>,
}

impl Rest {
    pub fn new(settings: &dicegate_config::Discord) -> Result<Self, Failure> {
        crate::crypto_provider();
        let client = Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).user_agent(USER_AGENT);
        let token = settings.token.expose().trim().trim_start_matches("Bot ");
        let mut authorization = HeaderValue::try_from(format!("Bot {token}")).map_err(|_| refused_token())?;
        authorization.set_sensitive(true);
        let base = settings.api_url.as_ref().map_or("https://discord.com", Url::as_str).trim_end_matches('/');
        Ok(Self {
            client: client.build().map_err(|cause| Failure::passing("cannot set up HTTPS", &cause))?,
            api_url: settings.api_url.clone(),
            base: format!("{}/api/v10/", base.trim_end_matches("/v10").trim_end_matches("/api")),
            authorization,
            limits: RateLimits::new(),
            in_flight: Semaphore::new(MOST_IN_FLIGHT),
            interactions_in_flight: Semaphore::new(MOST_IN_FLIGHT),
            refused: CancellationToken::new(),
        })
    }

    /// Sends a request, and the very same again after each failure that may pass.
    pub async fn send(&self, request: &Request<'_>) -> Result<Vec<u8>, Error> {
        self.send_by(request, Instant::now() + DEADLINE).await
    }

    /// The same, with no try that starts after `deadline`.
    pub async fn send_by(&self, request: &Request<'_>, deadline: Instant) -> Result<Vec<u8>, Error> {
        let waits = ExponentialBuilder::new().with_min_delay(FIRST_WAIT).with_max_delay(LONGEST_WAIT);
        let mut waits = waits.with_jitter().without_max_times().build();
        loop {
            let error = match self.send_once(request, deadline).await {
                Err(error) if error.may_pass() => error,
                settled => return settled,
            };
            match waits.next().filter(|wait| Instant::now() + *wait < deadline) {
                Some(wait) => sleep(wait).await,
                None => return Err(error),
            }
        }
    }

    /// Asks once.
    pub async fn get<T: DeserializeOwned>(&self, path: &str, bucket: Bucket) -> Result<T, Error> {
        let request = Request { method: Method::GET, path, bucket, body: None };
        read(&self.send_once(&request, Instant::now() + TIME_TO_ANSWER).await?)
    }

    /// Asks, and again for a short while after each failure that may pass. A player is waiting.
    pub async fn ask<T: DeserializeOwned>(&self, path: &str, bucket: Bucket) -> Result<T, Error> {
        let request = Request { method: Method::GET, path, bucket, body: None };
        read(&self.send_by(&request, Instant::now() + TIME_TO_ASK).await?)
    }

    /// Up to `most_bytes + 1` of a file that Discord holds. The token does not go with this request.
    pub async fn download(&self, url: &str, most_bytes: u64) -> Result<Vec<u8>, Error> {
        let is_discords = |url: &Url| {
            (url.scheme() == "https" && url.port().is_none() && FILE_HOSTS.contains(&url.host_str().unwrap_or("")))
                || self.api_url.as_ref().is_some_and(|api| api.host() == url.host())
        };
        let url = Url::parse(url).ok().filter(is_discords);
        let url = url.ok_or_else(|| Error::Unanswered("the file is not on Discord's servers".into()))?;
        let response = self.client.get(url).timeout(TIME_FOR_A_FILE).send().await?;
        if !response.status().is_success() {
            return Err(Error::Refused { status: response.status().as_u16(), code: 0 });
        }
        first_bytes(response, most_bytes.saturating_add(1)).await
    }

    async fn send_once(&self, request: &Request<'_>, deadline: Instant) -> Result<Vec<u8>, Error> {
        let in_flight = if request.bucket.is_interaction() { &self.interactions_in_flight } else { &self.in_flight };
        loop {
            self.limits.turn(request.bucket, deadline).await.ok_or(Error::Limited)?;
            let _place = timeout_at(deadline, in_flight.acquire()).await.map_err(|_| Error::late())?;
            if self.refused.is_cancelled() {
                return Err(Error::Refused { status: 401, code: 0 });
            }
            // Another request may have met a limit meanwhile.
            if !self.limits.is_held(request.bucket) {
                // The box keeps the many requests that only wait small.
                return Box::pin(self.exchange(request)).await;
            }
        }
    }

    async fn exchange(&self, request: &Request<'_>) -> Result<Vec<u8>, Error> {
        let builder = self.client.request(request.method.clone(), format!("{}{}", self.base, request.path));
        let mut builder = builder.header(AUTHORIZATION, self.authorization.clone()).timeout(TIME_TO_ANSWER);
        if let Some(body) = &request.body {
            builder = body.add_to(builder)?;
            builder = if body.file.is_some() { builder.timeout(TIME_FOR_A_FILE) } else { builder };
        }
        let mut response = builder.send().await?;
        let status = response.status();
        let headers = std::mem::take(response.headers_mut());
        if header(&headers, "x-ratelimit-remaining") == Some(0.0)
            && let Some(wait) = header(&headers, "x-ratelimit-reset-after")
        {
            self.limits.hold(request.bucket, seconds(wait));
        }
        let answer = first_bytes(response, LONGEST_ANSWER).await?;
        if status.is_success() {
            return Ok(answer);
        }
        let complaint = read::<Complaint>(&answer).ok();
        match status.as_u16() {
            429 => self.heed(request.bucket, &headers, complaint.as_ref()),
            // With an interaction, it is that one's own token that has run out.
            401 if !request.bucket.is_interaction() => self.refused.cancel(),
            _ => {}
        }
        Err(match complaint.unwrap_or_default() {
            Complaint { errors: Some(errors), .. } if request.bucket == Bucket::Commands => Error::Invalid(errors),
            Complaint { code, .. } => Error::Refused { status: status.as_u16(), code },
        })
    }

    /// A 429 that is not JSON comes from the proxy in front of Discord, and is for the whole address.
    fn heed(&self, bucket: Bucket, headers: &HeaderMap, complaint: Option<&Complaint>) {
        let asked = complaint.and_then(|complaint| complaint.retry_after).or_else(|| header(headers, "retry-after"));
        let wait = seconds(asked.or_else(|| header(headers, "x-ratelimit-reset-after")).unwrap_or(1.0));
        let is_global = complaint.is_none_or(|complaint| complaint.global)
            || headers.contains_key("x-ratelimit-global")
            || headers.get("x-ratelimit-scope").is_some_and(|scope| scope == "global");
        tracing::debug!(platform = "discord", is_global, "Discord asks for a wait of {wait:?}");
        self.limits.hold(bucket, wait);
        if is_global {
            self.limits.hold_all(wait);
        }
    }
}

impl Error {
    pub fn status(&self) -> Option<u16> {
        if let Self::Refused { status, .. } = self { Some(*status) } else { None }
    }

    /// Discord's own number for the cause.
    pub fn code(&self) -> Option<u32> {
        if let Self::Refused { code, .. } = self { Some(*code) } else { None }
    }

    /// Whether it is worth trying again soon.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Unanswered(_) | Self::Refused { status: 408 | 429 | 500 | 502.., .. })
    }

    fn late() -> Self {
        Self::Unanswered("Discord did not take it in time".into())
    }
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        Self::Unanswered(root_cause(&error.without_url()))
    }
}

impl From<Error> for SendError {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}

pub(super) fn read<T: DeserializeOwned>(answer: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(answer).map_err(|_| Error::Unreadable)
}

fn describe(status: u16, code: u32) -> String {
    match (status, code) {
        (_, 50_007 | 50_278) => "the player does not take direct messages from the bot".into(),
        (403, _) => FORBIDDEN.into(),
        (_, 0) => format!("Discord answered {status}"),
        _ => format!("Discord answered {status}, with error code {code}"),
    }
}

async fn first_bytes(mut response: Response, most: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let most = usize::try_from(most).unwrap_or(usize::MAX);
    while bytes.len() < most
        && let Some(chunk) = response.chunk().await?
    {
        bytes.extend_from_slice(&chunk);
    }
    bytes.truncate(most);
    Ok(bytes)
}

fn header(headers: &HeaderMap, name: &str) -> Option<f64> {
    headers.get(name)?.to_str().ok()?.trim().parse().ok()
}

fn seconds(number: f64) -> Duration {
    Duration::try_from_secs_f64(number.max(0.0)).map_or(LONGEST_HOLD, |wait| wait.min(LONGEST_HOLD))
}
