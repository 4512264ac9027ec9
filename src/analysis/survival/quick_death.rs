//! A sequence of hits that kills a fighter in a duel, with every die against it.
//!
//! Its own swings do the least that they can. Its enemy either hits as hard as it can, or first lowers it to
//! just above where it would eat. Every step can happen, so the sequence proves that death is possible.
//! It leaves out effects, so there may be a quicker one.

use super::Death;
use super::threats::KNOWN_FLAGS;
use crate::analysis::matchup::{Faces, Gambit, Pair, Sequel, Swing, Vitality};
use crate::analysis::stats::Distribution;
use crate::rules::action::ActionFlags;
use crate::rules::units::{Hitpoints, Millis};
use crate::sim::{Plan, Who};

/// The most hits that are tried for one sequence.
const MOST_TRIES: u64 = 400_000;
/// The amounts of each roll that are tried, and the most runs of its formulas.
const FACES: [i64; 2] = [500, 2];
const MOST_RUNS: u64 = 100_000;

/// A turn: the amounts that each of its hits can deal, in rising order.
struct Combo<'p> {
    name: &'p str,
    hits: Vec<Vec<Hitpoints>>,
    gap: Millis,
}

#[derive(Clone, Copy)]
struct State {
    time: Millis,
    hitpoints: Hitpoints,
    eaten: i64,
    /// Over the whole sequence.
    damage: Hitpoints,
    pieces: i64,
}

#[derive(Clone, Copy, PartialEq)]
enum Tactic {
    Batter,
    /// Stays above the eating threshold, for one blow to finish it from there.
    Poise,
}

struct Duel<'p> {
    combos: Vec<Combo<'p>>,
    interval: Millis,
    victim: Vitality,
    deadline: Millis,
}

/// The quickest way to this fighter's death that can be found, if the fight is a plain enough duel.
pub fn quick_death(plan: &Plan, who: Who) -> Option<Death> {
    let (pair, side) = (Pair::of(plan).ok()?, who.index());
    let holds = pair.holds_until(1 - side).map_or(Millis::MAX, |(until, _)| until);
    let duel = Duel {
        combos: FACES
            .into_iter()
            .find_map(|most| combos(&pair, 1 - side, &mut Faces::at_most(most, MOST_RUNS)))?,
        interval: pair.fighters[1 - side].sheet.attack_interval,
        victim: Vitality::of(&pair.fighters[side]),
        deadline: enemy_lives_until(&pair, side)?.min(plan.time_limit).min(holds),
    };
    let deaths = [Tactic::Batter, Tactic::Poise].into_iter().filter_map(|tactic| duel.play(tactic));
    deaths.min_by(|a, b| a.time.total_cmp(&b.time))
}

/// Whether a gambit can be played with none of its effects landing, at the damage that its table gives.
fn can_be_plain(pair: &Pair, side: usize, gambit: &Gambit) -> bool {
    let fighter = &pair.fighters[side];
    let flags = gambit.flags(fighter, &pair.fighters[1 - side]);
    let mut actions = gambit.effects().flat_map(|trigger| &fighter.plan.triggers[trigger].effects);
    gambit.chance > 0.0
        && actions.all(|action| action.chance.0 < 100.0)
        && KNOWN_FLAGS.difference(ActionFlags::READS_HITPOINTS).contains(flags)
}

fn combos<'p>(pair: &Pair<'p>, side: usize, faces: &mut Faces) -> Option<Vec<Combo<'p>>> {
    let (attacker, mut combos) = (&pair.fighters[side], Vec::new());
    let amounts = |damage: &Distribution| damage.iter().map(|(amount, _)| amount).collect::<Vec<_>>();
    for &gambit in pair.gambits[side].iter().filter(|gambit| can_be_plain(pair, side, gambit)) {
        let (swing, name) = (
            Swing::first(attacker, &pair.fighters[1 - side], gambit),
            &attacker.plan.names[gambit.attack.swing.name],
        );
        let mut tables = swing.tables(faces).ok()?;
        for (&sequel, first) in &tables[0].landed {
            if let Sequel::Flurry(further) = sequel {
                let mut hits = vec![amounts(first)];
                hits.resize(
                    1 + usize::from(further),
                    amounts(&swing.follow_up().table(faces).ok()?.damage()),
                );
                combos.push(Combo { name, hits, gap: Millis::ZERO });
            }
        }
        tables[0].landed.retain(|sequel, _| !matches!(sequel, Sequel::Flurry(_)));
        combos.push(Combo {
            name,
            hits: tables.iter().map(|table| amounts(&table.damage())).collect(),
            gap: gambit.attack.gap,
        });
    }
    Some(combos)
}

