//! The stat formulas that players and monsters share, before modifiers.

use super::build::{Bonuses, HiddenLevels, Levels, Style};
use crate::rules::attack_type::AttackType;
use crate::rules::modifiers::Modifiers;
use crate::rules::trace::{Trace, shown};
use crate::rules::units::{Millis, Percent};

/// The weapon's speed when there is none.
pub const DEFAULT_INTERVAL: Millis = Millis(4_000);
/// What the Rapid style adds to the interval.
pub const RAPID: Millis = Millis(-400);

impl Style {
    /// The hidden levels that it gives.
    pub fn hidden_levels(self) -> HiddenLevels {
        let none = HiddenLevels::default();
        match self {
            Self::Stab => HiddenLevels { attack: 6, ..none },
            Self::Slash => HiddenLevels { strength: 6, ..none },
            Self::Block => HiddenLevels { defence: 6, ..none },
            Self::Accurate => HiddenLevels { ranged: 6, ..none },
            Self::Rapid => none,
            Self::Longrange => HiddenLevels { ranged: 3, defence: 3, ..none },
            Self::Magic => HiddenLevels { magic: 6, ..none },
            Self::Defensive => HiddenLevels { magic: 3, defence: 3, ..none },
        }
    }
}

impl Levels {
    pub fn plus(self, hidden: HiddenLevels) -> Self {
        Self {
            hitpoints: self.hitpoints + hidden.hitpoints,
            attack: self.attack + hidden.attack,
            strength: self.strength + hidden.strength,
            defence: self.defence + hidden.defence,
            ranged: self.ranged + hidden.ranged,
            magic: self.magic + hidden.magic,
            prayer: self.prayer,
        }
    }

    /// The hidden levels that modifiers give on top of these real ones.
    pub fn hidden_by(self, modifiers: &Modifiers) -> HiddenLevels {
        let hidden =
            |real, flat: f64| (flat.floor() + Percent(modifiers.hidden_share).of(real).floor()) as i64;
        HiddenLevels {
            hitpoints: 0,
            attack: hidden(self.attack, modifiers.hidden_attack),
            strength: hidden(self.strength, modifiers.hidden_strength),
            defence: hidden(self.defence, modifiers.hidden_defence),
            ranged: hidden(self.ranged, modifiers.hidden_ranged),
            magic: hidden(self.magic, modifiers.hidden_magic),
        }
    }
}

/// The bonus that accuracy uses. A monster has no style, and stabs.
pub fn attack_bonus(bonuses: &Bonuses, attack_type: AttackType, style: Option<Style>) -> i64 {
    match style {
        Some(Style::Slash) => bonuses.slash,
        Some(Style::Block) => bonuses.block,
        _ => attack_type.of(bonuses.stab, bonuses.ranged_attack, bonuses.magic_attack),
    }
}

/// An accuracy or evasion rating.
pub fn rating(name: &'static str, level: i64, bonus: i64, trace: &mut impl Trace) -> f64 {
    shown!(
        trace,
        name,
        (level + 9) as f64 * (bonus + 64) as f64,
        "({level} level + 9) × ({bonus} bonus + 64)"
    )
}

/// The level that magic evasion uses.
pub fn magic_evasion_level(levels: Levels, trace: &mut impl Trace) -> i64 {
    let Levels { defence, magic, .. } = levels;
    let level = (defence as f64 * 0.3 + magic as f64 * 0.7).floor() as i64;
    shown!(trace, "magic evasion level", level, "floor({defence} Defence × 0.3 + {magic} Magic × 0.7)")
}

/// The base max hit in melee or at range, with the number multiplier `m`.
pub fn physical_max_hit(m: f64, level: i64, bonus: f64, trace: &mut impl Trace) -> f64 {
    let (e, b) = ((level + 9) as f64, bonus);
    let max_hit = (m * (1.3 + e / 10.0 + b / 80.0 + (e * b) / 640.0)).floor();
    shown!(
        trace,
        "max hit",
        max_hit,
        "floor({m} × (1.3 + ({level} level + 9) / 10 + {b} bonus / 80 + {e} × {b} / 640))"
    )
}

/// The base max hit with a spell whose own max hit, already multiplied, is `spell`.
pub fn magic_max_hit(spell: f64, level: i64, bonus: f64, trace: &mut impl Trace) -> f64 {
    let max_hit = (spell * (1.0 + bonus / 100.0) * (1.0 + (level + 1) as f64 / 200.0)).floor();
    shown!(
        trace,
        "max hit",
        max_hit,
        "floor({spell} spell × (1 + {bonus} bonus / 100) × (1 + ({level} level + 1) / 200))"
    )
}

/// The combat level of these real levels.
pub fn combat_level(levels: Levels, trace: &mut impl Trace) -> i64 {
    let Levels { hitpoints, attack, strength, defence, ranged, magic, prayer } = levels;
    let base = 0.25 * (defence + hitpoints + prayer / 2) as f64;
    let offence = (attack + strength).max(3 * ranged / 2).max(3 * magic / 2);
    shown!(
        trace,
        "combat level",
        (base + 0.325 * offence as f64).floor() as i64,
        "floor(0.25 × ({defence} Defence + {hitpoints} Hitpoints + floor({prayer} Prayer / 2)) + 0.325 × {offence} for its best attack type)"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Figures computed by Melvor Idle's own combat classes.
    #[test]
    fn the_games_float_arithmetic_lands_one_below_the_exact_result() {
        assert_eq!(physical_max_hit(10.0, 1, 32.0, &mut ()), 31.0);
        assert_eq!(physical_max_hit(10.0, 47, 104.0, &mut ()), 172.0);
        let cases =
            [(1, 11, 1024), (11, 61, 3456), (24, 24, 2048), (41, 111, 6272), (66, 96, 6080), (96, 106, 7104)];
        for (defence, magic, evasion) in cases {
            let level = magic_evasion_level(Levels { defence, magic, ..Levels::default() }, &mut ());
            assert_eq!(rating("", level, 0, &mut ()), f64::from(evasion));
        }
    }

    #[test]
    fn exact_arithmetic_differs_on_77_max_hits_and_284_blended_levels() {
        let max_hits =
            (1..=120).flat_map(|level| (0..=200).map(move |bonus| (level, bonus))).filter(|&(level, b)| {
                let e = level + 9;
                physical_max_hit(10.0, level, b as f64, &mut ()) as i64 != (832 + 64 * e + 8 * b + e * b) / 64
            });
        let blends = (1..=120)
            .flat_map(|defence| (1..=120).map(move |magic| Levels { defence, magic, ..Levels::default() }));
        let blends = blends.filter(|&levels| {
            magic_evasion_level(levels, &mut ()) != (3 * levels.defence + 7 * levels.magic) / 10
        });
        assert_eq!((max_hits.count(), blends.count()), (77, 284));
    }
}
