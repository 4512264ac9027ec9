//! Active statuses: their stacks, their turns and timers, and their damage over time.

use bevy_ecs::prelude::*;

use super::agenda::{Alarm, Ringing};
use super::health::Health;
use super::pending::Pending;
use super::plan::{Plan, ReactionId, StatusId, StatusRule};
use super::stacks::{Stack, Stacks};
use super::state::{Draft, FightState, Fights, SharedPlan};
use super::stats::Stats;
use super::triggers::Firing;
use super::wounds::Wound;
use super::{Cause, Entry, EventKind, Healing, NameId, StatusView, Who};
use crate::content::model::{Pace, When};
use crate::rules::dice::Dice;
use crate::rules::dragon::break_free;
use crate::rules::modifiers::Modifiers;
use crate::rules::sheet::Sheet;
use crate::rules::units::{Hitpoints, Millis, Seconds};
use crate::rules::working::{Working, shown};

#[derive(Component, Debug, Default)]
pub(super) struct Statuses {
    active: Vec<Active>,
    /// Stat points that have not come back, under the ruling that they do not.
    scars: f64,
}

/// A status on its bearer.
#[derive(Clone, Debug)]
pub(super) struct Active {
    stacks: Stacks,
    since: Millis,
    /// The bearer's turns since it landed.
    turns: u32,
    /// The value of `turns` at which it ends.
    last_turn: Option<u32>,
    ends: Option<Millis>,
    next_stack: Option<Millis>,
    ticks: Option<Schedule>,
    /// It has had its last tick, and ends once that has landed.
    spent: Option<Ending>,
}

#[derive(Clone, Copy, Debug)]
struct Schedule {
    next: Millis,
    left: u32,
}

/// A status that has got past its bearer's defences.
pub(super) struct Landing {
    pub stack: Stack,
    /// The turn that is running does not count towards it.
    pub skips_a_turn: bool,
    pub working: Draft,
}

/// Why a status ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// Its time is up. Only this fires its `Ended` triggers.
    RanOut,
    BrokeFree,
    Cleared,
    /// With its bearer's death or the fight, which the log says already.
    Unsaid,
}