/// The last time at which the victim's enemy can be sure to strike, if the victim does as little as it can.
fn enemy_lives_until(pair: &Pair, side: usize) -> Option<Millis> {
    let (victim, enemy) = (&pair.fighters[side], &pair.fighters[1 - side]);
    let reflects = victim.sheet.modifiers.reflects() || enemy.sheet.modifiers.reflects();
    let lives_until = |&gambit: &Gambit| {
        let tables = Swing::first(victim, enemy, gambit).tables(&mut Faces::ends(MOST_RUNS)).ok()?;
        if tables.iter().all(|table| table.miss > 0.0) {
            return Some(Millis::MAX);
        }
        let each_least = tables.iter().map(|table| table.landed.get(&Sequel::Nothing)?.least());
        let least: Hitpoints = each_least.sum::<Option<_>>()?;
        match least {
            _ if reflects => None,
            0 => Some(Millis::MAX),
            _ if gambit.flags(victim, enemy).contains(ActionFlags::STEALS_LIFE)
                || !enemy.blueprint.gear.is_empty() =>
            {
                None
            }
            _ => {
                // It lives at least until the first hit of the turn that would kill it without any healing.
                let (turns, interval) = ((enemy.sheet.hitpoints - 1) / least, victim.sheet.attack_interval);
                let forestalled = i64::from(pair.tie().forestalls[side] == 1.0);
                Some(Millis(
                    turns.saturating_mul((interval + gambit.span()).0).min(Millis::MAX.0) + interval.0
                        - forestalled,
                ))
            }
        }
    };
    pair.gambits[side].iter().filter(|gambit| can_be_plain(pair, side, gambit)).filter_map(lives_until).max()
}

impl Duel<'_> {
    fn play(&self, tactic: Tactic) -> Option<Death> {
        let mut state =
            State { time: Millis::ZERO, hitpoints: self.victim.max, eaten: 0, damage: 0, pieces: 0 };
        let tries_a_turn = self.combos.iter().map(|combo| 2 * combo.hits.len() as u64).sum::<u64>().max(1);
        let mut death = Death::default();
        for _ in 0..MOST_TRIES / tries_a_turn {
            let (combo, tactic) = self.choose(state, tactic)?;
            state = self.turn(state, combo, tactic, |before, after| {
                death.note_hit(combo.name, after.damage - before.damage, after.time, after.hitpoints);
                death.note_meal(after.pieces - before.pieces, after.hitpoints);
            });
            if state.time > self.deadline {
                break;
            }
            if state.hitpoints == 0 {
                return Some(death);
            }
        }
        None
    }

    fn choose(&self, now: State, tactic: Tactic) -> Option<(&Combo<'_>, Tactic)> {
        let ends = |tactic| {
            self.combos.iter().map(move |combo| ((combo, tactic), self.turn(now, combo, tactic, |_, _| {})))
        };
        let kills = ends(Tactic::Batter)
            .chain(ends(tactic))
            .filter(|(_, end)| end.hitpoints == 0)
            .min_by_key(|(_, end)| end.time);
        let lowers = || {
            let lower = ends(tactic).filter(|(_, end)| {
                tactic == Tactic::Poise && end.pieces == now.pieces && end.damage > now.damage
            });
            lower.min_by_key(|(_, end)| end.hitpoints)
        };
        let rate = |end: &State| (end.damage - now.damage) as f64 / (end.time - now.time).0 as f64;
        let batters = || ends(Tactic::Batter).max_by(|(_, a), (_, b)| rate(a).total_cmp(&rate(b)));
        kills.or_else(lowers).or_else(batters).map(|(choice, _)| choice)
    }

    fn turn(
        &self,
        mut state: State,
        combo: &Combo,
        tactic: Tactic,
        mut note: impl FnMut(State, State),
    ) -> State {
        for (place, amounts) in combo.hits.iter().enumerate() {
            let (before, time) = (state, state.time + if place == 0 { self.interval } else { combo.gap });
            let hitpoints = state
                .hitpoints
                .saturating_add(self.victim.regenerated(state.time, time))
                .min(self.victim.max);
            let larder = self.victim.larder.as_ref().filter(|larder| !larder.is_empty_after(state.eaten));
            let most = amounts.last().copied().unwrap_or(0);
            let damage = match larder {
                Some(larder) if tactic == Tactic::Poise && most < hitpoints => {
                    let unfed = amounts.partition_point(|&amount| hitpoints - amount > larder.hungry_at);
                    amounts.get(unfed.saturating_sub(1)).copied().unwrap_or(0)
                }
                _ => most,
            };
            state = State {
                time,
                hitpoints: (hitpoints - damage).max(0),
                damage: state.damage + damage,
                ..state
            };
            if let Some(larder) = larder.filter(|larder| (1..=larder.hungry_at).contains(&state.hitpoints)) {
                let meal = larder.meal(state.hitpoints, state.eaten);
                state = State {
                    hitpoints: meal.hitpoints,
                    eaten: meal.eaten,
                    pieces: state.pieces + meal.pieces,
                    ..state
                };
            }
            note(before, state);
            if state.hitpoints == 0 {
                break;
            }
        }
        state
    }
}
