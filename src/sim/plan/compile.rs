//! Compiling a combatant into a blueprint.

use std::sync::Arc;

use super::actions::{Origin, Swing};
use super::blueprint::{Blueprint, PerkPlan, SetOff};
use super::conditional::unfold_conditionals;
use super::effects::EffectPlan;
use super::names::NameId;
use super::rule_sets::{forms_of, picks_best, uses_ammunition};
use super::supplies::{CostPlan, SupplyKind};
use super::surroundings::Surroundings;
use super::tables::{ActionId, BlueprintId, Compiler};
use crate::content::model::{Combatant, Cost, Perk, Role, Special, Supply, When};
use crate::rules::attack_type::AttackType;
use crate::rules::dragon::AttackKind;
use crate::rules::rule_set::RuleState;
use crate::rules::traits::Traits;

impl Compiler {
    pub fn blueprint(&mut self, combatant: Combatant, surroundings: Surroundings) -> BlueprintId {
        let Some((forms, listed)) = forms_of(&combatant.rules) else {
            return self.form(combatant, surroundings, None);
        };
        let ids = self.blueprints.next_three();
        for rules in forms {
            self.form(Combatant { rules, ..combatant.clone() }, surroundings.clone(), Some(ids));
        }
        ids[listed]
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
        let (normal, traits) =
            (self.normal_swing(&combatant, attack_type), combatant.rules.traits(&self.rulings));
        let attack_costs = self.attack_costs(&combatant, attack_type, &perks);
        let mut provided_runes = Vec::new();
        for (rune, &count) in perks.iter().flat_map(|perk| &perk.perk.provides_runes) {
            provided_runes.push((self.supply(&Supply::Rune(rune.clone())), count));
        }
        let familiars: Vec<_> = combatant.familiars().map(|summon| summon.name.as_str()).collect();
        let mut blueprint = Blueprint {
            traits,
            forms,
            attack_type,
            targeting: combatant.targeting,
            normal_attack: self.action(&Special::default(), normal, AttackKind::default(), true),
            attack_options: self.attack_options(&combatant.rules, normal),
            picks_best: picks_best(&combatant.rules, &self.rulings),
            specials: self.specials(&perks, attack_type, &traits),
            attack_costs,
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
            summons: (!familiars.is_empty()).then(|| {
                let name = self.names.id_or(&familiars.join(" and "), "summon");
                let swing = Swing { name, element: None, attack_type, origin: Origin::Summon, hit_number: 1 };
                self.action(&Special::default(), swing, AttackKind::default(), true)
            }),
            state: RuleState::default(),
            drops: combatant.drops.as_ref().map(|drops| self.drop_table(drops)),
            in_slayer_area: surroundings.in_slayer_area,
            barred: surroundings.barred,
            has_upkeep: perks.iter().any(|perk| !perk.upkeep.is_empty()),
            effects: SetOff::default(),
            in_dungeon: surroundings.in_dungeon,
            perks,
            combatant: Arc::new(combatant),
        };
        blueprint.effects = self.set_off(&blueprint);
        blueprint.state = blueprint.first_state(&self.rulings);
        self.blueprints.add(blueprint)
    }

    fn perk(&mut self, role: Role, perk: Perk) -> PerkPlan {
        let name = self.names.id_or(&perk.name, "perk");
        let upkeep = if role == Role::Spell { Vec::new() } else { self.costs(&perk.costs) };
        let triggers = perk.triggers.iter().map(|trigger| self.trigger(name, trigger)).collect();
        PerkPlan { name, role, part_of: None, perk, upkeep, triggers, resizes: false }
    }

    fn specials(
        &mut self,
        perks: &[PerkPlan],
        attack_type: AttackType,
        traits: &Traits,
    ) -> Vec<(ActionId, usize)> {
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
                let strikes = traits.always_swings || !special.is_for_its_user();
                let special = Special { gap: traits.on_tick(special.gap.millis()).into(), ..special.clone() };
                specials.push((self.action(&special, swing, AttackKind::default(), strikes), place));
            }
        }
        specials
    }

    fn attack_costs(
        &mut self,
        combatant: &Combatant,
        attack_type: AttackType,
        perks: &[PerkPlan],
    ) -> Vec<CostPlan> {
        let spell = perks.iter().find(|perk| perk.role == Role::Spell);
        let mut costs = spell.map(|spell| self.costs(&spell.perk.costs)).unwrap_or_default();
        if uses_ammunition(combatant, attack_type)
            && !costs.iter().any(|cost| cost.kind == SupplyKind::Ammunition)
        {
            costs.push(self.cost(&Cost { spends: Supply::Ammunition, ..Cost::default() }));
        }
        costs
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

    fn set_off(&self, blueprint: &Blueprint) -> SetOff {
        let actions = blueprint.specials.iter().map(|(special, _)| special).chain(&blueprint.attack_options);
        let of_actions = actions
            .flat_map(|&action| [self.actions[action].on_hit, self.actions[action].before_hit])
            .flatten();
        let of_perks = blueprint.perks.iter().flat_map(|perk| perk.triggers.iter().copied());
        let mut set_off = SetOff::default();
        for trigger in of_actions.chain(of_perks).map(|trigger| &self.triggers[trigger]) {
            let is_reply =
                matches!(trigger.when, When::Struck | When::FirstStruck | When::Evade | When::HealthBelow(_));
            // A status's triggers go wherever the status lands.
            let hands_out_triggers = trigger.effects.iter().any(|application| {
                matches!(application.effect, EffectPlan::Status(id) if !self.statuses[id].built_in && !self.statuses[id].triggers.is_empty())
            });
            set_off.by_its_own |= hands_out_triggers || !is_reply;
            set_off.by_its_enemy |= hands_out_triggers || is_reply;
        }
        set_off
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
