//! What a file says of a MUD combatant.

use bevy_reflect::prelude::*;

use crate::rules::units::{COUNT, POSITIVE_COUNT, STAT, WEAR};

/// A fighter with stats, skills and equipment that wears.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Default)]
pub struct Mud {
    /// STR. Every 12 points add 1 to the top of the damage roll.
    #[reflect(@STAT)]
    pub strength: i64,
    /// DEX. Every 12 points stop 1 damage, and it feeds a saber.
    #[reflect(@STAT)]
    pub dexterity: i64,
    /// The six skills. 100 is mastery.
    pub skills: Skills,
    /// The weapon. Without one it fights with bare hands.
    pub weapon: Option<Weapon>,
    /// The pieces that it wears.
    pub armor: Vec<ArmorPiece>,
}

/// A MUD combatant's skills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Default)]
pub struct Skills {
    /// Melee weapons, and the saber throw.
    #[reflect(@STAT)]
    pub melee: i64,
    /// Blasters.
    #[reflect(@STAT)]
    pub blaster: i64,
    /// Projectile weapons.
    #[reflect(@STAT)]
    pub projectile: i64,
    /// Bare hands, and the kick.
    #[reflect(@STAT)]
    pub unarmed: i64,
    /// Sabers. Above 98 there are special moves.
    #[reflect(@STAT)]
    pub saber: i64,
    /// Stops some of every hit, and feeds the saber block.
    #[reflect(@STAT)]
    pub dodge: i64,
}

impl Skills {
    pub fn level(&self, skill: Skill) -> i64 {
        match skill {
            Skill::Melee => self.melee,
            Skill::Blaster => self.blaster,
            Skill::Projectile => self.projectile,
            Skill::Unarmed => self.unarmed,
            Skill::Saber => self.saber,
        }
    }
}

/// The skill that a weapon uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Default)]
pub enum Skill {
    #[default]
    Melee,
    Blaster,
    Projectile,
    Unarmed,
    Saber,
}

/// A MUD weapon.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Default)]
pub struct Weapon {
    /// What the log calls it.
    pub name: String,
    /// The skill that it uses.
    pub skill: Skill,
    /// Its weapon class. A saber's is always 3.
    #[reflect(@COUNT)]
    pub wc: i64,
    /// Whether it fires ammunition, which changes its extra damage.
    pub uses_ammo: bool,
    /// The element that targets may resist. By default its skill.
    pub element: Option<String>,
    /// From 0, New, to 100, Broken.
    #[reflect(@WEAR)]
    pub wear: i64,
    /// Past repairs. Each makes it wear faster.
    #[reflect(@STAT)]
    pub repairs: i64,
    /// The hits that give it 1 wear, in place of the ruling.
    #[reflect(@POSITIVE_COUNT)]
    pub hits_per_wear: Option<i64>,
}

/// A worn piece of MUD armour.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Default)]
pub struct ArmorPiece {
    /// What the log calls it. By default its slot.
    pub name: String,
    /// Where it is worn.
    pub slot: ArmorSlot,
    /// Its armour class when New.
    #[reflect(@COUNT)]
    pub ac: i64,
    /// From 0, New, to 100, Broken.
    #[reflect(@WEAR)]
    pub wear: i64,
    /// The damage taken that gives it 1 wear, in place of the ruling.
    #[reflect(@POSITIVE_COUNT)]
    pub damage_per_wear: Option<i64>,
}

/// Where a piece of armour is worn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Default)]
pub enum ArmorSlot {
    #[default]
    Body,
    Helmet,
    Boots,
    Gloves,
    Neck,
    Legs,
    Arms,
    Cloak,
    Belt,
    Ring,
    Shield,
    Other,
}
