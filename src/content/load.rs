//! Loading fights and combatants: finding the file, reading it, and checking the result.

use std::path::PathBuf;
use std::sync::Arc;

use bevy_reflect::{PartialReflect, Typed};

use super::bases::Bases;
use super::bundle::{Bundled, CREATURES, SCENARIOS};
use super::error::LoadError;
use super::files::{Files, Origin, Source};
use super::home::Home;
use super::link;
use super::model::{Combatant, Scenario};
use super::path::refusal;
use super::route::Route;
use super::schema::Slot;
use super::syntax::Document;
use super::wording::nearest;

/// Content that loaded.
#[derive(Clone, Debug)]
pub struct Loaded<T> {
    pub value: T,
    /// The texts that were asked for: one, or one for each team of a fight between combatants. There are none
    /// where combatants took the place of a scenario's stand-ins.
    pub sources: Vec<Arc<Source>>,
    /// Every file that was read, bases included. A change to any of them may change the value.
    pub files: Vec<PathBuf>,
}

impl<T> Loaded<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Loaded<U> {
        Loaded { value: convert(self.value), sources: self.sources, files: self.files }
    }
}

/// What a file holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Combatant(Box<Combatant>),
    Scenario(Box<Scenario>),
}

/// Loads one scenario, or two or more combatants with a team each. Each is a path or a bundled name,
/// and a scenario may be a share link.
pub fn load_fight(names: &[impl AsRef<str>]) -> Result<Loaded<Scenario>, LoadError> {
    Files::disk().load_fight(names)
}

/// Loads a combatant from a path or a bundled name.
pub fn load_combatant(name: &str) -> Result<Loaded<Combatant>, LoadError> {
    Files::disk().load_combatant(name)
}

/// Loads whichever of the two a path or a bundled name holds.
pub fn load(name: &str) -> Result<Loaded<Content>, LoadError> {
    Files::disk().load(name)
}

/// Loads `text` as if it were the only file, called `name`. Its `from` finds only bundled content.
pub fn load_text(name: &str, text: &str) -> Result<Loaded<Content>, LoadError> {
    Files::none().load_text(name, text)
}

impl Files {
    /// [`load_fight`], from these files.
    pub fn load_fight(&self, names: &[impl AsRef<str>]) -> Result<Loaded<Scenario>, LoadError> {
        if let [name] = names
            && link::is_link(name.as_ref())
        {
            return Ok(link::decode(name.as_ref())?.map(|shared| shared.scenario));
        }
        self.loading(|load| match names {
            [] => Err(LoadError::new("there is nobody to fight").with_help(FIGHT_HELP)),
            [name] => {
                let document = load.open(name.as_ref(), &[SCENARIOS, CREATURES])?;
                if !holds_scenario(&document) {
                    let combatant: Combatant = load.value(&document)?;
                    return Err(LoadError::new(format!("{} has nobody to fight", combatant.name))
                        .with_help(FIGHT_HELP));
                }
                load.value(&document)
            }
            [others @ .., last] => {
                let others = others.iter().map(|name| load.combatant(name.as_ref(), FIGHT_HELP));
                let others = others.collect::<Result<_, _>>()?;
                let scenario = load.meeting(others, last.as_ref())?;
                refusal(&scenario).map_or(Ok(scenario), |problem| Err(LoadError::new(problem.message)))
            }
        })
    }

    /// [`load_combatant`], from these files.
    pub fn load_combatant(&self, name: &str) -> Result<Loaded<Combatant>, LoadError> {
        self.loading(|load| load.combatant(name, "name one of its members' files, or a bundled creature"))
    }

    /// [`load`], from these files.
    pub fn load(&self, name: &str) -> Result<Loaded<Content>, LoadError> {
        self.loading(|load| {
            let document = load.open(name, &[CREATURES, SCENARIOS])?;
            load.content(&document)
        })
    }

    /// Loads `text` as if it were the file `name` among these files.
    pub fn load_text(&self, name: &str, text: &str) -> Result<Loaded<Content>, LoadError> {
        self.clone().with(name, text).load(name)
    }

    /// Loads any type that a file can hold, such as a perk, from a path or a name on `shelf`.
    pub fn load_as<T: Default + Typed>(&self, name: &str, shelf: &str) -> Result<Loaded<T>, LoadError> {
        self.loading(|load| {
            let document = load.open(name, &[shelf])?;
            load.value(&document)
        })
    }

    pub(super) fn loading<T>(
        &self,
        run: impl FnOnce(&mut Load) -> Result<T, LoadError>,
    ) -> Result<Loaded<T>, LoadError> {
        let mut load = Load { files: self, bases: Bases::new(self), sources: Vec::new() };
        match run(&mut load) {
            Ok(value) => Ok(Loaded { value, sources: load.sources, files: load.bases.paths }),
            Err(error) => Err(error.after_reading(load.bases.paths)),
        }
    }
}

