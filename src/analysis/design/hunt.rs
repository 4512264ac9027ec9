//! `matrix --hero`: what one hero earns from each monster, and which are safe to leave running.

use super::chart::{Chart, Drawing, Mark};
use super::league::Entrants;
use super::survey::{Study, Survey};
use super::task::Desk;
use super::{DesignError, Digest, Entry, Measure, Reading, Row, Showing, Tone, Tool};
use crate::analysis::survival::{Doubt, cannot_die};
use crate::analysis::text::time;
use crate::analysis::{Enough, incomplete_notes};
use crate::content::Scenario;
use crate::rules::units::Seconds;

/// How long the hero is left running, unless the user says.
pub const NIGHT: Seconds = Seconds(8.0 * 3_600.0);
/// About thirty nights of a hero that lives through them.
pub const USUAL: Enough = Enough::fights(1_000).or_work(750_000);
/// Melvor's wait for the next monster, for those whose files give none.
const RESPAWN: Seconds = Seconds(3.0);
const MOST_BARS: usize = 20;

/// The figures of a hunt, in the order in which they are shown.
pub const MEASURES: [Measure; 4] =
    [Measure::KillsPerHour, Measure::XpPerHour, Measure::GoldPerHour, Measure::FoodPerKill];

/// One hero against each monster in turn, which keeps coming back.
pub struct Hunt {
    entrants: Entrants,
    hours: Seconds,
    /// What the monsters are ranked by.
    measure: Measure,
    enough: Enough,
}

/// What came of farming one monster.
#[derive(Clone, Debug, PartialEq)]
pub struct Haul {
    pub reading: Reading,
    /// Why there is no proof that the hero cannot die, unless there is one.
    pub doubt: Option<Doubt>,
    pub is_incomplete: bool,
}

/// Whether the hero can be left running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    CannotDie,
    /// There is no proof, though it never died in the sample.
    Unproven,
    Dies,
}

impl Safety {
    /// What JSON and CSV call it.
    pub fn key(self) -> &'static str {
        match self {
            Self::CannotDie => "cannot_die",
            Self::Unproven => "unproven",
            Self::Dies => "dies",
        }
    }
}

impl Haul {
    pub fn safety(&self) -> Safety {
        match self.doubt {
            _ if self.reading.terms.deaths.value > 0.0 => Safety::Dies,
            Some(_) => Safety::Unproven,
            None => Safety::CannotDie,
        }
    }

    fn row(&self, part: usize, monster: &str) -> Row {
        let risk = Measure::WinRate.describe(self.reading.terms.deaths);
        let (safety, tone) = match self.safety() {
            Safety::CannotDie => ("safe: cannot die".to_owned(), Tone::Good),
            Safety::Unproven => (format!("unproven: deaths {risk}"), Tone::Plain),
            Safety::Dies => (format!("dies: {risk}"), Tone::Bad),
        };
        let brief = |measure| match self.reading.get(measure) {
            Some(it) => Entry::number(it.amount(), it.value),
            None => Entry::figure(measure, None),
        };
        let lasts = self.reading.get(Measure::Duration).unwrap_or_default().value;
        let danger = f64::from(self.safety() as u8) + self.reading.terms.deaths.value;
        let name = format!("{monster}{}", if self.is_incomplete { " (incomplete)" } else { "" });
        let last = [Entry::number(time(lasts), lasts), Entry::number(safety, danger)];
        let entries = [Entry::text(name)].into_iter().chain(MEASURES.map(brief)).chain(last).collect();
        Row { entries, tone, part: Some(part) }
    }
}

impl Hunt {
    /// The first team of `scenario` is the hero, and each other is a monster. A run ends at the time limit, or
    /// when the hero dies.
    pub fn start(
        mut scenario: Scenario,
        measure: Measure,
        enough: Enough,
    ) -> Result<Survey<Self>, DesignError> {
        for monster in scenario.teams.iter_mut().skip(1).flat_map(|team| &mut team.members) {
            monster.respawn.get_or_insert(RESPAWN);
        }
        let hours = scenario.time_limit;
        Ok(Survey::of(Self { entrants: Entrants::of(scenario)?, hours, measure, enough }))
    }

