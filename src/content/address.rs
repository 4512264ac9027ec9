//! Paths into a scenario as the command line gives them: `Bog Troll.reflect.percent`, `rulings.reading`.

use super::error::{LoadError, Warning};
use super::files::Files;
use super::limits::MAX_NESTING;
use super::model::{Combatant, Scenario};
use super::path::{self, Numeric, PathError, change, put};
use super::route::after_name;
use super::schema::Slot;
use super::wording::{nearest, one_of, quoted, same_name};

/// What the head of a path names.
enum Subject {
    Scenario,
    /// Every member with this `name`, and so every copy.
    Members(String),
    /// One fighter, by its place in the roster.
    Fighter(usize),
}

impl Scenario {
    /// Applies `PATH=VALUE`, and returns the warnings that this brings.
    ///
    /// The path starts with a combatant's name or with a field of the scenario. A bare name means every copy,
    /// and `Leech 2` means one. A `from` in the value may name a file on the disk.
    pub fn set(&mut self, assignment: &str) -> Result<Vec<Warning>, PathError> {
        self.set_all(&[assignment])
    }

    /// Applies each `PATH=VALUE` in turn. Rules that span fields are checked once, at the end.
    pub fn set_all(&mut self, assignments: &[impl AsRef<str>]) -> Result<Vec<Warning>, PathError> {
        let known = self.problems();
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
                draft.put(path, value)
            })
        })?;
        let new = self
            .problems()
            .into_iter()
            .filter(|problem| known.iter().all(|it| it.message != problem.message));
        Ok(Warning::distinct(new.map(|problem| Warning::new(&problem, None))))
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

    fn put(&mut self, path: &str, value: &str) -> Result<(), LoadError> {
        let files = Files::disk();
        let (subject, rest) = self.subject(path)?;
        match subject {
            Subject::Scenario => put(self, rest, value, &files),
            Subject::Members(name) => {
                let mut named = self.groups_mut().flatten().filter(|member| same_name(&member.name, &name));
                named.try_for_each(|member| put(member, rest, value, &files))
            }
            Subject::Fighter(place) => {
                self.single_out(place).map_or(Ok(()), |member| put(member, rest, value, &files))
            }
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
            None if Slot::of::<Self>().field(head).is_some() => Ok((Subject::Scenario, path)),
            None => {
                let mut names: Vec<_> = self.combatants().map(|member| member.name.as_str()).collect();
                names.dedup();
                let fields = Slot::of::<Self>().fields().map(|field| field.name as &str);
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

    /// Each team's members and then its waves, in the roster's order.
    pub(crate) fn groups_mut(&mut self) -> impl Iterator<Item = &mut Vec<Combatant>> {
        self.teams.iter_mut().flat_map(|team| {
            std::iter::once(&mut team.members).chain(team.waves.iter_mut().map(|wave| &mut wave.members))
        })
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
