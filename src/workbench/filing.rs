//! Opening, saving and quitting, with the questions that keep work from being lost on the way.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::{self, Document, Part, file_name};
use super::editing::{Refusal, plan};
use super::history::History;
use super::host::{Choice, Dialog, WriteError};
use super::importing::{Finished, is_for_import};
use super::{Scope, Workbench, catalogue};
use crate::content::{Combatant, Content, LoadError, Loaded, Scenario, SourceOrigin, SourceText, to_ron};
use crate::rules::units::Millis;

/// What a file is wanted for.
#[derive(Clone, Debug)]
pub enum Errand {
    Open,
    /// Its combatant joins the team at this place.
    Enlist(usize),
    /// Its combatants become the contestants of the matrix.
    Gather,
    SaveAs,
    SaveReplay,
    SaveCombatant(Arc<Combatant>),
    /// Its files go in a new folder, or on a page in an archive.
    SaveImport(Arc<Finished>),
}

/// Something that would leave the open fight behind.
#[derive(Clone, Debug)]
pub(super) enum Departure {
    /// Another fight, at this moment.
    Open(Box<Document>, Millis),
    Quit,
}

/// What the user must settle before anything else.
#[derive(Clone, Debug)]
pub enum Question {
    /// Whether to save before going on.
    Unsaved,
    /// Whether to replace a file: the document's own, or else the one that an errand names.
    Overwrite { why: String, errand: Option<(Errand, PathBuf)> },
    /// Which file, on a system without a file dialog.
    Path { errand: Errand, typed: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Cancel,
}

impl Workbench {
    /// Opens another fight, after asking about unsaved work.
    pub fn open(&mut self, loaded: Result<Loaded<Scenario>, LoadError>) {
        match loaded {
            Ok(loaded) => self.open_document(Document::new(&self.host.files(), loaded), Millis::ZERO),
            Err(error) => self.fault = Some(error.to_string()),
        }
    }

    /// Opens a fight that has no file.
    pub fn open_scenario(&mut self, scenario: Scenario) {
        self.open_document(Document::untitled(scenario), Millis::ZERO);
    }

    pub(super) fn open_document(&mut self, document: Document, playhead: Millis) {
        self.depart(Departure::Open(Box::new(document), playhead));
    }

    /// Opens a scenario, or combatants with a team each. A lone combatant gets someone to spar with.
    /// Sheets and the game's data files are imported.
    pub fn open_files(&mut self, paths: &[PathBuf]) {
        let (to_import, paths): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|it| is_for_import(it));
        if !to_import.is_empty() {
            self.import(&to_import);
        }
        if paths.is_empty() {
            return;
        }
        let files = self.with_imports(&paths);
        let mut names: Vec<_> = paths.iter().map(|path| path.to_string_lossy().into_owned()).collect();
        // Pictures are there for the looks that name them.
        names.retain(|name| !name.to_lowercase().ends_with(".png"));
        if names.is_empty() {
            return self.tell("A picture shows once a fighter's `look.image` names it.");
        }
        let contents: Vec<_> = names.iter().map(|name| files.load(name).map(|loaded| loaded.value)).collect();
        // Files that come with a scenario are there for its `from`.
        if let Some(scenario) = contents.iter().position(|it| matches!(it, Ok(Content::Scenario(_)))) {
            names = vec![names.swap_remove(scenario)];
        } else if let [Ok(Content::Combatant(alone))] = &contents[..] {
            names.push(catalogue::sparring_partner(alone).to_owned());
        }
        self.open(files.load_fight(&names));
    }

    /// Asks for a file, and runs `errand` on it.
    pub fn browse(&mut self, errand: Errand) {
        if self.errand.is_none() {
            self.host.choose(&self.dialog_for(&errand));
            self.errand = Some(errand);
        }
    }

    /// Saves the changed values into the files that they came from, or else asks for a new file.
    pub fn save(&mut self) {
        self.save_over(false);
    }

    /// Saves the fight that the tools have measured. If its files lack what a flag changed, that takes a new one.
    pub fn save_subject(&mut self) {
        let subject = self.subject();
        match self.document.to_hold(&subject).departure_from(&subject) {
            Some(difference) => self.save_elsewhere(&difference),
            None => self.save(),
        }
    }

    /// Asks about unsaved work, and then sets [`has_quit`](Self::has_quit).
    pub fn quit(&mut self) {
        self.depart(Departure::Quit);
    }

    /// The fight with its dice and its edits, as a file that needs no other.
    pub fn replay(&self) -> String {
        to_ron(&self.scenario().clone().with_nearby_pictures())
    }

