//! The daemon under test, and the other side of each platform.

#[cfg(all(feature = "irc", feature = "matrix"))]
pub mod bench;
pub mod daemon;
pub mod database;
#[cfg(feature = "discord")]
pub mod discord;
#[cfg(feature = "irc")]
pub mod irc;
#[cfg(feature = "matrix")]
pub mod matrix;
#[cfg(all(feature = "irc", feature = "matrix"))]
pub mod meddler;
#[cfg(any(feature = "discord", feature = "irc", feature = "matrix"))]
pub mod relay;
pub mod scene;
#[cfg(feature = "irc")]
pub mod scripted_irc;
pub mod server;

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

/// One player's seat in a channel where the bot is.
pub trait Seat {
    /// The name by which the bot should call the player.
    fn name(&self) -> String;
    async fn say(&mut self, text: &str);
    /// The bot's next message, as plain text in which a dropped die is `~1~`.
    async fn hear(&mut self) -> String;

    async fn ask(&mut self, text: &str) -> String {
        self.say(text).await;
        self.hear().await
    }

    /// The reply to `text`, less the mark and the player's name that it must start with.
    async fn answer(&mut self, text: &str) -> String {
        let reply = self.ask(text).await;
        let rest = reply.strip_prefix(&format!("🎲 {}", self.name())).unwrap_or_else(|| panic!("{text} gave {reply}"));
        rest.trim_start_matches([':', ',']).trim_start().to_owned()
    }

    /// Checks that nothing said so far is waiting to be answered. A channel's replies keep their
    /// order, so any such answer would come before this one.
    async fn expect_quiet(&mut self) {
        assert_eq!(self.answer("!1d1 # quiet").await, "quiet: 1d1 [1] = 1");
    }
}

/// Waits for something that should happen soon, and fails the test if it never does.
pub async fn soon<T>(what: &str, event: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(90), event).await.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    soon(what, poll).await;
}

/// A name that no other test uses on the shared servers.
pub fn unique(stem: &str) -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("{stem}{}x{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

pub fn from_script(variable: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| panic!("{variable} is not set; run this test through scripts/test"))
}

pub fn http() -> reqwest::Client {
    let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
    reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}
