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
use super::{Detail, Presence, arrival, schedule};
use crate::rules::units::Millis;

/// A World with a fixed number of slots. A slot whose fight is over takes the next.
pub struct Batch {
    pub(super) world: World,
    schedule: Schedule,
    pub(super) plan: Arc<Plan>,
    seed: u64,
    /// The numbers of the fights that have not started.
    waiting: Range<u64>,
    running: usize,
    trunk: Option<Trunk>,
}

/// The opening that a batch's fights share: fight `number` of `seed`, up to and including the time `until`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trunk {
    pub seed: u64,
    pub number: u64,
    pub until: Millis,
}

impl Batch {
    /// The fighters that keep a World within the processor's caches while sharing the cost of a run.
    const FIGHTERS_PER_WORLD: usize = 256;

    pub fn new(plan: Arc<Plan>, slots: usize) -> Self {
        let mut world = World::new();
        let fights = (0..slots.clamp(1, u16::MAX.into()) as u16).map(|slot| {
            let entities =
                plan.roster().map(|who| world.spawn(arrival::fighter(plan.blueprint_of(who), &plan)).id());
            FightState::new(slot, &plan, entities)
        });
        let fights = Fights(fights.collect());
        debug_assert!(
            fights.0.iter().flat_map(|fight| plan.roster().map(|who| fight.actor(who))).all(|actor| {
                world.entity(actor.entity).location().table_row.index() == actor.row as usize
            })
        );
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
        Self { world, schedule: schedule::one_beat(), plan, seed: 0, waiting: 0..0, running: 0, trunk: None }
    }

    /// A number of slots that plays this plan's fights quickly.
    pub fn slots_for(plan: &Plan) -> usize {
        (Self::FIGHTERS_PER_WORLD / plan.fighters.len()).max(1)
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// Sets how much each fight records from here on.
    pub fn listen(&mut self, detail: Detail) {
        self.world.resource_mut::<Fights>().0.iter_mut().for_each(|fight| fight.detail = detail);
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

    /// Has each fight that starts from now on open as `trunk` did, and only then take dice of its own.
    pub fn branch_from(&mut self, trunk: Option<Trunk>) {
        self.trunk = trunk;
    }

    #[cold]
    fn change_dice(&mut self, trunk: Trunk) {
        for fight in self.world.resource_mut::<Fights>().running() {
            if fight
                .seats()
                .all(|(who, _)| matches!(fight.presence(who), Presence::Waiting | Presence::Absent))
            {
                fight.take_dice(trunk.seed, trunk.number);
            } else if fight.now() <= trunk.until && trunk.until < fight.agenda.next_time() {
                fight.take_dice(self.seed, fight.number());
            }
        }
    }

    /// Sets up one fight, whose number may be the last that there is.
    pub(super) fn begin_one(&mut self, seed: u64, number: u64) {
        self.world.resource_mut::<Fights>().0[0].start(&self.plan, seed, number);
        self.running = 1;
    }

    /// Takes every fight one beat on, shows those that end to `finished`, and says whether any is left.
    pub fn advance(&mut self, mut finished: impl FnMut(&FightState)) -> bool {
        if let Some(trunk) = self.trunk {
            self.change_dice(trunk);
        }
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
