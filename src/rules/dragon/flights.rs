//! What a dragon's flights give it: stat points, resistances and a damage bonus.

use super::build::{AttackKind, Dragon, Flight, Stat};
use crate::rules::rulings::Rulings;
use crate::rules::trace::{Trace, shown};
use crate::rules::units::{Hitpoints, MAX_AMOUNT, floor_amount};

const PURE_RESISTANCE: f64 = 20.0;
const HYBRID_RESISTANCE: f64 = 15.0;
const PURE_DAMAGE: f64 = 2.0;
const HYBRID_DAMAGE: f64 = 1.5;
const TRAINED_DAMAGE: f64 = 1.5;
/// A drained resistance falls by a tenth of a point after this many role-plays.
const ROLE_PLAYS_PER_FADE: i64 = 3;

impl Flight {
    pub const ALL: [Self; 7] =
        [Self::Black, Self::Blue, Self::Green, Self::Bronze, Self::Red, Self::Twilight, Self::Nether];

    /// The two points that it gives, on top of the budget.
    pub fn bonus(self) -> [Stat; 2] {
        use Stat::*;
        match self {
            Self::Black => [Strength, Endurance],
            Self::Blue => [Intelligence, Intelligence],
            Self::Green => [Intelligence, Agility],
            Self::Bronze => [Agility, Endurance],
            Self::Red => [Intelligence, Endurance],
            Self::Twilight => [Strength, Intelligence],
            Self::Nether => [Strength, Agility],
        }
    }

    pub fn elements(self) -> &'static [&'static str] {
        match self {
            Self::Black => &["Earth", "Fire"],
            Self::Blue => &["Ice", "Magic"],
            Self::Green => &["Nature", "Poison"],
            Self::Bronze => &["Sand", "Electric"],
            Self::Red => &["Fire", "Nature"],
            Self::Twilight | Self::Nether => &[],
        }
    }

    fn has(self, element: &str) -> bool {
        self.elements().iter().any(|own| own.eq_ignore_ascii_case(element))
    }
}

/// A dragon's four stats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct DragonStats {
    pub strength: i64,
    pub intelligence: i64,
    pub agility: i64,
    pub endurance: i64,
}

impl DragonStats {
    pub fn best(self) -> i64 {
        self.strength.max(self.intelligence).max(self.agility).max(self.endurance)
    }

    /// The damage of an attack whose element has this `bonus`, before the target's resistance.
    pub fn damage(
        self,
        kind: AttackKind,
        bonus: f64,
        rulings: &Rulings,
        trace: &mut impl Trace,
    ) -> Hitpoints {
        let (points, stat) = match kind {
            AttackKind::Physical => (self.strength, "STR"),
            AttackKind::Magical | AttackKind::Realm | AttackKind::Drain => (self.intelligence, "INT"),
        };
        let per_point = rulings.damage_per_point;
        let damage = floor_amount((per_point * points) as f64 * bonus);
        shown!(trace, "damage", damage, "floor({per_point} × {points} {stat} × {bonus} for the element)")
    }

    fn raise(&mut self, stat: Stat) {
        *match stat {
            Stat::Strength => &mut self.strength,
            Stat::Intelligence => &mut self.intelligence,
            Stat::Agility => &mut self.agility,
            Stat::Endurance => &mut self.endurance,
        } += 1;
    }
}

/// What a Twilight dragon has drained, which can change during a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lineage {
    /// A bit for each [`Flight`].
    drained: u8,
    /// Role-plays since the last drain.
    pub role_plays: i64,
}

impl Lineage {
    /// As its file gives it.
    pub fn of(dragon: &Dragon) -> Self {
        let mut lineage = Self::default();
        lineage.drain(&dragon.drained);
        Self { role_plays: dragon.role_plays, ..lineage }
    }

    /// Gains a victim's flights, and replenishes the fading resistances.
    pub fn drain(&mut self, flights: &[Flight]) {
        self.drained |= flights.iter().fold(0, |bits, &flight| bits | 1 << flight as u8);
        self.role_plays = 0;
    }

    /// The drained flights that are not the dragon's own.
    pub fn drained(self, dragon: &Dragon) -> impl Iterator<Item = Flight> {
        let is_drained = move |flight: &Flight| self.drained & 1 << *flight as u8 != 0;
        Flight::ALL.into_iter().filter(move |flight| is_drained(flight) && !dragon.flights.contains(flight))
    }

