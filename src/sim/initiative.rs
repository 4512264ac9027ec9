//! The order within an instant, for the two rule sets that have one.

use bevy_ecs::prelude::*;

use super::Who;
use super::agenda::Beat;
use super::state::{FightState, Fights};
use crate::rules::dice::Dice;
use crate::rules::rulings::Rulings;
use crate::rules::sheet::{Family, Sheet};

/// Notes what decides a fighter's place in the order: a dragon's AGI, or that it is a Melvor player.
pub(super) fn take_place(sheet: &Sheet, fight: &mut FightState, who: Who, rulings: &Rulings) {
    fight.has_melvor_player |= sheet.family == Family::MelvorPlayer;
    let before = fight.seat(who).initiative;
    let initiative = sheet.dragon_stats().map(|stats| match before {
        Some(fixed) if rulings.fixed_initiative => fixed,
        Some((_, die)) => (stats.agility, die),
        None if rulings.dice_break_ties => {
            (stats.agility, fight.quiet_dice(who).roll("initiative", 0, i64::MAX - 1))
        }
        None => (stats.agility, 0),
    });
    if initiative != before {
        let seat = fight.seat_mut(who);
        (seat.initiative, seat.beat) = (initiative, Beat::default());
        fight.initiative_stale = true;
    }
}

/// The beat for which to set a fighter's attack alarm. A Melvor monster strikes after a Melvor player.
/// A dragon is woken on the first beat and then waits for its own, since the order may change meanwhile.
#[inline]
pub(super) fn alarm_beat(family: Family, fight: &FightState) -> Beat {
    Beat(u16::from(family == Family::MelvorMonster && fight.has_melvor_player))
}

/// Gives each standing dragon its beat, highest AGI first. The first shares its beat with everyone else.
pub(super) fn rank_dragons(mut fights: ResMut<Fights>, mut order: Local<Vec<((i64, i64), Who)>>) {
    for fight in
        fights.running().filter(|fight| fight.initiative_stale && fight.agenda.beat == Beat::default())
    {
        fight.initiative_stale = false;
        order.clear();
        order.extend(fight.standing.iter().filter_map(|&(_, who)| Some((fight.seat(who).initiative?, who))));
        order.sort_unstable_by(|a, b| b.cmp(a));
        for (beat, tied) in (0..).map(Beat).zip(order.chunk_by(|a, b| a.0 == b.0)) {
            tied.iter().for_each(|&(_, who)| fight.seat_mut(who).beat = beat);
        }
    }
}
