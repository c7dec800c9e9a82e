//! One command is one roll, though a bridge shows it to the bot on several networks, and the bot's own words
//! are none.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use dicegate_adapters::{Mark, Message, Place, Platform, PlayerId};
use quick_cache::sync::Cache;
use quick_cache::unsync;
use tokio::time::{Instant, sleep_until};

/// A bridge's copy and its original are heard within this of each other.
const TIME_TO_CROSS: Duration = Duration::from_secs(30);
/// Where copies have been seen, one waits so long for its original, which knows the player and their rights.
const TIME_FOR_THE_ORIGINAL: Duration = Duration::from_secs(1);
const COMMANDS_REMEMBERED: usize = 4_096;
const SPEAKERS_REMEMBERED: usize = 1_024;
/// Of one line by one name, and of the lines of one post.
const MOST_ALIKE: usize = 32;
const MOST_LINES: usize = 32;

pub struct Bridges {
    /// The lock makes one step of looking and noting.
    answered: Mutex<ByLine>,
    keys: RandomState,
    /// The places where a bridge has been seen to bring commands that the bot hears elsewhere too.
    doubled: Cache<Place, ()>,
    /// Whom bridges last brought one of the bot's replies from, and when.
    own_voices: Cache<PlayerId, Instant>,
}

/// By a line and its player's name, the oldest first.
type ByLine = unsync::Cache<u64, VecDeque<Answered>>;

struct Answered {
    heard: Instant,
    is_bridged: bool,
    /// Where it was answered, then where it was heard again. Each place has it once.
    places: Vec<Place>,
}

impl Default for Bridges {
    fn default() -> Self {
        Self {
            answered: Mutex::new(ByLine::new(COMMANDS_REMEMBERED)),
            keys: RandomState::new(),
            doubled: Cache::new(SPEAKERS_REMEMBERED),
            own_voices: Cache::new(SPEAKERS_REMEMBERED),
        }
    }
}

impl Bridges {
    /// Whether a bridge has brought back a line of one of the bot's replies.
    pub fn is_own_line(&self, message: &Message) -> bool {
        let speaker = &message.player.id;
        match message.own_mark() {
            Some(Mark::First) => {
                self.own_voices.insert(speaker.clone(), Instant::now());
                true
            }
            Some(Mark::Later) => self.own_voices.get(speaker).is_some_and(|last| last.elapsed() <= TIME_TO_CROSS),
            None => false,
        }
    }

    /// Whether a command is the first of its copies, and so the one to answer.
    pub async fn claim(&self, message: &Message, heard: Instant) -> bool {
        if message.private || message.responder.skips_the_queue() {
            return true;
        }
        let keys = self.keys_of(message);
        let is_bridged = message.seems_bridged();
        if is_bridged && self.doubled.get(&message.place).is_some() {
            if self.is_repeated(&mut self.lock(), &keys, message, heard) {
                return false;
            }
            sleep_until(heard + TIME_FOR_THE_ORIGINAL).await;
        }
        let mut answered = self.lock();
        if self.is_repeated(&mut answered, &keys, message, heard) {
            return false;
        }
        for key in keys {
            if !answered.contains_key(&key) {
                answered.insert(key, VecDeque::with_capacity(1));
            }
            let Some(mut alike) = answered.get_mut(&key) else { continue };
            // A message that waited in its queue is compared with those of its own time.
            let is_stale = |earlier: &Answered| earlier.heard.elapsed() > 4 * TIME_TO_CROSS;
            while alike.len() > MOST_ALIKE || alike.front().is_some_and(is_stale) {
                alike.pop_front();
            }
            alike.push_back(Answered { heard, is_bridged, places: vec![message.place.clone()] });
        }
        true
    }

    /// Leaves a copy's command to its original, whose player may have the rights that the copy lacked.
    pub fn release(&self, message: &Message, heard: Instant) {
        let mut answered = self.lock();
        for key in self.keys_of(message) {
            if let Some(mut alike) = answered.get_mut(&key) {
                alike.retain(|each| !(each.is_bridged && each.heard == heard));
            }
        }
    }

