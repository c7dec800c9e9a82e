//! Decides what is written next, and what becomes of a line that the server refuses.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use irc::proto::Command;
use tokio::time::Instant;

use super::ledger::{Content, Ledger, Settled, Written};
use super::line::Line;
use super::parcel::{Piece, Recipient};
use super::refusal::{Kind, Refusal};
use super::roster::Roster;
use super::route::{Route, Router};
use super::session::Session;
use super::turns::Turns;
use super::wire::encode;
use crate::SendError;
use crate::render::irc::{has_formatting, without_formatting};

/// Replies go before chores, but not for longer than this.
const CHORES_PATIENCE: Duration = Duration::from_secs(15);
/// A throttled line is tried again after 2, 4, 8 and 16 seconds.
const MOST_RETRIES: u32 = 4;
/// Twitch takes 20 lines in 30 seconds.
const TWITCH_GAP: Duration = Duration::from_millis(1_600);
/// The bytes of a PRIVMSG beside its target and its text.
const FRAME: usize = "PRIVMSG  :\r\n".len();

/// It outlives a connection: the lines that missed one go out on the next.
#[derive(Default)]
pub(super) struct Outbox {
    network: String,
    turns: Turns,
    ledger: Ledger,
    router: Router,
    /// The channels that refuse colours, and the targets that are throttled. All are folded.
    plain: HashSet<String>,
    paused: HashMap<String, Instant>,
    /// When the pace allows another line, while it holds one back.
    next_line: Option<Instant>,
    /// Since when a chore has been waiting.
    chores_since: Option<Instant>,
    pings: u64,
    /// The bot is stopping, and waits only for what is under way.
    is_finishing: bool,
    /// What is yet to be written.
    text: String,
    /// The replies that were refused or lost, and are yet to be counted.
    losses: usize,
}

/// How an attempt to write a line went.
#[derive(PartialEq)]
enum Attempt {
    Done,
    /// The next in turn must wait for room at the server, and nothing may pass it.
    Full,
    Nothing,
}

impl Outbox {
    pub fn new(network: &str) -> Self {
        Self { network: network.to_owned(), ..Self::default() }
    }

    pub fn add(&mut self, pieces: Vec<Piece>) {
        let added = self.turns.add(pieces, |player| self.ledger.holds_reply_to(player, Instant::now()));
        for piece in added.err().into_iter().flatten() {
            self.lose(piece, SendError("too many replies wait for the network".into()));
        }
    }

    /// Has the last reply confirmed as soon as it is out.
    pub fn finish(&mut self) {
        self.is_finishing = true;
    }

    /// Whether every reply is out and confirmed.
    pub fn is_done(&self) -> bool {
        self.turns.is_empty() && !self.ledger.has_replies()
    }

    /// All that may be written now.
    pub fn flush(&mut self, session: &mut Session, roster: &Roster) -> String {
        let now = Instant::now();
        while let Some(piece) = self.ledger.take_arrived(now) {
            piece.end(Ok(()));
        }
        self.paused.retain(|_, until| *until > now);
        self.next_line.take_if(|next| *next <= now);
        while self.next_line.is_none() && self.write_next(session, roster, now) {}
        if self.is_finishing && self.turns.is_empty() && self.ledger.has_replies() {
            self.ledger.hurry(now);
        }
        if self.ledger.receipt_due().is_some_and(|due| due <= now) {
            self.ping();
        }
        std::mem::take(&mut self.text)
    }

    /// When there may be more to write, if nothing is heard before.
    pub fn due(&self) -> Option<Instant> {
        let times = [
            self.next_line,
            self.ledger.next_release(Instant::now()),
            self.ledger.receipt_due(),
            self.ledger.arrival_due(),
        ];
        times.into_iter().flatten().chain(self.paused.values().copied()).min()
    }

    /// When the oldest unanswered ping was written.
    pub fn awaiting_since(&self) -> Option<Instant> {
        self.ledger.awaiting_since()
    }

    pub fn take_losses(&mut self) -> usize {
        std::mem::take(&mut self.losses)
    }

    /// Its answer confirms all that is written so far.
    pub fn ping(&mut self) {
        self.pings += 1;
        self.write_at_once(Command::PING(self.pings.to_string(), None));
    }

    /// For a short line that cannot wait for its turn.
    pub fn write_at_once(&mut self, command: Command) {
        let content =
            if let Command::PING(token, _) = &command { Content::Ping(token.clone()) } else { Content::Chore };
        self.write(&encode(command), content, Instant::now());
    }

