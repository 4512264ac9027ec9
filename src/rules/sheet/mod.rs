//! A sheet: the stats with which a combatant fights right now, whatever its rules.

mod derive;
mod melvor;

use bevy_reflect::prelude::*;
pub use derive::Build;
use serde::Serialize;

use super::dragon::{self, Dragon, Guard};
use super::melvor::{AttackType, DamageType, Edge, MelvorMonster, MelvorPlayer, Reading, pct, triangle};
use super::modifiers::Modifiers;
use super::mud::{self, Mud, Protection, Skill};
use super::plain::Plain;
use super::rulings::Rulings;
use super::units::*;
use super::working::{Working, shown};

/// How a combatant attacks, and where its native defences come from.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Default)]
pub enum Rules {
    /// Numbers taken as written.
    Plain(Plain),
    /// KobraMUD's weapons and armour.
    Mud(Mud),
    /// A role-play guild's dragons.
    Dragon(Dragon),
    /// A Melvor Idle player.
    MelvorPlayer(MelvorPlayer),
    /// A Melvor Idle monster.
    MelvorMonster(MelvorMonster),
}

impl Default for Rules {
    fn default() -> Self {
        Self::Plain(Plain::default())
    }
}

impl Rules {
    /// The type of its attacks. Plain and MUD rules take a `given` one. A dragon's is that of its first attack.
    pub fn attack_type(&self, given: Option<AttackType>) -> AttackType {
        match self {
            Self::Plain(_) => given.unwrap_or_default(),
            Self::Mud(mud) => given.unwrap_or(match mud.weapon.as_ref().map(|weapon| weapon.skill) {
                Some(Skill::Blaster | Skill::Projectile) => AttackType::Ranged,
                _ => AttackType::Melee,
            }),
            Self::Dragon(dragon) => {
                dragon.attacks.first().map(|attack| attack.kind.attack_type()).unwrap_or_default()
            }
            Self::MelvorPlayer(player) => player.style.attack_type(),
            Self::MelvorMonster(monster) => monster.attack_type,
        }
    }

    pub fn family(&self) -> Family {
        match self {
            Self::Plain(_) => Family::Plain,
            Self::Mud(_) => Family::Mud,
            Self::Dragon(_) => Family::Dragon,
            Self::MelvorPlayer(_) => Family::MelvorPlayer,
            Self::MelvorMonster(_) => Family::MelvorMonster,
        }
    }
}

/// Which [`Rules`] a combatant has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Family {
    Plain,
    Mud,
    Dragon,
    MelvorPlayer,
    MelvorMonster,
}

impl Family {
    pub fn is_melvor(self) -> bool {
        matches!(self, Self::MelvorPlayer | Self::MelvorMonster)
    }
}

/// Evasion ratings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize)]
#[reflect(Default)]
pub struct Evasion {
    /// Against melee attacks.
    #[reflect(@COUNT)]
    pub melee: i64,
    /// Against ranged attacks.
    #[reflect(@COUNT)]
    pub ranged: i64,
    /// Against magic attacks.
    #[reflect(@COUNT)]
    pub magic: i64,
}

impl Evasion {
    pub fn of(self, attack: AttackType) -> i64 {
        attack.of(self.melee, self.ranged, self.magic)
    }
}

/// How a normal hit is rolled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offence {
    /// From the min hit to the max hit.
    Uniform {
        hit_chance: Percent,
    },
    Mud(mud::Offence),
    Dragon(dragon::Stats),
}

/// A combatant's derived stats, with all its modifiers applied.
#[derive(Clone, Debug, PartialEq)]
// Declared order, so that what every swing reads shares a few cache lines.
#[repr(C)]
pub struct Sheet {
    pub offence: Offence,
    pub hitpoints: Hitpoints,
    pub attack_interval: Millis,
    /// Of a normal attack, before procs and the target's defences.
    pub min_hit: Hitpoints,
    pub max_hit: Hitpoints,
    pub accuracy: Option<i64>,
    pub evasion: Option<Evasion>,
    /// A dragon's dodge and block.
    pub guard: Option<Guard>,
    /// MUD armour.
    pub protection: Option<Protection>,
    /// For each [`DamageType`], before the triangle and the cap.
    reductions: [f64; 4],
    /// What the flat figures of its file are multiplied by: 1 outside Melvor's Adventure mode.
    pub scale: i64,
    pub combat_level: Option<i64>,
    pub family: Family,
    pub attack_type: AttackType,
    pub damage_type: DamageType,
    /// Stunned, frozen or asleep: it can neither attack nor evade.
    pub disabled: bool,
    /// It lacks what the area requires, and cannot hit.
    pub barred: bool,
    /// It casts an Ancient Magick.
    pub ancient: bool,
    pub boss: bool,
    /// It is one of a team that comes in waves, where no slayer task counts.
    pub in_dungeon: bool,
    /// For each [`Ailment`](super::damage::Ailment), whether it has it.
    pub ailments: [bool; 4],
    pub modifiers: Modifiers,
}

