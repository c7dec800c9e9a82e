//! Who a player with no account is: the mask that the bot first knew them by, whatever nicks they take later.

use std::collections::{HashMap, HashSet};

/// The most players whose other masks are kept, and the most masks of each.
const MOST_PLAYERS: usize = 20_000;
const MOST_MASKS: usize = 12;

/// A mask is `nick!user@host`, with the nick folded.
#[derive(Default)]
pub(super) struct Aliases {
    /// The masks that each player has been seen to take, the latest last.
    masks: HashMap<String, Vec<String>>,
    /// The same, from mask to player.
    owners: HashMap<String, String>,
    /// The players who are in the bot's channels now.
    present: HashSet<String>,
}

impl Aliases {
    /// The player whose mask it is.
    pub fn owner<'a>(&'a self, mask: &'a str) -> &'a str {
        self.owners.get(mask).map_or(mask, String::as_str)
    }

    /// Who somebody that comes with this mask is. While its owner is here under another nick, they are somebody else.
    pub fn newcomer(&self, mask: &str) -> String {
        let others = (2_u32..).map(|number| format!("{mask}#{number}"));
        let mut candidates = std::iter::once(self.owner(mask).to_owned()).chain(others);
        candidates.find(|player| !self.is_present(player)).unwrap_or_default()
    }

    /// Whether it is the last mask that its owner was seen to take.
    pub fn is_latest(&self, mask: &str) -> bool {
        self.masks.get(self.owner(mask)).and_then(|masks| masks.last()).is_some_and(|latest| latest == mask)
    }

    pub fn has(&self, player: &str) -> bool {
        self.masks.contains_key(player)
    }

    pub fn is_present(&self, player: &str) -> bool {
        self.present.contains(player)
    }

    pub fn enter(&mut self, player: &str) {
        self.present.insert(player.to_owned());
    }

    pub fn leave(&mut self, player: &str) {
        self.present.remove(player);
    }

    pub fn leave_all(&mut self) {
        self.present.clear();
    }

    /// Makes a mask a player's latest, and gives all of theirs if that is news.
    pub fn add(&mut self, player: &str, mask: &str) -> Option<&[String]> {
        let is_news = match self.masks.get(player) {
            Some(masks) => masks.last().is_none_or(|latest| latest != mask),
            None => mask != player && self.masks.len() < MOST_PLAYERS,
        };
        if !is_news {
            return None;
        }
        let masks = self.masks.entry(player.to_owned()).or_default();
        masks.retain(|kept| kept != mask);
        masks.push(mask.to_owned());
        if masks.len() > MOST_MASKS {
            self.owners.remove(&masks.remove(0));
        }
        self.owners.insert(mask.to_owned(), player.to_owned());
        Some(masks)
    }

    /// Forgets a player's other masks, and tells whether they had any.
    pub fn remove(&mut self, player: &str) -> bool {
        let Some(masks) = self.masks.remove(player) else { return false };
        masks.iter().for_each(|mask| _ = self.owners.remove(mask));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_masks_are_bounded_and_the_first_is_always_theirs() {
        let mut aliases = Aliases::default();
        for number in 0..=MOST_MASKS {
            assert!(aliases.add("a!u@h", &format!("a{number}!u@h")).is_some());
        }
        assert_eq!(["a!u@h", "a0!u@h", "a1!u@h"].map(|mask| aliases.owner(mask)), ["a!u@h", "a0!u@h", "a!u@h"]);
        assert!(aliases.remove("a!u@h") && aliases.owners.is_empty());
    }
}
