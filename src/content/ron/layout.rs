//! Lays RON out for people: what fits on a line stays on it, and the rest gets a line an item.

/// The column that lines try to stay within.
const WIDTH: usize = 110;
pub(crate) const INDENT: &str = "    ";

/// RON that has not been given line breaks yet.
pub(crate) enum RonPiece {
    Atom(String),
    /// Items between brackets. Each has a label such as `name: `, which may be empty.
    Group {
        open: String,
        items: Vec<(String, RonPiece)>,
        close: char,
    },
}

impl RonPiece {
    pub fn atom(text: impl ToString) -> Self {
        Self::Atom(text.to_string())
    }

    pub fn text(text: &str) -> Self {
        // Rust's escapes are RON's, and they keep control characters out of the file.
        let escape = |c: char| match c {
            c if c == '"' || c == '\\' || crate::content::wording::is_unprintable(c) => {
                c.escape_default().to_string()
            }
            c => c.to_string(),
        };
        Self::Atom(format!("\"{}\"", text.chars().map(escape).collect::<String>()))
    }

    pub fn group(open: impl Into<String>, items: Vec<(String, Self)>, close: char) -> Self {
        Self::Group { open: open.into(), items, close }
    }

    /// A group whose items have no labels.
    pub fn sequence(open: impl Into<String>, items: impl IntoIterator<Item = Self>, close: char) -> Self {
        Self::group(open, items.into_iter().map(|item| (String::new(), item)).collect(), close)
    }

    pub fn on_one_line(&self) -> String {
        let mut out = String::new();
        self.write_flat(&mut out, usize::MAX);
        out
    }

    /// The text when it starts at `column` of a line that is indented by `indent`.
    pub fn laid_out(&self, indent: &str, column: usize) -> String {
        let mut out = String::new();
        self.write(&mut out, indent, column);
        out
    }

    /// The text of a whole file, with a line for each top-level field.
    pub fn as_file(&self) -> String {
        self.laid_out("", WIDTH) + "\n"
    }

    /// Writes it on one line, giving up once `out` is longer than `limit`. Returns whether it fitted.
    fn write_flat(&self, out: &mut String, limit: usize) -> bool {
        match self {
            Self::Atom(text) => *out += text,
            Self::Group { open, items, close } => {
                *out += open;
                for (index, (label, item)) in items.iter().enumerate() {
                    *out += if index > 0 { ", " } else { "" };
                    *out += label;
                    if !item.write_flat(out, limit) {
                        return false;
                    }
                }
                out.push(*close);
            }
        }
        out.len() <= limit
    }

    fn write(&self, out: &mut String, indent: &str, column: usize) {
        let start = out.len();
        let fitted = self.write_flat(out, start + WIDTH.saturating_sub(column + 1));
        let Self::Group { open, items, close } = self else { return };
        if fitted || items.is_empty() {
            return;
        }
        out.truncate(start);
        *out += open;
        let inner = format!("{indent}{INDENT}");
        for (label, item) in items {
            out.extend(["\n", &inner, label]);
            item.write(out, &inner, inner.len() + label.len());
            out.push(',');
        }
        out.extend(["\n", indent]);
        out.push(*close);
    }
}
