//! The game's modifiers, equipment stats and conditions, as parts of a perk.

use bevy_reflect::structs::GetField;
use serde_json::Value;

use super::modify::scoped_values;
use super::record::{Fault, JsonRecord, Read, local, unsupported};
use super::translator::{Translator, scaled};
use crate::content::model::{
    Amount, Condition, Conditional, Effect, Perk, StatusKind, Summon, Trigger, When, share,
};
use crate::content::wording::quoted;
use crate::rules::action::Measure;
use crate::rules::attack_type::{AttackType, DamageType};
use crate::rules::modifiers::Modifiers;
use crate::rules::units::{Percent, Seconds};

/// Modifiers that carry over as they are. A scope that is part of the meaning follows a slash.
const SAME: &str = "accuracyRating=accuracy meleeAccuracyRating=melee_accuracy \
    rangedAccuracyRating=ranged_accuracy magicAccuracyRating=magic_accuracy evasion=evasion \
    meleeEvasion=melee_evasion rangedEvasion=ranged_evasion magicEvasion=magic_evasion maxHit=max_hit \
    meleeMaxHit=melee_max_hit rangedMaxHit=ranged_max_hit magicMaxHit=magic_max_hit \
    minHitBasedOnMaxHit=min_hit_from_max attackInterval=attack_interval \
    halveAttackInterval=halve_attack_interval maxHitpoints=hitpoints reflectDamage=reflect \
    hitpointRegeneration=regeneration attackRolls=extra_hit_rolls dodgeChance=dodge_chance \
    convertMissIntoHit=miss_to_hit dragonBreathDamage=dragonbreath_damage_taken damageTaken=damage_taken \
    damageDealt=damage_dealt damageDealtToAllMonsters=damage_to_all damageDealtToBosses=damage_to_bosses \
    damageDealtToSlayerTasks=damage_to_tasks damageDealtToMonstersInArea/SlayerAreas=damage_to_area \
    lifesteal=lifesteal meleeLifesteal=melee_lifesteal rangedLifesteal=ranged_lifesteal \
    magicLifesteal=magic_lifesteal bleedLifesteal=bleed_lifesteal burnLifesteal=burn_lifesteal \
    poisonLifesteal=poison_lifesteal summoningAttackLifesteal=summon_lifesteal critChance=crit_chance \
    meleeCritChance=melee_crit_chance rangedCritChance=ranged_crit_chance magicCritChance=magic_crit_chance \
    critMultiplier=crit_damage meleeProtection=melee_protection rangedProtection=ranged_protection \
    magicProtection=magic_protection rebirthChance=rebirth_chance summoningMaxHit=summon_max_hit \
    summoningAttackInterval=summon_interval burnDOTDamageTaken=burn_damage_taken \
    bleedDOTDamageTaken=bleed_damage_taken flatResistance/Normal=damage_reduction \
    flatResistance/Abyssal=abyssal_reduction flatResistance/Eternal=eternal_reduction \
    resistance/Normal=scale_reduction halveResistance/Normal=halve_reduction \
    autoEatThreshold=auto_eat_threshold autoEatHPLimit=auto_eat_limit autoEatEfficiency=auto_eat_efficiency \
    foodHealingValue=food_healing foodPreservationChance=food_preservation \
    ammoPreservationChance=ammunition_preservation runePreservationChance=rune_preservation \
    prayerPointPreservationChance=prayer_preservation prayerPointCost=prayer_cost \
    flatPrayerPointCost=flat_prayer_cost flatSlayerAreaEffectNegation=area_negation \
    combatLootDoublingChance=double_loot globalItemDoublingChance=double_loot currencyGain/GP=gold \
    currencyGainFromCombat/GP=gold currencyGainFromMonsterDrops/GP=gold \
    flatCurrencyGainFromMonsterDrops/GP=flat_gold currencyGain/SlayerCoins=slayer_coins \
    allowSignetDrops=finds_signet itemProtection=protect_item freeProtectItem=protect_item \
    flatHiddenSkillLevel/Attack=hidden_attack flatHiddenSkillLevel/Strength=hidden_strength \
    flatHiddenSkillLevel/Defence=hidden_defence flatHiddenSkillLevel/Ranged=hidden_ranged \
    flatHiddenSkillLevel/Magic=hidden_magic";
