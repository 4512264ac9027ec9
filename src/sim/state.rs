//! What belongs to a fight as a whole: its clock, its roster, its dice and its log.

use std::ops::{Deref, Index, IndexMut};
use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::agenda::{Agenda, Alarm, Beat};
use super::plan::{Blueprint, BlueprintId, Plan};
use super::triggers::Moments;
use super::{Detail, Event, EventKind, NameId, Outcome, Presence, Tally, Who};
use crate::content::model::FighterId;
use crate::rules::dice::{Rolled, Stream};
use crate::rules::modifiers::Modifiers;
use crate::rules::units::Millis;
use crate::rules::working::Step;

/// The plan that every fight in the World plays.
#[derive(Resource)]
pub(super) struct SharedPlan(pub Arc<Plan>);

impl Deref for SharedPlan {
    type Target = Plan;

    #[inline]
    fn deref(&self) -> &Plan {
        &self.0
    }
}

/// A fighter in one of the World's fights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Actor {
    pub entity: Entity,
    /// Its row in the table of components.
    pub row: u32,
    pub slot: u16,
    pub who: Who,
}

/// The World's fights, one to a slot. Indexing by an [`Actor`] gives its fight.
#[derive(Resource)]
pub(super) struct Fights(pub Vec<FightState>);

impl Fights {
    pub fn running(&mut self) -> impl Iterator<Item = &mut FightState> {
        self.0.iter_mut().filter(|fight| fight.running)
    }
}

impl Index<Actor> for Fights {
    type Output = FightState;

    #[inline]
    fn index(&self, actor: Actor) -> &FightState {
        &self.0[actor.slot as usize]
    }
}

impl IndexMut<Actor> for Fights {
    #[inline]
    fn index_mut(&mut self, actor: Actor) -> &mut FightState {
        &mut self.0[actor.slot as usize]
    }
}

/// A fighter's place in a fight: what other fighters' systems need without looking up its entity.
#[derive(Debug)]
// Declared order: one cache line for picking an attack, and then one with the dice and the first totals.
#[repr(C, align(64))]
pub(super) struct Seat {
    pub entity: Entity,
    pub presence: Presence,
    pub id: FighterId,
    pub blueprint: BlueprintId,
    pub target: Option<Who>,
    /// The moments at which it has a trigger.
    pub reacts: Moments,
    /// The beat on which it attacks.
    pub beat: Beat,
    /// It has an enemy, so its timers run.
    pub engaged: bool,
    /// It has landed a hit in this turn.
    pub has_landed: bool,
    /// It is in the queue to have its stats derived again.
    pub stale: bool,
    /// What it does to its target's stats.
    pub imposes: Option<Box<Modifiers>>,
    pub stream: Stream,
    pub tally: Tally,
    /// A dragon's AGI and tie-breaking die.
    pub initiative: Option<(i64, i64)>,
    /// The times at which it left the field, less those at which it came.
    stood: Millis,
}

impl Seat {
    fn new(entity: Entity, who: Who, plan: &Plan, (seed, number): (u64, u64), tally: Tally) -> Self {
        let fighter = &plan.fighters[who.index()];
        let id = fighter.id;
        Self {
            entity,
            id,
            blueprint: fighter.blueprint,
            presence: if fighter.added_by.is_some() { Presence::Absent } else { Presence::Waiting },
            stream: stream(seed, number, id),
            target: None,
            beat: Beat::default(),
            engaged: false,
            has_landed: false,
            stale: false,
            reacts: Moments::default(),
            imposes: None,
            initiative: None,
            stood: Millis::ZERO,
            tally,
        }
    }
}

fn stream(seed: u64, number: u64, id: FighterId) -> Stream {
    Stream::new(seed, number, u64::from(id.team) << u16::BITS | u64::from(id.place))
}

/// A fighter at 0 hitpoints, and who brought it there with what.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fall {
    pub who: Who,
    pub killer: Option<(Who, NameId)>,
}

/// Stands for the working of an event that has yet to be logged, in this beat. Strikes and wounds carry
/// this and not the steps, so that they are small and have nothing to drop.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Draft(Option<u32>);

impl Draft {
    #[cold]
    fn open<'a>(&mut self, drafts: &'a mut Vec<Vec<Step>>) -> &'a mut Vec<Step> {
        let place = *self.0.get_or_insert_with(|| {
            drafts.push(Vec::new());
            drafts.len() as u32 - 1
        });
        &mut drafts[place as usize]
    }
}

