//! The lines of a relay: one account through which a bridge speaks for the players of another network.

use crate::ids::{Platform, PlayerId};
use crate::message::Player;

const LONGEST_NAME: usize = 100;

/// What a relay said for a player.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Relayed<'t> {
    /// The network that the player is on, if the relay says.
    pub label: Option<&'t str>,
    pub name: String,
    pub text: &'t str,
}

impl<'t> Relayed<'t> {
    /// Reads `<mira> text`, which may follow a label such as `[discord]`. The name may be in Markdown's bold.
    pub fn read(line: &'t str) -> Option<Self> {
        let labelled = line.strip_prefix('[').and_then(|line| line.split_once("] "));
        let line = labelled.map_or(line, |(_, rest)| rest);
        let between = |start, end| line.strip_prefix(start)?.split_once(end);
        let (name, text) = between("<", "> ").or_else(|| between("**<", ">** "))?;
        let label = labelled.map(|(label, _)| label).filter(|label| label.len() <= LONGEST_NAME);
        Some(Self { label, ..Self::named(name, text)? })
    }

    /// The words of a relay that takes the name of each player for whom it speaks.
    pub fn named(name: &str, text: &'t str) -> Option<Self> {
        // Relays put an invisible character in a name, so that it alerts nobody.
        let is_unseen = |c: char| c.is_control() || matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}');
        let name = name.replace(is_unseen, "");
        (!name.trim().is_empty() && name.len() <= LONGEST_NAME).then_some(Self { label: None, name, text })
    }

    /// What the player is known as. It starts with `<`, as no account does, and holds the relay's own
    /// identity, so that another relay gets nothing by using the same name.
    pub fn identity(&self, relay: impl std::fmt::Display) -> String {
        format!("<{}>!{relay}", self.name.to_lowercase())
    }

    /// The player, on a platform whose ids name no network. Namesakes on two networks are two players.
    pub fn player(&self, platform: Platform, relay: impl std::fmt::Display) -> Player {
        let network = self.label.map(|label| format!("/{}", label.to_lowercase())).unwrap_or_default();
        Player::new(PlayerId::new(platform, self.identity(format_args!("{relay}{network}"))), &self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_name_of_a_line_counts() {
        let relayed = Relayed::read("[IRC] <M\u{200b}ira> <tam> !1d6").unwrap();
        assert_eq!((relayed.name.as_str(), relayed.text), ("Mira", "<tam> !1d6"));
        assert_eq!(relayed.player(Platform::Discord, 900).id.as_str(), "discord:<mira>!900/irc");
        assert!(["!1d6", "<> !1d6", "mira has joined <a> !1d6"].iter().all(|line| Relayed::read(line).is_none()));
    }
}