impl Statuses {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.active.is_empty()
    }

    pub fn changes_nothing(&self) -> bool {
        self.is_empty() && self.scars == 0.0
    }

    fn rules<'a>(&'a self, plan: &'a Plan) -> impl Iterator<Item = (&'a Active, &'a StatusRule)> {
        self.active.iter().map(|active| (active, &plan.statuses[active.id()]))
    }

    pub fn has(&self, name: NameId, plan: &Plan) -> bool {
        self.rules(plan).any(|(_, rule)| rule.name == name)
    }

    pub fn turns_left(&self, name: NameId, plan: &Plan) -> u32 {
        self.rules(plan).find(|(_, rule)| rule.name == name).map_or(0, |(active, _)| active.turns_left())
    }

    /// For each ailment, whether it has it.
    pub fn ailments(&self, plan: &Plan) -> [bool; 4] {
        let mut has = [false; 4];
        self.rules(plan)
            .filter_map(|(_, rule)| rule.status.kind.ailment())
            .for_each(|it| has[it as usize] = true);
        has
    }

    /// The name of a status that keeps it from attacking.
    #[inline]
    pub fn disabled_by(&self, plan: &Plan) -> Option<NameId> {
        self.rules(plan).find(|(_, rule)| rule.status.kind.is_disabling()).map(|(_, rule)| rule.name)
    }

    pub fn pause_timer(&self, plan: &Plan) -> bool {
        self.rules(plan).any(|(_, rule)| rule.status.pauses_timer())
    }

    /// The name of an active status that holds the place of this one, and is not simply the same again.
    pub fn rival_of(&self, id: StatusId, plan: &Plan) -> Option<NameId> {
        let new = &plan.statuses[id];
        let is_rival = |rule: &&StatusRule| {
            (rule.name == new.name || rule.status.kind.excludes(new.status.kind)) && rule.status != new.status
        };
        self.rules(plan).map(|(_, rule)| rule).find(is_rival).map(|rule| rule.name)
    }

    pub fn add_modifiers_to(&self, sum: &mut Modifiers, plan: &Plan) {
        for (stack, count) in self.active.iter().flat_map(|active| active.stacks.iter()) {
            sum.add(&plan.statuses[stack.status].status.modifiers, count.into());
        }
        sum.all_stats += self.scars;
    }

    pub fn reactions<'a>(&'a self, plan: &'a Plan) -> impl Iterator<Item = &'a ReactionId> {
        self.rules(plan).flat_map(|(_, rule)| &rule.reactions)
    }

    pub fn reactions_with_sources<'a>(&'a self, plan: &'a Plan) -> impl Iterator<Item = (ReactionId, Who)> {
        self.rules(plan)
            .flat_map(|(active, rule)| rule.reactions.iter().map(|&reaction| (reaction, active.source())))
    }

    pub fn views(&self, plan: &Plan) -> Vec<StatusView> {
        let view = |(active, rule): (&Active, &StatusRule)| {
            let period = rule.status.over_time.as_ref().map_or(0, |over_time| over_time.every.millis().0);
            let last_tick = active.ticks.map(|ticks| ticks.next + Millis(period * i64::from(ticks.left - 1)));
            StatusView {
                name: rule.name,
                kind: rule.status.kind,
                source: active.source(),
                stacks: active.stacks.count(),
                turns_left: active.last_turn.map(|last| last - active.turns),
                ends: active.ends.or(last_tick),
            }
        };
        self.rules(plan).map(view).collect()
    }

    /// Whether it can land, or gain a stack or turns. Landing again never refreshes a status.
    pub fn has_room_for(&self, id: StatusId, plan: &Plan) -> bool {
        let new = &plan.statuses[id];
        self.rules(plan).all(|(active, rule)| match rule.name == new.name {
            true => {
                rule.status.builds_up.is_none() && active.stacks.count() < rule.status.max_stacks
                    || new.status.max_turns.is_some_and(|most| active.turns_left() < most)
            }
            false => {
                !rule.status.kind.excludes(new.status.kind)
                    && !rule.status.immune_to.contains(&new.status.kind)
            }
        })
    }

    pub fn land(
        &mut self,
        landing: Landing,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        let StatusRule { name, status, .. } = &plan.statuses[landing.stack.status];
        if let Some(active) = self.active.iter_mut().find(|active| plan.statuses[active.id()].name == *name) {
            if let Some((turns, most)) = status.turns.zip(status.max_turns) {
                active.set_turns_left((active.turns_left() + turns).min(most).max(active.turns_left()));
            }
            if active.stacks.count() < plan.statuses[active.id()].status.max_stacks {
                active.stacks.add(landing.stack);
                active.announce(landing.stack.source, landing.working, fight, who, plan, pending);
            }
            return;
        }
        let since = fight.now();
        let mut alarm = |after: Seconds| fight.agenda.set(since + after.millis(), Alarm::Status, who);
        let active = Active {
            stacks: Stacks::new(landing.stack, status.builds_up.is_none().into()),
            since,
            turns: 0,
            last_turn: status.turns.map(|turns| turns + u32::from(landing.skips_a_turn)),
            ends: status.seconds.map(&mut alarm),
            next_stack: match status.builds_up {
                Some(Pace::Seconds(period)) => Some(alarm(period)),
                _ => None,
            },
            ticks: (status.over_time.as_ref())
                .map(|over_time| Schedule { next: alarm(over_time.every), left: over_time.ticks }),
            spent: None,
        };
        active.announce(landing.stack.source, landing.working, fight, who, plan, pending);
        active.fire(|when| when == When::Landed, fight, who, plan, pending);
        self.active.push(active);
    }

    /// Counts one of the bearer's turns: it may break free, gain a stack, or see a status run out.
    pub fn count_turn(
        &mut self,
        sheet: &Sheet,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        self.update(fight, who, plan, pending, |active, rule, fight, pending| {
            if rule.status.counts_source_turns {
                return None;
            }
            active.turns = active.turns.saturating_add(1);
            let turns = active.turns;
            let is_due = |every| turns.is_multiple_of(every);
            active.fire(
                |when| matches!(when, When::Turns(every) if is_due(every)),
                fight,
                who,
                plan,
                pending,
            );
            if rule.status.breakable
                && break_free(sheet.dragon_stats(), &plan.rulings, &mut fight.quiet_dice(who))
            {
                return Some(Ending::BrokeFree);
            }
            if matches!(rule.status.builds_up, Some(Pace::Turns(every)) if is_due(every)) {
                active.set_stacks(active.stacks.count() + 1, fight, who, plan, pending);
            }
            (active.last_turn == Some(active.turns)).then_some(Ending::RanOut)
        });
    }

    /// Counts a turn of `source` towards the statuses that it gave and that go by its turns.
    pub fn count_turn_of_source(
        &mut self,
        source: Who,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        self.update(fight, who, plan, pending, |active, rule, _, _| {
            let counts = rule.status.counts_source_turns && active.source() == source;
            active.turns = active.turns.saturating_add(counts.into());
            (counts && active.last_turn == Some(active.turns)).then_some(Ending::RanOut)
        });
    }

    /// What is counted in turns, or has no end of its own, ends when its bearer has no enemy left.
    /// What runs on a clock, such as a burn, runs on.
    pub fn end_with_encounter(
        &mut self,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        let ending = |active: &Active, _: &_| {
            (active.ends.is_none() && active.ticks.is_none()).then_some(Ending::Cleared)
        };
        self.end_where(ending, fight, who, plan, pending);
    }

    /// Ends each status for which `ending` gives a reason.
    pub fn end_where(
        &mut self,
        ending: impl Fn(&Active, &StatusRule) -> Option<Ending>,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        self.update(fight, who, plan, pending, |active, rule, _, _| ending(active, rule));
    }

    /// Runs `change` on each status, and ends those for which it gives a reason.
    pub fn update(
        &mut self,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
        mut change: impl FnMut(&mut Active, &StatusRule, &mut FightState, &mut Pending) -> Option<Ending>,
    ) {
        self.active.retain_mut(|active| {
            let rule = &plan.statuses[active.id()];
            let Some(ending) = change(active, rule, fight, pending) else { return true };
            if rule.status.breakable && !plan.rulings.stats_return {
                self.scars += rule.status.modifiers.all_stats * f64::from(active.stacks.count());
            }
            active.count_uptime(fight, who, plan);
            pending.mark_stale(fight, who);
            if ending != Ending::Unsaid {
                let broke_free = ending == Ending::BrokeFree;
                fight.log(|| EventKind::StatusEnd {
                    who,
                    name: rule.name,
                    kind: rule.status.kind,
                    broke_free,
                });
            }
            if ending == Ending::RanOut {
                active.fire(|when| when == When::Ended, fight, who, plan, pending);
            }
            false
        });
    }

    /// Adds the time of what is still active to the totals, when the fight is over.
    pub fn count_uptime(&self, fight: &mut FightState, who: Who, plan: &Plan) {
        self.active.iter().for_each(|active| active.count_uptime(fight, who, plan));
    }
}

