//! `fightlab sim`: statistics over many fights.

mod summary;

use std::io;

use clap::Args;

use crate::analysis::sampling::FighterReport;
use crate::analysis::stats::{Estimate, Rate};
use crate::analysis::text::{amount, grouped, percent_within, time};
use crate::analysis::{Enough, Report, Sampler, Totals};
use crate::cli::arguments::{FightArgs, fights, points};
use crate::cli::failure::Failure;
use crate::cli::output::{Output, Verbosity, note};
use crate::cli::table::Cell;
use crate::cli::threads::Threads;

/// Without `-n` or `--precision`: this many fights, or fewer if they are so long that they take this many swings.
const USUAL: Enough = Enough::fights(10_000).or_work(50_000_000);

/// Play many fights: who wins, how long it takes, and what each fighter does
#[derive(Args)]
#[command(after_help = "\
Examples:
  fightlab sim knight bog_troll -n 100000
  fightlab sim swamp_ambush --precision 0.5 --json
  fightlab sim knight hill_brute --time-limit 8h -n 200 --csv

Ctrl-C prints the figures so far.")]
pub struct SimCommand {
    #[command(flatten)]
    fight: FightArgs,
    /// The fights to play; with --precision, the most [default: 10000, or fewer of very long ones]
    #[arg(short = 'n', long, value_name = "N", value_parser = fights)]
    fights: Option<u64>,
    /// Play until every win, draw and timeout rate is known to within this many points
    #[arg(long, value_name = "POINTS", value_parser = points)]
    precision: Option<f64>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    verbosity: Verbosity,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a row for each fighter
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl SimCommand {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let plan = self.fight.plan()?;
        let enough = match (self.fights, self.precision) {
            (None, None) => USUAL,
            (fights, margin) => Enough { fights: fights.unwrap_or(u64::MAX), margin, work: None },
        };
        let mut sampler = Sampler::new(plan.clone(), plan.scenario.seed, enough, Totals::new(&plan));
        let finished = self.threads.start()?.run("Playing", &mut sampler);
        let report = Report::new(&sampler);
        if report.fights == 0 {
            return Err(Failure::input("stopped before any fight was counted"));
        } else if !finished {
            note(format_args!("Stopped after {} fights.", grouped(report.fights)));
        } else if self
            .precision
            .is_some_and(|margin| sampler.outcomes().rates().any(|rate| rate.margin() > margin))
        {
            note("warning: -n ended the run before it reached --precision");
        }
        Ok(match self {
            Self { json: true, .. } => out.json(&report),
            Self { csv: true, .. } => print_csv(&report, out),
            _ => summary::print(&plan.scenario.name, &report, self.verbosity, out),
        }?)
    }
}

/// A mean of each fighter: its heading, its key in CSV, its value if it has one, and how that is shown.
struct MeanColumn(
    &'static str,
    &'static str,
    fn(&FighterReport) -> Option<f64>,
    fn(f64, &Report, &FighterReport) -> String,
);

const PER_FIGHT: [MeanColumn; 11] = [
    MeanColumn("DPS", "dps", |it| Some(it.dps), plain),
    MeanColumn("attacks", "attacks", |it| Some(it.attacks), plain),
    MeanColumn("hit rate", "hit_rate", |it| it.hit_rate, hit_rate),
    MeanColumn("dealt", "damage_dealt", |it| Some(it.damage_dealt), plain),
    MeanColumn("overkill", "overkill", |it| Some(it.overkill), plain),
    MeanColumn("taken", "damage_taken", |it| Some(it.damage_taken), plain),
    MeanColumn("healed", "healed", |it| Some(it.healed), plain),
    MeanColumn("food", "food_eaten", |it| Some(it.food_eaten), plain),
    MeanColumn("kills", "kills", |it| Some(it.kills), plain),
    MeanColumn("time a kill", "time_per_kill", |it| it.time_per_kill, |seconds, _, _| time(seconds)),
    MeanColumn("deaths", "deaths", |it| Some(it.deaths), plain),
];

fn plain(mean: f64, _: &Report, _: &FighterReport) -> String {
    amount(mean)
}

fn hit_rate(share: f64, report: &Report, fighter: &FighterReport) -> String {
    let [count, trials] =
        [fighter.hits, fighter.attacks].map(|mean| (mean * report.fights as f64).round() as u64);
    percent_within(share, Rate { count, trials }.interval())
}

/// An hourly figure of each fighter: its heading, its keys in CSV with those of its interval, and the figure.
struct HourlyColumn(&'static str, [&'static str; 3], fn(&FighterReport) -> Estimate);

macro_rules! hourly {
    ($heading:literal, $key:literal, $field:ident) => {
        HourlyColumn($heading, [$key, concat!($key, "_low"), concat!($key, "_high")], |it| it.hourly.$field)
    };
}

const PER_HOUR: [HourlyColumn; 6] = [
    hourly!("kills", "kills_per_hour", kills),
    hourly!("food", "food_per_hour", food),
    hourly!("wear", "wear_per_hour", wear),
    hourly!("XP", "xp_per_hour", total_xp),
    hourly!("gold", "gold_per_hour", gold),
    hourly!("slayer coins", "slayer_coins_per_hour", slayer_coins),
];

fn print_csv(report: &Report, out: &mut Output) -> io::Result<()> {
    let row = |fighter: &FighterReport| {
        let ([win_low, win_high], [death_low, death_high]) =
            (report.win_rate_ci[fighter.team], fighter.death_rate_ci);
        let stopped = &fighter.damage_stopped;
        let figures = [
            ("fights", report.fights as f64),
            ("win_rate", report.win_rate[fighter.team]),
            ("win_rate_low", win_low),
            ("win_rate_high", win_high),
            ("draw_rate", report.draw_rate),
            ("timeout_rate", report.timeout_rate),
            ("duration", report.duration.mean),
            ("death_rate", fighter.death_rate),
            ("death_rate_low", death_low),
            ("death_rate_high", death_high),
            ("hits", fighter.hits),
            ("stopped_by_resistance", stopped.resistance),
            ("stopped_by_armor", stopped.armor),
            ("stopped_by_reduction", stopped.reduction),
            ("stopped_by_barrier", stopped.barrier),
        ];
        let mut cells: Vec<(_, Cell)> = vec![
            ("name", fighter.name.as_str().into()),
            ("team", report.teams[fighter.team].as_str().into()),
        ];
        cells.extend(figures.map(|(key, figure)| (key, figure.into())));
        cells.extend(PER_FIGHT.iter().map(|MeanColumn(_, key, value, _)| (*key, value(fighter).into())));
        cells.extend(
            PER_HOUR.iter().map(|HourlyColumn(_, keys, figure)| (keys[0], figure(fighter).value.into())),
        );
        cells.push(("incomplete", Cell::Text(report.incomplete.join("; "))));
        for HourlyColumn(_, [_, low, high], figure) in &PER_HOUR {
            cells.extend([*low, *high].into_iter().zip(figure(fighter).ci.map(Cell::from)));
        }
        let terms = [
            ("time_limit", report.time_limit),
            ("time_on_field", fighter.time_on_field),
            ("dps_on_field", fighter.dps_on_field),
            ("lost_with_maximum", fighter.lost_with_maximum),
        ];
        cells.extend(terms.map(|(key, figure)| (key, figure.into())));
        cells
    };
    out.keyed_csv(report.combatants.iter().map(row))
}
