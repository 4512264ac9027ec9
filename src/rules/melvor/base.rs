//! The base stats and the traits of a Melvor player or monster.

use super::build::{Bonuses, HiddenLevels, Levels, MelvorMonster, MelvorPlayer, Style};
use super::stats;
use super::triangle::triangle;
use crate::rules::attack_type::{AttackType, DamageType};
use crate::rules::base::{BaseStats, Edge};
use crate::rules::modifiers::Modifiers;
use crate::rules::rulings::{GameMode, Reading, Rulings};
use crate::rules::trace::{Trace, shown};
use crate::rules::traits::{Precedence, Rounding, Traits};
use crate::rules::units::{Millis, floor_amount, pct};

const SHORTEST_INTERVAL: Millis = Millis(250);
/// A player gets up with a fifth of its hitpoints.
const GETS_UP: i64 = 5;

/// What a combatant wears and casts.
pub struct Loadout {
    pub bonuses: Bonuses,
    pub spell_max_hit: Option<f64>,
    /// It casts an Ancient Magick.
    pub ancient: bool,
    pub damage_type: DamageType,
}

/// What players and monsters have in common.
pub struct Character {
    real: Levels,
    hidden: HiddenLevels,
    abyssal: HiddenLevels,
    bonuses: Bonuses,
    attack_type: AttackType,
    /// A player's. Monsters have none.
    style: Option<Style>,
    spell_max_hit: f64,
}

impl From<&MelvorPlayer> for Character {
    fn from(player: &MelvorPlayer) -> Self {
        Self {
            real: player.levels,
            hidden: player.hidden_levels,
            abyssal: player.abyssal_levels,
            bonuses: player.bonuses,
            attack_type: player.style.attack_type(),
            style: Some(player.style),
            spell_max_hit: player.spell_max_hit,
        }
    }
}

impl From<&MelvorMonster> for Character {
    fn from(monster: &MelvorMonster) -> Self {
        Self {
            real: Levels { prayer: 1, ..monster.levels },
            hidden: HiddenLevels::default(),
            abyssal: monster.abyssal_levels,
            bonuses: monster.bonuses,
            attack_type: monster.attack_type,
            style: None,
            spell_max_hit: monster.spell_max_hit,
        }
    }
}

impl Character {
    pub fn traits(&self, rulings: &Rulings) -> Traits {
        let (is_player, as_in_the_game) = (self.style.is_some(), rulings.reading == Reading::Game);
        Traits {
            rounding: Rounding::Float,
            scale: rulings.game_mode.scale(),
            least_hitpoints: rulings.game_mode.multiplier(),
            least_hit: 1,
            tick: Millis::TICK,
            shortest_interval: SHORTEST_INTERVAL,
            negative_reduction: false,
            fractional_reduction: as_in_the_game,
            meets_edges: true,
            scales_specials: is_player || !as_in_the_game,
            always_swings: as_in_the_game,
            equal_ticks: true,
            precedence: if is_player { Precedence::Leads } else { Precedence::Follows },
            // The game counts the tick in which a player stuns a monster towards the monster's new timer.
            stun_head_start: if as_in_the_game && !is_player { Millis::TICK } else { Millis::ZERO },
            swaps_interrupt: is_player,
            gets_up: is_player.then_some(GETS_UP),
            has_one_life: is_player && rulings.game_mode == GameMode::Hardcore,
            ..Traits::default()
        }
    }

    pub fn base(
        mut self,
        loadout: &Loadout,
        modifiers: &Modifiers,
        rulings: &Rulings,
        trace: &mut impl Trace,
    ) -> BaseStats {
        self.bonuses += loadout.bonuses;
        let from_style = self.style.map(Style::hidden_levels).unwrap_or_default();
        let surface = self.real.plus(self.hidden).plus(from_style).plus(self.real.hidden_by(modifiers));
        let in_abyss = loadout.damage_type.uses_abyssal_levels();
        let levels = if in_abyss { surface.plus(self.abyssal) } else { surface };
        let (bonuses, attack_type, m) = (self.bonuses, self.attack_type, rulings.game_mode.multiplier());

        let hitpoints = if in_abyss && self.style.is_some() {
            let (level, abyssal) = (surface.hitpoints.min(99) as f64, self.abyssal.hitpoints as f64);
            shown!(
                trace,
                "hitpoints",
                (m * level + m * 20.0 * abyssal) * 10.0,
                "({m} × {level} + {m} × 20 × {abyssal}) × 10"
            )
        } else {
            shown!(trace, "hitpoints", m * levels.hitpoints as f64, "{m} × {} Hitpoints", levels.hitpoints)
        };
        // A player's spells gain from abyssal Magic with Abyssal damage alone, not with Eternal.
        let eternal_player = self.style.is_some() && loadout.damage_type == DamageType::Eternal;
        let magic = if eternal_player { surface.magic } else { levels.magic };
        let max_hit = self.max_hit(Levels { magic, ..levels }, loadout, modifiers, rulings, trace);
        let attack_level = attack_type.of(levels.attack, levels.ranged, levels.magic);
        let accuracy = stats::rating(
            "accuracy",
            attack_level,
            stats::attack_bonus(&bonuses, attack_type, self.style),
            trace,
        );
        let evasion = [
            stats::rating("melee evasion", levels.defence, bonuses.melee_defence, trace),
            stats::rating("ranged evasion", levels.defence, bonuses.ranged_defence, trace),
            stats::rating(
                "magic evasion",
                stats::magic_evasion_level(levels, trace),
                bonuses.magic_defence,
                trace,
            ),
        ];
        let edge = |enemy| self.style.map_or(Edge::EVEN, |_| triangle(attack_type, enemy, rulings));
        BaseStats {
            hitpoints: hitpoints.max(m),
            interval_change: if self.style == Some(Style::Rapid) { stats::RAPID } else { Millis::ZERO },
            accuracy: Some(accuracy),
            evasion: Some(evasion),
            edges: AttackType::ALL.map(edge),
            combat_level: Some(stats::combat_level(self.real, trace)),
            ..BaseStats::new(stats::DEFAULT_INTERVAL, (1, floor_amount(max_hit)))
        }
    }

    fn max_hit(
        &self,
        levels: Levels,
        loadout: &Loadout,
        modifiers: &Modifiers,
        rulings: &Rulings,
        trace: &mut impl Trace,
    ) -> f64 {
        let Bonuses { melee_strength, ranged_strength, magic_damage, .. } = self.bonuses;
        let bonus = self.attack_type.of(melee_strength, ranged_strength, magic_damage);
        let bonus = pct(bonus as f64, modifiers.strength_bonus);
        let spell = loadout.spell_max_hit.unwrap_or(self.spell_max_hit) * rulings.game_mode.scale() as f64;
        match self.attack_type {
            AttackType::Melee => {
                stats::physical_max_hit(rulings.game_mode.multiplier(), levels.strength, bonus, trace)
            }
            AttackType::Ranged => {
                stats::physical_max_hit(rulings.game_mode.multiplier(), levels.ranged, bonus, trace)
            }
            AttackType::Magic if loadout.ancient => {
                shown!(trace, "max hit", spell.round(), "round({spell} spell)")
            }
            AttackType::Magic => stats::magic_max_hit(spell, levels.magic, bonus, trace),
        }
    }
}
