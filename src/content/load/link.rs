//! Share links: a whole fight, and a moment in it, in the fragment of a URL.
//!
//! The fragment is `#fight=1.DATA`. `1` is the link's format, and `DATA` is URL-safe base64 of a zlib stream,
//! whose checksum catches damage. The stream holds the playhead in milliseconds, a line end, and the scenario
//! as RON that needs no other file and holds no path.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::Loaded;
use crate::content::io::{Files, LoadError, SourceText};
use crate::content::limits::{MAX_LINK_BYTES, MIB};
use crate::content::model::Scenario;
use crate::content::ron::{SyntaxTree, to_compact_ron};
use crate::content::wording::quoted;
use crate::rules::units::Millis;

const KEY: &str = "fight=";
const LINK_VERSION: u32 = 1;
const BEST_COMPRESSION: u8 = 9;

/// What a link carries.
#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    /// The fight, with its seed, its number and its edits.
    pub scenario: Scenario,
    pub playhead: Millis,
}

/// The fragment, with its `#`, that opens `scenario` at `playhead`. Put the page's address before it.
pub fn encode(scenario: &Scenario, playhead: Millis) -> Result<String, LoadError> {
    let ron = to_compact_ron(&scenario.clone().without_pictures());
    let text = format!("{}\n{ron}", playhead.clamp(Millis::ZERO, Millis::MAX).0);
    if text.len() > MAX_LINK_BYTES {
        return Err(oversized().with_help("save the fight as a file, and share that"));
    }
    Ok(pack(text.as_bytes()))
}

/// The whole link, for the page at `site`.
pub(crate) fn url(site: &str, scenario: &Scenario, playhead: Millis) -> Result<String, LoadError> {
    Ok(format!("{}{}", site.split('#').next().unwrap_or_default(), encode(scenario, playhead)?))
}

/// The page that `FIGHTLAB_SITE` names, or else the one that the site's build serves.
pub(crate) fn default_site() -> String {
    let named = std::env::var("FIGHTLAB_SITE").ok().filter(|site| !site.is_empty());
    named.unwrap_or_else(|| "http://localhost:8000/".to_owned())
}

fn pack(bytes: &[u8]) -> String {
    format!("#{KEY}{LINK_VERSION}.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, BEST_COMPRESSION)))
}

/// Whether `text` is meant as a link, even a broken one, and not as a path or a name.
pub fn is_link(text: &str) -> bool {
    data(text).is_some() || ["http://", "https://"].iter().any(|scheme| text.trim_start().starts_with(scheme))
}

/// What follows the key in a URL or a bare fragment.
fn data(link: &str) -> Option<&str> {
    let link = link.trim();
    link.rsplit_once('#').map_or(link, |(_, fragment)| fragment).strip_prefix(KEY)
}

/// Opens a whole URL or only its fragment. It reads no file, whatever the link says.
pub fn decode(link: &str) -> Result<Loaded<Shared>, LoadError> {
    let text = unpack(link)?;
    let (playhead, ron) = text.split_once('\n').ok_or_else(damaged)?;
    let playhead = playhead.parse().ok().map(Millis).filter(|at| (Millis::ZERO..=Millis::MAX).contains(at));
    let playhead = playhead.ok_or_else(damaged)?;
    let tree = SyntaxTree::parse_file(SourceText::typed("<link>", ron))?;
    let loaded = Files::none().loading(|load| load.value(&tree))?;
    // A picture's path must not make this machine open a file.
    Ok(loaded.map(|scenario: Scenario| Shared { scenario: scenario.without_pictures(), playhead }))
}

fn unpack(link: &str) -> Result<String, LoadError> {
    let data = data(link).ok_or_else(|| {
        LoadError::new("this address has no fight in it")
            .with_help(format!("copy the whole link, with its `#{KEY}`"))
    })?;
    let (version, data) = data.split_once('.').ok_or_else(cut_off)?;
    if version != LINK_VERSION.to_string() {
        let message = format!(
            "this link is version {}, and this Fightlab reads version {LINK_VERSION}",
            quoted(version)
        );
        return Err(LoadError::new(message).with_help("open it with a newer Fightlab"));
    }
    if data.len() > 2 * MAX_LINK_BYTES {
        return Err(oversized());
    }
    // Mail wraps long lines, and a link in a sentence picks up punctuation.
    let data: String = data.trim_end_matches(['.', ',', ')', '>', '…', '=']).split_whitespace().collect();
    // A cut can fall inside a group of four, which base64 would call damage.
    let whole_groups = || URL_SAFE_NO_PAD.decode(&data.as_bytes()[..data.len() - data.len() % 4]);
    let packed = URL_SAFE_NO_PAD.decode(&data).or_else(|_| whole_groups()).map_err(|_| damaged())?;
    let bytes =
        decompress_to_vec_zlib_with_limit(&packed, MAX_LINK_BYTES).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => oversized(),
            TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => cut_off(),
            _ => damaged(),
        })?;
    String::from_utf8(bytes).map_err(|_| damaged())
}