    pub fn answer(&mut self, answer: Answer) {
        match (self.question.take(), answer) {
            (Some(Question::Unsaved), Answer::Yes) => self.save(),
            (Some(Question::Unsaved), Answer::No) => self.go_on(),
            (Some(Question::Overwrite { errand: None, .. }), Answer::Yes) => self.save_over(true),
            (Some(Question::Overwrite { errand: Some((errand, path)), .. }), Answer::Yes) => {
                self.run(errand, &[path], true)
            }
            (Some(Question::Path { errand, typed }), Answer::Yes) => {
                self.run(errand, &[typed.trim().into()], false)
            }
            _ => self.departure = None,
        }
    }

    pub(super) fn hear_dialog(&mut self) {
        let Some((choice, errand)) =
            self.host.choice().and_then(|choice| Some((choice, self.errand.take()?)))
        else {
            return;
        };
        match (choice, self.dialog_for(&errand)) {
            // A dialog asks before replacing a file, but knows nothing of the files in a folder.
            (Choice::Files(paths), _) if matches!(errand, Errand::SaveImport(_)) => {
                self.run(errand, &paths, false)
            }
            (Choice::Files(paths), _) => self.run(errand, &paths, true),
            (Choice::Cancelled, _) => self.departure = None,
            (Choice::Unavailable, Dialog::Open) => {
                self.question = Some(Question::Path { errand, typed: String::new() })
            }
            (Choice::Unavailable, Dialog::Save { suggestion }) => {
                self.question = Some(Question::Path { errand, typed: suggestion });
            }
        }
    }

    fn dialog_for(&self, errand: &Errand) -> Dialog {
        let suggestion = match errand {
            Errand::Open | Errand::Enlist(_) | Errand::Gather => return Dialog::Open,
            Errand::SaveAs => file_name(&self.title()),
            Errand::SaveReplay => file_name(&format!("{} replay", self.title())),
            Errand::SaveCombatant(combatant) => file_name(&combatant.name),
            Errand::SaveImport(finished) if self.host.has_disk() => finished.name.clone(),
            Errand::SaveImport(finished) => format!("{}.tar", finished.name),
        };
        Dialog::Save { suggestion }
    }

    fn depart(&mut self, departure: Departure) {
        self.departure = Some(departure);
        if self.unsaved { self.question = Some(Question::Unsaved) } else { self.go_on() }
    }

    fn go_on(&mut self) {
        match self.departure.take() {
            Some(Departure::Open(document, playhead)) => {
                let scenario = document.settled.clone();
                let opened = self.adopt(*document, &scenario).map(|()| self.playback.cue(playhead));
                self.report(opened);
            }
            Some(Departure::Quit) => {
                self.unsaved = false;
                self.store_draft();
                self.quitting = true;
            }
            None => {}
        }
    }

    /// Starts on another document, whose fight stands as `scenario`.
    pub(super) fn adopt(&mut self, document: Document, scenario: &Scenario) -> Result<(), Refusal> {
        let plan = plan(scenario)?;
        self.document = document;
        self.install(plan);
        (self.history, self.fault, self.typed) = (History::default(), None, None);
        self.selected = Some(Default::default());
        self.opened += 1;
        self.watch(self.document.files.clone());
        self.look_around();
        self.playback.forget_ghost();
        self.playback.restart();
        Ok(())
    }

    fn run(&mut self, errand: Errand, paths: &[PathBuf], force: bool) {
        let Some(path) = paths.first() else { return };
        let text = match &errand {
            Errand::Open => return self.open_files(paths),
            Errand::Enlist(team) => return paths.iter().for_each(|path| self.enlist(*team, path)),
            Errand::Gather => return self.gather(paths),
            Errand::SaveAs => self.loadable(path, self.text_for(path)),
            Errand::SaveReplay => self.loadable(path, self.replay()),
            Errand::SaveCombatant(combatant) => {
                self.loadable(path, to_ron(&Combatant { count: None, ..Combatant::clone(combatant) }))
            }
            Errand::SaveImport(finished) if self.host.has_disk() => {
                return match self.host.create_folder(path, &finished.import, force) {
                    Ok(()) => self.tell(format!("Saved the files in {}", path.display())),
                    Err(error) => self.not_written(error, Some((errand, path.clone()))),
                };
            }
            Errand::SaveImport(finished) => {
                finished.import.to_tar(&finished.name).map_err(|it| it.to_string())
            }
        };
        let text = match text {
            Ok(text) => text,
            Err(why) => return self.not_written(WriteError::Failed(why), None),
        };
        if let Err(error) = self.host.create(path, &text, force) {
            return self.not_written(error, Some((errand, path.clone())));
        }
        self.tell(format!("Saved {}", path.display()));
        match errand {
            Errand::SaveAs => {
                let source = SourceText {
                    origin: SourceOrigin::File(path.clone()),
                    name: path.display().to_string(),
                    text,
                };
                self.watch(vec![path.clone()]);
                self.settle(vec![Part::new(Arc::new(source))]);
            }
            // With no file of its own, the replay is all that there is to keep.
            Errand::SaveReplay if self.document.files.is_empty() => {
                self.document.saved = self.document.to_hold(self.scenario());
                self.document.settled = self.scenario().clone();
                self.note_change();
            }
            _ => {}
        }
    }

