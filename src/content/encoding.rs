//! Bytes to text, however an editor or a spreadsheet saved them. Fightlab itself writes only UTF-8.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::files::Files;
use super::limits::MAX_FILE_BYTES;

/// The likeliest encoding of `bytes`, unless they are UTF-8 or a byte order mark names theirs.
pub(super) fn guess(bytes: &[u8]) -> Option<&'static Encoding> {
    (Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).is_err()).then(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    })
}

/// The text in `bytes`, or `None` if they are not text.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = guess(bytes).unwrap_or(UTF_8).decode(bytes);
    // With bare carriage returns for line ends, the first comment would run to the end of the file.
    let text = if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
    (!is_malformed && !text.trim_end_matches('\0').contains('\0')).then_some(text)
}

impl Files {
    /// What to tell the user after saving over `path`, if that makes a guess at its encoding final.
    pub fn conversion_note(&self, path: &Path) -> Option<String> {
        let guessed = guess(&self.read_bytes(path, MAX_FILE_BYTES).ok()?)?.name();
        Some(format!("`{}` was read as {guessed}, and is now UTF-8", path.display()))
    }
}
