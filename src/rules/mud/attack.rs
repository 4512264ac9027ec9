//! Dealing damage: `roll(base + extra + STR/12 + skill/20)`.

use serde::Serialize;

use super::build::{Mud, Skill, Skills};
use super::roll::{highest_roll, roll};
use crate::rules::dice::Dice;
use crate::rules::rulings::Rulings;
use crate::rules::trace::{Trace, shown};
use crate::rules::units::{Percent, changed_by};

const STR_PER_POINT: i64 = 12;
const SKILL_PER_POINT: i64 = 20;
pub const SABER_WC: i64 = 3;
const AMMUNITION_EXTRA: i64 = 3;
/// The sum of the four weapon skills from which ammunition always gives its extra damage.
const AMMUNITION_MASTERY: i64 = 400;
const WEAPON_CURVE_BENDS_AT: i64 = 90;
const SABER_CURVE_BENDS_AT: i64 = 80;
const SABER_CURVE_ENDS_AT: i64 = 100;
const DOUBLES_ABOVE: i64 = 138;
const SABER_MOVES_ABOVE: i64 = 98;
const SABER_MOVE_CHANCE: Percent = Percent(10.0);
const THROW_PERCENT: i64 = 200;
const KICK_PERCENT: i64 = 166;

/// What a master of the saber, or of another weapon, sometimes adds to a swing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "move", rename_all = "snake_case")]
#[non_exhaustive]
pub enum SaberMove {
    /// This many swings in all, each with its own damage and armour rolls.
    Flurry {
        swings: u8,
    },
    /// Stops this much of the next hit taken.
    Block {
        stops: u32,
    },
    Throw,
    Kick,
    Glancing,
    /// Not a saber's: the doubled extra damage of any other weapon above skill 138.
    Double,
}

/// A MUD combatant's attack, with its weapon in its present condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MudOffence {
    strength: i64,
    dexterity: i64,
    skills: Skills,
    skill: Skill,
    unworn_wc: i64,
    wear_penalty: i64,
    uses_ammo: bool,
}

impl MudOffence {
    pub fn of(mud: &Mud, wear_penalty: i64, rulings: &Rulings) -> Self {
        let (skill, unworn_wc, uses_ammo) = match &mud.weapon {
            Some(weapon) if weapon.skill == Skill::Saber => (Skill::Saber, SABER_WC, false),
            Some(weapon) => (weapon.skill, weapon.wc, weapon.uses_ammo),
            None => (Skill::Unarmed, rulings.bare_hands_wc, false),
        };
        Self {
            strength: mud.strength,
            dexterity: mud.dexterity,
            skills: mud.skills,
            skill,
            unworn_wc,
            wear_penalty,
            uses_ammo,
        }
    }

    /// The most that a swing deals without a move or a double, before the target's defences.
    pub fn max_hit(&self, rulings: &Rulings, trace: &mut impl Trace) -> i64 {
        let extra = self.extra(self.ammunition_chance().0 > 0.0, rulings, trace);
        highest_roll(self.top(extra, trace), rulings)
    }

    /// Rolls one swing against a target with this `resistance` to the weapon's element.
    /// `adjust` turns the top of the roll into what modifiers make of it.
    #[inline]
    pub fn swing<D: Dice>(
        &self,
        resistance: f64,
        may_move: bool,
        adjust: impl FnOnce(i64, &mut D) -> i64,
        rulings: &Rulings,
        dice: &mut D,
    ) -> (i64, Option<SaberMove>) {
        let loaded = self.uses_ammo && dice.chance("ammunition", self.ammunition_chance());
        let mut extra = self.extra(loaded, rulings, dice);
        let flourish = match self.skill {
            Skill::Saber if may_move => self.saber_move(rulings, dice),
            Skill::Saber => None,
            _ => (self.level() > DOUBLES_ABOVE && dice.chance("double", rulings.double_chance))
                .then_some(SaberMove::Double),
        };
        let percent = match flourish {
            Some(SaberMove::Throw | SaberMove::Double) => THROW_PERCENT,
            Some(SaberMove::Kick) => KICK_PERCENT,
            Some(SaberMove::Glancing) => rulings.glancing_percent,
            _ => 100,
        };
        if percent != 100 {
            extra = shown!(
                dice,
                "extra with the move",
                extra * percent / 100,
                "floor({extra} × {percent} / 100)"
            );
        }
        if resistance != 0.0 {
            let resisted = changed_by(extra, -resistance);
            extra = shown!(dice, "extra, resisted", resisted, "floor({extra} × (100 - {resistance}) / 100)");
        }
        (roll("damage", adjust(self.top(extra, dice), dice), rulings, dice), flourish)
    }

