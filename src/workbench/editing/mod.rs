//! Changing the fight. Every change makes a new scenario, which is checked, planned and played to the playhead.

pub mod difference;
pub mod history;
pub mod reshape;

use std::sync::Arc;

use self::difference::changed_path;
use self::reshape::member_mut;
use super::Workbench;
use crate::content::{
    Assignment, Change, Combatant, Edit, FighterId, Newcomer, Scenario, Severity, Team, path,
};
use crate::rules::units::Millis;
use crate::sim::Plan;

/// Why a change was not made, in a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl Refusal {
    pub(super) fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// When a change to a fighter takes effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// At the playhead, as an edit on the timeline.
    #[default]
    FromNow,
    /// In its file, so that the whole fight is played again.
    FromStart,
}

pub(super) fn plan(scenario: &Scenario) -> Result<Arc<Plan>, Refusal> {
    Plan::new(scenario).map(Arc::new).map_err(Refusal::of)
}

impl Workbench {
    /// When the next change to a fighter will take effect. Before and after the fight there is no "now".
    pub fn effective_scope(&self) -> Scope {
        let scene = self.playback.scene();
        let just_edited = self.scenario().edits.last().is_some_and(|edit| edit.at.millis() == scene.time);
        let is_idle = scene.time == Millis::ZERO || scene.outcome.is_some() && !just_edited;
        if is_idle { Scope::FromStart } else { self.scope }
    }

    /// Changes the scenario as one step of the history. Edits that no longer apply are dropped, with a notice.
    pub fn revise(&mut self, label: &str, change: impl FnOnce(&mut Scenario)) -> Result<(), Refusal> {
        let mut scenario = self.scenario().clone();
        change(&mut scenario);
        if scenario == *self.scenario() {
            return Ok(());
        }
        if scenario.edits != self.scenario().edits {
            scenario = self.with_homes(scenario);
            scenario.spell_out_edits(&self.scenario().edits).map_err(|error| Refusal(error.summary()))?;
        }
        let edits = scenario.edits.len();
        let plan = plan(&scenario).or_else(|_| plan_with_sound_edits(scenario))?;
        let dropped = edits - plan.scenario.edits.len();
        if dropped > 0 {
            self.warn(format!("{dropped} of the timeline's edits no longer applied. Undo brings them back."));
        }
        self.commit(label, plan);
        Ok(())
    }

