//! A room that a bridge joins to a channel, with the bot on both sides.

use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use crate::conversation::UNHURRIED;
use crate::support::daemon::Daemon;
use crate::support::irc::{self, IrcPlayer};
use crate::support::matrix::{self, Account, MatrixPlayer};
use crate::support::{Seat, soon, unique};

/// Copies every line both ways as `[network] <name> text`, the bot's too, as matterbridge does.
struct Bridge {
    nick: String,
    account: Account,
    /// Each line, once it has been copied.
    copied: mpsc::UnboundedReceiver<String>,
    _tasks: JoinSet<()>,
}

impl Bridge {
    async fn between(on_irc: &mut IrcPlayer, on_matrix: &MatrixPlayer) -> Self {
        let (nick, account) = (unique("bridge"), Account::register("bridge").await);
        on_matrix.invite(&account).await;
        account.call(Method::POST, &format!("join/{}", on_matrix.room), json!({})).await;
        let since = account.get("sync").await["next_batch"].take();
        let stream = TcpStream::connect(("127.0.0.1", irc::port("TEST_IRC_PORT"))).await.unwrap();
        let (reader, mut writer) = stream.into_split();
        let mut reader = BufReader::new(reader);
        writer.write_all(format!("NICK {nick}\r\nUSER bridge 0 * :A bridge\r\n").as_bytes()).await.unwrap();
        while !next_line(&mut reader).await.contains(" 001 ") {}
        writer.write_all(format!("JOIN {}\r\n", on_irc.channel).as_bytes()).await.unwrap();
        on_irc.line_with(&nick).await;

        let (tell, copied) = mpsc::unbounded_channel();
        let ends =
            Ends { account: account.clone(), room: on_matrix.room.clone(), channel: on_irc.channel.clone(), tell };
        let mut tasks = JoinSet::new();
        tasks.spawn(ends.clone().copy_to_matrix(reader));
        tasks.spawn(ends.copy_to_irc(writer, since));
        Self { nick, account, copied, _tasks: tasks }
    }

    /// The bot's replies on either side, up to the one that holds `last`.
    async fn replies_until(&mut self, last: &str) -> Vec<String> {
        let mut replies = Vec::<String>::new();
        while !replies.last().is_some_and(|reply| reply.contains(last)) {
            let line = soon("a line on the bridge", self.copied.recv()).await.unwrap();
            replies.extend(line.contains('🎲').then_some(line));
        }
        replies
    }
}

#[derive(Clone)]
struct Ends {
    account: Account,
    room: String,
    channel: String,
    tell: mpsc::UnboundedSender<String>,
}

impl Ends {
    async fn copy_to_matrix(self, mut reader: BufReader<OwnedReadHalf>) {
        loop {
            let line = next_line(&mut reader).await;
            let Some((source, text)) = line.split_once(&format!(" PRIVMSG {} :", self.channel)) else { continue };
            let nick = source[1..].split('!').next().unwrap();
            let body = format!("[irc] <{nick}> {}", text.trim_end().replace(char::is_control, ""));
            let path = format!("rooms/{}/send/m.room.message/{}", self.room, unique("t"));
            self.account.call(Method::PUT, &path, json!({ "msgtype": "m.text", "body": body })).await;
            self.tell.send(body).unwrap();
        }
    }

    async fn copy_to_irc(self, mut writer: OwnedWriteHalf, mut since: Value) {
        loop {
            let mut sync = self.account.get(&format!("sync?timeout=20000&since={}", since.as_str().unwrap())).await;
            since = sync["next_batch"].take();
            for event in sync["rooms"]["join"][&self.room]["timeline"]["events"].as_array().into_iter().flatten() {
                let sender = event["sender"].as_str().unwrap();
                let Some(body) = event["content"]["body"].as_str().filter(|_| sender != self.account.id) else {
                    continue;
                };
                let name = self.account.get(&format!("profile/{sender}/displayname")).await["displayname"].take();
                for line in body.lines() {
                    let line = format!("[matrix] <{}> {line}", name.as_str().unwrap());
                    writer.write_all(format!("PRIVMSG {} :{line}\r\n", self.channel).as_bytes()).await.unwrap();
                    self.tell.send(line).unwrap();
                }
            }
        }
    }
}

async fn next_line(reader: &mut BufReader<OwnedReadHalf>) -> String {
    let mut line = String::new();
    assert_ne!(reader.read_line(&mut line).await.unwrap(), 0, "the server hung up on the bridge");
    line
}

#[tokio::test]
#[ignore = "needs ngircd and Synapse: run scripts/test"]
async fn each_command_is_rolled_once_and_the_bot_never_answers_itself() {
    let (mut on_irc, mut on_matrix) = (IrcPlayer::new().await, MatrixPlayer::new().await);
    let (mut bridge, bot) = (Bridge::between(&mut on_irc, &on_matrix).await, Account::register("dice").await);
    let settings = format!(
        "{UNHURRIED}defaults.inline = true\n{}relays = [\"{}\"]\n{}relays = [\"{}\"]\n",
        on_irc.settings("net", irc::port("TEST_IRC_PORT")),
        bridge.nick,
        bot.settings(matrix::port()),
        bridge.account.id
    );
    let _daemon = Daemon::ready(&settings).await;
    on_matrix.welcome(&bot).await;

    let mut replies = Vec::new();
    for _ in 0..2 {
        on_matrix.say("!r 1d1000 # from Matrix [[1d6]]").await;
        replies.extend(bridge.replies_until("from Matrix").await);
        on_irc.say("!r 1d1000 # from IRC [[1d6]]").await;
        replies.extend(bridge.replies_until("from IRC").await);
    }
    // Each side keeps its order, so whatever else the bot had to say there comes before these.
    on_irc.say("!1d1 # last on IRC").await;
    replies.extend(bridge.replies_until("last on IRC").await);
    on_matrix.say("!1d1 # last on Matrix").await;
    replies.extend(bridge.replies_until("last on Matrix").await);
    assert_eq!(replies.len(), 6, "{replies:#?}");
}
