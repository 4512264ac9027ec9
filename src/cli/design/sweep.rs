//! `fightlab sweep`: a result against one or two fields.

use clap::Args;
use serde_json::{Value, json};

use super::{Delivery, Record, json_number, paired};
use crate::analysis::design::sweep::{self, Axis};
use crate::analysis::design::{Measure, Survey, Tool};
use crate::cli::arguments::{FightArgs, fights};
use crate::cli::{Failure, Output};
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
pub(in crate::cli) struct Sweep {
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
    #[arg(long, value_name = "RESULT")]
    measure: Option<Measure>,
    /// The fights at each point that has no exact answer [default: 5000, or 2000 in a heat map, or fewer of
    /// long ones]
    #[arg(short = 'n', long, value_name = "N", value_parser = fights)]
    fights: Option<u64>,
    #[command(flatten)]
    delivery: Delivery,
}

impl Sweep {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let scenario = self.fight.load()?.value;
        let fields =
            paired(&self.vary, self.range)?.into_iter().map(|(path, it)| (path, it.unwrap_or_default()));
        let measure = self.measure.unwrap_or_else(|| Measure::suiting(&scenario));
        let mut survey = sweep::Sweep::start(&scenario, &fields.collect::<Vec<_>>(), measure, self.fights)?;
        self.delivery.run("Sweeping", &mut survey)?;
        self.delivery.deliver(out, &survey.digest(), || to_json(&survey), || to_csv(&survey))
    }
}

fn to_json(survey: &Survey<sweep::Sweep>) -> Value {
    let sweep = survey.study();
    let value = |(axis, place): (&Axis, usize)| match &axis.numbers {
        Some(numbers) => json_number(numbers[place]),
        None => json!(axis.values[place]),
    };
    let points = survey.findings().map(|(part, finding)| {
        let values: Vec<_> = sweep.axes.iter().zip(sweep.places(part)).map(value).collect();
        let found =
            finding.as_ref().map_or_else(|refusal| json!({ "error": refusal.0 }), |reading| json!(reading));
        merged([found, json!({ "value": values[0], "values": values })])
    });
    let paths: Vec<_> = sweep.axes.iter().map(|axis| &axis.path).collect();
    json!({ "paths": paths, "measure": sweep.measure, "points": points.collect::<Vec<_>>() })
}

fn to_csv(survey: &Survey<sweep::Sweep>) -> Vec<Record> {
    let sweep = survey.study();
    let add = |record: Record, (axis, place): (&Axis, usize)| match &axis.numbers {
        Some(numbers) => record.with(&axis.path, numbers[place]),
        None => record.with(&axis.path, axis.values[place].as_str()),
    };
    let records = survey.findings().map(|(part, finding)| {
        sweep
            .axes
            .iter()
            .zip(sweep.places(part))
            .fold(Record::default(), add)
            .with_reading(finding.as_ref().ok())
    });
    records.collect()
}
