//! Macros, as they are typed and as they are imported.

use dicegate_engine::Budget;
use dicegate_engine::games::Games;
use dicegate_engine::macros::{Kind, Macro, Macros, expand};
use dicegate_formats::macros::{read, write};
use regex_automata::nfa::thompson::pikevm::PikeVM;

use crate::{accepted, dice, limits, refused, rolls, saved_otherwise};

const MOST_MACROS: usize = 6;

/// The first line is a command. Each other is `PATTERN => REPLACEMENT`, after a `/` for a regular expression.
pub fn typed(text: &str) {
    let (command, rest) = text.split_once('\n').unwrap_or((text, ""));
    let define = |line: &str| {
        let (pattern, replacement) = line.split_once(" => ").unwrap_or((line, ""));
        let mut defined = match pattern.strip_prefix('/') {
            Some(regex) => Macro::new(regex, replacement, Kind::Regex),
            None => Macro::typed(pattern, replacement),
        };
        defined.dialect = defined.dialect_by(&rolls::reader());
        defined
    };
    let macros: Vec<_> = rest.lines().take(MOST_MACROS).map(define).collect();
    let Some(compiled) = accepted(Macros::compile(&macros)) else { return };
    reads_back(&macros);
    macros.last().and_then(Macro::disturbs);
    call(&compiled, command);
    if let [only] = &macros[..] {
        replaces_every_match(only, &compiled, command);
    }
}

/// Imports a file, exports it again, and calls each of its macros.
pub fn imported(file: &[u8]) {
    let [macros, again] = [file, &saved_otherwise(file)].map(|file| read(file, MOST_MACROS).map(|file| file.macros));
    assert_eq!(macros, again);
    let Some(macros) = accepted(macros) else { return };
    reads_back(&macros);
    if let Some(compiled) = accepted(Macros::compile(&macros)) {
        compiled.names().for_each(|name| call(&compiled, &format!("{name} 2")));
        macros.iter().for_each(|each| call(&compiled, &each.comment));
    }
}

fn reads_back(macros: &[Macro]) {
    assert_eq!(read(write(macros).as_bytes(), MOST_MACROS).unwrap().macros, macros);
}

fn call(macros: &Macros, command: &str) {
    let limits = limits();
    let Ok(made) = expand(command, [macros, Macros::built_in()], &mut Budget::new(limits))
        .inspect_err(|error| refused(error, command))
    else {
        return;
    };
    assert!(made.text.chars().count() as u64 <= limits.expanded_characters);
    let dialect = made.readings.first().and_then(|(reading, _)| reading.dialect());
    if let Some(roll) = rolls::read(rolls::reader().prefer(dialect), &made.text) {
        rolls::rolled(roll.roll(&mut dice()), &made.text);
    }
}

/// A regular expression with a fixed replacement does what a search with no shortcuts would.
fn replaces_every_match(only: &Macro, compiled: &Macros, command: &str) {
    // A first capital may be taken for a phone's.
    if only.kind != Kind::Regex || only.replacement.contains('\\') || command.starts_with(char::is_uppercase) {
        return;
    }
    // No macro changes a game's own words.
    let words = dicegate_engine::plain_text(command).to_lowercase();
    if Games::built_in().all().any(|game| words.contains(game.name())) {
        return;
    }
    let Ok(made) = expand(command, [compiled], &mut Budget::new(limits())) else { return };
    let (regex, mut expected, mut done) = (PikeVM::new(&only.pattern).unwrap(), String::new(), 0);
    for found in regex.find_iter(&mut regex.create_cache(), command) {
        expected.extend([&command[done..found.start()], &only.replacement]);
        done = found.end();
    }
    assert_eq!(made.text, expected + &command[done..]);
}
