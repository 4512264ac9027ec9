//! Dodging, blocking and breaking free, all on one table.

use super::{Defence, Stats};
use crate::rules::dice::Dice;
use crate::rules::rulings::Rulings;
use crate::rules::units::Percent;

/// The roll of 1 to 100 that each stat needs, from 0 up.
const NEEDS: [i64; 12] = [101, 95, 90, 80, 70, 60, 50, 40, 30, 20, 10, 1];

/// The chance of rolling `needs` or more on 1 to 100.
fn chance_of(needs: i64) -> Percent {
    Percent((101 - needs) as f64)
}

fn table(stat: i64, rulings: &Rulings) -> Percent {
    chance_of(NEEDS[stat.max(rulings.lowest_row).min(rulings.highest_row) as usize])
}

/// How a dragon avoided an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Avoidance {
    Dodge,
    Block,
}

/// The rolls that a dragon makes against each attack. A roll that it does not make has no chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    pub dodge: Percent,
    pub block: Percent,
}

impl Guard {
    pub fn of(stats: Stats, defence: Defence, rulings: &Rulings) -> Self {
        let (dodges, blocks) = match defence {
            Defence::Better => (stats.agility >= stats.endurance, stats.agility < stats.endurance),
            Defence::DodgeOnly => (true, false),
            Defence::BlockOnly => (false, true),
            Defence::Both => (true, true),
        };
        let chance = |rolls, stat| if rolls { table(stat, rulings) } else { Percent(0.0) };
        Self { dodge: chance(dodges, stats.agility), block: chance(blocks, stats.endurance) }
    }

    pub fn avoids(&self, dice: &mut impl Dice) -> Option<Avoidance> {
        if dice.chance("dodge", self.dodge) {
            Some(Avoidance::Dodge)
        } else {
            dice.chance("block", self.block).then_some(Avoidance::Block)
        }
    }
}

/// Whether a victim of the Realm or the Drain breaks free this turn. Only a dragon has `stats`.
pub fn break_free(stats: Option<Stats>, rulings: &Rulings, dice: &mut impl Dice) -> bool {
    let chance = stats.map_or(chance_of(rulings.outsider_breaks_on), |stats| table(stats.best(), rulings));
    rulings.twilight_breakable && dice.chance("break free", chance)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::odds_of;

    #[test]
    fn the_table_runs_from_never_at_0_to_91_percent_at_10_and_above() {
        let chances: Vec<_> = (0..=12).map(|stat| table(stat, &Rulings::default()).0).collect();
        assert_eq!(chances, [0.0, 6.0, 11.0, 21.0, 31.0, 41.0, 51.0, 61.0, 71.0, 81.0, 91.0, 91.0, 91.0]);
    }

    #[test]
    fn each_defence_setting_makes_its_own_rolls() {
        let stats = Stats { strength: 0, intelligence: 0, agility: 2, endurance: 4 };
        let settings = [
            (Defence::Better, 0.69),
            (Defence::DodgeOnly, 0.89),
            (Defence::BlockOnly, 0.69),
            (Defence::Both, 0.89 * 0.69),
        ];
        for (defence, gets_through) in settings {
            let odds = odds_of(|dice| Guard::of(stats, defence, &Rulings::default()).avoids(dice));
            assert!((odds[&None] - gets_through).abs() < 1e-12, "{defence:?}");
        }
    }

    #[test]
    fn a_dragon_breaks_free_with_its_best_stat_and_an_outsider_on_70() {
        let stats = Stats { strength: 1, intelligence: 6, agility: 2, endurance: 4 };
        assert_eq!(odds_of(|dice| break_free(Some(stats), &Rulings::default(), dice))[&true], 0.51);
        assert_eq!(odds_of(|dice| break_free(None, &Rulings::default(), dice))[&true], 0.31);
    }
}
