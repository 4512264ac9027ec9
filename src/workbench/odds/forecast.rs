//! The odds of the fight as it is being designed. They start afresh with each edit, and sharpen frame by frame.

use std::sync::Arc;
use std::time::Duration;

use super::win_chances::{ChancesAt, WinChances};
use crate::analysis::odds::{Chance, Effort, Milestone, Odds, OddsJob};
use crate::analysis::sampling::NotableFights;
use crate::analysis::{Enough, Job};
use crate::content::{FighterId, Scenario};
use crate::sim::Plan;
use crate::workbench::{Budget, Workbench, editing};

/// Until there is this much, the figures from before an edit say more than the new ones.
const WORTH_SHOWING: Enough = Enough::margin(0.1).or_work(50_000);
/// The most of a quick frame that it takes, and of a slow one.
const USUAL_ALLOWANCE: Duration = Duration::from_millis(8);
const LONGEST_ALLOWANCE: Duration = Duration::from_millis(40);
/// The members that figures are kept of.
const MOST_MEMBERS: usize = 24;

/// What one sample or one exact solution says. All of it is of one scenario.
#[derive(Clone, Debug)]
pub struct Figures {
    /// With a combatant for each member, and not for each copy.
    pub odds: Odds,
    /// The first copy of each of those members.
    pub members: Vec<FighterId>,
    pub notable: NotableFights,
}

impl Figures {
    fn of(maker: &OddsJob) -> Self {
        let (plan, members) = (maker.plan(), || maker.members().take(MOST_MEMBERS));
        Self {
            odds: maker.report_on(members()),
            members: members().map(|who| plan.fighters[who.index()].id).collect(),
            notable: NotableFights::new(plan, maker.totals()),
        }
    }
}

/// How a chance has moved since before the last edit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    pub before: Chance,
    pub by: f64,
    /// Whether it is more than the two samples could differ by luck.
    pub is_clear: bool,
}

/// The odds and the win chances along the timeline, as far as they are known.
#[derive(Default)]
pub struct Forecast {
    /// The workbench's counts of fights opened, steps of editing and revisions, when it was last looked at.
    seen: Option<(u64, u64, u64)>,
    maker: Option<OddsJob>,
    /// How far `maker` had got when `figures` were taken. `None` while they are of an earlier scenario.
    taken_at: Option<Milestone>,
    figures: Option<Figures>,
    before: Option<Odds>,
    win_chances: Option<WinChances>,
    is_timelines_turn: bool,
}

impl Forecast {
    pub fn figures(&self) -> Option<&Figures> {
        self.figures.as_ref()
    }

    /// The odds from before the last edit, or from before the drag that is going on.
    pub fn before(&self) -> Option<&Odds> {
        self.before.as_ref()
    }

    /// Of the outcome at this place in [`Odds::chances`], if the teams are as many as they were.
    pub fn shift(&self, outcome: usize) -> Option<Shift> {
        let (now, before) = (&self.figures.as_ref()?.odds.chances, &self.before.as_ref()?.chances);
        let (now, before) = (*now.get(outcome).filter(|_| now.len() == before.len())?, before[outcome]);
        let by = now.value() - before.value();
        Some(Shift { before, by, is_clear: by.abs() > now.margin().hypot(before.margin()) })
    }

    /// Whether the figures will still get sharper.
    pub fn is_sharpening(&self) -> bool {
        self.maker.as_ref().is_none_or(|maker| !maker.is_done())
    }

    /// How long it may work in a frame, after one that took `last_frame`. The first look is worth more.
    pub fn allowance(&self, last_frame: Duration) -> Duration {
        let share = if self.is_rough() { 2 } else { 5 };
        // Where frames are slow whatever it does, a little of each goes unnoticed.
        (last_frame / share).min((last_frame / 8).clamp(USUAL_ALLOWANCE, LONGEST_ALLOWANCE))
    }

    /// Whether it has yet to get within about two points.
    pub(in crate::workbench) fn is_rough(&self) -> bool {
        self.maker.as_ref().is_none_or(|maker| !maker.has_first_look())
    }

