//! Narrative dice, whose faces bear symbols that cancel each other.

use super::kit::*;
use crate::error::Problem;
use crate::text::{Known, Role};

#[derive(Debug)]
struct Colour {
    letter: char,
    role: &'static str,
    /// Success, Advantage, Failure and Threat; `!` is a Triumph and `?` a Despair.
    faces: &'static [&'static str],
}

static COLOURS: [Colour; 6] = [
    Colour { letter: 'b', role: "boost", faces: &["", "", "S", "SA", "AA", "A"] },
    Colour { letter: 'g', role: "ability", faces: &["", "S", "S", "SS", "A", "A", "SA", "AA"] },
    Colour {
        letter: 'y',
        role: "proficiency",
        faces: &["", "S", "S", "SS", "SS", "A", "SA", "SA", "SA", "AA", "AA", "!"],
    },
    Colour { letter: 'k', role: "setback", faces: &["", "", "F", "F", "T", "T"] },
    Colour { letter: 'p', role: "difficulty", faces: &["", "F", "FF", "T", "T", "T", "TT", "FT"] },
    Colour {
        letter: 'r',
        role: "challenge",
        faces: &["", "F", "F", "FF", "FF", "T", "T", "FT", "FT", "TT", "TT", "?"],
    },
];

#[derive(Debug)]
pub(super) struct Genesys {
    dice: Vec<&'static Colour>,
}

/// Failures are negative successes, and threats negative advantage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Count {
    successes: i64,
    advantage: i64,
    triumphs: i64,
    despairs: i64,
}

impl Rules for Genesys {
    const NAME: &str = "genesys";
    const TITLE: &str = "Genesys and Star Wars";
    const USAGE: &str = "genesys DICE";
    type Fall = Count;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        let first = arguments.next();
        let mut sets = Vec::new();
        let mut pool = 0;
        // In `2g by stealth`, a word that spells dice may as well start the comment.
        let last = arguments.ahead().split_whitespace().next_back().unwrap_or_default();
        if arguments.has_bare_comment && !last.is_empty() && !last.contains(|c: char| c.is_ascii_digit()) {
            return Err(arguments.unreadable(first + arguments.ahead().len() - last.len(), dice_or_comment));
        }
        while !arguments.is_at_end() {
            let start = arguments.next();
            let count = arguments.number()?.unwrap_or(1);
            let colour = COLOURS.iter().find(|colour| arguments.take(colour.letter));
            sets.push((count, colour.ok_or_else(|| arguments.unreadable(start, not_a_colour))?));
            pool = count.saturating_add(pool);
        }
        arguments.check_pool(first, pool, 1)?;
        Ok(Self { dice: sets.into_iter().flat_map(|(count, colour)| (0..count).map(move |_| colour)).collect() })
    }

    fn word_at(text: &str) -> Option<Known> {
        let word = text.split(|c: char| !c.is_alphanumeric()).next()?;
        let is_dice =
            |c: char| c.is_ascii_digit() || COLOURS.iter().any(|colour| colour.letter.eq_ignore_ascii_case(&c));
        // A word with a count in it is meant as dice, even if a colour is wrong.
        let is_meant = word.contains(|c: char| c.is_ascii_digit()) || (!word.is_empty() && word.chars().all(is_dice));
        is_meant.then_some(Known { length: word.len(), role: Role::Suffix })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<Count> {
        let mut count = Count::default();
        for set in self.dice.chunk_by(|one, next| one.letter == next.letter) {
            let [colour, ..] = set else { continue };
            let faces = thrower.dice(set.len(), colour.sides())?;
            count = count.plus(Count::of_all(faces.iter().map(|&face| colour.count(face))));
            let group = Group::new(faces.into_iter().map(|face| colour.shown(face))).playing(colour.role);
            thrower.lay(group.marked(|face| match colour.count(face) {
                Count { triumphs: 1.., .. } => Mark::High,
                Count { despairs: 1.., .. } => Mark::Low,
                _ => Mark::Plain,
            }));
        }
        Ok(count)
    }

    fn judge(&self, count: Count, _: i64) -> (i64, Judgement) {
        let counted = |rank, name, count: i64| Part::new(rank, name).counting(count).when(count > 0);
        let verdict = Judgement([
            against(Some(1), count.successes),
            if count.advantage > 0 {
                counted(1, "advantage", count.advantage)
            } else {
                counted(-1, "threat", -count.advantage)
            },
            counted(1, "triumph", count.triumphs),
            counted(-1, "despair", count.despairs),
        ]);
        (count.successes, verdict)
    }

    /// The successes alone. Together with the other symbols there are hundreds of verdicts.
    fn falls(&self, budget: &mut Budget) -> Unlocated<Weights<Count>> {
        Ok(self.net(|count| count.successes, budget)?.map(|successes| Count { successes, ..Count::default() }))
    }

    fn besides(&self, budget: &mut Budget) -> Unlocated<Vec<(Phrase, f64)>> {
        let mut any = |id: &'static str, symbol: fn(Count) -> i64| {
            self.net(symbol, budget)
                .map(|net| (phrase!(id), net.iter().filter(|(net, _)| *net > 0).map(|(_, chance)| chance).sum()))
        };
        let mut besides = vec![
            any("game-odds-advantage", |count| count.advantage)?,
            any("game-odds-threat", |count| -count.advantage)?,
            any("game-odds-triumph", |count| count.triumphs)?,
            any("game-odds-despair", |count| count.despairs)?,
        ];
        besides.retain(|(_, chance)| *chance > 0.0);
        Ok(besides)
    }
}