/// Those that the data holds without the number multiplier.
const UNSCALED: &str = "flatMaxHit=flat_max_hit flatMinHit=flat_min_hit flatMaxHitpoints=flat_hitpoints \
    flatHPRegen=flat_regeneration flatReflectDamage=flat_reflect rolledReflectDamage=random_reflect \
    flatBarrierDamage=barrier_damage";
const IN_MILLISECONDS: &str = "flatAttackInterval=flat_attack_interval flatMonsterRespawnInterval=respawn_time \
    flatRegenerationInterval=regeneration_interval flatSummoningAttackInterval=flat_summon_interval";
/// Those that are 1 where ours are 100.
const AS_FRACTIONS: &str = "meleeImmunity=melee_protection rangedImmunity=ranged_protection \
    magicImmunity=magic_protection globalEvasionHPScaling=evasion_by_hitpoints";
/// Those that count with one attack type, as the general modifier that each is then.
const BY_ATTACK_TYPE: [(&str, [&str; 3]); 5] = [
    ("flatMaxHit", ["flatMeleeMaxHit", "flatRangedMaxHit", "flatMagicMaxHit"]),
    ("flatMinHit", ["flatMeleeMinHit", "flatRangedMinHit", "flatMagicMinHit"]),
    ("attackInterval", ["meleeAttackInterval", "rangedAttackInterval", "magicAttackInterval"]),
    (
        "minHitBasedOnMaxHit",
        ["meleeMinHitBasedOnMaxHit", "rangedMinHitBasedOnMaxHit", "magicMinHitBasedOnMaxHit"],
    ),
    ("strengthBonus", ["meleeStrengthBonus", "rangedStrengthBonus", "magicDamageBonus"]),
];
const BONUSES: &str = "stabAttackBonus=stab slashAttackBonus=slash blockAttackBonus=block \
    rangedAttackBonus=ranged_attack magicAttackBonus=magic_attack meleeStrengthBonus=melee_strength \
    rangedStrengthBonus=ranged_strength magicDamageBonus=magic_damage meleeDefenceBonus=melee_defence \
    rangedDefenceBonus=ranged_defence magicDefenceBonus=magic_defence";
/// A modifier with one of these in its name is about skilling, XP, money or convenience.
const PEACEFUL_WORDS: &str = "xp mastery currency product thieving mining coal cook fishing farming compost \
    agility smithing woodcutting firemaking crafting township cartography archaeology harvesting astrology \
    altmagic skillinterval skillpreservation skillitem itemsskill offitem potion summoningcharge \
    summoningsynergy autolooting autoburying bonedrops";