    /// Notes this hearing with each line that has been answered elsewhere, and tells whether any has.
    fn is_repeated(&self, answered: &mut ByLine, keys: &[u64], message: &Message, heard: Instant) -> bool {
        let is_bridged = message.seems_bridged();
        let is_same =
            |earlier: &Answered| (is_bridged || earlier.is_bridged) && earlier.may_cross_to(&message.place, heard);
        let mut is_repeated = false;
        for key in keys {
            let Some(mut alike) = answered.get_mut(key) else { continue };
            let Some(first) = alike.iter_mut().find(|earlier| is_same(earlier)) else { continue };
            first.places.push(message.place.clone());
            self.doubled.insert(first.places[if first.is_bridged { 0 } else { first.places.len() - 1 }].clone(), ());
            is_repeated = true;
        }
        is_repeated
    }

    /// One for each name and each line, since IRC gets a post line by line. Bridges add and drop spaces and markup, and
    /// each network writes a mention in its own way, so a line ends at its first.
    fn keys_of(&self, message: &Message) -> Vec<u64> {
        let names = message.bare_names();
        let is_kept = |c: &char| c.is_alphanumeric() || (c.is_ascii_punctuation() && !"\\*_~`|".contains(*c));
        let bare = |line: &str| {
            let end = ["<@", "<#", "@"].iter().filter_map(|start| line.find(start)).min().filter(|end| *end > 0);
            line[..end.unwrap_or(line.len())].chars().filter(is_kept).collect::<String>()
        };
        let mut lines: Vec<_> = message.text.lines().map(bare).collect();
        let may_ask = |line: &String| line.contains(|c: char| !c.is_alphabetic() && !",.'".contains(c));
        if lines.iter().any(may_ask) {
            lines.retain(may_ask);
        }
        let lines = lines.iter().take(MOST_LINES);
        lines.flat_map(|line| names.iter().map(move |name| self.keys.hash_one((name, line)))).collect()
    }

    fn lock(&self) -> MutexGuard<'_, ByLine> {
        self.answered.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Answered {
    fn may_cross_to(&self, place: &Place, heard: Instant) -> bool {
        let apart = heard.max(self.heard) - heard.min(self.heard);
        apart <= TIME_TO_CROSS
            && !self.places.contains(place)
            && self.places.first().is_some_and(|first| network(first) != network(place))
    }
}

fn network(place: &Place) -> (Option<Platform>, Option<&str>) {
    (place.platform(), place.irc_network())
}

#[cfg(test)]
mod tests {
    use async_trait::async_trait;
    use dicegate_adapters::{Addressing, Player, Reply, Responder, SendError};

    use super::*;

    struct Unanswered;

    #[async_trait]
    impl Responder for Unanswered {
        async fn send(&self, _: &Reply) -> Result<(), SendError> {
            Ok(())
        }
    }

    /// A relayed player's id has `<`, as it has on every platform.
    fn said(id: &str, name: &str, text: &str) -> Message {
        let player = Player::new(PlayerId::stored(id.into()), name);
        let platform = player.id.platform().unwrap();
        let place = Place::new(platform, "net/#table");
        Message {
            relayed: id.contains('<'),
            ..Message::new(platform, place, player, text.into(), Box::new(Unanswered))
        }
    }

    async fn answered(bridges: &Bridges, messages: &[&Message]) -> Vec<bool> {
        let mut answered = Vec::new();
        for message in messages {
            answered.push(bridges.claim(message, Instant::now()).await);
        }
        answered
    }

    #[tokio::test(start_paused = true)]
    async fn a_copy_is_not_answered_whichever_comes_first() {
        let (discord, matrix, irc) = ("discord:32", "matrix:@tam:test", "irc:net/tam");
        for (original, copy) in [
            (said(discord, "Tam", r"!r 2d6\*2 at <@30>"), said("irc:net/<tam>!bridge", "tam", "!r 2d6*2 at @Mira")),
            (said(matrix, "Tam O", "!r 1d20"), said("irc:net/tamo", "TamO[m]", "!r 1d20")),
            (said(matrix, "Tam", "I swing.\n!r 1d20"), said("irc:net/x", "tam/m", "!r 1d20")),
            (said(matrix, "Keeper", "!r 1d20"), said("irc:net/<x>!bridge", "@tam:test", "!r 1d20")),
            (said(matrix, "Keeper", "!r 1d20"), said("irc:net/<x>!bridge", "Keeper (@tam:test)", "!r 1d20")),
            (said(irc, "Tam", "!r 1d20"), said("matrix:@irc_libera_tam:test", "Tam", "!r 1d20")),
            (said(irc, "Tam", "!r 1d20"), said("matrix:@oftc_tam:test", "Tam", "!r 1d20")),
            (said(irc, "Tam", "!r 1d20"), said("matrix:@t:test", "Tam (IRC)", "!r 1d20")),
            (said(discord, "Tam", "!r 1d20"), said("matrix:@discord_32:test", "Tam", "!r 1d20")),
        ] {
            for [first, second] in [[&original, &copy], [&copy, &original]] {
                let heard = [first, first, second, second, first, second];
                let expected = [true, true, false, false, true, false];
                assert_eq!(answered(&Bridges::default(), &heard).await, expected, "{}", copy.player.id);
            }
        }
    }