    /// Sets a field from the start, by a path as `--set` takes it, such as `Bog Troll.reflect.percent`.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Refusal> {
        let mut scenario = self.with_homes(reshape::with_edits_applied(self.scenario(), |_| true));
        scenario.set(&format!("{path}={value}")).map_err(Refusal::of)?;
        self.revise(&format!("set {path}"), |present| *present = scenario)
    }

    /// Plays the fight of this number from its start. That is no new [`revision`](Self::revision).
    pub fn play_fight(&mut self, number: u64) {
        let revision = self.revision;
        self.end_gesture();
        let changed = self.revise("change the dice", |scenario| scenario.fight = number);
        self.report(changed);
        self.revision = revision;
        self.playback.forget_ghost();
        self.playback.restart();
    }

    /// Changes the fighter `id` from `before`, which is how it stands in the scene, to `after`.
    pub fn edit_fighter(
        &mut self,
        id: FighterId,
        before: &Combatant,
        after: &Combatant,
    ) -> Result<(), Refusal> {
        let Some(path) = changed_path(before, after) else { return Ok(()) };
        let fighter = self.name_of(id)?;
        if let Some(problem) = after.problems().into_iter().find(|it| it.severity == Severity::Error) {
            return Err(Refusal(problem.message));
        }
        let label = format!("change {}", path::join(&fighter, &path).trim_end_matches('.'));
        // These say who is in the fight and how they look, which has no moment.
        let is_timeless =
            before.name != after.name || before.count != after.count || before.look != after.look;
        if self.effective_scope() == Scope::FromNow && !is_timeless {
            let value = path::get(after, &path).map_err(Refusal::of)?;
            return self.stamp(&label, fighter, Change::Set(Assignment { path, value }));
        }
        let mut scenario = if is_timeless {
            self.scenario().clone()
        } else {
            reshape::with_edits_applied(self.scenario(), |edit| edit.fighter == fighter)
        };
        reshape::keeping_edits_on_their_fighters(&mut scenario, |scenario| {
            if let Some(member) = member_mut(scenario, id) {
                difference::carry(before, after, member);
            }
        });
        self.revise(&label, |present| *present = scenario)?;
        // A fight that was over shows its new ending.
        if self.playback.scene().outcome.is_some() {
            self.playback.seek(Millis::MAX);
        }
        Ok(())
    }

    /// Does something to a fighter at the playhead.
    pub fn act(&mut self, id: FighterId, change: Change) -> Result<(), Refusal> {
        let fighter = self.name_of(id)?;
        self.stamp(&format!("edit {fighter}"), fighter, change)
    }

    /// Puts `combatant` on a team, or on a new one if `team` is past the last, and selects it.
    pub fn add_fighter(&mut self, team: usize, combatant: Combatant, scope: Scope) -> Result<(), Refusal> {
        let label = format!("add {}", combatant.name);
        let names = self.scenario().team_names();
        let team = team.min(names.len());
        self.end_gesture();
        let place = match names.get(team) {
            Some(name) if scope == Scope::FromNow => {
                self.stamp(&label, String::new(), Change::Add(Newcomer { team: name.clone(), combatant }))?;
                self.scenario().roster().last().map_or(0, |newcomer| newcomer.id.place)
            }
            _ => {
                let members = self.scenario().teams.get(team).map_or(&[][..], |team| &team.members);
                let place = members.iter().map(Combatant::copies).sum::<u32>() as u16;
                self.revise(&label, |scenario| {
                    scenario.teams.resize_with(names.len().max(team + 1), Team::default);
                    scenario.teams[team].members.push(combatant);
                })?;
                place
            }
        };
        self.selected = Some(FighterId { team: team as u16, place });
        Ok(())
    }

    /// Takes a fighter out of the scenario, and with it a team that it leaves empty.
    pub fn remove_fighter(&mut self, id: FighterId) -> Result<(), Refusal> {
        self.revise(&format!("remove {}", self.name_of(id)?), |scenario| reshape::remove(scenario, id))?;
        self.selected = self.selected.filter(|selected| selected.team != id.team);
        Ok(())
    }

    /// Moves one fighter to another team.
    pub fn move_fighter(&mut self, id: FighterId, team: usize) -> Result<(), Refusal> {
        self.revise(&format!("move {}", self.name_of(id)?), |scenario| {
            let member = member_mut(scenario, id).map(|member| Combatant { count: None, ..member.clone() });
            if let Some(team) = scenario.teams.get_mut(team) {
                team.members.extend(member);
                reshape::remove(scenario, id);
            }
        })
    }

    /// Moves every edit of a field from the timeline into its fighter's file.
    pub fn apply_edits_from_start(&mut self) {
        let applied = reshape::with_edits_applied(self.scenario(), |_| true);
        let result = self.revise("apply edits from the start", |scenario| *scenario = applied);
        self.report(result);
    }

    /// Ends a drag. Until then, changes to one thing are one step of the history, and have one ghost.
    pub fn end_gesture(&mut self) {
        self.history.close();
    }

    pub fn undo(&mut self) {
        if let Some(plan) = self.history.undo(self.playback.plan()) {
            self.playback.branch();
            self.install(plan);
        }
    }

    pub fn redo(&mut self) {
        if let Some(plan) = self.history.redo(self.playback.plan()) {
            self.playback.branch();
            self.install(plan);
        }
    }

    /// `scenario`, ready for names to be typed into it. They are looked up from the open files, imports included.
    pub fn with_homes(&self, scenario: Scenario) -> Scenario {
        let paths: Vec<_> =
            self.document.parts.iter().filter_map(|part| Some(part.path()?.to_owned())).collect();
        self.document.with_homes(scenario, &self.with_imports(&paths))
    }

    fn name_of(&self, id: FighterId) -> Result<String, Refusal> {
        let fighter = self.playback.plan().fighters.iter().find(|fighter| fighter.id == id);
        fighter
            .map(|it| it.name.to_string())
            .ok_or_else(|| Refusal::of("that fighter is no longer in the fight"))
    }

    /// Puts an edit on the timeline, just after what has been seen. At the end, that is in the last instant.
    fn stamp(&mut self, label: &str, fighter: String, change: Change) -> Result<(), Refusal> {
        let mut scenario = self.scenario().clone();
        let now = self.playback.playhead();
        let is_superseded = |last: &mut Edit| {
            last.at.millis() == now && last.fighter == fighter && sets_the_same(&last.change, &change)
        };
        let replaced = scenario.edits.pop_if(is_superseded).is_some();
        let at = if replaced || self.playback.is_over() { now } else { now + Millis(1) };
        scenario.edits.push(Edit { at: at.into(), fighter, change });
        self.commit(label, plan(&scenario)?);
        self.playback.go_to_edit(at);
        Ok(())
    }

    fn commit(&mut self, label: &str, plan: Arc<Plan>) {
        if self.history.record(label, self.playback.plan()) {
            self.playback.branch();
        }
        self.install(plan);
    }

    pub(super) fn install(&mut self, plan: Arc<Plan>) {
        self.playback.replan(plan);
        self.revision += 1;
        self.note_change();
    }
}

/// Whether `later` leaves nothing of `earlier`.
fn sets_the_same(earlier: &Change, later: &Change) -> bool {
    use Change::*;
    match (earlier, later) {
        (Set(a), Set(b)) => a.path == b.path,
        (Wear(a), Wear(b)) | (Stock(a), Stock(b)) => a.name == b.name,
        (StatusTurns(a), StatusTurns(b)) | (StatusStacks(a), StatusStacks(b)) => a.name == b.name,
        (
            Hitpoints(_) | Barrier(_) | AttackIn(_) | ReflectIn(_) | RegenerateIn(_) | SummonIn(_)
            | RespawnIn(_),
            _,
        ) => std::mem::discriminant(earlier) == std::mem::discriminant(later),
        _ => false,
    }
}

fn plan_with_sound_edits(mut scenario: Scenario) -> Result<Arc<Plan>, Refusal> {
    let edits = std::mem::take(&mut scenario.edits);
    let mut sound = plan(&scenario)?;
    for edit in edits {
        scenario.edits.push(edit);
        match plan(&scenario) {
            Ok(plan) => sound = plan,
            Err(_) => _ = scenario.edits.pop(),
        }
    }
    Ok(sound)
}
