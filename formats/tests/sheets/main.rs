//! Dicelette's files, and the rolls that come of them.
#![allow(clippy::unwrap_used, clippy::panic)]

mod characters;
mod examples;
mod properties;
mod template;

use dicegate_engine::sheets::Template;
use dicegate_engine::words::{Language, Phrase};
use dicegate_formats::sheets::{Row, read_characters, read_template};

const TEMPLATE: &str = include_str!("samples/dicelette-template.json");
const CHARACTERS: &str = include_str!("samples/dicelette-characters.csv");

fn template() -> Template {
    read_template(TEMPLATE.as_bytes()).unwrap()
}

fn rows() -> Vec<Row> {
    read_characters(CHARACTERS.as_bytes(), &template()).unwrap()
}

/// A phrase in English, once it has been said in French too.
fn said(phrase: &Phrase) -> String {
    assert_ne!(phrase.say(Language::French), phrase.say(Language::English));
    phrase.to_string()
}

#[track_caller]
fn assert_says(phrase: &Phrase, part: &str) {
    assert!(said(phrase).contains(part), "{phrase:?} does not say {part:?}");
}
