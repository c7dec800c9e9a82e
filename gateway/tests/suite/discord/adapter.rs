//! The adapter alone, with the test in the gateway's place, for what no command does on demand.

use dicegate_adapters::discord::Discord;
use dicegate_adapters::{Link, Message, Part, Reply, Span, supervise};
use dicegate_config::Sources;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::support::discord::{DiscordStandIn, TOKEN};
use crate::support::soon;

pub struct Running {
    messages: mpsc::UnboundedReceiver<Message>,
    _stop: DropGuard,
}

impl Running {
    pub async fn start() -> (DiscordStandIn, Self) {
        let discord = DiscordStandIn::start().await;
        let running = Self::on(&discord, |link| link).await;
        (discord, running)
    }

    /// Starts an adapter with the link that `finish` gives, and waits until it is connected.
    pub async fn on(discord: &DiscordStandIn, finish: impl FnOnce(Link) -> Link) -> Self {
        let ((heard, messages), (state, mut connected)) = (mpsc::unbounded_channel(), watch::channel(false));
        let stop = CancellationToken::new();
        let link = Link::new(
            move |message| drop(heard.send(message)),
            move |connected| state.send_modify(|state| *state = connected),
            stop.clone(),
        );
        tokio::spawn(supervise(Box::new(adapter(discord)), finish(link)));
        soon("a connection", connected.wait_for(|connected| *connected)).await.unwrap();
        Self { messages, _stop: stop.drop_guard() }
    }

    pub async fn next(&mut self) -> Message {
        soon("a message from the adapter", self.messages.recv()).await.unwrap()
    }
}

pub fn adapter(discord: &DiscordStandIn) -> Discord {
    let variables = [
        ("DICEGATE_DISCORD__TOKEN".to_owned(), TOKEN.to_owned()),
        ("DICEGATE_DISCORD__API_URL".to_owned(), format!("http://127.0.0.1:{}", discord.port)),
    ];
    Discord::new(&Sources::new(None, variables).load().unwrap().settings.discord.unwrap())
}

pub fn reply(text: &str) -> Reply {
    Reply::new(vec![vec![Part::Whole(Span::plain(text))]], None)
}
