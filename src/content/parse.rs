//! Has ron2 parse scanned text, and turns its tree into ours.
//!
//! Its tree is many times larger, so a long file goes to it in runs of items, which are joined afterwards.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use ron2::ast::{self, Expr, StructBody};
use ron2::error::{ErrorKind, Span};

use super::error::LoadError;
use super::files::Source;
use super::number::Number;
use super::scan::Run;
use super::syntax::{Entry, Form, Node};

/// The one value in `source`, from what its scan gave.
pub(super) fn parse(source: &Arc<Source>, mut cleaned: String, runs: Vec<Run>) -> Result<Node, LoadError> {
    let mut converter = Converter { source, offset: 0, ahead: HashMap::new() };
    for run in runs {
        converter.parse_ahead(run, &mut cleaned)?;
    }
    converter.parse(&cleaned, 0)
}

fn nameless() -> LoadError {
    LoadError::new("expected a field's name").with_help("a field is written `name: value`")
}

fn explain(error: &ron2::Error, source: &Arc<Source>, span: Range<usize>) -> LoadError {
    let explained = match error.kind() {
        ErrorKind::InvalidEscape(_) => {
            LoadError::new("a backslash in text starts an escape").with_help("write `\\\\`, or `/` in a path")
        }
        ErrorKind::Expected { expected, .. } if expected == "identifier" => nameless(),
        ErrorKind::Expected { expected, .. } if expected.contains("`:`") => {
            LoadError::new("expected `:` and a value after the name")
        }
        kind => LoadError::new(kind.to_string().to_lowercase()),
    };
    explained
        .at(source, &(source.text.floor_char_boundary(span.start)..source.text.ceil_char_boundary(span.end)))
}

struct Converter<'a> {
    source: &'a Arc<Source>,
    /// Where in the source the text that is being parsed starts.
    offset: usize,
    /// The items that were parsed ahead, by the offset of their bracket.
    ahead: HashMap<usize, Form>,
}

