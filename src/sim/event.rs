//! What happens in a fight, as the log records it. Events are built only when someone listens.

use super::{NameId, Who};
use crate::content::model::StatusKind;
use crate::rules::hit::Miss;
use crate::rules::melvor::AttackType;
use crate::rules::mud::{SaberMove, Stage};
use crate::rules::units::{Hitpoints, Millis};
use crate::rules::working::Step;

/// How much a fight records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Totals only.
    #[default]
    Totals,
    Events,
    /// Events, each with the terms and dice behind its number.
    Working,
}

/// One line of the log.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub time: Millis,
    pub kind: EventKind,
    /// Empty below [`Detail::Working`].
    pub working: Vec<Step>,
}

/// Wherever an event has `hitpoints`, they are what its subject or target has afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    /// A fighter enters: at the start, with its wave, by an edit, or `again` after a death.
    Arrive {
        who: Who,
        hitpoints: Hitpoints,
        again: bool,
    },
    /// An attack or a summon lands.
    Hit {
        attacker: Who,
        target: Who,
        swing: Swing,
        flair: Flair,
        harm: Harm,
    },
    Miss {
        attacker: Who,
        target: Who,
        swing: Swing,
        how: Miss,
    },
    /// A special that strikes nobody.
    Use {
        who: Who,
        name: NameId,
    },
    /// Damage that is not an attack's.
    Damage {
        source: Who,
        target: Who,
        cause: Cause,
        name: NameId,
        harm: Harm,
    },
    Heal {
        who: Who,
        cause: Healing,
        amount: Hitpoints,
        hitpoints: Hitpoints,
    },
    /// With `preserved`, the meal used no food.
    Eat {
        who: Who,
        food: NameId,
        pieces: i64,
        preserved: bool,
        amount: Hitpoints,
        hitpoints: Hitpoints,
    },
    /// Its maximum changed, or an edit set its hitpoints.
    Hitpoints {
        who: Who,
        hitpoints: Hitpoints,
        max: Hitpoints,
    },
    BarrierRestored {
        who: Who,
        barrier: Hitpoints,
    },
    /// A status lands, or gains a stack.
    Status {
        who: Who,
        source: Who,
        name: NameId,
        kind: StatusKind,
        stacks: u32,
    },
    /// It shrugs a status off, or has another that leaves no room for it.
    StatusIgnored {
        who: Who,
        name: NameId,
        kind: StatusKind,
        kept_out_by: Option<NameId>,
    },
    StatusEnd {
        who: Who,
        name: NameId,
        kind: StatusKind,
        broke_free: bool,
    },
    /// A turn passes without an attack, because of this status or for lack of this supply.
    TurnLost {
        who: Who,
        because: NameId,
    },
    /// A perk starts or stops counting: a boss phase, or a prayer that cannot be paid for.
    Perk {
        who: Who,
        name: NameId,
        active: bool,
    },
    /// The last of a food or supply is gone.
    RanOut {
        who: Who,
        name: NameId,
    },
    /// A weapon or a piece of armour reaches another stage.
    Wear {
        who: Who,
        item: NameId,
        stage: Stage,
    },
    /// A Twilight dragon gains its victim's flights.
    Drained {
        who: Who,
        victim: Who,
    },
    Death {
        who: Who,
        killer: Option<Who>,
    },
    /// A death costs a Melvor player an item.
    ItemLost {
        who: Who,
        item: NameId,
    },
    /// Gold, slayer coins or an item.
    Loot {
        who: Who,
        from: Who,
        item: NameId,
        count: i64,
    },
    /// The edit at this place in the scenario's `edits` is made.
    Edit {
        who: Who,
        edit: usize,
    },
    End {
        outcome: Outcome,
    },
}

/// What kind of attack a swing is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Swing {
    /// The special, the dragon's attack, the weapon or the summon.
    pub name: NameId,
    pub element: Option<NameId>,
    pub attack_type: AttackType,
    pub origin: Origin,
    /// Which hit of its turn it is, counting from 1.
    pub hit_number: u32,
}

/// Where a swing comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Normal,
    Special,
    Summon,
}

/// What sets a hit apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flair {
    pub critical: bool,
    pub saber_move: Option<SaberMove>,
    /// MUD armour stopped all of it.
    pub absorbed: bool,
    /// It has no damage to deal, like the Drain.
    pub harmless: bool,
}

/// What an instance of damage did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Harm {
    /// Hitpoints taken off, without overkill.
    pub damage: Hitpoints,
    pub overkill: Hitpoints,
    pub hitpoints: Hitpoints,
    /// If it met a barrier: what it took off that, and what is left.
    pub barrier: Option<(Hitpoints, Hitpoints)>,
}

/// What dealt damage that is not an attack's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Reflect,
    /// A tick of damage over time.
    Tick(StatusKind),
    /// A `Hurt` effect.
    Effect,
}

/// What healed a fighter, other than food.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Healing {
    Regeneration,
    Lifesteal,
    /// A `Heal` effect of the special, perk or status of this name.
    Effect(NameId),
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The team at this place in the scenario is the last one standing.
    Win(usize),
    Draw,
    Timeout,
}

impl EventKind {
    /// The fighter that it is about, and the other one involved, if any.
    pub fn fighters(&self) -> [Option<Who>; 2] {
        match *self {
            Self::Hit { attacker: first, target: second, .. }
            | Self::Miss { attacker: first, target: second, .. }
            | Self::Damage { source: first, target: second, .. }
            | Self::Status { who: first, source: second, .. }
            | Self::Drained { who: first, victim: second }
            | Self::Loot { who: first, from: second, .. } => [Some(first), Some(second)],
            Self::Death { who, killer } => [Some(who), killer],
            Self::Arrive { who, .. }
            | Self::Heal { who, .. }
            | Self::Eat { who, .. }
            | Self::Hitpoints { who, .. }
            | Self::Use { who, .. }
            | Self::BarrierRestored { who, .. }
            | Self::StatusIgnored { who, .. }
            | Self::StatusEnd { who, .. }
            | Self::TurnLost { who, .. }
            | Self::Perk { who, .. }
            | Self::RanOut { who, .. }
            | Self::Wear { who, .. }
            | Self::ItemLost { who, .. }
            | Self::Edit { who, .. } => [Some(who), None],
            Self::End { .. } => [None, None],
        }
    }

    /// Whose hitpoints it sets, and to what. Together these trace every fighter's hitpoints exactly.
    pub fn hitpoints(&self) -> Option<(Who, Hitpoints)> {
        match *self {
            Self::Hit { target, harm, .. } | Self::Damage { target, harm, .. } => {
                Some((target, harm.hitpoints))
            }
            Self::Arrive { who, hitpoints, .. }
            | Self::Heal { who, hitpoints, .. }
            | Self::Eat { who, hitpoints, .. }
            | Self::Hitpoints { who, hitpoints, .. } => Some((who, hitpoints)),
            _ => None,
        }
    }
}
