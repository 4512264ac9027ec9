//! Deriving a sheet: the rules give base stats, the file may override them, and modifiers change them.

use super::{Evasion, Family, Offence, Rules, Sheet, melvor};
use crate::rules::dragon::{AttackKind, Dragon, Guard, Lineage};
use crate::rules::melvor::{AttackType, Bonuses, DamageType, stats};
use crate::rules::modifiers::Modifiers;
use crate::rules::mud::{self, Mud, Protection};
use crate::rules::plain;
use crate::rules::rulings::Rulings;
use crate::rules::units::*;
use crate::rules::working::{Working, shown};

/// Everything that a sheet is derived from.
pub struct Build<'a> {
    pub rules: &'a Rules,
    pub hitpoints: Option<Hitpoints>,
    pub attack_interval: Option<Millis>,
    pub attack_type: Option<AttackType>,
    pub damage_type: DamageType,
    pub accuracy: Option<i64>,
    pub evasion: Option<Evasion>,
    /// The bonuses of its items.
    pub bonuses: Bonuses,
    pub spell_max_hit: Option<f64>,
    pub ancient: bool,
    /// The class of its MUD armour as worn now, if it has any.
    pub armor_class: Option<i64>,
    pub weapon_wear: i64,
    pub lineage: Lineage,
    pub boss: bool,
    pub in_dungeon: bool,
    pub barred: bool,
    pub disabled: bool,
    pub modifiers: Modifiers,
}

/// What a rule set gives, before overrides and modifiers.
pub(super) struct Base {
    pub offence: Offence,
    pub hitpoints: f64,
    pub attack_interval: Millis,
    pub damage: (Hitpoints, Hitpoints),
    pub accuracy: Option<f64>,
    pub evasion: Option<[f64; 3]>,
    pub combat_level: Option<i64>,
}

impl Base {
    fn unrated(offence: Offence, attack_interval: Millis, damage: (i64, i64)) -> Self {
        Self {
            offence,
            hitpoints: 1.0,
            attack_interval,
            damage,
            accuracy: None,
            evasion: None,
            combat_level: None,
        }
    }
}

impl Build<'_> {
    pub fn sheet(self, rulings: &Rulings, working: &mut impl Working) -> Sheet {
        let base = match self.rules {
            Rules::Plain(plain) => {
                let offence = Offence::Uniform { hit_chance: plain.hit_chance };
                Base::unrated(offence, plain::DEFAULT_INTERVAL, plain.damage)
            }
            Rules::Mud(mud) => self.mud_base(mud, rulings, working),
            Rules::Dragon(dragon) => self.dragon_base(dragon, rulings, working),
            Rules::MelvorPlayer(player) => melvor::player_base(player, &self, rulings, working),
            Rules::MelvorMonster(monster) => melvor::monster_base(monster, &self, rulings, working),
        };
        let family = self.rules.family();
        let mut sheet = Sheet {
            offence: base.offence,
            hitpoints: 0,
            attack_interval: Millis::ZERO,
            min_hit: 0,
            max_hit: 0,
            accuracy: None,
            evasion: None,
            guard: None,
            protection: self.protection(working),
            reductions: DamageType::ALL.map(|damage_type| reduction(&self.modifiers, damage_type, family)),
            scale: if family.is_melvor() { rulings.game_mode.scale() } else { 1 },
            combat_level: base.combat_level,
            family,
            attack_type: self.rules.attack_type(self.attack_type),
            damage_type: self.damage_type,
            disabled: self.disabled,
            barred: self.barred,
            ancient: self.ancient,
            boss: self.boss,
            in_dungeon: self.in_dungeon,
            ailments: [false; 4],
            modifiers: self.modifiers,
        };
        if let (Rules::Dragon(dragon), Offence::Dragon(stats)) = (self.rules, base.offence) {
            sheet.guard = Some(Guard::of(stats, dragon.defence.unwrap_or(rulings.defence), rulings));
        } else {
            let change = (sheet.modifiers.all_stats * rulings.penalty_per_point.0).max(-100.0);
            sheet.modifiers.damage_dealt += change;
            sheet.modifiers.accuracy += change;
            sheet.modifiers.evasion += change;
        }
        let hitpoints = self.hitpoints.map_or(base.hitpoints, |given| (given * sheet.scale) as f64);
        sheet.set_hitpoints(hitpoints, rulings, working);
        let rapid = matches!(self.rules, Rules::MelvorPlayer(player) if player.style == crate::rules::melvor::Style::Rapid);
        sheet.set_interval(self.attack_interval.unwrap_or(base.attack_interval), rapid, working);
        sheet.set_damage(base.damage, working);
        let evasion =
            self.evasion.map(|given| [given.melee, given.ranged, given.magic].map(|rating| rating as f64));
        sheet.set_ratings(
            self.accuracy.map(|given| given as f64).or(base.accuracy),
            evasion.or(base.evasion),
            working,
        );
        sheet
    }

    fn mud_base(&self, mud: &Mud, rulings: &Rulings, working: &mut impl Working) -> Base {
        let offence = mud::Offence::of(mud, self.weapon_wear, rulings);
        let damage = (0, offence.max_hit(rulings, working).min(MAX_AMOUNT));
        Base::unrated(Offence::Mud(offence), rulings.mud_attack_interval.millis(), damage)
    }

    fn dragon_base(&self, dragon: &Dragon, rulings: &Rulings, working: &mut impl Working) -> Base {
        let stats = self.lineage.stats(dragon, self.modifiers.all_stats as i64, rulings, working);
        let hitpoints = Lineage::hitpoints(dragon, stats, rulings, working) as f64;
        let damages = dragon.attacks.iter().filter(|attack| attack.kind.deals_damage()).map(|attack| {
            let bonus = attack
                .element
                .as_ref()
                .map_or(1.0, |element| self.lineage.damage_bonus(dragon, element, rulings));
            stats.damage(attack.kind, bonus, rulings, working)
        });
        let range = damages.map(|damage| (damage, damage)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let range = range.unwrap_or_else(|| {
            let damage = stats.damage(AttackKind::Physical, 1.0, rulings, working);
            (damage, damage)
        });
        Base { hitpoints, ..Base::unrated(Offence::Dragon(stats), rulings.round.millis(), range) }
    }

    fn protection(&self, working: &mut impl Working) -> Option<Protection> {
        let native = match self.rules {
            Rules::Mud(mud) => {
                Some(Protection { armor_class: 0, dexterity: mud.dexterity, dodge: mud.skills.dodge })
            }
            _ => None,
        };
        let extra = self.modifiers.armor_class as i64;
        if native.is_none() && self.armor_class.is_none() && extra <= 0 {
            return None;
        }
        let worn = self.armor_class.unwrap_or(0);
        let armor_class =
            shown!(working, "armour class", (worn + extra).max(0), "{worn} from pieces after wear + {extra}");
        Some(Protection { armor_class, ..native.unwrap_or_default() })
    }
}

