//! The damage roll: a hit's parts, crits, and everything that multiplies them.

use bevy_reflect::prelude::*;

use super::dice::Dice;
use super::dragon::AttackKind;
use super::melvor::AttackType;
use super::mud::SaberMove;
use super::rulings::Rulings;
use super::sheet::{Offence, Sheet};
use super::units::*;
use super::working::{Working, shown, tidy};

const CRIT_PERCENT: f64 = 150.0;

/// One part of an amount of damage or healing.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Default)]
pub enum Damage {
    /// This share of a normal hit.
    Normal(#[reflect(@SHARE)] Percent),
    /// Exactly this much.
    Fixed(#[reflect(@AMOUNT)] i64),
    /// Any amount between two.
    Random(Spread),
    /// A share of some figure of either side.
    Share(Share),
    /// Parts that count on one hit of a multi-hit alone.
    OnHit(OnHit),
    /// Parts that count only against a target with some ailment.
    Against(Against),
}

impl Default for Damage {
    fn default() -> Self {
        Self::Normal(Percent::ALL)
    }
}

/// A uniform roll.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Default)]
pub struct Spread {
    /// The least and the most.
    #[reflect(@AMOUNT, @Required)]
    pub between: (i64, i64),
}

/// A share of a figure, rounded down.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Default)]
pub struct Share {
    /// The share.
    #[reflect(@SHARE, @Required)]
    pub percent: Percent,
    /// The figure.
    #[reflect(@Required)]
    pub of: Measure,
    /// Makes it a roll, from this share up to `percent`.
    #[reflect(@SHARE)]
    pub down_to: Option<Percent>,
}

/// A figure that damage can be a share of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Default)]
pub enum Measure {
    #[default]
    MaxHit,
    Hitpoints,
    MaxHitpoints,
    TargetMaxHit,
    TargetHitpoints,
    TargetMaxHitpoints,
    /// In an effect of a hit: that hit's damage after crits, before anything else.
    RawDamage,
    /// In an effect of a hit: what that hit took off.
    DamageDealt,
}

/// Parts that are tied to one hit.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Default)]
pub struct OnHit {
    /// Which hit, counting from 1.
    #[reflect(@POSITIVE_COUNT, @Required)]
    pub hit: u32,
    /// The parts.
    #[reflect(@Required)]
    pub damage: Vec<Damage>,
}

/// Parts that are tied to an ailment of the target.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Default)]
pub struct Against {
    /// What the target must have.
    #[reflect(@Required)]
    pub ailment: Ailment,
    /// The parts.
    #[reflect(@Required)]
    pub damage: Vec<Damage>,
}

/// A kind of status that damage can depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Default)]
pub enum Ailment {
    #[default]
    Burning,
    Poisoned,
    Bleeding,
    Cursed,
}

/// One side of a blow, as it stands.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub sheet: &'a Sheet,
    pub hitpoints: Hitpoints,
}

/// Everything that an amount of damage may depend on.
#[derive(Clone, Copy)]
pub struct Blow<'a> {
    pub attacker: Side<'a>,
    pub target: Side<'a>,
    pub rulings: &'a Rulings,
    pub attack_type: AttackType,
    /// The target's resistance to the attack's element, in percent.
    pub resistance: f64,
    /// For a dragon: what kind of attack it is, and the bonus of its element.
    pub breath: (AttackKind, f64),
    /// Which hit of its turn it is, counting from 1.
    pub hit_number: u32,
    /// Whether a saber may make a move: not in a special, nor in a flurry's later swings.
    pub may_move: bool,
    pub dragonbreath: bool,
    /// For an effect of a hit: that hit's raw damage, and what it took off.
    pub after_hit: (f64, Hitpoints),
}

/// A damage roll, before the target's defences.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Roll {
    /// After crits, before anything that depends on the match-up.
    pub raw: f64,
    /// After the triangle and the damage modifiers. Between Melvor combatants it is not rounded.
    pub amplified: f64,
    /// It is above 0 before any rounding.
    pub has_force: bool,
    pub critical: bool,
    pub saber_move: Option<SaberMove>,
    /// The resistance that is still to be applied. A MUD weapon has already met it.
    pub resistance_left: f64,
}

