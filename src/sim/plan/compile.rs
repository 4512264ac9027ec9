//! Compiling a combatant into a blueprint.

use std::sync::Arc;

use super::area::Surroundings;
use super::blueprint::{Blueprint, GearPlan, PerkPlan, SetOff};
use super::conditional::unfold_conditionals;
use super::parts::{AttackId, BlueprintId, Compiler, Currency, Price};
use crate::content::model::{Combatant, Cost, Effect, Perk, Regeneration, Role, Special, Supply, When};
use crate::rules::dragon::{AttackKind, DragonAttack};
use crate::rules::melvor::stats::whole_ticks;
use crate::rules::melvor::{AttackType, GameMode, MelvorMonster, Reading};
use crate::rules::mud::{Skill, WEAR_PER_HIT};
use crate::rules::sheet::{Family, Rules};
use crate::rules::units::Percent;
use crate::sim::{NameId, Origin, Swing};

/// What a Melvor player regenerates every 10 s without being told to.
const PLAYER_REGENERATION: Percent = Percent(1.0);

impl Compiler {
    pub fn blueprint(&mut self, combatant: Combatant, surroundings: Surroundings) -> BlueprintId {
        let monster = match &combatant.rules {
            Rules::MelvorMonster(monster) if monster.random_attack_type => monster,
            _ => return self.form(combatant, surroundings, None),
        };
        let forms = self.blueprints.next_three();
        for attack_type in AttackType::ALL {
            let rules = Rules::MelvorMonster(MelvorMonster { attack_type, ..monster.clone() });
            self.form(Combatant { rules, ..combatant.clone() }, surroundings.clone(), Some(forms));
        }
        forms[monster.attack_type as usize]
    }

    fn form(
        &mut self,
        combatant: Combatant,
        surroundings: Surroundings,
        forms: Option<[BlueprintId; 3]>,
    ) -> BlueprintId {
        let attack_type = combatant.rules.attack_type(combatant.attack_type);
        let usable = combatant.perks().filter(|(role, _)| combatant.can_use(*role));
        let perks = std::iter::once((Role::Passive, innate_perk(&combatant)))
            .chain(usable.map(|(role, perk)| (role, perk.clone())))
            .chain(surroundings.perk.map(|perk| (Role::Passive, perk)));
        let mut perks: Vec<_> = perks.map(|(role, perk)| self.perk(role, perk)).collect();
        unfold_conditionals(&mut perks, &combatant, attack_type);
        let basic = self.basic_swing(&combatant, attack_type);
        let attack_prices = self.attack_prices(&combatant, attack_type, &perks);
        let mut provided_runes = Vec::new();
        for (rune, &count) in perks.iter().flat_map(|perk| &perk.perk.provides_runes) {
            provided_runes.push((self.supply(&Supply::Rune(rune.clone())), count));
        }
        let familiars: Vec<_> = combatant.familiars().map(|summon| summon.name.as_str()).collect();
        let blueprint = Blueprint {
            family: combatant.rules.family(),
            forms,
            attack_type,
            style: match &combatant.rules {
                Rules::MelvorPlayer(player) => Some(player.style),
                _ => None,
            },
            basic: self.attack(&Special::default(), basic, AttackKind::Physical, true),
            dragon_attacks: match &combatant.rules {
                Rules::Dragon(dragon) => {
                    dragon.attacks.iter().map(|attack| self.dragon_attack(attack, basic)).collect()
                }
                _ => Vec::new(),
            },
            specials: self.specials(&perks, attack_type, combatant.rules.family()),
            attack_prices,
            stocks: self.stocks(&combatant),
            provided_runes,
            food: combatant.food.iter().map(|food| self.names.id_or(&food.name, "food")).collect(),
            gear: self.gear(&combatant),
            resistances: combatant
                .resistances
                .iter()
                .map(|(element, share)| (self.names.id(element), share.0))
                .collect(),
            regeneration: self.regeneration(&combatant),
            summons: (!familiars.is_empty()).then(|| self.names.id_or(&familiars.join(" and "), "summon")),
            drops: combatant.drops.as_ref().map(|drops| self.drop_table(drops)),
            in_slayer_area: surroundings.in_slayer_area,
            barred: surroundings.barred,
            has_upkeep: perks.iter().any(|perk| !perk.upkeep.is_empty()),
            effects: set_off(&perks, &combatant),
            in_dungeon: surroundings.in_dungeon,
            perks,
            combatant: Arc::new(combatant),
        };
        self.blueprints.add(blueprint)
    }