/// Our name for one of the game's, from a table of `theirs=ours`.
fn ours(table: &'static str, theirs: &str) -> Option<&'static str> {
    table.split_ascii_whitespace().find_map(|pair| pair.strip_prefix(theirs)?.strip_prefix('='))
}

/// Adds the modifier called `name`, and says whether we have it.
fn add_simple(modifiers: &mut Modifiers, name: &str, value: f64) -> bool {
    let tables = [
        (SAME, value),
        (UNSCALED, scaled(value)),
        (IN_MILLISECONDS, value / 1000.0),
        (AS_FRACTIONS, scaled(scaled(value))),
        ("strengthBonus=strength_bonus", value),
    ];
    let found = tables.into_iter().find_map(|(table, value)| Some((ours(table, name)?, value)));
    found.and_then(|(field, value)| modifiers.get_field_mut::<f64>(field).map(|sum| *sum += value)).is_some()
}

/// The modifiers of `perk` that count in the same case as `case`, which has none of its own.
fn modifiers_in(perk: &mut Perk, case: Conditional) -> &mut Modifiers {
    if case == Conditional::default() {
        return &mut perk.modifiers;
    }
    let is_same = |part: &Conditional| (part.only_while, &part.casting) == (case.only_while, &case.casting);
    let place = perk.conditional.iter().position(is_same).unwrap_or(perk.conditional.len());
    if place == perk.conditional.len() {
        perk.conditional.push(case);
    }
    &mut perk.conditional[place].modifiers
}

fn using(attack_type: AttackType) -> Conditional {
    Conditional { only_while: Some(Condition::Using(attack_type)), ..Conditional::default() }
}

impl Translator<'_> {
    /// What any of the game's objects can give its owner.
    pub fn perk(&mut self, record: JsonRecord) -> Read<Perk> {
        let mut perk = self.modifiers(record, "modifiers")?;
        perk.name = record.name();
        perk.enemy_modifiers = self.plain_modifiers(record, "enemyModifiers")?;
        perk.triggers.extend(self.triggers(record.records("combatEffects")?)?);
        for part in record.records("conditionalModifiers")? {
            let gaps_before = self.gaps.len();
            let modifiers = self.plain_modifiers(part, "modifiers")?;
            let enemy_modifiers = self.plain_modifiers(part, "enemyModifiers")?;
            let counts =
                [&modifiers, &enemy_modifiers] != [&Modifiers::default(); 2] || self.gaps.len() > gaps_before;
            if !counts {
                continue;
            }
            perk.conditional.extend(self.attempt(|_| match Demands::of(part.record("condition")?)? {
                Demands { of_enemy: Some(_), .. } => unsupported("modifiers that depend on the enemy"),
                Demands { of_owner: only_while, damage_type: dealing, .. } => {
                    Ok(Conditional { only_while, casting: None, dealing, modifiers, enemy_modifiers })
                }
            })?);
        }
        Ok(perk)
    }

    /// The modifiers under `key`, for a place that holds nothing but numbers.
    pub fn plain_modifiers(&mut self, record: JsonRecord, key: &str) -> Read<Modifiers> {
        let mut perk = self.modifiers(record, key)?;
        let modifiers = std::mem::take(&mut perk.modifiers);
        if perk != Perk::default() {
            self.gap(format!("a part of `{key}` that is more than a number"));
        }
        Ok(modifiers)
    }

    pub fn modifiers(&mut self, record: JsonRecord, key: &str) -> Read<Perk> {
        let mut perk = Perk::default();
        for (name, values) in record.maybe_record(key)?.into_iter().flat_map(|modifiers| modifiers.0) {
            for value in scoped_values(values) {
                let malformed =
                    || Fault::Malformed(format!("the modifier {} must be a number", quoted(name)));
                let scoped = value.as_object().map(JsonRecord).ok_or_else(malformed)?;
                let figure = scoped.number("value").map_err(|_| malformed())?;
                self.attempt(|this| this.add_modifier(&mut perk, local(name), figure, scoped))?;
            }
        }
        Ok(perk)
    }

    fn add_modifier(&mut self, perk: &mut Perk, name: &str, value: f64, scoped: JsonRecord) -> Read<()> {
        let spell = scoped.maybe_text("subcategoryID")?.filter(|_| name.to_lowercase().contains("magic"));
        let scopes = scoped
            .0
            .iter()
            .filter(|(key, _)| *key != "value" && (spell.is_none() || *key != "subcategoryID"));
        let scope = scopes.map(|(_, id)| local(id.as_str().unwrap_or("?"))).collect::<Vec<_>>().join("/");
        let by_type = BY_ATTACK_TYPE.iter().find_map(|(general, names)| {
            Some((*general, AttackType::ALL[names.iter().position(|typed| *typed == name)?]))
        });
        let general = by_type.map_or(name, |(general, _)| general);
        let full_name = if scope.is_empty() { general.to_owned() } else { format!("{general}/{scope}") };

        let mut simple = Modifiers::default();
        if add_simple(&mut simple, &full_name, value) {
            let casting = |category| Conditional {
                casting: Some(local(category).to_owned()),
                ..Conditional::default()
            };
            let case = spell.map(casting).or(by_type.map(|(_, attack_type)| using(attack_type)));
            modifiers_in(perk, case.unwrap_or_default()).add(&simple, 1.0);
            return Ok(());
        }
        match (name, scope.as_str()) {
            ("effectImmunity", group) if value > 0.0 => {
                perk.immune_to.extend(self.kinds_in(group)?);
                perk.immune_to.sort_by_key(|&kind| kind as u8);
                perk.immune_to.dedup();
            }
            ("effectIgnoreChance", group) => {
                let fields = match group {
                    "StunLike" => "ignore_stun",
                    "Sleep" => "ignore_sleep",
                    "Slow" => "ignore_slow",
                    "Frostburn" => "ignore_frostburn",
                    "BurnDOT" => "ignore_burn",
                    "PoisonDOT" => "ignore_poison",
                    "BleedDOT" => "ignore_bleed",
                    "Curse" => "ignore_curse",
                    "DamageOverTime" => "ignore_burn ignore_poison ignore_bleed",
                    "Debuff" => "ignore_debuff ignore_slow ignore_frostburn ignore_curse",
                    _ => return unsupported(format!("the chance to ignore {}", quoted(group))),
                };
                for field in fields.split(' ') {
                    perk.modifiers.get_field_mut::<f64>(field).into_iter().for_each(|sum| *sum += value);
                }
            }
            ("otherStyleImmunity", "") => {
                for own in AttackType::ALL {
                    let modifiers = modifiers_in(perk, using(own));
                    modifiers.melee_protection += own.of(0.0, 100.0, 100.0);
                    modifiers.ranged_protection += own.of(100.0, 0.0, 100.0);
                    modifiers.magic_protection += own.of(100.0, 100.0, 0.0);
                }
            }
            ("currentHPDamageTakenOnAttack", "") => {
                perk.triggers.push(self_harm(value, Measure::TargetHitpoints))
            }
            ("maxHPDamageTakenOnAttack", "") => {
                perk.triggers.push(self_harm(value, Measure::TargetMaxHitpoints))
            }
            _ if self.is_peaceful(name) => self.aside(name),
            (_, "") => return unsupported(format!("the modifier {}", quoted(name))),
            _ => return unsupported(format!("the modifier {} for {}", quoted(name), quoted(&scope))),
        }
        Ok(())
    }

    /// Whether a modifier decides no fight. One that the data does not describe may.
    fn is_peaceful(&self, name: &str) -> bool {
        let is_for_combat = |it: JsonRecord| {
            ["isCombat", "allowEnemy"].iter().any(|key| it.get(key) == Some(&Value::Bool(true)))
        };
        let lower = name.to_lowercase();
        self.data.find("modifiers", &format!("melvorD:{name}")).is_ok_and(|it| !is_for_combat(it))
            && PEACEFUL_WORDS.split_whitespace().any(|word| lower.contains(word))
    }

    /// The kinds of status that make up one of the game's effect groups.
    fn kinds_in(&self, group: &str) -> Read<&'static [StatusKind]> {
        use StatusKind::*;
        Ok(match group {
            "StunLike" => &[Stun, Freeze, Crystallize],
            "Stun" => &[Stun],
            "Freeze" => &[Freeze],
            "Crystallize" => &[Crystallize],
            "Sleep" => &[Sleep],
            "Slow" => &[Slow],
            "Frostburn" => &[Frostburn],
            "BurnDOT" => &[Burn],
            "PoisonDOT" => &[Poison, DeadlyPoison],
            "DeadlyPoisonDOT" => &[DeadlyPoison],
            "BleedDOT" => &[Bleed],
            "DamageOverTime" => &[Burn, Poison, DeadlyPoison, Bleed],
            "Curse" => &[Curse],
            "Buff" => &[Buff],
            "Debuff" => &[Debuff, Slow, Frostburn, Affliction, Curse],
            // Immunity to what nothing can inflict leaves nothing out.
            _ if !self.data.has_effects_in(group) => &[],
            _ => return unsupported(format!("immunity to {}", quoted(group))),
        })
    }

    /// Adds the `equipmentStats` of an item or a monster.
    pub fn add_stats(&mut self, perk: &mut Perk, record: JsonRecord) -> Read<()> {
        for stat in record.records("equipmentStats")? {
            let (key, value) = (stat.text("key")?, stat.number("value")?);
            let damage_type = stat.maybe_text("damageType")?.map_or("Normal", local);
            match (key, ours(BONUSES, key).and_then(|field| perk.bonuses.get_field_mut::<i64>(field))) {
                (_, Some(bonus)) => *bonus += self.whole(value),
                ("attackSpeed", _) => perk.attack_interval.get_or_insert(Seconds(0.0)).0 += value / 1000.0,
                ("summoningMaxhit", _) if damage_type == "Normal" => {
                    perk.summons.push(Summon { name: record.name(), max_hit: scaled(value) });
                }
                ("damageReduction" | "resistance", _)
                    if add_simple(&mut perk.modifiers, &format!("flatResistance/{damage_type}"), value) => {}
                _ => self.gap(format!("the stat {} for {damage_type} damage", quoted(key))),
            }
        }
        // The game takes a speed of 0 for none.
        perk.attack_interval.take_if(|interval| interval.0 == 0.0);
        Ok(())
    }
}

