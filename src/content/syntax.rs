//! RON text as a small tree in which every value knows its byte range.

use std::ops::Range;
use std::sync::Arc;

use super::error::LoadError;
use super::files::Source;
use super::model::FORMAT_VERSION;
use super::number::Number;
use super::parse::parse;
use super::scan::{Scanned, scan};
use super::schema::VERSION;

/// A parsed file.
pub(super) struct Document {
    pub source: Arc<Source>,
    pub root: Node,
    pub comments: Vec<Range<usize>>,
}

pub(super) struct Node {
    pub span: Range<usize>,
    pub form: Form,
}

pub(super) enum Form {
    Number(Number),
    Text(String),
    /// A bare word such as `true`, `None` or `Slash`, or one with brackets after it: `Stun(turns: 1)`.
    Word(String, Option<Box<Node>>),
    /// `[a, b]`
    List(Vec<Node>),
    /// `(a, b)`
    Tuple(Vec<Node>),
    /// `{"key": value}`
    Map(Vec<Entry>),
    /// `(name: value)`, and `()`
    Fields(Vec<Entry>),
}

pub(super) struct Entry {
    pub key: String,
    pub key_span: Range<usize>,
    pub value: Node,
}

impl Node {
    /// Whether it is the bare word `word`, in any case.
    pub fn is_word(&self, word: &str) -> bool {
        matches!(&self.form, Form::Word(given, None) if given.eq_ignore_ascii_case(word))
    }

    /// What is in a variant's brackets: its fields, or its one value. Anything else is its own content.
    pub fn content(&self) -> &Node {
        let body = if let Form::Word(_, Some(body)) = &self.form { body } else { self };
        match &body.form {
            Form::Tuple(items) if items.len() == 1 => &items[0],
            _ => body,
        }
    }

    /// What is in `Some(..)`, which is allowed but never needed. Anything else is as it is.
    pub fn without_some(&self) -> &Node {
        if matches!(&self.form, Form::Word(word, Some(_)) if word == "Some") { self.content() } else { self }
    }

    /// The fields of a struct or the entries of a map; nothing for other forms.
    pub fn entries(&self) -> &[Entry] {
        match &self.content().form {
            Form::Fields(entries) | Form::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == key)
    }
}

impl Document {
    /// Parses a whole file. One from a later version is refused for that, before its fields are judged.
    pub fn parse_file(source: Arc<Source>) -> Result<Self, LoadError> {
        if let Some(at) = source.text.find(|c: char| !c.is_whitespace())
            && source.text[at..].starts_with('{')
        {
            let help = "RON has round brackets and bare field names, as in `(name: \"Troll\")`; \
                        for Melvor's data, use `fightlab import melvor`";
            return Err(LoadError::new("this looks like JSON, not RON")
                .with_help(help)
                .at(&source, &(at..at + 1)));
        }
        let document = Self::parse(source)?;
        if let Some(Node { span, form: Form::Number(version) }) =
            document.root.entry(VERSION).map(|it| &it.value)
        {
            check_version(*version).map_err(|error| error.at(&document.source, span))?;
        }
        Ok(document)
    }

    /// Parses any one value.
    pub fn parse(source: Arc<Source>) -> Result<Self, LoadError> {
        let Scanned { cleaned, comments, runs } = scan(&source)?;
        let root = parse(&source, cleaned, runs)?;
        Ok(Self { source, root, comments })
    }
}

/// Refuses a version of the format that is later than ours.
pub(super) fn check_version(version: Number) -> Result<(), LoadError> {
    if version.as_f64() <= f64::from(FORMAT_VERSION) {
        return Ok(());
    }
    let message =
        format!("this is version {version} of the format, and this Fightlab reads version {FORMAT_VERSION}");
    Err(LoadError::new(message).with_help("open it with a newer Fightlab"))
}