/// Evaluates `$formula` with a fighter's dice, as [`FightState::dice`] gives them.
///
/// It is for the steps that every attack takes. It compiles them a second time without their working, whose
/// terms would otherwise be kept in memory whether or not anyone reads them.
macro_rules! with_dice {
    ($fight:expr, $who:expr, $working:expr, |$dice:ident| $formula:expr) => {
        if $fight.detail == $crate::sim::Detail::Working {
            std::hint::cold_path();
            let $dice = &mut $fight.dice($who, $working);
            $formula
        } else {
            let $dice = &mut $fight.quiet_dice($who);
            $formula
        }
    };
}
pub(super) use with_dice;

/// One fight, as it stands or as it ended.
#[derive(Debug)]
// Declared order: every system reads the first cache line.
#[repr(C, align(64))]
pub struct FightState {
    seats: Vec<Seat>,
    slot: u16,
    pub(super) running: bool,
    /// Someone came or went, so who has an enemy and who has won must be looked at again.
    pub(super) roster_changed: bool,
    pub(super) verdict_stale: bool,
    pub(super) initiative_stale: bool,
    pub(super) has_melvor_player: bool,
    /// Whether anyone has had `enemy_modifiers`.
    pub(super) has_impositions: bool,
    pub(super) detail: Detail,
    /// Those who die when this instant ends.
    pub(super) falling: Vec<Fall>,
    pub(super) agenda: Agenda,
    /// Those with hitpoints left, in the order of their ids, so that each team is one run.
    pub(super) standing: Vec<(FighterId, Who)>,
    /// The place of the plan's first edit that has not been made.
    pub(super) next_edit: usize,
    pub(super) events: Vec<Event>,
    /// The working of this beat's events that are not logged yet, by [`Draft`].
    drafts: Vec<Vec<Step>>,
    pub(super) outcome: Option<Outcome>,
    number: u64,
    /// The seed and the fight's number from which its dice come.
    pub(super) dice_origin: (u64, u64),
}

impl FightState {
    /// An idle slot, with an entity for each of the plan's fighters.
    pub(super) fn new(slot: u16, plan: &Plan, entities: impl Iterator<Item = Entity>) -> Self {
        let seats = plan
            .roster()
            .zip(entities)
            .map(|(who, entity)| Seat::new(entity, who, plan, (0, 0), Tally::default()));
        Self {
            agenda: Agenda::default(),
            seats: seats.collect(),
            slot,
            running: false,
            roster_changed: false,
            verdict_stale: false,
            initiative_stale: false,
            has_melvor_player: false,
            has_impositions: false,
            detail: Detail::Totals,
            standing: Vec::new(),
            falling: Vec::new(),
            next_edit: 0,
            events: Vec::new(),
            drafts: Vec::new(),
            outcome: None,
            number: 0,
            dice_origin: (0, 0),
        }
    }

    /// Starts a fight in this slot. Each fighter's components are reset when it arrives.
    pub(super) fn start(&mut self, plan: &Plan, seed: u64, number: u64) {
        self.agenda.restart(plan.time_limit);
        for (who, seat) in plan.roster().zip(&mut self.seats) {
            let mut tally = std::mem::take(&mut seat.tally);
            tally.clear();
            *seat = Seat::new(seat.entity, who, plan, (seed, number), tally);
            if seat.presence == Presence::Waiting && plan.fighters[who.index()].wave == 0 {
                self.agenda.set(Millis::ZERO, Alarm::Arrival, who);
            }
        }
        if let Some(first) = plan.edits.first() {
            self.agenda.set(first.at, Alarm::Edit, Who::default());
        }
        self.standing.clear();
        self.falling.clear();
        self.events.clear();
        (self.running, self.outcome, self.number, self.next_edit) = (true, None, number, 0);
        (self.has_melvor_player, self.has_impositions, self.dice_origin) = (false, false, (seed, number));
    }

    /// Gives everyone the dice with which they start another fight.
    pub(super) fn take_dice(&mut self, seed: u64, number: u64) {
        self.seats.iter_mut().for_each(|seat| seat.stream = stream(seed, number, seat.id));
        self.dice_origin = (seed, number);
    }

    /// Which fight of its seed it is.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The time of the last instant played. Once it is over, its length.
    #[inline]
    pub fn now(&self) -> Millis {
        self.agenda.now
    }

