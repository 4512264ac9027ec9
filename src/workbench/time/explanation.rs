//! The terms and dice behind one line of the log, found by playing the fight again with its trace shown.

use std::sync::Arc;

use super::log::LineId;
use super::playback::{Budget, begin};
use crate::rules::units::Millis;
use crate::sim::{Detail, Event, Fight, Plan};

pub struct Explanation {
    pub line: LineId,
    /// The line with its trace, once the replay has reached it.
    pub event: Option<Event>,
    replay: Option<Fight>,
}

impl Explanation {
    pub(in crate::workbench) fn new(plan: &Arc<Plan>, line: LineId) -> Self {
        let detail = if line.time == Millis::ZERO { Detail::Trace } else { Detail::Totals };
        Self { line, event: None, replay: Some(begin(plan, detail)) }
    }

    pub(in crate::workbench) fn work(&mut self, budget: Budget) {
        let Some(fight) = &mut self.replay else { return };
        while fight.next_instant().is_some_and(|next| next < self.line.time) {
            fight.step();
            if !budget() {
                return;
            }
        }
        fight.listen(Detail::Trace);
        fight.run_until(self.line.time);
        let mut instant = fight.take_events().into_iter().filter(|event| event.time == self.line.time);
        self.event = instant.nth(self.line.place);
        self.replay = None;
    }
}
