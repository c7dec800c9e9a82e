//! One connection, from the server's welcome to its end: reading, pacing and noticing silence.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use irc::proto::Command;
use quick_cache::unsync::Cache;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::history::History;
use super::line::Line;
use super::login::{self, Welcome};
use super::outbox::Outbox;
use super::roster::Roster;
use super::session::Session;
use super::wire::Wire;
use super::{Irc, Network, chat};
use crate::{Ending, Failure, Link};

/// A channel or the nick that the bot lacks is asked for again soon, and then less and less often.
const MEND_AFTER: Duration = Duration::from_secs(3);
const MEND_EVERY: Duration = Duration::from_secs(30);

pub(super) struct Connection<'a> {
    wire: Wire,
    link: &'a Link,
    network: &'a Arc<Network>,
    settings: &'a mut watch::Receiver<Arc<dicegate_config::Irc>>,
    outbox: &'a mut Outbox,
    seen: &'a mut Cache<String, ()>,
    session: Session<'a>,
    history: History,
    /// When the pace allows another line.
    next_line: Instant,
    /// Chores and replies take turns, so that neither starves the other.
    is_chores_turn: bool,
    /// When the wait to ask for what the bot lacks began, and how long it is.
    mending: (Instant, Duration),
    last_heard: Instant,
    /// The first ping since anything was heard.
    pinged: Option<Instant>,
}

impl<'a> Connection<'a> {
    pub fn new(irc: &'a mut Irc, wire: Wire, welcome: Welcome, link: &'a Link) -> Self {
        let Irc { network, settings, outbox, invited, seen, .. } = irc;
        let mut roster = Roster::default();
        welcome.capabilities.iter().for_each(|name| set_capability(&mut roster, name, true));
        network.roster.send_replace(roster);
        let session = Session::new(&network.name, Arc::clone(&settings.borrow()), invited, welcome);
        let now = Instant::now();
        Self {
            wire,
            link,
            network,
            settings,
            outbox,
            seen,
            session,
            history: History::new(),
            next_line: now,
            is_chores_turn: true,
            mending: (now, MEND_AFTER),
            last_heard: now,
            pinged: None,
        }
    }

    pub async fn run(mut self) -> Result<Ending, Failure> {
        let mut timer = pin!(sleep_until(Instant::now()));
        let mut stopped = pin!(self.link.stopped());
        loop {
            let has_line = self.has_reply() || !self.session.chores.is_empty();
            // Every line puts the alarm off. A timer that rings too soon costs less than setting it each time.
            let soonest = self.alarm().min(self.mending_time());
            if soonest < timer.deadline() {
                timer.as_mut().reset(soonest);
            }
            tokio::select! {
                line = self.wire.receive() => {
                    let answer = self.hear(&line?)?;
                    self.wire.send(answer).await?;
                }
                () = self.outbox.changed() => {}
                () = turn(self.next_line), if has_line => self.send_a_line().await?,
                () = &mut timer => timer.as_mut().reset(self.do_what_is_due().await?),
                Ok(()) = self.settings.changed() => {
                    let settings = Arc::clone(&self.settings.borrow_and_update());
                    self.session.change(settings, &self.network.roster.borrow());
                }
                () = &mut stopped => {
                    self.wire.send(self.outbox.last_lines()).await?;
                    return self.wire.quit("dicegate is stopping").await.map(|()| Ending::Stopped);
                }
            }
        }
    }

    /// Gives the time of what comes next.
    async fn do_what_is_due(&mut self) -> Result<Instant, Failure> {
        if self.mending_time() <= Instant::now() {
            self.mend();
        }
        if self.alarm() <= Instant::now() {
            self.ping().await?;
        }
        Ok(self.alarm().min(self.mending_time()))
    }

    fn mending_time(&self) -> Instant {
        self.mending.0 + self.mending.1
    }

    fn mend(&mut self) {
        self.mending = (Instant::now(), (self.mending.1 * 2).min(MEND_EVERY));
        if self.session.is_ready {
            self.session.mend(&self.network.roster.borrow());
        }
    }

