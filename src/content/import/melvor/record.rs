//! Typed access to the game's JSON objects, with errors that name the field.

use serde_json::{Map, Value};

use crate::content::wording::quoted;

/// Why a part of the data could not be translated.
#[derive(Debug)]
pub(super) enum Fault {
    /// It does not have the game's shape.
    Malformed(String),
    /// It refers to this id, of a namespace that no file has.
    Foreign(String),
    /// We cannot express it. The rest of its entry still comes through.
    Unsupported(String),
}

pub(super) type Read<T> = Result<T, Fault>;

pub(super) fn unsupported<T>(what: impl Into<String>) -> Read<T> {
    Err(Fault::Unsupported(what.into()))
}

/// An id without its namespace.
pub(super) fn local(id: &str) -> &str {
    id.split_once(':').map_or(id, |(_, local)| local)
}

/// A JSON object. A field that is `null` counts as left out.
#[derive(Clone, Copy)]
pub(super) struct JsonRecord<'a>(pub &'a Map<String, Value>);

impl<'a> JsonRecord<'a> {
    pub fn get(self, key: &str) -> Option<&'a Value> {
        self.0.get(key).filter(|value| !value.is_null())
    }

    fn typed<T>(self, key: &str, kind: &str, read: impl Fn(&'a Value) -> Option<T>) -> Read<Option<T>> {
        let wrong = || Fault::Malformed(format!("{} must be {kind}", quoted(key)));
        self.get(key).map(|value| read(value).ok_or_else(wrong)).transpose()
    }

    fn list<T>(self, key: &str, kind: &str, read: impl Fn(&'a Value) -> Option<T>) -> Read<Vec<T>> {
        self.typed(key, kind, |list| list.as_array()?.iter().map(&read).collect())
            .map(Option::unwrap_or_default)
    }

    pub fn maybe_number(self, key: &str) -> Read<Option<f64>> {
        self.typed(key, "a number", Value::as_f64)
    }

    pub fn number(self, key: &str) -> Read<f64> {
        required(key, self.maybe_number(key)?)
    }

    pub fn number_or(self, key: &str, default: f64) -> Read<f64> {
        Ok(self.maybe_number(key)?.unwrap_or(default))
    }

    pub fn maybe_text(self, key: &str) -> Read<Option<&'a str>> {
        self.typed(key, "text", Value::as_str)
    }

    pub fn text(self, key: &str) -> Read<&'a str> {
        required(key, self.maybe_text(key)?)
    }

    pub fn flag_or(self, key: &str, default: bool) -> Read<bool> {
        Ok(self.typed(key, "true or false", Value::as_bool)?.unwrap_or(default))
    }

    pub fn flag(self, key: &str) -> Read<bool> {
        self.flag_or(key, false)
    }

    pub fn maybe_record(self, key: &str) -> Read<Option<Self>> {
        self.typed(key, "an object", |value| value.as_object().map(Self))
    }

    pub fn record(self, key: &str) -> Read<Self> {
        required(key, self.maybe_record(key)?)
    }

    pub fn records(self, key: &str) -> Read<Vec<Self>> {
        self.list(key, "a list of objects", |value| value.as_object().map(Self))
    }

    pub fn texts(self, key: &str) -> Read<Vec<&'a str>> {
        self.list(key, "a list of text", Value::as_str)
    }

    pub fn numbers(self, key: &str) -> Read<Vec<f64>> {
        self.list(key, "a list of numbers", Value::as_f64)
    }

    /// What the game calls it: its name, or else its id.
    pub fn name(self) -> String {
        let given = |key| self.get(key)?.as_str().filter(|text| !text.trim().is_empty());
        given("name").or(given("id")).unwrap_or("Unnamed").trim().replace('_', " ")
    }

    /// Its fields that are not among `known`, a list of words, and that say something.
    pub fn fields_besides(self, known: &str) -> impl Iterator<Item = &'a str> {
        let says_nothing = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        let others = self.0.iter().filter(move |(key, value)| {
            !says_nothing(value) && !known.split_whitespace().chain(PRESENTATION).any(|known| known == *key)
        });
        others.map(|(key, _)| key.as_str())
    }
}

/// Fields that any object may have, and that only say how the game shows it.
const PRESENTATION: [&str; 12] = [
    "id",
    "name",
    "nameLang",
    "media",
    "mediaAnimation",
    "altMedia",
    "description",
    "descriptionLang",
    "descriptionGenerator",
    "descriptionTemplateData",
    "customDescription",
    "ignoreCompletion",
];

fn required<T>(key: &str, value: Option<T>) -> Read<T> {
    value.ok_or_else(|| Fault::Malformed(format!("`{key}` is missing")))
}
