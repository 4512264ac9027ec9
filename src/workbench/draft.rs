//! Unsaved work, stored as it changes, so that a crash, a kill or a closed page does not lose it.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::document::{self, Document, Part};
use super::editing::Refusal;
use super::{Host, Workbench};
use crate::content::{Origin, Scenario, Source, path, to_compact_ron};
use crate::rules::units::Millis;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Draft {
    version: u32,
    title: String,
    parts: Vec<DraftPart>,
    /// The timeline, as RON.
    edits: String,
    seed: u64,
    fight: u64,
    playhead_ms: i64,
    /// The place and the text of a part that was being typed, and did not load.
    typed: Option<(usize, String)>,
}

#[derive(Serialize, Deserialize)]
struct DraftPart {
    path: Option<PathBuf>,
    title: String,
    saved: String,
    text: String,
}

impl DraftPart {
    fn new(part: Part, host: &dyn Host) -> Self {
        let path = part.path().map(|path| host.lasting_path(path));
        Self { path, title: part.title(), saved: part.saved.text.clone(), text: part.text }
    }

    fn into_part(self) -> Part {
        let name = self.path.as_ref().map_or(self.title, |path| path.display().to_string());
        let origin = self.path.map_or(Origin::Typed, Origin::File);
        Part { saved: Arc::new(Source { origin, name, text: self.saved }), text: self.text }
    }
}

fn parse(text: &str) -> Result<Draft, Refusal> {
    let damaged = |error| Refusal(format!("the stored work is damaged: {error}"));
    let value: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
    match value["version"].as_u64() {
        Some(later) if later > VERSION.into() => {
            Err(Refusal(format!("the stored work is in format {later}, from a later Fightlab")))
        }
        _ => serde_json::from_value(value).map_err(damaged),
    }
}

impl Workbench {
    /// The title of the fight that an earlier session left unsaved.
    pub fn recoverable(&self) -> Option<&str> {
        self.recoverable.as_deref()
    }

    /// Opens that fight as it was left. If that fails, it stays stored.
    pub fn recover(&mut self) {
        if self.unsaved {
            return self.warn("Save or undo the changes to this fight first.");
        }
        let Some(text) = self.host.old_draft() else { return self.recoverable = None };
        match parse(&text).and_then(|draft| self.restore(draft)) {
            Ok(()) => {
                self.discard_recoverable();
                self.store_draft();
            }
            Err(refusal) => self.fault = Some(format!("error: {refusal}")),
        }
    }

    pub fn discard_recoverable(&mut self) {
        self.host.forget_old_draft();
        self.recoverable = None;
    }

    pub(super) fn look_for_old_draft(&mut self) {
        let title = |text: String| parse(&text).map_or_else(|_| "a fight".to_owned(), |draft| draft.title);
        self.recoverable = self.host.old_draft().map(title);
    }

    pub(super) fn store_draft(&mut self) {
        self.draft_due = None;
        let draft = self.unsaved.then(|| serde_json::to_string(&self.draft())).transpose();
        let stored =
            draft.map_err(|error| error.to_string()).and_then(|draft| self.host.keep_draft(draft.as_deref()));
        let was_failing = std::mem::replace(&mut self.draft_failing, stored.is_err());
        if let (Err(why), false) = (stored, was_failing) {
            self.warn(format!("Unsaved work is not being backed up: {why}"));
        }
    }

    fn draft(&self) -> Draft {
        let present = self.scenario();
        let teams = Scenario { edits: Vec::new(), ..present.clone() };
        Draft {
            version: VERSION,
            title: self.title(),
            parts: self
                .document
                .parts_holding(&self.host.files(), &teams)
                .into_iter()
                .map(|part| DraftPart::new(part, self.host()))
                .collect(),
            edits: to_compact_ron(&present.edits),
            seed: present.seed,
            fight: present.fight,
            playhead_ms: self.playback.playhead().0,
            typed: self.typed.as_ref().map(|typed| (typed.place, typed.text.clone())),
        }
    }

    fn restore(&mut self, draft: Draft) -> Result<(), Refusal> {
        let files = self.host.files();
        let parts: Vec<_> = draft.parts.into_iter().map(DraftPart::into_part).collect();
        let load = |text| document::load(&files, &parts, text).map_err(|error| Refusal(error.summary()));
        let saved = load(|part| &part.saved.text)?;
        let mut scenario = Scenario { seed: draft.seed, fight: draft.fight, ..load(|part| &part.text)? };
        path::set(&mut scenario, "edits", &draft.edits).map_err(Refusal::of)?;
        let files = parts.iter().filter_map(|part| Some(part.path()?.to_owned())).collect();
        self.adopt(Document { parts, settled: saved.clone(), saved, files }, &scenario)?;
        // The files may have changed since, and their bases are not known yet.
        self.stamps.iter_mut().for_each(|(stamp, _)| *stamp = None);
        self.playback.seek(Millis(draft.playhead_ms));
        self.playback.playing = false;
        if let Some((place, text)) = draft.typed {
            self.type_text(place, &text);
        }
        Ok(())
    }
}
