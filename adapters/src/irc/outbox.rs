//! Replies on their way out, and what is known of their arrival.
//!
//! Replies leave in the order that they came, and a channel offers its next only when its last is
//! out, so a busy one starves no other. IRC has no receipts, but a server handles lines in order:
//! its answer to a ping shows that it has all that went before.

use std::collections::VecDeque;
use std::time::Duration;

use irc::proto::Command;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout};

use super::line::Line;
use super::roster::{self, Person, Roster};
use crate::SendError;

/// A reply outwaits a reconnection or a crowd, but one later than this would only confuse.
const TIME_TO_SEND: Duration = Duration::from_secs(300);
/// A whisper's command waits for it, and the channel with that.
const TIME_TO_WHISPER: Duration = Duration::from_secs(60);
/// For so long, a private message is answered at its nick without asking who has that now.
const NICK_IS_FRESH: Duration = Duration::from_secs(30);
const TIME_FOR_WHOIS: Duration = Duration::from_secs(10);
/// One ping covers the replies of this long, since pings count towards a server's flood limit.
const RECEIPT_DELAY: Duration = Duration::from_secs(3);
const MOST_UNCONFIRMED: usize = 10_000;

pub(super) enum Recipient {
    Channel(String),
    Player {
        identity: String,
        /// The nick that they are likely to have.
        nick: String,
        /// When they wrote the private message that this answers. A whisper answers none.
        asked: Option<Instant>,
    },
}

pub(super) struct Parcel {
    to: Recipient,
    lines: VecDeque<String>,
    outcome: Outcome,
}

type Outcome = oneshot::Sender<Result<(), SendError>>;

/// Returns once a reply is written, or once the server has taken a whisper.
pub(super) async fn post(outbox: &mpsc::Sender<Parcel>, to: Recipient, lines: Vec<String>) -> Result<(), SendError> {
    let patience = if to.is_whisper() { TIME_TO_WHISPER } else { TIME_TO_SEND };
    let (outcome, told) = oneshot::channel();
    let journey = async {
        outbox.send(Parcel { to, lines: lines.into(), outcome }).await.ok()?;
        told.await.ok()
    };
    let told = timeout(patience, journey).await.map_err(|_| SendError("the network did not take it in time".into()))?;
    told.unwrap_or_else(|| Err(SendError("the connection ended before the server took it".into())))
}

impl Recipient {
    fn is_whisper(&self) -> bool {
        matches!(self, Self::Player { asked: None, .. })
    }
}

/// It outlives a connection: the lines that missed one go out on the next.
pub(super) struct Outbox {
    waiting: mpsc::Receiver<Parcel>,
    current: Option<Parcel>,
    /// Some of the current reply is out.
    is_begun: bool,
    inquiry: Option<Inquiry>,
    unconfirmed: VecDeque<Written>,
    pings: u64,
    /// When the replies since the last ping need one.
    pub receipt_due: Option<Instant>,
}

/// A WHOIS, for a player who shares no channel with the bot.
struct Inquiry {
    person: Person,
    is_answered: bool,
    deadline: Instant,
}

/// A line that the server is not yet known to have.
struct Written {
    target: String,
    /// The number of the next ping after it.
    ping: u64,
    ends_a_reply: bool,
    /// Who waits to hear, if it ends a whisper.
    outcome: Option<Outcome>,
}

impl Outbox {
    pub fn new() -> (mpsc::Sender<Parcel>, Self) {
        let (sender, waiting) = mpsc::channel(1);
        let unconfirmed = VecDeque::new();
        let receipt_due = None;
        (sender, Self { waiting, current: None, is_begun: false, inquiry: None, unconfirmed, pings: 0, receipt_due })
    }

    /// Completes when there may be something new to send.
    pub async fn changed(&mut self) {
        match (&self.current, &self.inquiry) {
            (None, _) => self.current = self.waiting.recv().await,
            (_, Some(inquiry)) if !inquiry.is_answered => {
                tokio::time::sleep_until(inquiry.deadline).await;
                self.fail("the server did not say who has the player's nick");
            }
            _ => std::future::pending().await,
        }
    }

    /// Whether a line can go. Until the first joins are answered, only one to a joined channel can.
    pub fn has_line(&self, is_ready: bool, roster: &Roster) -> bool {
        self.current.as_ref().is_some_and(|parcel| match &parcel.to {
            Recipient::Channel(name) => is_ready || roster.is_in(name),
            Recipient::Player { .. } => self.inquiry.as_ref().is_none_or(|inquiry| inquiry.is_answered),
        })
    }

    pub fn is_amid_a_reply(&self) -> bool {
        self.is_begun
    }

