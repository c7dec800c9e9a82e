//! Reads a game's file. Each fault names its line and its fix.

mod dice;
mod formula;
mod names;
mod parameters;
mod table;
mod verdict;
mod words;

use toml::de::DeTable;

use names::{ADJUSTMENT, FIXED, JUDGED, Names, TOTAL, UNCAPPED};
use table::{Entry, Lines, Table};

use super::Game;
use super::arguments::quote;
use super::formula::{Formula, Node};
use super::parameters::{Kind, Parameters};
use super::rules::{Example, Notation, Rules};
use crate::dialects::Dialect;
use crate::text::plain_text;
use crate::words::{Argument, Phrase, Worded, display_in_english, phrase};

const KEYS: &str =
    "name title usage help roll dialect arguments options refusals symbols dice values verdict odds examples";
const LONGEST_NAME: usize = 40;
const LONGEST_TITLE: usize = 200;
const LONGEST_ROLL: usize = 4_000;
const MOST_VALUES: usize = 60;
const MOST_EXAMPLES: usize = 30;
const MOST_FACES: usize = 200;

type Result<T> = std::result::Result<T, Fault>;

/// Why a game was refused.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The line of its file, if it has a file and the fault is in one line.
    pub line: Option<usize>,
    /// What is wrong, and how to mend it.
    pub problem: Phrase,
}

impl Fault {
    pub(super) fn at(line: usize, problem: Phrase) -> Self {
        Self { line: Some(line), problem }
    }
}

impl From<Phrase> for Fault {
    fn from(problem: Phrase) -> Self {
        Self { line: None, problem }
    }
}

impl Worded for Fault {
    fn phrase(&self) -> Phrase {
        self.line.map_or_else(|| self.problem.clone(), |line| phrase!("game-file-line", line, problem = &self.problem))
    }
}

display_in_english!(Fault);

impl std::error::Error for Fault {}

