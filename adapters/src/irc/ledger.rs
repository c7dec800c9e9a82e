//! What is written and not yet known to be handled, and so how much more may be written.
//!
//! IRC has no receipts, but a server handles lines in order: its answer to a ping shows that it has
//! dealt with all that went before, and has said which of those it refuses. Until then they may lie
//! in its queue, and it drops a client whose queue overflows.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::Instant;

use super::features::Features;
use super::lag::Lag;
use super::parcel::Piece;
use super::refusal::{Kind, Refusal};
use crate::PlayerId;
use crate::render::irc::{has_colours, has_formatting};

/// ircu holds 1,024 bytes, and Solanum 20 lines. The rest is for pings and their answers.
const MOST_BYTES: usize = 860;
const MOST_LINES: usize = 10;
/// Where nothing holds lines back, a ping is sent after so many.
const MOST_UNASKED: usize = 1_000;
/// One ping covers the lines of this long, since pings count towards a server's flood limit.
const RECEIPT_DELAY: Duration = Duration::from_secs(15);
/// On a network of several servers, the player's own may refuse a line after ours has handled it.
const TIME_FOR_FAR_REFUSAL: Duration = Duration::from_secs(1);
/// A server's clock counts whole seconds, so it may handle a line a little sooner or later than is reckoned.
const SOONER: Duration = Duration::from_millis(1_500);
const LATER: Duration = Duration::from_millis(500);

pub(super) struct Ledger {
    entries: VecDeque<Entry>,
    bytes: usize,
    /// Private lines that our server has handled, and until when another may refuse them.
    travelling: VecDeque<(Written, Instant)>,
    /// The refusals since the last answer to a ping, with their targets.
    refusals: Vec<(String, Refusal)>,
    /// When each unanswered ping was written.
    pings: VecDeque<Instant>,
    /// When the lines since the last ping need one.
    receipt_due: Option<Instant>,
    lag: Lag,
    /// The last ping waited as long as was reckoned, so another would tell nothing new and cost a line.
    is_slow: bool,
}

struct Entry {
    bytes: usize,
    content: Content,
    /// Until when a slow server would hold it, and the lag that it leaves.
    held_until: Instant,
    lag: Lag,
}

pub(super) enum Content {
    Reply(Written),
    Ping(String),
    Chore,
}

pub(super) struct Written {
    pub piece: Piece,
    pub target: String,
}

/// A line, and the refusal of it if there was one.
pub(super) type Settled = (Piece, Option<Refusal>);

impl Default for Ledger {
    fn default() -> Self {
        Self {
            entries: VecDeque::new(),
            bytes: 0,
            travelling: VecDeque::new(),
            refusals: Vec::new(),
            pings: VecDeque::new(),
            receipt_due: None,
            lag: Lag::spent(Instant::now()),
            is_slow: false,
        }
    }
}

impl Entry {
    fn new(bytes: usize, content: Content, lag: &mut Lag, now: Instant) -> Self {
        let wait = lag.charge(bytes, now);
        Self { bytes, content, held_until: if wait.is_zero() { now } else { now + wait + LATER }, lag: *lag }
    }
}

impl Ledger {
    pub fn has_room(&self, bytes: usize) -> bool {
        self.entries.is_empty() || (self.bytes + bytes <= MOST_BYTES && self.entries.len() < MOST_LINES)
    }

    /// Whether the server may still hold a reply to this player, for which all others wait.
    pub fn holds_reply_to(&self, player: &PlayerId, now: Instant) -> bool {
        self.held(now).any(|entry| matches!(&entry.content, Content::Reply(it) if it.piece.parcel.asker == *player))
    }

    pub fn holds_a_chore(&self, now: Instant) -> bool {
        self.held(now).any(|entry| matches!(entry.content, Content::Chore))
    }

    /// When the next line is reckoned to leave the server's queue.
    pub fn next_release(&self, now: Instant) -> Option<Instant> {
        self.held(now).next().map(|entry| entry.held_until)
    }

    /// Asks whether the server has got further than is reckoned, unless it is known not to.
    pub fn inquire(&mut self, now: Instant) {
        if !self.is_slow {
            self.hurry(now);
        }
    }

    /// Whether it is not yet known which line to this target was refused.
    pub fn is_in_doubt(&self, target: &str, features: &Features) -> bool {
        self.refusals.iter().any(|(refused, _)| features.same(refused, target))
    }

    pub fn has_replies(&self) -> bool {
        self.replies().next().is_some() || !self.travelling.is_empty()
    }

    /// When the oldest unanswered ping was written.
    pub fn awaiting_since(&self) -> Option<Instant> {
        self.pings.front().copied()
    }

    pub fn add(&mut self, bytes: usize, content: Content, now: Instant) {
        if let Content::Ping(_) = content {
            self.pings.push_back(now);
            self.receipt_due = None;
        } else if self.entries.len() >= MOST_UNASKED {
            self.receipt_due = Some(now);
        } else {
            self.receipt_due.get_or_insert(now + RECEIPT_DELAY);
        }
        self.bytes += bytes;
        self.entries.push_back(Entry::new(bytes, content, &mut self.lag, now));
    }