    fn perk(&mut self, role: Role, perk: Perk) -> PerkPlan {
        let name = self.names.id_or(&perk.name, "perk");
        let upkeep = if role == Role::Spell { Vec::new() } else { self.prices(&perk.costs) };
        let reactions = perk.triggers.iter().map(|trigger| self.reaction(name, trigger)).collect();
        PerkPlan { name, role, part_of: None, perk, upkeep, reactions, resizes: false }
    }

    fn basic_swing(&mut self, combatant: &Combatant, attack_type: AttackType) -> Swing {
        let spell = combatant.spell.as_ref().filter(|_| combatant.can_use(Role::Spell));
        let mut name = spell.map_or("", |spell| spell.name.as_str());
        let (named, by_default) = match &combatant.rules {
            Rules::Plain(plain) => (plain.element.as_ref(), None),
            Rules::Mud(mud) => {
                let weapon = mud.weapon.as_ref();
                name = weapon.map_or("bare hands", |weapon| &weapon.name);
                let skill = weapon.map_or(Skill::Unarmed, |weapon| weapon.skill);
                (weapon.and_then(|weapon| weapon.element.as_ref()), Some(format!("{skill:?}")))
            }
            Rules::Dragon(_) => (None, None),
            Rules::MelvorPlayer(_) | Rules::MelvorMonster(_) => (None, Some(format!("{attack_type:?}"))),
        };
        let element = named.or(combatant.element.as_ref()).or(by_default.as_ref());
        Swing {
            name: self.names.id_or(name, "attack"),
            element: element.map(|element| self.names.id(element)),
            attack_type: if matches!(combatant.rules, Rules::Dragon(_)) {
                AttackType::Melee
            } else {
                attack_type
            },
            origin: Origin::Normal,
            hit_number: 1,
        }
    }

    fn dragon_attack(&mut self, attack: &DragonAttack, basic: Swing) -> AttackId {
        let mut special = Special { chance: Percent(attack.weight), ..Special::default() };
        let (power, fallback) = match attack.kind {
            AttackKind::Physical | AttackKind::Magical => (None, "attack"),
            AttackKind::Realm => (Some(Effect::TwilightRealm), "Twilight Realm"),
            AttackKind::Drain => (Some(Effect::Drain), "Drain"),
        };
        if let Some(power) = power {
            special.effects.push(power.into());
            (special.unless_active, special.cannot_miss) = (true, !self.rulings.twilight_avoidable);
            if self.rulings.twilight_costs_turn {
                special.damage.clear();
            }
        }
        let swing = Swing {
            name: self.names.id_or(&attack.name, fallback),
            element: attack.element.as_ref().map(|element| self.names.id(element)).or(basic.element),
            attack_type: attack.kind.attack_type(),
            ..basic
        };
        self.attack(&special, swing, attack.kind, true)
    }

    fn specials(
        &mut self,
        perks: &[PerkPlan],
        attack_type: AttackType,
        family: Family,
    ) -> Vec<(AttackId, usize)> {
        let ancient = perks.iter().any(|perk| perk.perk.ancient);
        let mut specials = Vec::new();
        for (place, perk) in perks.iter().enumerate().filter(|(_, perk)| perk.perk.ancient == ancient) {
            let suits = |special: &&Special| {
                special.attack_types.is_empty() || special.attack_types.contains(&attack_type)
            };
            for special in perk.perk.specials.iter().filter(suits) {
                let swing = Swing {
                    name: self.names.id_or(&special.name, "special"),
                    element: special.element.as_ref().map(|element| self.names.id(element)),
                    attack_type,
                    origin: Origin::Special,
                    hit_number: 1,
                };
                let gap =
                    if family.is_melvor() { whole_ticks(special.gap.millis()).into() } else { special.gap };
                // Melvor's own code rolls to hit even for what only helps its user.
                let always_swings = family.is_melvor() && self.rulings.reading == Reading::Game;
                let strikes = always_swings || !special.is_for_its_user();
                let special = Special { gap, ..special.clone() };
                specials.push((self.attack(&special, swing, AttackKind::Physical, strikes), place));
            }
        }
        specials
    }

    fn attack_prices(
        &mut self,
        combatant: &Combatant,
        attack_type: AttackType,
        perks: &[PerkPlan],
    ) -> Vec<Price> {
        let spell = perks.iter().find(|perk| perk.role == Role::Spell);
        let mut prices = spell.map(|spell| self.prices(&spell.perk.costs)).unwrap_or_default();
        let shoots = match &combatant.rules {
            Rules::Mud(mud) => mud.weapon.as_ref().is_some_and(|weapon| weapon.uses_ammo),
            Rules::MelvorPlayer(_) => attack_type == AttackType::Ranged,
            _ => combatant.ammunition.is_some(),
        };
        if shoots && !prices.iter().any(|price| price.currency == Currency::Ammunition) {
            prices.push(self.price(&Cost { spends: Supply::Ammunition, ..Cost::default() }));
        }
        prices
    }

