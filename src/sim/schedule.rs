//! The order of an instant, stated once.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};

use super::pending::Pending;
use super::{
    agenda, arrival, attack_timer, auto_eat, damage_roll, death, edits, effects, fair_order, hit_roll,
    initiative, lifesteal, mitigation, reflect, regeneration, respawn, rewards, stats, statuses, stocks,
    summons, targeting, triggers, verdict, wear, wounds,
};

/// The steps of one beat, in order. Each step deals with every attack of the beat before the next step
/// begins, which is why attacks that are due together all land.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Each fight jumps to its next alarm.
    Clock,
    /// Arrivals and respawns, edits, regeneration, damage over time.
    Upkeep,
    /// Timers fire. Each picks its target and its attack, and pays for it.
    AttackTimers,
    /// The attacker's own chance, accuracy against evasion, then a dragon's dodge or block.
    HitRoll,
    /// By the attacker's rules, with crits, the triangle and the target's stun or sleep.
    DamageRoll,
    /// Resistance, then MUD armour, then damage reduction.
    Mitigation,
    /// Up to the target's hitpoints. A survivor auto-eats after every instance of damage.
    Apply,
    /// Lifesteal, reflect, wear, the end of the turn, statuses, and then summons.
    OnHit,
    /// When the instant ends: deaths, rewards and the respawn timer.
    Deaths,
    /// Timers start again, with the stats that the beat has left, and the fight may be over.
    Close,
}

/// One beat of every fight in the World.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct OneBeat;

/// One round of working off what is [`Pending`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Consequences;

pub(super) fn one_beat() -> Schedule {
    use Phase::*;
    let mut schedule = strict(OneBeat);
    schedule.configure_sets(
        (Clock, Upkeep, AttackTimers, HitRoll, DamageRoll, Mitigation, Apply, OnHit, Deaths, Close).chain(),
    );
    schedule.add_systems((
        agenda::advance_clocks.in_set(Clock),
        (
            arrival::bring_in_arrivals,
            edits::make_edits,
            fair_order::draw_order,
            targeting::engage_and_disengage,
            regeneration::regenerate,
            statuses::tick_statuses,
            settle,
            statuses::end_after_last_tick,
            settle,
            initiative::rank_dragons,
        )
            .chain()
            .in_set(Upkeep),
        (attack_timer::fire_attack_timers, settle).chain().in_set(AttackTimers),
        (hit_roll::roll_hits, stocks::pay_for_attempts).chain().in_set(HitRoll),
        damage_roll::roll_damage.in_set(DamageRoll),
        mitigation::reduce_damage.in_set(Mitigation),
        (wounds::apply_wounds, auto_eat::auto_eat).chain().in_set(Apply),
        (
            lifesteal::steal_life,
            reflect::reflect_damage,
            wear::wear_gear,
            rewards::earn_experience,
            // Before the turn ends, so that a status still answers the attack of its last turn.
            triggers::cue_on_hit,
            triggers::match_cues,
            attack_timer::end_turns,
            settle,
            summons::strike_with_summons,
            settle,
        )
            .chain()
            .in_set(OnHit),
        (
            death::bury_the_fallen,
            rewards::pay_killers,
            respawn::start_respawn_timers,
            settle,
            targeting::engage_and_disengage,
            settle,
        )
            .chain()
            .in_set(Deaths),
        (attack_timer::start_attack_timers, verdict::judge_fights).chain().in_set(Close),
    ));
    schedule
}

pub(super) fn consequences() -> Schedule {
    let mut schedule = strict(Consequences);
    schedule.add_systems(
        (
            wounds::apply_wounds,
            auto_eat::auto_eat,
            lifesteal::steal_life,
            triggers::match_cues,
            effects::apply_effects,
            stats::derive_stats,
        )
            .chain(),
    );
    schedule
}

/// Works off everything that is pending. This ends, because effects nest but cannot name each other,
/// and the damage that they deal sets off only triggers that fire once in a life.
pub(super) fn settle(world: &mut World) {
    while !world.resource::<Pending>().is_empty() {
        world.run_schedule(Consequences);
    }
}

fn strict(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_systems_have_an_ambiguous_order() {
        for mut schedule in [one_beat(), consequences()] {
            schedule.initialize(&mut World::new()).unwrap();
        }
    }

    #[test]
    fn a_system_added_without_an_order_is_an_error() {
        let mut schedule = one_beat();
        schedule.add_systems(reflect::reflect_damage);
        assert!(schedule.initialize(&mut World::new()).is_err());
    }
}
