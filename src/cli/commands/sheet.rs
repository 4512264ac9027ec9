//! `fightlab sheet`: a combatant's derived stats, each with its formula.

use clap::Args;

use crate::analysis::lints::lints_alone;
use crate::analysis::sheet::{MatchUp, SheetReport};
use crate::analysis::text::incomplete_lines;
use crate::cli::arguments::{Changes, warn};
use crate::cli::failure::Failure;
use crate::cli::output::{Output, Verbosity};
use crate::content::{self, Combatant, Scenario};
use crate::rules::trace::TraceStep;
use crate::sim::{Plan, Who};

/// Of the steps on the way to a table's figures, so that a sheet with a match-up fits on a screen.
const MOST_STEPS: usize = 3;

/// Print a combatant's derived stats, each with its formula
#[derive(Args)]
#[command(after_help = "\
Examples:
  fightlab sheet knight
  fightlab sheet knight --against hill_brute --set 'Knight.rules.style=Stab'")]
pub struct SheetCommand {
    /// A path or a bundled name
    combatant: String,
    /// Also show the match-up with this opponent: hit chances, max hits and damage a second
    #[arg(long, value_name = "COMBATANT")]
    against: Option<String>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    verbosity: Verbosity,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl SheetCommand {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let one =
            |name| content::load_combatant(name).map(|loaded| Combatant { count: None, ..loaded.value });
        let own = one(&self.combatant)?;
        let scenario = if let Some(name) = &self.against {
            let mut scenario = Scenario::versus(vec![own, one(name)?]);
            self.changes.apply(&mut scenario)?;
            scenario
        } else {
            let scenario = self.changes.make_alone(own)?;
            scenario.combatants().take(1).for_each(|own| warn(&lints_alone(own), own));
            scenario
        };
        let plan = Plan::new(&scenario)?;
        let opponent = plan.roster().last().filter(|_| self.against.is_some());
        let report = SheetReport::of(&plan, Who(0), opponent);
        Ok(if self.json { out.json(&report) } else { print(&report, self.verbosity, out) }?)
    }
}

fn print(report: &SheetReport, verbosity: Verbosity, out: &mut Output) -> std::io::Result<()> {
    let SheetReport { name, rules, hitpoints, min_hit, max_hit, attack_interval, .. } = report;
    let verdict = match &report.against {
        Some(it) => {
            let is_partial = it.dealt.leaves_out_effects || it.taken.leaves_out_effects;
            let terms = if is_partial { " at first, without effects" } else { "" };
            format!(
                "deals {:.2} damage a second to {}, and takes {:.2}{terms}",
                it.dealt.dps, it.name, it.taken.dps
            )
        }
        None => format!("has {hitpoints} HP, and hits for {min_hit} to {max_hit} every {attack_interval} s"),
    };
    out.line(format_args!("{name} ({rules:?} rules) {verdict}."))?;
    let mut rows = vec![
        ("hitpoints", report.hitpoints.to_string()),
        ("attack interval", format!("{} s", report.attack_interval)),
        ("min hit", report.min_hit.to_string()),
        ("max hit", report.max_hit.to_string()),
        ("damage reduction", format!("{}%", report.damage_reduction)),
    ];
    let mut add = |name, value: Option<String>| rows.extend(value.map(|value| (name, value)));
    let number = |value: Option<i64>| value.map(|value| value.to_string());
    add("accuracy", number(report.accuracy));
    add("melee evasion", number(report.evasion.map(|evasion| evasion.melee)));
    add("ranged evasion", number(report.evasion.map(|evasion| evasion.ranged)));
    add("magic evasion", number(report.evasion.map(|evasion| evasion.magic)));
    add("combat level", number(report.combat_level));
    add("armour class", number(report.armor_class));
    add("STR", number(report.stats.map(|stats| stats.strength)));
    add("INT", number(report.stats.map(|stats| stats.intelligence)));
    add("AGI", number(report.stats.map(|stats| stats.agility)));
    add("END", number(report.stats.map(|stats| stats.endurance)));
    add("points left", number(report.points_left));
    add("dodge", report.dodge_chance.map(percent));
    add("block", report.block_chance.map(percent));
    add("summon max hit", number(report.summon_max_hit));
    let resistances = report.resistances.iter().map(|(element, share)| format!("{element} {share}%"));
    add("resistances", resistances.reduce(|all, one| format!("{all}, {one}")));
    print_rows(&rows, &report.trace, verbosity, out)?;
    if let Some(against) = &report.against {
        print_match_up(&format!("Against {}", against.name), &against.dealt, verbosity, out)?;
        print_match_up(&format!("From {}", against.name), &against.taken, verbosity, out)?;
    }
    incomplete_lines(&report.incomplete).iter().try_for_each(|line| out.line(line))
}

/// Prints each stat with the steps that bear its name, and then the steps on the way to them.
fn print_rows(
    rows: &[(&str, String)],
    trace: &[TraceStep],
    verbosity: Verbosity,
    out: &mut Output,
) -> std::io::Result<()> {
    out.columns(rows.iter().map(|(name, value)| {
        let formulas: Vec<_> =
            trace.iter().filter(|step| step.name == *name).map(|step| step.formula.as_str()).collect();
        [name.to_string(), value.clone(), formulas.join(", then ")]
    }))?;
    let others = trace.iter().filter(|step| rows.iter().all(|(name, _)| step.name != *name));
    let others: Vec<_> = others.map(|step| format!(" {step}")).collect();
    if !others.is_empty() {
        out.line("where")?;
    }
    out.some_lines(&others, verbosity.most(MOST_STEPS))
}

fn print_match_up(
    title: &str,
    match_up: &MatchUp,
    verbosity: Verbosity,
    out: &mut Output,
) -> std::io::Result<()> {
    out.line("")?;
    out.line(title)?;
    let rows = [
        ("hit chance", percent(match_up.hit_chance)),
        ("damage reduction", format!("{}%", match_up.damage_reduction)),
        ("max hit", match_up.max_hit.to_string()),
        ("average hit", format!("{:.2}", match_up.average_hit)),
        ("damage a second", format!("{:.2}", match_up.dps)),
    ];
    print_rows(&rows, &match_up.trace, verbosity, out)
}

fn percent(fraction: f64) -> String {
    let rounded = crate::rules::units::Percent(fraction * 100.0).to_string();
    // What is not certain must not look it.
    if ["0%", "100%"].contains(&rounded.as_str()) {
        crate::analysis::text::percent(fraction)
    } else {
        rounded
    }
}
