//! A combatant's file, compiled: everything about a fighter that the fight itself does not change.

use std::sync::Arc;

use super::Plan;
use super::parts::{AttackId, BlueprintId, DropTable, Price, ReactionId};
use crate::content::model::{Combatant, Perk, Regeneration, Role};
use crate::rules::dragon::{Dragon, Lineage};
use crate::rules::melvor::{AttackType, Bonuses, Style};
use crate::rules::modifiers::Modifiers;
use crate::rules::mud;
use crate::rules::rulings::Rulings;
use crate::rules::sheet::{Build, Family, Rules, Sheet};
use crate::rules::units::{Hitpoints, Seconds};
use crate::rules::working::Working;
use crate::sim::NameId;

/// What a fighter is made from. Copies of a member share one, and a `Set` edit swaps in another.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub combatant: Arc<Combatant>,
    pub family: Family,
    pub attack_type: AttackType,
    /// For a monster that draws its attack type for each life: its blueprint with each type, this one included.
    pub forms: Option<[BlueprintId; 3]>,
    /// A Melvor player's.
    pub style: Option<Style>,
    /// Its normal attack. A dragon falls back on it when it has no other.
    pub basic: AttackId,
    pub dragon_attacks: Vec<AttackId>,
    /// Each with the place of the perk that gives it.
    pub specials: Vec<(AttackId, usize)>,
    /// First the combatant's own modifiers and triggers, as a perk like any other.
    pub perks: Vec<PerkPlan>,
    /// What it cannot attack without: ammunition, and its spell's runes.
    pub attack_prices: Vec<Price>,
    /// The supplies of which its file gives a stock.
    pub stocks: Vec<(NameId, i64)>,
    /// The runes that its staff takes off each cost.
    pub provided_runes: Vec<(NameId, i64)>,
    /// The names of its `food`.
    pub food: Vec<NameId>,
    /// Its MUD weapon, if it has one, and then its armour.
    pub gear: Vec<GearPlan>,
    /// Those that its file gives.
    pub resistances: Vec<(NameId, f64)>,
    /// `None` where even modifiers give it none.
    pub regeneration: Option<Regeneration>,
    /// Its familiars' attack, as the log names it.
    pub summons: Option<NameId>,
    pub drops: Option<DropTable>,
    pub in_slayer_area: bool,
    /// It lacks what the area requires.
    pub barred: bool,
    /// Whether any perk has a running cost.
    pub has_upkeep: bool,
    pub effects: SetOff,
    /// It is one of a team that comes in waves.
    pub in_dungeon: bool,
}

/// Whose turns can set off a fighter's effects.
#[derive(Clone, Copy, Debug, Default)]
pub struct SetOff {
    pub by_its_own: bool,
    pub by_its_enemy: bool,
}

/// A perk, compiled.
#[derive(Clone, Debug)]
pub struct PerkPlan {
    pub name: NameId,
    pub role: Role,
    /// For one of a perk's `conditional` parts: the place of that perk, without which it does not count.
    pub part_of: Option<usize>,
    pub perk: Perk,
    pub upkeep: Vec<Price>,
    pub reactions: Vec<ReactionId>,
    /// It follows hitpoints and changes their maximum, so it is judged by the maximum without it.
    pub resizes: bool,
}

/// A MUD weapon or piece of armour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GearPlan {
    pub name: NameId,
    /// `None` for the weapon.
    pub armor_class: Option<i64>,
    pub wear: i64,
    pub repairs: i64,
    /// The use that gives it 1 wear: damage taken for armour, hundredths of a hit for a weapon.
    pub use_per_wear: i64,
}

impl GearPlan {
    /// The armour class, or for the weapon the base damage, that it has lost at this wear.
    pub fn loss(&self, wear: i64, rulings: &Rulings) -> i64 {
        match self.armor_class {
            Some(class) => class - mud::armor_class(class, wear, rulings),
            None => mud::Stage::of(wear, rulings).weapon_penalty(),
        }
    }
}

/// The part of a fighter's state that its sheet depends on.
pub struct Circumstances<'a> {
    /// The places of the perks that do not count now.
    pub inactive: &'a [usize],
    /// Of its active perks, its statuses and its enemies.
    pub modifiers: Modifiers,
    /// The wear of each of its gear, by place.
    pub wear: &'a dyn Fn(usize) -> i64,
    pub lineage: Lineage,
    pub disabled: bool,
}

