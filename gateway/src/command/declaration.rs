//! A command's one declaration, which feeds the text parser, `!help`, slash commands and the
//! reference page. Its words are the messages `about-COMMAND[-FORM]`, `name-COMMAND[-FORM]`,
//! `field-FIELD` and `field-FIELD-about`.

use dicegate_adapters::{Call, Reply};
use dicegate_engine::sheets::fold;
use dicegate_engine::words::{Language, Phrase};
use futures_util::future::BoxFuture;

use super::argument::{Argument, Parsed, Source, Takes};
use super::options::Preferences;
use super::{Action, Context, Record};
use crate::reply::Refusal;
use crate::words::phrase;

pub type Answer = Result<Reply, Refusal>;
/// The values that a menu may offer for a field.
pub type Suggestions = Result<Vec<String>, Refusal>;
type Suggest = for<'a> fn(&'a Context, &'a Filling<'a>) -> BoxFuture<'a, Suggestions>;

/// Declares a form by its word, its handler and that handler's arguments after the context. An argument's
/// name is its field's, and a function in brackets suggests values for it:
///
/// `form!("show", show(table: Word [table_names], page: Option<Whole<usize>>))`
///
/// A form with a syntax of its own ends in `"<name> = <roll>" => read`, where `read` gives the same values from the text.
macro_rules! form {
    ($word:literal, $handler:ident($($name:ident: $kind:ty $([$suggest:path])?),*)) => {
        $crate::command::Form::new(
            $word,
            &[$($crate::command::Field::of::<$kind>(stringify!($name))
                $(.suggesting(|context, filling| Box::pin($suggest(context, filling))))?),*],
            |_texts, _source| {
                // A field may have its handler's name.
                let handler = $handler;
                let mut _texts = _texts.iter().map(Option::as_deref);
                $(let $name = _source.read::<$kind>(_texts.next().flatten())?;)*
                Ok($crate::command::action(move |context| Box::pin(handler(context, $(Clone::clone(&$name)),*))))
            },
        )
    };
    ($word:literal, $handler:ident($($name:ident: $kind:ty $([$suggest:path])?),*), $syntax:literal => $read:path) => {
        $crate::command::Form {
            own_syntax: Some(($syntax, |text, source| {
                let handler = $handler;
                let ($($name),*) = $read(text, source)?;
                Ok($crate::command::action(move |context| Box::pin(handler(context, $(Clone::clone(&$name)),*))))
            })),
            ..$crate::command::form!($word, $handler($($name: $kind $([$suggest])?),*))
        }
    };
}
pub(crate) use form;

/// One thing that the bot does: its commands, and the kinds of document that it stores.
pub struct Feature {
    pub commands: &'static [&'static Command],
    pub records: &'static [Record],
}

/// All of them, in the order in which help lists their commands.
#[derive(Clone, Copy)]
pub struct Features(pub &'static [&'static Feature]);

impl Features {
    pub fn commands(self) -> impl Iterator<Item = &'static Command> + Clone {
        self.0.iter().flat_map(|feature| feature.commands).copied()
    }

    /// The command of a word in lower case.
    pub fn command(self, word: &str) -> Option<&'static Command> {
        self.commands().find(|command| command.name == word || command.aliases.contains(&word))
    }

    /// Settings come first, since they decide what is a command.
    pub fn records(self) -> impl Iterator<Item = &'static Record> {
        [&Preferences::RECORD].into_iter().chain(self.0.iter().flat_map(|feature| feature.records))
    }
}

/// A menu that a player is filling in.
pub struct Filling<'a> {
    /// What they have typed in this field.
    pub typed: Option<&'a str>,
    pub scope: Scope,
    pub call: &'a Call,
}

pub struct Command {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// Other bots' words for it, which are heard after `/` under any prefix, when dice follow.
    pub after_a_slash: &'static [&'static str],
    /// A macro or an operator's game of its name wins, so that it breaks no group's rolls.
    pub gives_way: bool,
    /// Whose it may act on besides the channel's, named before the form: `!macro my add`.
    pub scopes: &'static [Scope],
    /// The first is meant when nothing follows the command's word.
    pub forms: &'static [Form],
    /// The form that is meant when what follows is no form's word.
    pub otherwise: Option<&'static str>,
}

/// A subcommand, or the only form of a command that has none.
pub struct Form {
    pub word: &'static str,
    pub aliases: &'static [&'static str],
    pub fields: &'static [Field],
    pub needs: Needs,
    /// It draws dice, so it can be secret, and `!again` repeats it.
    pub rolls: bool,
    /// Though it rolls nothing, its answer is for the channel, which a menu must know before a slow one is ready.
    pub is_open: bool,
    /// How it is typed, and what reads that, if its fields do not simply follow each other.
    pub own_syntax: Option<(&'static str, BindText)>,
    /// Reads a text for each field.
    pub bind: BindFields,
}

type BindFields = fn(&[Option<String>], &Source<'_>) -> Parsed<Action>;
type BindText = fn(&str, &Source<'_>) -> Parsed<Action>;

pub struct Field {
    pub name: &'static str,
    pub takes: Takes,
    pub is_required: bool,
    pub choices: fn() -> Vec<&'static str>,
    pub reset: Option<&'static str>,
    pub suggest: Option<Suggest>,
}

/// Who may use a form.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Anyone,
    /// Whoever manages the scope: the player their own, moderators the channel's.
    Manager,
    /// Anyone to see, and a manager to change, which is when it has an argument.
    ManagerToChange,
    /// A game master, or a moderator of the place that has the template.
    TemplateManager,
    /// A moderator of the place that has the sheets.
    SheetManager,
    /// Whoever manages the scope, and in the channel's a game master too.
    GameMaster,
    /// The same to change, and anyone to see.
    GameMasterToChange,
}

/// Whose settings or macros, the nearest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Scope {
    My,
    #[default]
    Channel,
    Server,
    /// The settings file's.
    Operator,
}

