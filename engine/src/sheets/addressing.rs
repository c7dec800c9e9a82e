//! `@Harvey Walters`, which chooses a sheet wherever it stands in a roll.
//!
//! A name has any number of words, and only the sheets tell how many. So whoever looks for the sheet gets all the
//! words that could be its name, after their `@`.

use super::names::fold;
use crate::text::plain::PlainText;
use crate::text::{Advantage, brackets, repeated};
use crate::words::typed;

const MOST_WORDS: usize = 6;

/// The words that choose a sheet, and the text around them.
pub struct Address<'t> {
    before: &'t str,
    /// With no `@`, and no `character:`.
    words: &'t str,
    after: &'t str,
    is_tagged: bool,
}

impl<'t> Address<'t> {
    /// The first in a text. In a comment it must be the last word, since a player may well be named there.
    pub fn find(text: &'t str) -> Option<Self> {
        let plain = PlainText::new(text);
        let whole = &*plain.text;
        let count = whole.len() - repeated(whole).map_or(whole, |(_, roll)| roll).len();
        let comment =
            brackets::outside(whole).find(|(at, c, _)| *c == '#' && *at >= count).map_or(whole.len(), |(at, ..)| at);
        let starts = brackets::outside(whole).map(|(at, ..)| at).filter(|at| *at == 0 || whole[..*at].ends_with(' '));
        let (start, name) = starts.into_iter().find_map(|at| {
            let name = whole.len() - name_after_its_sign(&whole[at..])?.len();
            // A value of Foundry's follows a sign.
            let is_operand = whole[..at].trim_end().ends_with(['+', '-', '*', '/', '(']);
            (!is_operand && (at < comment || !whole[name..].trim_end().contains(' '))).then_some((at, name))
        })?;
        let is_a_number =
            |word: &str| word.trim_end().trim_end_matches('.').parse::<u16>().is_ok_and(|_| !word.starts_with('+'));
        let is_of_a_name = |(index, word): &(usize, &str)| {
            let is_advantage = Advantage::kept_by(word.trim()).is_some();
            *index == 0
                || ((word.starts_with(char::is_alphabetic) || is_a_number(word))
                    && !is_advantage
                    && !word.contains(':'))
        };
        let roll = whole[name..].split([';', '#', '\n']).next().unwrap_or_default();
        let words = roll.split_inclusive(' ').enumerate().take(MOST_WORDS).take_while(is_of_a_name);
        let end = name + words.map(|(_, word)| word.len()).sum::<usize>();
        let is_tagged = name > start + 1;
        let [start, name, end] = [start, name, end].map(|at| plain.offsets.original(at));
        Some(Self { before: text.get(..start)?, words: text.get(name..end)?, after: text.get(end..)?, is_tagged })
    }

    /// What to look for.
    pub fn name(&self) -> String {
        format!("@{}", self.words.trim())
    }

    /// Whether it is no `character:` option.
    pub(super) fn has_a_sign(&self) -> bool {
        !self.is_tagged
    }

    /// The text without any of the words.
    pub(super) fn without_all(&self) -> String {
        [self.before, self.after].concat()
    }

    /// The text without a name of one word, of two, and so on.
    pub(crate) fn readings(&self) -> impl Iterator<Item = String> {
        let rests = self.words.match_indices(' ').map(|(at, _)| &self.words[at..]).chain([""]);
        rests.map(|rest| [self.before.trim_end(), rest, " ", self.after].concat().trim().to_owned())
    }

    /// The text without the words that have turned out to name the sheet.
    pub fn removed(&self, sheet_name: Option<&str>) -> String {
        let rest = after_the_name(self.words, sheet_name);
        [self.before.trim_end(), " ", rest, self.after].concat().trim().to_owned()
    }
}

/// What follows `@` or `character:`, or Discord's mention as it is.
fn name_after_its_sign(text: &str) -> Option<&str> {
    let word = text.split(' ').next().unwrap_or_default();
    if word.starts_with("<@") && word.ends_with('>') {
        return Some(text);
    }
    let name = match word.split_once(':') {
        Some((tag, _)) if typed("typed-option-character").contains(&fold(tag)) => &text[tag.len() + 1..],
        // A Matrix user.
        Some(_) => return None,
        None => text.strip_prefix('@').filter(|_| !word.contains(['"', ']']))?,
    };
    name.starts_with(char::is_alphabetic).then_some(name)
}

/// How many of these words a sheet's name starts with.
pub fn words_of_the_name(words: &str, sheet_name: &str) -> usize {
    let (name, words) = (fold(sheet_name), words.split_whitespace().collect::<Vec<_>>());
    let fits = |count: &usize| name.starts_with(fold(&words[..*count].join(" ")).trim_end_matches(['.', ',']));
    (1..=words.len()).take_while(fits).count()
}

/// The first word at least has chosen the sheet, if only by its player.
pub(super) fn after_the_name<'t>(words: &'t str, sheet_name: Option<&str>) -> &'t str {
    let count = words_of_the_name(words, sheet_name.unwrap_or_default()).max(1);
    words.splitn(count + 1, ' ').nth(count).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_of_the_name_go_and_all_else_stays() {
        for (text, name, rest) in [
            ("1d100<=$listen @Harvey # at the door", "@Harvey", "1d100<=$listen # at the door"),
            ("coc spot @Harvey Walters hard", "@Harvey Walters hard", "coc spot hard"),
            ("@harvey walters coc spot", "@harvey walters coc spot", "coc spot"),
            ("dnd +dex @Harv adv", "@Harv", "dnd +dex adv"),
            ("1d20+$dex character:Harvey", "@Harvey", "1d20+$dex"),
            ("3#1d20+$dex <@31> # up", "@<@31>", "3#1d20+$dex # up"),
            ("1d20+$dex # up @Harvey", "@Harvey", "1d20+$dex # up"),
        ] {
            let address = Address::find(text).unwrap();
            assert_eq!((&*address.name(), &*address.removed(Some("Harvey Walters"))), (name, rest));
        }
        for text in [
            "1d20+$dex # I hit @Bob hard",
            "1d20 + @dex",
            "1d20+$force @1",
            "$dex @bob:example.org",
            "$dex [for @Bob ]",
        ] {
            assert!(Address::find(text).is_none(), "{text}");
        }
    }
}
