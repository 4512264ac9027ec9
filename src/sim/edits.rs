//! Making the edits that are due.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

use super::agenda::{Alarm, Ringing};
use super::arrival::bring_in;
use super::attack_timer::{AttackTimer, Restart, Turns};
use super::auto_eat::Diner;
use super::death::{holds_the_field, leave};
use super::health::Health;
use super::pending::Pending;
use super::perks::{Losses, Perks};
use super::plan::{Blueprint, Command, Plan, PlannedEdit, Timer};
use super::reflect::ReflectCooldown;
use super::regeneration::RegenerationTimer;
use super::respawn::{bring_back, call_next_wave};
use super::schedule::settle;
use super::state::{Actor, Fall, FightState, Fights, SharedPlan};
use super::stats::Stats;
use super::statuses::{Ending, Statuses};
use super::stocks::Stocks;
use super::summons::SummonTimer;
use super::triggers::Firing;
use super::twilight::Bloodline;
use super::wear::Condition;
use super::{EventKind, NameId, Presence, Who};
use crate::content::model::Role;
use crate::rules::sheet::Family;
use crate::rules::units::{Hitpoints, Millis};

/// Makes each edit with all its consequences before the next, so that one can build on another.
pub(super) fn make_edits(world: &mut World) -> Result {
    let ringing = world.resource::<Ringing>().of(Alarm::Edit);
    if ringing.is_empty() {
        return Ok(());
    }
    let (ringing, plan) = (ringing.to_vec(), world.resource::<SharedPlan>().0.clone());
    for alarm in ringing {
        while let Some((actor, edit)) = next_due(&mut world.resource_mut::<Fights>()[alarm], &plan) {
            match edit.command {
                Command::Join => bring_in(world, &[actor])?,
                command => world.run_system_cached_with::<_, Result, _, _>(make_edit, (actor, command))??,
            }
            settle(world);
        }
    }
    Ok(())
}

