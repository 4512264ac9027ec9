//! Fights that travel: share links, out and in, and files that are dropped on a page.

use std::path::PathBuf;

use super::document::Document;
use crate::content::link::{self, Shared};
use crate::workbench::Workbench;

/// Chat and mail programs tend to cut a longer link.
const LONG_LINK: usize = 2_000;

impl Workbench {
    /// A link to this moment of this fight, for the caller to copy. The user is told, or else told why not.
    pub fn share(&mut self) -> Option<String> {
        match link::url(&self.host.site(), self.scenario(), self.playback.playhead()) {
            Ok(link) => {
                self.tell(match link.len() {
                    ..=LONG_LINK => "Copied a link to this moment".to_owned(),
                    length => {
                        format!("Copied a link of {length} characters. If it gets cut off, send a replay.")
                    }
                });
                Some(link)
            }
            Err(error) => {
                self.fault = Some(error.to_string());
                None
            }
        }
    }

    /// Opens a link at its moment, after asking about unsaved work. A bad one changes nothing.
    pub fn open_link(&mut self, link: &str) {
        match link::decode(link).map(|loaded| loaded.value) {
            Ok(Shared { scenario, playhead }) => self.open_document(Document::untitled(scenario), playhead),
            Err(error) => self.fault = Some(error.to_string()),
        }
    }

    /// Opens files that the host now holds. New copies of the fight's own reload it, as saving them would.
    pub fn receive_files(&mut self, paths: &[PathBuf]) {
        let watched = self.watched();
        let is_stranger = |path: &PathBuf| {
            !watched.contains(path) && !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"))
        };
        if !self.has_changed_files() || paths.iter().any(is_stranger) {
            self.open_files(paths);
        }
    }
}