impl Genesys {
    /// The chances of one symbol's count in the whole pool.
    fn net(&self, symbol: fn(Count) -> i64, budget: &mut Budget) -> Unlocated<Weights<i64>> {
        let die = |colour: &Colour| Weights::die(colour.sides()).map(|face| symbol(colour.count(face)));
        self.dice.iter().try_fold(Weights::certain(0), |sum, colour| sum.and(&die(colour), budget))
    }
}

impl Colour {
    fn sides(&self) -> i64 {
        self.faces.len() as i64
    }

    fn symbols(&self, face: i64) -> &'static str {
        usize::try_from(face - 1).ok().and_then(|side| self.faces.get(side)).copied().unwrap_or_default()
    }

    fn count(&self, face: i64) -> Count {
        let [s, a, f, t, triumphs, despairs] =
            ['S', 'A', 'F', 'T', '!', '?'].map(|symbol| self.symbols(face).matches(symbol).count() as i64);
        Count { successes: s + triumphs - f - despairs, advantage: a - t, triumphs, despairs }
    }

    fn shown(&self, face: i64) -> Die {
        let symbols = self.symbols(face);
        let words = symbols.chars().map(|symbol| match symbol {
            'S' => phrase!("game-symbol-success"),
            'A' => phrase!("game-symbol-advantage"),
            'F' => phrase!("game-symbol-failure"),
            'T' => phrase!("game-symbol-threat"),
            '!' => phrase!("game-symbol-triumph"),
            _ => phrase!("game-symbol-despair"),
        });
        let text = if symbols.is_empty() { phrase!("game-symbol-blank") } else { Phrase::joined(words, "+") };
        Die::of_face(face).showing(text)
    }
}

fn dice_or_comment(text: String) -> Problem {
    Problem::Other(crate::ErrorKind::Syntax, phrase!("game-dice-or-comment", text))
}

fn not_a_colour(text: String) -> Problem {
    Problem::Other(crate::ErrorKind::Syntax, phrase!("game-not-a-colour", text))
}

impl Counter for Count {
    fn plus(self, other: Self) -> Self {
        Self {
            successes: self.successes + other.successes,
            advantage: self.advantage + other.advantage,
            triumphs: self.triumphs + other.triumphs,
            despairs: self.despairs + other.despairs,
        }
    }
}
