//! `[dice.NAME]` and `[symbols]`.

use super::names::{FIXED, JUDGED, Names};
use super::table::{Entry, Table};
use super::{Result, words};
use crate::games::arguments::quote;
use crate::games::dice::{Fold, Group, Look, MOST_COUNTERS, Push};
use crate::games::formula::{Formula, Node, Operation, Reads};
use crate::words::{Phrase, phrase};

const MOST_GROUPS: usize = 12;
const MOST_SYMBOLS: usize = 20;
const MOST_FACES: usize = 100;
const LONGEST_FACE: usize = 30;
const FOLDS: [(&str, Fold); 3] = [("sum", Fold::Sum), ("max", Fold::Max), ("min", Fold::Min)];
const KEYS: &str = "count sides lowest letter advantage reroll explode compound order keep sum max min push push_adds \
                    push_refusals label sign faces show tick cross star skull strike";

/// Groups whose counters have their names, and whose formulas are yet to be read.
pub(super) struct Declared<'a> {
    groups: Vec<DeclaredGroup<'a>>,
}

struct DeclaredGroup<'a> {
    table: Table<'a>,
    /// Each counter that it changes, with the formula for that, or none for the face.
    terms: Vec<(usize, Option<Entry<'a>>)>,
    faces: Vec<Face>,
    line: usize,
}

/// A side of a die, or one symbol on it.
#[derive(Clone)]
struct Face {
    shown: Phrase,
    symbols: usize,
    /// What it adds to each counter.
    adds: [i64; MOST_COUNTERS],
}

impl<'a> Declared<'a> {
    pub fn new(file: &Table<'a>, names: &mut Names<'_>) -> Result<Self> {
        let symbols = file.section("symbols", MOST_SYMBOLS)?;
        let symbols =
            symbols.iter().map(|entry| Ok((entry.name(), symbol(entry, names)?))).collect::<Result<Vec<_>>>()?;
        let groups = file.section("dice", MOST_GROUPS)?;
        Ok(Self { groups: groups.iter().map(|entry| declare(entry, &symbols, names)).collect::<Result<_>>()? })
    }

    pub fn read(self, is_pushed: bool, names: &mut Names<'_>) -> Result<Vec<Group>> {
        let mut groups = Vec::new();
        let mut earlier = 0;
        for declared in &self.groups {
            let group = declared.read(earlier, names)?;
            declared.check(&group, &groups, is_pushed)?;
            earlier |= group.writes();
            groups.push(group);
        }
        Ok(groups)
    }
}

fn symbol(entry: &Entry<'_>, names: &mut Names<'_>) -> Result<Face> {
    let table = entry.table()?.only(&words::with_languages(&["sum"]))?;
    let mut adds = [0; MOST_COUNTERS];
    for counter in table.section("sum", MOST_COUNTERS)? {
        adds[names.counter(&counter, Fold::Sum)?] = counter.whole()?;
    }
    words::languages_in(&table).try_for_each(|(_, text)| text.text(LONGEST_FACE).map(drop))?;
    Ok(Face { shown: words::in_table(&table, Phrase::translated)?, symbols: 1, adds })
}

fn declare<'a>(entry: &Entry<'a>, symbols: &[(String, Face)], names: &mut Names<'_>) -> Result<DeclaredGroup<'a>> {
    let table = entry.table()?.only(&KEYS.split_whitespace().collect::<Vec<_>>())?;
    let faces =
        table.items("faces", MOST_FACES)?.iter().map(|entry| face(entry, symbols)).collect::<Result<Vec<_>>>()?;
    let mut counters = Vec::new();
    for (key, fold) in FOLDS {
        counters.extend(table.section(key, MOST_COUNTERS)?.into_iter().map(|counter| (counter, fold)));
    }
    counters.sort_by_key(|(counter, _)| counter.at);
    let terms = counters.into_iter().map(|(counter, fold)| Ok((names.counter(&counter, fold)?, Some(counter))));
    let mut terms = terms.collect::<Result<Vec<_>>>()?;
    if terms.is_empty() && faces.iter().all(|face| face.adds == [0; MOST_COUNTERS]) {
        terms.push((names.counter(entry, Fold::Sum)?, None));
    }
    Ok(DeclaredGroup { table, terms, faces, line: entry.line })
}

/// Symbols with `+` between them. What has no letter in it is shown as it is.
fn face(entry: &Entry<'_>, symbols: &[(String, Face)]) -> Result<Face> {
    let text = match entry.whole() {
        Ok(number) => number.to_string(),
        Err(_) => words::in_one_line(entry.text(LONGEST_FACE)?).to_lowercase(),
    };
    let mut shown = Vec::new();
    let mut adds = [0_i64; MOST_COUNTERS];
    for name in text.split('+').map(str::trim) {
        match symbols.iter().find(|(known, _)| known == name) {
            Some((_, symbol)) => {
                shown.push(symbol.shown.clone());
                adds = std::array::from_fn(|index| adds[index].saturating_add(symbol.adds[index]));
            }
            None if name.contains(char::is_alphabetic) => {
                return Err(entry.fault(phrase!("game-file-no-such-symbol", name)));
            }
            None => shown.push(Phrase::text(name)),
        }
    }
    Ok(Face { symbols: shown.len(), shown: Phrase::joined(shown, "+"), adds })
}

