//! The macros of one scope.

use dicegate_engine::macros::{Kind, Macro, Macros, Reading};
use serde::{Deserialize, Serialize};

use crate::command::Cached;
use crate::store::{self, Document};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Stored>", into = "Vec<Stored>")]
pub struct MacroList(pub Vec<Macro>);

impl Document for MacroList {
    const KIND: &'static str = "macros";
    const HAS_SEPARATE_ENTRIES: bool = true;

    fn shown(&self) -> Vec<(String, String)> {
        self.0.iter().map(|each| (each.pattern.clone(), each.replacement.clone())).collect()
    }
}

impl Cached for MacroList {
    type Ready = Macros;

    fn ready(self) -> store::Result<Macros> {
        Macros::compile(&self.0).map_err(|_| store::Error::Other("a stored macro is damaged".into()))
    }

    fn bytes(macros: &Macros) -> usize {
        macros.memory()
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    pattern: String,
    replacement: String,
    kind: StoredKind,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dialect: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredKind {
    Plain,
    Regex,
    Arguments,
}

impl From<Vec<Stored>> for MacroList {
    fn from(stored: Vec<Stored>) -> Self {
        let read = |Stored { pattern, replacement, kind, comment, dialect }| {
            let kind = match kind {
                StoredKind::Plain => Kind::Plain,
                StoredKind::Regex => Kind::Regex,
                StoredKind::Arguments => Kind::Arguments,
            };
            let mut read = Macro::new(pattern, replacement, kind);
            read.comment = comment;
            read.dialect = dialect.as_deref().and_then(Reading::named);
            read
        };
        Self(stored.into_iter().map(read).collect())
    }
}

impl From<MacroList> for Vec<Stored> {
    fn from(list: MacroList) -> Self {
        let store = |Macro { pattern, replacement, kind, comment, dialect, .. }| {
            let kind = match kind {
                Kind::Regex => StoredKind::Regex,
                Kind::Arguments => StoredKind::Arguments,
                _ => StoredKind::Plain,
            };
            Stored { pattern, replacement, kind, comment, dialect: dialect.map(|dialect| dialect.name().into()) }
        };
        list.0.into_iter().map(store).collect()
    }
}
