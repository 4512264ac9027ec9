//! `fightlab sim`: statistics over many fights.

use std::io;

use clap::Args;

use super::arguments::{FightArgs, fights, points};
use super::output::{Verbosity, note};
use super::table::Cell;
use super::work::Threads;
use super::{Failure, Output};
use crate::analysis::report::{ByName, FighterReport};
use crate::analysis::text::{amount, grouped, percent, time};
use crate::analysis::{Enough, Report, Sampler, Totals};

/// Without `-n` or `--precision`: this many fights, or fewer if they are so long that they take this many swings.
const USUAL: Enough = Enough::fights(10_000).or_work(50_000_000);
/// The terminal shows no more fighters than this. `--csv` and `--json` have them all.
pub(super) const MOST_SHOWN: usize = 24;

/// Play many fights: who wins, how long it takes, and what each fighter does
#[derive(Args)]
#[command(after_help = "\
Examples:
  fightlab sim knight bog_troll -n 100000
  fightlab sim swamp_ambush --precision 0.5 --json
  fightlab sim knight hill_brute --time-limit 8h -n 200 --csv

Ctrl-C prints the figures so far.")]
pub(super) struct Sim {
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

impl Sim {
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
            _ => print(&plan.scenario.name, &report, self.verbosity, out),
        }?)
    }
}

fn print(title: &str, report: &Report, verbosity: Verbosity, out: &mut Output) -> io::Result<()> {
    let title = if title.is_empty() { report.teams.join(" vs ") } else { title.to_owned() };
    out.line(format_args!(
        "{title}: {} fights, seed {}, with 95% intervals",
        grouped(report.fights),
        report.seed
    ))?;
    out.line("")?;
    let wins = report.teams.iter().zip(&report.win_rate).map(|(team, &rate)| (format!("{team} wins"), rate));
    let others = [("Draws".to_owned(), report.draw_rate), ("Timeouts".to_owned(), report.timeout_rate)];
    out.columns(wins.chain(others).map(|(name, rate)| [name, report.rate(rate).to_string()]))?;
    if let Some(reason) = &report.timeout_reason {
        out.line(format_args!(" Time ran out because {reason}."))?;
    }
    out.lengths(&report.duration)?;
    let shown = &report.combatants[..report.combatants.len().min(verbosity.most(MOST_SHOWN))];
    print_table("Per fight", shown, &PER_FIGHT, out)?;
    print_table("Per hour", shown, &PER_HOUR, out)?;
    for fighter in shown {
        out.heading(&fighter.name)?;
        out.columns(
            details(report, fighter)
                .into_iter()
                .filter(|(_, text)| !text.is_empty())
                .map(|(name, text)| [name.to_owned(), text]),
        )?;
    }
    if report.combatants.len() > shown.len() {
        out.heading(format_args!(
            "{} more fighters are in --csv and --json.",
            report.combatants.len() - shown.len()
        ))?;
    }
    out.heading("Fights to watch: give `run` or the window the same arguments, and")?;
    out.columns(
        report
            .notable
            .named()
            .map(|(name, fight)| [name.to_owned(), format!("--fight {}", fight.fight), fight.result()]),
    )?;
    out.incomplete(&report.incomplete)
}

/// A figure of each fighter: its heading, its key in CSV, its value if it has one, and how that is shown.
struct Column(&'static str, &'static str, fn(&FighterReport) -> Option<f64>, fn(f64) -> String);

const PER_FIGHT: [Column; 11] = [
    Column("DPS", "dps", |it| Some(it.dps), amount),
    Column("attacks", "attacks", |it| Some(it.attacks), amount),
    Column("hit rate", "hit_rate", |it| it.hit_rate, percent),
    Column("dealt", "damage_dealt", |it| Some(it.damage_dealt), amount),
    Column("overkill", "overkill", |it| Some(it.overkill), amount),
    Column("taken", "damage_taken", |it| Some(it.damage_taken), amount),
    Column("healed", "healed", |it| Some(it.healed), amount),
    Column("food", "food_eaten", |it| Some(it.food_eaten), amount),
    Column("kills", "kills", |it| Some(it.kills), amount),
    Column("time a kill", "time_per_kill", |it| it.time_per_kill, time),
    Column("deaths", "deaths", |it| Some(it.deaths), amount),
];

