//! Every source of damage to one fighter, each with a bound on its size and on its pace.

use std::collections::BTreeMap;

use super::Doubt;
use super::cast::{Cast, Delivery};
use crate::analysis::matchup::{Contender, Faces, Gambit, Spaced, Swing, tied_hits};
use crate::content::model::When;
use crate::rules::action::{ActionFlags, Damage, Lingering, Occasion, Reduction, Terms, reflected};
use crate::rules::recovery::summon_interval;
use crate::rules::rule_set::Extras;
use crate::rules::units::{Hitpoints, MAX_AMOUNT, Millis};
use crate::sim::plan::EffectPlan;

/// The flags of an action that the bounds allow for. They are named one by one, so that a new one ends a proof.
pub(super) const KNOWN_FLAGS: ActionFlags = ActionFlags::READS_HITPOINTS
    .union(ActionFlags::READS_HIT_NUMBER)
    .union(ActionFlags::HAS_MOVES)
    .union(ActionFlags::STEALS_LIFE)
    .union(ActionFlags::IS_REFLECTED)
    .union(ActionFlags::HAS_EFFECTS);

/// One source of damage.
pub(super) struct Threat {
    pub name: String,
    /// Its largest single instance.
    pub largest: Hitpoints,
    /// Whether it can take the last hitpoint. A reflect never does.
    pub is_lethal: bool,
    /// `None` where nothing bounds how often it comes.
    pace: Option<Pace>,
    /// The team and the wave that it comes and goes with, if that team comes in waves.
    wave: Option<(u16, u16)>,
}

/// A bound on damage that comes in turns.
#[derive(Clone, Copy, Debug)]
struct Pace {
    /// The least time to a turn's first damage.
    period: Millis,
    /// From there to its last.
    span: Millis,
    /// The most in a turn.
    most: f64,
    /// The most for each millisecond of a turn, whole or cut short.
    rate: f64,
}

impl Pace {
    fn every(period: Millis, most: f64) -> Self {
        Self { period, span: Millis::ZERO, most, rate: most / period.0 as f64 }
    }

    /// The same turns, each dealing up to `most` at any point of it.
    fn dealing(self, most: f64) -> Self {
        Self { span: self.span, ..Self::every(self.period, most) }
    }

    /// A stretch that opens in mid-fight may catch a turn that began before it.
    fn reach(&self, stretch: Stretch) -> i64 {
        stretch.length.0 + if stretch.from_start { 0 } else { self.period.0 + self.span.0 }
    }
}

/// A stretch of a fight, with both of its ends.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub length: Millis,
    pub from_start: bool,
}

/// All that can hurt the ward.
pub(super) struct Threats(pub Vec<Threat>);

impl Threats {
    /// The most damage in a stretch. With `smooth` it is a looser bound that is linear in the length.
    pub fn most_in(&self, stretch: Stretch, smooth: bool) -> f64 {
        /// Keeps rounding from taking a bound below a whole number that it equals.
        const ROUND_UP: f64 = 1.0 + 1e-12;
        // Waves come one after another, so a team deals no faster than its fastest wave.
        let mut waves = BTreeMap::<(u16, u16), f64>::new();
        let (mut sum, mut longest) = (0.0, 0);
        for threat in &self.0 {
            let Some(pace) = threat.pace else { return f64::INFINITY };
            let reach = pace.reach(stretch);
            let linear = pace.rate * reach as f64 * ROUND_UP;
            match threat.wave {
                Some(wave) => {
                    *waves.entry(wave).or_default() += pace.rate;
                    longest = longest.max(reach);
                }
                None if smooth => sum += linear,
                None => sum += linear.min((reach / pace.period.0) as f64 * pace.most),
            }
        }
        let waves: Vec<_> = waves.into_iter().collect();
        let fastest = |team: &[(_, f64)]| team.iter().fold(0.0, |most, &(_, rate)| rate.max(most));
        sum + waves.chunk_by(|a, b| a.0.0 == b.0.0).map(fastest).sum::<f64>() * longest as f64 * ROUND_UP
    }

    pub fn largest(&self, counts: impl Fn(&Threat) -> bool) -> Option<&Threat> {
        let counted = self.0.iter().rev().filter(|threat| threat.largest > 0 && counts(threat));
        counted.max_by_key(|threat| threat.largest)
    }
}

/// The worst that one fighter's turns can do to another.
struct Turns {
    pace: Pace,
    swings: f64,
    largest: Hitpoints,
    attack: String,
    most_raw: f64,
}

