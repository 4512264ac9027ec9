//! Opening, saving and quitting, with the questions that keep work from being lost on the way.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::catalogue;
use super::document::{self, Document, Part, file_name};
use super::host::{Choice, Dialog, WriteError};
use super::importing::{FinishedImport, is_for_import};
use crate::content::{Combatant, Content, LoadError, Loaded, Scenario, SourceOrigin, SourceText, to_ron};
use crate::rules::units::Millis;
use crate::workbench::editing::history::History;
use crate::workbench::editing::{Refusal, plan};
use crate::workbench::{Scope, Workbench};

/// What a file is wanted for.
#[derive(Clone, Debug)]
pub enum FilePurpose {
    Open,
    /// Its combatant joins the team at this place.
    JoinTeam(usize),
    /// Its combatants become the entrants of the matrix.
    Entrants,
    SaveAs,
    SaveReplay,
    SaveCombatant(Arc<Combatant>),
    /// Its files go in a new folder, or on a page in an archive.
    SaveImport(Arc<FinishedImport>),
}

/// Something that would leave the open fight behind.
#[derive(Clone, Debug)]
pub(in crate::workbench) enum Leaving {
    /// Another fight, at this moment.
    Open(Box<Document>, Millis),
    Quit,
}

/// What the user must settle before anything else.
#[derive(Clone, Debug)]
pub enum Question {
    /// Whether to save before going on.
    Unsaved,
    /// Whether to replace a file: the document's own, or else the one that a `FilePurpose` names.
    Overwrite { why: String, purpose: Option<(FilePurpose, PathBuf)> },
    /// Which file, on a system without a file dialog.
    Path { purpose: FilePurpose, typed: String },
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

