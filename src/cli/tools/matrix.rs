//! `fightlab matrix`: everyone against everyone, every build of a dragon, or one hero against many monsters.

use std::path::Path;

use bevy_reflect::Typed;
use clap::Args;
use serde_json::{Value, json};

use super::{CsvRow, ToolArgs};
use crate::analysis::Enough;
use crate::analysis::tools::builds::{builds, model_dragon};
use crate::analysis::tools::farming::{self, FarmResult, Farming};
use crate::analysis::tools::matrix::{self, Matrix, Standing};
use crate::analysis::tools::{Estimate, FightMeasure, StudyJob, Tool};
use crate::cli::arguments::{Changes, enough, fights, measure, points};
use crate::cli::failure::Failure;
use crate::cli::folders::{find_files, part_shelf};
use crate::cli::output::Output;
use crate::content::bundle::{self, CREATURES};
use crate::content::schema::FieldSlot;
use crate::content::wording::{quoted, same_name, suggest};
use crate::content::{Combatant, Content, Scenario, load, load_combatant, path};
use crate::rules::dragon::{Age, Flight};
use crate::sim::merged;

/// Play everyone against everyone and rank them, or one hero against many monsters
#[derive(Args)]
#[command(after_help = "\
Examples:
  fightlab matrix knight trooper bog_troll ember_drake --plot matrix.svg
  fightlab matrix --hero knight monsters/ --sort xp-per-hour
  fightlab matrix --age Whelp --flight Red
  fightlab matrix --builds ember_drake --csv

In a matrix nobody respawns. For a hero every monster does, and a run lasts 8 hours or the --time-limit.
Ctrl-C prints the figures so far.")]
pub struct MatrixCommand {
    /// Files, folders or bundled names [default: every bundled creature]
    #[arg(value_name = "COMBATANT")]
    names: Vec<String>,
    /// Have this one farm each of the others: kills, XP and gold an hour, and which are safe
    #[arg(long, value_name = "COMBATANT")]
    hero: Option<String>,
    /// What a hero's monsters are ranked by, the safe ones first
    #[arg(long, value_name = "RESULT", value_parser = measure(), requires = "hero", default_value = "kills-per-hour")]
    sort: FightMeasure,
    /// Enter every legal way to spend this dragon's points
    #[arg(long, value_name = "DRAGON", conflicts_with_all = ["hero", "age", "flight"])]
    builds: Option<String>,
    /// Enter every legal build of a dragon of this age, such as Drake
    #[arg(long, requires = "flight", conflicts_with = "hero", value_parser = variant::<Age>)]
    age: Option<Age>,
    /// Its flight, such as Red; give two for a hybrid
    #[arg(long, requires = "age", value_parser = variant::<Flight>)]
    flight: Vec<Flight>,
    #[command(flatten)]
    changes: Changes,
    /// The fights of each pair that has no exact answer; with --precision, the most
    #[arg(short = 'n', long, value_name = "N", value_parser = fights)]
    fights: Option<u64>,
    /// Play each such pair until its rates are known to within this many points [default: 2]
    #[arg(long, value_name = "POINTS", value_parser = points, conflicts_with = "hero")]
    precision: Option<f64>,
    #[command(flatten)]
    tool_args: ToolArgs,
}

/// One of an enum's names, in any case.
fn variant<T: Default + Typed + bevy_reflect::PartialReflect>(text: &str) -> Result<T, String> {
    let names: Vec<_> = FieldSlot::of::<T>().variants().map(|variant| variant.name).collect();
    let name = names.iter().find(|name| same_name(name, text)).ok_or_else(|| suggest(text, &names))?;
    let mut value = T::default();
    path::set(&mut value, "", name).map(|()| value).map_err(|error| error.to_string())
}

