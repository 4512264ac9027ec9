//! Attacks, statuses, triggers and costs, compiled so that a fight refers to them by number.

use std::ops::Index;

use crate::content::model::{
    Amount, Application, Condition, Cost, Drops, Effect, Loot, Per, Recipient, Special, Status, StatusKind,
    Supply, Trigger, When,
};
use crate::rules::damage::Damage;
use crate::rules::dragon::AttackKind;
use crate::rules::rulings::Rulings;
use crate::rules::sheet::Sheet;
use crate::rules::units::{Hitpoints, Millis, Percent, changed_by};
use crate::sim::{NameId, Names, Swing};

/// A list that hands out ids for what is put in it.
#[derive(Clone, Debug)]
pub struct Table<T>(Vec<T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Table<T> {
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

macro_rules! ids {
    ($($id:ident => $item:ty),+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $id(u32);

        impl Table<$item> {
            pub(super) fn add(&mut self, item: $item) -> $id {
                self.0.push(item);
                $id(self.0.len() as u32 - 1)
            }
        }

        impl Index<$id> for Table<$item> {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.0[id.0 as usize]
            }
        }
    )+};
}

ids!(AttackId => Attack, StatusId => StatusRule, ReactionId => Reaction, BlueprintId => super::Blueprint);

impl Table<super::Blueprint> {
    /// The ids that the next three blueprints will get.
    pub(super) fn next_three(&self) -> [BlueprintId; 3] {
        [0, 1, 2].map(|later| BlueprintId(self.0.len() as u32 + later))
    }
}

/// A normal attack, one of a dragon's, or a special.
#[derive(Clone, Debug)]
pub struct Attack {
    /// As the log shows it, but for the hit's number.
    pub swing: Swing,
    /// A special's chance, or a dragon attack's weight.
    pub weight: f64,
    pub hits: u32,
    pub gap: Millis,
    /// The status that adds to its hits, and what ends that after the last of them.
    pub consumes: Option<(NameId, ReactionId)>,
    pub damage: Vec<Damage>,
    pub kind: AttackKind,
    /// Whether it is aimed at an enemy. Otherwise it makes no hit roll, and its effects simply happen.
    pub strikes: bool,
    /// The accuracy from which it cannot miss.
    pub sure_from: Option<i64>,
    pub lifesteal: Percent,
    pub on_hit: Option<ReactionId>,
    pub before_hit: Option<ReactionId>,
    pub unless_active: bool,
    pub dragonbreath: bool,
    pub prices: Vec<Price>,
}

impl Attack {
    /// What a dragon that picks its best attack expects of this one, given its element's bonus and the
    /// target's resistance.
    pub fn promise(&self, attacker: &Sheet, bonus: f64, resistance: f64, rulings: &Rulings) -> Hitpoints {
        let stats = attacker.dragon_stats().filter(|_| !self.damage.is_empty()).unwrap_or_default();
        changed_by(stats.damage(self.kind, bonus, rulings, &mut ()), -resistance)
    }
}

/// A status, built in or a file's own.
#[derive(Clone, Debug)]
pub struct StatusRule {
    pub name: NameId,
    /// Without its triggers, which are in `reactions`.
    pub status: Status,
    pub reactions: Vec<ReactionId>,
    pub built_in: bool,
    /// The elements whose resistances count against its damage over time: its name, and that of its kind.
    pub elements: Vec<NameId>,
}

impl StatusRule {
    /// Whether its damage over time is rounded as Melvor does it, when it comes from `source`.
    pub fn has_equal_ticks(&self, source: &Sheet) -> bool {
        self.built_in || source.family.is_melvor()
    }

    /// A bearer's resistance to its damage over time, given that to each element.
    pub fn resistance(&self, to: impl Fn(Option<NameId>) -> f64) -> f64 {
        self.elements.iter().map(|&element| to(Some(element))).sum::<f64>().min(100.0)
    }
}

/// A trigger, or the effects of a special or an edit.
#[derive(Clone, Debug)]
pub struct Reaction {
    /// The name of what it belongs to.
    pub name: NameId,
    pub when: When,
    pub chance: Percent,
    pub actions: Vec<Action>,
    pub prices: Vec<Price>,
}

/// One effect of a [`Reaction`].
#[derive(Clone, Debug)]
pub struct Action {
    pub chance: Percent,
    pub on: Recipient,
    /// What must hold of the owner, and of the enemy.
    pub conditions: [Option<Condition>; 2],
    pub deed: Deed,
}

/// What an [`Action`] does.
#[derive(Clone, Debug)]
pub enum Deed {
    Status(StatusId),
    Hurt(Amount),
    Heal(Amount),
    RestoreBarrier(Percent),
    Cure(StatusKind),
    /// Ends the status of this name.
    Consume(NameId),
}

/// A cost, with its supply by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Price {
    pub supply: NameId,
    pub currency: Currency,
    pub amount: i64,
    pub per: Per,
}

/// Which modifiers apply to a [`Price`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Currency {
    PrayerPoints,
    Ammunition,
    Runes,
}

/// What a kill or a dungeon pays.
#[derive(Clone, Debug)]
pub struct DropTable {
    pub gold: (i64, i64),
    pub loot_chance: Percent,
    pub loot: Vec<LootRow>,
    pub always: Vec<LootRow>,
}