    /// `text`, if it will load as the file at `path`.
    fn loadable(&self, path: &Path, text: String) -> Result<String, String> {
        let loaded = self.host.files().load_text(&path.to_string_lossy(), &text);
        loaded.map(|_| text).map_err(|error| format!("the file would not load: {}", error.summary()))
    }

    fn enlist(&mut self, team: usize, path: &Path) {
        match self.with_imports(&[path.to_owned()]).load_combatant(&path.to_string_lossy()) {
            Ok(loaded) => {
                // Its `from` was relative to its own file.
                let added =
                    self.add_fighter(team, Combatant { from: None, ..loaded.value }, Scope::FromStart);
                self.report(added);
            }
            Err(error) => self.fault = Some(error.to_string()),
        }
    }

    /// The scenario as a file at `path`: with its comments and `from`, if they mean the same there.
    fn text_for(&self, path: &Path) -> String {
        let (files, mut scenario) = (self.host.files(), self.document.folded(self.scenario()));
        if !self.document.is_replay() {
            (scenario.edits, scenario.fight) = (Vec::new(), self.document.saved.fight);
        }
        let whole = to_ron(&scenario);
        let means_the_same = |text: &str| match files.load_text(&path.to_string_lossy(), text) {
            Ok(Loaded { value: Content::Scenario(there), .. }) => to_ron(&*there) == whole,
            _ => false,
        };
        match &self.document.parts_holding(&files, &scenario)[..] {
            [part] if means_the_same(&part.text) => part.text.clone(),
            _ => whole,
        }
    }

    fn save_over(&mut self, force: bool) {
        if self.typed.is_some() {
            self.departure = None;
            return self.warn("The Text tab has an error. Mend it or revert it, and save again.");
        }
        let mut parts = self.parts();
        let is_changed = |part: &Part| part.text != part.saved.text;
        let mut homeless = parts.iter().filter(|part| part.path().is_none());
        if homeless.clone().count() == parts.len() || homeless.any(is_changed) {
            return self.browse(Errand::SaveAs);
        }
        // The changed texts come last, so that of one file on both sides they are the ones that count.
        let (changed, same): (Vec<_>, Vec<_>) = parts.iter().partition(|part| is_changed(part));
        let texts: Vec<_> =
            same.iter().chain(&changed).map(|part| (&*part.saved, part.text.as_str())).collect();
        let files = self.host.files();
        if let Err(error) = files.preview(&self.document.names(), &texts, &self.to_hold()) {
            return self.save_elsewhere(&error.summary());
        }
        let notes: Vec<_> = changed.iter().filter_map(|part| files.conversion_note(part.path()?)).collect();
        if let Err(error) = self.host.replace(&texts[same.len()..], force) {
            return self.not_written(error, None);
        }
        self.tell(match changed.iter().map(|part| part.title()).collect::<Vec<_>>().join(", ") {
            titles if titles.is_empty() => "No value has changed".to_owned(),
            titles => format!("Saved {titles}"),
        });
        notes.into_iter().for_each(|note| self.tell(note));
        parts.iter_mut().for_each(|part| *part = Part::new(part.source()));
        self.settle(parts);
    }

    /// Asks for one new file, since the fight's own would not give it back.
    fn save_elsewhere(&mut self, difference: &str) {
        self.warn(format!("Not saved, since {difference}. One new file can hold the whole fight."));
        self.browse(Errand::SaveAs);
    }

    /// Takes `parts` as what is now on the disk.
    fn settle(&mut self, parts: Vec<Part>) {
        if !self.document.is_replay() {
            self.apply_edits_from_start();
            if !self.scenario().edits.is_empty() {
                self.warn("Actions on the timeline are not part of a design. Save a replay to keep them.");
                // Leaving now would lose them before this is read.
                self.departure = None;
            }
        }
        let saved = document::load(&self.host.files(), &parts, |part| &part.text);
        let saved = saved.unwrap_or_else(|_| self.document.to_hold(self.scenario()));
        self.document = Document {
            parts,
            saved,
            settled: self.scenario().clone(),
            files: self.watched(),
            is_rescued: false,
        };
        self.note_change();
        self.go_on();
    }

    fn not_written(&mut self, error: WriteError, errand: Option<(Errand, PathBuf)>) {
        match error {
            WriteError::Conflict(why) => self.question = Some(Question::Overwrite { why, errand }),
            WriteError::Failed(why) => {
                self.departure = None;
                self.fault = Some(format!("error: {why}"));
            }
        }
    }

    /// The document's texts as Save would write them.
    pub(super) fn parts(&self) -> Vec<Part> {
        self.document.parts_holding(&self.host.files(), &self.to_hold())
    }

    fn to_hold(&self) -> Scenario {
        self.document.to_hold(&self.document.folded(self.scenario()))
    }
}