/// Finds the threats to a cast's ward.
pub(super) struct Survey<'a, 'p> {
    cast: &'a Cast<'p>,
    /// Of the ward and its enemies, by their places in the cast.
    forms: BTreeMap<usize, Vec<Contender<'p>>>,
    faces: &'a mut Faces,
    /// By attacker, and then by target.
    turns: BTreeMap<(usize, usize), Turns>,
    threats: Vec<Threat>,
}

impl<'a, 'p> Survey<'a, 'p> {
    /// The threats to the ward, and the forms that it can take.
    pub fn of(cast: &'a Cast<'p>, faces: &'a mut Faces) -> Result<(Threats, Vec<Contender<'p>>), Doubt> {
        let (ward, enemies) = (cast.ward, cast.enemies_of(cast.ward));
        let forms = enemies.iter().chain([&ward]).map(|&kind| Ok((kind, cast.forms(kind)?)));
        let forms = forms.collect::<Result<_, Doubt>>()?;
        let mut survey = Self { cast, forms, faces, turns: BTreeMap::new(), threats: Vec::new() };
        for &enemy in &enemies {
            survey.weigh_turns(enemy, ward)?;
            survey.weigh_turns(ward, enemy)?;
            let Turns { pace, largest, attack, .. } = &survey.turns[&(enemy, ward)];
            survey.add(survey.owned_by(enemy, attack), *largest, Some(*pace), enemy);
            survey.add_summons(enemy)?;
        }
        survey.add_reflects(&enemies)?;
        survey.add_effects()?;
        Ok((Threats(survey.threats), survey.forms.remove(&ward).unwrap_or_default()))
    }

    fn owned_by(&self, kind: usize, what: &str) -> String {
        format!("{}'s {what}", self.cast.kinds[kind].blueprint.combatant.name)
    }

    /// Notes a threat that each copy of `owner` poses.
    fn add(&mut self, name: String, largest: Hitpoints, pace: Option<Pace>, owner: usize) {
        let (kind, is_enemy) = (&self.cast.kinds[owner], owner != self.cast.ward);
        let copies = if is_enemy { kind.copies as f64 } else { 1.0 };
        let pace = pace.map(|pace| Pace { most: pace.most * copies, rate: pace.rate * copies, ..pace });
        let in_waves = is_enemy && self.cast.plan.teams[usize::from(kind.team)].is_dungeon;
        if pace.map_or(largest > 0, |pace| pace.most > 0.0) {
            self.threats.push(Threat {
                name,
                largest,
                is_lethal: true,
                pace,
                wave: in_waves.then_some((kind.team, kind.wave)),
            });
        }
    }

    fn weigh_turns(&mut self, attacker: usize, target: usize) -> Result<(), Doubt> {
        let (plan, forms, targets) = (self.cast.plan, &self.forms[&attacker], &self.forms[&target]);
        let interval = forms.iter().map(|form| form.sheet.attack_interval).min().unwrap_or(Millis::TICK);
        // A timer that a stun restarts may have a head start.
        let stunned = forms.iter().filter(|form| form.sheet.marks.disabled);
        let head_start = stunned.map(|form| form.sheet.traits.stun_head_start).max().unwrap_or_default();
        let period = (interval - head_start).max(Millis(1));
        let mut worst = Turns {
            pace: Pace::every(period, 0.0),
            swings: 1.0,
            largest: 0,
            attack: String::new(),
            most_raw: 0.0,
        };
        let may_lapse = |perk: usize| self.cast.may_lapse(attacker, &forms[0].blueprint.perks[perk]);
        for alike in Gambit::ever(&forms[0], may_lapse).chunk_by(|a, b| std::ptr::eq(a.attack, b.attack)) {
            let (attack, most_hits, mut varies) = (alike[0].attack, alike[0].hits, false);
            // The most of each hit, or of any hit if they are alike.
            let mut hits = Vec::new();
            // A stun may land after a swing has begun, so even a disabled form is taken to attack.
            for (form, target, &gambit) in forms.iter().flat_map(|form| {
                targets.iter().flat_map(move |target| alike.iter().map(move |gambit| (form, target, gambit)))
            }) {
                let swing = Swing::first(form, target, gambit);
                if !KNOWN_FLAGS.contains(swing.action.flags) {
                    return Err(Doubt::TooIntricate);
                }
                varies = swing.varies_by_hit();
                let tables = if varies { swing.tables(self.faces)? } else { vec![swing.table(self.faces)?] };
                hits.resize(tables.len(), 0.0_f64);
                for (hit, table) in hits.iter_mut().zip(tables) {
                    *hit = hit.max((table.most() * table.swings()) as f64);
                    worst.swings = worst.swings.max(table.swings() as f64 * f64::from(most_hits));
                    worst.most_raw = worst.most_raw.max(table.most_raw);
                    if table.most() > worst.largest {
                        (worst.largest, worst.attack) =
                            (table.most(), plan.names[attack.swing.name].to_owned());
                    }
                }
            }
            // The damage of a turn that is cut short after so many hits. With hits alike, the ends are the worst.
            let so_far = hits.iter().scan(0.0, |sum, hit| Some(*sum + hit).inspect(|&more| *sum = more));
            let whole = (!varies).then(|| (most_hits, hits[0] * f64::from(most_hits)));
            for (count, damage) in (1..).zip(so_far).chain(whole) {
                let length = period.0 as f64 + attack.gap.0 as f64 * f64::from(count - 1);
                (worst.pace.most, worst.pace.rate) =
                    (worst.pace.most.max(damage), worst.pace.rate.max(damage / length));
            }
            worst.pace.span = worst.pace.span.max(alike[0].span());
        }
        self.turns.insert((attacker, target), worst);
        Ok(())
    }

