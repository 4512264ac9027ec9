//! Wear, and what it costs a weapon or a piece of armour.

use serde::Serialize;

use crate::rules::rulings::Rulings;

/// The most wear that an item can have.
pub const BROKEN: i64 = 100;

/// What a hit ages a weapon that has never been repaired, in the units of [`weapon_ageing`].
pub const WEAR_PER_HIT: i64 = 100;

/// The condition that an item shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Stage {
    New,
    Perfect,
    SlightlyWorn,
    Worn,
    Battered,
    Failing,
    Broken,
}

impl Stage {
    pub fn of(wear: i64, rulings: &Rulings) -> Self {
        match (wear, wear / rulings.wear_per_stage) {
            (0, _) => Self::New,
            (BROKEN.., _) => Self::Broken,
            (_, 0) => Self::Perfect,
            (_, 1) => Self::SlightlyWorn,
            (_, 2) => Self::Worn,
            (_, 3) => Self::Battered,
            (_, 4) => Self::Failing,
            _ => Self::Broken,
        }
    }

    /// The base damage that a weapon has lost: 1 for each stage below Perfect.
    pub fn weapon_penalty(self) -> i64 {
        (self as i64 - Self::Perfect as i64).max(0)
    }
}

impl std::fmt::Display for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::SlightlyWorn => f.write_str("Slightly worn"),
            other => write!(f, "{other:?}"),
        }
    }
}

/// What is left of a piece's armour class.
pub fn armor_class(ac: i64, wear: i64, rulings: &Rulings) -> i64 {
    ac - ac.min((ac + rulings.armor_frailty) * wear / BROKEN)
}

/// What one hit ages a weapon, in hundredths of a hit.
pub fn weapon_ageing(repairs: i64, rulings: &Rulings) -> i64 {
    WEAR_PER_HIT + repairs * rulings.repair_ageing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weapon_loses_one_base_damage_for_each_stage_below_perfect() {
        use Stage::*;
        let table = [
            (0, 0, New, 0),
            (1, 19, Perfect, 0),
            (20, 39, SlightlyWorn, 1),
            (40, 59, Worn, 2),
            (60, 79, Battered, 3),
            (80, 99, Failing, 4),
            (100, 100, Broken, 5),
        ];
        for (first, last, stage, penalty) in table {
            for wear in [first, last] {
                assert_eq!(Stage::of(wear, &Rulings::default()), stage);
            }
            assert_eq!(stage.weapon_penalty(), penalty);
        }
    }

    #[test]
    fn heavy_armour_starts_losing_its_class_sooner_than_a_small_piece() {
        let lost = |ac, wear| ac - armor_class(ac, wear, &Rulings::default());
        assert_eq!([lost(1, 19), lost(1, 20), lost(10, 7), lost(10, 8)], [0, 1, 0, 1]);
        assert_eq!(lost(10, 100), 10);
    }
}
