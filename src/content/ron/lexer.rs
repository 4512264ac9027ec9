//! Splits RON text into tokens, and names the typing mistakes that people make, such as `20%` and curly quotes.

use std::ops::Range;

use super::literal;
use super::syntax::NodeKind;
use crate::content::io::LoadError;
use crate::content::wording::quoted;

pub(super) enum Token {
    Literal(NodeKind),
    Word(String),
    /// A bracket, a comma or a colon.
    Mark(char),
    /// `..`, or `..=` if it includes its end.
    Dots(bool),
    End,
}

pub(super) struct Lexer<'t> {
    text: &'t str,
    /// Where the last token, or the fault in it, starts and ends.
    pub span: Range<usize>,
    pub comments: Vec<Range<usize>>,
}

pub(crate) fn mistake(message: impl AsRef<str>, help: impl AsRef<str>) -> LoadError {
    LoadError::new(message).with_help(help)
}

/// More than RON's white space: also the invisible characters that come with pasted text.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || unicode_ident::is_xid_continue(c) && !is_blank(c)
}

fn is_word_or_sign(c: char) -> bool {
    is_word(c) || matches!(c, '.' | '+' | '-')
}

fn unclosed_text() -> LoadError {
    mistake("this text has no closing quote on its line", "end it with a straight `\"`")
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, span: 0..0, comments: Vec::new() }
    }

    fn rest(&self) -> &'t str {
        &self.text[self.span.end..]
    }

    fn current(&self) -> &'t str {
        &self.text[self.span.clone()]
    }

    fn take(&mut self, wanted: &str) -> bool {
        let is_next = self.rest().starts_with(wanted);
        self.span.end += if is_next { wanted.len() } else { 0 };
        is_next
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) {
        self.span.end += self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len());
    }

    /// Passes the attributes that a file may start with, such as `#![enable(implicit_some)]`. None changes a meaning.
    pub fn skip_attributes(&mut self) -> Result<(), LoadError> {
        let mut has_read_ahead = false;
        while self.skip_blanks().map(|()| self.rest().starts_with('#'))? {
            let (start, comments) = (self.span.end, self.comments.len());
            if has_read_ahead || self.attribute().is_none() {
                // One that is not RON's ends with its line at the latest. Reading ahead once keeps this linear.
                (has_read_ahead, self.span) = (true, start..start);
                self.comments.truncate(comments);
                if !self.take("#![") {
                    break;
                }
                self.take_while(|c| c != ']' && c != '\n');
                self.take("]");
            }
        }
        Ok(())
    }

    fn attribute(&mut self) -> Option<()> {
        let take = |lexer: &mut Self, mark| lexer.skip_blanks().is_ok() && lexer.take(mark);
        ["#", "!", "["].into_iter().all(|mark| take(self, mark)).then_some(())?;
        while take(self, "=") || !take(self, "]") {
            let Ok(Token::Word(_) | Token::Literal(NodeKind::Text(_)) | Token::Mark('(' | ',' | ')')) =
                self.next_token()
            else {
                return None;
            };
        }
        Some(())
    }

    /// Moves to the start of the next token, and notes the comments on the way.
    fn skip_blanks(&mut self) -> Result<(), LoadError> {
        loop {
            self.take_while(is_blank);
            self.span.start = self.span.end;
            if self.take("//") {
                self.take_while(|c| c != '\n' && c != '\r');
            } else if self.take("/*") {
                self.block_comment()?;
            } else {
                return Ok(());
            }
            self.comments.push(self.span.clone());
        }
    }

    fn block_comment(&mut self) -> Result<(), LoadError> {
        let mut depth = 1;
        while depth > 0 {
            let (change, length) = match self.text.as_bytes()[self.span.end..] {
                [] => return Err(mistake("this comment is never closed", "end it with `*/`")),
                [b'/', b'*', ..] => (1, 2),
                [b'*', b'/', ..] => (-1, 2),
                _ => (0, 1),
            };
            depth += change;
            self.span.end += length;
        }
        Ok(())
    }

    pub fn next_token(&mut self) -> Result<Token, LoadError> {
        self.skip_blanks()?;
        let Some(first) = self.rest().chars().next() else { return Ok(Token::End) };
        self.span.end += first.len_utf8();
        let (message, help) = match first {
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' => return Ok(Token::Mark(first)),
            '.' if self.take(".") => return Ok(Token::Dots(self.take("="))),
            '0'..='9' => return self.number(),
            '+' | '-' | '.' if self.rest().starts_with(|c| is_word(c) || c == '.') => return self.number(),
            '"' => return Ok(Token::Literal(NodeKind::Text(literal::unescaped(self.string()?)?))),
            '\'' => return self.character(),
            c if is_word(c) => return self.word(),
            '%' => ("a percentage is a plain number", "remove the `%`: `20` means 20%"),
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                ("curly quotes do not mark text", "use straight ones: `\"`")
            }
            '−' | '–' | '—' => ("this dash is not a minus sign", "type `-`"),
            '\x1b' => ("this is a terminal's colour code", "remove it, or save the text without colours"),
            '=' => ("unexpected `=`", "a field is written `name: value`"),
            ';' => ("unexpected `;`", "values are separated by `,`"),
            '#' => ("unexpected `#`", "a comment starts with `//`"),
            _ => {
                let code = u32::from(first);
                return Err(LoadError::new(format!("unexpected {} (U+{code:04X})", quoted(self.current()))));
            }
        };
        Err(mistake(message, help))
    }

    /// A word, or one of the literals that start with a letter.
    fn word(&mut self) -> Result<Token, LoadError> {
        self.take_while(is_word);
        let word = self.current();
        let is_raw_text = self.rest().trim_start_matches('#').starts_with('"');
        Ok(match word {
            "r" if is_raw_text => Token::Literal(NodeKind::Text(self.raw_string()?.replace("\r\n", "\n"))),
            "br" if is_raw_text => self.raw_string().map(|_| Token::Literal(NodeKind::Other))?,
            "b" if self.take("\"") => self.string().map(|_| Token::Literal(NodeKind::Other))?,
            "b" if self.take("'") => self.character()?,
            "r" if self.rest().strip_prefix('#').is_some_and(|name| name.starts_with(is_word_or_sign)) => {
                self.take("#");
                self.take_while(is_word_or_sign);
                Token::Word(self.current()["r#".len()..].to_owned())
            }
            _ if self.rest().starts_with(['"', '#']) => {
                return Err(mistake(format!("unexpected {}", quoted(word)), "is a `:` or a quote missing?"));
            }
            _ => Token::Word(word.to_owned()),
        })
    }

    /// What stands between the quote that was just passed and the one that closes it.
    fn string(&mut self) -> Result<&'t str, LoadError> {
        let mut escaped = false;
        let length = self.rest().find(|c| {
            let ends = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            ends
        });
        let inside = &self.rest()[..length.ok_or_else(unclosed_text)?];
        self.span.end += inside.len() + 1;
        // A text that lacks its quote runs on to where the next one starts.
        if inside.contains('\n') && self.rest().starts_with(is_word) {
            Err(unclosed_text())
        } else {
            Ok(inside)
        }
    }

    fn raw_string(&mut self) -> Result<&'t str, LoadError> {
        let (hashes, rest) = self.rest().split_once('"').ok_or_else(unclosed_text)?;
        let (inside, after) = rest.split_once(&format!("\"{hashes}")).ok_or_else(unclosed_text)?;
        self.span.end = self.text.len() - after.len();
        Ok(inside)
    }

    /// The rest of `'a'`, which is a text of one letter, or of `b'a'`, which is a number.
    fn character(&mut self) -> Result<Token, LoadError> {
        let first = 1 + usize::from(self.rest().starts_with('\\'));
        let closing = self.rest().char_indices().skip(first).find(|&(_, c)| c == '\'');
        self.span.end += closing.map_or(0, |(at, _)| at + 1);
        let text = ::ron::from_str::<char>(self.current()).ok().map(|it| NodeKind::Text(it.into()));
        let kind = text.or_else(|| literal::number(self.current()).map(NodeKind::Number));
        kind.map(Token::Literal)
            .ok_or_else(|| mistake("single quotes do not mark text", "use double ones: `\"`"))
    }

    fn number(&mut self) -> Result<Token, LoadError> {
        while let Some(c) =
            self.rest().chars().next().filter(|&c| is_word_or_sign(c) && !self.rest().starts_with(".."))
        {
            self.span.end += c.len_utf8();
        }
        let help = "write a plain number, without a unit: times are in seconds, and a range is `(low, high)`";
        let number = literal::number(self.current()).map(|number| Token::Literal(NodeKind::Number(number)));
        number.ok_or_else(|| mistake(format!("{} is not a number", quoted(self.current())), help))
    }
}
