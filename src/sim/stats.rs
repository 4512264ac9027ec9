//! Deriving a fighter's stats again, whenever something that they depend on has changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

use super::attack_timer::AttackTimer;
use super::auto_eat::AutoEat;
use super::health::Health;
use super::initiative;
use super::mitigation::Resistances;
use super::pending::{Pending, take};
use super::perks::{self, Losses, Perks};
use super::plan::{Blueprint, BlueprintId, Circumstances, Plan};
use super::regeneration::RegenerationTimer;
use super::state::{Actor, FightState, Fights, SharedPlan};
use super::statuses::Statuses;
use super::stocks::Stocks;
use super::summons::SummonTimer;
use super::triggers::Moments;
use super::twilight::Bloodline;
use super::wear::Condition;
use super::{EventKind, Who};
use crate::rules::modifiers::Modifiers;
use crate::rules::sheet::Sheet;
use crate::rules::units::{Hitpoints, Percent, floor_amount};
use crate::rules::working::Working;

/// A fighter's sheet, with everything that affects it now.
///
/// A sheet is over a kilobyte, and most of a World's fighters have one of the same few. They share those,
/// which then stay in the processor's nearest cache.
#[derive(Component, Debug)]
pub(super) struct Stats(Arc<Sheet>);

impl Stats {
    pub fn new(sheet: Sheet) -> Self {
        Self(Arc::new(sheet))
    }

    fn set(&mut self, sheet: Sheet) {
        match Arc::get_mut(&mut self.0) {
            Some(own) => *own = sheet,
            None => *self = Self::new(sheet),
        }
    }
}

/// The sheets that fighters have had while nothing but their own perks affected them.
#[derive(Default)]
pub(super) struct UsualSheets(BTreeMap<BlueprintId, (Vec<usize>, Arc<Sheet>)>);

impl UsualSheets {
    /// Gives a fighter the sheet that `sources` make, without deriving it if it is a known one.
    fn derive(&mut self, stats: &mut Stats, sources: &Sources, fight: &FightState, who: Who, plan: &Plan) {
        let blueprint = fight.blueprint(who, plan);
        let derive = || sources.sheet(fight, who, plan, &mut ());
        let is_usual = !fight.has_impositions
            && sources.statuses.changes_nothing()
            && sources.bloodline.lineage == blueprint.lineage()
            && (blueprint.gear.iter().enumerate())
                .all(|(place, gear)| sources.condition.wear(place) == gear.wear);
        if is_usual {
            let known = self.0.entry(fight.seat(who).blueprint);
            let (inactive, sheet) = known.or_insert_with(|| (sources.inactive.to_vec(), Arc::new(derive())));
            if inactive == sources.inactive && sheet.modifiers.evasion_by_hitpoints <= 0.0 {
                return stats.0.clone_from(sheet);
            }
        }
        stats.set(derive());
    }
}

impl std::ops::Deref for Stats {
    type Target = Sheet;

    #[inline]
    fn deref(&self) -> &Sheet {
        &self.0
    }
}

/// The live state that a sheet is derived from.
pub(super) struct Sources<'a> {
    pub inactive: &'a [usize],
    pub hitpoints: Hitpoints,
    pub statuses: &'a Statuses,
    pub condition: &'a Condition,
    pub bloodline: &'a Bloodline,
}