fn cut_off() -> LoadError {
    LoadError::new("this link is cut off").with_help("copy all of it, or share the fight as a file")
}

fn damaged() -> LoadError {
    LoadError::new("this link is damaged").with_help("copy it again, or share the fight as a file")
}

fn oversized() -> LoadError {
    LoadError::new(format!("this fight is larger than the limit of {} MiB for a link", MAX_LINK_BYTES / MIB))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::load::load_fight;

    fn ambush() -> Scenario {
        let mut scenario = load_fight(&["swamp_ambush"]).unwrap().value;
        scenario
            .set_all(&["seed=18446744073709551615", "edits=(at: 4.5, fighter: \"Leech 2\", change: Kill)"])
            .unwrap();
        scenario
    }

    fn refusal(link: &str) -> String {
        decode(link).unwrap_err().summary()
    }

    #[test]
    fn a_link_opens_the_same_moment_of_the_same_fight() {
        let fragment = encode(&ambush(), Millis(12_345)).unwrap();
        let wrapped = format!("{}\r\n{}.", &fragment[..70], &fragment[70..]);
        for link in [&fragment, &fragment[1..], &format!("https://example.org/lab/{fragment}"), &wrapped] {
            let shared = decode(link).unwrap().value;
            assert_eq!(shared.playhead, Millis(12_345));
            assert_eq!((shared.scenario.seed, &shared.scenario.edits), (u64::MAX, &ambush().edits));
            assert_eq!(to_compact_ron(&shared.scenario), to_compact_ron(&ambush()));
            assert_eq!(load_fight(&[link]).unwrap().value, shared.scenario);
        }
    }

    #[test]
    fn a_link_cut_anywhere_says_so() {
        let link = encode(&ambush(), Millis::ZERO).unwrap();
        for end in "#fight=".len()..link.len() {
            assert!(refusal(&link[..end]).contains("cut off"), "at {end}: {}", refusal(&link[..end]));
        }
    }

    #[test]
    fn a_changed_letter_never_opens_another_fight() {
        let link = encode(&ambush(), Millis::ZERO).unwrap();
        let original = decode(&link).unwrap().value;
        for at in "#fight=1.".len()..link.len() {
            let letter = if &link[at..=at] == "A" { "B" } else { "A" };
            let changed = decode(&format!("{}{letter}{}", &link[..at], &link[at + 1..]));
            assert!(changed.map_or(true, |loaded| loaded.value == original), "at {at}");
        }
    }

    #[test]
    fn oversized_and_later_links_are_refused_by_name() {
        assert!(refusal(&pack(&vec![b' '; MAX_LINK_BYTES + 1])).contains("1 MiB"));
        let huge = Scenario { name: "x".repeat(MAX_LINK_BYTES), ..ambush() };
        assert!(encode(&huge, Millis::ZERO).unwrap_err().summary().contains("1 MiB"));
        assert!(refusal("#fight=2.abcd").contains("version `2`"));
    }

    #[test]
    fn a_link_reads_no_local_file() {
        let path = format!("{}/assets/creatures/knight.ron", env!("CARGO_MANIFEST_DIR"));
        assert!(crate::content::load::load_combatant(&path).is_ok());
        let link = |member: &str| {
            pack(format!("0\n(teams: [(members: {member}), (members: \"knight\")])").as_bytes())
        };
        assert!(refusal(&link(&format!("{path:?}"))).contains("is not a file"));

        let pictured = decode(&link(r#"(from: "knight", look: (image: "a.png"))"#)).unwrap();
        assert_eq!(pictured.value.scenario.teams[0].members[0].look.image, None);
    }
}
