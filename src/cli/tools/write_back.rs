//! Saving tuned values in the files that they came from, if those files then meet the goal.
//!
//! What `--set` and other flags changed stays out of the files.

use std::sync::Arc;

use crate::analysis::tools::tune::{Tune, TuneEnding, Tuning};
use crate::analysis::tools::{Field, Tool};
use crate::cli::failure::Failure;
use crate::cli::threads::Threads;
use crate::content::save::{Overwrite, save};
use crate::content::{Content, Files, Loaded, Scenario, SourceOrigin, SourceText};

const SHARED_FILE: &str = "A fighter's file is also another's, or its `from`. Give each a value of its own, or \
                           put the fight in a scenario file";

/// The files of a fight, as they were before the search.
pub struct WriteBack {
    names: Vec<String>,
    files: Vec<Loaded<Content>>,
    /// What they give, without the changes of any flag.
    fight: Scenario,
}

/// Some files with their new texts, and the fight that they will give.
struct Preview {
    texts: Vec<(Arc<SourceText>, String)>,
    fight: Scenario,
}

impl WriteBack {
    /// Tries a save of other values, so as to refuse before any search the fields that the files cannot hold.
    pub fn find(names: &[String], paths: &[String]) -> Result<Self, Failure> {
        let disk = Files::disk();
        let fight = disk.load_fight(names)?.value;
        let files = names.iter().map(|name| disk.load(name)).collect::<Result<_, _>>()?;
        let mut trial = Vec::new();
        for (path, step) in paths.iter().zip([1.0, 2.0]) {
            let now = Field::find(&fight, path)?.value;
            let others = [step, -step, step / 100.0, -step / 100.0].map(|by| format!("{path}={}", now + by));
            trial.extend(others.into_iter().find(|other| fight.clone().set(other).is_ok()));
        }
        let write_back = Self { names: names.to_vec(), files, fight };
        write_back.preview(&trial)?;
        Ok(write_back)
    }

    /// Saves the answer that `tune` found for the `measured` fight, and returns the lines that say so.
    pub fn save(
        self,
        tune: Tune,
        measured: &Scenario,
        tuning: &Tuning,
        threads: &Threads,
    ) -> Result<Vec<String>, Failure> {
        let Preview { texts, fight } = self.preview(&tuning.assignments(&tuning.best))?;
        if self.fight.departure_from(measured).is_some() {
            confirm(tune, &Scenario { seed: measured.seed, ..fight }, &tuning.best.values, threads)?;
        }
        let mut lines = Vec::new();
        for (source, _) in &texts {
            lines.push(format!("Saved {}", source.name));
            lines.extend(Files::disk().conversion_note(source.name.as_ref()));
        }
        let rewrites: Vec<_> = texts.iter().map(|(source, text)| (&**source, text.as_str())).collect();
        save(&rewrites, Overwrite::Refuse).map_err(Failure::input)?;
        Ok(if lines.is_empty() { vec!["The files already hold the answer.".to_owned()] } else { lines })
    }

    /// What saving these `PATH=VALUE`s would write. It is refused unless the files then give just that change.
    fn preview(&self, assignments: &[String]) -> Result<Preview, Failure> {
        let mut intended = self.fight.clone();
        intended.set_all(assignments)?;
        let mut texts = Vec::new();
        for (file, content) in self.files.iter().zip(self.contents(&intended)?) {
            let source = &file.sources[0];
            let text = match &content {
                _ if content == file.value => continue,
                _ if !matches!(source.origin, SourceOrigin::File(_)) => {
                    return Err(bundled(source, &content));
                }
                Content::Combatant(combatant) => Files::disk().updated_text(source, &**combatant)?,
                Content::Scenario(scenario) => Files::disk().updated_text(source, &**scenario)?,
            };
            texts.push((source.clone(), text));
        }
        let rewrites: Vec<_> = texts.iter().map(|(source, text)| (&**source, text.as_str())).collect();
        let fight = Files::disk().preview(&self.names, &rewrites, &intended).map_err(|error| {
            let values = assignments.join("` and `");
            Failure::input(format!(
                "--write cannot save: with `{values}`, {}. {SHARED_FILE}",
                error.summary()
            ))
        })?;
        Ok(Preview { texts, fight })
    }

    /// What each file must hold for them all to give `fight`.
    fn contents(&self, fight: &Scenario) -> Result<Vec<Content>, Failure> {
        let mut rest = fight.clone();
        let (named, scenario) = match self.files.last().map(|file| &file.value) {
            Some(Content::Scenario(own)) => {
                let has_visitors = self.files.len() > 1;
                let place =
                    rest.teams.iter_mut().zip(&own.teams).find(|(team, _)| has_visitors && team.stand_in);
                let visitors =
                    place.map(|(team, own)| std::mem::replace(&mut team.members, own.members.clone()));
                (visitors.unwrap_or_default(), Some(Content::Scenario(rest.into())))
            }
            _ => {
                let named: Vec<_> = rest.combatants().cloned().collect();
                if named.len() == self.files.len()
                    && Scenario::versus(named.clone()).departure_from(fight).is_some()
                {
                    return Err(Failure::input("--write needs a scenario file to hold a field of the fight"));
                }
                (named, None)
            }
        };
        let contents: Vec<_> =
            named.into_iter().map(|it| Content::Combatant(it.into())).chain(scenario).collect();
        if contents.len() != self.files.len() {
            return Err(Failure::input(
                "--write cannot save a value for one copy of a `count`, since the copies share a file; leave the \
                 number out of the name, or put the fight in a scenario file",
            ));
        }
        Ok(contents)
    }
}

fn bundled(source: &SourceText, content: &Content) -> Failure {
    let name = source.stem().unwrap_or_default();
    let help = match content {
        Content::Combatant(_) => format!("start a file of your own with `(from: \"{name}\")`"),
        Content::Scenario(_) => "put the fight in a file of your own".to_owned(),
    };
    Failure::input(format!("--write cannot change the bundled `{name}`; {help}"))
}

/// Measures the goals again on the `saved` fight, which lacks what flags changed, by a search of one value.
fn confirm(mut tune: Tune, saved: &Scenario, values: &[f64], threads: &Threads) -> Result<(), Failure> {
    tune.fields.iter_mut().zip(values).for_each(|((_, range), &value)| *range = Some([value; 2]));
    let mut task = tune.start(saved)?;
    threads.start()?.run("Checking the files", &mut task);
    if matches!(task.result(), Some(Ok(tuning)) if tuning.ending == TuneEnding::Met) {
        return Ok(());
    }
    let figures: Vec<_> = (task.findings().rows.iter().skip(values.len()))
        .map(|row| row.cells.iter().map(|entry| entry.text.as_str()).collect::<Vec<_>>().join(" "))
        .collect();
    Err(Failure::input(format!(
        "nothing was saved: the files do not hold what --set or --time-limit changed, and without that the goal \
         was not confirmed ({}). Put those changes in the files, and tune again",
        figures.join("; ")
    )))
}
