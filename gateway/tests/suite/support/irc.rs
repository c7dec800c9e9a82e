//! A player's IRC client, on a real server.

use std::collections::VecDeque;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::{Seat, from_script, soon, unique};

pub fn port(variable: &str) -> u16 {
    from_script(variable).parse().unwrap()
}

pub struct IrcPlayer {
    stream: BufReader<TcpStream>,
    server: (u16, Option<String>),
    nick: String,
    pub channel: String,
    /// The nick that the bot is told to take.
    pub bot: String,
    /// The bot's lines that were read while waiting for something else.
    unheard: VecDeque<Said>,
}

struct Said {
    nick: String,
    target: String,
    text: String,
}

impl IrcPlayer {
    /// A new player in a new channel of the first server, and so its operator.
    pub async fn new() -> Self {
        Self::on(port("TEST_IRC_PORT"), None).await
    }

    pub async fn on(port: u16, password: Option<&str>) -> Self {
        Self::enter((port, password.map(Into::into)), unique("mira"), unique("#table"), unique("dice")).await
    }

    /// A second player in the same channel, with no rights.
    pub async fn companion(&self) -> Self {
        Self::enter(self.server.clone(), unique("Tam"), self.channel.clone(), self.bot.clone()).await
    }

    /// Somebody else, who has taken a nick.
    pub async fn impostor(&self, nick: &str) -> Self {
        Self::enter_as("other", self.server.clone(), nick.into(), self.channel.clone(), self.bot.clone()).await
    }

    async fn enter(server: (u16, Option<String>), nick: String, channel: String, bot: String) -> Self {
        let user = nick.chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_lowercase();
        Self::enter_as(&user, server, nick, channel, bot).await
    }

    async fn enter_as(user: &str, server: (u16, Option<String>), nick: String, channel: String, bot: String) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", server.0)).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let mut player = Self { stream: BufReader::new(stream), server, nick, channel, bot, unheard: VecDeque::new() };
        if let Some(password) = player.server.1.clone() {
            player.send(format!("PASS {password}")).await;
        }
        player.send(format!("NICK {}\r\nUSER {user} 0 * :A player", player.nick)).await;
        player.line_with(" 001 ").await;
        player.join(&player.channel.clone()).await;
        player
    }

    /// Somebody else, who has taken a nick, with the user name that goes with it.
    pub async fn double(&self, nick: &str) -> Self {
        Self::enter(self.server.clone(), nick.into(), self.channel.clone(), self.bot.clone()).await
    }

    pub async fn rename(&mut self, nick: &str) {
        self.send(format!("NICK {nick}")).await;
        self.line_with(&format!(" NICK :{nick}")).await;
        self.nick = nick.into();
    }

    /// Joins a channel, and talks there from now on.
    pub async fn join(&mut self, channel: &str) {
        self.channel = channel.into();
        self.send(format!("JOIN {channel}")).await;
        self.line_with(" 366 ").await;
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

    /// The next line that holds `words`.
    pub async fn line_with(&mut self, words: &str) -> String {
        loop {
            let line = self.line(words).await;
            if line.contains(words) {
                return line;
            }
        }
    }

    /// The target and the text of the bot's next line, with its formatting.
    pub async fn message(&mut self) -> (String, String) {
        let said = self.next_said(|_| true).await;
        (said.target, said.text)
    }

    /// The bot's next private message.
    pub async fn hear_private(&mut self) -> String {
        self.reply(false).await
    }

    /// Every line must be whole UTF-8 that the server did not cut. The bot's are kept.
    async fn line(&mut self, awaited: &str) -> String {
        let mut line = String::new();
        assert_ne!(soon(awaited, self.stream.read_line(&mut line)).await.unwrap(), 0, "the server hung up");
        assert!(line.len() <= 512 && !line.contains("[CUT]"), "{line}");
        let line = line.trim_end_matches(['\r', '\n']);
        match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
            ["PING", token] => self.send(format!("PONG {token}")).await,
            [source, "PRIVMSG", target, text] if source.contains("dicegate@") => {
                let nick = source[1..].split('!').next().unwrap().into();
                self.unheard.push_back(Said { nick, target: target.into(), text: text[1..].into() });
            }
            _ => {}
        }
        line.to_owned()
    }

    async fn next_said(&mut self, is_wanted: impl Fn(&Said) -> bool) -> Said {
        loop {
            match self.unheard.iter().position(&is_wanted) {
                Some(index) => return self.unheard.remove(index).unwrap(),
                None => drop(self.line("a reply").await),
            }
        }
    }

    /// A whole reply as plain text, with its lines as other platforms show them.
    async fn reply(&mut self, in_channel: bool) -> String {
        let is_wanted = |said: &Said| said.target.starts_with('#') == in_channel;
        let Said { nick, target, text: mut reply } = self.next_said(is_wanted).await;
        assert!(reply.starts_with('🎲') && (!in_channel || target == self.channel), "{target}: {reply}");
        self.await_end_of_reply(&nick).await;
        for count in 2.. {
            let next = self.unheard.iter().position(|said| said.target == target);
            let Some(next) = next.filter(|next| !self.unheard[*next].text.starts_with('🎲')) else { break };
            let text = self.unheard.remove(next).unwrap().text;
            assert!(count <= 4 && text.starts_with(['…', '•']), "line {count} of {reply} is {text}");
            reply = format!(
                "{} {}",
                reply.trim_end_matches([' ', '\x02', '\x0f', '\x1d']),
                text.strip_prefix("… ").unwrap_or(&text)
            );
        }
        let mut parts = reply.split('\x03');
        let uncoloured = parts.next().into_iter().chain(parts.map(|part| &part[2..])).collect::<String>();
        // A reply of more than four lines runs them together, each with its mark.
        uncoloured.replace(['\x02', '\x0f', '\x1d'], "").trim_end().replace(" • ", "\n• ")
    }

    /// The bot answers a CTCP ping only between replies, and the gateway never sees it.
    async fn await_end_of_reply(&mut self, bot: &str) {
        self.send(format!("PRIVMSG {bot} :\x01PING 1\x01")).await;
        loop {
            let line = self.line("the end of a reply").await;
            let is_gone = line.contains(" 401 ") || (line.starts_with(&format!(":{bot}!")) && line.contains(" QUIT "));
            if is_gone || (line.contains(" NOTICE ") && line.ends_with("\x01PING 1\x01")) {
                return;
            }
        }
    }
}

impl Seat for IrcPlayer {
    fn name(&self) -> String {
        self.nick.clone()
    }

    async fn say(&mut self, text: &str) {
        self.send(format!("PRIVMSG {} :{text}", self.channel)).await;
    }

    async fn hear(&mut self) -> String {
        self.reply(true).await
    }
}