    #[tokio::test(start_paused = true)]
    async fn another_name_another_text_a_later_time_and_an_unbridged_namesake_are_answered() {
        let bridges = Bridges::default();
        let original = said("discord:32", "Tam", "!r 1d20");
        let copy = said("irc:net/<tam>!bridge", "Tam", "!r 1d20");
        let others = [
            &original,
            &said("irc:net/<mira>!bridge", "Mira", "!r 1d20"),
            &said("irc:net/<tam>!bridge", "Tam", "!r 1d20+1"),
            &said("matrix:@tam:test", "Tam", "!r 1d20"),
            &said("discord:<tam>!900", "Tam", "!r 1d20+2"),
        ];
        assert_eq!(answered(&bridges, &others).await, [true; 5]);
        tokio::time::advance(2 * TIME_TO_CROSS).await;
        assert_eq!(answered(&bridges, &[&copy]).await, [true]);
    }

    #[tokio::test(start_paused = true)]
    async fn the_original_is_preferred_once_the_bridge_is_known_or_the_copy_lacks_rights() {
        let bridges = Bridges::default();
        let original = said("matrix:@tam:test", "Tam", "!prefix ?");
        let copy = said("irc:net/<tam>!bridge", "Tam", "!prefix ?");
        assert!(bridges.claim(&copy, Instant::now()).await);
        bridges.release(&copy, Instant::now());
        assert_eq!(answered(&bridges, &[&original, &copy]).await, [true, false]);
        let late_original = async {
            tokio::time::sleep(TIME_FOR_THE_ORIGINAL / 2).await;
            bridges.claim(&original, Instant::now()).await
        };
        assert_eq!(tokio::join!(bridges.claim(&copy, Instant::now()), late_original), (false, true));
    }

    #[test]
    fn a_bridged_reply_is_read_without_whom_and_what_it_answers() {
        for (name, text, expected) in [
            ("Tam[m]", "kit: !r 1d20", "!r 1d20"),
            ("Tam[m]", r#"<kit> "I swing [[1d8]]" <- !r 1d20"#, "!r 1d20"),
            ("Tam[m]", r#"<kit> "I swing [[1d8]]" <- ouch"#, "ouch"),
            ("Tam[m]", "Axe: [[1d8]]", "Axe: [[1d8]]"),
            ("Tam[m]", "you type: !r 1d20", "you type: !r 1d20"),
            ("Tam", "kit: !r 1d20", "kit: !r 1d20"),
        ] {
            let mut message = said("irc:net/tam", name, text);
            message.drop_reply_lead();
            assert_eq!(message.text, expected);
        }
        let mut thanks = Message { addressing: Addressing::Direct, ..said("irc:net/tam", "Tam[m]", "nice roll") };
        thanks.drop_reply_lead();
        assert_eq!(thanks.addressing, Addressing::Likely);
    }

    #[tokio::test(start_paused = true)]
    async fn the_bots_own_lines_are_known_in_every_form_and_peoples_are_not() {
        let bridges = Bridges::default();
        let (first, later) = ("🎲 Tam, then [[1d6]]: 1d20 [3] = 3", "… and then [[1d6]]");
        let named = Message { addressing: Addressing::Direct, ..said("discord:7", "Hook", first) };
        for (message, expected) in [
            (said("irc:net/<dice>!bridge", "dice", later), false),
            (said("irc:net/<dice>!bridge", "dice", first), true),
            (said("irc:net/<dice>!bridge", "dice", later), true),
            (said("irc:net/<tam>!bridge", "Tam", later), false),
            (said("matrix:@discord_900:test", "dicegate", first), true),
            (said("irc:net/unlisted", "unlisted", &format!("[matrix] <dice> {first}")), true),
            (named, true),
            (said("discord:32", "Tam", "🎲 I swing [[1d20]]"), false),
        ] {
            assert_eq!(bridges.is_own_line(&message), expected, "{} {}", message.player.id, message.text);
        }
    }
}
