//! RON text as a small tree in which every value knows its byte range.

use std::ops::Range;
use std::sync::Arc;

use ron2::ast::{self, Expr, StructBody};
use ron2::error::{ErrorKind, Span};

use super::error::LoadError;
use super::files::Source;
use super::model::FORMAT_VERSION;
use super::number::Number;
use super::scan::scan;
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
        let scanned = scan(&source)?;
        let parsed = ast::parse_document(&scanned.cleaned).map_err(|error| explain(&error, &source))?;
        let Some(root) = parsed.value else {
            let error = LoadError::new("there is nothing here to read");
            return Err(error.with_help("`fightlab new` writes a file to start from").at(&source, &(0..0)));
        };
        let root = Converter(&source).node(&root)?;
        Ok(Self { source, root, comments: scanned.comments })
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

fn range(span: &Span) -> Range<usize> {
    span.start_offset..span.end_offset
}

fn explain(error: &ron2::Error, source: &Arc<Source>) -> LoadError {
    let explained = match error.kind() {
        ErrorKind::InvalidEscape(_) => {
            LoadError::new("a backslash in text starts an escape").with_help("write `\\\\`, or `/` in a path")
        }
        ErrorKind::Expected { expected, .. } if expected == "identifier" => {
            LoadError::new("expected a field's name").with_help("a field is written `name: value`")
        }
        ErrorKind::Expected { expected, .. } if expected.contains("`:`") => {
            LoadError::new("expected `:` and a value after the name")
        }
        kind => LoadError::new(kind.to_string().to_lowercase()),
    };
    let span = range(error.span());
    explained
        .at(source, &(source.text.floor_char_boundary(span.start)..source.text.ceil_char_boundary(span.end)))
}

/// Turns the parser's tree, which is many times larger, into ours.
struct Converter<'a>(&'a Arc<Source>);

impl Converter<'_> {
    fn node(&self, expr: &Expr) -> Result<Node, LoadError> {
        let span = range(expr.span());
        let text = self.0.text.get(span.clone()).unwrap_or_default();
        let unexpected = || LoadError::new("expected a value").at(self.0, &span);
        let form = match expr {
            Expr::Number(_) => Form::Number(Number::parse(text).ok_or_else(unexpected)?),
            Expr::String(string) => Form::Text(string.value.replace("\r\n", "\n")),
            Expr::Bool(_) => Form::Word(text.to_owned(), None),
            Expr::Option(option) => match &option.value {
                Some(some) => {
                    let span = some.open_paren.start_offset..some.close_paren.end_offset;
                    let body = Node { span, form: Form::Tuple(vec![self.node(&some.expr)?]) };
                    Form::Word("Some".to_owned(), Some(Box::new(body)))
                }
                None => Form::Word("None".to_owned(), None),
            },
            Expr::Unit(_) => Form::Fields(Vec::new()),
            Expr::Seq(list) => {
                Form::List(list.items.iter().map(|item| self.node(&item.expr)).collect::<Result<_, _>>()?)
            }
            Expr::Tuple(tuple) => self.tuple(&tuple.elements)?,
            Expr::AnonStruct(fields) => self.fields(&fields.fields)?,
            Expr::Map(map) => {
                Form::Map(map.entries.iter().map(|entry| self.entry(entry)).collect::<Result<_, _>>()?)
            }
            Expr::Struct(named) => {
                let body = named.body.as_ref().map(|body| self.body(body)).transpose()?;
                Form::Word(named.name.name.to_string(), body.map(Box::new))
            }
            Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => return Err(unexpected()),
        };
        Ok(Node { span, form })
    }

    fn body(&self, body: &StructBody) -> Result<Node, LoadError> {
        let (open, close, form) = match body {
            StructBody::Tuple(body) => (&body.open_paren, &body.close_paren, self.tuple(&body.elements)?),
            StructBody::Fields(body) => (&body.open_brace, &body.close_brace, self.fields(&body.fields)?),
        };
        Ok(Node { span: open.start_offset..close.end_offset, form })
    }

    fn tuple(&self, elements: &[ast::TupleElement]) -> Result<Form, LoadError> {
        if elements.is_empty() {
            return Ok(Form::Fields(Vec::new()));
        }
        elements.iter().map(|element| self.node(&element.expr)).collect::<Result<_, _>>().map(Form::Tuple)
    }

    fn fields(&self, fields: &[ast::StructField]) -> Result<Form, LoadError> {
        let entry = |field: &ast::StructField| {
            Ok(Entry {
                key: field.name.name.to_string(),
                key_span: range(&field.name.span),
                value: self.node(&field.value)?,
            })
        };
        fields.iter().map(entry).collect::<Result<_, _>>().map(Form::Fields)
    }

    fn entry(&self, entry: &ast::MapEntry) -> Result<Entry, LoadError> {
        let Node { span, form } = self.node(&entry.key)?;
        match form {
            Form::Text(key) | Form::Word(key, None) => {
                Ok(Entry { key, key_span: span, value: self.node(&entry.value)? })
            }
            _ => Err(LoadError::new("expected a name in quotes").at(self.0, &span)),
        }
    }
}