#[derive(Clone, Copy, Debug)]
pub struct LootRow {
    pub name: NameId,
    pub count: (i64, i64),
    pub weight: f64,
}

/// The tables of a plan while they are filled.
#[derive(Default)]
pub(super) struct Compiler {
    pub rulings: Rulings,
    pub names: Names,
    pub attacks: Table<Attack>,
    pub statuses: Table<StatusRule>,
    pub reactions: Table<Reaction>,
    pub blueprints: Table<super::Blueprint>,
}

impl Compiler {
    pub fn attack(&mut self, special: &Special, swing: Swing, kind: AttackKind, strikes: bool) -> AttackId {
        let mut effects =
            |effects: &[Application]| (!effects.is_empty()).then(|| self.effects(swing.name, effects));
        let (on_hit, before_hit) = (effects(&special.effects), effects(&special.before_hit));
        let attack = Attack {
            swing,
            weight: special.chance.0,
            hits: special.hits,
            gap: special.gap.millis(),
            consumes: special.consumes.as_ref().map(|status| self.consumption(swing.name, status)),
            damage: special.damage.clone(),
            kind,
            strikes,
            sure_from: special.cannot_miss.then_some(special.min_accuracy),
            lifesteal: special.lifesteal,
            on_hit,
            before_hit,
            unless_active: special.unless_active,
            dragonbreath: special.dragonbreath,
            prices: self.prices(&special.costs),
        };
        self.attacks.add(attack)
    }

    fn consumption(&mut self, name: NameId, status: &str) -> (NameId, ReactionId) {
        let (status, chance) = (self.names.id(status), Percent::ALL);
        let actions =
            vec![Action { chance, on: Recipient::Enemy, conditions: [None; 2], deed: Deed::Consume(status) }];
        (status, self.reactions.add(Reaction { name, when: When::Hit, chance, actions, prices: Vec::new() }))
    }

    /// Effects that happen whenever their owner says, with no moment of their own.
    pub fn effects(&mut self, name: NameId, effects: &[Application]) -> ReactionId {
        self.reaction(name, &Trigger { when: When::Hit, effects: effects.to_vec(), ..Trigger::default() })
    }

    pub fn reaction(&mut self, name: NameId, trigger: &Trigger) -> ReactionId {
        let actions = trigger.effects.iter().filter_map(|application| self.action(application)).collect();
        let prices = self.prices(&trigger.costs);
        self.reactions.add(Reaction { name, when: trigger.when, chance: trigger.chance, actions, prices })
    }

    fn action(&mut self, application: &Application) -> Option<Action> {
        let deed = match &application.effect {
            Effect::Hurt(amount) => Deed::Hurt(amount.clone()),
            Effect::Heal(amount) => Deed::Heal(amount.clone()),
            Effect::RestoreBarrier(share) => Deed::RestoreBarrier(*share),
            Effect::Cure(cure) => Deed::Cure(cure.kind),
            other => {
                Deed::Status(self.status(other.status(&self.rulings)?, !matches!(other, Effect::Status(_))))
            }
        };
        let conditions = [application.only_if, application.only_if_enemy];
        Some(Action { chance: application.chance, on: application.recipient(), conditions, deed })
    }

    fn status(&mut self, mut status: Status, built_in: bool) -> StatusId {
        let name = self.names.id_or(&status.name, "Status");
        let triggers = std::mem::take(&mut status.triggers);
        let reactions = triggers.iter().map(|trigger| self.reaction(name, trigger)).collect();
        let mut elements: Vec<_> = status.elements().map(|element| self.names.id(element)).collect();
        elements.dedup();
        self.statuses.add(StatusRule { name, status, reactions, built_in, elements })
    }

    pub fn prices(&mut self, costs: &[Cost]) -> Vec<Price> {
        costs.iter().map(|cost| self.price(cost)).collect()
    }

    pub fn price(&mut self, cost: &Cost) -> Price {
        let currency = match cost.spends {
            Supply::PrayerPoints => Currency::PrayerPoints,
            Supply::Ammunition => Currency::Ammunition,
            Supply::Rune(_) => Currency::Runes,
        };
        Price { supply: self.supply(&cost.spends), currency, amount: cost.amount, per: cost.per }
    }

    pub fn supply(&mut self, supply: &Supply) -> NameId {
        match supply {
            Supply::PrayerPoints => self.names.id("prayer points"),
            Supply::Ammunition => self.names.id("ammunition"),
            // "Air" and "Air Rune" are the same rune.
            Supply::Rune(rune) if rune.to_lowercase().ends_with(" rune") => self.names.id(rune),
            Supply::Rune(rune) => self.names.id(&format!("{rune} Rune")),
        }
    }

    pub fn drop_table(&mut self, drops: &Drops) -> DropTable {
        let mut rows = |rows: &[Loot]| {
            rows.iter()
                .map(|row| LootRow { name: self.names.id(&row.name), count: row.count, weight: row.weight })
                .collect()
        };
        DropTable {
            gold: drops.gold,
            loot_chance: drops.loot_chance,
            loot: rows(&drops.loot),
            always: rows(&drops.always),
        }
    }
}