    /// Starts afresh, unless this is the scenario that it is working on.
    fn restart(&mut self, design: Arc<Plan>) {
        let is_same = self.maker.as_ref().is_some_and(|maker| {
            let known = &maker.plan().scenario;
            design.scenario == Scenario { fight: design.scenario.fight, ..known.clone() }
        });
        if !is_same {
            (self.maker, self.taken_at) = (Some(OddsJob::new(design, Effort::LIVE)), None);
        }
    }

    fn work(&mut self, budget: Budget) {
        let is_rough = self.is_rough();
        let Some(maker) = &mut self.maker else { return };
        // Once the odds are roughly known, they and the timeline's chances have a frame each in turn.
        self.is_timelines_turn = maker.is_done() || !is_rough && !self.is_timelines_turn;
        match self.win_chances.as_mut().filter(|win_chances| self.is_timelines_turn && win_chances.has_work())
        {
            Some(win_chances) => while win_chances.advance() && budget() {},
            None => while maker.advance() && budget() {},
        }
        let is_worth_showing = maker.has_first_look() || maker.has_played(WORTH_SHOWING);
        if is_worth_showing && self.taken_at != Some(maker.milestone()) {
            (self.figures, self.taken_at) = (Some(Figures::of(maker)), Some(maker.milestone()));
        }
    }
}

impl Workbench {
    pub fn forecast(&self) -> &Forecast {
        &self.forecast
    }

    /// Whether the forecast's figures are of another scenario than the present one.
    pub fn forecast_is_stale(&self) -> bool {
        self.forecast.taken_at.is_none() || self.forecast.seen.is_none_or(|(.., seen)| seen != self.revision)
    }

    /// The win chances along the fight that the timeline shows, once they are known.
    pub fn win_chances(&self) -> Option<&WinChances> {
        self.forecast.win_chances.as_ref().filter(|win_chances| win_chances.is_of(self.playback.plan()))
    }

    /// A team's chance to win from one of the timeline's points. It is certain at the fight's end, and where the
    /// odds prove it.
    pub fn chance_to_win(&self, chances: &ChancesAt, team: usize) -> Chance {
        let wins = chances.wins[team];
        let is_of_the_design = self.scenario().edits.is_empty() && !self.forecast_is_stale();
        match self.forecast.figures().and_then(|figures| figures.odds.chances.get(team)) {
            _ if chances.time == self.playback.curves().until => Chance::Proven(wins.count > 0),
            Some(&proven @ Chance::Proven(_)) if is_of_the_design => proven,
            _ => Chance::Sampled(wins),
        }
    }

    /// Does one frame's work on the forecast.
    pub fn advance_forecast(&mut self, budget: Budget) {
        let now = (self.opened, self.playback.branches(), self.revision);
        let seen = self.forecast.seen.replace(now);
        if seen != Some(now) {
            let design = match self.scenario().edits.is_empty() {
                true => Ok(self.playback.plan().clone()),
                false => editing::plan(&self.design()),
            };
            let forecast = &mut self.forecast;
            let last = forecast.taken_at.and(forecast.figures.as_ref()).map(|figures| figures.odds.clone());
            match design {
                Ok(design) => forecast.restart(design),
                Err(_) => (forecast.maker, forecast.taken_at) = (None, None),
            }
            if seen.is_none_or(|(opened, ..)| opened != now.0) {
                (forecast.figures, forecast.before, forecast.taken_at) = (None, None, None);
            } else if forecast.taken_at.is_none() && seen.is_some_and(|(_, steps, _)| steps != now.1) {
                forecast.before = last;
            }
        }
        let curves = self.playback.curves();
        if self.win_chances().is_none() {
            self.forecast.win_chances =
                curves.outcome.map(|_| WinChances::new(self.playback.plan().clone(), curves.until));
        }
        self.forecast.work(budget);
    }

    /// Plays a fight of the forecast's sample. That is one of the design, so the timeline's edits make way.
    pub fn play_sampled_fight(&mut self, number: u64) {
        if !self.scenario().edits.is_empty() {
            let design = self.design();
            self.end_gesture();
            let applied = self.revise("apply edits from the start", |scenario| *scenario = design);
            self.report(applied);
            self.tell("The timeline's edits made way, as the odds are of the design. Undo brings them back.");
        }
        self.play_fight(number);
    }
}
