//! A scenario, compiled for running. All that can go wrong goes wrong here, so a fight never fails.

mod area;
mod blueprint;
mod compile;
mod conditional;
mod edits;
mod parts;

use std::sync::Arc;

use area::Surroundings;
pub use blueprint::{Blueprint, Circumstances, GearPlan, PerkPlan, SetOff};
pub use edits::{Command, PlannedEdit, Timer};
use parts::Compiler;
pub use parts::{
    Action, Attack, AttackId, BlueprintId, Currency, Deed, DropTable, LootRow, Price, Reaction, ReactionId,
    StatusId, StatusRule, Table,
};

use super::{NameId, Names, Who};
use crate::content::model::{FighterId, Scenario, Severity};
use crate::rules::dragon::Flight;
use crate::rules::modifiers::Modifiers;
use crate::rules::rulings::{Disagreement, Rulings};
use crate::rules::units::Millis;

/// Everything that the fights of one scenario share.
#[derive(Clone, Debug)]
pub struct Plan {
    pub scenario: Scenario,
    pub rulings: Rulings,
    pub time_limit: Millis,
    pub teams: Vec<TeamPlan>,
    /// By [`Who`].
    pub fighters: Vec<FighterPlan>,
    /// In the order in which they are made.
    pub edits: Vec<PlannedEdit>,
    pub names: Names,
    pub words: Words,
    pub blueprints: Table<Blueprint>,
    pub attacks: Table<Attack>,
    pub statuses: Table<StatusRule>,
    pub reactions: Table<Reaction>,
    /// Whether anyone at all has these, so that their systems can stand idle if not.
    pub has_upkeep: bool,
    pub has_gear: bool,
    pub has_styles: bool,
    pub has_enemy_modifiers: bool,
    pub has_breakable_statuses: bool,
    pub has_source_counted_statuses: bool,
}

#[derive(Clone, Debug)]
pub struct TeamPlan {
    pub name: String,
    pub wave_gap: Millis,
    /// Whether it comes in waves. Its members then drop nothing themselves.
    pub is_dungeon: bool,
    pub reward: Option<DropTable>,
}

#[derive(Clone, Debug)]
pub struct FighterPlan {
    pub id: FighterId,
    pub name: Arc<str>,
    /// Before any edit.
    pub blueprint: BlueprintId,
    pub wave: u16,
    /// The place in the scenario's `edits` of the edit that brings it in.
    pub added_by: Option<usize>,
}

/// The names that the engine itself needs.
#[derive(Clone, Debug)]
pub struct Words {
    /// What a normal attack without a name is called.
    pub attack: NameId,
    pub reflect: NameId,
    pub rebirth: NameId,
    pub gold: NameId,
    pub slayer_coins: NameId,
    pub signet_half: NameId,
    pub signet_finder: NameId,
    /// Every element that a dragonflight has.
    pub flight_elements: Vec<NameId>,
}

/// Why a scenario cannot be played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Rulings(#[from] Disagreement),
    #[error("the edit at {at} cannot be made: {reason}")]
    Edit { at: Millis, reason: String },
}

impl Plan {
    pub fn new(scenario: &Scenario) -> Result<Self, PlanError> {
        if let Some(problem) =
            scenario.problems().into_iter().find(|problem| problem.severity == Severity::Error)
        {
            return Err(PlanError::Invalid(problem.message));
        }
        let mut compiler = Compiler { rulings: scenario.settled_rulings()?, ..Compiler::default() };
        let mut fighters: Vec<FighterPlan> = Vec::new();
        let roster = scenario.roster();
        for copies in roster.chunk_by(|a, b| std::ptr::eq(a.combatant, b.combatant)) {
            let first = &copies[0];
            let surroundings = Surroundings::of(first.combatant, first.id.team, scenario);
            let blueprint = compiler.blueprint(first.combatant.clone(), surroundings);
            fighters.extend(copies.iter().map(|member| FighterPlan {
                id: member.id,
                name: member.name.as_str().into(),
                blueprint,
                wave: member.wave,
                added_by: member.added_by,
            }));
        }
        let teams = scenario.teams.iter().zip(scenario.team_names()).map(|(team, name)| TeamPlan {
            name,
            wave_gap: team.wave_gap.millis(),
            is_dungeon: !team.waves.is_empty(),
            reward: team.reward.as_ref().map(|reward| compiler.drop_table(reward)),
        });
        let teams = teams.collect();
        let words = Words::new(&mut compiler.names);
        let edits = compiler.edits(scenario, &fighters)?;
        let Compiler { rulings, names, attacks, statuses, reactions, blueprints } = compiler;
        Ok(Self {
            scenario: scenario.clone(),
            time_limit: scenario.time_limit.millis().min(Millis::MAX),
            has_upkeep: blueprints.iter().any(|blueprint| blueprint.has_upkeep),
            has_gear: blueprints.iter().any(|blueprint| !blueprint.gear.is_empty()),
            has_styles: blueprints.iter().any(|blueprint| blueprint.style.is_some()),
            has_enemy_modifiers: (blueprints.iter().flat_map(|blueprint| &blueprint.perks))
                .any(|perk| perk.perk.enemy_modifiers != Modifiers::default()),
            has_breakable_statuses: statuses.iter().any(|rule| rule.status.breakable),
            has_source_counted_statuses: statuses.iter().any(|rule| rule.status.counts_source_turns),
            rulings,
            teams,
            fighters,
            edits,
            names,
            words,
            blueprints,
            attacks,
            statuses,
            reactions,
        })
    }

    /// What a fighter is made from before any edit.
    pub fn blueprint_of(&self, who: Who) -> &Blueprint {
        &self.blueprints[self.fighters[who.index()].blueprint]
    }

    pub fn name_of(&self, who: Who) -> &str {
        &self.fighters[who.index()].name
    }

    /// Every fighter, in the order of the roster.
    pub fn roster(&self) -> impl Iterator<Item = Who> + use<> {
        (0..self.fighters.len() as u16).map(Who)
    }
}

impl Words {
    fn new(names: &mut Names) -> Self {
        let mut flight_elements: Vec<_> =
            Flight::ALL.into_iter().flat_map(Flight::elements).map(|element| names.id(element)).collect();
        flight_elements.sort();
        flight_elements.dedup();
        Self {
            attack: names.id("attack"),
            reflect: names.id("reflect"),
            rebirth: names.id("rebirth"),
            gold: names.id("gold"),
            slayer_coins: names.id("slayer coins"),
            signet_half: names.id("Signet Ring Half"),
            signet_finder: names.id("Gold Topaz Ring"),
            flight_elements,
        }
    }
}
