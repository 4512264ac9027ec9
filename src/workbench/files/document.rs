//! The texts behind the open fight: one scenario, or a combatant for each team.
//!
//! The window changes a `Scenario`. This turns those changes back into the user's own text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::content::bundle::{file_stem, slug};
use crate::content::{
    Combatant, Content, Files, Home, LoadError, Loaded, Scenario, SourceOrigin, SourceText, to_ron,
};
use crate::workbench::editing::reshape::{carried, with_edits_applied};

/// One text.
#[derive(Clone, Debug)]
pub(in crate::workbench) struct Part {
    /// As it was last read or written.
    pub saved: Arc<SourceText>,
    /// With what has been typed into it since.
    pub text: String,
}

impl Part {
    pub fn new(saved: Arc<SourceText>) -> Self {
        Self { text: saved.text.clone(), saved }
    }

    /// A text that has no file yet.
    pub fn untitled(name: &str, text: String) -> Self {
        Self::new(Arc::new(SourceText { origin: SourceOrigin::Typed, name: file_name(name), text }))
    }

    pub fn path(&self) -> Option<&Path> {
        if let SourceOrigin::File(path) = &self.saved.origin { Some(path) } else { None }
    }

    pub fn title(&self) -> String {
        self.saved.stem().map_or_else(|| self.saved.name.clone(), |stem| format!("{stem}.ron"))
    }

    fn load(&self, files: &Files, text: &str) -> Result<Loaded<Content>, LoadError> {
        match self.path() {
            Some(path) => files.load_text(&path.to_string_lossy(), text),
            None => Files::none().load_text(&self.title(), text),
        }
    }

    pub fn source(&self) -> Arc<SourceText> {
        Arc::new(SourceText { text: self.text.clone(), ..SourceText::clone(&self.saved) })
    }
}

/// A name for the file that holds what is called `name`.
pub(in crate::workbench) fn file_name(name: &str) -> String {
    format!("{}.ron", if name.trim().is_empty() { "fight".to_owned() } else { file_stem(&slug(name)) })
}

/// What `parts` hold, when each has the text that `text` picks.
pub(in crate::workbench) fn load(
    files: &Files,
    parts: &[Part],
    text: fn(&Part) -> &str,
) -> Result<Scenario, LoadError> {
    let mut combatants = Vec::new();
    for part in parts {
        match (part.load(files, text(part))?.value, parts.len()) {
            (Content::Scenario(scenario), 1) => return Ok(*scenario),
            (Content::Combatant(combatant), 2..) => combatants.push(*combatant),
            (_, 1) => return Err(LoadError::new("this text must hold a scenario, with `teams`")),
            _ => return Err(LoadError::new("this text must hold one combatant")),
        }
    }
    Ok(Scenario::versus(combatants))
}

#[derive(Clone, Debug)]
pub(in crate::workbench) struct Document {
    pub parts: Vec<Part>,
    /// What the saved texts hold.
    pub saved: Scenario,
    /// The fight when it was last opened or saved. It also has what flags such as `--set` changed.
    pub settled: Scenario,
    /// Every file that it was read from.
    pub files: Vec<PathBuf>,
    /// It came back from stored work that no file holds, though its texts do not show that.
    pub is_rescued: bool,
}

impl Document {
    pub fn new(files: &Files, loaded: Loaded<Scenario>) -> Self {
        let parts: Vec<_> = loaded.sources.into_iter().map(Part::new).collect();
        let is_typed = parts.iter().all(|part| part.saved.origin == SourceOrigin::Typed);
        match load(files, &parts, |part| &part.text).ok().filter(|_| !is_typed) {
            Some(saved) => {
                Self { parts, saved, settled: loaded.value, files: loaded.files, is_rescued: false }
            }
            None => Self::untitled(loaded.value),
        }
    }

    pub fn untitled(scenario: Scenario) -> Self {
        let parts = vec![Part::untitled(&scenario.name, to_ron(&scenario))];
        Self { parts, saved: scenario.clone(), settled: scenario, files: Vec::new(), is_rescued: false }
    }

    /// A file that has edits is a replay, and they are saved in it as edits.
    pub fn is_replay(&self) -> bool {
        !self.saved.edits.is_empty()
    }

    pub fn has_unsaved(&self, present: &Scenario) -> bool {
        // Watching another fight of the same scenario is not work.
        let differs = match present.fight == self.settled.fight {
            true => *present != self.settled,
            false => *present != Scenario { fight: present.fight, ..self.settled.clone() },
        };
        differs || self.is_rescued || self.parts.iter().any(|part| part.text != part.saved.text)
    }

    /// `present` with its edits of fields applied from the start, unless it is a replay.
    pub fn folded(&self, present: &Scenario) -> Scenario {
        with_edits_applied(present, |_| !self.is_replay())
    }

    /// What the files should hold: what they did, with the changes from then to `present`.
    pub fn to_hold(&self, present: &Scenario) -> Scenario {
        if self.is_replay() {
            return present.clone();
        }
        Scenario {
            edits: Vec::new(),
            fight: self.saved.fight,
            ..carried(&self.settled, present, &self.saved)
        }
    }

    /// The parts with texts that hold `scenario`. Where they cannot, one new text takes their place.
    pub fn parts_holding(&self, files: &Files, scenario: &Scenario) -> Vec<Part> {
        self.spliced(files, scenario)
            .unwrap_or_else(|| vec![Part::untitled(&scenario.name, to_ron(scenario))])
    }

    fn spliced(&self, files: &Files, scenario: &Scenario) -> Option<Vec<Part>> {
        let with_text =
            |part: &Part, text: Result<String, _>| Some(Part { text: text.ok()?, ..part.clone() });
        if let [part] = &self.parts[..] {
            return Some(vec![with_text(part, files.updated_text(&part.source(), scenario))?]);
        }
        let combatants: Vec<Combatant> = scenario.combatants().cloned().collect();
        let (name, seed, fight) = (scenario.name.clone(), scenario.seed, scenario.fight);
        let is_versus = *scenario == Scenario { name, seed, fight, ..Scenario::versus(combatants.clone()) };
        if !is_versus || combatants.len() != self.parts.len() {
            return None;
        }
        let pairs = self.parts.iter().zip(&combatants);
        pairs
            .map(|(part, combatant)| with_text(part, files.updated_text(&part.source(), combatant)))
            .collect()
    }

    /// `scenario`, in which a name that is typed means what it would in these texts, among `files`.
    pub fn with_homes(&self, mut scenario: Scenario, files: &Files) -> Scenario {
        let has_a_text_each = self.parts.len() > 1 && self.parts.len() == scenario.combatants().count();
        let mut homes = self.parts.iter().map(|part| Home::new(files, &part.saved));
        scenario.home = homes.clone().next().unwrap_or_default();
        for member in scenario.groups_mut().flatten() {
            member.home = homes.next().filter(|_| has_a_text_each).unwrap_or_default();
        }
        scenario
    }

    /// What to load to get the files as they now are.
    pub fn names(&self) -> Vec<String> {
        let name = |part: &Part| match part.path() {
            Some(path) => path.to_string_lossy().into_owned(),
            // A bundled text that was restored from a draft has only its title.
            None => part.title().trim_end_matches(".ron").to_owned(),
        };
        self.parts.iter().map(name).collect()
    }
}
