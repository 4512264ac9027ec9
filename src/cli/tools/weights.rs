//! `fightlab weights`: which of a fighter's stats moves the result most.

use clap::Args;
use serde_json::{Value, json};

use super::{CsvRow, ToolArgs, json_number};
use crate::analysis::tools::weights::{Weight, WeightsRequest};
use crate::analysis::tools::{FightMeasure, Tool};
use crate::cli::arguments::{FightArgs, fights, measure};
use crate::cli::failure::Failure;
use crate::cli::output::Output;
use crate::sim::merged;

/// Show which of a fighter's stats moves the result most, per point
#[derive(Args)]
#[command(after_help = "\
Examples:
  fightlab weights saber_duel
  fightlab weights knight bog_troll --fighter 'Bog Troll' --measure duration --plot weights.svg
  fightlab weights trooper dock_brawler --step 1 --csv

Each stat is raised by a tenth of itself, or as far as a step or a limit of its formula calls for, and the same
fights are played again on the same dice. A stat that changes nothing in any of them scores exactly 0.")]
pub struct WeightsCommand {
    #[command(flatten)]
    fight: FightArgs,
    /// Whose stats to weigh [default: the first fighter]
    #[arg(long, value_name = "NAME")]
    fighter: Option<String>,
    /// The first team's result to weigh them by [default: win-rate, or kills-per-hour of an enemy that respawns]
    #[arg(long, value_name = "RESULT", value_parser = measure())]
    measure: Option<FightMeasure>,
    /// Raise every stat by just this many points
    #[arg(long, value_name = "POINTS", value_parser = clap::value_parser!(u32).range(1..))]
    step: Option<u32>,
    /// The fights for each stat that has no exact answer [default: 10000, or fewer of long ones]
    #[arg(short = 'n', long, value_name = "N", value_parser = fights)]
    fights: Option<u64>,
    #[command(flatten)]
    tool_args: ToolArgs,
}

impl WeightsCommand {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let scenario = self.fight.load()?.value;
        let measure = self.measure.unwrap_or_else(|| FightMeasure::suiting(&scenario));
        let request =
            WeightsRequest { fighter: self.fighter, measure, points: self.step, fights: self.fights };
        let mut job = request.start(&scenario)?;
        self.tool_args.run("Weighing", &mut job)?;
        let fighter = job.fighter().ok_or_else(|| Failure::input("no stat was weighed"))?;
        let (weights, figure) = (job.weights(), job.figure());
        let json = || {
            let found = json!({
                "fighter": fighter,
                "measure": measure,
                "result": figure.map(|it| it.value),
                "result_ci": figure.map(|it| it.ci),
                "weights": weights.iter().copied().map(to_json).collect::<Vec<_>>(),
            });
            merged([json!(job.terms()), found])
        };
        let csv = || weights.iter().map(|weight| to_csv(weight).with_terms(job.terms())).collect();
        self.tool_args.print(out, &job.findings(), json, csv)
    }
}

fn to_json(weight: &Weight) -> Value {
    json!({
        "stat": weight.stat,
        "path": weight.field.path,
        "value": json_number(weight.field.value),
        "step": json_number(weight.step),
        "fights": weight.change.fights,
        "change": weight.change.value,
        "change_ci": weight.change.ci,
        "per_point": weight.per_point.value,
        "per_point_ci": weight.per_point.ci,
        "dead": weight.is_dead,
        "remark": weight.remark(),
    })
}

fn to_csv(weight: &Weight) -> CsvRow {
    CsvRow::default()
        .with("stat", &weight.stat)
        .with("value", weight.field.value)
        .with("step", weight.step)
        .with("fights", weight.change.fights)
        .with_figure("change", weight.change)
        .with_figure("per_point", weight.per_point)
        .with("dead", weight.is_dead)
        .with("remark", weight.remark())
}
