//! How a fighter dies, hit by hit, and reading that from a fight that is played again.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;

use crate::rules::units::{Hitpoints, Millis};
use crate::sim::{Detail, EventKind, Fight, Plan, Swing, Who};

/// The runs of hits that are kept, from the end.
const SHOWN: usize = 8;
/// The instants of one slice of a replay.
const SLICE: usize = 200;

/// A way for a fighter to die that can happen.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DeathSequence {
    /// When it dies, in seconds.
    pub time: f64,
    pub hits: u64,
    /// The end of the sequence. Earlier hits are left out if there are many.
    pub last_hits: VecDeque<Hits>,
    /// The sampled fight in which it happened, unless it was reasoned out.
    pub fight: Option<u64>,
}

/// Equal hits in a row.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hits {
    pub attack: String,
    pub damage: Hitpoints,
    pub times: u64,
    pub food_eaten: i64,
    /// The time of the last of them, in seconds, and the hitpoints that it and any meal leave.
    pub time: f64,
    pub hitpoints: Hitpoints,
}

impl DeathSequence {
    /// The hits that came before `last_hits`.
    pub fn earlier_hits(&self) -> u64 {
        self.hits - self.last_hits.iter().map(|hits| hits.times).sum::<u64>()
    }

    pub(super) fn note_hit(&mut self, attack: &str, damage: Hitpoints, time: Millis, left: Hitpoints) {
        (self.hits, self.time) = (self.hits + 1, time.seconds());
        if self.last_hits.back().is_none_or(|last| (last.attack.as_str(), last.damage) != (attack, damage)) {
            self.last_hits.push_back(Hits { attack: attack.to_owned(), damage, ..Hits::default() });
        }
        if self.last_hits.len() > SHOWN {
            self.last_hits.pop_front();
        }
        if let Some(last) = self.last_hits.back_mut() {
            (last.times, last.time, last.hitpoints) = (last.times + 1, self.time, left);
        }
    }

    pub(super) fn note_meal(&mut self, pieces: i64, left: Hitpoints) {
        if let Some(last) = self.last_hits.back_mut() {
            (last.food_eaten, last.hitpoints) = (last.food_eaten + pieces, left);
        }
    }
}

/// Plays a fight of the scenario's seed again, up to one fighter's death.
pub(in crate::analysis) struct Replay {
    fight: Fight,
    victim: Who,
    death: DeathSequence,
}

impl Replay {
    pub fn new(plan: Arc<Plan>, victim: Who, number: u64) -> Self {
        let (seed, death) =
            (plan.scenario.seed, DeathSequence { fight: Some(number), ..DeathSequence::default() });
        Self { fight: Fight::new(plan, seed, number, Detail::Events), victim, death }
    }

    pub fn number(&self) -> u64 {
        self.fight.state().number()
    }

    /// The death, once it has come.
    pub fn death(&self) -> Option<&DeathSequence> {
        (self.fight.state().tally(self.victim).deaths > 0).then_some(&self.death)
    }

    pub fn is_done_with(&self, number: u64) -> bool {
        self.number() == number && (self.death().is_some() || self.fight.outcome().is_some())
    }

    pub fn advance(&mut self) {
        for _ in 0..SLICE {
            if self.death().is_none() {
                self.fight.step();
            }
        }
        for event in self.fight.take_events() {
            match event.kind {
                EventKind::Hit { target, swing: Swing { name, .. }, harm, .. }
                | EventKind::Damage { target, name, harm, .. }
                    if target == self.victim =>
                {
                    let (name, damage) = (&self.fight.plan().names[name], harm.damage + harm.overkill);
                    self.death.note_hit(name, damage, event.time, harm.hitpoints);
                }
                EventKind::Eat { who, pieces, hitpoints, .. } if who == self.victim => {
                    self.death.note_meal(pieces, hitpoints);
                }
                EventKind::Death { who, .. } if who == self.victim => self.death.time = event.time.seconds(),
                _ => {}
            }
        }
    }
}
