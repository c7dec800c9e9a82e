//! A player's IRC client, on a real ngircd.

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::{Seat, from_script, soon, unique};

pub fn port(variable: &str) -> u16 {
    from_script(variable).parse().unwrap()
}

pub struct IrcPlayer {
    stream: BufReader<TcpStream>,
    nick: String,
    pub channel: String,
    /// The nick that the bot is told to take.
    pub bot: String,
}

impl IrcPlayer {
    /// A new player in a new channel of the first server.
    pub async fn new() -> Self {
        Self::on(port("TEST_IRC_PORT"), None).await
    }

    pub async fn on(port: u16, password: Option<&str>) -> Self {
        let stream = BufReader::new(TcpStream::connect(("127.0.0.1", port)).await.unwrap());
        let mut player = Self { stream, nick: unique("mira"), channel: unique("#table"), bot: unique("dice") };
        if let Some(password) = password {
            player.send(format!("PASS {password}")).await;
        }
        player.send(format!("NICK {}\r\nUSER mira 0 * :Mira", player.nick)).await;
        player.line_with(" 001 ").await;
        player.send(format!("JOIN {}", player.channel)).await;
        player.line_with(" 366 ").await;
        player
    }

    /// The settings that bring the bot to this channel, without TLS or pacing.
    pub fn settings(&self, network: &str, port: u16) -> String {
        let Self { bot, channel, .. } = self;
        format!(
            "[irc.{network}]\nserver = \"127.0.0.1\"\nport = {port}\ntls = false\nnick = \"{bot}\"\nchannels = [\"{channel}\"]\nlines_per_second = 0\n"
        )
    }

    pub async fn send(&mut self, line: impl AsRef<[u8]>) {
        self.stream.write_all(&[line.as_ref(), b"\r\n"].concat()).await.unwrap();
    }

    /// The next line that holds `words`. Every line must be whole UTF-8 that the server did not cut.
    pub async fn line_with(&mut self, words: &str) -> String {
        loop {
            let mut line = String::new();
            assert_ne!(soon(words, self.stream.read_line(&mut line)).await.unwrap(), 0, "the server hung up");
            assert!(line.len() <= 512 && !line.contains("[CUT]"), "{line}");
            if let Some(token) = line.strip_prefix("PING ") {
                self.send(format!("PONG {}", token.trim_end())).await;
            } else if line.contains(words) {
                return line.trim_end_matches(['\r', '\n']).to_owned();
            }
        }
    }

    /// The next message's target and its text, with its formatting.
    pub async fn message(&mut self) -> (String, String) {
        let line = self.line_with(" PRIVMSG ").await;
        let (target, text) = line.split_once(" PRIVMSG ").unwrap().1.split_once(" :").unwrap();
        (target.to_owned(), text.to_owned())
    }
}

impl Seat for IrcPlayer {
    fn name(&self) -> String {
        self.nick.clone()
    }

    async fn say(&mut self, text: &str) {
        self.send(format!("PRIVMSG {} :{text}", self.channel)).await;
    }

    /// A reply that is not yet at its total or its full stop goes on in the next line.
    async fn hear(&mut self) -> String {
        let mut reply = String::new();
        for _ in 0..4 {
            let (target, text) = self.message().await;
            assert_eq!(target, self.channel);
            reply += if reply.is_empty() { &text } else { text.strip_prefix('…').unwrap() };
            reply.truncate(reply.trim_end().len());
            if text.ends_with(['\x02', '.', ')']) {
                let mut parts = reply.split('\x03');
                let uncoloured = parts.next().into_iter().chain(parts.map(|part| &part[2..])).collect::<String>();
                return uncoloured.replace(['\x02', '\x0f', '\x1d'], "");
            }
        }
        panic!("more than four lines: {reply}");
    }
}
