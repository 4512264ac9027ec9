//! An import as one tar archive, for a page, which can hand out a file but not a folder.

use std::io;
use std::path::Path;

use super::ImportResult;

impl ImportResult {
    /// An archive that unpacks to the import's files, below `folder`. An archive of texts is itself a text.
    pub fn to_tar(&self, folder: &str) -> io::Result<String> {
        let mut archive = tar::Builder::new(Vec::new());
        for file in &self.files {
            let mut header = tar::Header::new_gnu();
            header.set_mode(0o644);
            header.set_size(file.text.len() as u64);
            archive.append_data(&mut header, Path::new(folder).join(&file.path), file.text.as_bytes())?;
        }
        String::from_utf8(archive.into_inner()?).map_err(io::Error::other)
    }
}