impl Sheet {
    /// Its reduction of Normal damage, outside any match-up.
    pub fn damage_reduction(&self, rulings: &Rulings, working: &mut impl Working) -> Percent {
        self.reduction(DamageType::Normal, 1.0, rulings, working)
    }

    /// Its reduction of damage of one type from `enemy`, with the triangle.
    #[inline]
    pub fn reduction_against(
        &self,
        enemy: &Self,
        damage_type: DamageType,
        rulings: &Rulings,
        working: &mut impl Working,
    ) -> Percent {
        if self.reductions[damage_type as usize] == 0.0 {
            return Percent(0.0);
        }
        self.reduction(damage_type, self.edge_over(enemy, rulings).reduction, rulings, working)
    }

    fn reduction(
        &self,
        damage_type: DamageType,
        triangle: f64,
        rulings: &Rulings,
        working: &mut impl Working,
    ) -> Percent {
        let (points, cap) = (self.reductions[damage_type as usize], damage_type.reduction_cap());
        let terms =
            || if triangle == 1.0 { format!("{points}") } else { format!("{points} × {triangle} triangle") };
        Percent(match rulings.reading {
            Reading::Wiki if self.family.is_melvor() => {
                let reduction = (floor_exact(points * triangle) as f64).min(cap);
                shown!(working, "damage reduction", reduction, "min(floor({}), {cap})", terms())
            }
            _ => {
                shown!(working, "damage reduction", (points * triangle).min(cap), "min({}, {cap})", terms())
            }
        })
    }

    /// The triangle, which only a Melvor player has, and only against Melvor combatants.
    #[inline]
    pub fn edge_over(&self, enemy: &Self, rulings: &Rulings) -> Edge {
        if self.family == Family::MelvorPlayer && enemy.family.is_melvor() {
            triangle(self.attack_type, enemy.attack_type, rulings)
        } else {
            Edge::EVEN
        }
    }

    /// What the chances of its specials, which come to `sum`, are shares of. Past 100 they are scaled down,
    /// except a monster's in the game's reading, whose last specials lose out.
    pub fn specials_total(&self, sum: f64, rulings: &Rulings) -> f64 {
        let is_scaled = rulings.reading == Reading::Wiki || self.family != Family::MelvorMonster;
        if is_scaled { sum.max(100.0) } else { 100.0 }
    }

    /// Between Melvor combatants only a hit's final figure is rounded. Elsewhere each step is.
    pub fn rounds_late_against(&self, other: &Self) -> bool {
        self.family.is_melvor() && other.family.is_melvor()
    }

    /// Applies `evasion_by_hitpoints`, for when it has `hitpoints` left.
    pub fn scale_evasion(&mut self, hitpoints: Hitpoints, working: &mut impl Working) {
        let (share, max) = (self.modifiers.evasion_by_hitpoints, self.hitpoints);
        let Some(Evasion { melee, ranged, magic }) = self.evasion.as_mut().filter(|_| share > 0.0) else {
            return;
        };
        let factor = share / 100.0 * (100.0 * hitpoints.min(max) as f64 / max as f64) / 100.0;
        for (name, rating) in [("melee evasion", melee), ("ranged evasion", ranged), ("magic evasion", magic)]
        {
            let before = *rating;
            let after = (before as f64 * factor) as i64;
            *rating = shown!(
                working,
                name,
                after,
                "floor({before} × {share} / 100 × {hitpoints} / {max} hitpoints)"
            );
        }
    }

    /// Whether nothing that `attacker` does with this type of attack can reach it.
    #[inline]
    pub fn is_immune_to(&self, attacker: &Self, attack_type: AttackType) -> bool {
        self.damage_type.is_immune_to(attacker.damage_type)
            || self.modifiers.protection_from(attack_type) >= 100.0
    }

    pub fn dragon_stats(&self) -> Option<dragon::Stats> {
        match self.offence {
            Offence::Dragon(stats) => Some(stats),
            _ => None,
        }
    }

    /// What its modifiers make of a max hit.
    pub fn modified_max_hit(
        &self,
        base: Hitpoints,
        attack: AttackType,
        working: &mut impl Working,
    ) -> Hitpoints {
        let (percent, flat) =
            (self.modifiers.max_hit_with(attack), self.modifiers.flat_max_hit * self.scale as f64);
        if self.ancient || percent == 0.0 && flat == 0.0 {
            return base;
        }
        let max_hit = floor_amount(self.changed(base as f64, percent) + flat);
        shown!(working, "max hit", max_hit, "floor({base} × (1 + {percent} / 100)) + {flat}")
    }

    /// A stat changed by a percentage and rounded down: in f64 under Melvor's rules, and exactly under others.
    fn changed(&self, stat: f64, percent: f64) -> f64 {
        if self.family.is_melvor() {
            pct(stat, percent)
        } else {
            floor_exact(stat * left_after(-percent) / 100.0) as f64
        }
    }
}
