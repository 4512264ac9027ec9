//! Compiling a scenario's edits, so that one that cannot be made is refused before the fight starts.

use super::names::{NameId, Who};
use super::scenario::{Entrance, FighterPlan, PlanError};
use super::supplies::StockId;
use super::surroundings::Surroundings;
use super::tables::{BlueprintId, Compiler, TriggerId};
use crate::content::limits::weight;
use crate::content::limits::{MAX_COPIED_BYTES, MIB};
use crate::content::model::{
    Application, Assignment, Change, Combatant, Quantity, Recipient, Scenario, Supply,
};
use crate::rules::units::{Hitpoints, Millis};

/// An edit, ready to be made.
#[derive(Clone, Copy, Debug)]
pub struct PlannedEdit {
    pub at: Millis,
    pub who: Who,
    /// Its place in the scenario's `edits`.
    pub place: usize,
    pub command: Command,
}

/// A [`Change`], with its names resolved.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    Refit(BlueprintId),
    Hitpoints(Hitpoints),
    Barrier(Hitpoints),
    Countdown(Countdown, Millis),
    Wear { gear: usize, to: i64 },
    Stock(StockId, i64),
    StatusTurns(NameId, u32),
    StatusStacks(NameId, u32),
    Apply(TriggerId),
    Clear(NameId),
    Eat,
    Repair,
    Heal,
    Remove,
    Join,
}

/// A timer that an edit can set.
#[derive(Clone, Copy, Debug)]
pub enum Countdown {
    Attack,
    Reflect,
    Regeneration,
    Summon,
    Respawn,
}

impl Compiler {
    /// The edits in the order of their times. Each `Set` builds on those before it.
    pub(super) fn edits(
        &mut self,
        scenario: &Scenario,
        fighters: &[FighterPlan],
    ) -> Result<Vec<PlannedEdit>, PlanError> {
        let mut edits: Vec<_> = scenario.edits.iter().enumerate().collect();
        edits.sort_by_key(|(_, edit)| edit.at.millis());
        let mut current: Vec<_> = fighters.iter().map(|fighter| fighter.blueprint).collect();
        let names: Vec<_> = fighters.iter().map(|fighter| fighter.name.to_lowercase()).collect();
        let area = scenario.area.as_ref().map_or(0, |area| weight(area));
        let (mut planned, mut copied) = (Vec::new(), 0);
        for (place, edit) in edits {
            let at = edit.at.millis();
            let refuse = |reason| PlanError::Edit { at, reason };
            let name = edit.fighter.to_lowercase();
            let is_meant = |&(index, fighter): &(usize, &FighterPlan)| match edit.change {
                Change::Add(_) => fighter.entrance == Entrance::Edit(place),
                _ => names[index] == name,
            };
            let before = planned.len();
            for (index, fighter) in fighters.iter().enumerate().filter(is_meant) {
                let command =
                    self.command(&edit.change, current[index], fighter, scenario).map_err(refuse)?;
                if let Command::Refit(blueprint) = command {
                    current[index] = blueprint;
                    copied += area + weight(&*self.blueprints[blueprint].combatant);
                }
                if copied > MAX_COPIED_BYTES {
                    let limit = MAX_COPIED_BYTES / MIB;
                    return Err(refuse(format!(
                        "each `Set` copies its fighter, and these pass the limit of {limit} MiB"
                    )));
                }
                planned.push(PlannedEdit { at, who: Who(index as u16), place, command });
            }
            if planned.len() == before {
                return Err(refuse(format!("there is no fighter called \"{}\"", edit.fighter)));
            }
        }
        Ok(planned)
    }

    fn command(
        &mut self,
        change: &Change,
        blueprint: BlueprintId,
        fighter: &FighterPlan,
        scenario: &Scenario,
    ) -> Result<Command, String> {
        let count = |quantity: &Quantity| u32::try_from(quantity.to).unwrap_or(u32::MAX);
        Ok(match change {
            Change::Set(assignment) => {
                let combatant = assigned(&self.blueprints[blueprint].combatant, assignment)?;
                let surroundings = Surroundings::of(&combatant, fighter.id.team, scenario);
                Command::Refit(self.blueprint(combatant, surroundings))
            }
            Change::Hitpoints(hitpoints) => Command::Hitpoints(*hitpoints),
            Change::Kill => Command::Hitpoints(0),
            Change::Barrier(barrier) => Command::Barrier(*barrier),
            Change::AttackIn(time) => Command::Countdown(Countdown::Attack, time.millis()),
            Change::ReflectIn(time) => Command::Countdown(Countdown::Reflect, time.millis()),
            Change::RegenerateIn(time) => Command::Countdown(Countdown::Regeneration, time.millis()),
            Change::SummonIn(time) => Command::Countdown(Countdown::Summon, time.millis()),
            Change::RespawnIn(time) => Command::Countdown(Countdown::Respawn, time.millis()),
            Change::Wear(Quantity { name, to }) => {
                let id = self.names.id(name);
                let gear = self.blueprints[blueprint].gear.iter().position(|gear| gear.name == id);
                let gear = gear
                    .ok_or_else(|| format!("{} has no weapon or armour called \"{name}\"", fighter.name))?;
                Command::Wear { gear, to: *to }
            }
            Change::Stock(Quantity { name, to }) => Command::Stock(self.stock(name, blueprint), *to),
            Change::StatusTurns(quantity) => {
                Command::StatusTurns(self.names.id(&quantity.name), count(quantity))
            }
            Change::StatusStacks(quantity) => {
                Command::StatusStacks(self.names.id(&quantity.name), count(quantity))
            }
            Change::Apply(effect) => {
                let name = self.names.id("edit");
                Command::Apply(
                    self.effects(
                        name,
                        &[Application { on: Some(Recipient::Owner), ..effect.clone().into() }],
                    ),
                )
            }
            Change::Clear(status) => Command::Clear(self.names.id(status)),
            Change::Eat => Command::Eat,
            Change::Repair => Command::Repair,
            Change::Heal => Command::Heal,
            Change::Remove => Command::Remove,
            Change::Add(_) => Command::Join,
        })
    }

    fn stock(&mut self, name: &str, blueprint: BlueprintId) -> StockId {
        let id = self.names.id(name);
        if let Some(slot) = self.blueprints[blueprint].food.iter().position(|&food| food == id) {
            return StockId::Food(slot);
        }
        let is_rune = id != self.supply(&Supply::Ammunition) && id != self.supply(&Supply::PrayerPoints);
        StockId::Supply(if is_rune { self.supply(&Supply::Rune(name.to_owned())) } else { id })
    }
}

fn assigned(combatant: &Combatant, assignment: &Assignment) -> Result<Combatant, String> {
    let mut combatant = combatant.clone();
    crate::content::path::set(&mut combatant, &assignment.path, &assignment.value)
        .map_err(|error| error.to_string())?;
    Ok(combatant)
}