    /// Whether a swing can be a saber's move.
    pub fn has_moves(&self) -> bool {
        self.skill == Skill::Saber && self.skills.saber > SABER_MOVES_ABOVE
    }

    fn level(&self) -> i64 {
        self.skills.level(self.skill)
    }

    fn top(&self, extra: i64, trace: &mut impl Trace) -> i64 {
        let (wc, worn, strength, skill) = (self.unworn_wc, self.wear_penalty, self.strength, self.level());
        let base = shown!(trace, "base", (wc - worn).max(0), "max({wc} WC - {worn} for wear, 0)");
        shown!(
            trace,
            "top",
            base + extra + strength / STR_PER_POINT + skill / SKILL_PER_POINT,
            "{base} base + {extra} extra + floor({strength} STR / {STR_PER_POINT}) + floor({skill} skill / {SKILL_PER_POINT})"
        )
    }

    fn ammunition_chance(&self) -> Percent {
        let Skills { melee, blaster, projectile, unarmed, .. } = self.skills;
        Percent((melee + blaster + projectile + unarmed) as f64 * 100.0 / AMMUNITION_MASTERY as f64)
    }

    fn extra(&self, loaded: bool, rulings: &Rulings, trace: &mut impl Trace) -> i64 {
        if self.skill == Skill::Saber {
            return self.saber_extra(rulings, trace);
        }
        let start = match (self.uses_ammo, loaded) {
            (false, _) => self.unworn_wc,
            (true, true) => AMMUNITION_EXTRA,
            (true, false) => 0,
        };
        let skill = self.level();
        if skill <= WEAPON_CURVE_BENDS_AT {
            shown!(
                trace,
                "extra",
                start * (210 + skill) / 300,
                "floor({start} × (210 + {skill} skill) / 300)"
            )
        } else {
            shown!(trace, "extra", start * (10 + skill) / 100, "floor({start} × (10 + {skill} skill) / 100)")
        }
    }

    fn saber_extra(&self, rulings: &Rulings, trace: &mut impl Trace) -> i64 {
        let (dex, saber) = (self.dexterity, self.skills.saber);
        let start =
            shown!(trace, "saber", 17 + (dex + saber) / 40, "17 + floor(({dex} DEX + {saber} skill) / 40)");
        if saber <= SABER_CURVE_BENDS_AT {
            let extra = start * (70 + saber * 3 / 8) / 100;
            shown!(trace, "extra", extra, "floor({start} × (70 + floor({saber} skill × 3 / 8)) / 100)")
        } else {
            let saber = if rulings.saber_cap_holds { saber.min(SABER_CURVE_ENDS_AT) } else { saber };
            shown!(trace, "extra", start * (20 + saber) / 100, "floor({start} × (20 + {saber} skill) / 100)")
        }
    }

