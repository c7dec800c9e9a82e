//! Lists the dice of each line as sets of equal ones: `3 × 9, 2 × 3`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::number::Number;
use crate::roll::outcome::{NoteKind, Results};
use crate::text::SetView;
use crate::words::{Phrase, phrase};

const MOST_SHOWN: usize = 30;
const LARGEST_FORTUNE: usize = 5;

pub(super) fn add_to(results: &mut Results, view: SetView) {
    for notes in results.notes.chunk_by(|a, b| a.line == b.line) {
        let mut sizes = BTreeMap::<Number, usize>::new();
        for note in notes {
            let NoteKind::Dice(set) = note.kind else { continue };
            let dice = results.sets[set].dice.iter().filter(|die| die.is_kept() && die.faces().is_some());
            dice.for_each(|die| *sizes.entry(die.value()).or_default() += 1);
        }
        if let Some(line) = results.lines.get_mut(notes[0].line).filter(|_| !sizes.is_empty()) {
            line.sets = Some(in_words(sizes, view));
        }
    }
}

fn in_words(sizes: BTreeMap<Number, usize>, view: SetView) -> Phrase {
    let mut sets = Vec::new();
    for (face, size) in sizes.into_iter().rev() {
        let largest = if view == SetView::Fortune { LARGEST_FORTUNE } else { size };
        sets.extend((0..size).step_by(largest).map(|done| (face, largest.min(size - done))));
    }
    if view != SetView::ByFace {
        sets.sort_by_key(|(_, size)| Reverse(*size));
    }
    let words = |(face, size): &(Number, usize)| {
        phrase!(if view == SetView::Fortune && *size > 1 { "reading-fortune" } else { "reading-set" }, size, face)
    };
    let more = (sets.len() > MOST_SHOWN).then(|| phrase!("die-more-rolls", count = sets.len() - MOST_SHOWN));
    Phrase::joined(sets.iter().take(MOST_SHOWN).map(words).chain(more), ", ")
}
