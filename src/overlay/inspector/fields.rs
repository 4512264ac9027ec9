//! The fields of the fighter's file, and when a change to them takes effect.

use std::sync::Arc;

use bevy_egui::egui::{self, RichText, Ui};

use crate::analysis::lints::lints_alone;
use crate::content::{Combatant, FighterId, Problem};
use crate::overlay::form::{self, Form};
use crate::overlay::{theme, widgets};
use crate::rules::rule_set::{Family, Rules};
use crate::rules::sheet::Sheet;
use crate::rules::units::Seconds;
use crate::sim::FighterView;
use crate::workbench::{Refusal, Scope, Workbench, catalogue};

const FORM: Form = Form { always: &["name"], folded: &["look", "drops", "incomplete"] };
/// The warnings that stand under the form. The others show on hover.
const MOST_LINTS: usize = 2;
const USUAL_RESPAWN: Seconds = Seconds(3.0);

#[derive(Default)]
pub struct FieldsPage {
    draft: Option<FighterDraft>,
}

/// A fighter being edited. It may pass through states that no file could hold, like a hybrid with one bonus.
struct FighterDraft {
    id: FighterId,
    /// What it was copied from.
    source: Arc<Combatant>,
    /// What the fight has been told of.
    applied: Combatant,
    edited: Combatant,
    refusal: Option<Refusal>,
    /// The warnings about `source`. An edit that is taken makes another source, and so another draft.
    lints: Vec<Problem>,
}

impl FighterDraft {
    fn of(view: &FighterView) -> Self {
        let (source, edited) = (view.combatant.clone(), Combatant::clone(&view.combatant));
        Self {
            id: view.id,
            lints: lints_alone(&source),
            source,
            applied: edited.clone(),
            edited,
            refusal: None,
        }
    }

    /// Says why it was not taken, or else warns of it. Returns whether the user gave it up.
    fn show_footer(&self, ui: &mut Ui) -> bool {
        if let Some(refusal) = &self.refusal {
            return form::refusal(ui, refusal);
        }
        let (shown, others) = self.lints.split_at(self.lints.len().min(MOST_LINTS));
        widgets::warnings(ui, shown);
        if !others.is_empty() {
            ui.small(format!("And {} more.", others.len())).on_hover_ui(|ui| widgets::warnings(ui, others));
        }
        false
    }
}

impl FieldsPage {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, view: &FighterView, sheet: Option<&Sheet>) {
        let is_stale = |draft: &mut FighterDraft| {
            let has_moved_on = !Arc::ptr_eq(&draft.source, &view.combatant) && bench.playback.is_caught_up();
            draft.id != view.id || has_moved_on
        };
        self.draft.take_if(is_stale);
        let draft = self.draft.get_or_insert_with(|| FighterDraft::of(view));
        scope(ui, bench);
        // Below the form, so that nothing moves under the pointer when a message comes up.
        let messages = egui::Panel::bottom("messages").frame(egui::Frame::NONE).show_separator_line(false);
        let given_up = messages.min_size(0.0).show(ui, |ui| draft.show_footer(ui));
        let before = Presets::of(&draft.edited);
        if widgets::scrolling(ui, |ui| FORM.show(ui, &mut draft.edited)) {
            sheet.inspect(|sheet| before.fill_in(&mut draft.edited, sheet));
            draft.refusal = bench.edit_fighter(view.id, &draft.applied, &draft.edited).err();
            if draft.refusal.is_none() {
                draft.applied = draft.edited.clone();
            }
        } else if given_up.inner {
            self.draft = None;
        }
    }
}

fn scope(ui: &mut Ui, bench: &mut Workbench) {
    let effective = bench.effective_scope();
    let has_now = effective == bench.scope;
    ui.horizontal(|ui| {
        ui.label(RichText::new("Changes apply").color(theme::WEAK));
        for (scope, name, help) in [
            (Scope::FromNow, "from now", "The fight branches at the playhead, on the same dice"),
            (Scope::FromStart, "from the start", "The whole fight is played again, on the same dice"),
        ] {
            let button = egui::Button::selectable(scope == effective, name);
            let button = ui.add_enabled(has_now || scope == effective, button).on_hover_text(help);
            if button.on_disabled_hover_text("The fight has not begun, or is over").clicked() {
                bench.scope = scope;
            }
        }
    });
}

/// What a combatant had before an edit, to tell which fields the edit has just added.
struct Presets {
    family: Family,
    has: [bool; 5],
}

impl Presets {
    fn of(it: &Combatant) -> Self {
        let has = [
            it.hitpoints.is_some(),
            it.attack_interval.is_some(),
            it.accuracy.is_some(),
            it.evasion.is_some(),
            it.respawn.is_some(),
        ];
        Self { family: it.rules.family(), has }
    }

    /// Starts a new override at the stat that it replaces, and new rules at their template, and not at nothing.
    fn fill_in(&self, combatant: &mut Combatant, sheet: &Sheet) {
        let now = Self::of(combatant);
        let [hitpoints, interval, accuracy, evasion, respawn] =
            std::array::from_fn(|it| now.has[it] && !self.has[it]);
        let has_new_rules = now.family != self.family;
        if let Some(template) = has_new_rules.then(|| catalogue::template(now.family)).flatten() {
            combatant.rules = template.rules;
        }
        if hitpoints || has_new_rules && matches!(combatant.rules, Rules::Plain(_) | Rules::Mud(_)) {
            combatant.hitpoints = Some(sheet.hitpoints);
        }
        if interval {
            combatant.attack_interval = Some(sheet.attack_interval.into());
        }
        if accuracy {
            combatant.accuracy = sheet.accuracy.or(combatant.accuracy);
        }
        if evasion {
            combatant.evasion = sheet.evasion.or(combatant.evasion);
        }
        if respawn {
            combatant.respawn = Some(USUAL_RESPAWN);
        }
    }
}