    /// The largest result of `formula` over every form of `source` and of the ward.
    fn largest(
        &mut self,
        source: usize,
        formula: impl Fn(&Contender, &Contender, &mut Spaced) -> Hitpoints,
    ) -> Result<Hitpoints, Doubt> {
        let mut largest = 0;
        for source in &self.forms[&source] {
            for ward in &self.forms[&self.cast.ward] {
                largest = largest.max(self.faces.largest(|dice| formula(source, ward, dice))?);
            }
        }
        Ok(largest)
    }

    fn add_summons(&mut self, enemy: usize) -> Result<(), Doubt> {
        let (plan, blueprint) = (self.cast.plan, self.cast.kinds[enemy].blueprint);
        let Some(summons) = blueprint.summons else { return Ok(()) };
        let largest = self.largest(enemy, |owner, ward, dice| {
            let action = owner.resolve(summons.into(), ward);
            action.hit.roll(dice).map_or(0, |()| {
                let roll = action.roll(&Occasion::default(), &plan.rulings, dice);
                action.mitigate(&roll, 0, &plan.rulings, dice).damage
            })
        })?;
        let period = self.forms[&enemy].iter().map(|form| summon_interval(&form.sheet.modifiers)).min();
        let pace = period.map(|period| Pace::every(period, largest as f64));
        self.add(self.owned_by(enemy, &plan.names[plan.actions[summons].swing.name]), largest, pace, enemy);
        Ok(())
    }

    /// The pace of something that deals `amount` at each of a fighter's swings, or once in each of its turns.
    fn paced_by(&self, fighter: usize, amount: Hitpoints, each_swing: bool) -> Option<Pace> {
        let turns = self.turns.range((fighter, 0)..(fighter + 1, 0)).map(|(_, turns)| turns);
        let busiest = turns.max_by(|a, b| a.swings.total_cmp(&b.swings))?;
        Some(busiest.pace.dealing(amount as f64 * if each_swing { busiest.swings } else { 1.0 }))
    }

    /// Each of the ward's swings meets one reflect at most.
    fn add_reflects(&mut self, enemies: &[usize]) -> Result<(), Doubt> {
        let (ward, rulings, mut most) = (self.cast.ward, &self.cast.plan.rulings, 0);
        for &enemy in enemies {
            if self.forms[&enemy].iter().any(|form| form.sheet.modifiers.reflects()) {
                // A share below zero returns the most of the smallest hit.
                for taken in [0, self.turns[&(ward, enemy)].largest] {
                    let returned = self.largest(enemy, |enemy, ward, dice| {
                        reflected(taken.min(enemy.sheet.hitpoints), &enemy.sheet, &ward.sheet, rulings, dice)
                    });
                    most = most.max(returned?);
                }
            }
        }
        let hitpoints = self.forms[&ward].iter().map(|form| form.sheet.hitpoints).max().unwrap_or(1);
        if let largest @ 1.. = most.min(hitpoints - 1) {
            let (name, pace) = ("reflect".to_owned(), self.paced_by(ward, largest, true));
            self.threats.push(Threat { name, largest, is_lethal: false, pace, wave: None });
        }
        Ok(())
    }