impl Sources<'_> {
    pub fn sheet(&self, fight: &FightState, who: Who, plan: &Plan, working: &mut impl Working) -> Sheet {
        let seats = fight.has_impositions.then(|| fight.seats()).into_iter().flatten();
        let imposed = seats
            .filter(|(_, seat)| seat.target == Some(who))
            .filter_map(|(_, seat)| seat.imposes.as_deref());
        self.sheet_with(fight.blueprint(who, plan), imposed, plan, working)
    }

    fn sheet_with<'m>(
        &self,
        blueprint: &Blueprint,
        imposed: impl Iterator<Item = &'m Modifiers>,
        plan: &Plan,
        working: &mut impl Working,
    ) -> Sheet {
        let mut modifiers = blueprint.modifiers(self.inactive);
        self.statuses.add_modifiers_to(&mut modifiers, plan);
        imposed.for_each(|imposed| modifiers.add(imposed, 1.0));
        let circumstances = Circumstances {
            inactive: self.inactive,
            modifiers,
            wear: &|place| self.condition.wear(place),
            lineage: self.bloodline.lineage,
            disabled: self.statuses.disabled_by(plan).is_some(),
        };
        let mut sheet = blueprint.sheet_under(circumstances, &plan.rulings, working);
        sheet.scale_evasion(self.hitpoints, working);
        sheet.ailments = self.statuses.ailments(plan);
        sheet
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Derived {
    stats: &'static mut Stats,
    health: &'static mut Health,
    timer: &'static mut AttackTimer,
    perks: &'static mut Perks,
    resistances: &'static mut Resistances,
    auto_eat: &'static mut AutoEat,
    regeneration: &'static mut RegenerationTimer,
    summons: &'static mut SummonTimer,
    bloodline: &'static mut Bloodline,
    statuses: &'static Statuses,
    condition: &'static Condition,
    losses: &'static Losses,
    stocks: &'static Stocks,
}

pub(super) fn derive_stats(
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    plan: Res<SharedPlan>,
    mut fighters: Query<Derived>,
    (mut spare, mut inactive): (Local<Vec<Actor>>, Local<Vec<usize>>),
    mut usual: Local<UsualSheets>,
) -> Result {
    for actor in take(&mut pending.stale, &mut spare) {
        let (fight, who) = (&mut fights[actor], actor.who);
        fight.seat_mut(who).stale = false;
        if !fight.is_on_field(who) {
            continue;
        }
        let mut it = fighters.get_mut(actor.entity)?;
        let blueprint = fight.blueprint(who, &plan);

        let steady_max = |inactive: &[usize]| {
            let (statuses, condition, bloodline) = (it.statuses, it.condition, &*it.bloodline);
            let sources = Sources { inactive, hitpoints: 0, statuses, condition, bloodline };
            sources.sheet_with(blueprint, std::iter::empty(), &plan, &mut ()).hitpoints
        };
        perks::find_inactive(&mut inactive, blueprint, (&it.health, steady_max), it.losses, it.stocks);
        if it.health.current() > 0 {
            log_perk_changes(&it.perks.inactive, &inactive, blueprint, fight, who);
        }
        // The fallen keep what they had for the rest of their last instant.
        if fight.is_standing(who) {
            it.perks.inactive.clone_from(&inactive);
        }
        let inactive = &it.perks.inactive;
        let sources = Sources {
            inactive,
            hitpoints: it.health.current(),
            statuses: it.statuses,
            condition: it.condition,
            bloodline: &it.bloodline,
        };
        usual.derive(&mut it.stats, &sources, fight, who, &plan);

        let sheet: &Sheet = &it.stats;
        it.health.resize(sheet.hitpoints, fight, who);
        it.health.max_barrier = floor_amount(blueprint.combatant.barrier.of(sheet.hitpoints));
        it.health.barrier = it.health.barrier.min(it.health.max_barrier);
        it.health.is_watched = perks::watches_health(blueprint) || sheet.modifiers.evasion_by_hitpoints > 0.0;
        it.health.rebirth_chance = Percent(sheet.modifiers.rebirth_chance);
        *it.auto_eat = AutoEat::of(blueprint, sheet);
        it.health.eats_at = it.auto_eat.eats_at(sheet, &plan.rulings);
        it.bloodline.derive_bonuses(blueprint, &plan);
        it.resistances.derive(blueprint, &it.bloodline, &plan);
        it.regeneration.keep_running(blueprint, sheet, fight, who);
        it.summons.keep_running(blueprint, inactive, sheet, fight, who);
        it.timer.set_paused(it.statuses.pause_timer(&plan), sheet.family, fight, who);
        initiative::take_place(sheet, fight, who, &plan.rulings);

        let reactions = blueprint.active_perks(inactive).flat_map(|perk| &perk.reactions);
        fight.seat_mut(who).reacts = Moments::of(reactions.chain(it.statuses.reactions(&plan)), &plan);
        if plan.has_enemy_modifiers {
            impose(blueprint, inactive, fight, who, &mut pending);
        }
    }
    Ok(())
}

fn log_perk_changes(
    before: &[usize],
    after: &[usize],
    blueprint: &Blueprint,
    fight: &mut FightState,
    who: Who,
) {
    for (place, perk) in blueprint.perks.iter().enumerate() {
        let active = !after.contains(&place);
        if active == before.contains(&place) {
            fight.log(|| EventKind::Perk { who, name: perk.name, active });
        }
    }
}

/// Notes what a fighter's perks do to its target, whose stats go stale if that has changed.
fn impose(
    blueprint: &Blueprint,
    inactive: &[usize],
    fight: &mut FightState,
    who: Who,
    pending: &mut Pending,
) {
    let mut sum = Modifiers::default();
    blueprint.active_perks(inactive).for_each(|perk| sum.add(&perk.perk.enemy_modifiers, 1.0));
    let imposes = (sum != Modifiers::default()).then_some(&sum);
    let seat = fight.seat_mut(who);
    if seat.imposes.as_deref() != imposes {
        seat.imposes = imposes.cloned().map(Box::new);
        if let Some(target) = seat.target {
            pending.mark_stale(fight, target);
        }
        fight.has_impositions = true;
    }
}
