//! The controls of time: play, step, speed, and which dice the fight is played on.

use bevy_egui::egui::{self, Button, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::overlay::commands::{NEXT_FIGHT, PLAY, RESTART, STEP, STEP_BACK, Shell};
use crate::overlay::{theme, widgets};
use crate::sim::Outcome;
use crate::workbench::{Curves, SPEEDS, Workbench};

pub fn show(ui: &mut Ui, bench: &mut Workbench, shell: &mut Shell) {
    ui.horizontal(|ui| {
        RESTART.button(ui, theme::TEXT, bench, shell);
        STEP_BACK.button(ui, theme::TEXT, bench, shell);
        let symbol = if bench.playback.is_running() { icon::PAUSE } else { icon::PLAY };
        let play = Button::new(RichText::new(symbol).size(15.0).color(theme::BRIGHT)).fill(theme::SELECTED);
        PLAY.attach(widgets::named(ui.add_sized(vec2(42.0, theme::ROW), play), PLAY.name), bench, shell);
        STEP.button(ui, theme::TEXT, bench, shell);
        ui.add_space(4.0);
        time(ui, bench);
        ui.separator();
        speed(ui, bench);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            NEXT_FIGHT.button(ui, theme::TEXT, bench, shell);
            fight_number(ui, bench);
            ui.separator();
            ghost(ui, bench);
            if !bench.playback.is_caught_up() && bench.playback.curves().outcome.is_none() {
                ui.spinner();
            }
        });
    });
}

fn time(ui: &mut Ui, bench: &Workbench) {
    let curves = bench.playback.curves();
    let playhead = widgets::clock(bench.playback.playhead(), 2);
    ui.label(RichText::new(playhead).monospace().size(13.0).color(theme::BRIGHT));
    let end = if curves.outcome.is_some() { widgets::clock(curves.until, 2) } else { "…".to_owned() };
    ui.label(RichText::new(format!("/ {end}")).monospace().color(theme::FAINT));
}

fn speed(ui: &mut Ui, bench: &mut Workbench) {
    let speed = bench.playback.speed();
    let mut notch = SPEEDS.partition_point(|&it| it < speed);
    ui.spacing_mut().slider_width = 110.0;
    ui.spacing_mut().slider_rail_height = 4.0;
    ui.spacing_mut().interact_size.y = 14.0;
    let label = ui.weak("Speed");
    let slider = egui::Slider::new(&mut notch, 0..=SPEEDS.len() - 1).show_value(false);
    if ui.add(slider).labelled_by(label.id).changed() {
        bench.playback.set_speed(SPEEDS[notch]);
    }
    ui.spacing_mut().interact_size.y = theme::ROW;
    if widgets::flat_button(ui, format!("{speed}×")).on_hover_text("Back to 1×").clicked() {
        bench.playback.set_speed(1.0);
    }
}

fn fight_number(ui: &mut Ui, bench: &mut Workbench) {
    let (seed, present) = (bench.scenario().seed, bench.scenario().fight);
    let mut number = present;
    let field = egui::DragValue::new(&mut number).speed(0.05).update_while_editing(false);
    let help = format!("The same fight as `fightlab run --seed {seed} --fight {present}`");
    let response = ui.add_sized(vec2(40.0, theme::ROW), field).on_hover_text(help);
    response.labelled_by(ui.weak("Fight").id);
    if number as f64 != present as f64 {
        bench.play_fight(number);
    }
}

/// How the last change moved the result.
fn ghost(ui: &mut Ui, bench: &mut Workbench) {
    let Some(before) = bench.playback.ghost().map(|ghost| ending(bench, ghost)) else { return };
    if widgets::icon_button(ui, icon::X, "Hide the fight from before the change").clicked() {
        bench.playback.forget_ghost();
    }
    let now = ending(bench, bench.playback.curves());
    let text = if before == now {
        format!("Still: {now}")
    } else {
        format!("{before}  {}  {now}", icon::ARROW_RIGHT)
    };
    widgets::truncated(ui, RichText::new(format!("{} {text}", icon::GHOST)).color(theme::EDIT)).on_hover_text(
        "This fight before and after your last change, on the same dice. The dashed curves are from before.",
    );
}

fn ending(bench: &Workbench, curves: &Curves) -> String {
    let time = widgets::clock(curves.until, 1);
    match curves.outcome {
        Some(Outcome::Win(team)) => {
            let winner = bench.playback.plan().teams.get(team).map_or("A team", |team| &team.name);
            format!("{winner} wins at {time}")
        }
        Some(Outcome::Draw) => format!("a draw at {time}"),
        Some(Outcome::Timeout) => "a timeout".to_owned(),
        None => "…".to_owned(),
    }
}
