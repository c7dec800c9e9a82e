//! The replies that wait for the connection. Players take turns, a reply each.

use std::collections::VecDeque;

use super::parcel::Piece;
use crate::PlayerId;

/// The most lines that wait for one player, and for all.
const MOST_OF_A_PLAYER: usize = 1_000;
const MOST_IN_ALL: usize = 20_000;

/// A queue for each player who has lines waiting, the next in turn first. None is empty.
#[derive(Default)]
pub(super) struct Turns {
    queues: VecDeque<VecDeque<Piece>>,
    lines: usize,
}

impl Turns {
    pub fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }

    /// The next line of each player, in turn.
    pub fn firsts(&self) -> impl Iterator<Item = &Piece> {
        self.queues.iter().filter_map(VecDeque::front)
    }

    /// Queues a reply, or gives it back if there is no room. A player who has no other waiting goes before those
    /// whose last reply the server still holds.
    pub fn add(&mut self, pieces: Vec<Piece>, is_held: impl Fn(&PlayerId) -> bool) -> Result<(), Vec<Piece>> {
        let Some(first) = pieces.first() else { return Ok(()) };
        let turn = self.position(&first.parcel.asker);
        if self.lines >= MOST_IN_ALL || turn.is_some_and(|turn| self.queues[turn].len() >= MOST_OF_A_PLAYER) {
            return Err(pieces);
        }
        self.lines += pieces.len();
        let Some(queue) = turn.map(|turn| &mut self.queues[turn]) else {
            let has_had_turn = |other: &Piece| other.index == 0 && is_held(&other.parcel.asker);
            let place = self.firsts().position(has_had_turn).filter(|_| !has_had_turn(first));
            self.queues.insert(place.unwrap_or(self.queues.len()), pieces.into());
            return Ok(());
        };
        // A channel waits for a whisper, so that goes before the replies that have not begun.
        let is_passed = |piece: &Piece| piece.index == 0 && !piece.is_whispered();
        let passed = first.is_whispered().then(|| queue.iter().position(is_passed)).flatten();
        let mut later = queue.split_off(passed.unwrap_or(queue.len()));
        queue.extend(pieces);
        queue.append(&mut later);
        Ok(())
    }

    /// Puts a refused line back where it was among its player's.
    pub fn add_again(&mut self, piece: Piece) {
        self.lines += 1;
        let Some(turn) = self.position(&piece.parcel.asker) else { return self.queues.push_front([piece].into()) };
        let order = |piece: &Piece| (piece.parcel.posted, piece.index);
        let queue = &mut self.queues[turn];
        let place = queue.iter().position(|other| order(other) > order(&piece));
        queue.insert(place.unwrap_or(queue.len()), piece);
    }

    /// Takes one of the [`firsts`](Self::firsts). Its player keeps the turn until the reply ends.
    pub fn take(&mut self, turn: usize) -> Option<Piece> {
        let mut queue = self.queues.remove(turn)?;
        let piece = queue.pop_front()?;
        self.lines -= 1;
        match queue.front() {
            Some(next) if next.index > 0 => self.queues.push_front(queue),
            Some(_) => self.queues.push_back(queue),
            None => {}
        }
        Some(piece)
    }

    pub fn take_all(&mut self) -> impl Iterator<Item = Piece> + use<> {
        std::mem::take(self).queues.into_iter().flatten()
    }

    fn position(&self, player: &PlayerId) -> Option<usize> {
        self.firsts().position(|first| first.parcel.asker == *player)
    }
}

#[cfg(test)]
mod tests {
    use super::super::parcel::{Parcel, Recipient};
    use super::*;

    fn player(name: &str) -> PlayerId {
        PlayerId::stored(name.into())
    }

    fn reply(asker: &str, lines: &str) -> Vec<Piece> {
        let lines: Vec<_> = lines.split(' ').map(String::from).collect();
        Parcel::new(player(asker), Recipient::Channel("#t".into()), lines.len()).pieces(lines)
    }

    #[test]
    fn players_take_turns_and_a_reply_stays_whole() {
        let mut turns = Turns::default();
        for (asker, lines) in [("a", "a1 a1'"), ("a", "a2"), ("a", "a3"), ("b", "b1 b1'"), ("c", "c1"), ("b", "b2")] {
            assert!(turns.add(reply(asker, lines), |_| false).is_ok());
        }
        let sent: Vec<_> = std::iter::from_fn(|| turns.take(0)).map(|piece| piece.text).collect();
        assert_eq!(sent.join(" "), "a1 a1' b1 b1' c1 a2 b2 a3");
    }

    #[test]
    fn a_newcomer_goes_before_a_player_whose_reply_the_server_holds() {
        let mut turns = Turns::default();
        for asker in ["a", "b"] {
            assert!(turns.add(reply(asker, asker), |other| *other == player("a")).is_ok());
        }
        assert_eq!(turns.take(0).unwrap().text, "b");
    }

    #[test]
    fn one_players_waiting_lines_are_bounded() {
        let mut turns = Turns::default();
        assert_eq!((0..MOST_OF_A_PLAYER + 7).filter(|_| turns.add(reply("a", "a"), |_| false).is_err()).count(), 7);
        assert!(turns.add(reply("b", "b"), |_| false).is_ok());
    }
}