    pub(in crate::workbench) fn open_document(&mut self, document: Document, playhead: Millis) {
        self.leave(Leaving::Open(Box::new(document), playhead));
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

    /// Asks for a file, and uses it for `purpose`.
    pub fn browse(&mut self, purpose: FilePurpose) {
        if self.purpose.is_none() {
            self.host.choose(&self.dialog_for(&purpose));
            self.purpose = Some(purpose);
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
        self.leave(Leaving::Quit);
    }

    /// The fight with its dice and its edits, as a file that needs no other.
    pub fn replay(&self) -> String {
        to_ron(&self.scenario().clone().with_nearby_pictures())
    }

    pub fn answer(&mut self, answer: Answer) {
        match (self.question.take(), answer) {
            (Some(Question::Unsaved), Answer::Yes) => self.save(),
            (Some(Question::Unsaved), Answer::No) => self.go_on(),
            (Some(Question::Overwrite { purpose: None, .. }), Answer::Yes) => self.save_over(true),
            (Some(Question::Overwrite { purpose: Some((purpose, path)), .. }), Answer::Yes) => {
                self.run(purpose, &[path], true)
            }
            (Some(Question::Path { purpose, typed }), Answer::Yes) => {
                self.run(purpose, &[typed.trim().into()], false)
            }
            _ => self.leaving = None,
        }
    }

    pub(in crate::workbench) fn hear_dialog(&mut self) {
        let Some((choice, purpose)) =
            self.host.choice().and_then(|choice| Some((choice, self.purpose.take()?)))
        else {
            return;
        };
        match (choice, self.dialog_for(&purpose)) {
            // A dialog asks before replacing a file, but knows nothing of the files in a folder.
            (Choice::Files(paths), _) if matches!(purpose, FilePurpose::SaveImport(_)) => {
                self.run(purpose, &paths, false)
            }
            (Choice::Files(paths), _) => self.run(purpose, &paths, true),
            (Choice::Cancelled, _) => self.leaving = None,
            (Choice::Unavailable, Dialog::Open) => {
                self.question = Some(Question::Path { purpose, typed: String::new() })
            }
            (Choice::Unavailable, Dialog::Save { suggestion }) => {
                self.question = Some(Question::Path { purpose, typed: suggestion });
            }
        }
    }

    fn dialog_for(&self, purpose: &FilePurpose) -> Dialog {
        let suggestion = match purpose {
            FilePurpose::Open | FilePurpose::JoinTeam(_) | FilePurpose::Entrants => return Dialog::Open,
            FilePurpose::SaveAs => file_name(&self.title()),
            FilePurpose::SaveReplay => file_name(&format!("{} replay", self.title())),
            FilePurpose::SaveCombatant(combatant) => file_name(&combatant.name),
            FilePurpose::SaveImport(finished) if self.host.has_disk() => finished.name.clone(),
            FilePurpose::SaveImport(finished) => format!("{}.tar", finished.name),
        };
        Dialog::Save { suggestion }
    }

    fn leave(&mut self, leaving: Leaving) {
        self.leaving = Some(leaving);
        if self.unsaved { self.question = Some(Question::Unsaved) } else { self.go_on() }
    }

    fn go_on(&mut self) {
        match self.leaving.take() {
            Some(Leaving::Open(document, playhead)) => {
                let scenario = document.settled.clone();
                let opened = self.adopt(*document, &scenario).map(|()| self.playback.start_at(playhead));
                self.report(opened);
            }
            Some(Leaving::Quit) => {
                self.unsaved = false;
                self.store_draft();
                self.quitting = true;
            }
            None => {}
        }
    }

    /// Starts on another document, whose fight stands as `scenario`.
    pub(in crate::workbench) fn adopt(
        &mut self,
        document: Document,
        scenario: &Scenario,
    ) -> Result<(), Refusal> {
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

    fn run(&mut self, purpose: FilePurpose, paths: &[PathBuf], force: bool) {
        let Some(path) = paths.first() else { return };
        let text = match &purpose {
            FilePurpose::Open => return self.open_files(paths),
            FilePurpose::JoinTeam(team) => {
                return paths.iter().for_each(|path| self.add_from_file(*team, path));
            }
            FilePurpose::Entrants => return self.load_entrants(paths),
            FilePurpose::SaveAs => self.loadable(path, self.text_for(path)),
            FilePurpose::SaveReplay => self.loadable(path, self.replay()),
            FilePurpose::SaveCombatant(combatant) => {
                self.loadable(path, to_ron(&Combatant { count: None, ..Combatant::clone(combatant) }))
            }
            FilePurpose::SaveImport(finished) if self.host.has_disk() => {
                return match self.host.create_folder(path, &finished.import, force) {
                    Ok(()) => self.tell(format!("Saved the files in {}", path.display())),
                    Err(error) => self.not_written(error, Some((purpose, path.clone()))),
                };
            }
            FilePurpose::SaveImport(finished) => {
                finished.import.to_tar(&finished.name).map_err(|it| it.to_string())
            }
        };
        let text = match text {
            Ok(text) => text,
            Err(why) => return self.not_written(WriteError::Failed(why), None),
        };
        if let Err(error) = self.host.create(path, &text, force) {
            return self.not_written(error, Some((purpose, path.clone())));
        }
        self.tell(format!("Saved {}", path.display()));
        match purpose {
            FilePurpose::SaveAs => {
                let source = SourceText {
                    origin: SourceOrigin::File(path.clone()),
                    name: path.display().to_string(),
                    text,
                };
                self.watch(vec![path.clone()]);
                self.settle(vec![Part::new(Arc::new(source))]);
            }
            // With no file of its own, the replay is all that there is to keep.
            FilePurpose::SaveReplay if self.document.files.is_empty() => {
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

    fn add_from_file(&mut self, team: usize, path: &Path) {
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
            self.leaving = None;
            return self.warn("The Text tab has an error. Mend it or revert it, and save again.");
        }
        let mut parts = self.parts();
        let is_changed = |part: &Part| part.text != part.saved.text;
        let mut homeless = parts.iter().filter(|part| part.path().is_none());
        if homeless.clone().count() == parts.len() || homeless.any(is_changed) {
            return self.browse(FilePurpose::SaveAs);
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
        self.browse(FilePurpose::SaveAs);
    }

    /// Takes `parts` as what is now on the disk.
    fn settle(&mut self, parts: Vec<Part>) {
        if !self.document.is_replay() {
            self.apply_edits_from_start();
            if !self.scenario().edits.is_empty() {
                self.warn("Actions on the timeline are not part of a design. Save a replay to keep them.");
                // Leaving now would lose them before this is read.
                self.leaving = None;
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

    fn not_written(&mut self, error: WriteError, purpose: Option<(FilePurpose, PathBuf)>) {
        match error {
            WriteError::Conflict(why) => self.question = Some(Question::Overwrite { why, purpose }),
            WriteError::Failed(why) => {
                self.leaving = None;
                self.fault = Some(format!("error: {why}"));
            }
        }
    }

    /// The document's texts as Save would write them.
    pub(in crate::workbench) fn parts(&self) -> Vec<Part> {
        self.document.parts_holding(&self.host.files(), &self.to_hold())
    }

    fn to_hold(&self) -> Scenario {
        self.document.to_hold(&self.document.folded(self.scenario()))
    }
}
