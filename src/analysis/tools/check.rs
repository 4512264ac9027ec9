//! `check`: a scenario's `expect` lines as tests.
//!
//! All of them share one sample, which grows until every verdict is clear. A figure so near a bound that no
//! affordable sample can tell is judged as measured, and said to be close.

use std::sync::Arc;

use serde::Serialize;

use super::field::fighter_named;
use super::findings::omissions;
use super::measurement::Measurer;
use super::{
    DesignError, Estimate, FightMeasure, FigureTerms, Findings, Measurement, TableCell, TableRow, Task, Tone,
    Tool,
};
use crate::analysis::lints::lints;
use crate::analysis::sampling::{Enough, Sampler, Totals};
use crate::analysis::survival::cannot_die;
use crate::content::{Scenario, Severity};
use crate::sim::Plan;

/// The most work for one scenario: some seconds.
const MOST_WORK: u64 = 40_000_000;
/// Sampling ends once the sure range is this narrow, as a fraction of 1 for a rate and otherwise as a share of the
/// figure. That is a 95% interval of about ±0.002.
const FINEST_RANGE: f64 = 0.007;
/// A figure that has not varied at all may only have missed its rare cases, until this many fights.
const STEADY_AFTER: u64 = 1_000;
/// A kind of fight that was due this many times has come up in all but one sample in a thousand.
const UNSEEN_FIGHTS: f64 = 7.0;
/// What shows how often someone dies, where there is no proof that it cannot.
const DEATH_SAMPLE: Enough = Enough::fights(2_000).or_work(2_000_000);
/// Exact figures are this near their true values.
const ROUNDING: f64 = 1e-9;

/// What became of one claim.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// The field of the `expect` line: `win_rate`, `duration` or `cannot_die`.
    pub kind: String,
    /// The claim, in words.
    pub expected: String,
    /// What was found, in words.
    pub found: String,
    pub passed: bool,
    /// Whether the figure is too near a bound for the sample to be sure.
    pub close: bool,
    /// The win rate, the mean length, or the share of fights with a death. A proof has none.
    pub measured: Option<Estimate>,
    /// Those of a win rate or a length.
    #[serde(flatten)]
    pub terms: Option<FigureTerms>,
}

/// What a check found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checked {
    pub expectations: Vec<Verdict>,
    /// What breaks the rules, such as a dragon over its budget.
    pub failures: Vec<String>,
    /// What is probably not meant.
    pub warnings: Vec<String>,
    omissions: Vec<String>,
}

impl Checked {
    pub fn passed(&self) -> bool {
        self.failures.is_empty() && self.expectations.iter().all(|verdict| verdict.passed)
    }
}

/// A figure that has to lie between two bounds.
struct Claim {
    subject: String,
    measure: FightMeasure,
    team: usize,
    bounds: [f64; 2],
}

impl Claim {
    fn all_of(scenario: &Scenario) -> Vec<Self> {
        let mut claims = Vec::new();
        for expectation in &scenario.expect {
            let team = expectation.team.as_ref().and_then(|name| scenario.team_named(name)).unwrap_or(0);
            if let Some((low, high)) = expectation.win_rate {
                let subject = format!("{} wins", scenario.team_names()[team]);
                let bounds = [low.0 / 100.0, high.0 / 100.0];
                claims.push(Self { subject, measure: FightMeasure::WinRate, team, bounds });
            }
            if let Some((low, high)) = expectation.duration {
                let subject = "the mean fight lasts".to_owned();
                claims.push(Self { subject, measure: FightMeasure::Duration, team, bounds: [low.0, high.0] });
            }
        }
        claims
    }

    fn figure(&self, measurement: &Measurement) -> Estimate {
        match self.measure {
            FightMeasure::WinRate => measurement.wins[self.team],
            measure => measurement.get(measure).unwrap_or_default(),
        }
    }

    fn holds_at(&self, value: f64) -> bool {
        (self.bounds[0] - ROUNDING..=self.bounds[1] + ROUNDING).contains(&value)
    }

    /// Where the true figure surely is. Fights that vary at all may have a stalemate among them that is yet to be seen.
    fn sure_range(&self, measurement: &Measurement) -> [f64; 2] {
        let figure = self.figure(measurement);
        let (most, unseen) = match self.measure {
            FightMeasure::WinRate => (1.0, 0.0),
            _ if figure.margin() == 0.0 => (f64::MAX, 0.0),
            _ => (measurement.terms.time_limit, UNSEEN_FIGHTS / figure.fights as f64),
        };
        let [low, high] = figure.sure_range();
        [low - unseen * figure.value, high + unseen * (most - figure.value)].map(|end| end.clamp(0.0, most))
    }

    fn is_sure(&self, measurement: &Measurement) -> bool {
        let [low, high] = self.sure_range(measurement);
        self.holds_at(low) && self.holds_at(high) || low > self.bounds[1] || high < self.bounds[0]
    }

