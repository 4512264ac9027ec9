//! Everyone in a fight, everything that can land on each, and every set of stats that each can have.

use super::ProofObstacle;
use crate::analysis::matchup::{FighterSnapshot, possible_forms};
use crate::content::model::{Condition, Recipient, Role, StatusKind, When};
use crate::rules::modifiers::Modifiers;
use crate::rules::units::MAX_AMOUNT;
use crate::sim::plan::{
    ActionPlan, ApplicationPlan, Circumstances, EffectPlan, PerkPlan, StatusPlan, TriggerId, TriggerPlan,
};
use crate::sim::{Blueprint, Plan, Who};

/// Past these, a proof is declined.
const MOST_MEMBERS: usize = 64;
const MOST_EFFECTS: usize = 5_000;
const MOST_VARIANTS: usize = 512;

/// The copies of one member.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct MemberCopies<'p> {
    pub blueprint: &'p Blueprint,
    pub first: Who,
    pub team: u16,
    pub wave: u16,
    pub copies: usize,
}

/// The members of a plan, in the order of its roster.
pub(in crate::analysis) fn members(plan: &Plan) -> Vec<MemberCopies<'_>> {
    let mut next = 0;
    let members = plan.fighters.chunk_by(|a, b| a.blueprint == b.blueprint).map(|copies| {
        let (first, fighter) = (Who(next), &copies[0]);
        next += copies.len() as u16;
        MemberCopies {
            blueprint: plan.blueprint_of(first),
            first,
            team: fighter.id.team,
            wave: fighter.wave().unwrap_or(0),
            copies: copies.len(),
        }
    });
    members.collect()
}

/// An effect that can land. Fighters are places in [`Possibilities::members`].
pub(super) struct PossibleEffect<'p> {
    pub effect: &'p EffectPlan,
    pub trigger: &'p TriggerPlan,
    /// Whose moment sets it off.
    pub owner: usize,
    pub source: usize,
    pub recipient: usize,
}

/// A fight, as it bears on whether the `subject` can die.
pub(super) struct Possibilities<'p> {
    pub plan: &'p Plan,
    pub subject: usize,
    pub members: Vec<MemberCopies<'p>>,
    pub effects: Vec<PossibleEffect<'p>>,
}

/// One position of something that can change a fighter's stats.
#[derive(Clone, Copy, Default)]
struct StatChoice<'p> {
    without_perk: Option<usize>,
    adds: Option<(&'p Modifiers, f64)>,
    disables: bool,
}