/// Confusion's loss of hitpoints, on the first hit that its bearer lands in a turn.
fn self_harm(percent: f64, of: Measure) -> Trigger {
    let hurt = Amount { amount: vec![share(percent, of)], cap: Some(10_000), ..Amount::default() };
    Trigger::on_owner(When::FirstHit, Effect::Hurt(hurt))
}

pub(super) fn attack_type(name: &str) -> Read<AttackType> {
    let found = ["melee", "ranged", "magic"].iter().position(|known| *known == name);
    found.map_or_else(
        || unsupported(format!("the attack type {}", quoted(name))),
        |place| Ok(AttackType::ALL[place]),
    )
}

pub(super) fn damage_type(id: &str) -> Read<DamageType> {
    let found = DamageType::ALL.into_iter().find(|known| format!("{known:?}") == local(id));
    found.map_or_else(|| unsupported(format!("the damage type {}", quoted(id))), Ok)
}

/// What one of the game's conditions asks.
#[derive(Default)]
pub(super) struct Demands {
    pub of_owner: Option<Condition>,
    pub of_enemy: Option<Condition>,
    pub damage_type: Option<DamageType>,
}

impl Demands {
    pub fn of(condition: JsonRecord) -> Read<Self> {
        let mut demands = Self::default();
        demands.add(condition).map(|()| demands)
    }

