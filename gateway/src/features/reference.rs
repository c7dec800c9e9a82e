//! What is made from the commands' declarations: the manual's page of them, and the menu.

use std::collections::HashSet;

use dicegate_adapters::Label;

use dicegate_engine::words::Language;

use crate::command::{Needs, Scope, menu_entry};

const INTRODUCTION: &str = "# Commands

Each follows the channel's prefix, and is a slash command on Discord. Brackets mark what may be left out, and an argument
with spaces goes in quotes. [Channels and macros](channels.md#who-may) says who is a moderator. With `server`, a change needs
Manage Server. This page is generated.

| command | what it does | who may |
| --- | --- | --- |
";

#[test]
fn the_reference_page_is_current() {
    let mut page = INTRODUCTION.to_owned();
    for (command, form) in
        super::ALL.commands().flat_map(|command| command.forms.iter().map(move |form| (command, form)))
    {
        let who = match form.needs {
            Needs::Anyone => "anyone",
            Needs::Manager | Needs::SheetManager => "moderators",
            Needs::ManagerToChange => "moderators, to change it",
            Needs::GameMaster | Needs::TemplateManager => "moderators and game masters",
            Needs::GameMasterToChange => "moderators and game masters, to change it",
        };
        let own =
            if form.needs != Needs::Anyone && command.scopes.contains(&Scope::My) { "; with `my`, anyone" } else { "" };
        let usage = command.usage(form, Language::English);
        let about = command.words("about", Some(form)).to_string();
        page.push_str(&format!("| `!{}` | {} | {who}{own} |\n", usage.replace('|', "\\|"), about.replace('|', "\\|")));
    }
    crate::manual::check_generated("commands.md", &page);
}

fn check_labels<'a>(labels: impl Iterator<Item = &'a Label>, names: impl Iterator<Item = &'a str>) {
    let mut seen = HashSet::new();
    for (label, name) in labels.zip(names) {
        assert!(label.name == name && label.description.chars().count() <= 100, "{label:?}");
        assert_eq!(label.translations.len(), Language::all().count() - 1);
        for translation in &label.translations {
            assert!(
                seen.insert((translation.locale, &translation.name)) && translation.description.chars().count() <= 100,
                "{label:?}"
            );
        }
    }
}

#[test]
fn every_command_form_and_field_has_its_words_in_every_language() {
    let entries: Vec<_> = super::ALL.commands().map(menu_entry).collect();
    check_labels(entries.iter().map(|entry| &entry.label), super::ALL.commands().map(|command| command.name));
    for (entry, command) in entries.iter().zip(super::ALL.commands()) {
        check_labels(entry.subcommands.iter().map(|entry| &entry.label), command.forms.iter().map(|form| form.word));
        let leaves = if entry.subcommands.is_empty() { std::slice::from_ref(entry) } else { &entry.subcommands };
        for (leaf, form) in leaves.iter().zip(command.forms) {
            check_labels(
                leaf.fields.iter().map(|field| &field.label),
                form.shown_fields().map(|field| field.name).chain(["scope"]),
            );
        }
    }
}
