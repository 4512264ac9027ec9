//! `fightlab sweep`: a result against one or two fields.

use clap::Args;
use serde_json::{Value, json};

use super::{CsvRow, ToolArgs, json_number, paired};
use crate::analysis::tools::sweep::Sweep;
use crate::analysis::tools::{FightMeasure, StudyJob, Tool};
use crate::cli::arguments::{FightArgs, fights, measure};
use crate::cli::failure::Failure;
use crate::cli::output::Output;
use crate::sim::merged;

/// Chart a result against one field as a curve, or against two as a heat map
#[derive(Args)]
#[command(after_help = "\
Examples:
  fightlab sweep knight bog_troll --vary 'Bog Troll.hitpoints' --range 400..2000 --plot troll.svg
  fightlab sweep saber_duel --vary 'Saber Adept.skills.saber' --range 70..110 --measure dps
  fightlab sweep saber_duel --vary 'Saber Adept.strength' --range 60..120:12 --vary 'Saber Adept.hitpoints'
  fightlab sweep knight bog_troll --vary Knight.style --range Stab,Slash,Block --csv

Every point is played on the same dice. Ctrl-C prints the points so far.")]
pub struct SweepCommand {
    #[command(flatten)]
    fight: FightArgs,
    /// The field to turn, as in 'Bog Troll.hitpoints' or rulings.reading; give two for a heat map
    #[arg(long, value_name = "PATH", required = true)]
    vary: Vec<String>,
    /// Its values, one for each --vary: A..B, A..B:STEP or a list with commas [default: those around its own,
    /// or every choice]
    #[arg(long, visible_alias = "values", value_name = "A..B", allow_hyphen_values = true)]
    range: Vec<String>,
    /// The first team's result to chart [default: win-rate, or kills-per-hour of an enemy that respawns]
    #[arg(long, value_name = "RESULT", value_parser = measure())]
    measure: Option<FightMeasure>,
    /// The fights at each point that has no exact answer [default: 5000, or 2000 in a heat map, or fewer of
    /// long ones]
    #[arg(short = 'n', long, value_name = "N", value_parser = fights)]
    fights: Option<u64>,
    #[command(flatten)]
    tool_args: ToolArgs,
}

impl SweepCommand {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let scenario = self.fight.load()?.value;
        let fields =
            paired(&self.vary, self.range)?.into_iter().map(|(path, it)| (path, it.unwrap_or_default()));
        let measure = self.measure.unwrap_or_else(|| FightMeasure::suiting(&scenario));
        let mut job = Sweep::start(&scenario, &fields.collect::<Vec<_>>(), measure, self.fights)?;
        self.tool_args.run("Sweeping", &mut job)?;
        self.tool_args.print(out, &job.findings(), || to_json(&job), || to_csv(&job))
    }
}

/// The path of each field that was varied, with its value at a point.
fn values_at(sweep: &Sweep, part: usize) -> impl Iterator<Item = (&String, Value)> {
    sweep.axes.iter().zip(sweep.places(part)).map(|(axis, place)| match &axis.numbers {
        Some(numbers) => (&axis.path, json_number(numbers[place])),
        None => (&axis.path, json!(axis.values[place])),
    })
}

fn to_json(job: &StudyJob<Sweep>) -> Value {
    let sweep = job.study();
    let points = job.outputs().map(|(part, output)| {
        let values: Vec<_> = values_at(sweep, part).map(|(_, value)| value).collect();
        let found = output.as_ref().map_or_else(|refusal| json!({ "error": refusal.0 }), |it| json!(it));
        merged([found, json!({ "value": values[0], "values": values })])
    });
    let paths: Vec<_> = sweep.axes.iter().map(|axis| &axis.path).collect();
    json!({ "paths": paths, "measure": sweep.measure, "points": points.collect::<Vec<_>>() })
}

fn to_csv(job: &StudyJob<Sweep>) -> Vec<CsvRow> {
    let rows = job.outputs().map(|(part, output)| {
        let row = values_at(job.study(), part).fold(CsvRow::default(), |row, (path, it)| row.with(path, it));
        row.with_measurement(output.as_ref().ok())
    });
    rows.collect()
}
