//! `!deck`: the channel's cards.

use std::num::NonZeroUsize;

use dicegate_adapters::{Span, Style};
use dicegate_engine::Seed;
use rand::seq::SliceRandom;

use super::run;
use crate::chat::{Answer, Arguments, Command, Field, Form, Takes, Turn};
use crate::records::Deck;
use crate::replies::{RED, Refusal, Shown, Voice, list};
use crate::rolling::Dice;
use crate::words::phrase;

const SUITS: [char; 4] = ['♠', '♥', '♦', '♣'];
const RANKS: u8 = 13;
const JOKER: u8 = 52;

pub static DECK: Command = Command::new(
    "deck",
    &[
        Form::new("show", &[], run!(show)),
        Form::new("draw", &[Field::optional("count", Takes::Word)], run!(draw)).rolling(),
        Form::new("shuffle", &[Field::optional("jokers", Takes::Choice(&["jokers", "nojokers"]))], run!(shuffle)),
    ],
)
.otherwise("draw");

impl Deck {
    fn left(&self) -> Vec<u8> {
        (0..JOKER + 2 * u8::from(self.jokers)).filter(|card| !self.drawn.contains(card)).collect()
    }
}

/// It does not list the drawn cards, since some may have been drawn in secret.
async fn show(turn: &Turn, _: &Arguments) -> Answer {
    let deck: Deck = turn.services.store.read(&turn.channel()).await?;
    turn.say(phrase!("deck-state", left = deck.left().len(), drawn = deck.drawn.len(), p = turn.options.lead()))
}

async fn draw(turn: &Turn, arguments: &Arguments) -> Answer {
    let count = arguments.number::<NonZeroUsize>("count", turn)?.map_or(1, usize::from);
    let change = |deck: &mut Deck| {
        let mut cards = deck.left();
        let left = cards
            .len()
            .checked_sub(count)
            .ok_or_else(|| phrase!("deck-too-few", left = cards.len(), shuffle = turn.typed("deck shuffle")))?;
        cards.shuffle(&mut rand::rng());
        cards.truncate(count);
        deck.drawn.extend(&cards);
        Ok::<_, Refusal>((cards, left))
    };
    let (cards, left) = turn.services.store.update(&turn.channel(), change).await?;
    let results = vec![list(cards.into_iter().map(|each| vec![card(each, turn.voice())]))];
    let shown = Shown {
        lines: vec![results.clone()],
        results,
        remarks: vec![phrase!("deck-left", left)],
        source: "deck",
        ..Shown::default()
    };
    turn.publish(shown, &Dice::new(Seed::from_system(), turn.rules.limits), Some(format!("!deck draw {count}"))).await
}

async fn shuffle(turn: &Turn, arguments: &Arguments) -> Answer {
    let change = |deck: &mut Deck| {
        *deck =
            Deck { jokers: arguments.get("jokers").map_or(deck.jokers, |word| word == "jokers"), drawn: Vec::new() };
        Ok::<_, Refusal>(deck.left().len())
    };
    turn.say(phrase!("deck-shuffled", count = turn.services.store.update(&turn.channel(), change).await?))
}

fn card(card: u8, voice: Voice<'_>) -> Span {
    let Some(suit) = SUITS.get(usize::from(card / RANKS)) else {
        return Span::new(voice.say(&phrase!("deck-joker", number = card - JOKER)), Style::Strong);
    };
    let rank = voice.say(&phrase!("deck-rank", rank = card % RANKS + 1));
    Span::new(format!("{rank}{suit}"), if "♥♦".contains(*suit) { RED } else { Style::Strong })
}
