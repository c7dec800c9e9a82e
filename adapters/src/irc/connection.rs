//! One connection, from the server's welcome to its end: reading, writing and noticing silence.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use irc::proto::Command;
use quick_cache::unsync::Cache;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until, timeout};

use super::chat::{self, Heard};
use super::chores::Chores;
use super::history::History;
use super::line::Line;
use super::login::{self, Welcome};
use super::outbox::Outbox;
use super::parcel::Request;
use super::session::Session;
use super::wire::Wire;
use super::{Irc, Network};
use crate::{Ending, Failure, Link};

/// A channel or the nick that the bot lacks is asked for again soon, and then less and less often.
const MEND_AFTER: Duration = Duration::from_secs(3);
const MEND_EVERY: Duration = Duration::from_secs(30);
/// A server that is not silent may still take this long to get to a ping.
const TIME_FOR_A_RECEIPT: Duration = Duration::from_secs(120);
/// How long the replies that wait, and the last notes, may take at a stop.
const TIME_TO_FINISH: Duration = Duration::from_secs(25);
const TIME_FOR_NOTES: Duration = Duration::from_secs(1);

pub(super) struct Connection<'a> {
    wire: Wire,
    link: &'a Link,
    network: &'a Arc<Network>,
    settings: &'a mut watch::Receiver<Arc<dicegate_config::Irc>>,
    requests: &'a mut mpsc::Receiver<Request>,
    outbox: &'a mut Outbox,
    seen: &'a mut Cache<String, ()>,
    session: Session<'a>,
    history: History,
    /// When the wait to ask for what the bot lacks began, and how long it is.
    mending: (Instant, Duration),
    last_heard: Instant,
    /// The ping that was sent because nothing was heard.
    pinged: Option<Instant>,
    /// When it leaves at the latest, once it has been asked to stop.
    leaving: Option<Instant>,
}

impl<'a> Connection<'a> {
    pub fn new(irc: &'a mut Irc, wire: Wire, welcome: Welcome, link: &'a Link) -> Self {
        let Irc { network, settings, requests, outbox, notes, seen, .. } = irc;
        network.roster.send_modify(|roster| {
            roster.features.is_twitch = welcome.is_twitch;
            welcome.capabilities.iter().for_each(|name| roster.features.set_capability(name, true));
        });
        let own_settings = Arc::clone(&settings.borrow());
        let session = Session::new(&network.name, own_settings, notes, welcome, &network.roster.borrow());
        let now = Instant::now();
        Self {
            wire,
            link,
            network,
            settings,
            requests,
            outbox,
            seen,
            session,
            history: History::new(),
            mending: (now, MEND_AFTER),
            last_heard: now,
            pinged: None,
            leaving: None,
        }
    }

    pub async fn run(mut self) -> Result<Ending, Failure> {
        let mut timer = pin!(sleep_until(Instant::now()));
        let mut stopped = pin!(self.link.stopped());
        loop {
            self.write().await?;
            if self.leaving.is_some_and(|latest| latest <= Instant::now() || self.outbox.is_done()) {
                return self.wire.quit("dicegate is stopping").await.map(|()| Ending::Stopped);
            }
            // Every line puts the alarm off. A timer that rings too soon costs less than setting it each time.
            let due = self.due();
            if due < timer.deadline() || timer.is_elapsed() {
                timer.as_mut().reset(due);
            }
            tokio::select! {
                line = self.wire.receive() => self.hear(&line?).await?,
                Some(request) = self.requests.recv() => self.serve(request).await,
                () = &mut timer => self.do_what_is_due().await?,
                Ok(()) = self.settings.changed() => {
                    let settings = Arc::clone(&self.settings.borrow_and_update());
                    self.session.change(settings, &self.network.roster.borrow());
                }
                () = &mut stopped, if self.leaving.is_none() => self.begin_to_leave().await,
            }
        }
    }

    async fn write(&mut self) -> Result<(), Failure> {
        if self.leaving.is_some() {
            self.session.chores = Chores::default();
        }
        let text = self.outbox.flush(&mut self.session, &self.network.roster.borrow());
        (0..self.outbox.take_losses()).for_each(|_| self.link.lost());
        self.wire.write(&text).await
    }

    async fn serve(&mut self, request: Request) {
        match request {
            Request::Send(pieces) => self.outbox.add(pieces),
            Request::Survey(channel) => self.session.press_survey(&channel, &self.network.roster.borrow()),
            Request::KeepMask(nick) => self.session.notes.keep_mask(&nick).await,
        }
    }

