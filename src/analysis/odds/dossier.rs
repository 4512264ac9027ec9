//! What can be said of one fighter without playing the fight.

use std::sync::Arc;

use super::Hit;
use crate::analysis::Job;
use crate::analysis::survival::{
    Bounds, Death, Doubt, Proof, Remedy, Safeguard, Threshold, bounds, quick_death,
};
use crate::rules::rule_set::Family;
use crate::sim::{Plan, Who};

/// A remedy takes some dozens of proofs, so only the first so many members get them.
const MOST_REMEDIED: usize = 8;
/// And only if one try takes no more runs of formulas than this. Heroes share theirs.
const RUNS_FOR_HEROES: u64 = 100_000;
const RUNS_FOR_ANOTHER: u64 = 4_000;
/// What it takes to compile a member for a try, in runs.
const RUNS_TO_COMPILE: u64 = 400;
/// The runs for a swing are shared out among a crowd, down to this many each.
const FEWEST_RUNS: u64 = 4_000;

enum Step {
    Bounds,
    Hit,
    QuickDeath,
    Remedy(Safeguard, Box<Remedy>),
    Done,
}

pub(super) struct Dossier {
    plan: Arc<Plan>,
    pub who: Who,
    pub is_hero: bool,
    runs: u64,
    /// What one try at a remedy takes, and the most that it may.
    runs_a_try: u64,
    most_runs_a_try: u64,
    step: Step,
    pub bounds: Option<Bounds>,
    pub hit: Option<Hit>,
    pub quick_death: Option<Death>,
    pub safe_damage_reduction: Option<Threshold>,
    pub safe_hitpoints: Option<Threshold>,
}

/// Whether a user would want to keep this fighter alive: it eats, or is of the first team and no monster.
fn is_hero(plan: &Plan, who: Who) -> bool {
    let combatant = &plan.blueprint_of(who).combatant;
    let family = combatant.rules.family();
    let is_monster = family == Family::MelvorMonster || combatant.boss || combatant.respawn.is_some();
    family == Family::MelvorPlayer
        || combatant.auto_eat.is_some()
        || plan.fighters[who.index()].id.team == 0 && !is_monster
}

impl Dossier {
    /// `members` are the first copy of each.
    pub fn of_each(plan: &Arc<Plan>, members: &[Who], runs: u64) -> Vec<Self> {
        let heroes = members.iter().take(MOST_REMEDIED).filter(|&&who| is_hero(plan, who)).count() as u64;
        let dossier = |(place, &who)| Self {
            plan: plan.clone(),
            who,
            is_hero: is_hero(plan, who),
            runs: (runs * 2 / plan.fighters.len() as u64).max(FEWEST_RUNS),
            runs_a_try: RUNS_TO_COMPILE * members.len() as u64,
            most_runs_a_try: match place {
                MOST_REMEDIED.. => 0,
                _ if is_hero(plan, who) => RUNS_FOR_HEROES / heroes,
                _ => RUNS_FOR_ANOTHER,
            },
            step: Step::Bounds,
            bounds: None,
            hit: None,
            quick_death: None,
            safe_damage_reduction: None,
            safe_hitpoints: None,
        };
        members.iter().enumerate().map(dossier).collect()
    }

    pub fn is_done(&self) -> bool {
        matches!(self.step, Step::Done)
    }

    pub fn proof(&self) -> Option<&Proof> {
        self.bounds.as_ref()?.proof.as_ref().ok()
    }

    pub fn doubt(&self) -> Option<&Doubt> {
        self.bounds.as_ref()?.proof.as_ref().err()
    }

    fn remedy(&self, safeguard: Safeguard) -> Step {
        if self.runs_a_try <= self.most_runs_a_try && self.doubt().is_none_or(Doubt::may_yield) {
            Step::Remedy(safeguard, Box::new(Remedy::new(&self.plan, self.who, safeguard)))
        } else {
            Step::Done
        }
    }

    /// Takes one step, and returns the runs that its proof took, if it made one.
    pub fn advance(&mut self) -> u64 {
        let (plan, who) = (&*self.plan, self.who);
        let makes_a_proof = matches!(self.step, Step::Bounds | Step::Remedy(..));
        self.step = match &mut self.step {
            Step::Bounds => {
                self.runs_a_try += self.bounds.insert(bounds(plan, who)).runs;
                Step::Hit
            }
            Step::Hit => {
                self.hit = Hit::of(plan, who, self.runs);
                Step::QuickDeath
            }
            Step::QuickDeath => {
                self.quick_death = self.doubt().and_then(|_| quick_death(plan, who));
                self.remedy(Safeguard::DamageReduction)
            }
            Step::Remedy(safeguard, remedy) => match (remedy.advance(), safeguard) {
                (true, _) => return self.runs_a_try,
                (false, Safeguard::DamageReduction) => {
                    self.safe_damage_reduction = remedy.threshold();
                    self.remedy(Safeguard::Hitpoints)
                }
                (false, Safeguard::Hitpoints) => {
                    self.safe_hitpoints = remedy.threshold();
                    Step::Done
                }
            },
            Step::Done => Step::Done,
        };
        if makes_a_proof { self.runs_a_try } else { 0 }
    }
}
