//! The base stats and the traits of a dragon.

use super::build::{AttackKind, Dragon};
use super::defence::{break_free, guard};
use super::flights::{DragonStats, Lineage};
use crate::rules::base::BaseStats;
use crate::rules::rulings::Rulings;
use crate::rules::trace::Trace;
use crate::rules::traits::Traits;

impl Dragon {
    pub fn traits() -> Traits {
        Traits { fixed_damage: true, reads_all_stats: true, acts_when_fallen: false, ..Traits::default() }
    }

    /// Its stats with what it has drained, each moved by `change` points.
    pub fn base(
        &self,
        lineage: Lineage,
        change: i64,
        rulings: &Rulings,
        trace: &mut impl Trace,
    ) -> (BaseStats, DragonStats) {
        let stats = lineage.stats(self, change, rulings, trace);
        let hitpoints = Lineage::hitpoints(self, stats, rulings, trace) as f64;
        let damages = self.attacks.iter().filter(|attack| attack.kind.deals_damage()).map(|attack| {
            let bonus =
                attack.element.as_ref().map_or(1.0, |element| lineage.damage_bonus(self, element, rulings));
            stats.damage(attack.kind, bonus, rulings, trace)
        });
        let range = damages.map(|damage| (damage, damage)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let range = range.unwrap_or_else(|| {
            let damage = stats.damage(AttackKind::Physical, 1.0, rulings, trace);
            (damage, damage)
        });
        let base = BaseStats {
            hitpoints,
            guard: Some(guard(stats, self.defence.unwrap_or(rulings.defence), rulings)),
            break_free: Some(break_free(Some(stats), rulings)),
            ..BaseStats::new(rulings.round.millis(), range)
        };
        (base, stats)
    }
}
