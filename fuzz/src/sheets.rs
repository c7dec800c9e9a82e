//! Templates and sheets are imported, exported again, and rolled from.
//!
//! An input is a file and then, after a form feed, what a player types.

use std::sync::LazyLock;

use dicegate_engine::sheets::{Address, Character, Sheet, SheetCommand, SheetRoll, Subject, Template};
use dicegate_engine::words::{Language, Phrase, Worded};
use dicegate_formats::sheets::{Kind, read_characters, read_template, recognise, write_characters, write_template};

use crate::{accepted, dice, limits, rolls, saved_otherwise, worded};

/// So many statistics and saved dice of a sheet are rolled.
const MOST_ROLLED: usize = 3;

static SAMPLE: LazyLock<Template> = LazyLock::new(|| {
    read_template(include_bytes!("../../formats/tests/sheets/samples/dicelette-template.json")).unwrap()
});

/// Checks a template, and a sheet that is filled in for it.
pub fn template(input: &[u8]) {
    let (file, typed) = split(input);
    recognise(file);
    let read = read_template(file);
    assert_eq!(read, read_template(&saved_otherwise(file)));
    let Some(template) = accepted(read) else { return };
    let written = write_template(&template);
    assert_eq!(recognise(written.as_bytes()), Some(Kind::Template));
    assert_eq!(read_template(written.as_bytes()).as_ref(), Ok(&template));

    let mut sheet = Sheet::new(&template, Some("Ysaure"), &[]).unwrap();
    for statistic in &template.statistics {
        accepted(sheet.set(&template, &[(&statistic.name, statistic.min.unwrap_or(3.into()))]));
    }
    reads_back(&template, &[("1001".to_owned(), sheet.clone())], Language::French);
    play(&template, sheet, &typed);
}

/// Checks a file of the sample template's characters.
pub fn characters(input: &[u8]) {
    let (file, typed) = split(input);

    let read = import(file, &SAMPLE);
    assert_eq!(read, import(&saved_otherwise(file), &SAMPLE));
    match read {
        Ok(mut rows) => {
            assert_eq!(recognise(file), Some(Kind::Characters));
            reads_back(&SAMPLE, &rows, Language::English);
            rows.pop().into_iter().for_each(|(_, sheet)| play(&SAMPLE, sheet, &typed));
        }
        Err(faults) => assert!((1..=31).contains(&faults.iter().inspect(|fault| worded(fault)).count())),
    }
}

fn split(input: &[u8]) -> (&[u8], String) {
    let mut parts = input.splitn(2, |byte| *byte == b'\x0c');
    (parts.next().unwrap_or_default(), String::from_utf8_lossy(parts.next().unwrap_or_default()).into_owned())
}

fn import(file: &[u8], template: &Template) -> Result<Vec<(String, Sheet)>, Vec<Phrase>> {
    Ok(read_characters(file, template)?.into_iter().map(|row| (row.user, row.sheet)).collect())
}

/// Sheets come back the same from an export, no cell of which is a formula.
fn reads_back(template: &Template, rows: &[(String, Sheet)], language: Language) {
    let file = write_characters(template, rows.iter().map(|(user, sheet)| (user, sheet)), language);
    assert_eq!(import(file.as_bytes(), template).as_deref(), Ok(rows), "{file}");
    for record in csv::ReaderBuilder::new().delimiter(b';').has_headers(false).from_reader(file.as_bytes()).records() {
        assert!(!record.unwrap().iter().any(|cell| cell.starts_with(['=', '+', '-', '@', '\t', '\r'])), "{file}");
    }
}

fn play(template: &Template, mut sheet: Sheet, typed: &str) {
    sheet.adopt(template).phrases().iter().for_each(worded);
    let character = Character::new(template, Some(&sheet), limits());
    let statistics = template.statistics.iter().map(|statistic| (Subject::Statistic, &statistic.name));
    let saved = character.saved_dice().into_iter().map(|die| (Subject::SavedDie, &die.name));
    for (command, name) in statistics.take(MOST_ROLLED).chain(saved.take(MOST_ROLLED)) {
        let mut request = SheetCommand::new(command);
        request.name = Some(name.clone());
        roll(character.build(&request));
    }
    for command in [Subject::Statistic, Subject::SavedDie] {
        roll(SheetCommand::parse(command, typed).and_then(|request| character.build(&request)));
    }
    roll(character.calc(typed));
    if character.may_need_sheet(typed)
        && let Some(filled) =
            accepted(character.fill(&Address::find(typed).map_or(typed.into(), |it| it.removed(None))))
        && let Some(read) = rolls::read(rolls::reader(), &filled)
    {
        roll(character.with_template_criticals(read));
    }
}

fn roll(built: Result<SheetRoll, Phrase>) {
    let Some(built) = accepted(built) else { return };
    built.notices.iter().for_each(worded);
    let [first, second] = [(); 2].map(|()| built.roll.roll(&mut dice()).map(|outcome| outcome.to_string()));
    assert_eq!(first, second);
    first.err().iter().for_each(|error| worded(&error.phrase()));
}