    fn add(&mut self, condition: JsonRecord) -> Read<()> {
        let kind = condition.text("type")?;
        let unknown = || unsupported(format!("a condition on {}", quoted(kind)));
        // The game's "Player" is whoever has the condition, even a monster.
        let is_own = condition.maybe_text("character")? != Some("Enemy");
        let mut demand = |own: bool, demand| {
            let earlier = if own { &mut self.of_owner } else { &mut self.of_enemy }.replace(demand);
            earlier.map_or(Ok(()), |_| unsupported("two conditions on one side"))
        };
        match kind {
            _ if condition.flag("inverted")? => unknown(),
            "Every" => condition.records("conditions")?.into_iter().try_for_each(|part| self.add(part)),
            "Hitpoints" => match (condition.text("operator")?, Percent(condition.number("value")?)) {
                ("<", share) => demand(is_own, Condition::HealthBelow(share)),
                (">=", share) => demand(is_own, Condition::HealthAtLeast(share)),
                _ => unknown(),
            },
            "CombatType" => [(is_own, "thisAttackType"), (!is_own, "targetAttackType")]
                .into_iter()
                .try_for_each(|(own, key)| match condition.text(key)? {
                    "any" => Ok(()),
                    name => demand(own, Condition::Using(attack_type(name)?)),
                }),
            "DamageType" if is_own => {
                self.damage_type = Some(damage_type(condition.text("damageType")?)?);
                Ok(())
            }
            _ => unknown(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::melvor::Bonuses;

    #[test]
    fn every_name_in_the_tables_is_a_field_of_ours() {
        let fields =
            |table: &'static str| table.split_whitespace().map(|pair| pair.split_once('=').unwrap().1);
        for field in [SAME, UNSCALED, IN_MILLISECONDS, AS_FRACTIONS].into_iter().flat_map(fields) {
            assert!(Modifiers::default().get_field::<f64>(field).is_some(), "{field}");
        }
        for field in fields(BONUSES) {
            assert!(Bonuses::default().get_field::<i64>(field).is_some(), "{field}");
        }
    }
}