impl Bundled {
    /// Loads it, as a `Combatant`, a `Scenario`, an `Area` or a `Perk` according to its shelf.
    pub fn load<T: Default + Typed>(&self) -> Result<Loaded<T>, LoadError> {
        Files::none().load_as(self.name, self.shelf)
    }
}

const FIGHT_HELP: &str = "a fight is one scenario, or two or more combatants";

/// A file holds a scenario if it has `teams`. One without is still judged as a scenario if its fields look
/// more like one's, so that a misspelt `teams` gets the right suggestion.
fn holds_scenario(document: &Document) -> bool {
    let keys = || document.root.entries().iter().map(|entry| entry.key.as_str());
    let known = |slot: Slot| keys().filter(|key| slot.field(key).is_some()).count();
    let has_rules = || keys().any(|key| key == "rules" || key == "from");
    keys().any(|key| key == "teams")
        || known(Slot::of::<Scenario>()) > known(Slot::of::<Combatant>())
        || !has_rules() && keys().any(|key| nearest(key, ["teams"]).is_some())
}

/// One call's work, which may take in several files.
pub(super) struct Load<'f> {
    files: &'f Files,
    bases: Bases<'f>,
    sources: Vec<Arc<Source>>,
}

impl Load<'_> {
    fn open(&mut self, name: &str, shelves: &[&str]) -> Result<Document, LoadError> {
        if link::is_link(name) {
            return Err(LoadError::new("a link holds a whole fight").with_help("give it alone, as the fight"));
        }
        self.bases.open(self.files.find(name, shelves)?)
    }

    fn content(&mut self, document: &Document) -> Result<Content, LoadError> {
        if holds_scenario(document) {
            self.value(document).map(Box::new).map(Content::Scenario)
        } else {
            self.value(document).map(Box::new).map(Content::Combatant)
        }
    }

    fn combatant(&mut self, name: &str, help: &str) -> Result<Combatant, LoadError> {
        let document = self.open(name, &[CREATURES, SCENARIOS])?;
        if holds_scenario(&document) {
            return Err(LoadError::new(format!("`{name}` is a scenario, not a combatant")).with_help(help));
        }
        self.value(&document)
    }

    /// The fight of `combatants` with what `name` holds: one more combatant, or a scenario with a place for them.
    fn meeting(&mut self, mut combatants: Vec<Combatant>, name: &str) -> Result<Scenario, LoadError> {
        let document = self.open(name, &[CREATURES, SCENARIOS])?;
        if !holds_scenario(&document) {
            combatants.push(self.value(&document)?);
            return Ok(Scenario::versus(combatants));
        }
        let mut scenario: Scenario = self.value(&document)?;
        let Some(team) = scenario.teams.iter_mut().find(|team| team.stand_in) else {
            let error = LoadError::new(format!("`{name}` is a scenario, not a combatant"));
            return Err(
                error.with_help(format!("{FIGHT_HELP}; only a team with `stand_in: true` takes others in"))
            );
        };
        team.members = combatants;
        // The fight is now no one file's, so there is nothing to save it over.
        self.sources.clear();
        Ok(scenario)
    }

    pub fn value<T: Default + Typed>(&mut self, document: &Document) -> Result<T, LoadError> {
        let mut value = T::default();
        self.fill(document, &mut value)?;
        Ok(value)
    }

    fn fill(&mut self, document: &Document, value: &mut dyn PartialReflect) -> Result<(), LoadError> {
        let source = &document.source;
        self.sources.push(source.clone());
        let slot = Slot::holding(value);
        self.bases.read(document, value, slot)?;
        let members =
            value.try_downcast_mut::<Scenario>().into_iter().flat_map(Scenario::groups_mut).flatten();
        for member in members.filter(|member| member.name.is_empty()) {
            member.name = source.stem().unwrap_or_default().to_owned();
        }
        if let Some(problem) = refusal(value) {
            let route = Route::find(value, &problem.path).ok();
            let span = route.map_or(document.root.span.clone(), |route| route.locate(&document.root));
            return Err(LoadError::new(problem.message).at(source, &span));
        }
        // Links and bundled files have no folder, and read no file.
        let Origin::File(_) = source.origin else { return Ok(()) };
        if let Some(home) = Home::of_mut(value) {
            *home = Home::new(self.files, source);
        }
        if let Some(scenario) = value.try_downcast_mut::<Scenario>() {
            let spelt_out = scenario.spell_out_edits(&[]);
            spelt_out
                .as_deref()
                .unwrap_or_else(LoadError::files)
                .iter()
                .for_each(|path| self.bases.note(path));
            spelt_out?;
        }
        Ok(())
    }
}
