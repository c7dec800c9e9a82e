//! A crate's messages, in each language.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::language::{COUNT, Language};

/// Makes a [`Catalog`] of these folders of the calling crate, each of which has `en.ftl`, `fr.ftl` and so on.
#[macro_export]
macro_rules! catalog {
    ($($folder:literal),* $(,)?) => { $crate::with_languages!(include_languages [$($folder),*]) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! include_languages {
    ([$($name:ident $code:literal),*] $folders:tt) => {
        $crate::words::Catalog::new([$($crate::include_languages!($code $folders)),*])
    };
    ($code:literal [$($folder:literal),*]) => {
        &[$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $code, ".ftl"))),*]
    };
}

/// Fluent messages. A language's files are read when it is first used.
pub struct Catalog {
    sources: [&'static [&'static str]; COUNT],
    bundles: [OnceLock<FluentBundle<FluentResource>>; COUNT],
}

impl Catalog {
    /// A catalog of each language's files.
    pub const fn new(sources: [&'static [&'static str]; COUNT]) -> Self {
        Self { sources, bundles: [const { OnceLock::new() }; COUNT] }
    }

    /// The words of a message in every language. Such a message lists what players may type.
    pub fn words_of(&self, id: &str) -> Vec<String> {
        let each = Language::all().map(|language| self.format(language, id, &FluentArgs::new()));
        each.flat_map(|words| words.split_whitespace().map(str::to_owned).collect::<Vec<_>>()).collect()
    }

    /// Whether it has a message of this id.
    pub fn has(&self, id: &str) -> bool {
        self.bundle(Language::default()).has_message(id)
    }

    /// What is wrong with it: a file that cannot be read, a message that stands twice or in one
    /// language only, or whose values differ between them. A test checks that nothing is.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let each = self.sources.map(|sources| values_by_message(sources, &mut faults));
        let originals = &each[0];
        for (language, messages) in Language::all().zip(&each).skip(1) {
            for id in originals.keys().chain(messages.keys()).filter(|id| originals.get(*id) != messages.get(*id)) {
                faults.push(format!(
                    "{id} has {:?} in {language:?}, and not {:?}",
                    messages.get(id),
                    originals.get(id)
                ));
            }
        }

        faults
    }

    /// The id of each message, with the names of its values.
    pub fn messages(&self) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        values_by_message(self.sources[0], &mut Vec::new())
    }

    /// A message that is missing shows as its id.
    pub(super) fn format(&self, language: Language, id: &str, values: &FluentArgs<'_>) -> String {
        let bundle = self.bundle(language);
        let mut errors = Vec::new();
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(values), &mut errors).into_owned());
        debug_assert!(text.is_some() && errors.is_empty(), "the message {id} cannot be made: {errors:?}");
        text.unwrap_or_else(|| id.to_owned())
    }

    fn bundle(&self, language: Language) -> &FluentBundle<FluentResource> {
        self.bundles[language as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(language.code().parse().into_iter().collect());
            bundle.set_use_isolating(false);
            for source in self.sources[language as usize] {
                let resource = FluentResource::try_new((*source).to_owned());
                bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
            }
            bundle
        })
    }
}

fn values_by_message<'s>(sources: &[&'s str], faults: &mut Vec<String>) -> BTreeMap<&'s str, BTreeSet<&'s str>> {
    let mut messages = BTreeMap::new();
    for source in sources {
        let resource = fluent_syntax::parser::parse(*source).unwrap_or_else(|(readable, _)| readable);
        for entry in resource.body {
            match entry {
                Entry::Message(message) => {
                    let mut values = BTreeSet::new();
                    message.value.iter().for_each(|pattern| values_in(pattern, &mut values));
                    if messages.insert(message.id.name, values).is_some() {
                        faults.push(format!("{} stands twice", message.id.name));
                    }
                }
                Entry::Junk { content } => faults.push(format!("this cannot be read: {content}")),
                _ => {}
            }
        }
    }
    messages
}

fn values_in<'s>(pattern: &Pattern<&'s str>, values: &mut BTreeSet<&'s str>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        if let InlineExpression::VariableReference { id } = inline {
            values.insert(id.name);
        }
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| values_in(&variant.value, values));
        }
    }
}
