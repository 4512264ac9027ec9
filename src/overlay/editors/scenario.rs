//! The scenario's own fields: its time limit, area, rulings, expectations, teams and dice.

use bevy_egui::egui::{self, Ui};

use crate::content::Scenario;
use crate::overlay::form::{self, Form};
use crate::overlay::widgets;
use crate::workbench::{Refusal, Workbench};

#[derive(Default)]
pub struct ScenarioForm {
    /// The scenario being edited, and the change of the workbench that it was copied at.
    draft: Option<(u64, Scenario)>,
    /// Why the draft is not the scenario yet.
    refusal: Option<Refusal>,
}

impl ScenarioForm {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        if self.draft.take_if(|(copied_at, _)| *copied_at != bench.changes()).is_some() {
            self.refusal = None;
        }
        let (_, draft) = self.draft.get_or_insert_with(|| (bench.changes(), bench.scenario().clone()));
        let is_dropped = self.refusal.as_ref().is_some_and(|refusal| form::refusal(ui, refusal));
        let form =
            Form { always: &["name", "time_limit", "area", "rulings", "seed"], folded: &["teams", "edits"] };
        let area = egui::ScrollArea::vertical().id_salt(bench.opened()).auto_shrink(false);
        let shown = area.show(ui, |ui| {
            let changed = ui.push_id(bench.opened(), |ui| form.show(ui, draft)).inner;
            widgets::warnings(ui, bench.problems());
            changed
        });
        if shown.inner {
            self.refusal = bench.revise("change the scenario", |scenario| scenario.clone_from(draft)).err();
        } else if is_dropped {
            *self = Self::default();
        }
    }
}
