//! An IRC server for the bot alone, with the rules of servers that cannot be installed. The test speaks for the players.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::until;

pub const PLAYERS: [&str; 5] = ["mira", "tam", "kit", "ann", "bob"];

/// How fast a client's lines are handled, and how many may wait. `second` is the length of the server's second.
#[derive(Clone, Copy)]
pub enum Flood {
    None,
    /// Two seconds a line and one for each 120 bytes, ten seconds of credit, and 1,024 bytes.
    Ircu {
        second: Duration,
    },
    /// Five lines at once and then two a second, and 20 lines.
    Solanum {
        second: Duration,
    },
}

/// What the server answers to a line in place of handling it, if anything.
type Rule = Box<dyn FnMut(&str) -> Option<String> + Send>;

#[derive(Default)]
pub struct World {
    /// The bot's lines, as they were handled, and those of them that no rule answered.
    pub handled: Vec<String>,
    pub passed: Vec<String>,
    pub floods: usize,
    rule: Option<Rule>,
}

pub struct ScriptedIrc {
    port: u16,
    world: Arc<Mutex<World>>,
    to_bot: mpsc::UnboundedSender<String>,
    _task: JoinSet<()>,
}

impl ScriptedIrc {
    pub async fn start(flood: Flood) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let world = Arc::<Mutex<World>>::default();
        let (to_bot, mut said) = mpsc::unbounded_channel();
        let (mut task, shared) = (JoinSet::new(), Arc::clone(&world));
        task.spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                serve(stream, flood, &shared, &mut said).await;
            }
        });
        Self { port, world, to_bot, _task: task }
    }

    /// The settings that bring the bot to `#t` as `dice`, at its default pace.
    pub fn settings(&self) -> String {
        let port = self.port;
        format!("[irc.net]\nserver = \"127.0.0.1\"\nport = {port}\ntls = false\nnick = \"dice\"\nchannels = [\"#t\"]\n")
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }

    pub fn set_rule(&self, rule: impl FnMut(&str) -> Option<String> + Send + 'static) {
        self.world().rule = Some(Box::new(rule));
    }

    pub fn send(&self, line: &str) {
        self.to_bot.send(line.to_owned()).unwrap();
    }

    pub fn say(&self, nick: &str, text: &str) {
        self.send(&format!(":{nick}!{nick}@h PRIVMSG #t :{text}"));
    }

    /// The first lines of the replies that have reached a channel or a player, without bold or italics.
    pub fn replies(&self, target: &str) -> Vec<String> {
        let start = format!("PRIVMSG {target} :🎲 ");
        let world = self.world();
        world.passed.iter().filter_map(|line| Some(line.strip_prefix(&start)?.replace(['\x02', '\x1d'], ""))).collect()
    }

    /// Waits until `#t` has had so many replies, and gives them.
    pub async fn await_replies(&self, count: usize) -> Vec<String> {
        until("replies", async || self.replies("#t").len() >= count).await;
        self.replies("#t")
    }

    pub async fn ask(&self, nick: &str, text: &str) -> String {
        let before = self.replies("#t").len();
        self.say(nick, text);
        self.await_replies(before + 1).await.remove(before)
    }

    /// Where the first of the bot's lines that starts so comes among them.
    pub async fn await_line(&self, start: &str) -> usize {
        let position = || self.world().handled.iter().position(|line| line.starts_with(start));
        until(start, async || position().is_some()).await;
        position().unwrap()
    }
}

impl Flood {
    fn cost(self, line: &str) -> Duration {
        match self {
            Self::None => Duration::ZERO,
            Self::Ircu { second } => second * (2 + u32::try_from(line.len()).unwrap() / 120),
            Self::Solanum { second } => second / 2,
        }
    }

    fn credit(self) -> Duration {
        match self {
            Self::None => Duration::ZERO,
            Self::Ircu { second } => second * 9,
            Self::Solanum { second } => second * 2,
        }
    }

    fn overflows(self, queue: &VecDeque<String>) -> bool {
        match self {
            Self::None => false,
            Self::Ircu { .. } => queue.iter().map(|line| line.len() + 2).sum::<usize>() > 1_024,
            Self::Solanum { .. } => queue.len() > 20,
        }
    }
}

async fn serve(stream: TcpStream, flood: Flood, world: &Mutex<World>, said: &mut mpsc::UnboundedReceiver<String>) {
    stream.set_nodelay(true).unwrap();
    let (reader, mut writer) = stream.into_split();
    let mut lines = BufReader::new(reader).lines();
    let mut queue = VecDeque::new();
    let mut paid = Instant::now();
    while !flood.overflows(&queue) {
        let answer = tokio::select! {
            biased;
            line = lines.next_line() => {
                let Ok(Some(line)) = line else { return };
                queue.push_back(line);
                continue;
            }
            () = sleep_until(paid - flood.credit()), if !queue.is_empty() => {
                let line: String = queue.pop_front().unwrap();
                paid = paid.max(Instant::now()) + flood.cost(&line);
                world.lock().unwrap().handle(line)
            }
            Some(line) = said.recv() => line,
        };
        let text: String = answer.lines().map(|line| format!("{line}\r\n")).collect();
        if writer.write_all(text.as_bytes()).await.is_err() || answer.starts_with("ERROR") {
            return;
        }
    }
    world.lock().unwrap().floods += 1;
    let _ = writer.write_all(b"ERROR :Closing Link: dice (Excess Flood)\r\n").await;
}

impl World {
    fn handle(&mut self, line: String) -> String {
        self.handled.push(line.clone());
        if let Some(answer) = self.rule.as_mut().and_then(|rule| rule(&line)) {
            return answer;
        }
        let answer = usual_answer(&line);
        self.passed.push(line);
        answer
    }
}

fn usual_answer(line: &str) -> String {
    let mut words = line.split(' ');
    let (verb, first) = (words.next().unwrap(), words.next().unwrap_or_default());
    let join = |channel| {
        let names = PLAYERS.join(" ");
        format!(":dice!d@h JOIN {channel}\n:s.t 353 dice = {channel} :dice @{names}\n:s.t 366 dice {channel} :End\n")
    };
    let member = |nick| format!(":s.t 352 dice {first} {nick} h s.t {nick} H :0 A player\n");
    match verb {
        "USER" => ":s.t 001 dice :Welcome\n:s.t 251 dice :There are 6 users on 9 servers".into(),
        "PING" => format!(":s.t PONG s.t :{first}"),
        "JOIN" => first.split(',').map(join).collect(),
        "WHO" => format!("{}:s.t 315 dice {first} :End", PLAYERS.map(member).concat()),
        "QUIT" => "ERROR :Closing Link".into(),
        _ => String::new(),
    }
}