    pub fn hero(&self) -> &str {
        &self.entrants.names[0]
    }

    pub fn monster(&self, part: usize) -> &str {
        &self.entrants.names[part + 1]
    }
}

impl Study for Hunt {
    type Finding = Result<Haul, DesignError>;

    fn parts(&self) -> usize {
        self.entrants.teams.len() - 1
    }

    async fn examine(&self, part: usize, desk: &Desk) -> Self::Finding {
        let gauge = self.entrants.gauge(desk, [0, part + 1])?;
        let plan = &gauge.plan;
        let mut heroes = plan.roster().filter(|who| plan.fighters[who.index()].id.team == 0);
        let doubt = heroes.find_map(|who| cannot_die(plan, who).err());
        let is_incomplete = !incomplete_notes(&plan.scenario).is_empty();
        Ok(Haul { reading: gauge.read(&MEASURES, self.enough).await, doubt, is_incomplete })
    }
}

impl Survey<Hunt> {
    /// The monsters that have been farmed: the safe ones first, and among equals the most rewarding.
    pub fn hauls(&self) -> Vec<(usize, &Haul)> {
        let measure = self.study().measure;
        let sign = if measure == Measure::FoodPerKill { 1.0 } else { -1.0 };
        let cost = |haul: &Haul| haul.reading.get(measure).map_or(f64::INFINITY, |it| sign * it.value);
        let mut hauls: Vec<_> =
            self.findings().filter_map(|(part, it)| Some((part, it.as_ref().ok()?))).collect();
        hauls.sort_by(|(_, a), (_, b)| a.safety().cmp(&b.safety()).then(cost(a).total_cmp(&cost(b))));
        hauls
    }
}

impl Tool for Survey<Hunt> {
    fn digest(&self) -> Digest {
        let (hunt, hauls) = (self.study(), self.hauls());
        let bar = |&(part, haul): &(usize, &Haul)| {
            let warning = match haul.safety() {
                Safety::CannotDie => "",
                Safety::Unproven => " (unproven)",
                Safety::Dies => " (dies)",
            };
            let mark = Mark::new(hunt.measure, haul.reading.get(hunt.measure)?, Some(part));
            Some((format!("{}{warning}", hunt.monster(part)), mark))
        };
        let bars = hauls.iter().filter_map(bar).take(MOST_BARS).collect();
        let safe = hauls.iter().filter(|(_, haul)| haul.safety() == Safety::CannotDie).count();
        let limit = time(hunt.hours.0);
        let best = hauls.first().filter(|_| safe > 0).and_then(|&(part, haul)| {
            let figure = haul.reading.get(hunt.measure)?.amount();
            Some(format!(" The best is {}, at {figure} {}.", hunt.monster(part), hunt.measure.label()))
        });
        let verdict = format!("{safe} of {} are proven safe to leave running for {limit}.", hauls.len());
        let mut notes =
            vec![format!("A run ends if the hero dies, and its rates still count the whole {limit}.")];
        let refusals =
            self.findings().filter_map(|(part, it)| Some((hunt.monster(part), it.as_ref().err()?)));
        notes.extend(refusals.map(|(monster, refusal)| format!("{monster} cannot be fought: {refusal}.")));
        if hauls.iter().any(|(_, haul)| haul.is_incomplete) {
            notes.push("An incomplete file leaves out part of its original, so it is never safe.".to_owned());
        }
        let header = ["monster"].into_iter().chain(MEASURES.map(Measure::label)).chain(["lasts", "safety"]);
        Digest {
            verdict: Some(verdict + &best.unwrap_or_default()),
            headline: format!("{} against each monster for {limit}", hunt.hero()),
            chart: Chart::of(hunt.measure.quantity(), Drawing::Bars(bars)),
            header: header.map(String::from).collect(),
            rows: hauls.iter().map(|&(part, haul)| haul.row(part, hunt.monster(part))).collect(),
            notes,
            ..Digest::default()
        }
    }

    fn showing(&self, part: usize) -> Option<Showing> {
        Some(Showing::Another(Box::new(self.study().entrants.meeting([0, part + 1]))))
    }
}
