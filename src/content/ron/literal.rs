//! What a number or a quoted text means, however RON spells it.

use ::ron::Value;
use ::ron::value::Number as RonNumber;

use crate::content::io::LoadError;
use crate::content::schema::Number;

/// The number that `text` is, if it is one.
pub(crate) fn number(text: &str) -> Option<Number> {
    let bare = text.replace('_', "");
    let whole =
        bare.strip_prefix("0x").map_or_else(|| bare.parse(), |digits| i128::from_str_radix(digits, 16));
    whole.map(Number::Whole).or_else(|_| bare.parse().map(Number::Real)).ok().or_else(|| rare_number(text))
}

/// Other bases, suffixes and bytes are left to the `ron` crate.
fn rare_number(text: &str) -> Option<Number> {
    // No field holds more than 64 bits.
    let text = text.replace("i128", "i64").replace("u128", "u64");
    let Value::Number(number) = ::ron::from_str(&text).ok()? else { return None };
    Some(match number {
        RonNumber::U64(whole) => Number::Whole(whole.into()),
        RonNumber::I64(whole) => Number::Whole(whole.into()),
        // `0.1f32` means 0.1, and not the nearest that 32 bits can hold.
        RonNumber::F32(real) => Number::Real(real.get().to_string().parse().ok()?),
        RonNumber::F64(real) => Number::Real(real.get()),
        small => Number::Whole(small.into_f64() as i128),
    })
}

/// What stands between quotes, with its escapes undone and with `\n` for its line ends.
pub(super) fn unescaped(mut rest: &str) -> Result<String, LoadError> {
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.as_bytes());
        rest = undo_escape(escape, &mut bytes).ok_or_else(|| {
            LoadError::new("a backslash in text starts an escape").with_help("write `\\\\`, or `/` in a path")
        })?;
    }
    bytes.extend(rest.as_bytes());
    // A `\xE9` that is no part of a UTF-8 sequence is the letter with that code.
    let chunks = bytes.utf8_chunks();
    let letters =
        chunks.flat_map(|it| it.valid().chars().chain(it.invalid().iter().map(|&byte| byte.into())));
    Ok(letters.collect::<String>().replace("\r\n", "\n"))
}

/// Adds what the escape at the start of `text` stands for, and gives what follows it.
fn undo_escape<'t>(text: &'t str, bytes: &mut Vec<u8>) -> Option<&'t str> {
    let (kind, mut rest) = text.split_at_checked(1)?;
    match kind {
        "\\" | "\"" | "'" => bytes.extend(kind.as_bytes()),
        "n" => bytes.push(b'\n'),
        "r" => bytes.push(b'\r'),
        "t" => bytes.push(b'\t'),
        "0" => bytes.push(0),
        "\n" | "\r" => rest = rest.trim_start_matches([' ', '\t', '\n', '\r']),
        "x" => {
            let digits;
            (digits, rest) = rest.split_at_checked(rest.len().min(2))?;
            bytes.push(u8::from_str_radix(digits, 16).ok()?);
        }
        "u" => {
            let mut digits = rest.strip_prefix('{')?;
            (digits, rest) = digits.split_once('}').unwrap_or((digits, ""));
            bytes.extend(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?.to_string().bytes());
        }
        _ => return None,
    }
    Some(rest)
}