    /// Tells whether the line refuses a reply.
    pub fn hear(&mut self, line: &Line, roster: &Roster) -> bool {
        self.router.hear(line, roster);
        let refused = Refusal::of(line).and_then(|refusal| self.ledger.refuse(refusal, &roster.features));
        let is_refusal = refused.is_some();
        let mut settled = refused.unwrap_or_default();
        match line.verb.as_str() {
            "PONG" => settled = self.ledger.confirm(line.last(), &roster.features),
            "MODE" => self.follow_mode(line, roster),
            _ => {}
        }
        settled.into_iter().for_each(|line| self.settle(line, roster));
        is_refusal
    }

    /// Forgets a connection, and gives the number of lines that it may have swallowed. They are not
    /// sent again: they may as well have arrived, and would then pass for a second roll.
    pub fn disconnect(&mut self) -> usize {
        self.router = Router::default();
        self.plain.clear();
        self.text.clear();
        let doubtful: Vec<_> = self.ledger.close().collect();
        self.losses += doubtful.iter().filter(|piece| piece.count()).count();
        doubtful.len()
    }

    /// Gives up the lines that wait, and tells how many they were.
    pub fn abandon(&mut self) -> usize {
        let unsent: Vec<_> = self.turns.take_all().collect();
        self.losses += unsent.iter().filter(|piece| piece.count()).count();
        unsent.len()
    }

    /// Tells whether anything was done.
    fn write_next(&mut self, session: &mut Session, roster: &Roster, now: Instant) -> bool {
        self.chores_since = (!session.chores.is_empty()).then(|| self.chores_since.unwrap_or(now));
        let is_amid_a_reply = self.turns.firsts().next().is_some_and(|piece| piece.index > 0);
        let is_chore_due =
            session.chores.is_pressing() || self.chores_since.is_some_and(|since| now >= since + CHORES_PATIENCE);
        let mut attempt = Attempt::Nothing;
        if is_chore_due && !is_amid_a_reply {
            attempt = self.write_chore(session, roster, now);
        }
        if attempt == Attempt::Nothing {
            attempt = self.write_reply(session, roster, now);
        }
        if attempt == Attempt::Nothing {
            attempt = self.write_chore(session, roster, now);
        }
        if attempt == Attempt::Full {
            self.ledger.hurry(now);
        }
        attempt == Attempt::Done
    }

    fn write_chore(&mut self, session: &mut Session, roster: &Roster, now: Instant) -> Attempt {
        let Some(chore) = session.chores.peek() else { return Attempt::Nothing };
        let is_ping = matches!(chore, Command::PING(..));
        if is_limited(session) && !is_ping {
            if self.ledger.holds_a_chore(now) {
                self.ledger.inquire(now);
                return Attempt::Nothing;
            }
            if !self.ledger.has_room(encode(chore.clone()).len()) {
                return Attempt::Full;
            }
        }
        session.chores.pop();
        self.write_at_once(chore);
        self.chores_since = None;
        if !is_ping {
            self.pace(session, roster, now);
        }
        Attempt::Done
    }

    fn write_reply(&mut self, session: &Session, roster: &Roster, now: Instant) -> Attempt {
        let Some((turn, bytes, route)) = self.next_in_turn(session, roster, now) else { return Attempt::Nothing };
        if is_limited(session) && !matches!(route, Route::Nowhere(_)) && !self.ledger.has_room(bytes) {
            return Attempt::Full;
        }
        if let Route::Ask(nick) = route {
            let question = self.router.ask(nick);
            self.write_at_once(question);
            return Attempt::Done;
        }
        let Some(piece) = self.turns.take(turn) else { return Attempt::Nothing };
        if piece.is_last() {
            self.router.forget(piece.parcel.to.name());
        }
        match route {
            Route::To(target) => {
                self.write_piece(piece, target, roster, now);
                self.pace(session, roster, now);
            }
            Route::Nowhere(cause) => self.lose(piece, SendError(cause.into())),
            Route::Ask(_) | Route::Wait => {}
        }
        Attempt::Done
    }

    fn write_piece(&mut self, mut piece: Piece, target: String, roster: &Roster, now: Instant) {
        if !self.plain.is_empty() && self.plain.contains(&roster.features.fold(&target)) {
            piece.text = without_formatting(&piece.text);
        }
        let ends_a_whisper = piece.is_whispered() && (piece.is_last() || piece.refusals > 0);
        let line = encode(Command::PRIVMSG(target.clone(), piece.text.clone()));
        self.write(&line, Content::Reply(Written { piece, target }), now);
        // With a receipt of its own, no refusal of it can be laid to a later line.
        if ends_a_whisper {
            self.ping();
        }
    }

