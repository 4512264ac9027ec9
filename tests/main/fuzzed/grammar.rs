//! Our parser against the `ron` crate, on random texts from RON's grammar and on damaged copies of them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::checks;

const BLANKS: &[&str] = &["", "", "", " ", "\n", "\r\n\t", "\u{200e}", "// a ) \" b\n", "/* a /* , */ ' */"];
const NAMES: &[&str] =
    &["a", "_b2", "Größe", "e\u{301}", "竜", "r", "br", "inf", "r#type", "r#a.b-1", "Some_"];
const ATTRIBUTES: &[&str] = &[
    "",
    "",
    "#![enable(implicit_some)]",
    "# ! [ enable (\n unwrap_newtypes, // ]\n implicit_some,\n) ]\n#![enable(implicit_some)]",
    "#![schema = \"https://example.org/]\"]",
];
const TEXT_PARTS: &[&str] = &[
    "a",
    " ",
    "é",
    "竜",
    "//",
    "/*",
    ")",
    "'",
    "#",
    "\n",
    "\r\n",
    r"\n",
    r"\r",
    r"\t",
    r"\0",
    r"\\",
    r"\'",
    "\\\"",
    r"\x41",
    r"\xC3\xA9",
    r"\u{e9}",
    r"\u{1F409}",
    "\\\n   ",
    "\\\r\n\t",
];
const CHARACTERS: &[&str] = &["a", "é", "\"", ")", r"\'", r"\\", r"\n", r"\x41", r"\u{7adc}"];
const NUMBERS: &[&str] = &[
    "0",
    "007",
    "1_000_",
    "18446744073709551615",
    "99999999999999999999999",
    "0xfF",
    "0x1_e5",
    "0b1_01",
    "0o17",
    "7i8",
    "0x7fi32",
    "0b1i64",
    "1.",
    ".5",
    "1_0.2_5",
    "1e3",
    "1.E+2",
    ".5e-_1",
    "0.1f32",
    "3f64",
    "1.f32",
    "inf",
    "NaNf32",
];
const DAMAGE: &[&str] = &[
    "", "", "(", ")", "[", "}", ",", ":", ".", "..", "\"", "'", "\\", "r", "b", "#", "_", "-", "e", "1", " ",
];

struct Grammar(Xoshiro256PlusPlus);

impl Grammar {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.random_range(0..choices.len())]
    }

    fn some(&mut self, mut one: impl FnMut(&mut Self) -> String) -> Vec<String> {
        (0..self.0.random_range(0..4)).map(|_| one(self)).collect()
    }

    fn padded(&mut self, text: &str) -> String {
        [self.pick(BLANKS), text, self.pick(BLANKS)].concat()
    }

    fn number(&mut self) -> String {
        [self.pick(&["", "", "+", "-"]), self.pick(NUMBERS)].concat()
    }

    /// What goes between brackets: values, each after the label that `label` gives.
    fn items(&mut self, depth: u32, label: fn(&mut Self) -> String) -> String {
        let items = self.some(|this| label(this) + &this.value(depth - 1));
        let comma = if items.is_empty() { "" } else { self.pick(&["", ","]) };
        items.join(",") + &self.padded(comma)
    }

    fn value(&mut self, depth: u32) -> String {
        let text = self.some(|this| this.pick(TEXT_PARTS).to_owned()).concat();
        let name = self.pick(&["", "Name", "r#Name /**/ "]);
        let value = match self.0.random_range(0..if depth == 0 { 7 } else { 14 }) {
            0 | 1 => self.number(),
            2 => format!("\"{text}\""),
            3 => format!("r{0}\"{text}\"{0}", self.pick(&["##", "##########"])),
            4 => format!("'{}'", self.pick(CHARACTERS)),
            5 => self
                .pick(&["true", "false", "None", "Unit", "10u32", "b'a'", r"b'\xff'", "b\"a\"", "br#\"\"\"#"])
                .to_owned(),
            6 => [self.pick(&["", "1", "-0x2", "1.5"]), self.pick(&["..=", ".."]), &self.number()].concat(),
            7 => format!("Some({})", self.value(depth - 1)),
            8 => format!("[{}]", self.items(depth, |_| String::new())),
            9 => format!("{name}({})", self.items(depth, |_| String::new())),
            10 => format!("{{{}}}", self.items(depth, |this| format!("\"{}\":", this.0.random::<u32>()))),
            _ => format!(
                "{name}({})",
                self.items(depth, |this| [this.pick(NAMES), this.pick(BLANKS), ":"].concat())
            ),
        };
        self.padded(&value)
    }
}

#[test]
fn whatever_the_ron_crate_reads_means_the_same_to_us() {
    let mut grammar = Grammar(Xoshiro256PlusPlus::seed_from_u64(1));
    let mut damaged_yet_valid = 0;
    for _ in 0..2_000 {
        let mut text = grammar.pick(ATTRIBUTES).to_owned() + &grammar.value(3);
        assert!(checks::parse(text.as_bytes()), "{text}");
        let start = text.floor_char_boundary(grammar.0.random_range(0..text.len()));
        let end = text.ceil_char_boundary(start + grammar.0.random_range(0..2));
        text.replace_range(start..end, grammar.pick(DAMAGE));
        damaged_yet_valid += usize::from(checks::parse(text.as_bytes()));
    }
    assert!(damaged_yet_valid > 200, "{damaged_yet_valid}");
}
