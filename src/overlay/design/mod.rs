//! The design tools: for each a form that starts it, and under that what it has found.

mod charts;
mod controls;
mod findings;
mod matrix;
mod starters;
mod sweep;
mod tune;
mod weights;

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{theme, widgets};
use crate::analysis::tools::check::check;
use crate::analysis::tools::{DesignError, Tool};
use crate::content::Scenario;
use crate::workbench::Workbench;
use crate::workbench::tools::{RunState, ToolKind};

/// The pages, each with its tool if it has runs, and what it is for.
const PAGES: [(&str, Option<ToolKind>, &str); 6] = [
    ("Tune", Some(ToolKind::Tune), "Say what the fight should do, and find the value that does it."),
    ("Sweep", Some(ToolKind::Sweep), "A result against one field, or two. Click a point to play that fight."),
    ("Weights", Some(ToolKind::Weights), "Which of a fighter's stats moves the result most, per point."),
    ("Matrix", Some(ToolKind::Matrix), "Everyone against everyone, or one hero against each monster."),
    (
        "Check",
        Some(ToolKind::Check),
        "Test what the scenario expects, and look for likely mistakes. Its expectations are in the Scenario tab.",
    ),
    ("New", None, "Start from a commented file."),
];

type Started = Result<Box<dyn Tool>, DesignError>;

fn boxed(tool: impl Tool + 'static) -> Box<dyn Tool> {
    Box::new(tool)
}

/// What a tool is asked, and how that starts it.
trait ToolForm {
    fn show(&mut self, ui: &mut Ui, bench: &mut Workbench);

    fn start(&self, design: &Scenario, bench: &Workbench) -> Started;

    /// Whether what it finds is about the open fight, and so goes stale with it.
    fn is_about_the_fight(&self) -> bool {
        true
    }
}

/// A check has nothing to ask.
struct CheckForm;

impl ToolForm for CheckForm {
    fn show(&mut self, _: &mut Ui, _: &mut Workbench) {}

    fn start(&self, design: &Scenario, _: &Workbench) -> Started {
        check(design).map(boxed)
    }
}

/// The forms that name things of one fight.
struct Forms {
    opened: u64,
    tune: tune::TuneForm,
    sweep: sweep::SweepForm,
    weights: weights::WeightsForm,
}

#[derive(Default)]
pub struct DesignTools {
    page: usize,
    forms: Option<Forms>,
    matrix: matrix::MatrixForm,
    starter: usize,
    /// Why the front page's tool did not start.
    refusal: Option<String>,
}

impl DesignTools {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (page, (title, ..)) in PAGES.into_iter().enumerate() {
                if ui.selectable_value(&mut self.page, page, title).changed() {
                    self.refusal = None;
                }
            }
        });
        let (title, kind, purpose) = PAGES[self.page];
        egui::ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(purpose).small().color(theme::WEAK)).wrap());
            ui.add_space(2.0);
            match kind {
                Some(kind) => self.show_tool(ui, bench, kind),
                None => starters::show(&mut self.starter, ui, bench),
            }
        });
    }

    fn show_tool(&mut self, ui: &mut Ui, bench: &mut Workbench, kind: ToolKind) {
        self.forms.take_if(|forms| forms.opened != bench.opened());
        let forms = self.forms.get_or_insert_with(|| Forms {
            opened: bench.opened(),
            tune: tune::TuneForm::new(bench.scenario()),
            sweep: sweep::SweepForm::new(bench.scenario()),
            weights: weights::WeightsForm::new(bench.scenario()),
        });
        let form: &mut dyn ToolForm = match kind {
            ToolKind::Tune => &mut forms.tune,
            ToolKind::Sweep => &mut forms.sweep,
            ToolKind::Weights => &mut forms.weights,
            ToolKind::Matrix => &mut self.matrix,
            ToolKind::Check => &mut CheckForm,
        };
        form.show(ui, bench);
        ui.add_space(2.0);
        if run_bar(ui, bench, kind) {
            let design = bench.with_homes(bench.subject());
            let tool = form.start(&design, bench);
            let started = bench.start_tool(kind, form.is_about_the_fight().then_some(design), tool);
            self.refusal = started.err().map(|refusal| refusal.0);
        }
        if let Some(refusal) = &self.refusal {
            widgets::callout(ui, theme::ERROR, refusal);
        }
        findings::show(ui, bench, kind);
    }
}

/// The button that starts a tool, or its progress and the one that cancels it. Returns whether to start.
fn run_bar(ui: &mut Ui, bench: &mut Workbench, kind: ToolKind) -> bool {
    let Some(run) = bench.tools.run_mut(kind).filter(|run| run.state() == RunState::Running) else {
        return widgets::named(widgets::primary_button(ui, &format!("{} Run", icon::PLAY)), "Run").clicked();
    };
    ui.ctx().request_repaint();
    ui.horizontal(|ui| {
        if widgets::button(ui, icon::STOP, "Cancel").clicked() {
            run.cancel();
        }
        ui.add(egui::ProgressBar::new(run.progress() as f32).show_percentage().corner_radius(theme::RADIUS));
    });
    false
}