    /// Asks for a receipt as soon as may be, because something waits for one.
    pub fn hurry(&mut self, now: Instant) {
        self.receipt_due = self.receipt_due.map(|due| due.min(now));
    }

    /// When to ping. One is enough at a time.
    pub fn receipt_due(&self) -> Option<Instant> {
        self.receipt_due.filter(|_| self.pings.is_empty())
    }

    /// When a private line can no longer be refused.
    pub fn arrival_due(&self) -> Option<Instant> {
        self.travelling.front().map(|(_, due)| *due)
    }

    pub fn take_arrived(&mut self, now: Instant) -> Option<Piece> {
        self.travelling.pop_front_if(|(_, due)| *due <= now).map(|(written, _)| written.piece)
    }

    /// Takes note of a refusal, if it is about a line of a reply. It gives that line if it is one that our own
    /// server has passed on. Which of the others it is, the next receipt settles.
    pub fn refuse(&mut self, refusal: Refusal, features: &Features) -> Option<Vec<Settled>> {
        let unconfirmed = self.replies().rev().map(|written| written.target.as_str());
        let target = refusal.target(unconfirmed, features).map(str::to_owned);
        // Where it may be either, a whisper is not said to have arrived.
        let is_meant =
            |far: &Written| refusal.names(&far.target, features) && (target.is_none() || far.piece.is_whispered());
        let far = self.travelling.iter().position(|(far, _)| is_meant(far));
        let far =
            far.and_then(|index| self.travelling.remove(index)).map(|(far, _)| (far.piece, Some(refusal.clone())));
        let Some(target) = target else { return far.map(|line| vec![line]) };
        if self.refusals.len() < self.entries.len() {
            self.refusals.push((target, refusal));
        }
        self.hurry(Instant::now());
        Some(Vec::from_iter(far))
    }

    /// Takes the answer to a ping, and gives the lines whose fate is now known.
    pub fn confirm(&mut self, token: &str, features: &Features) -> Vec<Settled> {
        let is_answered = |entry: &Entry| matches!(&entry.content, Content::Ping(sent) if sent == token);
        let Some(last) = self.entries.iter().position(is_answered) else { return Vec::new() };
        let now = Instant::now();
        let mut handled = Vec::new();
        for entry in self.entries.drain(..=last) {
            self.bytes -= entry.bytes;
            match entry.content {
                Content::Reply(written) => handled.push((written, None)),
                Content::Ping(_) => {
                    let has_waited = self.pings.pop_front().is_some_and(|written| written + SOONER <= now);
                    self.is_slow = has_waited && entry.held_until <= now + SOONER + LATER;
                    self.lag = if self.is_slow { Lag::spent(now) } else { entry.lag.at_most_spent(now) };
                }
                Content::Chore => {}
            }
        }
        let rest = std::mem::take(&mut self.entries).into_iter();
        self.entries = rest.map(|entry| Entry::new(entry.bytes, entry.content, &mut self.lag, now)).collect();
        for (target, refusal) in self.refusals.drain(..) {
            blame(&mut handled, &target, refusal, features);
        }
        let mut settled = Vec::new();
        for (written, refusal) in handled {
            if refusal.is_none() && features.has_other_servers && !features.is_channel(&written.target) {
                self.travelling.push_back((written, now + TIME_FOR_FAR_REFUSAL));
            } else {
                settled.push((written.piece, refusal));
            }
        }
        settled
    }

    /// Forgets a connection, and gives the lines that it may have swallowed.
    pub fn close(&mut self) -> impl Iterator<Item = Piece> + use<> {
        let Self { entries, travelling, .. } = std::mem::take(self);
        let unhandled = entries.into_iter().filter_map(|entry| match entry.content {
            Content::Reply(written) => Some(written.piece),
            _ => None,
        });
        unhandled.chain(travelling.into_iter().map(|(written, _)| written.piece))
    }

    fn held(&self, now: Instant) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.held_until > now)
    }

    fn replies(&self) -> impl DoubleEndedIterator<Item = &Written> + Clone {
        self.entries.iter().filter_map(|entry| match &entry.content {
            Content::Reply(written) => Some(written),
            _ => None,
        })
    }
}

/// A refusal names a target, and no line. What began to refuse lines goes on doing so, so it is the last,
/// unless colours can be the cause: some servers refuse only those, and others bold too.
fn blame(handled: &mut [(Written, Option<Refusal>)], target: &str, refusal: Refusal, features: &Features) {
    let may_be_colours = refusal.kind == Kind::CannotSend;
    let suspicion = |text: &str| may_be_colours.then(|| (has_colours(text), has_formatting(text)));
    let suspects = handled.iter_mut().filter(|(line, blamed)| blamed.is_none() && features.same(&line.target, target));
    if let Some((_, blamed)) = suspects.max_by_key(|(line, _)| suspicion(&line.piece.text)) {
        *blamed = Some(refusal);
    }
}
