//! An import as one tar archive, for a page, which can hand out a file but not a folder.
//!
//! An archive of texts is itself valid UTF-8, so it goes wherever a text can.

use super::Import;

const BLOCK: usize = 512;
/// The room for a path in a header, in bytes.
const PATH_ROOM: usize = 100;
const FILE: char = '0';
/// GNU tar's entry that holds the path of the next one.
const LONG_PATH: char = 'L';

impl Import {
    /// An archive that unpacks to the import's files, below `folder`.
    pub fn to_tar(&self, folder: &str) -> String {
        let mut archive = String::new();
        for file in &self.files {
            let path = format!("{folder}/{}", file.path.display());
            if path.len() >= PATH_ROOM {
                append(&mut archive, LONG_PATH, "././@LongLink", &format!("{path}\0"));
            }
            append(&mut archive, FILE, &path[..path.floor_char_boundary(PATH_ROOM - 1)], &file.text);
        }
        archive + &padded("", 2 * BLOCK)
    }
}

fn append(archive: &mut String, kind: char, path: &str, text: &str) {
    // The mode, the owner, the group, the size and the time.
    let before = format!(
        "{}{:07o}\0{:07o}\0{:07o}\0{:011o}\0{:011o}\0",
        padded(path, PATH_ROOM),
        0o644,
        0,
        0,
        text.len(),
        0
    );
    let after = format!("{kind}{}ustar  ", padded("", PATH_ROOM));
    // The checksum counts its own field as eight spaces.
    let sum: u32 = before.bytes().chain([b' '; 8]).chain(after.bytes()).map(u32::from).sum();
    *archive += &padded(&format!("{before}{sum:06o}\0 {after}"), BLOCK);
    *archive += &padded(text, text.len().next_multiple_of(BLOCK));
}

fn padded(text: &str, bytes: usize) -> String {
    text.to_owned() + &"\0".repeat(bytes - text.len())
}
