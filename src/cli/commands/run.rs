//! `fightlab run`: one fight, blow by blow.

use std::sync::Arc;

use clap::Args;

use crate::cli::arguments::FightArgs;
use crate::cli::failure::Failure;
use crate::cli::output::Output;
use crate::content::Scenario;
use crate::sim::{self, Detail, Event, Fight, Plan};

/// Print one fight, blow by blow
#[derive(Args)]
#[command(after_help = "\
Examples:
  fightlab run knight bog_troll --seed 7
  fightlab run swamp_ambush --fight 4812 --explain
  fightlab run saber_adept trooper --set 'Trooper.hitpoints=500' --json")]
pub struct RunCommand {
    #[command(flatten)]
    fight: FightArgs,
    /// Which fight of the seed to play, as `sim` numbers them [default: 0, or a replay's own]
    #[arg(long = "fight", value_name = "N")]
    number: Option<u64>,
    /// Show the terms and dice behind each number
    #[arg(long)]
    explain: bool,
    /// Print an object a line, each with `t` and `event`
    #[arg(long)]
    json: bool,
}

impl RunCommand {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let mut scenario = self.fight.load()?.value;
        scenario.fight = self.number.unwrap_or(scenario.fight);
        let detail = if self.explain { Detail::Trace } else { Detail::Events };
        if !self.json {
            return print_fight(&scenario, detail, out);
        }
        play(&scenario, detail, |plan, event| out.json(&sim::to_json(plan, event)))?;
        Ok(())
    }
}

/// Plays a fight in the terminal.
pub(super) fn print_fight(scenario: &Scenario, detail: Detail, out: &mut Output) -> Result<(), Failure> {
    let fight = play(scenario, detail, |plan, event| {
        out.line(sim::log_line(plan, event))?;
        event.trace.iter().try_for_each(|step| out.line(format_args!("{:13}{step}", "")))
    })?;
    if let Some(ending) = fight.log_ending() {
        out.line(ending)?;
    }
    Ok(())
}

/// Prints as it plays, so that a fight of thirty days needs no more memory than one of a minute.
fn play(
    scenario: &Scenario,
    detail: Detail,
    mut print: impl FnMut(&Plan, &Event) -> std::io::Result<()>,
) -> Result<Fight, Failure> {
    let plan = Arc::new(Plan::new(scenario)?);
    let mut fight = Fight::new(plan.clone(), scenario.seed, scenario.fight, detail);
    while fight.outcome().is_none() {
        fight.step();
        fight.take_events().iter().try_for_each(|event| print(&plan, event))?;
    }
    Ok(fight)
}