impl<'a> Blow<'a> {
    /// A blow with no element, outside any attack.
    pub fn between(attacker: Side<'a>, target: Side<'a>, rulings: &'a Rulings) -> Self {
        Self {
            attacker,
            target,
            rulings,
            attack_type: attacker.sheet.attack_type,
            resistance: 0.0,
            breath: (AttackKind::Physical, 1.0),
            hit_number: 1,
            may_move: false,
            dragonbreath: false,
            after_hit: (0.0, 0),
        }
    }

    /// Rolls a hit that has landed.
    #[inline]
    pub fn roll(&self, parts: &[Damage], dice: &mut impl Dice) -> Roll {
        let (attacker, target) = (self.attacker.sheet, self.target.sheet);
        let mut roll = Roll { resistance_left: self.resistance, ..Roll::default() };
        let mut raw = self.add_up(parts, &mut roll, dice) as f64;
        let bonus = attacker.modifiers.target_hitpoints_damage;
        if bonus != 0.0 && !attacker.ancient {
            let left = self.target.hitpoints;
            let with_bonus = (raw + Percent(bonus).of(left)).max(0.0);
            raw = shown!(dice, "with bonus", with_bonus, "{raw} + {left} hitpoints × {bonus} / 100");
        }
        roll.critical = dice.chance("crit", attacker.modifiers.crit_chance_with(self.attack_type));
        if roll.critical {
            let percent = (CRIT_PERCENT + attacker.modifiers.crit_damage).max(0.0);
            raw = shown!(dice, "critical", raw * (percent / 100.0), "{} × {percent} / 100", tidy(raw));
        }
        let mut amplified = amplify(raw, attacker, target, attacker.ancient, self.rulings, dice);
        if self.dragonbreath {
            amplified = scale_by("dragonbreath", amplified, target.modifiers.dragonbreath_damage_taken, dice);
        }
        roll.has_force = amplified > 0.0;
        if !attacker.rounds_late_against(target) && amplified != (amplified as i64) as f64 {
            amplified = shown!(dice, "rounded", floor_exact(amplified) as f64, "floor({})", tidy(amplified));
        }
        Roll { raw, amplified, ..roll }
    }

    /// The sum of `parts`, without crits or multipliers: the amount of an effect.
    pub fn amount(&self, parts: &[Damage], dice: &mut impl Dice) -> Hitpoints {
        self.add_up(parts, &mut Roll::default(), dice)
    }

    #[inline]
    fn add_up(&self, parts: &[Damage], roll: &mut Roll, dice: &mut impl Dice) -> Hitpoints {
        let mut sum = 0;
        for (place, part) in parts.iter().enumerate() {
            let amount = match part {
                Damage::Normal(share) => self.normal(*share, roll, dice),
                other => self.special_part(other, roll, dice),
            };
            sum = if place == 0 { amount } else { shown!(dice, "parts", sum + amount, "{sum} + {amount}") };
        }
        sum
    }

    fn special_part(&self, part: &Damage, roll: &mut Roll, dice: &mut impl Dice) -> Hitpoints {
        let scale = self.attacker.sheet.scale;
        match part {
            Damage::Normal(share) => self.normal(*share, roll, dice),
            Damage::Fixed(amount) => shown!(dice, "damage", amount * scale, "{} fixed", amount * scale),
            Damage::Random(Spread { between: (low, high) }) => dice.roll("damage", low * scale, high * scale),
            Damage::Share(Share { percent, of, down_to }) => {
                let figure = self.measure(*of);
                let share = |percent: &Percent| floor_amount(figure * percent.0 / 100.0);
                let most = shown!(
                    dice,
                    "share",
                    share(percent),
                    "floor({} {of:?} × {} / 100)",
                    tidy(figure),
                    percent.0
                );
                down_to.as_ref().map_or(most, |least| dice.roll("damage", share(least).min(most), most))
            }
            Damage::OnHit(tied) if tied.hit == self.hit_number => self.add_up(&tied.damage, roll, dice),
            Damage::Against(tied) if self.target.sheet.ailments[tied.ailment as usize] => {
                self.add_up(&tied.damage, roll, dice)
            }
            Damage::OnHit(_) | Damage::Against(_) => 0,
        }
    }