impl Converter<'_> {
    fn parse(&mut self, text: &str, offset: usize) -> Result<Node, LoadError> {
        self.offset = offset;
        let parsed = ast::parse_document(text)
            .map_err(|error| explain(&error, self.source, self.range(error.span())))?;
        let Some(root) = parsed.value else {
            let error = LoadError::new("there is nothing here to read");
            return Err(error
                .with_help("`fightlab new` writes a file to start from")
                .at(self.source, &(0..0)));
        };
        self.node(&root)
    }

    /// Parses a run in brackets of its own, and blanks it in `text`.
    fn parse_ahead(&mut self, Run { bracket, items }: Run, text: &mut String) -> Result<(), LoadError> {
        let (open, close) = match &text[bracket..=bracket] {
            "[" => ('[', ']'),
            "{" => ('{', '}'),
            _ => ('(', ')'),
        };
        let earlier = self.ahead.remove(&bracket);
        let run = self.parse(&format!("{open}{}{close}", &text[items.clone()]), items.start - 1)?;
        let form = self.after(earlier, run)?.form;
        self.ahead.insert(bracket, form);
        text.replace_range(items.clone(), &" ".repeat(items.len()));
        Ok(())
    }

    /// `node`, with `earlier` items before its own.
    fn after(&self, earlier: Option<Form>, node: Node) -> Result<Node, LoadError> {
        fn joined<T>(mut earlier: Vec<T>, later: Vec<T>) -> Vec<T> {
            earlier.extend(later);
            earlier
        }
        let form = match (earlier, node.form) {
            (None, form) => form,
            (Some(Form::List(earlier)), Form::List(later)) => Form::List(joined(earlier, later)),
            (Some(Form::Tuple(earlier)), Form::Tuple(later)) => Form::Tuple(joined(earlier, later)),
            (Some(Form::Map(earlier)), Form::Map(later)) => Form::Map(joined(earlier, later)),
            (Some(Form::Fields(earlier)), Form::Fields(later)) => Form::Fields(joined(earlier, later)),
            (_, form) => {
                let stray = match &form {
                    Form::Tuple(items) => items.first().map(|item| &item.span),
                    Form::Fields(entries) => entries.first().map(|entry| &entry.key_span),
                    _ => None,
                };
                return Err(nameless().at(self.source, stray.unwrap_or(&node.span)));
            }
        };
        Ok(Node { form, ..node })
    }

    /// A node, with those of its items that were parsed ahead.
    fn whole(&mut self, span: Range<usize>, form: Form) -> Result<Node, LoadError> {
        let earlier = self.ahead.remove(&span.start);
        self.after(earlier, Node { span, form })
    }

    fn range(&self, span: &Span) -> Range<usize> {
        self.offset + span.start_offset..self.offset + span.end_offset
    }

    fn between(&self, open: &Span, close: &Span) -> Range<usize> {
        self.range(open).start..self.range(close).end
    }

    fn node(&mut self, expr: &Expr) -> Result<Node, LoadError> {
        let (source, span) = (self.source, self.range(expr.span()));
        let text = source.text.get(span.clone()).unwrap_or_default();
        let unexpected = || LoadError::new("expected a value").at(source, &span);
        let form = match expr {
            Expr::Number(_) => Form::Number(Number::parse(text).ok_or_else(unexpected)?),
            Expr::String(string) => Form::Text(string.value.replace("\r\n", "\n")),
            Expr::Bool(_) => Form::Word(text.to_owned(), None),
            Expr::Option(option) => match &option.value {
                Some(some) => {
                    let form = Form::Tuple(vec![self.node(&some.expr)?]);
                    let body = self.whole(self.between(&some.open_paren, &some.close_paren), form)?;
                    Form::Word("Some".to_owned(), Some(Box::new(body)))
                }
                None => Form::Word("None".to_owned(), None),
            },
            Expr::Unit(_) => Form::Fields(Vec::new()),
            Expr::Seq(list) => Form::List(each(&list.items, |item| self.node(&item.expr))?),
            Expr::Tuple(tuple) => self.tuple(&tuple.elements)?,
            Expr::AnonStruct(fields) => self.fields(&fields.fields)?,
            Expr::Map(map) => Form::Map(each(&map.entries, |entry| self.entry(entry))?),
            Expr::Struct(named) => {
                let body = named.body.as_ref().map(|body| self.body(body)).transpose()?;
                Form::Word(named.name.name.to_string(), body.map(Box::new))
            }
            Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => return Err(unexpected()),
        };
        self.whole(span, form)
    }

    fn body(&mut self, body: &StructBody) -> Result<Node, LoadError> {
        let (open, close, form) = match body {
            StructBody::Tuple(body) => (&body.open_paren, &body.close_paren, self.tuple(&body.elements)?),
            StructBody::Fields(body) => (&body.open_brace, &body.close_brace, self.fields(&body.fields)?),
        };
        self.whole(self.between(open, close), form)
    }

    fn tuple(&mut self, elements: &[ast::TupleElement]) -> Result<Form, LoadError> {
        if elements.is_empty() {
            return Ok(Form::Fields(Vec::new()));
        }
        each(elements, |element| self.node(&element.expr)).map(Form::Tuple)
    }

    fn fields(&mut self, fields: &[ast::StructField]) -> Result<Form, LoadError> {
        let entry = |field: &ast::StructField| {
            Ok(Entry {
                key: field.name.name.to_string(),
                key_span: self.range(&field.name.span),
                value: self.node(&field.value)?,
            })
        };
        each(fields, entry).map(Form::Fields)
    }

    fn entry(&mut self, entry: &ast::MapEntry) -> Result<Entry, LoadError> {
        let Node { span, form } = self.node(&entry.key)?;
        match form {
            Form::Text(key) | Form::Word(key, None) => {
                Ok(Entry { key, key_span: span, value: self.node(&entry.value)? })
            }
            _ => Err(LoadError::new("expected a name in quotes").at(self.source, &span)),
        }
    }
}

/// Converts each item, into a list with no room to spare: most are short, and there may be a million.
fn each<T, U>(items: &[T], mut convert: impl FnMut(&T) -> Result<U, LoadError>) -> Result<Vec<U>, LoadError> {
    let mut converted = Vec::with_capacity(items.len());
    for item in items {
        converted.push(convert(item)?);
    }
    Ok(converted)
}