    /// The points that its own and its drained flights give.
    pub fn bonus(self, dragon: &Dragon) -> DragonStats {
        let mut bonus = DragonStats::default();
        for (place, flight) in dragon.flights.iter().enumerate() {
            if is_pure(dragon) {
                flight.bonus().into_iter().for_each(|stat| bonus.raise(stat));
            } else {
                bonus.raise(dragon.hybrid_bonus.get(place).copied().unwrap_or(flight.bonus()[0]));
            }
        }
        self.drained(dragon).flat_map(Flight::bonus).for_each(|stat| bonus.raise(stat));
        bonus
    }

    /// Its stats, each moved by `change` points.
    pub fn stats(
        self,
        dragon: &Dragon,
        change: i64,
        rulings: &Rulings,
        trace: &mut impl Trace,
    ) -> DragonStats {
        let bonus = self.bonus(dragon);
        let mut stat = |name, spent: i64, bonus: i64, least: i64| {
            let built = (spent + bonus).max(least);
            let value = (built + change).max(rulings.lowest_stat.min(built));
            let changed = if change == 0 { String::new() } else { format!(" + {change} from modifiers") };
            shown!(trace, name, value, "{spent} spent + {bonus} from flights{changed}")
        };
        DragonStats {
            strength: stat("STR", dragon.strength, bonus.strength, 0),
            intelligence: stat("INT", dragon.intelligence, bonus.intelligence, 0),
            agility: stat("AGI", dragon.agility, bonus.agility, 0),
            endurance: stat("END", dragon.endurance, bonus.endurance, 1),
        }
    }

    /// Its maximum hitpoints, when its stats are now `current`.
    pub fn hitpoints(
        dragon: &Dragon,
        current: DragonStats,
        rulings: &Rulings,
        trace: &mut impl Trace,
    ) -> Hitpoints {
        let built = Self::of(dragon);
        let stats = if rulings.hitpoints_stay { built.stats(dragon, 0, rulings, &mut ()) } else { current };
        let uncounted = if rulings.bonus_adds_hitpoints { 0 } else { built.bonus(dragon).endurance };
        let (base, endurance) = (dragon.age.base_hitpoints(), (stats.endurance - uncounted).max(1));
        shown!(trace, "hitpoints", (base * endurance).min(MAX_AMOUNT), "{base} for its age × {endurance} END")
    }

    /// Its resistance to an element, in percent.
    pub fn resistance(self, dragon: &Dragon, element: &str, rulings: &Rulings) -> f64 {
        let full = if is_pure(dragon) { PURE_RESISTANCE } else { HYBRID_RESISTANCE };
        match own_flights_with(dragon, element, rulings) {
            0 if self.has_drained(dragon, element) => {
                (full * 10.0 - (self.role_plays / ROLE_PLAYS_PER_FADE) as f64).max(0.0) / 10.0
            }
            flights => full * flights as f64,
        }
    }

    /// What its damage with an element is multiplied by.
    pub fn damage_bonus(self, dragon: &Dragon, element: &str, rulings: &Rulings) -> f64 {
        let per_flight = if is_pure(dragon) { PURE_DAMAGE } else { HYBRID_DAMAGE };
        let flights =
            own_flights_with(dragon, element, rulings).max(self.has_drained(dragon, element).into());
        let natural: f64 = std::iter::repeat_n(per_flight, flights).product();
        let lowercase = |name| str::chars(name).flat_map(char::to_lowercase);
        match dragon.trained.iter().any(|trained| lowercase(trained).eq(lowercase(element))) {
            true if rulings.training_stacks => natural * TRAINED_DAMAGE,
            true => natural.max(TRAINED_DAMAGE),
            false => natural,
        }
    }

    fn has_drained(self, dragon: &Dragon, element: &str) -> bool {
        self.drained(dragon).any(|flight| flight.has(element))
    }
}

fn is_pure(dragon: &Dragon) -> bool {
    dragon.flights.len() == 1
}

