//! What the timeline plots: hitpoints and deaths over a whole fight, in a fixed amount of memory.

use std::sync::Arc;

use crate::rules::units::{Hitpoints, Millis};
use crate::sim::{Event, EventKind, Outcome, Plan, Who};

/// With more fighters than this, a curve is a team's total.
const MOST_CURVES: usize = 24;
/// A curve with more samples than this is thinned.
const MOST_SAMPLES: usize = 512;

/// What happened to a curve in one stretch of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// The stretch's first change.
    pub time: Millis,
    pub lowest: Hitpoints,
    pub last: Hitpoints,
    /// Whether someone died in it.
    pub death: bool,
}

/// The hitpoints of a fighter or a team. It is exact until it grows long, and then keeps every low and death.
#[derive(Clone, Debug)]
pub struct Curve {
    pub name: Arc<str>,
    pub team: usize,
    /// Whose it is, unless it is a team's.
    pub who: Option<Who>,
    pub peak: Hitpoints,
    pub samples: Vec<Sample>,
    /// The length of a stretch, in milliseconds.
    grain: i64,
}

impl Curve {
    fn new(name: Arc<str>, team: usize, who: Option<Who>) -> Self {
        Self { name, team, who, peak: 1, samples: Vec::new(), grain: 1 }
    }

    /// Its hitpoints at `time`, if it has begun by then.
    pub fn at(&self, time: Millis) -> Option<Hitpoints> {
        let begun = self.samples.partition_point(|sample| sample.time <= time);
        Some(self.samples[begun.checked_sub(1)?].last)
    }

    fn change(&mut self, time: Millis, by: Hitpoints, death: bool) {
        let last = self.samples.last().map_or(0, |sample| sample.last) + by;
        self.peak = self.peak.max(last);
        // A team arrives one by one, which is no low.
        if time == Millis::ZERO {
            self.samples.clear();
        }
        self.push(Sample { time, lowest: last, last, death });
        if self.samples.len() > MOST_SAMPLES {
            while self.samples.len() > MOST_SAMPLES * 3 / 4 {
                self.grain *= 2;
                std::mem::take(&mut self.samples).into_iter().for_each(|sample| self.push(sample));
            }
        }
    }

    fn push(&mut self, sample: Sample) {
        match self.samples.last_mut() {
            Some(open) if open.time.0 / self.grain == sample.time.0 / self.grain => {
                open.lowest = open.lowest.min(sample.lowest);
                open.last = sample.last;
                open.death |= sample.death;
            }
            _ => self.samples.push(sample),
        }
    }
}

/// The curves of one fight, as far as it has been played.
#[derive(Clone, Debug)]
pub struct Curves {
    pub curves: Vec<Curve>,
    /// The time of the last event.
    pub until: Millis,
    pub outcome: Option<Outcome>,
    /// Each fighter's curve, and its hitpoints.
    fighters: Vec<(usize, Hitpoints)>,
}

impl Curves {
    pub(in crate::workbench) fn new(plan: &Plan) -> Self {
        let teams = plan.fighters.iter().map(|fighter| usize::from(fighter.id.team));
        let (curves, fighters) = if plan.fighters.len() <= MOST_CURVES {
            let each = plan.fighters.iter().zip(teams).zip(0..);
            let curves =
                each.map(|((fighter, team), who)| Curve::new(fighter.name.clone(), team, Some(Who(who))));
            (curves.collect(), (0..plan.fighters.len()).map(|curve| (curve, 0)).collect())
        } else {
            let names = plan.scenario.team_names().into_iter().enumerate();
            let curves = names.map(|(team, name)| Curve::new(name.into(), team, None));
            (curves.collect(), teams.map(|curve| (curve, 0)).collect())
        };
        Self { curves, until: Millis::ZERO, outcome: None, fighters }
    }

    pub(in crate::workbench) fn record(&mut self, event: &Event) {
        self.until = event.time;
        let (who, hitpoints, death) = match (event.kind, event.kind.hitpoints()) {
            (EventKind::End { outcome }, _) => return self.outcome = Some(outcome),
            (EventKind::Death { who, .. }, _) => (who, 0, true),
            (_, Some((who, hitpoints))) => (who, hitpoints, false),
            _ => return,
        };
        let (curve, before) = &mut self.fighters[who.index()];
        self.curves[*curve].change(event.time, hitpoints - std::mem::replace(before, hitpoints), death);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_curve_stays_small_and_keeps_its_one_dip_and_death() {
        let mut curve = Curve::new("Troll".into(), 0, None);
        curve.change(Millis::ZERO, 100, false);
        for second in 1..100_000 {
            let (dip, time) = (if second == 77_777 { 100 } else { 1 }, Millis(second * 1000));
            curve.change(time, -dip, dip == 100);
            curve.change(time + Millis(500), dip, false);
        }
        assert!((MOST_SAMPLES / 4..=MOST_SAMPLES).contains(&curve.samples.len()));
        let dips: Vec<_> = curve.samples.iter().filter(|sample| sample.lowest < 99 || sample.death).collect();
        assert!(matches!(dips[..], [Sample { lowest: 0, death: true, .. }]), "{dips:?}");
        assert!((dips[0].time.seconds() - 77_777.0).abs() < 1_000.0);
    }
}
