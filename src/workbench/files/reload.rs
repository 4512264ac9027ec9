//! Taking in text that changed: files saved by an editor, and what is typed into the window.
//!
//! Only the difference is carried over, so unsaved changes stay. While a text is broken, the last good fight
//! goes on.

use std::path::PathBuf;

use super::document::{self, Part};
use crate::content::LoadError;
use crate::workbench::Workbench;
use crate::workbench::editing::difference::carry;
use crate::workbench::editing::reshape::carried;

/// One of the fight's texts.
#[derive(Clone, Debug)]
pub struct Text {
    pub title: String,
    pub text: String,
    /// Why it is not the fight that is playing.
    pub error: Option<LoadError>,
}

/// Text that was typed, and does not load.
#[derive(Clone, Debug)]
pub(in crate::workbench) struct Typed {
    pub place: usize,
    pub text: String,
    pub error: LoadError,
}

impl Workbench {
    /// The fight as its files would have it, with whatever broken text was last typed.
    pub fn texts(&self) -> Vec<Text> {
        let text =
            |(place, part): (usize, Part)| match self.typed.as_ref().filter(|typed| typed.place == place) {
                Some(typed) => {
                    Text { title: part.title(), text: typed.text.clone(), error: Some(typed.error.clone()) }
                }
                None => Text { title: part.title(), text: part.text, error: None },
            };
        self.parts().into_iter().enumerate().map(text).collect()
    }

    /// Replaces one of the [`texts`](Self::texts). One that does not load is kept, with its error.
    pub fn type_text(&mut self, place: usize, text: &str) {
        self.typed =
            self.take_in(place, text).err().map(|error| Typed { place, text: text.to_owned(), error });
        self.note_change();
    }

    /// Drops the broken text.
    pub fn revert_text(&mut self) {
        self.typed = None;
        self.note_change();
    }

    fn take_in(&mut self, place: usize, text: &str) -> Result<(), LoadError> {
        let (files, mut parts) = (self.host.files(), self.parts());
        let before = document::load(&files, &parts, |part| &part.text)?;
        if let Some(part) = parts.get_mut(place) {
            text.clone_into(&mut part.text);
        }
        let after = document::load(&files, &parts, |part| &part.text)?;
        if before != after {
            let scenario = carried(&before, &after, &self.document.folded(self.scenario()));
            self.revise("type", |present| *present = scenario)
                .map_err(|refusal| LoadError::new(refusal.0))?;
        }
        self.document.parts = parts;
        Ok(())
    }

    pub(in crate::workbench) fn watch(&mut self, files: Vec<PathBuf>) {
        self.stamps = files.into_iter().map(|path| (self.host.stamp(&path), path)).collect();
    }

    pub(in crate::workbench) fn watched(&self) -> Vec<PathBuf> {
        self.stamps.iter().map(|(_, path)| path.clone()).collect()
    }

    /// Whether one of the fight's files has changed, so that it is about to reload.
    pub(in crate::workbench) fn has_changed_files(&self) -> bool {
        self.stamps.iter().any(|(stamp, path)| *stamp != self.host.stamp(path))
    }

    pub(in crate::workbench) fn reload_if_changed(&mut self) {
        if !self.has_changed_files() {
            return;
        }
        // Stamped before it is read, so that a save which is still being written is read again.
        self.watch(self.watched());
        let loaded = self.host.files().load_fight(&self.document.names());
        let read = loaded.as_ref().map_or_else(LoadError::files, |loaded| &loaded.files);
        let new: Vec<_> = read.iter().filter(|path| !self.watched().contains(path)).collect();
        self.stamps.extend(new.into_iter().map(|path| (self.host.stamp(path), path.clone())));
        let loaded = match loaded {
            Ok(loaded) => loaded,
            Err(error) => return self.fault = Some(error.to_string()),
        };

        let mut scenario = self.scenario().clone();
        let overwrote = carry(&self.document.saved, &loaded.value, &mut scenario);
        let (was_over, revision) = (self.playback.is_over(), self.revision);
        self.end_gesture();
        if let Err(refusal) = self.revise("reload", |present| *present = scenario) {
            return self.fault = Some(format!("error: {refusal}"));
        }
        let document = &mut self.document;
        carry(&document.saved, &loaded.value, &mut document.settled);
        (document.saved, document.files) = (loaded.value, loaded.files);
        // Typed text stays on its old base, so that saving it asks first.
        for (part, source) in document.parts.iter_mut().zip(loaded.sources) {
            if part.text == part.saved.text {
                *part = Part::new(source);
            }
        }
        self.fault = None;
        self.note_change();
        if overwrote {
            self.warn("Reloaded. The file replaced a value that you had changed here; Undo brings it back.");
        } else if revision != self.revision {
            self.tell("Reloaded");
        }
        if was_over && revision != self.revision {
            self.playback.restart();
        }
    }
}
