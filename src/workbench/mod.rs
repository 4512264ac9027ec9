//! The session behind the window, as plain state: the open fight, its time, its history and its files.
//!
//! Nothing here draws, reads a clock or touches a disk. The window lends it time through
//! [`Workbench::advance`] and the platform through a [`Host`], and the panels read it and call it.

mod editing;
mod files;
mod odds;
#[cfg(test)]
mod tests;
mod time;
pub mod tools;

use std::path::PathBuf;
use std::time::Duration;

pub use editing::history::History;
pub use editing::{Refusal, Scope};
pub use files::catalogue;
use files::document::Document;
pub use files::host::{Choice, Dialog, Host, WriteError};
use files::importing::Imports;
pub use files::importing::{FinishedImport, IMPORTED_EXTENSIONS};
pub use files::library::{Library, LibraryEntry, Provenance};
pub use files::memory_host::MemoryHost;
use files::open_and_save::Leaving;
pub use files::open_and_save::{Answer, FilePurpose, Question};
pub use files::reload::Text;
use files::reload::Typed;
pub use odds::forecast::{Figures, Forecast, Shift};
pub use odds::win_chances::{ChancesAt, WinChances};
pub use time::curves::{Curve, Curves, Sample};
pub use time::explanation::Explanation;
pub use time::log::{CombatLog, Filter, LINES_KEPT, LineId, LogLine, Topic};
pub use time::playback::{Budget, FightScene, Playback, SPEEDS};

use crate::analysis::lints::lints_of_plan;
use crate::content::{FighterId, Loaded, Problem, Scenario};

/// How often files are looked at for changes.
const WATCH_PERIOD: Duration = Duration::from_millis(200);
/// How long after a change the unsaved work is stored.
const DRAFT_DELAY: Duration = Duration::from_millis(700);
const NOTICE_LIFE: Duration = Duration::from_secs(4);
const MOST_NOTICES: usize = 4;

/// A passing message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
    expires: Duration,
}

pub struct Workbench {
    pub playback: Playback,
    pub selected: Option<FighterId>,
    pub scope: Scope,
    pub tools: tools::ToolRuns,
    pub question: Option<Question>,
    /// The report on a file that could not be read or written. It stays until that is mended or dismissed.
    pub fault: Option<String>,
    host: Box<dyn Host>,
    document: Document,
    history: History,
    forecast: Forecast,
    imports: Imports,
    revision: u64,
    changes: u64,
    opened: u64,
    unsaved: bool,
    problems: Vec<Problem>,
    notices: Vec<Notice>,
    typed: Option<Typed>,
    stamps: Vec<(Option<u64>, PathBuf)>,
    /// What the open file dialog is for.
    purpose: Option<FilePurpose>,
    /// What waits for the unsaved work to be settled.
    leaving: Option<Leaving>,
    quitting: bool,
    recoverable: Option<String>,
    /// Real time since the session began.
    clock: Duration,
    watch_due: Duration,
    draft_due: Option<Duration>,
    /// Why the last draft was not stored.
    draft_failure: Option<String>,
}

impl Workbench {
    pub fn new(fight: Loaded<Scenario>, host: impl Host + 'static) -> Result<Self, Refusal> {
        let plan = editing::plan(&fight.value)?;
        let mut bench = Self {
            problems: lints_of_plan(&plan),
            playback: Playback::new(plan),
            selected: Some(FighterId::default()),
            scope: Scope::default(),
            tools: tools::ToolRuns::default(),
            question: None,
            fault: None,
            document: Document::new(&host.files(), fight),
            host: Box::new(host),
            history: History::default(),
            forecast: Forecast::default(),
            imports: Imports::default(),
            revision: 0,
            changes: 0,
            opened: 0,
            unsaved: false,
            notices: Vec::new(),
            typed: None,
            stamps: Vec::new(),
            purpose: None,
            leaving: None,
            quitting: false,
            recoverable: None,
            clock: Duration::ZERO,
            watch_due: Duration::ZERO,
            draft_due: None,
            draft_failure: None,
        };
        bench.watch(bench.document.files.clone());
        bench.look_around();
        bench.look_for_old_draft();
        Ok(bench)
    }

    /// Does one frame's work, `elapsed` after the last.
    pub fn advance(&mut self, elapsed: Duration, budget: Budget) {
        self.clock += elapsed;
        self.notices.retain(|notice| notice.expires > self.clock);
        self.hear_dialog();
        if self.clock >= self.watch_due {
            self.watch_due = self.clock + WATCH_PERIOD;
            self.reload_if_changed();
        }
        if self.draft_due.is_some_and(|due| self.clock >= due) {
            self.store_draft();
        }
        self.playback.held |= self.question.is_some();
        self.playback.advance(elapsed, budget);
        self.advance_imports(elapsed, budget);
    }

    /// The fight as it stands, with its dice and its edits.
    pub fn scenario(&self) -> &Scenario {
        &self.playback.plan().scenario
    }

    /// The scenario as it is being designed: edits of fields hold from the start, and actions are left out.
    pub fn design(&self) -> Scenario {
        Scenario { edits: Vec::new(), ..editing::reshape::with_edits_applied(self.scenario(), |_| true) }
    }

    /// Goes up whenever the scenario changes, so that figures worked out from it are known to be stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Goes up whenever the scenario or its texts change.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Goes up whenever another fight is opened.
    pub fn opened(&self) -> u64 {
        self.opened
    }

    pub fn title(&self) -> String {
        match (self.scenario().name.as_str(), &self.document.parts[..]) {
            ("", [part]) => part.title(),
            ("", _) => self.scenario().team_names().join(" vs "),
            (name, _) => name.to_owned(),
        }
    }

    /// The files that the fight was read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.document.files
    }

    pub fn host(&self) -> &dyn Host {
        &*self.host
    }

    pub fn host_mut(&mut self) -> &mut dyn Host {
        &mut *self.host
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.unsaved
    }

    pub fn has_quit(&self) -> bool {
        self.quitting
    }

    /// Every warning about the fight as it stands.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.notify(Notice { text: text.into(), is_warning: false, expires: self.clock + NOTICE_LIFE });
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notify(Notice { text: text.into(), is_warning: true, expires: self.clock + 2 * NOTICE_LIFE });
    }

    /// Warns of the first of `problems`, and counts the others.
    fn warn_of_first(&mut self, opening: &str, problems: &[String]) {
        match problems {
            [] => {}
            [only] => self.warn(format!("{opening}{only}.")),
            [first, others @ ..] => self.warn(format!("{opening}{first}, and {} more.", others.len())),
        }
    }

    /// Tells the user if a change was refused.
    pub fn report(&mut self, result: Result<(), Refusal>) {
        if let Err(refusal) = result {
            self.warn(format!("Not changed: {refusal}"));
        }
    }

    fn notify(&mut self, notice: Notice) {
        self.notices.retain(|known| known.text != notice.text);
        self.notices.push(notice);
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES));
    }

    fn note_change(&mut self) {
        self.changes += 1;
        self.problems = lints_of_plan(self.playback.plan());
        self.unsaved = self.typed.is_some() || self.document.has_unsaved(self.scenario());
        self.draft_due = Some(self.clock + DRAFT_DELAY);
    }
}