/// A file with plain line ends and, if a phone or a word processor has broken it, with plain quotes and spaces.
pub(super) fn tidy(text: &str) -> Result<String> {
    if text.len() > Game::LONGEST_FILE {
        return Err(phrase!("game-file-too-long", most = Argument::grouped(Game::LONGEST_FILE as u64)).into());
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if DeTable::parse(&text).is_ok() {
        return Ok(text);
    }
    let plain = text.split('\n').map(plain_text).collect::<Vec<_>>().join("\n");
    Ok(if DeTable::parse(&plain).is_ok() { plain } else { text })
}

pub(super) fn read(text: &str) -> Result<Rules> {
    let lines = Lines::of(text);
    let document = DeTable::parse(text).map_err(|error| Fault {
        line: error.span().map(|span| lines.number_at(span.start)),
        problem: phrase!("game-file-not-toml", cause = error.message()),
    })?;
    let file = Table::of(document.get_ref(), 1, &lines)?.only(&KEYS.split(' ').collect::<Vec<_>>())?;
    let name = name(file.get("name").ok_or_else(|| file.lacks("name = \"mygame\""))?)?;
    let source = match (file.get("roll"), file.get("dice")) {
        (Some(source), None) | (None, Some(source)) => source,
        _ => return Err(Fault::at(file.get("roll").map_or(1, |roll| roll.line), phrase!("game-file-roll-or-dice"))),
    };
    let parameters = parameters::read(&file, file.get("roll").is_some())?;
    let mut rules = rules(&file, name, source.line, &parameters)?;
    rules.parameters = parameters;
    with_letter(&mut rules, source)?;
    Ok(rules)
}

/// All but the parameters, which the formulas borrow.
fn rules(file: &Table<'_>, name: String, line: usize, parameters: &Parameters) -> Result<Rules> {
    let mut names = Names::new(parameters);
    let declared = dice::Declared::new(file, &mut names)?;
    if file.get("roll").is_some() {
        names.define(TOTAL, Formula::new(Node::Rolled, line));
    }
    let values = file.section("values", MOST_VALUES)?;
    values.iter().try_for_each(|entry| names.add_value(entry))?;
    verdict::define_total(&mut names, parameters, line)?;
    values.iter().try_for_each(|entry| names.named(&entry.name(), entry.line).map(drop))?;
    let [adjustment, uncapped] = [ADJUSTMENT, UNCAPPED].map(|name| {
        values.iter().find(|entry| entry.name() == name).map(|entry| names.value(name, entry, JUDGED)).transpose()
    });
    let text = |key| file.read(key, |entry| entry.text(LONGEST_TITLE).map(words::in_one_line));
    let usage = text("usage")?.map(|usage| usage.split(" | ").map(|form| format!("{name} {form}")).collect::<Vec<_>>());
    let (verdict, besides) = verdict::read(file, &values, parameters, &mut names)?;
    Ok(Rules {
        title: text("title")?.filter(|title| !title.is_empty()).unwrap_or_else(|| name.clone()),
        usage: usage.map_or_else(|| name.clone() + &parameters.usage(), |forms| forms.join(" | ")),
        help: file
            .read("help", |help| words::phrase(help, Phrase::with_code))?
            .map_or_else(|| verdict::help(file), Ok)?,
        name,
        parameters: Parameters::default(),
        refusals: file.read("refusals", |entry| words::worded_rows(entry, FIXED, &mut names))?.unwrap_or_default(),
        roll: file.read("roll", |roll| notation(roll, file, parameters, &mut names))?,
        groups: declared.read(parameters.of_kind(Kind::Push).is_some(), &mut names)?,
        folds: names.folds(),
        line,
        adjustment: adjustment?,
        uncapped: uncapped?,
        verdict,
        besides,
        damage: parameters::damage(file, parameters, &mut names)?,
        examples: file.section("examples", MOST_EXAMPLES)?.iter().map(example).collect::<Result<_>>()?,
        pieces: names.pieces,
        fixed: names.fixed,
    })
}

fn name(entry: &Entry<'_>) -> Result<String> {
    let name = entry.text(LONGEST_NAME)?.trim().to_lowercase();
    let is_a_word = name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
    if !is_a_word || name.chars().count() < 2 || plain_text(&name) != name {
        return Err(entry.fault(phrase!("game-file-bad-game-name", name = quote(&name))));
    }
    Ok(name)
}

fn notation(roll: &Entry<'_>, file: &Table<'_>, parameters: &Parameters, names: &mut Names<'_>) -> Result<Notation> {
    let own = [Kind::Push, Kind::Damage, Kind::Letters].into_iter().find_map(|kind| parameters.of_kind(kind));
    if let Some((_, parameter)) = own {
        return Err(roll.fault(phrase!("game-file-needs-dice", name = &parameter.name)));
    }
    let text = roll.text(LONGEST_ROLL)?.trim();
    let mut holes: Vec<(String, _)> = Vec::new();
    for (hole, name) in super::short::names_in_braces(text) {
        if names.has(&name) && holes.iter().all(|(known, _)| known != hole) {
            holes.push((hole.to_owned(), names.value(&name, roll, FIXED)?));
        }
    }
    Ok(Notation { text: text.to_owned(), dialect: file.read("dialect", dialect)?.flatten(), holes })
}

fn dialect(entry: &Entry<'_>) -> Result<Option<Dialect>> {
    let name = entry.text(LONGEST_NAME)?.trim().to_lowercase();
    let choices = || ["auto"].into_iter().chain(Dialect::all().map(Dialect::name)).collect::<Vec<_>>().join(", ");
    match Dialect::named(&name) {
        None if name != "auto" => {
            Err(entry.fault(phrase!("game-file-wants-one-of", key = "dialect", choices = choices())))
        }
        dialect => Ok(dialect),
    }
}

/// Groups have letters if, and only if, an argument takes them.
fn with_letter(rules: &mut Rules, dice: &Entry<'_>) -> Result<()> {
    let letter = rules.groups.iter().find_map(|group| group.letter);
    match rules.parameters.0.iter_mut().find(|parameter| parameter.kind == Kind::Letters) {
        Some(parameter) if letter.is_some() => parameter.letter = letter,
        None if letter.is_none() => {}
        _ => return Err(dice.fault(phrase!("game-file-letters"))),
    }
    Ok(())
}

fn example(entry: &Entry<'_>) -> Result<Example> {
    let table = entry.table()?.only(&["faces", "total", "verdict"])?;
    Ok(Example {
        line: entry.line,
        arguments: words::in_one_line(entry.key),
        faces: table.items("faces", MOST_FACES)?.iter().map(Entry::whole).collect::<Result<_>>()?,
        total: table.read("total", Entry::whole)?,
        verdict: table.read("verdict", |entry| entry.text(LONGEST_ROLL))?.unwrap_or_default().to_owned(),
    })
}
