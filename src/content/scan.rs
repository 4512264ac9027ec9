//! A first pass over RON text, before the parser sees it.
//!
//! It enforces the limits that keep the parser's recursion and memory in bounds, names the slips that people
//! make (`20%`, `2,4`, curly quotes), and blanks what is harmless, such as no-break spaces.

use std::ops::Range;
use std::sync::Arc;

use super::error::LoadError;
use super::files::Source;
use super::limits::{MAX_NESTING, MAX_VALUES};
use super::number::Number;
use super::wording::{grouped, quoted};

/// The parser's tree takes about a kilobyte a value, so it is given about this many at a time.
/// Unit tests use short runs, so that ordinary files exercise the joining.
const VALUES_IN_A_RUN: usize = if cfg!(test) { 5 } else { 2_000 };

/// Text that passed the scan.
pub(super) struct Scanned {
    /// What the parser should read. Every byte is at the same offset as in the source.
    pub cleaned: String,
    pub comments: Vec<Range<usize>>,
    /// What to parse ahead of the rest, in this order.
    pub runs: Vec<Run>,
}

/// Neighbouring items of a long list, map or struct, with their commas. At least one more item follows.
pub(super) struct Run {
    /// The offset of the bracket that they are in.
    pub bracket: usize,
    pub items: Range<usize>,
}

/// A bracket that is open.
struct Bracket {
    at: usize,
    /// Where its items that are in no run start, and how many values before them are in none.
    rest: usize,
    loose_before: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Open,
    Close,
    Comma,
    Colon,
    Word,
    Literal,
}

struct Scanner<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    /// Where the token in hand starts and, so far, ends.
    span: Range<usize>,
    previous: Token,
    open: Vec<Bracket>,
    values: usize,
    /// The values that are in no run.
    loose: usize,
    /// The first quoted text that ran over the end of a line, which is usually a missing quote.
    runaway: Option<Range<usize>>,
    scanned: Scanned,
}

pub(super) fn scan(source: &Arc<Source>) -> Result<Scanned, LoadError> {
    let text = source.text.as_str();
    let scanned =
        Scanned { cleaned: String::with_capacity(text.len()), comments: Vec::new(), runs: Vec::new() };
    let mut scanner = Scanner {
        source,
        text,
        span: 0..0,
        previous: Token::Open,
        open: Vec::new(),
        values: 0,
        loose: 0,
        runaway: None,
        scanned,
    };
    while let Some(first) = scanner.rest().chars().next() {
        scanner.span = scanner.span.end..scanner.span.end + first.len_utf8();
        scanner.token(first).map_err(|error| scanner.blame(error))?;
    }
    match scanner.open.last() {
        Some(&Bracket { at, .. }) => {
            let error = LoadError::new(format!("this `{}` is never closed", &text[at..=at]));
            Err(error
                .with_help("add the closing bracket; or was the file cut off?")
                .at(source, &(at..at + 1)))
        }
        None => Ok(scanner.scanned),
    }
}

