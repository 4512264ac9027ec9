//! Paths into a scenario as the command line gives them: `Bog Troll.reflect.percent`, `rulings.reading`.

use bevy_reflect::PartialReflect;

use super::resolved::after_name;
use crate::content::io::{Files, LoadError};
use crate::content::limits::MAX_NESTING;
use crate::content::model::{Assignment, Combatant, Home, Scenario};
use crate::content::path::{self, Numeric, PathError, change};
use crate::content::schema::FieldSlot;
use crate::content::wording::{nearest, one_of, quoted, same_name};

/// What the head of a path names.
enum Subject {
    Scenario,
    /// Every member with this `name`, and so every copy.
    Members(String),
    /// One fighter, by its place in the roster.
    Fighter(usize),
}

/// Sets a value that was typed. A shell completes paths from the working folder, so a file's path that leads nowhere
/// from `home` is taken from there. A bare name never is.
fn put_typed(root: &mut dyn PartialReflect, path: &str, value: &str, home: &Home) -> Result<(), LoadError> {
    match home.put(root, path, value) {
        Err(error) if error.files().is_empty() && value.contains(".ron") => {
            path::put(root, path, value, &Files::disk()).or(Err(error))
        }
        result => result.map(drop),
    }
}

impl Scenario {
    /// Applies `PATH=VALUE`.
    ///
    /// The path starts with a combatant's name or with a field of the scenario. A bare name means every copy,
    /// and `Leech 2` means one. A name in the value means what it would in the file: see [`Home`].
    pub fn set(&mut self, assignment: &str) -> Result<(), PathError> {
        self.set_all(&[assignment])
    }

    /// Applies each `PATH=VALUE` in turn. Rules that span fields are checked once, at the end.
    pub fn set_all(&mut self, assignments: &[impl AsRef<str>]) -> Result<(), PathError> {
        let (home, edits) = (self.home.clone(), self.edits.clone());
        change(self, |draft| {
            let Some(draft) = draft.try_downcast_mut::<Self>() else { return Ok(()) };
            assignments.iter().map(AsRef::as_ref).try_for_each(|assignment| {
                // A name may have a `=` in it too.
                let splits =
                    assignment.match_indices('=').map(|(at, _)| (&assignment[..at], &assignment[at + 1..]));
                let split = splits.take(MAX_NESTING).find(|(path, _)| draft.subject(path).is_ok());
                let (path, value) = split.or(assignment.split_once('=')).ok_or_else(|| {
                    LoadError::new(format!("{} has no `=`", quoted(assignment)))
                        .with_help("write `PATH=VALUE`")
                })?;
                draft.put(path, |part, rest| put_typed(part, rest, value, &home))
            })?;
            draft.spell_out_edits(&edits).map(drop)
        })
    }

    /// Makes the `Set` of a timeline's edit from the start. As in the fight, its value reads no file.
    pub fn set_from_start(&mut self, fighter: &str, set: &Assignment) -> Result<(), PathError> {
        change(self, |draft| {
            let Some(draft) = draft.try_downcast_mut::<Self>() else { return Ok(()) };
            draft.put(&path::join(fighter, &set.path), |part, rest| {
                path::put(part, rest, &set.value, &Files::none())
            })
        })
    }

    /// The number at `path`. Of several copies, the first one's.
    pub fn number(&self, path: &str) -> Result<Numeric, PathError> {
        let numeric = match self.combatant_at(path)? {
            (Some(combatant), rest) => path::number(combatant, rest),
            (None, rest) => path::number(self, rest),
        };
        Ok(Numeric { path: path.to_owned(), ..numeric? })
    }

    /// The combatant that `path` starts with, if it starts with one, and the rest of the path.
    pub fn combatant_at<'p>(&self, path: &'p str) -> Result<(Option<&Combatant>, &'p str), PathError> {
        let (subject, rest) = self.subject(path)?;
        let combatant = match subject {
            Subject::Scenario => None,
            Subject::Members(name) => self.combatants().find(|member| same_name(&member.name, &name)),
            Subject::Fighter(place) => self.roster().get(place).map(|fighter| fighter.combatant),
        };
        Ok((combatant, rest))
    }

    /// Calls `put` on whatever the head of `path` names, with the rest of the path.
    fn put(
        &mut self,
        path: &str,
        put: impl Fn(&mut dyn PartialReflect, &str) -> Result<(), LoadError>,
    ) -> Result<(), LoadError> {
        let (subject, rest) = self.subject(path)?;
        match subject {
            Subject::Scenario => put(self, rest),
            Subject::Members(name) => {
                let mut named = self.groups_mut().flatten().filter(|member| same_name(&member.name, &name));
                named.try_for_each(|member| put(member, rest))
            }
            Subject::Fighter(place) => self.single_out(place).map_or(Ok(()), |member| put(member, rest)),
        }
    }

    fn subject<'p>(&self, path: &'p str) -> Result<(Subject, &'p str), LoadError> {
        let path = path.trim();
        let mut fighters = self.roster();
        fighters.retain(|fighter| fighter.added_by.is_none());
        let members = self.combatants().map(|member| (&member.name, None));
        let names =
            members.chain(fighters.iter().enumerate().map(|(place, fighter)| (&fighter.name, Some(place))));
        let named = names.filter_map(|(name, place)| Some((name, place, after_name(path, name)?)));
        let head = path.split('.').next().unwrap_or_default();
        match named.min_by_key(|(.., rest)| rest.len()) {
            Some((_, Some(place), rest)) => Ok((Subject::Fighter(place), rest)),
            Some((name, None, rest)) => Ok((Subject::Members(name.clone()), rest)),
            None if FieldSlot::of::<Self>().field(head).is_some() => Ok((Subject::Scenario, path)),
            None => {
                let mut names: Vec<_> = self.combatants().map(|member| member.name.as_str()).collect();
                names.dedup();
                let fields = FieldSlot::of::<Self>().fields().map(|field| field.name as &str);
                let copies = fighters.iter().map(|fighter| fighter.name.as_str());
                let help = match nearest(head, names.iter().copied().chain(copies).chain(fields)) {
                    Some(near) => format!("did you mean {}?", quoted(near)),
                    None => format!("a path starts with {}", one_of(&names)),
                };
                Err(LoadError::new(format!("nobody in this fight is called {}", quoted(head)))
                    .with_help(help))
            }
        }
    }

    /// Gives the fighter at `place` in the roster a member of its own. Everyone keeps their name and their dice.
    fn single_out(&mut self, place: usize) -> Option<&mut Combatant> {
        let mut before = u32::try_from(place).ok()?;
        for group in self.groups_mut() {
            for index in 0..group.len() {
                let copies = group[index].copies();
                if before >= copies {
                    before -= copies;
                    continue;
                }
                let member = group[index].clone();
                let counts = [before, 1, copies - before - 1].into_iter().filter(|&count| count > 0);
                let parts =
                    counts.map(|count| Combatant { count: (count > 1).then_some(count), ..member.clone() });
                group.splice(index..=index, parts);
                return group.get_mut(index + usize::from(before > 0));
            }
        }
        None
    }
}
