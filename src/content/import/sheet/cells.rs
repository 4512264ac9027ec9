//! What a cell means for its field, as RON: numbers with units, ranges, yes and no, choices and lists.

use super::columns::{FieldColumn, squashed, unit_of};
use super::numerals::Notation;
use crate::content::ron::to_compact_ron;
use crate::content::schema::{FieldSlot, Shape};
use crate::content::wording::{FORMULA_STARTS, quoted, suggest};

/// What the rest of the sheet says about how to read a cell.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub notation: Notation,
    /// Whether some cell of its column has a percent sign.
    pub among_percent_signs: bool,
}

/// Whether a cell says nothing, so that its field keeps its default.
pub(super) fn is_blank(text: &str) -> bool {
    ["", "-", "–", "—", "n/a", "N/A"].contains(&text)
}

pub(super) fn is_one_number(slot: FieldSlot) -> bool {
    matches!(slot.without_option().shape(), Shape::Number { .. })
}

pub(super) fn to_ron(text: &str, column: &FieldColumn, context: Context) -> Result<String, String> {
    let slot = column.slot.without_option();
    let number = |text: &str, slot| number(text, slot, column.in_millis, context);
    match slot.shape() {
        Shape::Text => words(text),
        _ if text == "None" => Ok(text.to_owned()),
        Shape::Bool => yes_or_no(text).map(|yes| yes.to_string()),
        Shape::Number { .. } => number(text, slot),
        Shape::Range(end) => {
            let (low, high) = range_ends(text);
            let ends = number(low, end).and_then(|low| Ok(format!("({low}, {})", number(high, end)?)));
            ends.map_err(|why| {
                format!("{why}; a range is `20-60`, or `(20, 60)` where a sheet makes that a date")
            })
        }
        _ if text.starts_with(['[', '{']) || text.starts_with('(') && text.ends_with(')') => {
            Ok(text.to_owned())
        }
        Shape::List(item) if !text.contains('(') || item.shelf().is_some() => {
            let items = text.split([',', ';', '\n']).map(str::trim).filter(|item| !item.is_empty());
            let items: Result<Vec<_>, _> = items.map(|text| name(text, item)).collect();
            Ok(format!("[{}]", items?.join(", ")))
        }
        Shape::Enum(_) if !text.contains('(') => name(text, slot),
        Shape::Struct(_) if slot.shelf().is_some() => name(text, slot),
        // A column called `reflect` or `regeneration` holds that mechanic's main figure.
        Shape::Struct(_) => {
            let share = slot.field("percent").filter(|_| text.ends_with('%'));
            match share.or_else(|| slot.fields().next()).filter(|_| MAIN_FIGURES.contains(&slot.name)) {
                Some(field) => Ok(format!("({}: {})", field.name, number(text, field.without_option())?)),
                None => Err(format!(
                    "`{}` has parts; give each a column, such as `{}`",
                    slot.name,
                    first_part(slot)
                )),
            }
        }
        _ => Ok(text.to_owned()),
    }
}

/// The mechanics whose first field can stand for them.
const MAIN_FIGURES: [&str; 3] = ["reflect", "regeneration", "auto_eat"];

fn first_part(slot: FieldSlot) -> String {
    format!("{}.{}", slot.name, slot.fields().next().map_or("", |field| field.name))
}

/// A choice, or the name of something to load.
fn name(text: &str, slot: FieldSlot) -> Result<String, String> {
    if let Shape::Enum(_) = slot.shape() { choice(text, slot).map(str::to_owned) } else { words(text) }
}

/// The variant that `text` names, in any case and with any spacing.
pub(super) fn choice(text: &str, slot: FieldSlot) -> Result<&'static str, String> {
    let names: Vec<_> = slot.variants().map(|variant| variant.name).collect();
    let found = names.iter().copied().find(|name| squashed(name) == squashed(text));
    found.ok_or_else(|| format!("{} is not a choice; {}", quoted(text), suggest(text, &names)))
}

fn words(text: &str) -> Result<String, String> {
    // `list --csv` writes text that a cell cannot hold as a RON string.
    if text.len() > 1 && text.starts_with('"') && text.ends_with('"') && text.contains('\\') {
        return Ok(text.to_owned());
    }
    if text.lines().skip(1).any(|line| line.contains([',', ';', '\t'])) {
        return Err(format!("{} runs over other rows; is a quote left open?", quoted(text)));
    }
    let unguarded =
        text.strip_prefix('\'').filter(|rest| rest.trim_start_matches('\'').starts_with(FORMULA_STARTS));
    Ok(to_compact_ron(&unguarded.unwrap_or(text).replace('\n', " ")))
}

fn yes_or_no(text: &str) -> Result<bool, String> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "x" | "1" | "✓" | "wahr" | "vrai" | "verdadero" => Ok(true),
        "false" | "no" | "n" | "0" | "falsch" | "faux" | "falso" => Ok(false),
        _ => Err(format!("expected `yes` or `no`, found {}", quoted(text))),
    }
}

/// The ends of `20-60`, `20 to 60`, `20..60` or `(20, 60)`. One number is both.
fn range_ends(text: &str) -> (&str, &str) {
    let bracketed = text.strip_prefix(['(', '[']).and_then(|text| text.strip_suffix([')', ']']));
    let inner = bracketed.unwrap_or(text);
    let marks = ["..", " to ", "-", "–", "—", "~", ", ", ";"].into_iter().chain(bracketed.map(|_| ","));
    let mut splits = marks.filter_map(|mark| inner.split_once(mark)).filter(|(low, _)| !low.is_empty());
    splits.next().map_or((inner, inner), |(low, high)| (low.trim(), high.trim()))
}

fn number(text: &str, slot: FieldSlot, in_millis: bool, context: Context) -> Result<String, String> {
    // Accountants write a negative number in brackets, and `'` makes a number text.
    let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let signed = bracketed.unwrap_or(text).trim_start_matches('\'');
    let numeral = signed.trim_end_matches(|c: char| c.is_alphabetic() || c == '%').trim_end();
    let (unit, expected) = (signed[numeral.len()..].trim().to_lowercase(), unit_of(slot));
    if numeral.is_empty() {
        return Err(format!("{} is not a number", quoted(text)));
    }
    let in_millis = match (unit.as_str(), expected) {
        ("", _) => in_millis,
        ("ms", "s") => true,
        ("%", "%") | ("s" | "sec" | "seconds", "s") | ("hp", "HP") => false,
        (_, "") => return Err(format!("{} is not a plain number", quoted(text))),
        _ => return Err(format!("{} is not a number in {expected}", quoted(text))),
    };
    let whole = in_millis || matches!(slot.shape(), Shape::Number { whole: true });
    let value = context.notation.read(numeral, whole)?;
    if context.among_percent_signs && unit.is_empty() && value != 0.0 && value.abs() < 1.0 {
        return Err(format!(
            "{} is ambiguous among cells with `%`: it could be a fraction or a percentage; add `%`",
            quoted(text)
        ));
    }
    let value = if in_millis { value / 1000.0 } else { value };
    Ok(to_compact_ron(&if bracketed.is_some() { -value } else { value }))
}