    fn add_effects(&mut self) -> Result<(), Doubt> {
        let (cast, plan) = (self.cast, self.cast.plan);
        // A fighter bears one status of a name at a time: its largest tick and its shortest period.
        let mut lingering = BTreeMap::new();
        for delivery in cast.deliveries.iter().filter(|delivery| delivery.recipient == cast.ward) {
            if let EffectPlan::Hurt(hurt) = delivery.effect {
                if hurt.negatable && cast.inverts_negation() {
                    return Err(Doubt::Negation);
                }
                let largest =
                    self.largest_effect(delivery, &hurt.amount, hurt.cap, |amount, cap, source, ward| {
                        Reduction::against(&ward.sheet, &source.sheet, &plan.rulings)
                            .apply(amount.min(cap) as f64, &mut ())
                    })?;
                let (pace, paced_by) = self.pace_of(delivery, largest);
                self.add(
                    self.owned_by(delivery.source, &plan.names[delivery.trigger.name]),
                    largest,
                    pace,
                    paced_by,
                );
            } else if let Some(rule) = cast.status_of(delivery.effect)
                && let Some(over_time) = rule.status.over_time.as_ref().filter(|over_time| !over_time.heals)
            {
                let tick = self.largest_effect(
                    delivery,
                    &over_time.total,
                    over_time.cap,
                    |base, cap, source, ward| {
                        let vulnerability = rule.status.kind.damage_taken(&ward.sheet.modifiers);
                        let felt = (vulnerability, rule.resistance(|element| ward.resistance_to(element)));
                        let equal_ticks = rule.has_equal_ticks(&source.sheet);
                        Lingering { base, cap, ticks: over_time.ticks, equal_ticks }
                            .damage([&source.sheet, &ward.sheet], felt, &plan.rulings, &mut ())
                            .largest()
                    },
                )?;
                // A stack may join a namesake that takes more stacks, or ticks faster.
                let namesakes = plan.statuses.iter().filter(|other| other.name == rule.name);
                let stacks = namesakes.clone().map(|other| other.status.max_stacks).max().unwrap_or(1);
                let (most, period) = lingering.entry(rule.name).or_insert((0, Millis::MAX));
                *most = (tick * i64::from(stacks)).max(*most);
                let paces = namesakes.filter_map(|other| other.status.over_time.as_ref());
                *period = paces.fold(*period, |period, pace| pace.every.millis().min(period));
            }
        }
        for (name, (tick, period)) in lingering {
            self.add(
                format!("a tick of {}", &plan.names[name]),
                tick,
                Some(Pace::every(period, tick as f64)),
                cast.ward,
            );
        }
        Ok(())
    }

    /// The most that `lands` makes of an effect's amount and its cap.
    fn largest_effect(
        &mut self,
        delivery: &Delivery,
        parts: &[Damage],
        cap: Option<Hitpoints>,
        lands: impl Fn(Hitpoints, Hitpoints, &Contender, &Contender) -> Hitpoints,
    ) -> Result<Hitpoints, Doubt> {
        // The hit that set it off is one that the ward dealt or took.
        let after_hit = self
            .turns
            .values()
            .fold((0.0, 0), |(raw, dealt), turns| (turns.most_raw.max(raw), turns.largest.max(dealt)));
        let mut largest = 0;
        // No part is tied to hit 0, so it stands for all the others.
        for hit_number in tied_hits(parts).into_iter().chain([0]) {
            let found = self.largest(delivery.source, |source, ward, dice| {
                let terms = Terms::between(&source.sheet, &ward.sheet);
                let now = Occasion { after_hit, hit_number, ..terms.at_full_health() };
                let amount = terms.sum(parts, &now, &mut Extras::default(), &source.plan.rulings, dice);
                lands(amount, cap.map_or(MAX_AMOUNT, |cap| cap * ward.sheet.traits.scale), source, ward)
            });
            largest = largest.max(found?);
        }
        Ok(largest)
    }

    /// How fast a `Hurt` of this amount can come, and by whose turns.
    fn pace_of(&self, delivery: &Delivery, amount: Hitpoints) -> (Option<Pace>, usize) {
        let (owner, ward) = (delivery.owner, self.cast.ward);
        match delivery.trigger.when {
            When::FirstHit | When::AfterFirstAttack | When::Turns(_) => {
                (self.paced_by(owner, amount, false), owner)
            }
            When::Attack | When::Hit | When::Miss | When::AfterAttack => {
                (self.paced_by(owner, amount, true), owner)
            }
            When::Struck | When::FirstStruck | When::Evade if owner != ward => {
                (self.paced_by(ward, amount, true), ward)
            }
            _ => (None, owner),
        }
    }
}