    /// The timers that it has set so far, which is about what it has cost to play.
    pub fn work(&self) -> u64 {
        self.agenda.count
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Its log, if anyone listens.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn tally(&self, who: Who) -> &Tally {
        &self.seat(who).tally
    }

    #[inline]
    /// How long a fighter has been on the field: not before its wave, nor while it was dead.
    pub fn time_on_field(&self, who: Who) -> Millis {
        self.seat(who).stood + if self.is_standing(who) { self.now() } else { Millis::ZERO }
    }

    pub fn presence(&self, who: Who) -> Presence {
        self.seat(who).presence
    }

    #[inline]
    pub(super) fn is_standing(&self, who: Who) -> bool {
        matches!(self.presence(who), Presence::Standing)
    }

    /// Whether it is standing, or has fallen in this very instant.
    #[inline]
    pub(super) fn is_on_field(&self, who: Who) -> bool {
        matches!(self.presence(who), Presence::Standing | Presence::Falling)
    }

    #[inline]
    pub(super) fn seat(&self, who: Who) -> &Seat {
        &self.seats[who.index()]
    }

    #[inline]
    pub(super) fn seat_mut(&mut self, who: Who) -> &mut Seat {
        &mut self.seats[who.index()]
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = (Who, &Seat)> + Clone {
        (0..).map(Who).zip(&self.seats)
    }

    #[inline]
    pub(super) fn tally_mut(&mut self, who: Who) -> &mut Tally {
        &mut self.seat_mut(who).tally
    }

    #[inline]
    pub(super) fn actor(&self, who: Who) -> Actor {
        let row = u32::from(self.slot) * self.seats.len() as u32 + u32::from(who.0);
        Actor { entity: self.seat(who).entity, row, slot: self.slot, who }
    }

    #[inline]
    pub(super) fn blueprint<'p>(&self, who: Who, plan: &'p Plan) -> &'p Blueprint {
        &plan.blueprints[self.seat(who).blueprint]
    }

    /// A fighter's dice, which write to `working` if anyone will read it.
    #[inline]
    pub(super) fn dice(&mut self, who: Who, working: &mut Draft) -> Rolled<'_, Option<&mut Vec<Step>>> {
        let record = (self.detail == Detail::Working).then(|| working.open(&mut self.drafts));
        self.seats[who.index()].stream.dice(record)
    }

    /// Forgets the last beat's drafts.
    #[inline]
    pub(super) fn clear_drafts(&mut self) {
        if self.detail == Detail::Working {
            self.drafts.clear();
        }
    }

    /// A fighter's dice, for a throw that no event explains.
    #[inline]
    pub(super) fn quiet_dice(&mut self, who: Who) -> Rolled<'_> {
        self.seat_mut(who).stream.dice(())
    }

    #[inline]
    pub(super) fn log(&mut self, kind: impl FnOnce() -> EventKind) {
        self.log_with(Draft::default(), kind);
    }

    /// Logs an event, and moves `working` into it.
    #[inline]
    pub(super) fn log_with(&mut self, working: Draft, kind: impl FnOnce() -> EventKind) {
        if self.detail != Detail::Totals {
            self.record(working, kind());
        }
    }

    #[cold]
    fn record(&mut self, working: Draft, kind: EventKind) {
        let working = working.0.map(|place| std::mem::take(&mut self.drafts[place as usize]));
        self.events.push(Event { time: self.now(), kind, working: working.unwrap_or_default() });
    }

    pub(super) fn stand(&mut self, who: Who) {
        let entry = (self.seat(who).id, who);
        let place = self.standing.partition_point(|&other| other < entry);
        self.standing.insert(place, entry);
        self.seat_mut(who).stood.0 -= self.now().0;
        self.seat_mut(who).presence = Presence::Standing;
        (self.roster_changed, self.verdict_stale) = (true, true);
    }

    /// Takes a fighter off its feet, so that nobody picks it as a target.
    pub(super) fn unseat(&mut self, who: Who, presence: Presence) {
        if let Ok(place) = self.standing.binary_search(&(self.seat(who).id, who)) {
            self.standing.remove(place);
            self.seat_mut(who).stood.0 += self.now().0;
        }
        self.seat_mut(who).presence = presence;
    }

    pub(super) fn fall(&mut self, fall: Fall) {
        self.unseat(fall.who, Presence::Falling);
        self.falling.push(fall);
    }
}
