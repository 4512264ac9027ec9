//! The file that a combatant or a scenario stands in.
//!
//! A name that is typed elsewhere, as after `--set` or in a sweep, is looked up from that file, so that it means
//! what it would mean if it were written there. Warnings point into it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use bevy_reflect::PartialReflect;

use super::bases::Bases;
use super::error::{LoadError, Place, Warning};
use super::files::{Files, Origin, Source};
use super::limits::MAX_COPIED_BYTES;
use super::model::{Assignment, Change, Combatant, Edit, Problem, Scenario};
use super::path::{self, put_from, without_from};
use super::reflected::{default_for, equal, weight};
use super::route::Route;
use super::schema::Slot;
use super::syntax::Document;

/// A file, among the files that it can name. A scenario's members have none of their own, because a change to one
/// is an override in the scenario's file. It is no part of a value: any two are equal, and none is saved.
#[derive(Clone, Default)]
pub struct Home(Option<(Files, Arc<Source>)>);

impl PartialEq for Home {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Home {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Home")
    }
}

impl Home {
    pub fn new(files: &Files, source: &Arc<Source>) -> Self {
        Self(Some((files.clone(), source.clone())))
    }

    fn of(value: &dyn PartialReflect) -> Option<&Self> {
        let of_combatant = value.try_downcast_ref::<Combatant>().map(|it| &it.home);
        of_combatant.or_else(|| Some(&value.try_downcast_ref::<Scenario>()?.home))
    }

    pub(super) fn of_mut(value: &mut dyn PartialReflect) -> Option<&mut Self> {
        if value.try_downcast_ref::<Combatant>().is_some() {
            return Some(&mut value.try_downcast_mut::<Combatant>()?.home);
        }
        Some(&mut value.try_downcast_mut::<Scenario>()?.home)
    }

    /// The last value on `route` that has a file: how many steps in it is, the value, and its home.
    fn along<'v>(
        route: &Route,
        root: &'v dyn PartialReflect,
    ) -> Option<(usize, &'v dyn PartialReflect, &'v Self)> {
        let homes = route.trail(root).enumerate().filter_map(|(depth, it)| Some((depth, it, Self::of(it)?)));
        homes.filter(|(.., home)| home.0.is_some()).last()
    }

    /// Sets a path in `root`, which stands here unless it has a file of its own. Returns the files that were read.
    ///
    /// What has no file of the user's, being bundled or from a link, stands in the working folder.
    pub(super) fn put(
        &self,
        root: &mut dyn PartialReflect,
        path: &str,
        value: &str,
    ) -> Result<Vec<PathBuf>, LoadError> {
        let home = Self::along(&Route::find(root, path)?, root).map_or(self, |(.., home)| home);
        let (files, naming) = match &home.0 {
            Some((files, source)) if !matches!(source.origin, Origin::Bundled(_)) => {
                (files.clone(), source.origin.clone())
            }
            Some((files, _)) => (files.clone(), Origin::Typed),
            None => (Files::disk(), Origin::Typed),
        };
        let mut bases = Bases::new(&files);
        match put_from(root, path, value, &mut bases, &naming) {
            Ok(()) => Ok(bases.paths),
            Err(error) => Err(error.after_reading(bases.paths)),
        }
    }
}

fn assignment(edit: &Edit) -> Option<&Assignment> {
    if let Change::Set(assignment) = &edit.change { Some(assignment) } else { None }
}

impl Scenario {
    /// Writes out in full each `Set` that names a file, but for those among `known`. A fight then reads no file, and
    /// is the same wherever it is saved or sent. Returns the files that were read.
    pub fn spell_out_edits(&mut self, known: &[Edit]) -> Result<Vec<PathBuf>, LoadError> {
        let known: HashSet<_> = known.iter().filter_map(assignment).map(|set| &set.value).collect();
        if self.edits.iter().filter_map(assignment).all(|set| known.contains(&set.value)) {
            return Ok(Vec::new());
        }
        let mut edits = self.edits.clone();
        let mut in_time: Vec<_> = edits.iter_mut().collect();
        in_time.sort_by_key(|edit| edit.at.millis());
        let roster = self.roster();
        let originals: HashMap<_, _> =
            roster.iter().map(|it| (it.name.to_lowercase(), it.combatant)).collect();
        let (mut edited, mut files, mut copied) = (HashMap::new(), Vec::new(), 0);
        for edit in in_time {
            let name = edit.fighter.to_lowercase();
            let (Change::Set(set), Some(&original)) = (&mut edit.change, originals.get(&name)) else {
                continue;
            };
            let fighter = edited.entry(name).or_insert_with(|| original.clone());
            // Any fault that is not a file's, this limit included, is for the plan to refuse.
            copied += weight(fighter);
            if copied > MAX_COPIED_BYTES {
                break;
            } else if known.contains(&set.value) {
                _ = path::put(fighter, &set.path, &set.value, &Files::none());
                continue;
            }
            match self.home.put(fighter, &set.path, &set.value) {
                Ok(read) if !read.is_empty() => {
                    set.path = without_from(&set.path).to_owned();
                    set.value = path::get(fighter, &set.path).map_err(|error| LoadError::new(error.0))?;
                    files.extend(read);
                }
                Err(error) if !error.files().is_empty() => return Err(error),
                _ => {}
            }
        }
        self.edits = edits;
        Ok(files)
    }
}

impl Warning {
    /// The `problems` of `root`, each at its place in a file unless its value has been changed since it was read.
    pub fn placed(problems: &[Problem], root: &dyn PartialReflect) -> Vec<Self> {
        /// Finding a place reads the file again, and nobody reads more than the first few.
        const MOST_PLACED: usize = 10;
        let mut last: Option<(Document, Box<dyn PartialReflect>)> = None;
        let mut place = |problem: &Problem| {
            let route = Route::find(root, &problem.path).ok().filter(|_| !problem.path.is_empty())?;
            let (depth, owner, Home(Some((files, source)))) = Home::along(&route, root)? else { return None };
            if last.as_ref().is_none_or(|(document, _)| !Arc::ptr_eq(&document.source, source)) {
                let (document, slot) = (Document::parse_file(source.clone()).ok()?, Slot::holding(owner));
                let mut written = default_for(slot);
                Bases::new(files).read(&document, &mut *written, slot).ok()?;
                last = Some((document, written));
            }
            let (document, written) = last.as_ref()?;
            let route = Route { steps: route.steps[depth..].to_vec(), ..route };
            equal(route.follow(&**written)?, route.follow(owner)?)
                .then(|| Place { source: source.clone(), span: route.locate(&document.root) })
        };
        let warn =
            |(index, problem)| Self::new(problem, if index < MOST_PLACED { place(problem) } else { None });
        problems.iter().enumerate().map(warn).collect()
    }
}
