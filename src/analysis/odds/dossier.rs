//! What can be said of one fighter without playing the fight.

use std::sync::Arc;

use super::Hit;
use crate::analysis::Job;
use crate::analysis::survival::{Bounds, Doubt, Remedy, Safeguard, WorstCase, bounds, worst_case};
use crate::sim::{Plan, Who};

/// A remedy takes some dozens of proofs, so only the first so many members get them.
const MOST_REMEDIED: usize = 8;
/// The runs for a swing are shared out among a crowd, down to this many each.
const FEWEST_RUNS: u64 = 4_000;

enum Step {
    Bounds,
    Hit,
    WorstCase,
    Remedy(Safeguard, Box<Remedy>),
    Done,
}

pub(super) struct Dossier {
    plan: Arc<Plan>,
    pub who: Who,
    runs: u64,
    wants_remedies: bool,
    step: Step,
    pub bounds: Option<Bounds>,
    pub hit: Option<Hit>,
    pub worst_case: Option<WorstCase>,
    pub safe_damage_reduction: Option<i64>,
    pub safe_hitpoints: Option<i64>,
}

impl Dossier {
    /// `who` is the first copy of the member at this `place` among the scenario's.
    pub fn new(plan: Arc<Plan>, who: Who, place: usize, runs: u64) -> Self {
        Self {
            runs: (runs * 2 / plan.fighters.len() as u64).max(FEWEST_RUNS),
            plan,
            who,
            wants_remedies: place < MOST_REMEDIED,
            step: Step::Bounds,
            bounds: None,
            hit: None,
            worst_case: None,
            safe_damage_reduction: None,
            safe_hitpoints: None,
        }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.step, Step::Done)
    }

    fn doubt(&self) -> Option<&Doubt> {
        self.bounds.as_ref()?.proof.as_ref().err()
    }

    fn remedy(&self, safeguard: Safeguard) -> Step {
        if self.wants_remedies && self.doubt().is_none_or(Doubt::may_yield) {
            Step::Remedy(safeguard, Box::new(Remedy::new(&self.plan, self.who, safeguard)))
        } else {
            Step::Done
        }
    }

    /// Takes one step.
    pub fn advance(&mut self) {
        let (plan, who) = (&*self.plan, self.who);
        self.step = match &mut self.step {
            Step::Bounds => {
                self.bounds = Some(bounds(plan, who));
                Step::Hit
            }
            Step::Hit => {
                self.hit = Hit::of(plan, who, self.runs);
                Step::WorstCase
            }
            Step::WorstCase => {
                self.worst_case = self.doubt().and_then(|_| worst_case(plan, who));
                self.remedy(Safeguard::DamageReduction)
            }
            Step::Remedy(safeguard, remedy) => match (remedy.advance(), safeguard) {
                (true, _) => return,
                (false, Safeguard::DamageReduction) => {
                    self.safe_damage_reduction = remedy.value();
                    self.remedy(Safeguard::Hitpoints)
                }
                (false, Safeguard::Hitpoints) => {
                    self.safe_hitpoints = remedy.value();
                    Step::Done
                }
            },
            Step::Done => Step::Done,
        };
    }
}
