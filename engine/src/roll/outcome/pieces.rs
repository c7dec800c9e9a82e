//! An outcome laid out for reading: the notation as it was typed, with each pool's dice after it.

use std::collections::HashSet;

use super::{Die, Note, NoteKind, Outcome, Row, Set, Sign, Tally, Working};
use crate::number::Number;
use crate::span::Span;
use crate::words::{Phrase, phrase};

/// A part of a line, tagged by its role so that each medium can style it. The pieces of a line are
/// written with nothing between them.
#[derive(Clone, Debug)]
pub enum Piece<'a> {
    /// Notation, as the player typed it.
    Notation(&'a str),
    /// Spaces and signs between the other pieces.
    Glue(&'static str),
    /// A colon, which each language spaces in its own way.
    Colon,
    /// What comes next is called so: a game's dice, or a sum.
    Name(Phrase),
    /// The dice of one pool.
    Dice(&'a [Die]),
    /// What a reference stands for.
    Value(Number),
    /// What the plain numbers of a game's modifier come to, after their sign.
    Constant(u64),
    /// What the pool just before counted.
    Tallies(&'a [Tally]),
    /// The line's result.
    Total(Number),
    /// The words that judge the total.
    Verdict(&'a Phrase),
}

impl Outcome<'_> {
    /// The pieces of each line that has something to show. A [text](Self::text) is not among them, and
    /// comes before them: its roll has one line, with each die once.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Piece<'_>>> {
        self.each().flat_map(Self::own_lines)
    }

    pub(super) fn own_lines(&self) -> Vec<Vec<Piece<'_>>> {
        let mut lines = if self.results.text.is_some() { vec![self.dice_behind_text()] } else { self.workings() };
        lines.retain(|pieces| !pieces.is_empty());
        lines
    }

    fn workings(&self) -> Vec<Vec<Piece<'_>>> {
        let judged = self.results.judged_line();
        let lines = self.results.lines_with_notes().enumerate().map(|(index, (line, notes))| {
            let mut layout = self.layout();
            match self.working() {
                Some(working) if index == 0 => layout.game(working, notes),
                Some(_) => layout.damage(line, notes),
                None => layout.roll(line, notes),
            }
            match self.working().and_then(|working| working.uncapped).filter(|_| index == 0) {
                Some(sum) => layout.capped(sum, line),
                None => layout.results(line, notes),
            }
            layout.verdict(self.game_verdict().filter(|_| Some(index) == judged));
            layout.pieces
        });
        lines.collect()
    }

    /// The lines that threw dice. What was worked out from those is the sentence's own business.
    fn dice_behind_text(&self) -> Vec<Piece<'_>> {
        let mut seen = HashSet::new();
        let mut all = Vec::new();
        for (line, notes) in self.results.lines_with_notes() {
            let pools = notes.iter().filter_map(|note| match note.kind {
                NoteKind::Dice(set) => Some((note, &self.results.sets[set].dice)),
                _ => None,
            });
            let is_new = |die: &Die| die.faces().is_some() && !seen.contains(&die.id);
            let (new, old): (Vec<_>, Vec<_>) = pools.partition(|(_, dice)| dice.iter().any(is_new));
            seen.extend(new.iter().flat_map(|(_, dice)| *dice).map(|die| die.id));
            let mut layout = self.layout();
            if old.is_empty() && !new.is_empty() && !line.span.of(self.notation).contains('"') {
                layout.roll(line, notes);
                layout.results(line, notes);
            } else {
                new.into_iter().for_each(|(note, _)| layout.apart(note));
            }
            all.extend((!all.is_empty() && !layout.pieces.is_empty()).then_some(Piece::Glue("; ")));
            all.append(&mut layout.pieces);
        }
        all
    }

    fn layout(&self) -> Layout<'_> {
        Layout { notation: self.notation, sets: &self.results.sets, pieces: Vec::new(), space_due: false }
    }
}

struct Layout<'a> {
    notation: &'a str,
    sets: &'a [Set],
    pieces: Vec<Piece<'a>>,
    space_due: bool,
}

impl<'a> Layout<'a> {
    /// `4d6kh3 [5, ~1~, 3, 6] + 2`
    fn roll(&mut self, line: &Row, notes: &'a [Note]) {
        let test = line.verdict.map_or(Span::default(), |(_, span)| span);
        // Dice outside the shown notation: those of a repeat's count, or of a block that gave a text.
        let apart = notes.iter().filter(|note| !line.span.contains(note.span) && !test.contains(note.span));
        apart.filter(|note| matches!(note.kind, NoteKind::Dice(_))).for_each(|note| self.apart(note));
        if !line.span.is_empty() {
            self.separate();
            self.weave(line.span, notes);
        }
    }

    /// One pool, out of its place.
    fn apart(&mut self, note: &'a Note) {
        self.separate();
        self.weave(note.span, std::slice::from_ref(note));
    }

    /// `damage 1d8 [5] + 3`
    fn damage(&mut self, line: &Row, notes: &'a [Note]) {
        self.pieces.push(Piece::Name(phrase!("game-damage")));
        self.space_due = true;
        self.weave(line.span, notes);
    }

