//! Dodging, blocking and breaking free, all on one table.

use super::flights::DragonStats;
use crate::rules::base::Guard;
use crate::rules::rulings::{Defence, Rulings};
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

/// The rolls that a dragon makes against each attack.
pub fn guard(stats: DragonStats, defence: Defence, rulings: &Rulings) -> Guard {
    let (dodges, blocks) = match defence {
        Defence::Better => (stats.agility >= stats.endurance, stats.agility < stats.endurance),
        Defence::DodgeOnly => (true, false),
        Defence::BlockOnly => (false, true),
        Defence::Both => (true, true),
    };
    let chance = |rolls, stat| if rolls { table(stat, rulings) } else { Percent(0.0) };
    Guard { dodge: chance(dodges, stats.agility), block: chance(blocks, stats.endurance) }
}

/// The chance that a victim of the Realm or the Drain breaks free in a turn. Only a dragon has `stats`.
pub fn break_free(stats: Option<DragonStats>, rulings: &Rulings) -> Percent {
    let chance = stats.map_or(chance_of(rulings.outsider_breaks_on), |stats| table(stats.best(), rulings));
    if rulings.twilight_breakable { chance } else { Percent(0.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_runs_from_never_at_0_to_91_percent_at_10_and_above() {
        let chances: Vec<_> = (0..=12).map(|stat| table(stat, &Rulings::default()).0).collect();
        assert_eq!(chances, [0.0, 6.0, 11.0, 21.0, 31.0, 41.0, 51.0, 61.0, 71.0, 81.0, 91.0, 91.0, 91.0]);
    }

    #[test]
    fn each_defence_setting_makes_its_own_rolls() {
        let stats = DragonStats { strength: 0, intelligence: 0, agility: 2, endurance: 4 };
        let settings = [
            (Defence::Better, 0.69),
            (Defence::DodgeOnly, 0.89),
            (Defence::BlockOnly, 0.69),
            (Defence::Both, 0.89 * 0.69),
        ];
        for (defence, gets_through) in settings {
            let Guard { dodge, block } = guard(stats, defence, &Rulings::default());
            assert!(
                ((1.0 - dodge.0 / 100.0) * (1.0 - block.0 / 100.0) - gets_through).abs() < 1e-12,
                "{defence:?}"
            );
        }
    }

    #[test]
    fn a_dragon_breaks_free_with_its_best_stat_and_an_outsider_on_70() {
        let stats = DragonStats { strength: 1, intelligence: 6, agility: 2, endurance: 4 };
        assert_eq!(break_free(Some(stats), &Rulings::default()).0, 51.0);
        assert_eq!(break_free(None, &Rulings::default()).0, 31.0);
    }
}