fn reduction(modifiers: &Modifiers, damage_type: DamageType, family: Family) -> f64 {
    let points = match damage_type {
        DamageType::Normal => modifiers.damage_reduction,
        DamageType::Pure => 0.0,
        DamageType::Abyssal => modifiers.abyssal_reduction,
        DamageType::Eternal => modifiers.eternal_reduction,
    };
    let halved = if modifiers.halve_reduction >= 1.0 { 0.5 } else { 1.0 };
    let points = if family.is_melvor() { points.max(0.0) } else { points };
    points * (1.0 + modifiers.scale_reduction / 100.0).max(0.0) * halved
}

impl Sheet {
    fn set_hitpoints(&mut self, base: f64, rulings: &Rulings, working: &mut impl Working) {
        let (percent, flat) = (self.modifiers.hitpoints, self.modifiers.flat_hitpoints * self.scale as f64);
        self.hitpoints = floor_amount(base).max(1);
        if percent != 0.0 || flat != 0.0 {
            let least = if self.family.is_melvor() { rulings.game_mode.multiplier().min(base) } else { 1.0 };
            let hitpoints = floor_amount(self.changed(base + flat, percent).max(least)).max(1);
            self.hitpoints =
                shown!(working, "hitpoints", hitpoints, "floor(({base} + {flat}) × (1 + {percent} / 100))");
        }
    }

    fn set_interval(&mut self, base: Millis, rapid: bool, working: &mut impl Working) {
        let percent = self.modifiers.attack_interval;
        let flat = Seconds(self.modifiers.flat_attack_interval).millis()
            + if rapid { stats::RAPID } else { Millis::ZERO };
        let divisor = if self.modifiers.halve_attack_interval >= 1.0 { 2 } else { 1 };
        let changed = self.changed(base.0 as f64, percent).clamp(0.0, Millis::MAX.0 as f64) as i64;
        let interval = Millis((changed + flat.0) / divisor).clamp(Millis::TICK, Millis::MAX);
        self.attack_interval = if self.family.is_melvor() { stats::on_tick(interval) } else { interval };
        if self.attack_interval != base {
            let rounding = if self.family.is_melvor() { ", down to 0.05 s and at least 0.25 s" } else { "" };
            let seconds = self.attack_interval.seconds();
            shown!(
                working,
                "attack interval",
                seconds,
                "({base} × (1 + {percent} / 100) + {flat}) / {divisor}{rounding}"
            );
        }
    }

    fn set_damage(&mut self, (least, most): (Hitpoints, Hitpoints), working: &mut impl Working) {
        let floor = i64::from(self.family.is_melvor());
        self.max_hit = self.modified_max_hit(most, self.attack_type, working).max(floor);
        if self.family == Family::Dragon {
            self.min_hit = self.modified_max_hit(least, self.attack_type, &mut ());
            return;
        }
        let (max_hit, share) = (self.max_hit, self.modifiers.min_hit_from_max);
        let flat = self.modifiers.flat_min_hit * self.scale as f64;
        self.min_hit =
            floor_amount(least as f64 + Percent(share).of(max_hit).floor() + flat).clamp(floor, max_hit);
        if self.min_hit != least {
            shown!(
                working,
                "min hit",
                self.min_hit,
                "{least} + floor({max_hit} × {share} / 100) + {flat}, at most the max hit"
            );
        }
    }

    fn set_ratings(&mut self, accuracy: Option<f64>, evasion: Option<[f64; 3]>, working: &mut impl Working) {
        let mut modified = |name, base: f64, percent: f64| {
            let rating = self.changed(base, percent).max(0.0) as i64;
            if percent == 0.0 {
                rating
            } else {
                shown!(working, name, rating, "floor({base} × (1 + {percent} / 100))")
            }
        };
        let accuracy =
            accuracy.map(|base| modified("accuracy", base, self.modifiers.accuracy_with(self.attack_type)));
        let evasion = evasion.map(|[melee, ranged, magic]| Evasion {
            melee: modified("melee evasion", melee, self.modifiers.evasion_of(AttackType::Melee)),
            ranged: modified("ranged evasion", ranged, self.modifiers.evasion_of(AttackType::Ranged)),
            magic: modified("magic evasion", magic, self.modifiers.evasion_of(AttackType::Magic)),
        });
        (self.accuracy, self.evasion) = (accuracy, evasion);
    }
}
