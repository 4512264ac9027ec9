//! `fightlab tune`: the value at which a goal holds.

use clap::{ArgGroup, Args};
use serde_json::{Value, json};

use super::write_back::WriteBack;
use super::{CsvRow, ToolArgs, json_number, paired};
use crate::analysis::tools::tune::{Trial, Tune, TuneEnding, TuneGoal, Tuning};
use crate::analysis::tools::{FightMeasure, Tool, number_range};
use crate::cli::arguments::{FightArgs, points, time_limit};
use crate::cli::failure::Failure;
use crate::cli::output::{Output, note};
use crate::content::Scenario;
use crate::content::wording::printable;
use crate::rules::units::Millis;
use crate::sim::merged;

/// Find the value of a field at which a goal holds, or of two fields at which two do
#[derive(Args)]
#[command(group = ArgGroup::new("goal").required(true).multiple(true), after_help = "\
Examples:
  fightlab tune knight my_troll.ron --vary 'Bog Troll.hitpoints' --win-rate 65 --write
  fightlab tune saber_duel --vary 'Saber Adept.hitpoints' --vary 'Fallen Master.hitpoints' --win-rate 65 --duration 45
  fightlab tune overnight_farm --vary Knight.damage_reduction --cannot-die

The answer is confirmed on dice that the search has not seen.
Exit status 1 means that the goal is out of reach, or lies between two steps of a formula.")]
pub struct TuneCommand {
    #[command(flatten)]
    fight: FightArgs,
    /// The field to turn, as in 'Bog Troll.hitpoints'; give two for two goals
    #[arg(long, value_name = "PATH", required = true)]
    vary: Vec<String>,
    /// Where to search, one for each --vary [default: the field's whole range]
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = number_range)]
    range: Vec<[f64; 2]>,
    /// Goal: the first team wins this percentage of the fights
    #[arg(long, value_name = "P", group = "goal", value_parser = percentage)]
    win_rate: Option<f64>,
    /// Goal: a fight lasts this long on average, in seconds, or 15m, 8h
    #[arg(long, value_name = "TIME", group = "goal", value_parser = time_limit)]
    duration: Option<Millis>,
    /// Goal: the first team eats this many pieces of food for each kill
    #[arg(long, value_name = "N", group = "goal")]
    food_per_kill: Option<f64>,
    /// Goal: the first team makes this many kills an hour
    #[arg(long, value_name = "N", group = "goal")]
    kills_per_hour: Option<f64>,
    /// Goal: this fighter, or else the first, provably cannot die, and only just
    #[arg(long, value_name = "NAME", group = "goal")]
    cannot_die: Option<Option<String>>,
    /// How far off the answer may be: points of a win rate, or percent of any other goal
    #[arg(long, value_name = "POINTS", default_value = "1", value_parser = points)]
    tolerance: f64,
    /// Save the answer in the file that it belongs to, with its comments intact
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    tool_args: ToolArgs,
}

fn percentage(text: &str) -> Result<f64, String> {
    let percent = text.trim_end_matches('%').parse::<f64>().ok().filter(|it| (0.0..=100.0).contains(it));
    percent.map(|percent| percent / 100.0).ok_or_else(|| "expected a percentage from 0 to 100".to_owned())
}

impl TuneCommand {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let scenario = self.fight.load()?.value;
        let fields = paired(&self.vary, self.range.clone())?;
        let tune = Tune { fields, goals: self.goals(&scenario), tolerance: self.tolerance };
        let mut task = tune.clone().start(&scenario)?;
        let files = self.write.then(|| WriteBack::find(&self.fight.names, &self.vary)).transpose()?;
        if self.win_rate.is_some_and(|rate| rate > 0.0 && rate < 0.01) {
            note("warning: --win-rate is a percentage, so 65 is 65%");
        }
        self.tool_args.run("Tuning", &mut task)?;
        let tuning = task.result().ok_or_else(|| Failure::input("no value was confirmed"))?.clone()?;
        let is_met = tuning.ending == TuneEnding::Met;
        let saved = files.map(|files| match is_met {
            true => files.save(tune, &scenario, &tuning, &self.tool_args.report.threads),
            false => Ok(vec!["Nothing was saved.".to_owned()]),
        });
        // A save that is refused ends the command, which must not say "Goal met" or write its chart.
        let saved = saved.transpose()?;
        let printed = self.tool_args.print(out, &task.findings(), || to_json(&tuning), || to_csv(&tuning));
        std::io::Write::flush(out).ok();
        saved.into_iter().flatten().for_each(|line| note(printable(&line)));
        match printed {
            // A reader that goes away must not turn a missed goal into a success.
            Ok(()) | Err(Failure::Output(_)) if !is_met => Err(Failure::Unmet),
            printed => printed,
        }
    }

    fn goals(&self, scenario: &Scenario) -> Vec<TuneGoal> {
        let figures = [
            (FightMeasure::WinRate, self.win_rate),
            (FightMeasure::Duration, self.duration.map(Millis::seconds)),
            (FightMeasure::FoodPerKill, self.food_per_kill),
            (FightMeasure::KillsPerHour, self.kills_per_hour),
        ];
        let first = || scenario.roster().first().map(|fighter| fighter.name.clone());
        let safety = self.cannot_die.clone().and_then(|name| name.or_else(first)).map(TuneGoal::CannotDie);
        figures
            .into_iter()
            .filter_map(|(measure, target)| Some(TuneGoal::Reach(measure, target?)))
            .chain(safety)
            .collect()
    }
}

fn to_json(tuning: &Tuning) -> Value {
    let trial = |trial: &Trial| {
        let values: Vec<_> = trial.values.iter().copied().map(json_number).collect();
        merged([json!(trial), json!({ "value": values[0], "values": values })])
    };
    let summary = json!({
        "ending": tuning.ending,
        "paths": tuning.fields.iter().map(|field| &field.path).collect::<Vec<_>>(),
        "nearest": tuning.answers().into_iter().map(trial).collect::<Vec<_>>(),
    });
    merged([trial(&tuning.best), summary])
}

fn to_csv(tuning: &Tuning) -> Vec<CsvRow> {
    let row = |trial: &Trial| {
        let values = tuning.fields.iter().zip(&trial.values);
        let row = values.fold(CsvRow::default(), |row, (field, &value)| row.with(&field.path, value));
        row.with("ending", tuning.ending).with_measurement(Some(&trial.measurement))
    };
    tuning.answers().into_iter().map(row).collect()
}