/// Takes the fight's next edit if it is due, and otherwise sets the alarm for it.
fn next_due(fight: &mut FightState, plan: &Plan) -> Option<(Actor, PlannedEdit)> {
    let edit = *plan.edits.get(fight.next_edit)?;
    if edit.at > fight.now() {
        fight.agenda.set(edit.at, Alarm::Edit, Who::default());
        return None;
    }
    fight.next_edit += 1;
    fight.log(|| EventKind::Edit { who: edit.who, edit: edit.place });
    Some((fight.actor(edit.who), edit))
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Editable {
    stats: &'static Stats,
    health: &'static mut Health,
    timer: &'static mut AttackTimer,
    reflect: &'static mut ReflectCooldown,
    regeneration: &'static mut RegenerationTimer,
    summons: &'static mut SummonTimer,
    stocks: &'static mut Stocks,
    condition: &'static mut Condition,
    bloodline: &'static mut Bloodline,
    perks: &'static mut Perks,
    losses: &'static mut Losses,
}

fn make_edit(
    In((actor, command)): In<(Actor, Command)>,
    mut fights: ResMut<Fights>,
    (mut pending, mut turns): (ResMut<Pending>, ResMut<Turns>),
    plan: Res<SharedPlan>,
    mut fighters: Query<Editable>,
    mut statuses: Query<&mut Statuses>,
) -> Result {
    let (fight, who, pending, plan): (_, _, _, &Plan) = (&mut fights[actor], actor.who, &mut *pending, &plan);
    let mut it = fighters.get_mut(actor.entity)?;
    pending.mark_stale(fight, who);
    match command {
        Command::Refit(blueprint) => {
            // An edit leaves a drawn attack type as it is.
            let drawn = fight.blueprint(who, plan).attack_type as usize;
            let blueprint = plan.blueprints[blueprint].forms.map_or(blueprint, |forms| forms[drawn]);
            // The components of one who has yet to arrive are left over from another fight.
            if !matches!(fight.presence(who), Presence::Absent | Presence::Waiting) {
                let (before, after) = (fight.blueprint(who, plan), &plan.blueprints[blueprint]);
                it.refit(before, after);
                if fight.is_standing(who) && changes_gear(before, after) {
                    it.interrupt(actor, &mut turns);
                }
            }
            fight.seat_mut(who).blueprint = blueprint;
        }
        Command::Timer(Timer::Respawn, after) => bring_back(who, after, fight),
        Command::Remove => remove(who, &mut it.health, &mut statuses, fight, plan, pending)?,
        _ if !fight.is_standing(who) => {}
        Command::Hitpoints(hitpoints) => set_hitpoints(hitpoints, &mut it.health, fight, who, pending),
        Command::Heal => set_hitpoints(Hitpoints::MAX, &mut it.health, fight, who, pending),
        Command::Barrier(barrier) => it.health.barrier = barrier,
        Command::Timer(timer, after) => it.set_timer(timer, after, fight, who),
        Command::Wear { gear, to } => it.condition.set_wear(gear, to),
        Command::Repair => it.condition.repair(),
        Command::Stock(good, left) => it.stocks.set(good, left),
        Command::Apply(effects) => pending.firings.push(Firing::new(actor, effects, None)),
        Command::Clear(name) | Command::StatusTurns(name, 0) => {
            let mut statuses = statuses.get_mut(actor.entity)?;
            statuses.end_where(
                |_, rule| (rule.name == name).then_some(Ending::Cleared),
                fight,
                who,
                plan,
                pending,
            );
        }
        Command::StatusTurns(name, count) | Command::StatusStacks(name, count) => {
            statuses.get_mut(actor.entity)?.update(
                fight,
                who,
                plan,
                pending,
                |active, rule, fight, pending| {
                    match command {
                        _ if rule.name != name => {}
                        Command::StatusTurns(..) => active.set_turns_left(count),
                        _ => active.set_stacks(count, fight, who, plan, pending),
                    }
                    None
                },
            );
        }
        Command::Eat => {
            if (Diner { who, health: &mut it.health, stocks: &mut it.stocks, sheet: it.stats })
                .eat_by_hand(fight, plan, pending)
            {
                it.interrupt(actor, &mut turns);
            }
        }
        Command::Join => unreachable!("a newcomer is brought in, not edited"),
    }
    Ok(())
}

/// Whether a Melvor player has swapped an item or its spell. Tuning the figures of one is no swap.
fn changes_gear(before: &Blueprint, after: &Blueprint) -> bool {
    fn gear(blueprint: &Blueprint) -> impl Iterator<Item = NameId> {
        blueprint
            .perks
            .iter()
            .filter(|perk| matches!(perk.role, Role::Item | Role::Spell))
            .map(|perk| perk.name)
    }
    after.family == Family::MelvorPlayer && !gear(before).eq(gear(after))
}

impl EditableItem<'_, '_> {
    /// Restarts its attack and its summons, as eating by hand and changing gear do.
    fn interrupt(&mut self, actor: Actor, turns: &mut Turns) {
        self.timer.interrupt(Restart::WithoutSpecial, actor, turns);
        self.summons.0 = None;
    }

    /// Carries a fighter's state over to its edited file.
    fn refit(&mut self, before: &Blueprint, after: &Blueprint) {
        self.health.keeps_share = true;
        if before.combatant.barrier != after.combatant.barrier {
            // Deriving its stats cuts this down to its new barrier.
            self.health.barrier = Hitpoints::MAX;
        }
        self.stocks.refit(before, after);
        self.condition.refit(before, after);
        if before.lineage() != after.lineage() {
            *self.bloodline = Bloodline::of(after);
        }
        if before.regeneration.as_ref().map(|own| own.every)
            != after.regeneration.as_ref().map(|own| own.every)
        {
            self.regeneration.0 = None;
        }
        if before.perks.len() != after.perks.len() {
            self.losses.items.clear();
            self.perks.inactive.clear();
        }
        // A trigger that has fired stays spent, if it is still where it was.
        let reactions = |blueprint: &Blueprint| {
            blueprint.perks.iter().flat_map(|perk| perk.reactions.clone()).collect::<Vec<_>>()
        };
        for (old, new) in reactions(before).into_iter().zip(reactions(after)) {
            if self.perks.spent.contains(&old) {
                self.perks.spent.push(new);
            }
        }
    }

    fn set_timer(&mut self, timer: Timer, after: Millis, fight: &mut FightState, who: Who) {
        let due = fight.now() + after;
        match timer {
            Timer::Attack if self.timer.is_running() => {
                self.timer.run_for(after, self.stats.family, fight, who)
            }
            Timer::Reflect => self.reflect.0 = due,
            Timer::Regeneration => {
                self.regeneration.0 = Some(fight.agenda.set(due, Alarm::Regeneration, who))
            }
            Timer::Summon if self.summons.0.is_some() => {
                self.summons.0 = Some(fight.agenda.set(due, Alarm::Summon, who))
            }
            Timer::Attack | Timer::Summon | Timer::Respawn => {}
        }
    }
}

fn set_hitpoints(
    hitpoints: Hitpoints,
    health: &mut Health,
    fight: &mut FightState,
    who: Who,
    pending: &mut Pending,
) {
    health.adjust(hitpoints, fight, who, pending);
    fight.log(|| EventKind::Hitpoints { who, hitpoints: health.current(), max: health.max });
    if hitpoints == 0 {
        fight.fall(Fall { who, killer: None });
    }
}

fn remove(
    who: Who,
    health: &mut Health,
    statuses: &mut Query<&mut Statuses>,
    fight: &mut FightState,
    plan: &Plan,
    pending: &mut Pending,
) -> Result {
    let team = fight.seat(who).id.team;
    if fight.is_on_field(who) {
        set_hitpoints(0, health, fight, who, pending);
        fight.falling.retain(|fall| fall.who != who);
        leave(who, Presence::Absent, statuses, fight, plan, pending)?;
    }
    (fight.seat_mut(who).presence, fight.verdict_stale) = (Presence::Absent, true);
    // Also between waves, when this may have been the last of the wave that was called.
    if !holds_the_field(team, fight, plan) {
        call_next_wave(team, plan.teams[usize::from(team)].wave_gap, fight, plan);
    }
    Ok(())
}
