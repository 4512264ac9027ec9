//! Undo and redo. A step is a whole plan, so that going back can never fail.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::sim::Plan;

const STEPS_KEPT: usize = 200;

struct Step {
    label: String,
    plan: Arc<Plan>,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// Whether the last step is part of a drag that is still going on.
    open: bool,
}

impl History {
    /// What undoing would take back.
    pub fn undoable(&self) -> Option<&str> {
        self.past.back().map(|step| step.label.as_str())
    }

    pub fn redoable(&self) -> Option<&str> {
        self.future.last().map(|step| step.label.as_str())
    }

    /// Notes that `before` is being replaced. Returns whether that starts a step, and does not continue one.
    pub(in crate::workbench) fn record(&mut self, label: &str, before: &Arc<Plan>) -> bool {
        if self.open && self.undoable() == Some(label) {
            return false;
        }
        if self.past.len() == STEPS_KEPT {
            self.past.pop_front();
        }
        self.past.push_back(Step { label: label.to_owned(), plan: before.clone() });
        self.future.clear();
        self.open = true;
        true
    }

    pub(in crate::workbench) fn close(&mut self) {
        self.open = false;
    }

    pub(in crate::workbench) fn undo(&mut self, present: &Arc<Plan>) -> Option<Arc<Plan>> {
        self.close();
        let Step { label, plan } = self.past.pop_back()?;
        self.future.push(Step { label, plan: present.clone() });
        Some(plan)
    }

    pub(in crate::workbench) fn redo(&mut self, present: &Arc<Plan>) -> Option<Arc<Plan>> {
        let Step { label, plan } = self.future.pop()?;
        self.past.push_back(Step { label, plan: present.clone() });
        Some(plan)
    }
}