    async fn begin_to_leave(&mut self) {
        self.leaving = Some(Instant::now() + TIME_TO_FINISH);
        self.outbox.finish();
        while let Ok(request) = self.requests.try_recv() {
            self.serve(request).await;
        }
        // Another player's command may have given one of them a role or a sheet.
        let renamed = self.network.roster.borrow().renamed();
        let keep_masks = async {
            for nick in renamed {
                self.session.notes.keep_mask(&nick).await;
            }
        };
        let _ = timeout(TIME_FOR_NOTES, keep_masks).await;
    }

    /// The time of what comes next, if nothing is heard before.
    fn due(&self) -> Instant {
        let others = [self.outbox.due(), self.session.joining_time(), self.leaving];
        others.into_iter().flatten().fold(self.alarm().min(self.mending_time()), Instant::min)
    }

    async fn do_what_is_due(&mut self) -> Result<(), Failure> {
        let now = Instant::now();
        let is_deaf = self.outbox.awaiting_since().is_some_and(|since| since + TIME_FOR_A_RECEIPT <= now);
        if is_deaf || (self.alarm() <= now && self.pinged.is_some()) {
            return Err(Failure::Passing("the server has stopped answering".into()));
        }
        if self.alarm() <= now {
            self.pinged = Some(now);
            self.outbox.ping();
        }
        if self.session.joining_time().is_some_and(|time| time <= now) {
            self.session.begin_joining(&self.network.roster.borrow());
        }
        if self.mending_time() <= now {
            self.mending = (now, (self.mending.1 * 2).min(MEND_EVERY));
            self.session.notes.read(!self.session.settings.invites_from.is_empty()).await;
            self.session.mend(&self.network.roster.borrow());
        }
        Ok(())
    }

    fn mending_time(&self) -> Instant {
        self.mending.0 + self.mending.1
    }

    /// When to ping, or to give up on the ping that was sent.
    fn alarm(&self) -> Instant {
        self.pinged.unwrap_or(self.last_heard) + self.session.settings.ping_interval()
    }

    async fn hear(&mut self, line: &Line) -> Result<(), Failure> {
        self.last_heard = Instant::now();
        self.pinged = None;
        match line.verb.as_str() {
            "PING" => self.outbox.write_at_once(Command::PONG(line.parameter(0).to_owned(), None)),
            "ERROR" => return Err(login::ended(line, &self.session.settings)),
            _ if self.is_past(line) => {}
            verb => {
                self.follow(line);
                match verb {
                    "NICK" => self.session.notes.follow_new_nick(line.parameter(0)).await,
                    "PRIVMSG" if self.leaving.is_none() => self.deliver(line).await,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Shows a line to all that keeps track of something.
    fn follow(&mut self, line: &Line) {
        let channels_before = self.network.roster.borrow().channels().len();
        self.network.roster.send_modify(|roster| {
            roster.hear(line, &self.session.nick);
            if let ("CAP", change @ ("ACK" | "DEL")) = (line.verb.as_str(), line.parameter(1)) {
                login::wanted(line.last()).for_each(|name| roster.features.set_capability(name, change == "ACK"));
            }
        });
        let roster = self.network.roster.borrow();
        let was_ready = self.session.is_ready();
        // The refusal of a reply is the outbox's to log: the server's words may quote a player's.
        if !self.outbox.hear(line, &roster) {
            self.session.hear(line, &roster);
        }
        if line.verb == "KICK" && roster.features.same(line.parameter(1), &self.session.nick) {
            self.mending = (Instant::now(), MEND_AFTER);
        }
        if self.session.is_ready() && (!was_ready || roster.channels().len() != channels_before) {
            self.link.is_in(0, roster.channels().map(|name| self.network.place(name)));
        }
        if self.session.is_ready() && !was_ready {
            self.link.set_connected(true);
        }
    }

    async fn deliver(&mut self, line: &Line) {
        let heard = chat::hear(line, &self.session, &self.network.roster.borrow(), self.network);
        let Some(Heard { mut message, labelled }) = heard else { return };
        if let Some(labelled) = labelled
            && !self.session.notes.is_unlabelled(&message.player.id).await
        {
            message.player.id = labelled;
        }
        self.link.deliver(message);
    }

    /// Whether a line is old, or was heard before.
    fn is_past(&mut self, line: &Line) -> bool {
        let features = &self.network.roster.borrow().features;
        if let Some(question) = self.history.hear(line, features.same(&line.nick, &self.session.nick), features) {
            self.outbox.write_at_once(question);
        }
        let mut is_past = self.history.is_batched(line);
        if line.verb == "PRIVMSG" {
            is_past |= self.history.is_old(line, features);
            // A message to several channels has one id.
            if let Some(id) = line.tag("msgid").map(|id| format!("{id} {}", line.parameter(0))) {
                is_past |= self.seen.get(&id).is_some();
                self.seen.insert(id, ());
            }
        }
        is_past
    }
}
