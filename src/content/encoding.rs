//! Bytes to text, however an editor saved them, and back in the same manner.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The encoding of `bytes`, and the length of their byte order mark.
fn detect(bytes: &[u8]) -> (&'static Encoding, usize) {
    // Every file starts with an ASCII character, so a zero beside it gives UTF-16 away.
    Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=0x7f, 0, ..] => (UTF_16LE, 0),
        [0, 1..=0x7f, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// The text in `bytes`, or `None` if they are not text.
///
/// UTF-8 and UTF-16 are read with or without a byte order mark. Bytes that are not valid UTF-8 are read as
/// Windows-1252, each by itself, so that a pasted comment does not garble the names around it.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    let (encoding, mark) = detect(bytes);
    let body = &bytes[mark..];
    let mut text = String::with_capacity(body.len());
    if encoding == UTF_8 {
        for chunk in body.utf8_chunks() {
            text += chunk.valid();
            text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
        }
    } else {
        text += &encoding.decode_without_bom_handling_and_without_replacement(body)?;
    }
    // With bare carriage returns for line ends, the first comment would run to the end of the file.
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
    (!text.trim_end_matches('\0').contains('\0')).then_some(text)
}

/// `text` in the encoding of `original`, or in UTF-8 if that cannot hold it.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn encode_like(text: &str, original: &[u8]) -> Vec<u8> {
    let (encoding, mark) = detect(original);
    let mut bytes = original[..mark].to_vec();
    if encoding != UTF_8 {
        let unit = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        bytes.extend(text.encode_utf16().flat_map(unit));
        return bytes;
    }
    let was_legacy = mark == 0 && str::from_utf8(original).is_err();
    let legacy =
        was_legacy.then(|| WINDOWS_1252.encode(text).0).filter(|it| decode(it).as_deref() == Some(text));
    bytes.extend(legacy.as_deref().unwrap_or(text.as_bytes()));
    bytes
}