    fn stocks(&mut self, combatant: &Combatant) -> Vec<(NameId, i64)> {
        let runes = combatant.runes.iter().map(|(rune, &count)| (Supply::Rune(rune.clone()), Some(count)));
        [(Supply::Ammunition, combatant.ammunition), (Supply::PrayerPoints, combatant.prayer_points)]
            .into_iter()
            .chain(runes)
            .filter_map(|(supply, count)| {
                Some((count?, self.supply(&supply))).map(|(count, name)| (name, count))
            })
            .collect()
    }

    fn gear(&mut self, combatant: &Combatant) -> Vec<GearPlan> {
        let mut gear = Vec::new();
        if let Rules::Mud(mud) = &combatant.rules
            && let Some(weapon) = &mud.weapon
        {
            gear.push(GearPlan {
                name: self.names.id_or(&weapon.name, "weapon"),
                armor_class: None,
                wear: weapon.wear,
                repairs: weapon.repairs,
                use_per_wear: weapon.hits_per_wear.unwrap_or(self.rulings.hits_per_wear) * WEAR_PER_HIT,
            });
        }
        gear.extend(combatant.armor_pieces().map(|piece| GearPlan {
            name: self.names.id_or(&piece.name, &format!("{:?} armour", piece.slot)),
            armor_class: Some(piece.ac),
            wear: piece.wear,
            repairs: 0,
            use_per_wear: piece.damage_per_wear.unwrap_or(self.rulings.damage_per_wear),
        }));
        gear
    }

    fn regeneration(&self, combatant: &Combatant) -> Option<Regeneration> {
        combatant.regeneration.clone().or_else(|| match combatant.rules {
            Rules::MelvorPlayer(_) if self.rulings.game_mode == GameMode::Hardcore => None,
            Rules::MelvorPlayer(_) => {
                Some(Regeneration { percent: PLAYER_REGENERATION, ..Regeneration::default() })
            }
            _ => Some(Regeneration::default()),
        })
    }
}

fn set_off(perks: &[PerkPlan], combatant: &Combatant) -> SetOff {
    let perks = perks.iter().map(|perk| &perk.perk);
    let triggers = perks.clone().flat_map(|perk| &perk.triggers);
    let of_specials = (perks.flat_map(|perk| &perk.specials))
        .flat_map(|special| special.effects.iter().chain(&special.before_hit));
    let is_reply =
        |when| matches!(when, When::Struck | When::FirstStruck | When::Evade | When::HealthBelow(_));
    // A status's triggers go wherever the status lands.
    let hands_out_triggers =
        (triggers.clone().flat_map(|trigger| &trigger.effects).chain(of_specials.clone()))
            .any(|it| matches!(&it.effect, Effect::Status(status) if !status.triggers.is_empty()));
    let has_powers = matches!(&combatant.rules, Rules::Dragon(dragon)
        if dragon.attacks.iter().any(|attack| !attack.kind.deals_damage()));
    SetOff {
        by_its_own: hands_out_triggers
            || has_powers
            || of_specials.count() > 0
            || triggers.clone().any(|trigger| !is_reply(trigger.when)),
        by_its_enemy: hands_out_triggers || triggers.clone().any(|trigger| is_reply(trigger.when)),
    }
}

/// A combatant's own fields, in the general parts that the engine works with.
fn innate_perk(combatant: &Combatant) -> Perk {
    let mut modifiers = combatant.modifiers.clone();
    modifiers.damage_reduction += combatant.damage_reduction.0;
    modifiers.lifesteal += combatant.lifesteal.0;
    if let Some(reflect) = &combatant.reflect {
        modifiers.reflect += reflect.percent.0;
        modifiers.flat_reflect += reflect.flat as f64;
        modifiers.random_reflect += reflect.random as f64;
    }
    Perk {
        name: "trigger".to_owned(),
        modifiers,
        enemy_modifiers: combatant.enemy_modifiers.clone(),
        immune_to: combatant.immune_to.clone(),
        triggers: combatant.triggers.clone(),
        specials: combatant.specials.clone(),
        summons: combatant.summons.clone(),
        ..Perk::default()
    }
}
