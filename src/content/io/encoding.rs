//! Bytes to text, however an editor or a spreadsheet saved them. Fightlab itself writes only UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::error::LoadError;
use crate::content::limits::MIB;

/// The detector takes a country's domain as a hint. With none, it misreads short French names as Central European.
/// Of the domains that favour Windows-1252, this one costs Cyrillic and East Asian text the least.
const DOMAIN_HINT: &[u8] = b"is";

pub(crate) struct Decoded {
    pub text: String,
    /// The name of its encoding, unless it is UTF-8 or a byte order mark names another.
    pub guessed: Option<&'static str>,
}

impl Decoded {
    /// What to say of the file `name` if its encoding was guessed, since a few letters may not be enough to go by.
    pub fn warning(&self, name: &str) -> Option<String> {
        Some(format!("`{name}` was read as {}; check the names in it, and save it as UTF-8", self.guessed?))
    }
}

/// The text in the file `name`, which may have at most `limit` bytes.
pub(crate) fn decode(name: &str, bytes: &[u8], limit: usize) -> Result<Decoded, LoadError> {
    let refuse = |why: &str| LoadError::new(format!("cannot read `{name}`: {why}"));
    if bytes.len() > limit {
        return Err(refuse(&format!("it is larger than the limit of {} MiB", limit / MIB)));
    }
    let guess = (Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).is_err()).then(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(Some(DOMAIN_HINT), Utf8Detection::Deny)
    });
    let (text, _, is_malformed) = guess.unwrap_or(UTF_8).decode(bytes);
    if is_malformed || text.trim_end_matches('\0').contains('\0') {
        return Err(refuse("it is not text").with_help("save it as plain text, in UTF-8"));
    }
    // With bare carriage returns for line ends, the first comment would run to the end of the file.
    let text = if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
    Ok(Decoded { text, guessed: guess.map(Encoding::name) })
}
