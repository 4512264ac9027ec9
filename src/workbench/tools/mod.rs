//! The design tools in a session: one run of each, worked on a little in every frame.
//!
//! A run has its own copy of the design, so an edit never mixes into its figures. It only marks them as stale.

mod entrants;

use std::collections::BTreeMap;

use super::files::catalogue::sparring_partner;
use super::{Budget, Refusal, Workbench};
use crate::analysis::tools::{DesignError, Findings, ShownFight, Tool};
use crate::content::{Combatant, Files, LoadError, Loaded, Scenario, starter};

/// What has been found is shown anew each time that the work has gone this much further, or has doubled.
const REFRESH_STEP: f64 = 0.02;

/// A tool that has runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ToolKind {
    Tune,
    Sweep,
    Weights,
    Matrix,
    Check,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunState {
    Running,
    Done,
    Cancelled,
}

/// A tool at work, or what it found.
pub struct ToolRun {
    tool: Box<dyn Tool>,
    state: RunState,
    findings: Findings,
    /// The progress that `findings` is from.
    refreshed_at: f64,
    /// The column that the rows are sorted by, and whether downwards.
    order: Option<(usize, bool)>,
    /// The design that it is about, unless it is about others altogether.
    basis: Option<Scenario>,
    /// The revision for which `is_stale` is known.
    revision: u64,
    is_stale: bool,
}

impl ToolRun {
    pub fn state(&self) -> RunState {
        self.state
    }

    pub fn progress(&self) -> f64 {
        self.tool.progress()
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// Whether the design has changed since it began.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn order(&self) -> Option<(usize, bool)> {
        self.order
    }

    /// Sorts the rows by a column, or the other way if they already are. Figures start from the largest.
    pub fn sort_by(&mut self, column: usize) {
        let mut cells = self.findings.rows.iter().filter_map(|row| row.cells.get(column));
        let descending = match self.order {
            Some((sorted, descending)) if sorted == column => !descending,
            _ => cells.any(|entry| entry.order.is_some()),
        };
        self.order = Some((column, descending));
        self.findings.sort(column, descending);
    }

    /// Stops the work, and keeps what it has found.
    pub fn cancel(&mut self) {
        if self.state == RunState::Running {
            self.state = RunState::Cancelled;
            self.refresh();
        }
    }

    fn work(&mut self, budget: Budget) {
        let mut is_busy = self.tool.advance();
        while is_busy && budget() {
            is_busy = self.tool.advance();
        }
        if !is_busy {
            self.state = RunState::Done;
        }
        if !is_busy || self.progress() > self.refreshed_at + REFRESH_STEP.min(self.refreshed_at) {
            self.refresh();
        }
    }

    fn refresh(&mut self) {
        (self.findings, self.refreshed_at) = (self.tool.findings(), self.progress());
        self.order.inspect(|&(column, descending)| self.findings.sort(column, descending));
    }
}

#[derive(Default)]
pub struct ToolRuns {
    runs: BTreeMap<ToolKind, ToolRun>,
    /// The combatants that were last picked from files, for the matrix.
    pub entrants: Vec<Combatant>,
    /// Goes round the runs, so that each gets its turn at a frame's time.
    turn: usize,
}

impl ToolRuns {
    pub fn run(&self, kind: ToolKind) -> Option<&ToolRun> {
        self.runs.get(&kind)
    }

    pub fn run_mut(&mut self, kind: ToolKind) -> Option<&mut ToolRun> {
        self.runs.get_mut(&kind)
    }

    pub fn is_busy(&self) -> bool {
        self.runs.values().any(|run| run.state == RunState::Running)
    }
}

impl Workbench {
    /// What the tools work on: the [`design`](Self::design), with its edits if those are part of its file.
    pub fn subject(&self) -> Scenario {
        if self.document.is_replay() { self.scenario().clone() } else { self.design() }
    }

    /// Starts a tool in the place of its last run. `basis` is the [`subject`](Self::subject), if it is about that.
    pub fn start_tool(
        &mut self,
        kind: ToolKind,
        basis: Option<Scenario>,
        tool: Result<Box<dyn Tool>, DesignError>,
    ) -> Result<(), Refusal> {
        let (tool, state, revision) = (tool.map_err(Refusal::of)?, RunState::Running, self.revision);
        let findings = Findings::default();
        let run = ToolRun {
            tool,
            state,
            findings,
            refreshed_at: 0.0,
            order: None,
            basis,
            revision,
            is_stale: false,
        };
        self.tools.runs.insert(kind, run);
        Ok(())
    }

    /// Does one frame's work for the tools, and marks the runs that the design has left behind.
    pub fn advance_tools(&mut self, budget: Budget) {
        if self.tools.runs.values().any(|run| run.revision != self.revision) {
            let mut design = self.subject();
            for run in self.tools.runs.values_mut().filter(|run| run.revision != self.revision) {
                // Which of the seed's fights is being watched is no part of a design.
                design.fight = run.basis.as_ref().map_or(0, |basis| basis.fight);
                run.is_stale = run.basis.as_ref().is_some_and(|basis| *basis != design);
                run.revision = self.revision;
            }
        }
        let mut running: Vec<_> =
            self.tools.runs.values_mut().filter(|run| run.state == RunState::Running).collect();
        if !running.is_empty() {
            self.tools.turn = (self.tools.turn + 1) % running.len();
            running[self.tools.turn].work(budget);
        }
    }

    /// Plays the fight behind a row, a point or a cell of a run.
    pub fn play_finding(&mut self, kind: ToolKind, part: usize) {
        match self.tools.run(kind).and_then(|run| run.tool.showing(part)) {
            Some(ShownFight::Another(scenario)) => self.open_scenario(*scenario),
            Some(ShownFight::Changed(assignments)) => {
                let adopted = self.adopt_values(kind, &assignments);
                self.report(adopted);
            }
            None => {}
        }
    }

    /// Makes the fight a run's own design with these `PATH=VALUE`s, as one step of the history.
    /// The run does not go stale by that, so that another of its findings can be tried next.
    pub fn adopt_values(&mut self, kind: ToolKind, assignments: &[String]) -> Result<(), Refusal> {
        let basis = self.tools.run(kind).filter(|run| !run.is_stale).and_then(|run| run.basis.clone());
        let mut design =
            basis.ok_or_else(|| Refusal::of("the design has changed since; run the tool again"))?;
        design.set_all(assignments).map_err(Refusal::of)?;
        // A design has the timeline's changes of fields in it, and its actions and newcomers stay where they are.
        // A replay was measured with all of its edits.
        if !self.document.is_replay() {
            design.edits = super::editing::reshape::with_edits_applied(self.scenario(), |_| true).edits;
        }
        let values = assignments.join(", ");
        self.end_gesture();
        self.revise(&format!("set {values}"), |present| *present = design)?;
        self.playback.restart();
        self.tell(format!("Set {values}. Undo goes back."));
        self.tools.runs.entry(kind).and_modify(|run| run.revision = self.revision);
        Ok(())
    }

    /// Opens a starter file, with its comments. A combatant gets someone to spar with.
    pub fn open_starter(&mut self, kind: &str) {
        self.open(if kind == starter::SCENARIO { starter::scenario() } else { sparring(kind) });
    }
}

fn sparring(kind: &str) -> Result<Loaded<Scenario>, LoadError> {
    let mut own = starter::combatant(kind)?;
    let partner = Files::none().load_combatant(sparring_partner(&own.value))?;
    own.sources.extend(partner.sources);
    Ok(own.map(|combatant| Scenario::versus(vec![combatant, partner.value])))
}