fn own_flights_with(dragon: &Dragon, element: &str, rulings: &Rulings) -> usize {
    let flights = dragon.flights.iter().filter(|flight| flight.has(element)).count();
    if rulings.shared_elements_stack { flights } else { flights.min(1) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dragon::{Age, defence::guard};
    use crate::rules::rulings::Defence;
    use crate::rules::units::changed_by;

    fn of_flights(flights: &[Flight]) -> Dragon {
        Dragon { flights: flights.to_vec(), ..Dragon::default() }
    }

    fn resistance(dragon: &Dragon, element: &str) -> f64 {
        Lineage::of(dragon).resistance(dragon, element, &Rulings::default())
    }

    fn damage_bonus(dragon: &Dragon, element: &str) -> f64 {
        Lineage::of(dragon).damage_bonus(dragon, element, &Rulings::default())
    }

    fn bonus(dragon: &Dragon) -> [i64; 4] {
        let stats = Lineage::of(dragon).bonus(dragon);
        [stats.strength, stats.intelligence, stats.agility, stats.endurance]
    }

    #[test]
    fn a_pure_red_drake_has_800_hitpoints_breathes_120_and_blocks_31_percent() {
        let rulings = Rulings::default();
        let red = of_flights(&[Flight::Red]);
        let drake = Dragon { age: Age::Drake, strength: 3, intelligence: 5, agility: 2, endurance: 3, ..red };
        let stats = Lineage::of(&drake).stats(&drake, 0, &rulings, &mut ());
        assert_eq!((stats.intelligence, stats.endurance), (6, 4));
        assert_eq!(Lineage::hitpoints(&drake, stats, &rulings, &mut ()), 800);
        assert_eq!(stats.damage(AttackKind::Magical, damage_bonus(&drake, "fire"), &rulings, &mut ()), 120);
        assert_eq!(guard(stats, Defence::Better, &rulings).block.0, 31.0);
    }

    #[test]
    fn that_breath_deals_96_to_a_black_102_to_a_hybrid_and_120_to_a_blue() {
        let targets: [&[Flight]; 3] = [&[Flight::Black], &[Flight::Blue, Flight::Black], &[Flight::Blue]];
        assert_eq!(
            targets.map(|flights| changed_by(120, -resistance(&of_flights(flights), "Fire"))),
            [96, 102, 120]
        );
    }

    #[test]
    fn each_flight_gives_its_two_points() {
        let expected = [
            [1, 0, 0, 1],
            [0, 2, 0, 0],
            [0, 1, 1, 0],
            [0, 0, 1, 1],
            [0, 1, 0, 1],
            [1, 1, 0, 0],
            [1, 0, 1, 0],
        ];
        assert_eq!(Flight::ALL.map(|flight| bonus(&of_flights(&[flight]))), expected);
    }

    #[test]
    fn a_hybrid_takes_one_point_from_each_flight() {
        let hybrid = of_flights(&[Flight::Blue, Flight::Black]);
        assert_eq!(bonus(&hybrid), [1, 1, 0, 0]);
        assert_eq!(
            bonus(&Dragon { hybrid_bonus: vec![Stat::Intelligence, Stat::Endurance], ..hybrid }),
            [0, 1, 0, 1]
        );
    }

    #[test]
    fn a_shared_element_counts_once_and_training_never_stacks_or_lowers() {
        let hybrid = of_flights(&[Flight::Red, Flight::Black]);
        assert_eq!((resistance(&hybrid, "Fire"), damage_bonus(&hybrid, "Fire")), (15.0, 1.5));
        let trained = Dragon { trained: vec!["Fire".into(), "ICE".into()], ..of_flights(&[Flight::Red]) };
        assert_eq!(["Fire", "Ice", "Sand"].map(|element| damage_bonus(&trained, element)), [2.0, 1.5, 1.0]);
        assert_eq!(resistance(&trained, "Ice"), 0.0);
    }

    #[test]
    fn drained_flights_give_every_bonus_and_their_resistance_fades() {
        let twilight =
            Dragon { drained: vec![Flight::Red], role_plays: 30, ..of_flights(&[Flight::Twilight]) };
        assert_eq!(bonus(&twilight), [1, 2, 0, 1]);
        assert_eq!((resistance(&twilight, "Fire"), damage_bonus(&twilight, "Fire")), (19.0, 2.0));
        let mut lineage = Lineage::of(&twilight);
        lineage.drain(&[Flight::Blue]);
        assert_eq!(
            ["Fire", "Ice"].map(|element| lineage.resistance(&twilight, element, &Rulings::default())),
            [20.0; 2]
        );
    }
}
