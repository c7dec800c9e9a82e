//! What an expression gives.

use std::rc::Rc;

use crate::number::Number;
use crate::roll::outcome::Set;
use crate::span::Span;
use crate::tree::Placeholder;

#[derive(Clone, Debug)]
pub(super) enum Value {
    Number(Number),
    /// A place among the roller's sets.
    Pool(usize),
    Text(Text),
    /// Numbers and texts, never other lists.
    List(Rc<[Value]>),
}

#[derive(Clone, Debug)]
pub(super) struct Text {
    pub fragments: Rc<[Fragment]>,
    /// The number that a branch turned into this text.
    pub before: Option<Number>,
    /// It holds placeholders, or did before they were filled in.
    pub templated: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Fragment {
    Plain(String),
    Later(Placeholder, Span),
}

impl Fragment {
    pub fn plain(&self) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Later(..) => "",
        }
    }
}

impl Value {
    pub fn text(fragments: Vec<Fragment>) -> Self {
        let templated = fragments.iter().any(|fragment| matches!(fragment, Fragment::Later(..)));
        Self::Text(Text { fragments: fragments.into(), before: None, templated })
    }

    pub fn plain(text: String) -> Self {
        Self::text(vec![Fragment::Plain(text)])
    }

    pub fn number(&self, sets: &[Set]) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Pool(set) => Some(sets[*set].total),
            Self::Text(_) | Self::List(_) => None,
        }
    }

    /// Its number or, for a text that a branch gave, the number that the branch judged.
    pub fn last_number(&self, sets: &[Set]) -> Option<Number> {
        match self {
            Self::Text(text) => text.before,
            _ => self.number(sets),
        }
    }

    /// A list's items; anything else is its own only item.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn has_text(&self) -> bool {
        match self {
            Self::List(items) => items.iter().any(|item| matches!(item, Self::Text(_))),
            _ => matches!(self, Self::Text(_)),
        }
    }

    pub fn is_templated(&self) -> bool {
        matches!(self, Self::Text(text) if text.templated)
    }

    /// Remembers, in a text, the number that it was made from.
    pub fn made_from(mut self, number: Option<Number>) -> Self {
        if let Self::Text(text) = &mut self {
            text.before = text.before.or(number);
        }
        self
    }
}
