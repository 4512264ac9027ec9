//! Many fights in one World, each on its own clock.

use std::ops::Range;
use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::agenda::Ringing;
use super::attack_timer::Turns;
use super::auto_eat::Hungry;
use super::death::Deaths;
use super::lifesteal::Stolen;
use super::pending::Pending;
use super::plan::Plan;
use super::state::{FightState, Fights, SharedPlan};
use super::strike::Strikes;
use super::verdict::Finished;
use super::{arrival, schedule};

/// A World with a fixed number of slots. A slot whose fight is over takes the next.
pub struct Batch {
    pub(super) world: World,
    schedule: Schedule,
    pub(super) plan: Arc<Plan>,
    seed: u64,
    /// The numbers of the fights that have not started.
    waiting: Range<u64>,
    pub(super) running: usize,
}

impl Batch {
    /// The fighters that keep a World within the processor's caches while sharing the cost of a run.
    const FIGHTERS_PER_WORLD: usize = 256;

    pub fn new(plan: Arc<Plan>, slots: usize) -> Self {
        let mut world = World::new();
        let fights = (0..slots.max(1) as u32).map(|slot| {
            let entities =
                plan.roster().map(|who| world.spawn(arrival::fighter(plan.blueprint_of(who), &plan)).id());
            FightState::new(slot, &plan, entities)
        });
        let fights = Fights(fights.collect());
        world.insert_resource(fights);
        world.insert_resource(SharedPlan(plan.clone()));
        world.init_resource::<Ringing>();
        world.init_resource::<Turns>();
        world.init_resource::<Strikes>();
        world.init_resource::<Pending>();
        world.init_resource::<Hungry>();
        world.init_resource::<Stolen>();
        world.init_resource::<Deaths>();
        world.init_resource::<Finished>();
        world.add_schedule(schedule::consequences());
        Self { world, schedule: schedule::one_beat(), plan, seed: 0, waiting: 0..0, running: 0 }
    }

    /// A number of slots that plays this plan's fights quickly.
    pub fn slots_for(plan: &Plan) -> usize {
        (Self::FIGHTERS_PER_WORLD / plan.fighters.len()).max(1)
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// Plays these fights of `seed`, and shows each to `finished` as it ends. The order in which they
    /// end depends on the number of slots. Their results do not.
    pub fn play(&mut self, seed: u64, numbers: Range<u64>, mut finished: impl FnMut(&FightState)) {
        self.begin(seed, numbers);
        while self.advance(&mut finished) {}
    }

    /// Sets up these fights of `seed`, in place of any that are still running.
    pub fn begin(&mut self, seed: u64, numbers: Range<u64>) {
        (self.seed, self.waiting, self.running) = (seed, numbers, 0);
        for fight in &mut self.world.resource_mut::<Fights>().0 {
            fight.running = false;
            if let Some(number) = self.waiting.next() {
                fight.start(&self.plan, seed, number);
                self.running += 1;
            }
        }
    }

    /// Takes every fight one beat on, shows those that end to `finished`, and says whether any is left.
    pub fn advance(&mut self, mut finished: impl FnMut(&FightState)) -> bool {
        self.schedule.run(&mut self.world);
        if self.world.resource::<Finished>().0.is_empty() {
            return self.running > 0;
        }
        let slots = std::mem::take(&mut self.world.resource_mut::<Finished>().0);
        let mut fights = self.world.resource_mut::<Fights>();
        for &slot in &slots {
            let fight = &mut fights.0[slot];
            finished(fight);
            match self.waiting.next() {
                Some(number) => fight.start(&self.plan, self.seed, number),
                None => self.running -= 1,
            }
        }
        self.world.resource_mut::<Finished>().0 = slots;
        self.running > 0
    }
}