    #[inline]
    fn normal(&self, share: Percent, roll: &mut Roll, dice: &mut impl Dice) -> Hitpoints {
        let sheet = self.attacker.sheet;
        let part_of = |amount| if share == Percent::ALL { amount } else { floor_amount(share.of(amount)) };
        let whole = match &sheet.offence {
            Offence::Uniform { .. } => {
                return dice.roll("damage", part_of(sheet.min_hit), part_of(sheet.max_hit));
            }
            Offence::Mud(offence) => {
                let adjust = |top, dice: &mut _| sheet.modified_max_hit(top, self.attack_type, dice);
                let (damage, saber_move) =
                    offence.swing(self.resistance, self.may_move, adjust, self.rulings, dice);
                (roll.saber_move, roll.resistance_left) = (saber_move, 0.0);
                if damage < sheet.min_hit {
                    shown!(dice, "min hit", sheet.min_hit, "max({damage}, {})", sheet.min_hit)
                } else {
                    damage
                }
            }
            Offence::Dragon(stats) => {
                let damage = stats.damage(self.breath.0, self.breath.1, self.rulings, dice);
                sheet.modified_max_hit(damage, self.attack_type, dice)
            }
        };
        if share == Percent::ALL {
            return whole;
        }
        shown!(dice, "share", part_of(whole), "floor({whole} × {} / 100)", share.0)
    }

    fn measure(&self, measure: Measure) -> f64 {
        (match measure {
            Measure::MaxHit => self.attacker.sheet.max_hit,
            Measure::Hitpoints => self.attacker.hitpoints,
            Measure::MaxHitpoints => self.attacker.sheet.hitpoints,
            Measure::TargetMaxHit => self.target.sheet.max_hit,
            Measure::TargetHitpoints => self.target.hitpoints,
            Measure::TargetMaxHitpoints => self.target.sheet.hitpoints,
            Measure::RawDamage => return self.after_hit.0,
            Measure::DamageDealt => self.after_hit.1,
        }) as f64
    }
}

/// Applies a source's damage factors: the triangle and, unless `triangle_only`, its damage modifiers and
/// the target's.
#[inline]
pub fn amplify(
    mut amount: f64,
    source: &Sheet,
    target: &Sheet,
    triangle_only: bool,
    rulings: &Rulings,
    working: &mut impl Working,
) -> f64 {
    let triangle = source.edge_over(target, rulings).damage;
    if triangle != 1.0 {
        amount = shown!(working, "triangle", amount * triangle, "{} × {triangle}", tidy(amount));
    }
    if triangle_only {
        return amount;
    }
    let modifiers = &source.modifiers;
    let against_bosses = if target.boss { modifiers.damage_to_bosses } else { 0.0 };
    let on_task = if target.in_dungeon { 0.0 } else { modifiers.damage_to_tasks };
    let bonuses = target.modifiers.damage_taken + (modifiers.damage_to_all + on_task) + against_bosses;
    scale_by(
        "damage bonuses",
        scale_by("damage dealt", amount, modifiers.damage_dealt, working),
        bonuses,
        working,
    )
}

/// `amount` changed by `percent`, not rounded and never below 0.
#[inline]
pub fn scale_by(name: &'static str, amount: f64, percent: f64, working: &mut impl Working) -> f64 {
    if percent == 0.0 {
        return amount;
    }
    shown!(
        working,
        name,
        (amount * (1.0 + percent / 100.0)).max(0.0),
        "{} × (1 + {} / 100)",
        tidy(amount),
        tidy(percent)
    )
}