    fn saber_move(&self, rulings: &Rulings, dice: &mut impl Dice) -> Option<SaberMove> {
        if !self.has_moves() || !dice.chance("saber move", SABER_MOVE_CHANCE) {
            return None;
        }
        let band = rulings.saber_move_band;
        let stats = [self.dexterity, self.skills.dodge, self.skills.melee, self.skills.unarmed];
        let bands = stats.into_iter().map(|stat| stat.min(band) as f64);
        Some(match dice.pick("which move", bands, (band * stats.len() as i64) as f64) {
            Some(0) => {
                let triple = Percent(self.dexterity as f64 * 100.0 / rulings.triple_divisor as f64);
                SaberMove::Flurry { swings: if dice.chance("triple", triple) { 3 } else { 2 } }
            }
            Some(1) => SaberMove::Block { stops: (self.skills.dodge / rulings.block_divisor) as u32 },
            Some(2) => SaberMove::Throw,
            Some(_) => SaberMove::Kick,
            None => SaberMove::Glancing,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::rules::dice::odds_of;
    use crate::rules::mud::Weapon;

    /// A fighter with every stat and skill at `level`.
    fn fighter(level: i64, skill: Skill, wc: i64, uses_ammo: bool) -> MudOffence {
        let skills = Skills {
            melee: level,
            blaster: level,
            projectile: level,
            unarmed: level,
            saber: level,
            dodge: level,
        };
        let weapon = Some(Weapon { skill, wc, uses_ammo, ..Weapon::default() });
        MudOffence::of(
            &Mud { strength: level, dexterity: level, skills, weapon, armor: vec![] },
            0,
            &Rulings::default(),
        )
    }

    fn extra(offence: MudOffence) -> i64 {
        offence.extra(true, &Rulings::default(), &mut ())
    }

    /// The odds of each move together with the top of the roll that it leads to.
    fn tops(offence: MudOffence, resistance: f64) -> BTreeMap<(Option<SaberMove>, i64), f64> {
        odds_of(|dice| {
            let mut top = 0;
            let keep = |rolled, _: &mut _| {
                top = rolled;
                0
            };
            (offence.swing(resistance, true, keep, &Rulings::default(), dice).1, top)
        })
    }

    fn assert_odds(
        actual: BTreeMap<(Option<SaberMove>, i64), f64>,
        expected: &[(Option<SaberMove>, i64, f64)],
    ) {
        assert_eq!(actual.len(), expected.len(), "{actual:?}");
        for &(flourish, top, probability) in expected {
            assert!((actual[&(flourish, top)] - probability).abs() < 1e-12, "{actual:?}");
        }
    }

    #[test]
    fn a_saber_master_has_extra_26_and_top_42() {
        let master = fighter(100, Skill::Saber, 50, false);
        assert_eq!((extra(master), master.max_hit(&Rulings::default(), &mut ())), (26, 42));
    }

    #[test]
    fn weapon_class_20_follows_both_skill_curves() {
        assert_eq!(
            [30, 60, 90, 100].map(|skill| extra(fighter(skill, Skill::Melee, 20, false))),
            [16, 18, 20, 22]
        );
        assert_eq!(fighter(100, Skill::Melee, 20, false).max_hit(&Rulings::default(), &mut ()), 42 + 8 + 5);
    }

    #[test]
    fn the_saber_curve_bends_at_80_and_stops_gaining_at_100() {
        // Starts of 19, 21 and 27, times 85%, 100% and 120%.
        assert_eq!([40, 80, 200].map(|level| extra(fighter(level, Skill::Saber, 0, false))), [16, 21, 32]);
        let uncapped = Rulings { saber_cap_holds: false, ..Rulings::default() };
        assert_eq!(fighter(200, Skill::Saber, 0, false).extra(false, &uncapped, &mut ()), 27 * 220 / 100);
    }

    #[test]
    fn ammunition_gives_extra_3_with_the_four_skills_over_400() {
        assert_odds(tops(fighter(100, Skill::Blaster, 14, true), 0.0), &[(None, 14 + 3 + 8 + 5, 1.0)]);
        assert_odds(
            tops(fighter(30, Skill::Blaster, 14, true), 0.0),
            &[(None, 17, 0.7), (None, 17 + 2, 0.3)],
        );
    }

    #[test]
    fn only_a_skill_above_138_doubles_the_extra_damage() {
        assert_odds(tops(fighter(138, Skill::Melee, 20, false), 0.0), &[(None, 20 + 29 + 11 + 6, 1.0)]);
        let doubled = [(None, 20 + 29 + 17, 0.99), (Some(SaberMove::Double), 20 + 58 + 17, 0.01)];
        assert_odds(tops(fighter(139, Skill::Melee, 20, false), 0.0), &doubled);
    }

    #[test]
    fn a_saber_above_98_has_all_five_moves() {
        assert_odds(tops(fighter(98, Skill::Saber, 0, false), 0.0), &[(None, 3 + 24 + 8 + 4, 1.0)]);
        let moves = [
            (None, 42, 0.9),
            (Some(SaberMove::Flurry { swings: 2 }), 42, 0.02 * 2.0 / 3.0),
            (Some(SaberMove::Flurry { swings: 3 }), 42, 0.02 / 3.0),
            (Some(SaberMove::Block { stops: 10 }), 42, 0.02),
            (Some(SaberMove::Throw), 16 + 52, 0.02),
            (Some(SaberMove::Kick), 16 + 43, 0.02),
            (Some(SaberMove::Glancing), 16 + 27, 0.02),
        ];
        assert_odds(tops(fighter(100, Skill::Saber, 0, false), 0.0), &moves);
    }

    #[test]
    fn resistance_cuts_only_the_extra_damage() {
        assert_odds(tops(fighter(100, Skill::Melee, 20, false), 50.0), &[(None, 20 + 11 + 8 + 5, 1.0)]);
        assert_odds(tops(fighter(100, Skill::Melee, 20, false), 100.0), &[(None, 20 + 8 + 5, 1.0)]);
    }
}
