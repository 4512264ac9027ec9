//! Experience, gold, slayer coins and loot.

use bevy_ecs::prelude::*;

use super::death::Deaths;
use super::perks::Perks;
use super::plan::{DropTable, LootRow, Plan};
use super::respawn::next_wave;
use super::state::{FightState, Fights, SharedPlan};
use super::stats::Stats;
use super::strike::Strikes;
use super::{Entry, EventKind, NameId, Who};
use crate::rules::dice::Dice;
use crate::rules::melvor::pct;
use crate::rules::melvor::rewards::{signet_chance, slayer_coins};
use crate::rules::modifiers::Modifiers;
use crate::rules::sheet::Family;
use crate::rules::units::{Percent, floor_amount};

/// A Melvor player earns by the final damage of its own hits, so overkill earns nothing.
pub(super) fn earn_experience(
    mut fights: ResMut<Fights>,
    (strikes, plan): (Res<Strikes>, Res<SharedPlan>),
    perks: Query<&Perks>,
) -> Result {
    let (fights, plan): (_, &Plan) = (&mut *fights, &plan);
    if !plan.has_styles {
        return Ok(());
    }
    let multiplier = plan.rulings.game_mode.multiplier();
    for strike in strikes.landed() {
        let (fight, who) = (&mut fights[strike.attacker], strike.attacker.who);
        let blueprint = fight.blueprint(who, plan);
        let Some(style) = blueprint.style else { continue };
        let prays = blueprint.has_upkeep && strike.swing.hit_number == 1;
        let prayer_cost = if prays { perks.get(strike.attacker.entity)?.prayer_cost(blueprint) } else { 0 };
        fight.tally_mut(who).experience.earn_for_hit(style, strike.dealt, multiplier, prayer_cost);
    }
    Ok(())
}

/// Pays each killer, even one who died in the same instant.
pub(super) fn pay_killers(
    mut fights: ResMut<Fights>,
    (deaths, plan): (Res<Deaths>, Res<SharedPlan>),
    stats: Query<&Stats>,
) -> Result {
    for death in &deaths.0 {
        let Some(killer) = death.killer else { continue };
        let fight = &mut fights[killer];
        let (winner, loser) = (stats.get(killer.entity)?, stats.get(death.victim.entity)?);
        let spoils =
            Spoils { who: killer.who, from: death.victim.who, modifiers: &winner.modifiers, plan: &plan };

        let own = fight.blueprint(killer.who, &plan);
        let (on_task, multiplier) =
            (own.combatant.slayer_task && !loser.in_dungeon, plan.rulings.game_mode.multiplier());
        fight.tally_mut(killer.who).experience.earn_for_kill(
            loser.hitpoints,
            multiplier,
            on_task,
            own.in_slayer_area,
        );
        if on_task {
            let coins = slayer_coins(loser.hitpoints, multiplier, winner.modifiers.slayer_coins);
            fight.tally_mut(killer.who).slayer_coins += coins;
            spoils.announce(plan.words.slayer_coins, coins, fight);
        }

        let place = fight.seat(death.victim.who).id.team;
        let team = &plan.teams[usize::from(place)];
        if let Some(drops) =
            fight.blueprint(death.victim.who, &plan).drops.as_ref().filter(|_| !team.is_dungeon)
        {
            spoils.roll(drops, fight);
            if let Some(level) = loser.combat_level.filter(|_| winner.family == Family::MelvorPlayer) {
                spoils.roll_signet(level, fight);
            }
        }
        if let Some(reward) =
            team.reward.as_ref().filter(|_| death.clears_wave && next_wave(place, fight, &plan).is_none())
        {
            spoils.roll_reward(reward, fight);
        }
    }
    Ok(())
}

/// What one fighter takes from another. It is rolled on the victim's dice, so that a change to the
/// killer's luck leaves its attacks alone.
struct Spoils<'a> {
    who: Who,
    from: Who,
    modifiers: &'a Modifiers,
    plan: &'a Plan,
}

impl Spoils<'_> {
    /// A monster's drops: the table and each sure drop have a doubling roll of their own.
    fn roll(&self, drops: &DropTable, fight: &mut FightState) {
        self.roll_gold(drops, fight);
        for row in self.roll_row(drops, fight).into_iter().chain(&drops.always) {
            let doubled = self.roll_doubling(fight);
            self.take(row, doubled, fight);
        }
    }

    /// A dungeon's reward: one doubling roll covers it all.
    fn roll_reward(&self, reward: &DropTable, fight: &mut FightState) {
        self.roll_gold(reward, fight);
        let doubled = self.roll_doubling(fight);
        for row in self.roll_row(reward, fight).into_iter().chain(&reward.always) {
            self.take(row, doubled, fight);
        }
    }

    fn roll_gold(&self, drops: &DropTable, fight: &mut FightState) {
        if drops.gold.1 > 0 {
            let rolled = fight.quiet_dice(self.from).roll("gold", drops.gold.0, drops.gold.1);
            let gold = floor_amount(pct(rolled as f64 + self.modifiers.flat_gold, self.modifiers.gold));
            fight.tally_mut(self.who).gold += gold;
            self.announce(self.plan.words.gold, gold, fight);
        }
    }

    fn roll_row<'d>(&self, drops: &'d DropTable, fight: &mut FightState) -> Option<&'d LootRow> {
        let mut dice = fight.quiet_dice(self.from);
        if drops.loot.is_empty() || !dice.chance("loot", drops.loot_chance) {
            return None;
        }
        let weights = drops.loot.iter().map(|row| row.weight);
        dice.pick("row", weights.clone(), weights.sum()).map(|place| &drops.loot[place])
    }

    fn roll_doubling(&self, fight: &mut FightState) -> bool {
        fight.quiet_dice(self.from).chance("double", Percent(self.modifiers.double_loot))
    }

    fn roll_signet(&self, combat_level: i64, fight: &mut FightState) {
        if fight.quiet_dice(self.from).chance("signet", signet_chance(combat_level)) {
            let words = &self.plan.words;
            let name =
                if self.modifiers.finds_signet >= 1.0 { words.signet_half } else { words.signet_finder };
            self.take(&LootRow { name, count: (1, 1), weight: 1.0 }, false, fight);
        }
    }

    fn take(&self, row: &LootRow, doubled: bool, fight: &mut FightState) {
        let count =
            fight.quiet_dice(self.from).roll("count", row.count.0, row.count.1) * if doubled { 2 } else { 1 };
        fight.tally_mut(self.who).enter(Entry::Looted(row.name), count);
        self.announce(row.name, count, fight);
    }

    fn announce(&self, item: NameId, count: i64, fight: &mut FightState) {
        if count > 0 {
            fight.log(|| EventKind::Loot { who: self.who, from: self.from, item, count });
        }
    }
}