    /// Gives the answer that cannot wait for its turn.
    fn hear(&mut self, line: &Line) -> Result<Option<Command>, Failure> {
        self.last_heard = Instant::now();
        self.pinged = None;
        match line.verb.as_str() {
            "PING" => return Ok(Some(Command::PONG(line.parameter(0).to_owned(), None))),
            "ERROR" => return Err(login::ended(line, &self.session.settings)),
            _ => {}
        }
        let (question, is_past) = self.date(line);
        if is_past {
            return Ok(question);
        }
        self.network.roster.send_modify(|roster| {
            roster.hear(line, &self.session.nick);
            if let ("CAP", change @ ("ACK" | "DEL")) = (line.verb.as_str(), line.parameter(1)) {
                login::wanted(line.last()).for_each(|name| set_capability(roster, name, change == "ACK"));
            }
        });
        let roster = self.network.roster.borrow();
        let was_ready = self.session.is_ready;
        self.session.hear(line, &roster);
        if self.outbox.hear(line, &roster) {
            self.link.lost();
        }
        if line.verb == "KICK" && roster.features.same(line.parameter(1), &self.session.nick) {
            self.mending = (Instant::now(), MEND_AFTER);
        }
        let message = (line.verb == "PRIVMSG").then(|| chat::message(line, &self.session, &roster, self.network));
        drop(roster);
        if self.session.is_ready && !was_ready {
            self.link.set_connected(true);
        }
        if let Some(message) = message.flatten() {
            self.link.deliver(message);
        }
        Ok(question)
    }

    /// What the history has to ask about a line, and whether the line is old or was heard before.
    fn date(&mut self, line: &Line) -> (Option<Command>, bool) {
        let features = &self.network.roster.borrow().features;
        let question = self.history.hear(line, features.same(&line.nick, &self.session.nick), features);
        let mut is_past = self.history.is_batched(line);
        if line.verb == "PRIVMSG" {
            is_past |= self.history.is_old(line, features);
            // A message to several channels has one id.
            if let Some(id) = line.tag("msgid").map(|id| format!("{id} {}", line.parameter(0))) {
                is_past |= self.seen.get(&id).is_some();
                self.seen.insert(id, ());
            }
        }
        (question, is_past)
    }

    fn has_reply(&self) -> bool {
        self.outbox.has_line(self.session.is_ready, &self.network.roster.borrow())
    }

    async fn send_a_line(&mut self) -> Result<(), Failure> {
        let is_replys_turn = self.outbox.is_amid_a_reply() || !self.is_chores_turn || self.session.chores.is_empty();
        self.is_chores_turn = is_replys_turn && self.has_reply();
        let line = if self.is_chores_turn {
            self.outbox.next_line(&self.network.roster.borrow())
        } else {
            self.session.chores.pop_front()
        };
        let Some(line) = line else { return Ok(()) };
        self.wire.send([line]).await?;
        if let rate @ 0.01.. = self.session.settings.lines_per_second {
            self.next_line = Instant::now() + Duration::from_secs_f64(rate.recip());
        }
        Ok(())
    }

    /// When to ping, or to give up on the ping that was sent.
    fn alarm(&self) -> Instant {
        let silence = self.pinged.unwrap_or(self.last_heard) + self.session.settings.ping_interval();
        self.outbox.receipt_due.map_or(silence, |due| due.min(silence))
    }

    async fn ping(&mut self) -> Result<(), Failure> {
        if self.pinged.get_or_insert_with(Instant::now).elapsed() >= self.session.settings.ping_interval() {
            return Err(Failure::Passing("the server has stopped answering".into()));
        }
        self.wire.send([self.outbox.ping()]).await
    }
}

fn set_capability(roster: &mut Roster, name: &str, is_on: bool) {
    match name {
        "account-tag" => roster.has_account_tags = is_on,
        "account-notify" => roster.has_account_news = is_on,
        _ => {}
    }
}

/// Waits until `time`. A timer would add up to a millisecond even when that has passed.
async fn turn(time: Instant) {
    if time > Instant::now() {
        sleep_until(time).await;
    }
}