const PER_HOUR: [Column; 6] = [
    Column("kills", "kills_per_hour", |it| Some(it.per_hour.kills), amount),
    Column("food", "food_per_hour", |it| Some(it.per_hour.food), amount),
    Column("wear", "wear_per_hour", |it| Some(it.per_hour.wear), amount),
    Column("XP", "xp_per_hour", |it| Some(it.per_hour.xp.values().fold(0.0, |sum, xp| sum + xp)), amount),
    Column("gold", "gold_per_hour", |it| Some(it.per_hour.gold), amount),
    Column("slayer coins", "slayer_coins_per_hour", |it| Some(it.per_hour.slayer_coins), amount),
];

/// Leaves out the columns in which nobody has anything.
fn print_table(
    title: &str,
    fighters: &[FighterReport],
    columns: &[Column],
    out: &mut Output,
) -> io::Result<()> {
    let is_used = |Column(heading, _, value, _): &&Column| {
        *heading == "kills" || fighters.iter().filter_map(value).any(|value| value != 0.0)
    };
    let columns: Vec<_> = columns.iter().filter(is_used).collect();
    let header: Vec<_> = std::iter::once(title).chain(columns.iter().map(|column| column.0)).collect();
    out.line("")?;
    out.table(
        &header,
        fighters.iter().map(|fighter| {
            let figures =
                columns.iter().map(|Column(_, _, value, show)| value(fighter).map_or("-".to_owned(), show));
            std::iter::once(fighter.name.clone()).chain(figures).collect()
        }),
    )
}

fn details(report: &Report, fighter: &FighterReport) -> [(&'static str, String); 9] {
    fn list<'a>(figures: impl IntoIterator<Item = (&'a str, f64)>, show: fn(f64) -> String) -> String {
        let mut figures: Vec<_> = figures.into_iter().filter(|&(_, figure)| figure != 0.0).collect();
        figures.sort_by(|a, b| b.1.total_cmp(&a.1));
        figures
            .iter()
            .map(|&(name, figure)| format!("{name} {}", show(figure)))
            .collect::<Vec<_>>()
            .join(", ")
    }
    let by_name =
        |figures: &ByName, show| list(figures.iter().map(|(name, &figure)| (name.as_str(), figure)), show);
    let (stopped, hourly) = (&fighter.damage_stopped, &fighter.per_hour);
    let defences = [
        ("resistance", stopped.resistance),
        ("armour", stopped.armor),
        ("reduction", stopped.reduction),
        ("barrier", stopped.barrier),
    ];
    let killers = fighter
        .killed_by
        .iter()
        .take(5)
        .map(|killer| format!("{}'s {} {}", killer.name, killer.source, percent(killer.share)));
    [
        ("fights it died in", report.rate(fighter.death_rate).to_string()),
        ("killed by", killers.collect::<Vec<_>>().join(", ")),
        ("damage by source", by_name(&fighter.damage_by_source, amount)),
        ("damage stopped", list(defences, amount)),
        ("status uptime", by_name(&fighter.status_uptime, percent)),
        ("spent an hour", by_name(&hourly.spent, amount)),
        ("XP an hour", by_name(&hourly.xp, amount)),
        ("loot an hour", by_name(&hourly.loot, amount)),
        ("lost an hour", by_name(&hourly.lost, amount)),
    ]
}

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
        cells.extend(
            PER_FIGHT.iter().chain(&PER_HOUR).map(|Column(_, key, value, _)| (*key, value(fighter).into())),
        );
        cells.push(("incomplete", Cell::Text(report.incomplete.join("; "))));
        cells
    };
    out.keyed_csv(report.combatants.iter().map(row))
}