impl Active {
    fn id(&self) -> StatusId {
        self.stacks.first.status
    }

    pub fn source(&self) -> Who {
        self.stacks.first.source
    }

    pub fn set_stacks(
        &mut self,
        stacks: u32,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        let stacks = stacks.min(plan.statuses[self.id()].status.max_stacks);
        if self.stacks.count() != stacks {
            self.stacks.set_count(stacks);
            self.announce(self.source(), Draft::default(), fight, who, plan, pending);
        }
    }

    fn turns_left(&self) -> u32 {
        self.last_turn.map_or(0, |last| last.saturating_sub(self.turns))
    }

    pub fn set_turns_left(&mut self, turns: u32) {
        self.last_turn = Some(self.turns.saturating_add(turns));
    }

    fn announce(
        &self,
        source: Who,
        working: Draft,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        let StatusRule { name, status, .. } = &plan.statuses[self.id()];
        let stacks = self.stacks.count();
        pending.mark_stale(fight, who);
        fight.log_with(working, || EventKind::Status { who, source, name: *name, kind: status.kind, stacks });
    }

    fn fire(
        &self,
        is_now: impl Fn(When) -> bool,
        fight: &FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        let due = plan.statuses[self.id()]
            .reactions
            .iter()
            .filter(|&&reaction| is_now(plan.reactions[reaction].when));
        let firing = |&reaction| Firing {
            author: self.source(),
            ..Firing::new(fight.actor(who), reaction, Some(self.source()))
        };
        pending.firings.extend(due.map(firing));
    }

    fn count_uptime(&self, fight: &mut FightState, who: Who, plan: &Plan) {
        let uptime = fight.now() - self.since;
        fight.tally_mut(who).enter(Entry::Uptime(plan.statuses[self.id()].name), uptime.0);
    }
}

