//! The base stats of a Melvor player or monster.

use super::Offence;
use super::derive::{Base, Build};
use crate::rules::melvor::{
    AttackType, Bonuses, HiddenLevels, Levels, MelvorMonster, MelvorPlayer, Style, pct, stats,
};
use crate::rules::rulings::Rulings;
use crate::rules::units::{Percent, floor_amount};
use crate::rules::working::{Working, shown};

/// What players and monsters have in common.
struct Character {
    real: Levels,
    hidden: HiddenLevels,
    abyssal: HiddenLevels,
    bonuses: Bonuses,
    attack_type: AttackType,
    /// A player's. Monsters have none.
    style: Option<Style>,
    spell_max_hit: f64,
}

pub(super) fn player_base(
    player: &MelvorPlayer,
    build: &Build,
    rulings: &Rulings,
    working: &mut impl Working,
) -> Base {
    let character = Character {
        real: player.levels,
        hidden: player.hidden_levels,
        abyssal: player.abyssal_levels,
        bonuses: player.bonuses,
        attack_type: player.style.attack_type(),
        style: Some(player.style),
        spell_max_hit: player.spell_max_hit,
    };
    character.base(build, rulings, working)
}

pub(super) fn monster_base(
    monster: &MelvorMonster,
    build: &Build,
    rulings: &Rulings,
    working: &mut impl Working,
) -> Base {
    let character = Character {
        real: Levels { prayer: 1, ..monster.levels },
        hidden: HiddenLevels::default(),
        abyssal: monster.abyssal_levels,
        bonuses: monster.bonuses,
        attack_type: monster.attack_type,
        style: None,
        spell_max_hit: monster.spell_max_hit,
    };
    character.base(build, rulings, working)
}

impl Character {
    fn base(mut self, build: &Build, rulings: &Rulings, working: &mut impl Working) -> Base {
        self.bonuses += build.bonuses;
        let from_style = self.style.map(Style::hidden_levels).unwrap_or_default();
        let surface =
            self.real.plus(self.hidden).plus(from_style).plus(self.real.hidden_by(&build.modifiers));
        let in_abyss = build.damage_type.uses_abyssal_levels();
        let levels = if in_abyss { surface.plus(self.abyssal) } else { surface };
        let (bonuses, attack_type, m) = (self.bonuses, self.attack_type, rulings.game_mode.multiplier());

        let hitpoints = if in_abyss && self.style.is_some() {
            let (level, abyssal) = (surface.hitpoints.min(99) as f64, self.abyssal.hitpoints as f64);
            shown!(
                working,
                "hitpoints",
                (m * level + m * 20.0 * abyssal) * 10.0,
                "({m} × {level} + {m} × 20 × {abyssal}) × 10"
            )
        } else {
            shown!(working, "hitpoints", m * levels.hitpoints as f64, "{m} × {} Hitpoints", levels.hitpoints)
        };
        // A player's spells gain from abyssal Magic with Abyssal damage alone, not with Eternal.
        let eternal_player =
            self.style.is_some() && build.damage_type == crate::rules::melvor::DamageType::Eternal;
        let magic = if eternal_player { surface.magic } else { levels.magic };
        let max_hit = self.max_hit(Levels { magic, ..levels }, build, rulings, working);
        let attack_level = attack_type.of(levels.attack, levels.ranged, levels.magic);
        let accuracy = stats::rating(
            "accuracy",
            attack_level,
            stats::attack_bonus(&bonuses, attack_type, self.style),
            working,
        );
        let evasion = [
            stats::rating("melee evasion", levels.defence, bonuses.melee_defence, working),
            stats::rating("ranged evasion", levels.defence, bonuses.ranged_defence, working),
            stats::rating(
                "magic evasion",
                stats::magic_evasion_level(levels, working),
                bonuses.magic_defence,
                working,
            ),
        ];
        Base {
            offence: Offence::Uniform { hit_chance: Percent::ALL },
            hitpoints: hitpoints.max(m),
            attack_interval: stats::DEFAULT_INTERVAL,
            damage: (1, floor_amount(max_hit)),
            accuracy: Some(accuracy),
            evasion: Some(evasion),
            combat_level: Some(stats::combat_level(self.real, working)),
        }
    }

    fn max_hit(&self, levels: Levels, build: &Build, rulings: &Rulings, working: &mut impl Working) -> f64 {
        let Bonuses { melee_strength, ranged_strength, magic_damage, .. } = self.bonuses;
        let bonus = self.attack_type.of(melee_strength, ranged_strength, magic_damage);
        let bonus = pct(bonus as f64, build.modifiers.strength_bonus);
        let spell = build.spell_max_hit.unwrap_or(self.spell_max_hit) * rulings.game_mode.scale() as f64;
        match self.attack_type {
            AttackType::Melee => {
                stats::physical_max_hit(rulings.game_mode.multiplier(), levels.strength, bonus, working)
            }
            AttackType::Ranged => {
                stats::physical_max_hit(rulings.game_mode.multiplier(), levels.ranged, bonus, working)
            }
            AttackType::Magic if build.ancient => {
                shown!(working, "max hit", spell.round(), "round({spell} spell)")
            }
            AttackType::Magic => stats::magic_max_hit(spell, levels.magic, bonus, working),
        }
    }
}
