//! `weights`: how far each of a fighter's stats moves the result, per point.
//!
//! Each stat is raised, and the same fights are played again on the same dice. Formulas have steps, so a raise
//! that changes nothing is lengthened to the next step. A stat that still changes nothing in any fight is dead.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::chart::{Chart, Drawing, Mark, tidy};
use super::digest::omissions;
use super::estimate::{Ratio, paired_change};
use super::field::plan_with;
use super::gauge::Gauge;
use super::measure::Takings;
use super::survey::{Study, Survey};
use super::task::{Desk, Task};
use super::{
    DesignError, Digest, Entry, Estimate, Field, Measure, Row, Showing, Tone, Tool, fighters_of, stats_of,
};
use crate::analysis::stats::{Rate, Z_95};
use crate::analysis::text::{amount, grouped};
use crate::analysis::{Collector, Enough, Job, Sampler};
use crate::content::Scenario;
use crate::content::wording::quoted;
use crate::sim::{FightState, Plan};

/// Every fight's figures are kept, to be paired with those of each stat.
pub const MOST_FIGHTS: u64 = 1_000_000;
const USUAL: Enough = Enough::fights(10_000).or_work(1_000_000);
/// One in this many fights is played to see whether a raise changes anything.
const PROBE_SHARE: usize = 64;
/// A stat is raised by this share of itself, since one point of a large stat is lost in the noise.
const USUAL_RAISE: f64 = 0.1;
/// The next step is sought within this many points, or within the stat's own size.
const LEAST_REACH: i64 = 30;
/// Exact figures that differ by less than this share differ only by rounding.
const ROUNDING: f64 = 1e-11;
const MOST_BARS: usize = 15;

/// What one stat is worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Weight {
    /// Its path within the fighter.
    pub stat: String,
    pub field: Field,
    /// The change that was measured, in the field's unit. It is below 0 for a stat that cannot go up.
    pub step: f64,
    /// What that did to the result.
    pub change: Estimate,
    /// The same, for each point that the stat goes up.
    pub per_point: Estimate,
    /// Whether the usual raise changed nothing, so that `step` is the way to the formula's next step.
    pub is_next_step: bool,
    /// Whether nothing at all changed in any fight.
    pub is_dead: bool,
}

impl Weight {
    /// Whether its interval leaves out 0.
    pub fn is_clear(&self) -> bool {
        self.change.ci[0] > 0.0 || self.change.ci[1] < 0.0
    }
}

/// Each fight's terms of the measure, and a hash of all that happened in it, by the fight's number.
#[derive(Clone)]
struct Traces(Measure, Vec<(u64, [i64; 2], u64)>);

impl Collector for Traces {
    fn record(&mut self, plan: &Plan, fight: &FightState) {
        let (terms, mut hasher) = (self.0.terms(&Takings::of(plan, fight)), DefaultHasher::new());
        fight.now().hash(&mut hasher);
        for tally in plan.roster().map(|who| fight.tally(who)) {
            [tally.damage_taken, tally.healed, tally.food_eaten, tally.deaths].hash(&mut hasher);
        }
        self.1.push((fight.number(), terms, hasher.finish()));
    }

    fn merge(&mut self, other: Self) {
        self.1.extend(other.1);
    }
}

impl Traces {
    async fn of(gauge: &Gauge<'_>, measure: Measure, enough: Enough) -> Self {
        let sampler = Sampler::new(gauge.plan.clone(), gauge.seed, enough, Self(measure, Vec::new()));
        let mut traces = gauge.desk.run(sampler).await.collected().clone();
        traces.1.sort_unstable();
        traces
    }

    fn figure(&self) -> Option<Estimate> {
        let (measure, terms, mut ratio) = (self.0, self.terms(), Ratio::default());
        if measure == Measure::WinRate {
            let count = terms.iter().filter(|[won, _]| *won > 0).count() as u64;
            return Some(Rate { count, trials: terms.len() as u64 }.into());
        }
        terms.into_iter().for_each(|terms| ratio.add(terms));
        Some(ratio.estimate(measure.is_count())?.times(measure.scale()))
    }

    fn terms(&self) -> Vec<[i64; 2]> {
        self.1.iter().map(|&(_, terms, _)| terms).collect()
    }
}

/// The fight as it stands, which every stat is weighed against.
struct Scales {
    scenario: Scenario,
    fighter: String,
    stats: Vec<(String, Field)>,
    /// The points to raise each stat by, in place of the usual share.
    points: Option<u32>,
    traces: Traces,
    figure: Option<Estimate>,
}

impl Scales {
    fn assignment(field: &Field, step: f64) -> Vec<String> {
        vec![format!("{}={}", field.path, tidy(field.value + step))]
    }

