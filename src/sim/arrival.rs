//! Entering the fight: at the start, with a wave, by an edit or after a death.

use bevy_ecs::prelude::*;

use super::agenda::{Alarm, Beat, Ringing};
use super::attack_timer::AttackTimer;
use super::auto_eat::AutoEat;
use super::health::Health;
use super::mitigation::Resistances;
use super::pending::Pending;
use super::perks::{Losses, Perks};
use super::plan::{Blueprint, Plan};
use super::reflect::ReflectCooldown;
use super::regeneration::RegenerationTimer;
use super::schedule::settle;
use super::state::{Actor, Fights, SharedPlan};
use super::stats::Stats;
use super::statuses::Statuses;
use super::stocks::Stocks;
use super::summons::SummonTimer;
use super::targeting::forget;
use super::twilight::Bloodline;
use super::wear::Condition;
use super::{EventKind, Presence};
use crate::rules::dice::Dice;
use crate::rules::melvor::rewards::hitpoints_after_death;
use crate::rules::sheet::Family;

/// The components that start afresh with each life.
#[derive(Bundle, Default)]
struct Life(Health, AttackTimer, ReflectCooldown, RegenerationTimer, SummonTimer, Statuses, Perks);

/// The components that a Melvor player keeps through a death. For anyone else they start afresh too.
#[derive(Bundle)]
struct Belongings(Stocks, Condition, Losses, Bloodline);

impl Belongings {
    fn of(blueprint: &Blueprint) -> Self {
        Self(Stocks::default(), Condition::of(blueprint), Losses::default(), Bloodline::of(blueprint))
    }
}

/// Every fighter has every component, so none is ever inserted or removed while a fight runs. A
/// mechanic that it lacks sets no alarm and queues no work.
pub(super) fn fighter(blueprint: &Blueprint, plan: &Plan) -> impl Bundle + use<> {
    let derived = (Stats::new(blueprint.sheet(plan, &mut ())), Resistances::default(), AutoEat::default());
    (Life::default(), Belongings::of(blueprint), derived)
}

pub(super) fn bring_in_arrivals(world: &mut World, mut arrivals: Local<Vec<Actor>>) -> Result {
    arrivals.clear();
    let (ringing, fights) = (world.resource::<Ringing>(), world.resource::<Fights>());
    arrivals.extend(ringing.of(Alarm::Arrival).iter().filter(
        |&&actor| match fights[actor].presence(actor.who) {
            Presence::Waiting => true,
            Presence::Respawning { at, .. } => at == fights[actor].now(),
            _ => false,
        },
    ));
    if arrivals.is_empty() { Ok(()) } else { bring_in(world, &arrivals) }
}

pub(super) fn bring_in(world: &mut World, arrivals: &[Actor]) -> Result {
    let plan = world.resource::<SharedPlan>().0.clone();
    world.resource_scope(|world, mut fights: Mut<Fights>| {
        for &actor in arrivals {
            let fight = &mut fights[actor];
            if let Some(forms) = fight.blueprint(actor.who, &plan).forms {
                let drawn = fight.quiet_dice(actor.who).roll("attack type", 0, forms.len() as i64 - 1);
                fight.seat_mut(actor.who).blueprint = forms[drawn as usize];
            }
            let blueprint = fight.blueprint(actor.who, &plan);
            let mut entity = world.entity_mut(actor.entity);
            if gets_up(blueprint, fight.tally(actor.who).deaths) {
                entity.insert(Life::default());
            } else {
                entity.insert((Life::default(), Belongings::of(blueprint)));
            }
            if fight.tally(actor.who).deaths > 0 {
                forget(actor.who, fight, &mut world.resource_mut::<Pending>());
            }
            fight.stand(actor.who);
            fight.seat_mut(actor.who).beat = Beat::default();
            world.resource_mut::<Pending>().mark_stale(fight, actor.who);
        }
    });
    // Only now are their maximum hitpoints known.
    settle(world);
    world.run_system_cached_with::<_, Result, _, _>(fill_hitpoints, arrivals)?
}

/// Whether this is a Melvor player getting up after a death, and not a new creature.
fn gets_up(blueprint: &Blueprint, deaths: i64) -> bool {
    blueprint.family == Family::MelvorPlayer && deaths > 0
}

fn fill_hitpoints(
    InRef(arrivals): InRef<[Actor]>,
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    plan: Res<SharedPlan>,
    mut healths: Query<&mut Health>,
) -> Result {
    for &actor in arrivals {
        let (fight, who) = (&mut fights[actor], actor.who);
        let mut health = healths.get_mut(actor.entity)?;
        let (blueprint, deaths) = (fight.blueprint(who, &plan), fight.tally(who).deaths);
        let hitpoints =
            if gets_up(blueprint, deaths) { hitpoints_after_death(health.max) } else { health.max };
        health.barrier = health.max_barrier;
        health.adjust(hitpoints, fight, who, &mut pending);
        fight.log(|| EventKind::Arrive { who, hitpoints, again: deaths > 0 });
    }
    Ok(())
}