impl Scope {
    pub fn word(self) -> &'static str {
        match self {
            Self::My => "my",
            Self::Channel => "channel",
            Self::Server => "server",
            Self::Operator => "operator",
        }
    }
}

impl Command {
    pub const fn new(name: &'static str, forms: &'static [Form]) -> Self {
        Self { name, aliases: &[], after_a_slash: &[], gives_way: false, scopes: &[], forms, otherwise: None }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn after_a_slash(self, after_a_slash: &'static [&'static str]) -> Self {
        Self { after_a_slash, ..self }
    }

    pub const fn giving_way(self) -> Self {
        Self { gives_way: true, ..self }
    }

    pub const fn scoped(self, scopes: &'static [Scope]) -> Self {
        Self { scopes, ..self }
    }

    pub const fn otherwise(self, word: &'static str) -> Self {
        Self { otherwise: Some(word), ..self }
    }

    /// The scope of a word, if the command has it.
    pub fn scope(&self, word: &str) -> Option<Scope> {
        let channel = (!self.scopes.is_empty()).then_some(Scope::Channel);
        self.scopes.iter().copied().chain(channel).find(|scope| scope.word() == word)
    }

    pub fn form(&self, word: &str) -> Option<&'static Form> {
        self.forms.iter().find(|form| form.word == word || form.aliases.contains(&word))
    }

    /// The same, or the form that has this name in a language's menus.
    pub fn form_in(&self, language: Language, word: &str) -> Option<&'static Form> {
        let is_named =
            |form: &&Form| !form.word.is_empty() && fold(&self.words("name", Some(form)).say(language)) == fold(word);
        self.form(word).or_else(|| self.forms.iter().filter(|_| language != Language::default()).find(is_named))
    }

    /// The message `STEM-COMMAND`, or that of one of its forms.
    pub fn words(&self, stem: &str, form: Option<&Form>) -> Phrase {
        match form.filter(|form| !form.word.is_empty()) {
            Some(form) => phrase!(format!("{stem}-{}-{}", self.name, form.word)),
            None => phrase!(format!("{stem}-{}", self.name)),
        }
    }

    /// How a form is typed, after the prefix: `macro [my|server] rm MACRO`.
    pub fn usage(&self, form: &Form, language: Language) -> String {
        let scopes = self.scopes.iter().filter(|scope| **scope != Scope::Operator).map(|scope| scope.word());
        let scopes = (!self.scopes.is_empty()).then(|| format!("[{}] ", scopes.collect::<Vec<_>>().join("|")));
        format!("{} {}{}", self.name, scopes.unwrap_or_default(), form.usage(language)).trim_end().to_owned()
    }
}

impl Form {
    pub const fn new(word: &'static str, fields: &'static [Field], bind: BindFields) -> Self {
        Self { word, aliases: &[], fields, needs: Needs::Anyone, rolls: false, is_open: false, own_syntax: None, bind }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn needs(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    pub const fn rolling(self) -> Self {
        Self { rolls: true, ..self }
    }

    pub const fn open(self) -> Self {
        Self { is_open: true, ..self }
    }

    /// The fields that a player fills in.
    pub fn shown_fields(&self) -> impl Iterator<Item = &'static Field> {
        self.fields.iter().filter(|field| field.takes != Takes::Nothing)
    }

    /// Its word and its fields. In a syntax of its own, `<name>` is a field.
    pub fn usage(&self, language: Language) -> String {
        let fields = match self.own_syntax {
            Some((syntax, _)) => self.shown_fields().fold(syntax.to_owned(), |syntax, field| {
                syntax.replace(&format!("<{}>", field.name), &field.placeholder(language))
            }),
            None => {
                let typed = self.shown_fields().filter(|field| field.takes != Takes::File);
                let each = |field: &Field| match field.is_required {
                    true => field.placeholder(language),
                    false => format!("[{}]", field.placeholder(language)),
                };
                typed.map(each).collect::<Vec<_>>().join(" ")
            }
        };
        format!("{} {fields}", self.word).trim().to_owned()
    }
}

impl Field {
    pub const fn of<A: Argument>(name: &'static str) -> Self {
        // A field that is named as a keyword is written `r#macro`.
        let name = if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name };
        Self { name, takes: A::TAKES, is_required: A::IS_REQUIRED, choices: A::choices, reset: A::RESET, suggest: None }
    }

    pub const fn suggesting(self, suggest: Suggest) -> Self {
        Self { suggest: Some(suggest), ..self }
    }

    fn placeholder(&self, language: Language) -> String {
        match (self.choices)() {
            few if (1..=3).contains(&few.len()) => few.join("|"),
            _ if self.takes == Takes::Tagged => format!("{}:…", self.title(language)),
            _ => self.title(language).to_uppercase(),
        }
    }

    pub fn title(&self, language: Language) -> String {
        phrase!(format!("field-{}", self.name)).say(language)
    }
}