    fn gauge<'d>(&self, desk: &'d Desk, field: &Field, points: i64) -> Option<Gauge<'d>> {
        let plan = plan_with(&self.scenario, &Self::assignment(field, points as f64 * field.point())).ok()?;
        Some(Gauge { desk, plan, seed: self.scenario.seed })
    }

    /// Whether moving a stat by these points shows in a few fights. `None` if the stat cannot go there.
    async fn shows(&self, desk: &Desk, field: &Field, points: i64) -> Option<bool> {
        let fights = self.traces.1.len().div_ceil(PROBE_SHARE);
        let gauge = self.gauge(desk, field, points)?;
        Some(
            Traces::of(&gauge, self.traces.0, Enough::fights(fights as u64)).await.1
                != self.traces.1[..fights],
        )
    }

    /// The points by which to move a stat, and whether that is further than usual so as to reach a step.
    async fn stride(&self, desk: &Desk, field: &Field) -> Option<(i64, bool)> {
        let size = (field.value.abs() / field.point()) as i64;
        let usual = self.points.map_or(((size as f64 * USUAL_RAISE).round() as i64).max(1), i64::from);
        let first = [usual, -usual, 1, -1].into_iter().find(|&it| self.gauge(desk, field, it).is_some())?;
        if self.points.is_some() || self.shows(desk, field, first).await? {
            return Some((first, false));
        }
        let way = first.signum();
        let reaches = std::iter::successors(Some(size.max(LEAST_REACH)), |reach| Some(reach * 3 / 4));
        let mut reaches = reaches.take_while(|&reach| reach > first.abs());
        let Some(mut far) = reaches.find(|&reach| self.gauge(desk, field, way * reach).is_some()) else {
            return Some((first, false));
        };
        if !self.shows(desk, field, way * far).await? {
            return Some((way * far, false));
        }
        let mut near = first.abs();
        while far - near > 1 {
            let middle = near.midpoint(far);
            let shows = self.shows(desk, field, way * middle).await == Some(true);
            *(if shows { &mut far } else { &mut near }) = middle;
        }
        Some((way * far, true))
    }

    /// What the fight of `gauge` makes of the figure, and whether that is because it is the very same fight.
    async fn change(&self, gauge: &Gauge<'_>) -> Option<(Estimate, bool)> {
        let (measure, fights) = (self.traces.0, self.traces.1.len() as u64);
        if let Some(before) = self.figure.filter(|figure| figure.is_exact())
            && let Some(after) = gauge.solve(&[measure]).await
        {
            let change = after.get(measure)?.value - before.value;
            let is_none = change.abs() <= ROUNDING * before.value.abs().max(1.0);
            return Some((Estimate::exact(if is_none { 0.0 } else { change }), is_none));
        }
        let after = Traces::of(gauge, measure, Enough::fights(fights)).await;
        let change = paired_change(&self.traces.terms(), &after.terms())?.times(measure.scale());
        let is_dead = after.1 == self.traces.1;
        if measure == Measure::WinRate && !is_dead && change.ci == [0.0; 2] {
            // The fights did change, so one in a larger sample may yet change hands.
            return Some((Estimate::around(0.0, Z_95 * Z_95 / fights as f64, fights), false));
        }
        Some((change, is_dead))
    }
}

impl Study for Scales {
    /// There is no weight for a stat that cannot move, or where the figure is lost by moving it.
    type Finding = Option<Weight>;

    fn parts(&self) -> usize {
        self.stats.len()
    }

    async fn examine(&self, part: usize, desk: &Desk) -> Option<Weight> {
        let (stat, field) = self.stats[part].clone();
        let (points, is_next_step) = self.stride(desk, &field).await?;
        let (change, is_dead) = self.change(&self.gauge(desk, &field, points)?).await?;
        let (step, per_point) = (tidy(points as f64 * field.point()), change.times(1.0 / points as f64));
        Some(Weight { stat, field, step, change, per_point, is_next_step, is_dead })
    }
}

/// What to weigh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weigh {
    /// By default the first.
    pub fighter: Option<String>,
    pub measure: Measure,
    /// Raise every stat by just so many points.
    pub points: Option<u32>,
    pub fights: Option<u64>,
}

/// A weighing under way: first the fight as it stands, and then each stat.
pub struct Weighing {
    preparation: Task<Survey<Scales>>,
}

impl Weigh {
    pub fn start(self, scenario: &Scenario) -> Result<Weighing, DesignError> {
        let Self { fighter, measure, points, fights } = self;
        if fights.is_some_and(|fights| !(2..=MOST_FIGHTS).contains(&fights)) {
            return Err(DesignError(format!("weights take from 2 to {} fights", grouped(MOST_FIGHTS))));
        }
        let plan = Arc::new(Plan::new(scenario)?);
        let fighter = fighter.or_else(|| fighters_of(scenario).into_iter().next()).unwrap_or_default();
        let (Some(combatant), "") = scenario.combatant_at(&fighter)? else {
            return Err(DesignError(format!("{} is not a fighter's name", quoted(&fighter))));
        };
        let field =
            |stat| Field::find(scenario, &format!("{fighter}.{stat}")).ok().map(|field| (stat, field));
        let (stats, scenario) =
            (stats_of(combatant).into_iter().filter_map(field).collect(), scenario.clone());
        let preparation = Task::new(|desk| async move {
            let (gauge, enough) =
                (Gauge { desk: &desk, plan, seed: scenario.seed }, fights.map_or(USUAL, Enough::fights));
            desk.stage(1.0);
            let traces = Traces::of(&gauge, measure, enough).await;
            let figure =
                gauge.solve(&[measure]).await.map_or_else(|| traces.figure(), |exact| exact.get(measure));
            Survey::of(Scales { scenario, fighter, stats, points, traces, figure })
        });
        Ok(Weighing { preparation })
    }
}

