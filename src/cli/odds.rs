//! `fightlab odds`: exact chances where there are any, and whether anyone can die.

use std::io;

use clap::Args;

use super::arguments::{FightArgs, fights};
use super::output::note;
use super::sim::MOST_SHOWN;
use super::table::Cell;
use super::work::Threads;
use super::{Failure, Output};
use crate::analysis::Enough;
use crate::analysis::odds::{Effort, FighterOdds, Odds, Oddsmaker, Survival};
use crate::analysis::survival::WorstCase;
use crate::analysis::text::{amount, grouped, time};

/// The bars of a swing's histogram.
const BARS: usize = 10;

/// Exact chances and distributions, and whether death is possible
#[derive(Args)]
#[command(after_help = "\
Examples:
  fightlab odds ember_drake trooper
  fightlab odds overnight_farm --set 'Knight.damage_reduction=0'
  fightlab odds knight hill_brute --time-limit 8h
  fightlab odds knight bog_troll --set 'Bog Troll.respawn=3' --time-limit 8h --json

Where no exact answer exists it samples, and says why. \"Cannot die\" is always a proof, and holds up to the \
time limit: give --time-limit for a longer horizon, against an enemy that respawns.")]
pub(super) struct ShowOdds {
    #[command(flatten)]
    fight: FightArgs,
    /// The fights to play if it must sample [default: until ±0.5 point, or about two seconds' work]
    #[arg(short = 'n', long, value_name = "N", value_parser = fights)]
    fights: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a row for each fighter
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl ShowOdds {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let plan = self.fight.plan()?;
        let enough = self.fights.map_or(Effort::THOROUGH.enough, Enough::fights);
        let mut maker = Oddsmaker::new(plan.clone(), Effort { enough, ..Effort::THOROUGH });
        if !self.threads.start()?.run("Working out", &mut maker) {
            if !maker.has_figures() {
                return Err(Failure::input("stopped before there were any figures"));
            }
            note("Stopped early: these are the figures so far.");
        }
        Ok(match self {
            Self { json: true, .. } => out.json(&maker.report()),
            Self { csv: true, .. } => print_csv(&maker.report(), out),
            _ => print(&maker, out),
        }?)
    }
}

fn print(maker: &Oddsmaker, out: &mut Output) -> io::Result<()> {
    let (plan, odds) = (maker.plan(), maker.report_on(maker.members().take(MOST_SHOWN)));
    let title =
        if plan.scenario.name.is_empty() { odds.teams.join(" vs ") } else { plan.scenario.name.clone() };
    match odds.fights.zip(odds.reason.as_ref()) {
        None => out.line(format_args!("{title}: exact odds"))?,
        Some((fights, reason)) => {
            out.line(format_args!(
                "{title}: {} fights, seed {}, with 95% intervals",
                grouped(fights),
                odds.seed
            ))?;
            out.line(format_args!("Sampled, because {reason}."))?;
        }
    }
    out.line("")?;
    out.columns(odds.outcomes().map(|(name, chance)| [name, chance.to_string()]))?;
    if let Some(reason) = &odds.timeout_reason {
        out.line(format_args!(" Time ran out because {reason}."))?;
    }
    out.lengths(&odds.duration)?;
    for fighter in &odds.combatants {
        print_fighter(fighter, &time(odds.time_limit), out)?;
    }
    if let hidden @ 1.. = plan.fighters.len() - odds.combatants.len() {
        out.heading(format_args!("{hidden} more, with each copy of a member, are in --csv and --json."))?;
    }
    out.incomplete(&odds.incomplete)
}

fn print_fighter(fighter: &FighterOdds, horizon: &str, out: &mut Output) -> io::Result<()> {
    let FighterOdds { name, survival, survival_reason: reason, .. } = fighter;
    out.heading(match survival {
        Survival::CannotDie => format!("{name} cannot die in {horizon}: {reason}."),
        Survival::CanDie => format!("{name} can die in {horizon}."),
        Survival::Unproven => format!("{name} was not seen to die in {horizon}, but may: {reason}."),
    })?;
    let first_death =
        fighter.first_death.map(|number| ("first dies in".to_owned(), format!("--fight {number}")));
    let facts = fighter.survival_facts(horizon).chain(first_death).chain(fighter.attack_facts());
    out.columns(facts.map(<[String; 2]>::from))?;
    let harm = fighter.hit.above(0);
    if harm.least() != harm.most() {
        out.histogram(&harm.bins(BARS), amount)?;
    }
    fighter.worst_case.iter().try_for_each(|case| print_worst_case(case, out))
}

fn print_worst_case(case: &WorstCase, out: &mut Output) -> io::Result<()> {
    let earlier = case.earlier_hits();
    let left_out = (earlier > 0).then(|| vec![format!("({} earlier hits)", grouped(earlier))]);
    let rows = case.last_hits.iter().map(|hits| {
        let counts = [hits.damage as u64, hits.times, hits.food_eaten as u64, hits.hitpoints as u64];
        std::iter::once(hits.attack.clone()).chain(counts.map(grouped)).chain([time(hits.time)]).collect()
    });
    out.line("")?;
    out.table(&["At worst", "damage", "times", "food", "HP left", "by"], left_out.into_iter().chain(rows))
}

fn print_csv(odds: &Odds, out: &mut Output) -> io::Result<()> {
    let row = |fighter: &FighterOdds| {
        let ([win_low, win_high], [death_low, death_high]) =
            (odds.win_rate_ci[fighter.team], fighter.death_rate_ci);
        let whole = |number: Option<i64>| Cell::from(number.map(|number| number as f64));
        let (kill, food) = (fighter.time_to_kill.as_ref(), fighter.food.as_ref());
        vec![
            ("name", fighter.name.as_str().into()),
            ("team", odds.teams[fighter.team].as_str().into()),
            ("method", Cell::Text(odds.method.to_string())),
            ("reason", Cell::Text(odds.reason.clone().unwrap_or_default())),
            ("fights", odds.fights.map(|fights| fights as f64).into()),
            ("win_rate", odds.win_rate[fighter.team].into()),
            ("win_rate_low", win_low.into()),
            ("win_rate_high", win_high.into()),
            ("draw_rate", odds.draw_rate.into()),
            ("timeout_rate", odds.timeout_rate.into()),
            ("duration", odds.duration.mean.into()),
            ("can_die", Cell::Text(fighter.can_die.to_string())),
            ("survival_reason", fighter.survival_reason.as_str().into()),
            ("death_rate", fighter.death_rate.into()),
            ("death_rate_low", death_low.into()),
            ("death_rate_high", death_high.into()),
            ("largest_hit", whole(fighter.largest_hit.as_ref().map(|hit| hit.damage))),
            ("safe_damage_reduction", whole(fighter.safe_damage_reduction)),
            ("safe_hitpoints", whole(fighter.safe_hitpoints)),
            ("food_per_hour", food.map(|food| food.per_hour).into()),
            ("food_lasts", food.and_then(|food| food.lasts).into()),
            ("mean_hit", fighter.hit.mean().into()),
            ("max_hit", whole(fighter.hit.most())),
            ("time_to_kill", kill.map(|kill| kill.times.mean).into()),
            ("incomplete", Cell::Text(odds.incomplete.join("; "))),
        ]
    };
    out.keyed_csv(odds.combatants.iter().map(row))
}
