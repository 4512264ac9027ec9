//! The team builder: who is in the fight and how they fare, with ways to add, copy, move and remove them.

use bevy_egui::egui::{Align2, Rect, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::bestiary;
use crate::arena::Symbol;
use crate::content::Combatant;
use crate::overlay::{theme, widgets};
use crate::sim::{FighterView, Presence};
use crate::workbench::catalogue::{TEMPLATES, template};
use crate::workbench::{FilePurpose, Scope, Workbench};

const ROW_HEIGHT: f32 = 38.0;

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let plan = bench.playback.scene().plan.clone();
    widgets::scrolling(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (place, team) in plan.teams.iter().enumerate() {
            let add = |ui: &mut Ui| {
                let button = widgets::icon_button(ui, icon::PLUS, &format!("Add to {}", team.name));
                widgets::menu(&button, |ui| add_fighter_menu(ui, bench, place));
            };
            widgets::split(ui, add, |ui| {
                widgets::team_mark(ui, place);
                widgets::truncated(ui, RichText::new(&*team.name).color(Symbol::of_team(place).color()));
            });
            let members =
                (0..plan.fighters.len()).filter(|&who| usize::from(plan.fighters[who].id.team) == place);
            members.for_each(|who| row(ui, bench, who));
            ui.add_space(8.0);
        }
        widgets::menu(&widgets::button(ui, icon::PLUS, "New team"), |ui| {
            add_fighter_menu(ui, bench, plan.teams.len())
        });
    });
}

/// How a fighter fares, in a few characters.
pub fn condition(view: &FighterView) -> String {
    match view.presence {
        Presence::Standing | Presence::Falling => format!("{} / {}", view.hitpoints, view.max_hitpoints),
        Presence::Absent => "away".to_owned(),
        Presence::Waiting => "waiting".to_owned(),
        Presence::Respawning { .. } => "respawning".to_owned(),
        Presence::Dead { .. } => "dead".to_owned(),
    }
}

fn row(ui: &mut Ui, bench: &mut Workbench, who: usize) {
    let view = &bench.playback.scene().views[who];
    let Some(row) = widgets::list_row(ui, ROW_HEIGHT, &view.name, bench.selected == Some(view.id)) else {
        return;
    };
    let (view, rect) = (view.clone(), row.rect);
    widgets::paint_portrait(ui, rect.min + vec2(3.0, 3.0), 32.0, &view.combatant);
    let corner = rect.right_top() + vec2(-6.0, 14.0);
    let figure =
        ui.painter().text(corner, Align2::RIGHT_CENTER, condition(&view), theme::small(), theme::WEAK);
    let color = if view.presence == Presence::Standing { theme::BRIGHT } else { theme::FAINT };
    let name = rect.min + vec2(42.0, 13.0);
    widgets::paint_line(ui, name, figure.left() - name.x - 4.0, &view.name, theme::body(), color);
    let meter = Rect::from_min_max(rect.min + vec2(42.0, 25.0), rect.right_top() + vec2(-6.0, 30.0));
    widgets::paint_health(ui, meter, &view);
    if row.clicked() {
        bench.selected = Some(view.id);
    }
    row.context_menu(|ui| fighter_menu(ui, bench, &view));
}

/// What can be done with a fighter's place in the scenario.
pub fn fighter_menu(ui: &mut Ui, bench: &mut Workbench, view: &FighterView) {
    let team = usize::from(view.id.team);
    let mut result = Ok(());
    if widgets::entry(ui, "Duplicate", "Adds a copy to its team, to make a new monster from") {
        let name = format!("{} copy", view.combatant.name);
        let copy = Combatant { name, count: None, ..Combatant::clone(&view.combatant) };
        result = bench.add_fighter(team, copy, Scope::FromStart);
    }
    for (other, name) in bench.scenario().team_names().iter().enumerate().filter(|(other, _)| *other != team)
    {
        if widgets::entry(ui, &format!("Move to {name}"), "") {
            result = bench.move_fighter(view.id, other);
        }
    }
    if widgets::entry(ui, "Save as a creature…", "Writes it to a file of its own") {
        bench.browse(FilePurpose::SaveCombatant(view.combatant.clone()));
    }
    ui.separator();
    if widgets::entry(ui, "Remove from the scenario", "") {
        result = bench.remove_fighter(view.id);
    }
    bench.report(result);
}

/// Everyone who could join `team`.
fn add_fighter_menu(ui: &mut Ui, bench: &mut Workbench, team: usize) {
    let mut newcomer = None;
    widgets::searchable(ui, |ui, search| {
        if search.is_empty() {
            widgets::caption(ui, "New, from a template");
            for (family, rules, _) in TEMPLATES {
                if widgets::entry(ui, rules, "") {
                    newcomer = template(family);
                }
            }
            if widgets::entry(ui, "From a file…", "") {
                bench.browse(FilePurpose::JoinTeam(team));
            }
            ui.separator();
            widgets::caption(ui, "Bestiary");
        }
        bestiary::list(ui, bench.library(), search, |entry, row| {
            if row.clicked() {
                newcomer = Some(entry.value.clone());
            }
        });
    });
    if let Some(newcomer) = newcomer {
        let added = bench.add_fighter(team, newcomer, Scope::FromStart);
        bench.report(added);
        ui.close();
    }
}