/// Deals each tick of damage over time that is due, adds stacks that come by the clock, and ends what
/// has had its time.
pub(super) fn tick_statuses(
    (ringing, plan): (Res<Ringing>, Res<SharedPlan>),
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    mut bearers: Query<(&mut Statuses, &mut Health)>,
    stats: Query<&Stats>,
) -> Result {
    for &actor in ringing.of(Alarm::Status) {
        let (fight, who) = (&mut fights[actor], actor.who);
        if !fight.is_standing(who) {
            continue;
        }
        let (now, bearer) = (fight.now(), stats.get(actor.entity)?);
        let (mut statuses, mut health) = bearers.get_mut(actor.entity)?;
        statuses.update(fight, who, &plan, &mut pending, |active, rule, fight, pending| {
            let status = &rule.status;
            if let Some(Pace::Seconds(period)) = status.builds_up.filter(|_| active.next_stack == Some(now)) {
                active.next_stack = Some(fight.agenda.set(now + period.millis(), Alarm::Status, who));
                active.set_stacks(active.stacks.count() + 1, fight, who, &plan, pending);
            }
            let has_had_its_time = (active.ends == Some(now)).then_some(Ending::RanOut);
            let (Some(ticks), Some(over_time)) =
                (active.ticks.as_mut().filter(|ticks| ticks.next == now), &status.over_time)
            else {
                return has_had_its_time;
            };
            ticks.left -= 1;
            for tick in ticks_by_source(&active.stacks, over_time.ticks - ticks.left, fight, &plan) {
                let Tick { source, heals, hits_barrier, amount, working } = tick;
                if heals {
                    health.heal(amount, Healing::Effect(rule.name), fight, who, pending);
                } else if amount > 0 {
                    let dealer = stats.get(fight.seat(source).entity).ok();
                    pending.wounds.push(Wound {
                        against_barrier: if hits_barrier { amount } else { 0 },
                        lifesteal: dealer
                            .map(|dealer| status.kind.lifesteal(&dealer.modifiers))
                            .unwrap_or_default(),
                        ..Wound::plain(source, actor, amount, Cause::Tick(status.kind), rule.name, working)
                    });
                }
            }
            active.spent = if ticks.left == 0 {
                Some(Ending::RanOut)
            } else if fight.quiet_dice(who).chance("ignore", status.kind.ignore_chance(&bearer.modifiers)) {
                Some(Ending::BrokeFree)
            } else {
                ticks.next = fight.agenda.set(now + over_time.every.millis(), Alarm::Status, who);
                has_had_its_time
            };
            None
        });
    }
    Ok(())
}

/// What one source's stacks of a status come to in one tick.
struct Tick {
    source: Who,
    heals: bool,
    hits_barrier: bool,
    amount: Hitpoints,
    working: Draft,
}

fn ticks_by_source(stacks: &Stacks, number: u32, fight: &mut FightState, plan: &Plan) -> Vec<Tick> {
    let mut ticks: Vec<Tick> = Vec::new();
    for (Stack { status, source, ticks: fixed }, count) in stacks.iter() {
        let Some((fixed, over_time)) = fixed.zip(plan.statuses[status].status.over_time.as_ref()) else {
            continue;
        };
        let (heals, hits_barrier) = (over_time.heals, over_time.hits_barrier);
        let is_alike =
            |tick: &Tick| (tick.source, tick.heals, tick.hits_barrier) == (source, heals, hits_barrier);
        let place = ticks.iter().position(is_alike).unwrap_or_else(|| {
            ticks.push(Tick { source, heals, hits_barrier, amount: 0, working: Draft::default() });
            ticks.len() - 1
        });
        let Tick { amount, working, .. } = &mut ticks[place];
        let (each, before, dice) = (fixed.at(number), *amount, &mut fight.dice(source, working));
        let own = shown!(
            dice,
            "tick",
            each * i64::from(count),
            "{each} as fixed when it landed × {count} in stacks"
        );
        *amount =
            if before == 0 { own } else { shown!(dice, "all stacks", before + own, "{before} + {own}") };
    }
    ticks
}

/// Ends the statuses whose last tick has landed.
pub(super) fn end_after_last_tick(
    (ringing, plan): (Res<Ringing>, Res<SharedPlan>),
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    mut bearers: Query<&mut Statuses>,
) -> Result {
    for &actor in ringing.of(Alarm::Status) {
        let mut statuses = bearers.get_mut(actor.entity)?;
        statuses.end_where(|active, _| active.spent, &mut fights[actor], actor.who, &plan, &mut pending);
    }
    Ok(())
}