impl Weighing {
    fn scales(&self) -> Option<&Scales> {
        self.preparation.result().map(Survey::study)
    }

    pub fn fighter(&self) -> Option<&str> {
        self.scales().map(|scales| scales.fighter.as_str())
    }

    /// The result as the fight stands.
    pub fn figure(&self) -> Option<Estimate> {
        self.scales()?.figure
    }

    /// Those found so far: first the clear ones, largest first, then those within the noise, and then the dead.
    pub fn weights(&self) -> Vec<&Weight> {
        self.ranked().into_iter().map(|(_, weight)| weight).collect()
    }

    fn ranked(&self) -> Vec<(usize, &Weight)> {
        let findings = self.preparation.result().into_iter().flat_map(Survey::findings);
        let mut weights: Vec<_> = findings.filter_map(|(part, it)| Some((part, it.as_ref()?))).collect();
        weights.sort_by(|(_, a), (_, b)| {
            let by_size = b.per_point.value.abs().total_cmp(&a.per_point.value.abs());
            (a.is_dead, !a.is_clear()).cmp(&(b.is_dead, !b.is_clear())).then(by_size)
        });
        weights
    }
}

impl Job for Weighing {
    fn advance(&mut self) -> bool {
        self.preparation.advance() || self.preparation.result_mut().is_some_and(Job::advance)
    }

    fn progress(&self) -> f64 {
        const PREPARATION: f64 = 0.05;
        let weighed = self.preparation.result().map_or(0.0, Job::progress);
        PREPARATION * self.preparation.progress() + (1.0 - PREPARATION) * weighed
    }

    fn advance_on_threads(&mut self, stop: &AtomicBool) -> bool {
        self.preparation.advance_on_threads(stop)
            || self.preparation.result_mut().is_some_and(|survey| survey.advance_on_threads(stop))
    }
}

fn describe(measure: Measure, change: Estimate) -> String {
    let margin = change.margin() * measure.shown_scale();
    let value = measure.show_change(change.value);
    if margin == 0.0 { value } else { format!("{value} ± {}", amount(margin)) }
}

fn row(measure: Measure, part: usize, weight: &Weight) -> Row {
    let Weight { stat, field, step, change, per_point, .. } = weight;
    let (remark, tone) = match weight {
        Weight { is_dead: true, .. } => ("no effect", Tone::Faint),
        _ if !weight.is_clear() => ("within the noise", Tone::Faint),
        Weight { is_next_step: true, .. } => ("its next step", Tone::Plain),
        _ => ("", Tone::Plain),
    };
    let entries = vec![
        Entry::text(stat),
        Entry::number(describe(measure, *per_point), per_point.value),
        Entry::number(field.show(field.value), field.value),
        Entry::number(format!("{}{}", if *step > 0.0 { "+" } else { "" }, field.show(*step)), *step),
        Entry::number(describe(measure, *change), change.value),
        Entry::text(remark),
    ];
    Row { entries, tone, part: Some(part) }
}

impl Tool for Weighing {
    fn digest(&self) -> Digest {
        let Some(Scales { scenario, fighter, traces, figure, .. }) = self.scales() else {
            return Digest::default();
        };
        let (measure, weights) = (traces.0, self.ranked());
        let bars = weights.iter().filter(|(_, it)| it.is_clear()).take(MOST_BARS).map(|&(part, weight)| {
            let text = describe(measure, weight.per_point);
            (weight.stat.clone(), Mark::new(measure, weight.per_point, Some(part)).saying(text))
        });
        let method = match weights.iter().all(|(_, weight)| weight.change.is_exact()) {
            true if weights.is_empty() => None,
            true => Some("Every figure is exact.".to_owned()),
            false => Some(format!(
                "{} fights for each stat, on the same dice, with 95% intervals.",
                grouped(traces.1.len() as u64)
            )),
        };
        let now = format!("{}: {}.", measure.of_first_team(scenario), Entry::figure(measure, *figure).text);
        let point = "A point is 1, or a tenth of a second.".to_owned();
        Digest {
            headline: format!("What a point of each stat of {fighter} does to the {}", measure.label()),
            chart: Chart::of(format!("{} per point", measure.quantity()), Drawing::Bars(bars.collect())),
            header: ["stat", "per point", "now", "tried", "change", ""].map(String::from).into(),
            rows: weights.iter().map(|&(part, weight)| row(measure, part, weight)).collect(),
            notes: [now, point].into_iter().chain(method).chain(omissions(scenario)).collect(),
            ..Digest::default()
        }
    }

    fn showing(&self, part: usize) -> Option<Showing> {
        let weight = self.preparation.result()?.finding(part)?.as_ref()?;
        Some(Showing::Changed(Scales::assignment(&weight.field, weight.step)))
    }
}
