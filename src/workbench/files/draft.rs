//! Unsaved work, stored as it changes, so that a crash, a kill or a closed page does not lose it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::document::{self, Document, Part};
use crate::content::{Scenario, SourceOrigin, SourceText, path, to_compact_ron};
use crate::rules::units::Millis;
use crate::workbench::editing::Refusal;
use crate::workbench::{Host, Workbench};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct StoredDraft {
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
    /// Whether it holds work, or only says which fight was open. The page's script reads this too.
    unsaved: bool,
    /// From a host that has no disk: the files that the fight was read from and its pictures, in base64.
    files: BTreeMap<PathBuf, String>,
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
        let origin = self.path.map_or(SourceOrigin::Typed, SourceOrigin::File);
        Part { saved: Arc::new(SourceText { origin, name, text: self.saved }), text: self.text }
    }
}

fn damaged(error: impl std::error::Error) -> Refusal {
    Refusal(format!("the stored work is damaged: {error}"))
}

fn parse(text: &str) -> Result<StoredDraft, Refusal> {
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

    /// Goes on from the last session, as a reloaded page does.
    pub fn resume(&mut self) {
        self.recover();
        // A host may have the work of several sessions. The next one's is offered.
        self.look_for_old_draft();
    }

    /// Whether closing now would lose nothing.
    pub fn is_backed_up(&self) -> bool {
        !self.unsaved || self.draft_due.is_none() && self.draft_failure.is_none()
    }

    /// Why the unsaved work is not being stored.
    pub fn backup_failure(&self) -> Option<&str> {
        self.draft_failure.as_deref().filter(|_| self.unsaved)
    }

    pub fn discard_recoverable(&mut self) {
        self.host.forget_old_draft();
        self.recoverable = None;
    }

    pub(in crate::workbench) fn look_for_old_draft(&mut self) {
        self.recoverable = self.host.old_draft().and_then(|text| match parse(&text) {
            Ok(draft) => draft.unsaved.then_some(draft.title),
            Err(_) => Some("a fight".to_owned()),
        });
    }

    pub(in crate::workbench) fn store_draft(&mut self) {
        self.draft_due = None;
        let is_wanted = self.unsaved || !self.host.has_disk();
        let draft = is_wanted.then(|| serde_json::to_string(&self.draft())).transpose();
        let stored =
            draft.map_err(|error| error.to_string()).and_then(|draft| self.host.keep_draft(draft.as_deref()));
        let before = std::mem::replace(&mut self.draft_failure, stored.err().filter(|_| self.unsaved));
        if let (Some(why), None) = (&self.draft_failure, before) {
            self.warn(format!("Unsaved work is not being backed up: {why}"));
        }
    }

    fn draft(&self) -> StoredDraft {
        let present = self.scenario();
        let teams = Scenario { edits: Vec::new(), ..present.clone() };
        StoredDraft {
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
            unsaved: self.unsaved,
            files: if self.host.has_disk() { BTreeMap::new() } else { self.held_files() },
        }
    }

    fn held_files(&self) -> BTreeMap<PathBuf, String> {
        let (files, roster) = (self.host.files(), self.scenario().roster());
        let texts = self.watched().into_iter().filter_map(|path| Some((files.held(&path)?.to_vec(), path)));
        let pictures = roster.iter().filter_map(|fighter| fighter.combatant.look.image.as_ref());
        let pictures: BTreeSet<_> = pictures.map(PathBuf::from).collect();
        let pictures = pictures.into_iter().filter_map(|path| Some((self.host.picture(&path)?, path)));
        texts.chain(pictures).map(|(bytes, path)| (path, BASE64.encode(bytes))).collect()
    }

    fn restore(&mut self, draft: StoredDraft) -> Result<(), Refusal> {
        for (path, bytes) in &draft.files {
            self.host.hold(path, &BASE64.decode(bytes).map_err(damaged)?);
        }
        let files = self.host.files();
        let mut parts: Vec<_> = draft.parts.into_iter().map(DraftPart::into_part).collect();
        let load = |text| document::load(&files, &parts, text).map_err(|error| Refusal(error.summary()));
        let saved = load(|part| &part.saved.text)?;
        let mut scenario = Scenario { seed: draft.seed, fight: draft.fight, ..load(|part| &part.text)? };
        path::set(&mut scenario, "edits", &draft.edits).map_err(Refusal::of)?;
        // The edits were taken out of the text only to be stored.
        if !draft.unsaved && scenario == saved {
            parts.iter_mut().for_each(|part| part.text.clone_from(&part.saved.text));
        }
        let files = parts.iter().filter_map(|part| Some(part.path()?.to_owned())).collect();
        let is_rescued = draft.unsaved && parts.iter().all(|part| part.path().is_none());
        self.adopt(Document { parts, settled: saved.clone(), saved, files, is_rescued }, &scenario)?;
        // The files may have changed since, and their bases are not known yet.
        self.stamps.iter_mut().for_each(|(stamp, _)| *stamp = None);
        if draft.unsaved {
            self.playback.seek(Millis(draft.playhead_ms));
            self.playback.playing = false;
        }
        if let Some((place, text)) = draft.typed {
            self.type_text(place, &text);
        }
        Ok(())
    }
}