fn slip(message: impl AsRef<str>, help: impl AsRef<str>) -> Result<(), LoadError> {
    Err(LoadError::new(message).with_help(help))
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn unclosed_text() -> LoadError {
    LoadError::new("this text has no closing quote on its line").with_help("end it with a straight `\"`")
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.span.end..]
    }

    fn current(&self) -> &'a str {
        &self.text[self.span.clone()]
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) {
        self.span.end += self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len());
    }

    /// Places `error`, unless it is only the echo of a missing quote on an earlier line.
    fn blame(&self, error: LoadError) -> LoadError {
        match &self.runaway {
            Some(text) if self.text[text.end..].starts_with(is_word) => unclosed_text().at(self.source, text),
            _ => error.at(self.source, &self.span),
        }
    }

    fn token(&mut self, first: char) -> Result<(), LoadError> {
        let rest = self.rest();
        match first {
            c if is_blank(c) => self.mask(' '),
            '/' if rest.starts_with(['/', '*']) => self.comment(),
            '#' if rest.starts_with("![") && self.values == 0 => {
                // A header of RON extensions. Ours are always on.
                self.take_while(|c| c != ']' && c != '\n');
                self.span.end += usize::from(self.rest().starts_with(']'));
                self.mask(' ')
            }
            '"' => self.string(),
            'r' if rest.trim_start_matches('#').starts_with('"') => self.raw_string(),
            '(' | '[' | '{' => self.opening(),
            ')' | ']' | '}' => self.closing(first),
            ',' if matches!(self.previous, Token::Open | Token::Comma | Token::Colon) => {
                slip("expected a value before this comma", "add the value, or remove the comma")
            }
            ',' if self.open.is_empty() => {
                slip("this comma is outside all brackets", "remove it, or put the values in brackets")
            }
            ',' => self.keep(Token::Comma),
            ':' if self.open.is_empty() => {
                slip("these fields have no brackets round them", "put `(` before them and `)` after")
            }
            ':' if matches!(self.previous, Token::Word | Token::Literal) => self.keep(Token::Colon),
            '0'..='9' => self.number(),
            '+' | '-' | '.' if rest.starts_with(|c| is_word(c) || c == '.') => self.number(),
            c if is_word(c) => {
                self.take_while(is_word);
                if self.rest().starts_with(['"', '#']) {
                    return slip(
                        format!("unexpected {}", quoted(self.current())),
                        "is a `:` or a quote missing?",
                    );
                }
                self.keep(Token::Word)
            }
            '%' => slip("a percentage is a plain number", "remove the `%`: `20` means 20%"),
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                slip("curly quotes do not mark text", "use straight ones: `\"`")
            }
            '\'' => slip("single quotes do not mark text", "use double ones: `\"`"),
            '−' | '–' | '—' => slip("this dash is not a minus sign", "type `-`"),
            '\x1b' => slip("this is a terminal's colour code", "remove it, or save the text without colours"),
            '=' => slip("unexpected `=`", "a field is written `name: value`"),
            ';' => slip("unexpected `;`", "values are separated by `,`"),
            '#' => slip("unexpected `#`", "a comment starts with `//`"),
            _ => Err(LoadError::new(format!(
                "unexpected {} (U+{:04X})",
                quoted(self.current()),
                u32::from(first)
            ))),
        }
    }

    /// Passes the token on as it stands.
    fn keep(&mut self, token: Token) -> Result<(), LoadError> {
        self.scanned.cleaned += self.current();
        self.count(token)
    }

    /// Passes on `filler` in place of each byte of the token.
    fn mask(&mut self, filler: char) -> Result<(), LoadError> {
        self.scanned.cleaned.extend(self.span.clone().map(|_| filler));
        Ok(())
    }

    fn count(&mut self, token: Token) -> Result<(), LoadError> {
        // A field's name and its value are one value together, as are a variant's name and its brackets.
        let continues = self.previous == Token::Colon || (self.previous, token) == (Token::Word, Token::Open);
        let starts = matches!(token, Token::Open | Token::Word | Token::Literal) && !continues;
        if starts && !matches!(self.previous, Token::Open | Token::Comma) {
            return if self.open.is_empty() {
                slip(
                    "there is more after the end of the value",
                    "remove it, or look for a `)` too many above",
                )
            } else if self.previous == Token::Word {
                slip(
                    "expected `:` or `,` before this",
                    "a field is written `name: value`, and text goes in quotes",
                )
            } else {
                slip("expected `,` before this", "put a comma after the value that comes before")
            };
        }
        if starts {
            self.close_run();
            self.values += 1;
            self.loose += 1;
        }
        self.previous = token;
        if self.values > MAX_VALUES {
            return Err(LoadError::new(format!(
                "a file holds at most {} values",
                grouped(MAX_VALUES as f64)
            )));
        }
        Ok(())
    }

    /// Makes a run of the items before the one in hand, if they hold enough values.
    fn close_run(&mut self) {
        let Some(bracket) = self.open.last_mut() else { return };
        if self.loose - bracket.loose_before >= VALUES_IN_A_RUN {
            self.scanned.runs.push(Run { bracket: bracket.at, items: bracket.rest..self.span.start });
            (bracket.rest, self.loose) = (self.span.start, bracket.loose_before);
        }
    }

    fn opening(&mut self) -> Result<(), LoadError> {
        if self.open.len() == MAX_NESTING {
            return Err(LoadError::new(format!("brackets may nest at most {MAX_NESTING} deep")));
        }
        self.keep(Token::Open)?;
        self.open.push(Bracket { at: self.span.start, rest: self.span.end, loose_before: self.loose });
        Ok(())
    }

    fn closing(&mut self, bracket: char) -> Result<(), LoadError> {
        let Some(Bracket { at, .. }) = self.open.pop() else {
            return slip(format!("this `{bracket}` closes nothing"), "remove it, or add the opening bracket");
        };
        let opening = &self.text[at..=at];
        if !matches!((opening, bracket), ("(", ')') | ("[", ']') | ("{", '}')) {
            let line = self.text[..at].matches('\n').count() + 1;
            return slip(
                format!("unexpected `{bracket}`"),
                format!("the `{opening}` on line {line} is still open"),
            );
        }
        self.keep(Token::Close)
    }

    fn comment(&mut self) -> Result<(), LoadError> {
        if self.rest().starts_with('/') {
            self.take_while(|c| c != '\n' && c != '\r');
        } else {
            self.span.end += 1;
            let mut depth = 1;
            while depth > 0 {
                let (change, length) = match self.text.as_bytes()[self.span.end..] {
                    [] => return slip("this comment is never closed", "end it with `*/`"),
                    [b'/', b'*', ..] => (1, 2),
                    [b'*', b'/', ..] => (-1, 2),
                    _ => (0, 1),
                };
                depth += change;
                self.span.end += length;
            }
        }
        self.scanned.comments.push(self.span.clone());
        self.mask(' ')
    }

    fn string(&mut self) -> Result<(), LoadError> {
        let mut escaped = false;
        let length = self.rest().find(|c| {
            let ends = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            ends
        });
        self.span.end += length.ok_or_else(unclosed_text)? + 1;
        if self.runaway.is_none() && self.current().contains('\n') {
            self.runaway = Some(self.span.clone());
        }
        self.keep(Token::Literal)
    }

    fn raw_string(&mut self) -> Result<(), LoadError> {
        const MOST_HASHES: usize = 8;
        self.take_while(|c| c == '#');
        let closing = format!("\"{}", &self.current()[1..]);
        if closing.len() > MOST_HASHES + 1 {
            return Err(LoadError::new(format!("raw text takes at most {MOST_HASHES} `#`")));
        }
        self.span.end += 1;
        self.span.end += self.rest().find(&closing).ok_or_else(unclosed_text)? + closing.len();
        self.keep(Token::Literal)
    }

    fn number(&mut self) -> Result<(), LoadError> {
        self.take_while(|c| is_word(c) || matches!(c, '.' | '+' | '-'));
        if Number::parse(self.current()).is_none() {
            let help =
                "write a plain number, without a unit: times are in seconds, and a range is `(low, high)`";
            return slip(format!("{} is not a number", quoted(self.current())), help);
        }
        // After a field's number or a lone one, a comma is never followed by a digit.
        let digits =
            self.rest().strip_prefix(',').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if digits && (self.previous == Token::Colon || self.open.is_empty()) {
            self.take_while(|c| c.is_ascii_digit() || c == ',' || c == '.');
            let number = quoted(self.current().trim_end_matches(','));
            let help = "write decimals with a point (`2.4`), and thousands with nothing (`1200`)";
            return slip(format!("the number {number} has a comma in it"), help);
        }
        // Numbers are read from the source, so `.5` and `5.` need not trouble the parser.
        self.mask('0')?;
        self.count(Token::Literal)
    }
}