impl MatrixCommand {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let model = match (&self.builds, self.age) {
            (Some(name), _) => Some(load_combatant(name)?.value),
            (None, age) => age.map(|age| model_dragon(age, &self.flight)),
        };
        let mut contestants =
            if self.names.is_empty() && model.is_none() { bestiary()? } else { named(&self.names)? };
        if let Some(hero) = &self.hero {
            let hero = load_combatant(hero)?.value;
            if self.names.is_empty() || contestants.len() > 1 {
                contestants.retain(|monster| *monster != hero);
            }
            contestants.insert(0, hero);
            let scenario =
                self.changed(Scenario { time_limit: farming::NIGHT, ..Scenario::versus(contestants) })?;
            return self.farming(scenario, out);
        }
        let Some(model) = model else {
            if let [alone] = &contestants[..] {
                return Err(Failure::input(format!("{} has nobody to fight; name two or more", alone.name)));
            }
            return self.matrix(self.changed(Scenario::versus(contestants))?, out);
        };
        // Changes are made to the model, from which the builds then follow. Its double makes it a fight.
        contestants.extend([model.clone(), model]);
        let mut scenario = self.changed(Scenario::versus(contestants))?;
        let doubles = scenario.teams.split_off(scenario.teams.len().saturating_sub(2));
        for model in doubles.iter().flat_map(|team| &team.members).take(1) {
            scenario.teams.extend(Scenario::versus(builds(model)?).teams);
        }
        self.matrix(scenario, out)
    }

    fn changed(&self, mut scenario: Scenario) -> Result<Scenario, Failure> {
        self.changes.apply(&mut scenario).map(|()| scenario)
    }

    fn matrix(&self, scenario: Scenario, out: &mut Output) -> Result<(), Failure> {
        let mut job = Matrix::start(scenario, enough(self.fights, self.precision, matrix::USUAL))?;
        self.tool_args.run("Playing", &mut job)?;
        if let (true, Some((_, Err(refusal)))) = (job.ranking().is_empty(), job.outputs().next()) {
            return Err(refusal.clone().into());
        }
        self.tool_args.print(out, &job.findings(), || matrix_json(&job), || matrix_csv(&job))
    }

    fn farming(&self, scenario: Scenario, out: &mut Output) -> Result<(), Failure> {
        let time_limit = scenario.time_limit.0;
        let mut job =
            Farming::start(scenario, self.sort, self.fights.map_or(farming::USUAL, Enough::fights))?;
        self.tool_args.run("Farming", &mut job)?;
        let farms = job.farms().into_iter().map(|(part, farm)| (job.study().monster(part), farm));
        let json = || {
            let monsters: Vec<_> = farms.clone().map(farm_json).collect();
            json!({ "hero": job.study().hero(), "time_limit": time_limit, "monsters": monsters })
        };
        self.tool_args.print(out, &job.findings(), json, || farms.clone().map(farm_csv).collect())
    }
}

fn bestiary() -> Result<Vec<Combatant>, Failure> {
    bundle::shelf(CREATURES).into_iter().map(|file| Ok(file.load()?.value)).collect()
}

/// The combatants that these names stand for. Of a folder, only those: not its scenarios, items and the like.
fn named(names: &[String]) -> Result<Vec<Combatant>, Failure> {
    let mut combatants = Vec::new();
    for name in names {
        if !Path::new(name).is_dir() {
            combatants.push(load_combatant(name)?.value);
            continue;
        }
        let (files, before) = (find_files(Path::new(name))?, combatants.len());
        for file in files.iter().filter(|file| part_shelf(file).is_none()) {
            if let Content::Combatant(combatant) = load(&file.to_string_lossy())?.value {
                combatants.push(*combatant);
            }
        }
        if combatants.len() == before {
            return Err(Failure::input(format!("there is no combatant in the folder {}", quoted(name))));
        }
    }
    Ok(combatants)
}

fn matrix_json(job: &StudyJob<Matrix>) -> Value {
    let names = job.study().names();
    let grid = |rate: fn(_, _, _) -> Option<Estimate>, part: fn(Estimate) -> Value| -> Vec<Vec<Value>> {
        let row =
            |one| (0..names.len()).map(|other| rate(job, one, other).map_or(Value::Null, part)).collect();
        (0..names.len()).map(row).collect()
    };
    json!({
        "names": names,
        "time_limit": job.study().time_limit(),
        "win_rate": grid(StudyJob::win_rate, |it| json!(it.value)),
        "win_rate_ci": grid(StudyJob::win_rate, |it| json!(it.ci)),
        "timeout_rate": grid(StudyJob::timeout_rate, |it| json!(it.value)),
        "fights": grid(StudyJob::win_rate, |it| json!(it.fights)),
        "ranking": job.ranking(),
    })
}

/// The ranking, and then a column for each opponent.
fn matrix_csv(job: &StudyJob<Matrix>) -> Vec<CsvRow> {
    let ranking = job.ranking();
    let row = |one: &Standing| {
        let row = CsvRow::default()
            .with("name", &one.name)
            .with("rank", one.rank)
            .with("score", one.score)
            .with_interval("score", one.score_ci);
        let row = ranking.iter().fold(row, |row, other| {
            let win_rate = job.win_rate(one.contestant, other.contestant).map(|it| it.value);
            row.with(&format!("vs {}", other.name), win_rate)
        });
        row.with("timeout_rate", one.timeout_rate)
    };
    ranking.iter().map(row).collect()
}

fn farm_json((monster, farm): (&str, &FarmResult)) -> Value {
    let safety = json!({
        "name": monster,
        "safety": farm.safety(),
        "doubt": farm.obstacle.as_ref().map(ToString::to_string),
        "incomplete": farm.is_incomplete,
    });
    merged([json!(farm.measurement), safety])
}

fn farm_csv((monster, farm): (&str, &FarmResult)) -> CsvRow {
    CsvRow::default()
        .with("name", monster)
        .with("safety", farm.safety())
        .with("incomplete", farm.is_incomplete)
        .with_figure("death_rate", farm.measurement.terms.deaths)
        .with_measurement(Some(&farm.measurement))
}