impl Blueprint {
    pub fn dragon(&self) -> Option<&Dragon> {
        match &self.combatant.rules {
            Rules::Dragon(dragon) => Some(dragon),
            _ => None,
        }
    }

    /// What a Twilight dragon has drained before the fight.
    pub fn lineage(&self) -> Lineage {
        self.dragon().map(Lineage::of).unwrap_or_default()
    }

    /// Its sheet as it enters a fight, unhurt and with no status.
    pub fn sheet(&self, plan: &Plan, working: &mut impl Working) -> Sheet {
        let inactive: Vec<_> = (0..self.perks.len()).filter(|&place| !self.holds(place, 1, 1)).collect();
        let circumstances = Circumstances {
            inactive: &inactive,
            modifiers: self.modifiers(&inactive),
            wear: &|place| self.gear[place].wear,
            lineage: self.lineage(),
            disabled: false,
        };
        let mut sheet = self.sheet_under(circumstances, &plan.rulings, working);
        sheet.scale_evasion(sheet.hitpoints, working);
        sheet
    }

    /// Whether the condition of the perk at this place holds, at these hitpoints.
    pub fn holds(&self, perk: usize, hitpoints: Hitpoints, max: Hitpoints) -> bool {
        let PerkPlan { perk, part_of, .. } = &self.perks[perk];
        perk.only_while.is_none_or(|condition| condition.holds(hitpoints, max, self.attack_type))
            && part_of.is_none_or(|whole| self.holds(whole, hitpoints, max))
    }

    pub fn active_perks<'a>(&'a self, inactive: &[usize]) -> impl Iterator<Item = &'a PerkPlan> + Clone {
        self.perks.iter().enumerate().filter(|(place, _)| !inactive.contains(place)).map(|(_, perk)| perk)
    }

    /// The sum of its active perks' modifiers.
    pub fn modifiers(&self, inactive: &[usize]) -> Modifiers {
        let mut sum = Modifiers::default();
        self.active_perks(inactive).for_each(|perk| sum.add(&perk.perk.modifiers, 1.0));
        sum
    }

    pub fn sheet_under(
        &self,
        mut now: Circumstances,
        rulings: &Rulings,
        working: &mut impl Working,
    ) -> Sheet {
        let combatant = &*self.combatant;
        let perks = self.active_perks(now.inactive).map(|perk| &perk.perk);
        let mut bonuses = Bonuses::default();
        perks.clone().for_each(|perk| bonuses += perk.bonuses);
        if !combatant.slayer_task {
            now.modifiers.damage_to_tasks = 0.0;
        }
        if self.in_slayer_area {
            now.modifiers.damage_to_all += now.modifiers.damage_to_area;
        }
        let gear = self.gear.iter().enumerate();
        let armor = gear.filter_map(|(place, gear)| {
            Some(mud::armor_class(gear.armor_class?, (now.wear)(place), rulings))
        });
        let has_weapon = self.gear.first().is_some_and(|gear| gear.armor_class.is_none());
        let attack_interval =
            combatant.attack_interval.or_else(|| perks.clone().find_map(|perk| perk.attack_interval));
        let build = Build {
            rules: &combatant.rules,
            hitpoints: combatant.hitpoints,
            attack_interval: attack_interval.map(Seconds::millis),
            attack_type: combatant.attack_type,
            damage_type: combatant
                .damage_type
                .or_else(|| perks.clone().find_map(|perk| perk.damage_type))
                .unwrap_or_default(),
            accuracy: combatant.accuracy,
            evasion: combatant.evasion,
            bonuses,
            spell_max_hit: perks.clone().find_map(|perk| perk.spell_max_hit),
            ancient: perks.clone().any(|perk| perk.ancient),
            armor_class: armor.reduce(|sum, class| sum + class),
            weapon_wear: if has_weapon { (now.wear)(0) } else { 0 },
            lineage: now.lineage,
            boss: combatant.boss,
            in_dungeon: self.in_dungeon,
            barred: self.barred,
            disabled: now.disabled,
            modifiers: now.modifiers,
        };
        build.sheet(rulings, working)
    }
}
