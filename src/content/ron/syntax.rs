//! RON text as a small tree in which every value knows its byte range.

use std::ops::Range;
use std::sync::Arc;

use crate::content::io::SourceText;
use crate::content::schema::Number;

/// A parsed file.
pub struct SyntaxTree {
    pub source: Arc<SourceText>,
    pub root: Node,
    pub comments: Vec<Range<usize>>,
}

pub struct Node {
    pub span: Range<usize>,
    pub kind: NodeKind,
}

pub enum NodeKind {
    Number(Number),
    Text(String),
    /// A bare word such as `true`, `None` or `Slash`, or one with brackets after it: `Stun(turns: 1)`.
    Word(String, Option<Box<Node>>),
    /// `[a, b]`
    List(Vec<Node>),
    /// `(a, b)`
    Tuple(Vec<Node>),
    /// `a..=b`
    Range(Vec<Node>),
    /// `{"key": value}`
    Map(Vec<KeyValue>),
    /// `(name: value)`, and `()`
    Fields(Vec<KeyValue>),
    /// RON that no field holds: a string of bytes, or a range that lacks or excludes an end.
    Other,
}

pub struct KeyValue {
    pub key: String,
    pub key_span: Range<usize>,
    pub value: Node,
}

impl Node {
    /// Whether it is the bare word `word`, in any case.
    pub fn is_word(&self, word: &str) -> bool {
        matches!(&self.kind, NodeKind::Word(given, None) if given.eq_ignore_ascii_case(word))
    }

    /// What is in a variant's brackets: its fields, or its one value. Anything else is its own content.
    pub fn content(&self) -> &Node {
        let body = if let NodeKind::Word(_, Some(body)) = &self.kind { body } else { self };
        match &body.kind {
            NodeKind::Tuple(items) if items.len() == 1 => &items[0],
            _ => body,
        }
    }

    /// What is in `Some(..)`, which is allowed but never needed. Anything else is as it is.
    pub fn without_some(&self) -> &Node {
        if matches!(&self.kind, NodeKind::Word(word, Some(_)) if word == "Some") {
            self.content()
        } else {
            self
        }
    }

    /// The fields of a struct or the entries of a map; nothing for other kinds.
    pub fn entries(&self) -> &[KeyValue] {
        match &self.content().kind {
            NodeKind::Fields(entries) | NodeKind::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn entry(&self, key: &str) -> Option<&KeyValue> {
        self.entries().iter().find(|entry| entry.key == key)
    }
}
