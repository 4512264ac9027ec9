//! The results that a tool can aim at or chart. Each is about the first team.

use serde::Serialize;

use super::Estimate;
use crate::analysis::sampling::{MILLIS_IN_AN_HOUR, OutcomeCounts, time_counted};
use crate::analysis::stats::{Rate, Ratio};
use crate::analysis::text::{amount, percent};
use crate::content::Scenario;
use crate::sim::{FightState, Outcome, Plan};

/// Experience is counted in thousandths, since a sum of floats would depend on its order.
const EXPERIENCE_UNIT: f64 = 1_000.0;

/// A result of many fights. It displays as its key in JSON and CSV.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, derive_more::Display)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum FightMeasure {
    #[default]
    WinRate,
    Duration,
    FoodPerKill,
    KillsPerHour,
    XpPerHour,
    GoldPerHour,
    Dps,
}

impl FightMeasure {
    pub const ALL: [Self; 7] = [
        Self::WinRate,
        Self::Duration,
        Self::FoodPerKill,
        Self::KillsPerHour,
        Self::XpPerHour,
        Self::GoldPerHour,
        Self::Dps,
    ];

    /// The win rate, unless an enemy keeps coming back, so that there is no winning.
    pub fn suiting(scenario: &Scenario) -> Self {
        let mut enemies = scenario.teams.iter().skip(1).flat_map(|team| team.combatants());
        if enemies.any(|(_, enemy)| enemy.respawn.is_some()) { Self::KillsPerHour } else { Self::WinRate }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::WinRate => "win rate",
            Self::Duration => "fight length",
            Self::FoodPerKill => "food per kill",
            Self::KillsPerHour => "kills an hour",
            Self::XpPerHour => "XP an hour",
            Self::GoldPerHour => "gold an hour",
            Self::Dps => "damage a second",
        }
    }

    /// Its label with its unit, for an axis.
    pub(super) fn quantity(self) -> String {
        match self {
            Self::WinRate => "win rate (%)".to_owned(),
            Self::Duration => "fight length (s)".to_owned(),
            _ => self.label().to_owned(),
        }
    }

    /// Its label, and whose it is.
    pub(super) fn of_first_team(self, scenario: &Scenario) -> String {
        match scenario.team_names().first() {
            Some(team) if self != Self::Duration => format!("{team}'s {}", self.label()),
            _ => format!("The {}", self.label()),
        }
    }

    /// What a figure is multiplied by for people to read: a rate becomes a percentage.
    pub fn shown_scale(self) -> f64 {
        if self == Self::WinRate { 100.0 } else { 1.0 }
    }

    pub fn show(self, value: f64) -> String {
        match self {
            Self::WinRate => percent(value),
            Self::Duration => format!("{} s", amount(value)),
            _ => amount(value),
        }
    }

    /// A figure without its interval.
    pub fn brief(self, figure: Estimate) -> String {
        if self == Self::WinRate { figure.percent() } else { self.show(figure.value) }
    }

    /// A figure with its interval.
    pub fn describe(self, figure: Estimate) -> String {
        let Estimate { value, ci: [low, high], fights } = figure;
        match self {
            _ if figure.is_exact() => format!("{} (exact)", self.brief(figure)),
            Self::WinRate => Rate::of_share(value, fights).to_string(),
            _ if low == high => self.show(value),
            _ => format!("{} ({} to {})", self.show(value), amount(low), amount(high)),
        }
    }

    /// A difference between two figures, with its sign. That of rates is in points.
    pub fn show_change(self, change: f64) -> String {
        format!("{}{}", if change > 0.0 { "+" } else { "" }, amount(change * self.shown_scale()))
    }

    /// What one fight adds to the two totals whose ratio it is.
    pub(super) fn terms(self, fight: &TeamTotals) -> [i64; 2] {
        match self {
            Self::WinRate => [fight.won.into(), 1],
            Self::Duration => [fight.millis, 1],
            Self::FoodPerKill => [fight.food, fight.kills],
            Self::KillsPerHour => [fight.kills, fight.millis_counted],
            Self::XpPerHour => [fight.experience, fight.millis_counted],
            Self::GoldPerHour => [fight.gold, fight.millis_counted],
            Self::Dps => [fight.damage, fight.millis_counted],
        }
    }

    /// What that ratio is multiplied by.
    pub(super) fn scale(self) -> f64 {
        match self {
            Self::WinRate | Self::FoodPerKill => 1.0,
            Self::Duration => 0.001,
            Self::KillsPerHour | Self::GoldPerHour => MILLIS_IN_AN_HOUR,
            Self::XpPerHour => MILLIS_IN_AN_HOUR / EXPERIENCE_UNIT,
            Self::Dps => 1_000.0,
        }
    }

    /// Its figure, from the sums of its terms over the fights of `outcomes`. An event that never came up in them may
    /// still happen, and one such kill may pay `most_gold`.
    pub(super) fn estimate(
        self,
        ratio: &Ratio,
        outcomes: &OutcomeCounts,
        most_gold: i64,
    ) -> Option<Estimate> {
        let unseen = |size| if ratio.mean_dividend() > 0.0 { 0.0 } else { size };
        match self {
            Self::WinRate => Some(outcomes.win_rate(0).into()),
            Self::Duration => outcomes.mean_length(),
            Self::FoodPerKill => ratio.estimate(self.scale(), [0.0, unseen(1.0)]),
            Self::KillsPerHour => outcomes.pace(ratio, self.scale(), unseen(1.0)),
            Self::GoldPerHour => outcomes.pace(ratio, self.scale(), unseen(most_gold as f64)),
            Self::XpPerHour | Self::Dps => outcomes.pace(ratio, self.scale(), 0.0),
        }
    }
}

/// What the first team made of one fight.
#[derive(Default)]
pub(super) struct TeamTotals {
    won: bool,
    millis: i64,
    millis_counted: i64,
    kills: i64,
    food: i64,
    experience: i64,
    gold: i64,
    damage: i64,
    pub lost_someone: bool,
}

impl TeamTotals {
    pub fn of(plan: &Plan, fight: &FightState, is_farming: bool) -> Self {
        let won = fight.outcome() == Some(Outcome::Win(0));
        let millis_counted = time_counted(plan, fight, 0, is_farming).0;
        let mut sum = Self { won, millis: fight.now().0, millis_counted, ..Self::default() };
        for who in plan.roster().filter(|&who| plan.team_of(who) == 0) {
            let tally = fight.tally(who);
            let experience: f64 = tally.experience.by_skill().iter().map(|(_, points)| points).sum();
            sum.kills += tally.kills;
            sum.food = sum.food.saturating_add(tally.food_eaten);
            sum.experience = sum.experience.saturating_add((experience * EXPERIENCE_UNIT + 0.5) as i64);
            sum.gold = sum.gold.saturating_add(tally.gold);
            sum.damage = sum.damage.saturating_add(tally.damage_dealt);
            sum.lost_someone |= tally.deaths > 0;
        }
        sum
    }
}
