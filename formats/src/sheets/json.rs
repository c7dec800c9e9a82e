//! JSON whose objects keep their order and their repeated keys, and whose faults name their field.

use std::fmt;

use dicegate_engine::Number;
use dicegate_engine::sheets::read_number;
use dicegate_engine::words::Phrase;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Result, quoted};
use crate::phrase;

pub(super) enum Json {
    /// `null`, a list, or a number that is too large: no field takes one.
    Other,
    Flag(bool),
    Number(Number),
    Text(String),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn read(text: &str) -> Result<Self> {
        serde_json::from_str(text).map_err(|error| phrase!("sheets-json", line = error.line(), column = error.column()))
    }

    /// An object of the fields that have a value.
    pub fn of<const N: usize>(fields: [(&str, Option<Self>); N]) -> Self {
        Self::Object(fields.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect())
    }

    /// An object of named entries, unless there are none.
    pub fn entries<'a>(entries: impl Iterator<Item = (&'a String, Self)>) -> Option<Self> {
        Self::Object(entries.map(|(name, value)| (name.clone(), value)).collect()).unless_empty()
    }

    pub fn unless_empty(self) -> Option<Self> {
        Some(self).filter(|json| !matches!(json, Self::Object(fields) if fields.is_empty()))
    }

    pub fn text(text: Option<&String>) -> Option<Self> {
        text.cloned().map(Self::Text)
    }
}

/// A value, and the keys that lead to it.
pub(super) struct Field<'a> {
    pub json: &'a Json,
    path: String,
}

impl<'a> Field<'a> {
    pub fn root(json: &'a Json) -> Self {
        Self { json, path: String::new() }
    }

    /// The field of this key, read by `read`, if it is there.
    pub fn get<T>(&self, key: &str, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        let mut found = self.fields()?.iter().filter(|(name, _)| name == key);
        let field = found.next().map(|(name, json)| self.child(name, json));
        match (field, found.next()) {
            (Some(field), Some(_)) => Err(phrase!("sheets-field-twice", field = field.path)),
            (field, _) => field.as_ref().map(read).transpose(),
        }
    }

    pub fn require<T>(&self, key: &str, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.get(key, read)?.ok_or_else(|| phrase!("sheets-field-missing", field = &self.path, key))
    }

    /// Whether the field of this key is there and true.
    pub fn flag(&self, key: &str) -> Result<bool> {
        let read = |field: &Self| if let Json::Flag(flag) = field.json { Ok(*flag) } else { Err(field.wants("flag")) };
        self.get(key, read).map(Option::unwrap_or_default)
    }

    /// The entries of the object of this key, each read with its name.
    pub fn list<T>(&self, key: &str, read: impl Fn(&str, &Self) -> Result<T>) -> Result<Vec<T>> {
        let entries =
            |list: &Self| list.fields()?.iter().map(|(name, json)| read(name, &list.child(name, json))).collect();
        self.get(key, entries).map(Option::unwrap_or_default)
    }

    pub fn number(&self) -> Result<Number> {
        if let Json::Number(number) = self.json { Ok(*number) } else { Err(self.wants("number")) }
    }

    pub fn text(&self) -> Result<String> {
        if let Json::Text(text) = self.json { Ok(text.clone()) } else { Err(self.wants("text")) }
    }

    /// The refusal of a value that is not of this kind.
    pub fn wants(&self, kind: &str) -> Phrase {
        match self.path.as_str() {
            "" => phrase!("sheets-not-an-object"),
            field => phrase!("sheets-field-type", field, kind),
        }
    }

    fn fields(&self) -> Result<&'a [(String, Json)]> {
        if let Json::Object(fields) = self.json { Ok(fields) } else { Err(self.wants("object")) }
    }

    fn child(&self, key: &str, json: &'a Json) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { json, path: format!("{}{dot}{}", self.path, quoted(key)) }
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Other => out.serialize_unit(),
            Self::Flag(flag) => out.serialize_bool(*flag),
            Self::Number(number) => match number.whole() {
                Some(whole) => out.serialize_i64(whole),
                None => out.serialize_f64(number.to_f64()),
            },
            Self::Text(text) => out.serialize_str(text),
            Self::Object(fields) => out.collect_map(fields.iter().map(|(key, value)| (key, value))),
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> std::result::Result<Json, E> {
        Ok(Json::Other)
    }

    fn visit_bool<E>(self, flag: bool) -> std::result::Result<Json, E> {
        Ok(Json::Flag(flag))
    }

    fn visit_i64<E>(self, whole: i64) -> std::result::Result<Json, E> {
        Ok(Json::Number(whole.into()))
    }

    fn visit_u64<E>(self, whole: u64) -> std::result::Result<Json, E> {
        Ok(i64::try_from(whole).map_or(Json::Other, |whole| Json::Number(whole.into())))
    }

    fn visit_f64<E>(self, value: f64) -> std::result::Result<Json, E> {
        Ok(read_number(&value.to_string()).map_or(Json::Other, Json::Number))
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Json, E> {
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Json, A::Error> {
        while items.next_element::<serde::de::IgnoredAny>()?.is_some() {}
        Ok(Json::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Json, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<std::result::Result<_, _>>().map(Json::Object)
    }
}