    /// `dnd +3+1d4 adv → [~4~, 17] + 1d4 [2] + 3`
    fn game(&mut self, working: &'a Working, notes: &'a [Note]) {
        self.pieces.extend([Piece::Notation(&working.heading), Piece::Glue(" →")]);
        for group in &working.groups {
            self.sign(group.sign);
            self.pieces.extend(group.role.iter().flat_map(|role| [Piece::Name(role.clone()), Piece::Glue(" ")]));
            self.pieces.push(Piece::Dice(&group.dice));
        }
        for (index, (sign, term)) in working.terms.iter().enumerate() {
            let is_first = index == 0 && working.groups.is_empty() && *sign == Sign::Plus;
            self.sign((!is_first).then_some(*sign));
            self.weave(*term, notes);
        }
        if working.constant != 0 {
            self.sign(Some(if working.constant < 0 { Sign::Minus } else { Sign::Plus }));
            self.pieces.push(Piece::Constant(working.constant.unsigned_abs()));
        }
    }

    /// ` = 11, counts as 10`
    fn capped(&mut self, sum: i64, line: &Row) {
        self.pieces.push(Piece::Glue(if sum < 0 { " = -" } else { " = " }));
        self.pieces.extend([Piece::Constant(sum.unsigned_abs()), Piece::Glue(", ")]);
        self.pieces.extend([Piece::Name(phrase!("game-counts-as")), Piece::Glue(" ")]);
        self.pieces.extend(line.totals.iter().copied().map(Piece::Total));
    }

    /// ` = 17 >= 15: success`
    fn results(&mut self, line: &'a Row, notes: &'a [Note]) {
        for (index, total) in line.totals.iter().chain(&line.judged).enumerate() {
            match self.pieces[..] {
                [] => self.pieces.extend([Piece::Name(phrase!("line-sum")), Piece::Glue(" = ")]),
                [Piece::Notation(number)] if number.trim_start_matches('+') == total.to_string() => self.pieces.clear(),
                _ => self.pieces.push(Piece::Glue(if index == 0 { " = " } else { ", " })),
            }
            self.pieces.push(Piece::Total(*total));
        }
        if line.is_rounded {
            self.pieces.extend([Piece::Glue(" ("), Piece::Name(phrase!("line-rounded")), Piece::Glue(")")]);
        }
        if let Some(sets) = &line.sets {
            self.pieces.extend([Piece::Glue(" ("), Piece::Name(sets.clone()), Piece::Glue(")")]);
        }
        if let Some(sum) = &line.sum {
            self.pieces.extend([
                Piece::Glue("; "),
                Piece::Name(phrase!("line-sum")),
                Piece::Glue(" "),
                Piece::Total(sum.sum),
            ]);
            self.space_due = true;
            self.notation(sum.test);
            self.verdict(Some(&sum.words));
        }
        if let Some((_, test)) = line.verdict {
            self.space_due = true;
            self.weave(test, notes);
            self.verdict(line.verdict_words.as_ref());
        }
    }

    fn verdict(&mut self, words: Option<&'a Phrase>) {
        self.pieces.extend(words.into_iter().flat_map(|words| [Piece::Colon, Piece::Verdict(words)]));
    }

    fn sign(&mut self, sign: Option<Sign>) {
        self.space_due = false;
        self.pieces.push(Piece::Glue(match sign {
            Some(Sign::Plus) => " + ",
            Some(Sign::Minus) => " - ",
            None => " ",
        }));
    }

    fn separate(&mut self) {
        if !self.pieces.is_empty() {
            self.pieces.push(Piece::Glue(", "));
        }
        self.space_due = false;
    }

    /// Writes the notation under `span`, with those of the notes that are within it. They are in order of their ends.
    fn weave(&mut self, span: Span, notes: &'a [Note]) {
        let mut at = span.start;
        for note in notes.iter().filter(|note| span.contains(note.span)) {
            let piece = match &note.kind {
                // A block that ran for several dice has noted its signs several times.
                NoteKind::Sign if note.span.start < at => continue,
                NoteKind::Sign => {
                    self.notation(Span::new(at, note.span.start));
                    self.space_due = true;
                    self.notation(note.span);
                    at = note.span.end;
                    self.space_due = true;
                    continue;
                }
                NoteKind::Glue(parenthesis) => {
                    self.notation(Span::new(at, note.span.start));
                    if std::mem::take(&mut self.space_due) && *parenthesis == "(" && !self.pieces.is_empty() {
                        self.pieces.push(Piece::Glue(" "));
                    }
                    self.pieces.push(Piece::Glue(parenthesis));
                    at = at.max(note.span.end);
                    continue;
                }
                NoteKind::Subject(_) => continue,
                NoteKind::Dice(set) => Piece::Dice(&self.sets[*set].dice),
                NoteKind::Value(number) => Piece::Value(*number),
                NoteKind::Tallies(tallies) => Piece::Tallies(tallies),
            };
            self.notation(Span::new(at, note.span.end));
            self.pieces.push(Piece::Glue(" "));
            self.pieces.push(piece);
            at = note.span.end;
            self.space_due = false;
        }
        self.notation(Span::new(at, span.end));
    }

    /// Writes notation, with each run of spaces as one.
    fn notation(&mut self, span: Span) {
        for (index, word) in span.of(self.notation).split(char::is_whitespace).enumerate() {
            self.space_due |= index > 0;
            if word.is_empty() {
                continue;
            }
            if std::mem::take(&mut self.space_due) && !self.pieces.is_empty() {
                self.pieces.push(Piece::Glue(" "));
            }
            self.pieces.push(Piece::Notation(word));
        }
    }
}