    fn is_settled(&self, measurement: &Measurement) -> bool {
        let (figure, [low, high]) = (self.figure(measurement), self.sure_range(measurement));
        let size = if self.measure == FightMeasure::WinRate { 1.0 } else { figure.value };
        (figure.margin() > 0.0 || figure.fights >= STEADY_AFTER)
            && (self.is_sure(measurement) || high - low <= FINEST_RANGE * size)
    }

    fn verdict(&self, measurement: &Measurement) -> Verdict {
        let (figure, [low, high]) = (self.figure(measurement), self.bounds.map(|it| self.measure.show(it)));
        Verdict {
            kind: self.measure.to_string(),
            expected: format!("{} {low} to {high}", self.subject),
            found: self.measure.describe(figure) + &measurement.terms.caveat(),
            passed: self.holds_at(figure.value),
            close: !self.is_sure(measurement),
            measured: Some(figure),
            terms: Some(measurement.terms),
        }
    }
}

async fn judge_safety(Measurer { slot, plan, seed }: &Measurer<'_>, name: &str) -> Option<Verdict> {
    let who = fighter_named(plan, name).ok()?;
    let (found, measured) = match cannot_die(plan, who) {
        Ok(proof) => (format!("proven: {proof}"), None),
        Err(obstacle) => {
            let sampler = Sampler::new(plan.clone(), *seed, DEATH_SAMPLE, Totals::new(plan));
            let sampler = slot.run(sampler).await;
            let deaths = sampler.outcomes().rate(sampler.collected().of(who).fatal_fights as u64);
            (format!("no proof: {obstacle}. Fights in which it died: {deaths}"), Some(deaths.into()))
        }
    };
    let (kind, expected) = ("cannot_die".to_owned(), format!("{} cannot die", plan.name_of(who)));
    Some(Verdict { kind, expected, found, passed: measured.is_none(), close: false, measured, terms: None })
}

/// Tests what `scenario` expects, and looks it over for likely mistakes.
pub fn check(scenario: &Scenario) -> Result<Task<Checked>, DesignError> {
    let lints = lints(scenario);
    let messages =
        |severity| lints.iter().filter(|it| it.severity == severity).map(|it| it.message.clone()).collect();
    let mut checked = Checked {
        failures: messages(Severity::Failure),
        warnings: messages(Severity::Warning),
        omissions: omissions(scenario).collect(),
        ..Checked::default()
    };
    if scenario.settled_rulings().is_err() {
        // That is among the failures, and leaves no fight to test.
        return Ok(Task::new(|_| async { checked }));
    }
    let plan = Arc::new(Plan::new(scenario)?);
    Ok(Task::new(|slot| async move {
        let measurer = Measurer { slot: &slot, seed: plan.scenario.seed, plan };
        let claims = Claim::all_of(&measurer.plan.scenario);
        if !claims.is_empty() {
            slot.stage(0.9);
            let is_clear =
                |measurement: &Measurement| claims.iter().all(|claim| claim.is_settled(measurement));
            let measurement = measurer.measure_until(&[], MOST_WORK, is_clear).await;
            checked.expectations.extend(claims.iter().map(|claim| claim.verdict(&measurement)));
        }
        for expectation in &measurer.plan.scenario.expect {
            if let Some(name) = &expectation.cannot_die {
                checked.expectations.extend(judge_safety(&measurer, name).await);
            }
        }
        checked
    }))
}

impl Verdict {
    /// What was found, with a caution where it is close.
    pub fn account(&self) -> String {
        format!("{}{}", self.found, if self.close { ", too close to be sure" } else { "" })
    }
}

impl Tool for Task<Checked> {
    fn findings(&self) -> Findings {
        let Some(checked) = self.result() else { return Findings::default() };
        let row = |label: &str, text: String, tone| TableRow {
            cells: vec![TableCell::text(label), TableCell::text(text)],
            tone,
            part: None,
        };
        let verdicts = checked.expectations.iter().map(|verdict| {
            let (label, tone) = if verdict.passed { ("ok", Tone::Good) } else { ("failed", Tone::Bad) };
            row(label, format!("{}: {}", verdict.expected, verdict.account()), tone)
        });
        let failures = checked.failures.iter().map(|failure| row("failed", failure.clone(), Tone::Bad));
        let warnings = checked.warnings.iter().map(|warning| row("warning", warning.clone(), Tone::Plain));
        let (headline, tone) = match checked.passed() {
            true if checked.expectations.is_empty() => ("The scenario expects nothing yet.", Tone::Plain),
            true => ("Every expectation holds.", Tone::Good),
            false => ("The check failed.", Tone::Bad),
        };
        Findings {
            headline: headline.to_owned(),
            tone,
            rows: failures.chain(verdicts).chain(warnings).collect(),
            notes: checked.omissions.clone(),
            ..Findings::default()
        }
    }
}