    /// The next line of the current reply, or the question that must come before it.
    pub fn next_line(&mut self, roster: &Roster) -> Option<Command> {
        let parcel = self.current.as_ref().filter(|parcel| !parcel.outcome.is_closed());
        let target = match parcel.map(|parcel| &parcel.to) {
            None => None,
            Some(Recipient::Channel(name)) => Some(name.clone()),
            Some(Recipient::Player { identity, nick, asked }) => {
                let known = roster.nick_of(identity, nick);
                let inquiry = self.inquiry.take();
                let is_stranger = known.is_none() && roster.person(nick).is_none() && is_nick(nick);
                let is_fresh = asked.is_some_and(|asked| asked.elapsed() < NICK_IS_FRESH);
                if is_stranger && !is_fresh && inquiry.is_none() {
                    let person = Person { nick: nick.clone(), ..Person::default() };
                    self.inquiry =
                        Some(Inquiry { person, is_answered: false, deadline: Instant::now() + TIME_FOR_WHOIS });
                    return Some(Command::WHOIS(None, nick.clone()));
                }
                let is_them = is_fresh || inquiry.is_some_and(|found| found.person.is(identity, &roster.features));
                known.map(str::to_owned).or_else(|| (is_stranger && is_them).then(|| nick.clone()))
            }
        };
        let Some(target) = target else {
            self.fail("the player is not on the network");
            return None;
        };
        self.write(target)
    }

    /// A ping whose answer confirms all that is written so far.
    pub fn ping(&mut self) -> Command {
        self.pings += 1;
        self.receipt_due = None;
        Command::PING(self.pings.to_string(), None)
    }

    /// Tells whether the line refuses a reply that was reported as sent.
    pub fn hear(&mut self, line: &Line, roster: &Roster) -> bool {
        // One of ngircd's refusals has the nick at the end of a sentence, and not by itself.
        let subject = line.parameter(1).rsplit(' ').next().unwrap_or_default();
        let is_about = |name: &str| roster.features.same(name, subject);
        if let Some(inquiry) = self.inquiry.as_mut().filter(|inquiry| is_about(&inquiry.person.nick)) {
            match line.verb.as_str() {
                "311" => inquiry.person.address = format!("{}@{}", line.parameter(2), line.parameter(3)),
                "330" => inquiry.person.account = roster::account(line.parameter(2)),
                "318" | "401" => inquiry.is_answered = true,
                _ => {}
            }
        }
        let is_loss = line.is_refusal()
            && self.unconfirmed.iter().any(|written| written.ends_a_reply && is_about(&written.target));
        if line.is_refusal() {
            let refused = self.unconfirmed.iter_mut().filter(|written| is_about(&written.target));
            for outcome in refused.filter_map(|written| written.outcome.take()) {
                let _ = outcome.send(Err(SendError(format!("the server refused the private message ({})", line.verb))));
            }
        } else if let ("PONG", Ok(ping)) = (line.verb.as_str(), line.last().parse::<u64>()) {
            while let Some(written) = self.unconfirmed.pop_front_if(|written| written.ping <= ping) {
                let _ = written.outcome.map(|outcome| outcome.send(Ok(())));
            }
        }
        is_loss
    }

    /// Forgets a connection, and gives the number of lines that it may have swallowed. They are not
    /// sent again: they may as well have arrived, and would then pass for a second roll.
    pub fn disconnect(&mut self) -> usize {
        self.inquiry = None;
        self.receipt_due = None;
        self.is_begun = false;
        std::mem::take(&mut self.unconfirmed).len()
    }

    /// What is left of the current reply, if it is for a channel.
    pub fn last_lines(&mut self) -> Vec<Command> {
        let Some(Recipient::Channel(name)) = self.current.as_ref().map(|parcel| &parcel.to) else { return Vec::new() };
        let name = name.clone();
        std::iter::from_fn(|| self.write(name.clone())).collect()
    }

    fn write(&mut self, target: String) -> Option<Command> {
        let line = self.current.as_mut()?.lines.pop_front();
        let mut outcome = None;
        self.receipt_due.get_or_insert_with(|| Instant::now() + RECEIPT_DELAY);
        match self.current.take_if(|parcel| parcel.lines.is_empty()) {
            Some(sent) if sent.to.is_whisper() => {
                outcome = Some(sent.outcome);
                self.receipt_due = Some(Instant::now());
            }
            Some(sent) => _ = sent.outcome.send(Ok(())),
            None => {}
        }
        self.is_begun = self.current.is_some();
        if self.unconfirmed.len() >= MOST_UNCONFIRMED {
            self.unconfirmed.pop_front();
        }
        self.unconfirmed.push_back(Written {
            target: target.clone(),
            ping: self.pings + 1,
            ends_a_reply: !self.is_begun && outcome.is_none(),
            outcome,
        });
        Some(Command::PRIVMSG(target, line?))
    }

    fn fail(&mut self, cause: &str) {
        self.inquiry = None;
        self.is_begun = false;
        let _ = self.current.take().map(|parcel| parcel.outcome.send(Err(SendError(cause.into()))));
    }
}

/// Whether it can only be one person's nick, and no channel, list or pattern.
fn is_nick(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_[]\\`^{}|".contains(c))
}