impl<'p> Possibilities<'p> {
    pub fn new(plan: &'p Plan, subject: Who) -> Result<Self, ProofObstacle> {
        if !plan.edits.is_empty() {
            return Err(ProofObstacle::Edits);
        }
        if plan.blueprint_of(subject).forms.is_some() {
            return Err(ProofObstacle::Shapeshifts);
        }
        // Whoever draws its attack type is taken to be there with each of them at once.
        let in_each_form = |member: MemberCopies<'p>| {
            possible_forms(plan, member.blueprint)
                .into_iter()
                .map(move |blueprint| MemberCopies { blueprint, ..member })
        };
        let members: Vec<_> = members(plan).into_iter().flat_map(in_each_form).collect();
        if members.len() > MOST_MEMBERS {
            return Err(ProofObstacle::TooIntricate);
        }
        let subject = members.partition_point(|member| member.first <= subject) - 1;
        let mut possible = Self { plan, subject, members, effects: Vec::new() };
        for owner in 0..possible.members.len() {
            let blueprint = possible.members[owner].blueprint;
            let specials = blueprint.specials.iter().map(|(special, _)| &plan.actions[*special]);
            let attacks = blueprint.attack_options.iter().map(|attack| &plan.actions[*attack]);
            let can_come =
                |special: &&ActionPlan| special.weight > 0.0 && !blueprint.has_no_stock_for(&special.costs);
            let attacks = specials.filter(can_come).chain(attacks);
            let of_attacks = attacks.flat_map(|attack| [attack.before_hit, attack.on_hit]).flatten();
            for trigger in blueprint.perks.iter().flat_map(|perk| perk.triggers.clone()).chain(of_attacks) {
                possible.fire(trigger, owner, owner)?;
            }
        }
        Ok(possible)
    }

    pub fn enemies_of(&self, member: usize) -> Vec<usize> {
        (0..self.members.len())
            .filter(|&other| self.members[other].team != self.members[member].team)
            .collect()
    }

    /// Notes all that a trigger can deliver, and all that the statuses among it can in their turn.
    fn fire(&mut self, trigger: TriggerId, owner: usize, author: usize) -> Result<(), ProofObstacle> {
        let (plan, trigger, subject) = (self.plan, &self.plan.triggers[trigger], self.members[self.subject]);
        let dies_once = subject.copies == 1 && subject.blueprint.combatant.respawn.is_none();
        if trigger.when == When::Kill && dies_once && self.enemies_of(owner) == [self.subject] {
            return Ok(());
        }
        for ApplicationPlan { chance, on, effect, .. } in &trigger.effects {
            if chance.0 <= 0.0 || trigger.chance.0 <= 0.0 {
                continue;
            }
            let (source, recipients) = match on {
                Recipient::Owner => (author, vec![owner]),
                Recipient::Enemy => (owner, self.enemies_of(owner)),
            };
            for recipient in recipients {
                let rule = self.status_of(effect);
                if rule.is_some_and(|rule| self.is_immune(recipient, rule.status.kind)) {
                    continue;
                }
                if rule.is_some_and(|rule| rule.status.breakable || rule.status.kind == StatusKind::Drain) {
                    return Err(ProofObstacle::Drains(plan.names[trigger.name].to_owned()));
                }
                if self.effects.len() == MOST_EFFECTS {
                    return Err(ProofObstacle::TooIntricate);
                }
                self.effects.push(PossibleEffect { effect, trigger, owner, source, recipient });
                for &inner in rule.iter().flat_map(|rule| &rule.triggers) {
                    self.fire(inner, recipient, source)?;
                }
            }
        }
        Ok(())
    }

    pub fn status_of(&self, effect: &EffectPlan) -> Option<&'p StatusPlan> {
        match effect {
            EffectPlan::Status(status) => Some(&self.plan.statuses[*status]),
            EffectPlan::Hurt(_)
            | EffectPlan::Heal(_)
            | EffectPlan::RestoreBarrier(_)
            | EffectPlan::Cure(_)
            | EffectPlan::Consume(_) => None,
        }
    }

    fn statuses_on(&self, member: usize) -> impl Iterator<Item = &'p StatusPlan> + Clone {
        self.effects
            .iter()
            .filter(move |it| it.recipient == member)
            .filter_map(|it| self.status_of(it.effect))
    }

    fn is_immune(&self, member: usize, to: StatusKind) -> bool {
        let blueprint = self.members[member].blueprint;
        let mut perks = blueprint.perks.iter().enumerate();
        perks.any(|(place, perk)| {
            perk.perk.immune_to.contains(&to) && !self.may_lapse(member, perk) && blueprint.holds(place, 1, 1)
        })
    }

    /// Whether a perk can count at one moment and not at another.
    pub fn may_lapse(&self, member: usize, perk: &PerkPlan) -> bool {
        let blueprint = self.members[member].blueprint;
        let runs_out = |perk: &PerkPlan| {
            perk.upkeep.iter().any(|cost| blueprint.stocks.iter().any(|&(supply, _)| supply == cost.supply))
        };
        let gets_up = member != self.subject
            && blueprint.traits.gets_up.is_some()
            && blueprint.combatant.respawn.is_some();
        matches!(perk.perk.only_while, Some(Condition::HealthBelow(_) | Condition::HealthAtLeast(_)))
            || runs_out(perk)
            || perk.role == Role::Prayer
                && blueprint.perks.iter().any(|other| other.role == Role::Prayer && runs_out(other))
            || gets_up && matches!(perk.role, Role::Item | Role::Prayer)
    }

    /// Every set of stats that a fighter can have, and some that it cannot.
    ///
    /// Wear is left as it starts: it only weakens a weapon, and armour may roll 0 at any class.
    pub fn variants(&self, member: usize) -> Result<Vec<FighterSnapshot<'p>>, ProofObstacle> {
        let (plan, blueprint) = (self.plan, self.members[member].blueprint);
        let choice_lists =
            [self.perk_choices(member), self.status_choices(member)?, self.imposed_choices(member)].concat();
        let count = choice_lists.iter().try_fold(1, |count: usize, choices| {
            Some(count * choices.len()).filter(|&count| count <= MOST_VARIANTS)
        });
        let mut state = blueprint.state;
        if plan.fighters.len() > 2
            || self.members.iter().any(|member| member.blueprint.combatant.respawn.is_some())
        {
            // Drained resistances fade from one encounter to the next.
            state.lineage.role_plays = MAX_AMOUNT;
        }
        let ailments = self.ailments(member);
        let variant = |mut number: usize| {
            let turn = |choices: &Vec<StatChoice<'p>>| {
                let choice = choices[number % choices.len()];
                number /= choices.len();
                choice
            };
            let chosen: Vec<_> = choice_lists.iter().map(turn).collect();
            let inactive: Vec<_> = chosen.iter().filter_map(|choice| choice.without_perk).collect();
            if !self.some_hitpoints_suit(member, &inactive) {
                return None;
            }
            let mut modifiers = blueprint.modifiers(&inactive);
            chosen
                .iter()
                .filter_map(|choice| choice.adds)
                .for_each(|(more, times)| modifiers.add(more, times));
            // Variants are unhurt, which is the worst case only if damage never falls with hitpoints.
            modifiers.target_hitpoints_damage = modifiers.target_hitpoints_damage.max(0.0);
            let disabled = chosen.iter().any(|choice| choice.disables);
            let now = Circumstances { inactive: &inactive, modifiers, state, disabled, ailments };
            let mut variant = FighterSnapshot::under(plan, blueprint, now);
            variant.sheet.scale_evasion(0, &mut ());
            Some(variant)
        };
        Ok((0..count.ok_or(ProofObstacle::TooIntricate)?).filter_map(variant).collect())
    }

    /// Whether the perks that count can all hold at once. The phases of a boss cannot.
    fn some_hitpoints_suit(&self, member: usize, inactive: &[usize]) -> bool {
        let (mut from, mut below) = (0.0, f64::INFINITY);
        // One that changes the maximum is judged by another.
        for perk in self.members[member].blueprint.active_perks(inactive).filter(|perk| !perk.resizes) {
            match perk.perk.only_while {
                Some(Condition::HealthAtLeast(share)) => from = share.0.max(from),
                Some(Condition::HealthBelow(share)) => below = share.0.min(below),
                _ => {}
            }
        }
        from < below
    }

    /// Those that it can ever have. An ailment only adds to the damage against its bearer.
    fn ailments(&self, member: usize) -> [bool; 4] {
        let mut ailments = [false; 4];
        for ailment in self.statuses_on(member).filter_map(|rule| rule.status.kind.ailment()) {
            ailments[ailment as usize] = true;
        }
        ailments
    }

    /// Whether anything takes `area_negation` below zero, which makes what it negates stronger.
    pub fn inverts_negation(&self) -> bool {
        let perks = self.members.iter().flat_map(|member| &member.blueprint.perks);
        let of_perks = perks.flat_map(|perk| [&perk.perk.modifiers, &perk.perk.enemy_modifiers]);
        let of_statuses = self.plan.statuses.iter().map(|rule| &rule.status.modifiers);
        of_perks.chain(of_statuses).any(|modifiers| modifiers.area_negation < 0.0)
    }

    fn perk_choices(&self, member: usize) -> Vec<Vec<StatChoice<'p>>> {
        let blueprint = self.members[member].blueprint;
        let choices = |(place, perk)| {
            let without = StatChoice { without_perk: Some(place), ..StatChoice::default() };
            match self.may_lapse(member, perk) {
                true => vec![StatChoice::default(), without],
                false => vec![if blueprint.holds(place, 1, 1) { StatChoice::default() } else { without }],
            }
        };
        blueprint.perks.iter().enumerate().map(choices).collect()
    }

    /// Statuses that keep each other out share a list of choices.
    fn status_choices(&self, member: usize) -> Result<Vec<Vec<StatChoice<'p>>>, ProofObstacle> {
        let mut groups: Vec<Vec<&StatusPlan>> = Vec::new();
        let rules = self.statuses_on(member);
        for rule in rules.clone() {
            // Each stack keeps its own modifiers, so namesakes that stack can be mixed in any measure.
            let mixes = |other: &StatusPlan| {
                other.name == rule.name
                    && other.status.modifiers != Modifiers::default()
                    && (&other.status.modifiers, other.status.max_stacks)
                        != (&rule.status.modifiers, rule.status.max_stacks)
            };
            if rule.status.max_stacks > 1 && rules.clone().any(mixes) {
                return Err(ProofObstacle::TooIntricate);
            }
            let keeps_out =
                |other: &&StatusPlan| other.name == rule.name || other.status.kind.excludes(rule.status.kind);
            let is_inert = rule.status.modifiers == Modifiers::default() && !rule.status.kind.is_disabling();
            match groups.iter_mut().find(|group| group.iter().all(keeps_out)) {
                _ if is_inert => {}
                Some(group) if group.iter().any(|known| known.status == rule.status) => {}
                Some(group) => group.push(rule),
                None => groups.push(vec![rule]),
            }
        }
        if groups.iter().flatten().any(|rule| rule.status.max_stacks as usize > MOST_VARIANTS) {
            return Err(ProofObstacle::TooIntricate);
        }
        let stacked = |rule: &'p StatusPlan| {
            let (status, fewest) = (&rule.status, u32::from(rule.status.builds_up.is_none()));
            (fewest..=status.max_stacks).map(move |stacks| StatChoice {
                adds: Some((&status.modifiers, stacks.into())),
                disables: status.kind.is_disabling(),
                ..StatChoice::default()
            })
        };
        let choices =
            |group: Vec<_>| group.into_iter().flat_map(stacked).chain([StatChoice::default()]).collect();
        Ok(groups.into_iter().map(choices).collect())
    }

    /// What its enemies' perks do to it while they attack it.
    fn imposed_choices(&self, member: usize) -> Vec<Vec<StatChoice<'p>>> {
        let opens_with_effects =
            self.effects.iter().any(|incoming| incoming.trigger.when == When::FightStart);
        let mut choice_lists = Vec::new();
        for enemy in self.enemies_of(member) {
            let MemberCopies { blueprint, copies, .. } = self.members[enemy];
            for (place, perk) in blueprint.perks.iter().enumerate() {
                let (modifiers, lapses) = (&perk.perk.enemy_modifiers, self.may_lapse(enemy, perk));
                if *modifiers == Modifiers::default() || !lapses && !blueprint.holds(place, 1, 1) {
                    continue;
                }
                // In a duel, the subject attacks its enemy for as long as it lives.
                let always =
                    enemy == self.subject && self.plan.fighters.len() == 2 && !lapses && !opens_with_effects;
                let choice = |times: usize| StatChoice {
                    adds: Some((modifiers, times as f64)),
                    ..StatChoice::default()
                };
                choice_lists.push((usize::from(always)..=copies).map(choice).collect());
            }
        }
        choice_lists
    }
}