    /// The first player whose line need not wait, the line's bytes, and where it goes.
    fn next_in_turn(&mut self, session: &Session, roster: &Roster, now: Instant) -> Option<(usize, usize, Route)> {
        let mut is_any_held_back = false;
        let next = self.turns.firsts().enumerate().find_map(|(turn, piece)| {
            let parcel = &piece.parcel;
            if piece.is_stale(now) {
                return Some((turn, 0, Route::Nowhere("the network did not take it in time")));
            }
            // Others wait for all that the server holds, so it is given one reply of a player at a time.
            if is_limited(session) && piece.index == 0 && self.ledger.holds_reply_to(&parcel.asker, now) {
                is_any_held_back = true;
                return None;
            }
            match self.router.route(&parcel.to, session.is_ready(), roster) {
                Route::Wait => None,
                Route::To(target) if self.must_wait(&target, roster) => None,
                Route::To(target) => Some((turn, FRAME + target.len() + piece.text.len(), Route::To(target))),
                route => Some((turn, FRAME + parcel.to.name().len(), route)),
            }
        });
        if is_any_held_back && next.is_none() {
            self.ledger.inquire(now);
        }
        next
    }

    fn must_wait(&self, target: &str, roster: &Roster) -> bool {
        let is_paused = !self.paused.is_empty() && self.paused.contains_key(&roster.features.fold(target));
        is_paused || self.ledger.is_in_doubt(target, &roster.features)
    }

    fn write(&mut self, line: &str, content: Content, now: Instant) {
        self.text.push_str(line);
        self.ledger.add(line.len(), content, now);
    }

    fn pace(&mut self, session: &Session, roster: &Roster, now: Instant) {
        let gap = match session.settings.lines_per_second {
            Some(rate) => (rate > 0.0).then(|| Duration::from_secs_f64(rate.recip())),
            None => roster.features.is_twitch.then_some(TWITCH_GAP),
        };
        self.next_line = gap.map(|gap| now + gap);
    }

    /// Mode `c` refuses or strips colours.
    fn follow_mode(&mut self, line: &Line, roster: &Roster) {
        let channel = roster.features.fold(line.parameter(0));
        let Some((before, _)) = line.parameter(1).rsplit_once('c').filter(|_| roster.is_in(&channel)) else { return };
        if before.rfind('-') > before.rfind('+') {
            self.plain.remove(&channel);
        } else {
            self.plain.insert(channel);
        }
    }

    fn settle(&mut self, (mut piece, refusal): Settled, roster: &Roster) {
        let Some(refusal) = refusal else { return piece.end(Ok(())) };
        let target = roster.features.fold(piece.parcel.to.name());
        piece.refusals += 1;
        match refusal.kind {
            Kind::CannotSend if has_formatting(&piece.text) && roster.is_in(&target) => {
                tracing::info!(name = self.network, "{target} refuses a reply; trying without bold and colours");
                self.plain.insert(target);
            }
            Kind::Throttled if piece.refusals <= MOST_RETRIES => {
                self.paused.insert(target, Instant::now() + Duration::from_secs(1 << piece.refusals));
            }
            kind => {
                if kind == Kind::CannotSend && piece.refusals > 1 {
                    self.plain.remove(&target);
                }
                let is_private = matches!(piece.parcel.to, Recipient::Player(_));
                let what = if is_private { "private message" } else { "message" };
                let cause = format!("the server refused the {what} ({}){}", refusal.code, refusal.advice());
                return self.lose(piece, SendError(cause));
            }
        }
        self.losses += usize::from(piece.count());
        self.turns.add_again(piece);
    }

    /// A whisper's sender logs and counts its failure.
    fn lose(&mut self, piece: Piece, cause: SendError) {
        let is_new = piece.count();
        self.losses += usize::from(is_new);
        if !piece.is_whispered() && (is_new || piece.refusals > 0) {
            tracing::warn!(name = self.network, "a reply to {} was lost: {cause}", piece.parcel.to.name());
        }
        piece.end(Err(cause));
    }
}

/// With `lines_per_second = 0` the operator says that the server takes all that it is sent.
fn is_limited(session: &Session) -> bool {
    session.settings.lines_per_second != Some(0.0)
}
