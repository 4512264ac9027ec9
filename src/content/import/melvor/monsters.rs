//! The game's monsters, with their passives and loot.

use super::looks;
use super::modifiers::{attack_type, damage_type};
use super::record::{JsonRecord, Read, local};
use super::translator::{Translator, scaled};
use crate::content::model::{Combatant, Drops, Effect, Loot, Perk, Special};
use crate::rules::attack_type::AttackType;
use crate::rules::melvor::{Levels, MelvorMonster};
use crate::rules::rule_set::Rules;
use crate::rules::rulings::Reading;
use crate::rules::rulings::RulingChoices;
use crate::rules::units::Percent;

const MONSTER_FIELDS: &str = "levels equipmentStats attackType selectedSpell specialAttacks \
    overrideSpecialChances passives combatEffects isBoss canSlayer lootChance lootTable bones currencyDrops \
    gpDrops barrierPercent damageType pet";
/// The entry that a dungeon lists where the game puts a random monster.
const PLACEHOLDER: &str = "RandomITM";

/// What every imported fighter asks for.
pub(super) fn game_rulings() -> RulingChoices {
    RulingChoices { reading: Some(Reading::Game), ..RulingChoices::default() }
}

impl Translator<'_> {
    pub fn monster(&mut self, monster: JsonRecord) -> Read<Combatant> {
        self.expect_only(monster, MONSTER_FIELDS);
        if monster.text("id")? == PLACEHOLDER {
            self.gap("the random monster that the game puts in its place");
        }
        if monster.get("pet").is_some() {
            self.aside("a pet");
        }
        let mut stats = Perk::default();
        self.add_stats(&mut stats, monster)?;
        let damage_type = self.attempt(|_| monster.maybe_text("damageType")?.map(damage_type).transpose())?;
        // Only as a modifier can it be below zero.
        let damage_reduction = stats.modifiers.damage_reduction.max(0.0);
        stats.modifiers.damage_reduction -= damage_reduction;
        let rules = MelvorMonster { bonuses: stats.bonuses, ..self.monster_rules(monster)? };
        let monster = Combatant {
            name: monster.name(),
            look: looks::guess(&monster.name(), monster.flag("isBoss")?),
            attack_interval: stats.attack_interval,
            rules: Rules::MelvorMonster(rules),
            damage_type: damage_type.flatten(),
            damage_reduction: Percent(damage_reduction),
            modifiers: stats.modifiers,
            barrier: Percent(monster.number_or("barrierPercent", 0.0)?),
            specials: within_one_roll(self.specials(monster)?),
            triggers: self.triggers(monster.records("combatEffects")?)?,
            passives: self.passives(monster.texts("passives")?)?,
            drops: Some(self.drops(monster)?),
            boss: monster.flag("isBoss")?,
            rulings: game_rulings(),
            ..Combatant::default()
        };
        if has_chances_to_pool(&monster) {
            self.gap("two chances of one effect are rolled apart, where the game adds them");
        }
        Ok(monster)
    }

    fn monster_rules(&mut self, monster: JsonRecord) -> Read<MelvorMonster> {
        let given = monster.record("levels")?;
        // Corruption only sets how soon a player's corruption takes hold, and we have no such player.
        self.expect_only(given, "Hitpoints Attack Strength Defence Ranged Magic Corruption");
        let mut level = |skill| given.number(skill).map(|level| self.whole(level));
        let levels = Levels {
            hitpoints: level("Hitpoints")?,
            attack: level("Attack")?,
            strength: level("Strength")?,
            defence: level("Defence")?,
            ranged: level("Ranged")?,
            magic: level("Magic")?,
            ..Levels::default()
        };
        let mut rules = MelvorMonster { levels, ..MelvorMonster::default() };
        match monster.text("attackType")? {
            "random" => rules.random_attack_type = true,
            name => rules.attack_type = self.attempt(|_| attack_type(name))?.unwrap_or_default(),
        }
        if rules.random_attack_type || rules.attack_type == AttackType::Magic {
            let spell = monster.text("selectedSpell")?;
            let max_hit =
                self.attempt(|this| this.part("attackSpells", spell, |_, spell| spell.number("maxHit")))?;
            rules.spell_max_hit = scaled(max_hit.unwrap_or_default());
        }
        Ok(rules)
    }

    pub fn passives(&mut self, ids: Vec<&str>) -> Read<Vec<Perk>> {
        let passive = |id| self.attempt(|this| this.part("combatPassives", id, Self::passive)).transpose();
        ids.into_iter().filter_map(passive).collect()
    }

    fn passive(&mut self, passive: JsonRecord) -> Read<Perk> {
        self.expect_only(passive, "modifiers combatEffects conditionalModifiers playerModifiers");
        // A passive's enemy is the player.
        let enemy_modifiers = self.plain_modifiers(passive, "playerModifiers")?;
        Ok(Perk { enemy_modifiers, ..self.perk(passive)? })
    }

    fn drops(&mut self, monster: JsonRecord) -> Read<Drops> {
        let mut drops = Drops::default();
        for row in monster.records("lootTable")? {
            let count = (self.whole(row.number("minQuantity")?), self.whole(row.number("maxQuantity")?));
            let name = self.data.item_name(row.text("itemID")?)?;
            drops.loot.push(Loot {
                name,
                count: (count.0.min(count.1), count.1),
                weight: row.number("weight")?,
            });
        }
        if !drops.loot.is_empty() {
            drops.loot_chance = Percent(monster.number_or("lootChance", 100.0)?);
        }
        if let Some(bones) = monster.maybe_record("bones")? {
            let (name, count) =
                (self.data.item_name(bones.text("itemID")?)?, self.whole(bones.number("quantity")?));
            drops.always.push(Loot { name, count: (count, count), ..Loot::default() });
        }
        for drop in monster.records("currencyDrops")?.into_iter().chain(monster.maybe_record("gpDrops")?) {
            let (least, most) = (self.whole(drop.number("min")?), self.whole(drop.number("max")?));
            match drop.maybe_text("currencyID")?.map_or("GP", local) {
                "GP" => drops.gold = (least.min(most), most),
                currency => self.aside(format!("drops of {currency}")),
            }
        }
        Ok(drops)
    }
}

/// The game never scales a monster's chances: what lies past 100 in all is never picked. Cutting them here
/// keeps that true under either reading.
fn within_one_roll(mut specials: Vec<Special>) -> Vec<Special> {
    let mut left = 100.0_f64;
    for special in &mut specials {
        special.chance.0 = special.chance.0.min(left);
        left -= special.chance.0;
    }
    specials
}

/// Whether two of a monster's triggers, those of its buffs included, differ only in their chance.
fn has_chances_to_pool(monster: &Combatant) -> bool {
    let effects =
        monster.specials.iter().flat_map(|special| special.effects.iter().chain(&special.before_hit));
    let borne = effects
        .flat_map(|it| if let Effect::Status(status) = &it.effect { &status.triggers[..] } else { &[] });
    let own = monster.triggers.iter().chain(monster.passives.iter().flat_map(|passive| &passive.triggers));
    let all: Vec<_> = own.clone().chain(borne).map(|it| (it.when, &it.effects)).collect();
    (0..own.count()).any(|place| all[place + 1..].contains(&all[place]))
}
