//! The form of `tune`: one or two fields, and as many goals.

use bevy_egui::egui::{self, Ui};

use super::controls::{self, Varied, row};
use super::{Started, ToolForm, boxed};
use crate::analysis::tools::tune::{Tune, TuneGoal};
use crate::analysis::tools::{FightMeasure, number_range};
use crate::content::Scenario;
use crate::overlay::widgets;
use crate::workbench::Workbench;

pub struct TuneForm {
    fields: [Varied; 2],
    goals: [TuneGoal; 2],
    has_two: bool,
    /// In points.
    tolerance: f64,
}

/// Each kind of goal, with a target to start from.
fn usual_goals(scenario: &Scenario) -> [TuneGoal; 5] {
    [
        TuneGoal::Reach(FightMeasure::WinRate, 0.65),
        TuneGoal::Reach(FightMeasure::Duration, 45.0),
        TuneGoal::Reach(FightMeasure::FoodPerKill, 1.0),
        TuneGoal::Reach(FightMeasure::KillsPerHour, 100.0),
        TuneGoal::CannotDie(fighters(scenario).into_iter().next().unwrap_or_default()),
    ]
}

fn fighters(scenario: &Scenario) -> Vec<String> {
    scenario.roster().into_iter().filter(|it| it.added_by.is_none()).map(|it| it.name).collect()
}

fn kind_of(goal: &TuneGoal) -> &'static str {
    goal.measure().map_or("cannot die", FightMeasure::label)
}

fn show_goal(ui: &mut Ui, goal: &mut TuneGoal, scenario: &Scenario) {
    controls::choice(ui, "Goal", goal, |goal| kind_of(goal).to_owned(), || usual_goals(scenario));
    match goal {
        TuneGoal::Reach(measure, target) => {
            let (suffix, most) = match measure {
                FightMeasure::WinRate => ("%", 100.0),
                FightMeasure::Duration => (" s", scenario.time_limit.0),
                _ => ("", 1e9),
            };
            let mut shown = *target * measure.shown_scale();
            let number = egui::DragValue::new(&mut shown).range(0.0..=most).clamp_existing_to_range(false);
            if ui.add(number.speed(0.2).max_decimals(2).suffix(suffix)).changed() {
                *target = shown / measure.shown_scale();
            }
        }
        TuneGoal::CannotDie(name) => {
            controls::choice(ui, "Who cannot die", name, String::clone, || fighters(scenario))
        }
    }
}

impl TuneForm {
    pub fn new(scenario: &Scenario) -> Self {
        let [win_rate, duration, _, kills, _] = usual_goals(scenario);
        let first = if FightMeasure::suiting(scenario) == FightMeasure::WinRate { win_rate } else { kills };
        Self { fields: Varied::usual(scenario), goals: [first, duration], has_two: false, tolerance: 1.0 }
    }

    fn count(&self) -> usize {
        1 + usize::from(self.has_two)
    }
}

impl ToolForm for TuneForm {
    fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        for place in 0..self.count() {
            ui.push_id(place, |ui| {
                row(ui, "Goal", |ui| show_goal(ui, &mut self.goals[place], bench.scenario()));
                self.fields[place].show(ui, bench.scenario(), "all of it, or 100..900", false);
            });
            ui.add_space(4.0);
        }
        row(ui, "Within", |ui| {
            let number = egui::DragValue::new(&mut self.tolerance).range(0.1..=50.0).speed(0.05).prefix("±");
            widgets::named(ui.add(number), "Tolerance")
                .on_hover_text("Points of a win rate, or percent of any other goal");
            ui.checkbox(&mut self.has_two, "Two goals");
        });
    }

    fn start(&self, design: &Scenario, _: &Workbench) -> Started {
        let mut fields = Vec::new();
        for Varied { path, values } in &self.fields[..self.count()] {
            fields
                .push((path.clone(), (!values.trim().is_empty()).then(|| number_range(values)).transpose()?));
        }
        let goals = self.goals[..self.count()].to_vec();
        Tune { fields, goals, tolerance: self.tolerance / 100.0 }.start(design).map(boxed)
    }
}