impl DeclaredGroup<'_> {
    /// `earlier` has a bit for each counter of the groups before it.
    fn read(&self, earlier: u8, names: &mut Names<'_>) -> Result<Group> {
        let table = &self.table;
        let before = Reads { counters: earlier, ..FIXED };
        let of_a_face = Reads { die: true, ..before };
        let own = self.terms.iter().fold(0, |bits, (counter, _)| bits | 1 << counter);
        let counting = Reads { counters: earlier | own, order: true, ..of_a_face };
        let lowest = table.read("lowest", Entry::whole)?.unwrap_or(1);
        let mut terms = self.terms_of_symbols(lowest);
        names.pieces += self.faces.iter().map(|face| terms.len() + 2 * face.symbols).sum::<usize>();
        for (counter, entry) in &self.terms {
            let term = entry.as_ref().map(|entry| names.formula(entry, counting)).transpose()?;
            terms.push((*counter, term.unwrap_or_else(|| Formula::new(Node::Face, self.line))));
        }
        let mut formula = |key, known| table.read(key, |entry| names.formula(entry, known));
        let listed = (!self.faces.is_empty()).then(|| Formula::new(Node::Number(self.faces.len() as i64), self.line));
        let compound = formula("compound", of_a_face)?;
        Ok(Group {
            label: table.read("label", |label| words::phrase(label, Phrase::translated))?,
            letter: table.read("letter", letter)?,
            count: formula("count", before)?,
            sides: formula("sides", before)?.or(listed).ok_or_else(|| table.lacks("sides = 6"))?,
            lowest,
            advantage: formula("advantage", before)?,
            reroll: formula("reroll", of_a_face)?,
            compounds: compound.is_some(),
            explode: compound.or(formula("explode", of_a_face)?),
            order: formula("order", of_a_face)?,
            keep: formula("keep", counting)?,
            terms,
            push: self.push(names)?,
            look: self.look(names)?,
        })
    }

    /// For each counter that its symbols change, a formula that picks the change by the face.
    fn terms_of_symbols(&self, lowest: i64) -> Vec<(usize, Formula)> {
        let formula = |node| Formula::new(node, self.line);
        let term = |counter: usize| {
            let side =
                formula(Node::Apply(Operation::Subtract, vec![formula(Node::Face), formula(Node::Number(lowest - 1))]));
            let changes = self.faces.iter().map(|face| formula(Node::Number(face.adds[counter])));
            (counter, formula(Node::Apply(Operation::Pick, [side].into_iter().chain(changes).collect())))
        };
        (0..MOST_COUNTERS).filter(|counter| self.faces.iter().any(|face| face.adds[*counter] != 0)).map(term).collect()
    }

    fn push(&self, names: &mut Names<'_>) -> Result<Push> {
        let of_a_face = Reads { die: true, ..FIXED };
        Ok(Push {
            faces: self.table.read("push", |entry| names.formula(entry, of_a_face))?,
            adds: self.table.read("push_adds", |entry| names.formula(entry, FIXED))?,
            refusals: self
                .table
                .read("push_refusals", |entry| words::worded_rows(entry, of_a_face, names))?
                .unwrap_or_default(),
        })
    }

    fn look(&self, names: &mut Names<'_>) -> Result<Look> {
        let all = Reads { die: true, order: true, ..JUDGED };
        let mut formula = |key, known| self.table.read(key, |entry| names.formula(entry, known));
        Ok(Look {
            sign: formula("sign", JUDGED)?,
            faces: self.faces.iter().map(|face| face.shown.clone()).collect(),
            show: formula("show", Reads { order: false, ..all })?,
            tick: formula("tick", all)?,
            cross: formula("cross", all)?,
            star: formula("star", all)?,
            skull: formula("skull", all)?,
            strike: formula("strike", all)?,
        })
    }

    /// Refuses keys that do not go together.
    fn check(&self, group: &Group, earlier: &[Group], is_pushed: bool) -> Result<()> {
        let get = |key| self.table.get(key);
        for (first, second) in [("explode", "compound"), ("letter", "count"), ("faces", "sides"), ("faces", "show")] {
            if let Some(entry) = get(first).and(get(second)) {
                return Err(entry.fault(phrase!("game-file-keys-clash", first, second)));
            }
        }
        if let Some(entry) = get("explode").filter(|_| group.is_ordered()) {
            return Err(entry.fault(phrase!("game-file-explode-in-order")));
        }
        if let Some(entry) = get("letter").filter(|_| earlier.iter().any(|other| other.letter == group.letter)) {
            return Err(entry.fault(phrase!("game-file-name-twice", name = entry.text(1)?)));
        }
        if let Some(entry) = get("push").or(get("push_adds")).or(get("push_refusals")).filter(|_| !is_pushed) {
            return Err(entry.fault(phrase!("game-file-push-without-option", key = quote(entry.key))));
        }
        let is_plain =
            !group.is_ordered() && group.reads().counters == 0 && group.reroll.is_none() && group.explode.is_none();
        if is_pushed && !is_plain {
            return Err(super::Fault::at(self.line, phrase!("game-file-push-not-plain")));
        }
        Ok(())
    }
}

fn letter(entry: &Entry<'_>) -> Result<char> {
    let letter = entry.text(1)?.chars().next().filter(char::is_ascii_alphabetic);
    letter.map(|letter| letter.to_ascii_lowercase()).ok_or_else(|| entry.fault(phrase!("game-file-wants-letter")))
}
