//! Saving a tuned value in the file that it came from. What `--set` and other flags changed stays out of it.

use std::sync::Arc;

use crate::cli::Failure;
use crate::content::save::{Overwrite, SaveError, save};
use crate::content::{self, Content, Origin, Source, path};

/// A file as it was before the search, and the fields of it that are being tuned.
struct File {
    source: Arc<Source>,
    content: Content,
    /// Each field's place among all that are tuned, and its path within the file.
    fields: Vec<(usize, String)>,
}

/// The files that hold some fields of a fight.
pub struct WriteBack(Vec<File>);

impl WriteBack {
    /// Refuses at once, before any search, a field that has no file of the user's.
    pub fn find(names: &[String], paths: &[String]) -> Result<Self, Failure> {
        let fight = content::load_fight(names)?.value;
        let loaded = names.iter().map(|name| content::load(name)).collect::<Result<Vec<_>, _>>()?;
        let scenario = loaded.iter().position(|it| matches!(it.value, Content::Scenario(_)));
        // The fight's members who were named on the command line, in the order of their files.
        let named: Vec<_> = match scenario {
            None => fight.combatants().collect(),
            Some(files) => {
                fight.teams.iter().filter(|it| it.stand_in).flat_map(|it| &it.members).take(files).collect()
            }
        };
        let file = |it: content::Loaded<Content>| File {
            source: it.sources[0].clone(),
            content: it.value,
            fields: Vec::new(),
        };
        let mut files: Vec<_> = loaded.into_iter().map(file).collect();
        for (place, path) in paths.iter().enumerate() {
            let (combatant, rest) = fight.combatant_at(path)?;
            let own_file =
                combatant.and_then(|combatant| named.iter().position(|it| std::ptr::eq(*it, combatant)));
            let (file, within) = match (own_file, scenario) {
                (Some(file), _) => (&mut files[file], rest),
                (None, Some(file)) => (&mut files[file], path.as_str()),
                (None, None) => {
                    return Err(Failure::input(format!("--write needs a scenario file to hold `{path}`")));
                }
            };
            if !matches!(file.source.origin, Origin::File(_)) {
                let name = file.source.stem().unwrap_or_default();
                let help = format!("start a file of your own with `(from: \"{name}\")`");
                let help = if own_file.is_some() { &help } else { "put the fight in a file of your own" };
                return Err(Failure::input(format!("--write cannot change the bundled `{name}`; {help}")));
            }
            file.fields.push((place, within.to_owned()));
        }
        files.retain(|file| !file.fields.is_empty());
        if let [one, other] = &files[..]
            && one.source.origin == other.source.origin
        {
            return Err(Failure::input(format!("`{}` cannot hold both sides of the fight", one.source.name)));
        }
        Ok(Self(files))
    }

    /// Saves a `PATH=VALUE` for each field, and returns a line about each file.
    pub fn save(self, assignments: &[String]) -> Result<Vec<String>, Failure> {
        self.0.into_iter().map(|file| file.save(assignments)).collect()
    }
}

impl File {
    fn save(self, assignments: &[String]) -> Result<String, Failure> {
        let Self { source, content, fields } = self;
        let value_of = |place: usize| assignments[place].rsplit('=').next().unwrap_or_default();
        let values = fields.iter().map(|(place, path)| (path.as_str(), value_of(*place)));
        let saved = match content {
            Content::Combatant(mut combatant) => {
                path::set_all(&mut *combatant, values)?;
                save(&source, &*combatant, Overwrite::Refuse)
            }
            Content::Scenario(mut scenario) => {
                scenario
                    .set_all(&values.map(|(path, value)| format!("{path}={value}")).collect::<Vec<_>>())?;
                save(&source, &*scenario, Overwrite::Refuse)
            }
        };
        saved.map(|_| format!("Saved {}", source.name)).map_err(|error: SaveError| Failure::input(error))
    }
}
