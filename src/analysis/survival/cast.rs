//! Everyone in a fight, everything that can land on each, and every set of stats that each can have.

use super::Doubt;
use crate::analysis::matchup::{Contender, guises};
use crate::content::model::{Condition, Recipient, Role, StatusKind, When};
use crate::rules::modifiers::Modifiers;
use crate::rules::units::MAX_AMOUNT;
use crate::sim::plan::{Circumstances, EffectPlan, PerkPlan, StatusPlan, TriggerId, TriggerPlan};
use crate::sim::{Blueprint, Plan, Who};

/// Past these, a proof is declined.
const MOST_KINDS: usize = 64;
const MOST_DELIVERIES: usize = 5_000;
const MOST_FORMS: usize = 512;

/// The copies of one member.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct Kind<'p> {
    pub blueprint: &'p Blueprint,
    pub first: Who,
    pub team: u16,
    pub wave: u16,
    pub copies: usize,
}

/// The members of a plan, in the order of its roster.
pub(in crate::analysis) fn kinds(plan: &Plan) -> Vec<Kind<'_>> {
    let mut next = 0;
    let kinds = plan.fighters.chunk_by(|a, b| a.blueprint == b.blueprint).map(|copies| {
        let (first, fighter) = (Who(next), &copies[0]);
        next += copies.len() as u16;
        Kind {
            blueprint: plan.blueprint_of(first),
            first,
            team: fighter.id.team,
            wave: fighter.wave().unwrap_or(0),
            copies: copies.len(),
        }
    });
    kinds.collect()
}

/// An effect that can land. Fighters are places in [`Cast::kinds`].
pub(super) struct Delivery<'p> {
    pub effect: &'p EffectPlan,
    pub trigger: &'p TriggerPlan,
    /// Whose moment sets it off.
    pub owner: usize,
    pub source: usize,
    pub recipient: usize,
}

/// A fight, as it bears on whether the `ward` can die.
pub(super) struct Cast<'p> {
    pub plan: &'p Plan,
    pub ward: usize,
    pub kinds: Vec<Kind<'p>>,
    pub deliveries: Vec<Delivery<'p>>,
}

/// One position of something that can change a fighter's stats.
#[derive(Clone, Copy, Default)]
struct Setting<'p> {
    without_perk: Option<usize>,
    adds: Option<(&'p Modifiers, f64)>,
    disables: bool,
}

impl<'p> Cast<'p> {
    pub fn new(plan: &'p Plan, ward: Who) -> Result<Self, Doubt> {
        if !plan.edits.is_empty() {
            return Err(Doubt::Edits);
        }
        if plan.blueprint_of(ward).forms.is_some() {
            return Err(Doubt::Shapeshifts);
        }
        // Whoever draws its attack type is taken to be there with each of them at once.
        let in_each_guise = |kind: Kind<'p>| {
            guises(plan, kind.blueprint).into_iter().map(move |blueprint| Kind { blueprint, ..kind })
        };
        let kinds: Vec<_> = kinds(plan).into_iter().flat_map(in_each_guise).collect();
        if kinds.len() > MOST_KINDS {
            return Err(Doubt::TooIntricate);
        }
        let ward = kinds.partition_point(|kind| kind.first <= ward) - 1;
        let mut cast = Self { plan, ward, kinds, deliveries: Vec::new() };
        for owner in 0..cast.kinds.len() {
            let blueprint = cast.kinds[owner].blueprint;
            let specials = blueprint.specials.iter().map(|(special, _)| &plan.actions[*special]);
            let attacks = blueprint.attack_options.iter().map(|attack| &plan.actions[*attack]);
            let attacks = specials.filter(|special| special.weight > 0.0).chain(attacks);
            let of_attacks = attacks.flat_map(|attack| [attack.before_hit, attack.on_hit]).flatten();
            for trigger in blueprint.perks.iter().flat_map(|perk| perk.triggers.clone()).chain(of_attacks) {
                cast.fire(trigger, owner, owner)?;
            }
        }
        Ok(cast)
    }

    pub fn enemies_of(&self, kind: usize) -> Vec<usize> {
        (0..self.kinds.len()).filter(|&other| self.kinds[other].team != self.kinds[kind].team).collect()
    }

    /// Notes all that a trigger can deliver, and all that the statuses among it can in their turn.
    fn fire(&mut self, trigger: TriggerId, owner: usize, author: usize) -> Result<(), Doubt> {
        let (plan, trigger) = (self.plan, &self.plan.triggers[trigger]);
        for action in trigger.effects.iter().filter(|action| action.chance.0 > 0.0 && trigger.chance.0 > 0.0)
        {
            let (source, recipients) = match action.on {
                Recipient::Owner => (author, vec![owner]),
                Recipient::Enemy => (owner, self.enemies_of(owner)),
            };
            for recipient in recipients {
                let rule = self.status_of(&action.effect);
                if rule.is_some_and(|rule| self.is_immune(recipient, rule.status.kind)) {
                    continue;
                }
                if rule.is_some_and(|rule| rule.status.breakable || rule.status.kind == StatusKind::Drain) {
                    return Err(Doubt::Drains(plan.names[trigger.name].to_owned()));
                }
                if self.deliveries.len() == MOST_DELIVERIES {
                    return Err(Doubt::TooIntricate);
                }
                self.deliveries.push(Delivery { effect: &action.effect, trigger, owner, source, recipient });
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

    fn is_immune(&self, kind: usize, to: StatusKind) -> bool {
        let blueprint = self.kinds[kind].blueprint;
        let mut perks = blueprint.perks.iter().enumerate();
        perks.any(|(place, perk)| {
            perk.perk.immune_to.contains(&to) && !self.may_lapse(kind, perk) && blueprint.holds(place, 1, 1)
        })
    }

    /// Whether a perk can count at one moment and not at another.
    pub fn may_lapse(&self, kind: usize, perk: &PerkPlan) -> bool {
        let blueprint = self.kinds[kind].blueprint;
        let runs_out = |perk: &PerkPlan| {
            perk.upkeep.iter().any(|cost| blueprint.stocks.iter().any(|&(supply, _)| supply == cost.supply))
        };
        let gets_up =
            kind != self.ward && blueprint.traits.gets_up.is_some() && blueprint.combatant.respawn.is_some();
        matches!(perk.perk.only_while, Some(Condition::HealthBelow(_) | Condition::HealthAtLeast(_)))
            || runs_out(perk)
            || perk.role == Role::Prayer
                && blueprint.perks.iter().any(|other| other.role == Role::Prayer && runs_out(other))
            || gets_up && matches!(perk.role, Role::Item | Role::Prayer)
    }

    /// Every set of stats that a fighter can have, and some that it cannot.
    ///
    /// Wear is left as it starts: it only weakens a weapon, and armour may roll 0 at any class.
    pub fn forms(&self, kind: usize) -> Result<Vec<Contender<'p>>, Doubt> {
        let (plan, blueprint) = (self.plan, self.kinds[kind].blueprint);
        let dials = [self.perk_dials(kind), self.status_dials(kind)?, self.imposed_dials(kind)].concat();
        let count = dials
            .iter()
            .try_fold(1, |count: usize, dial| Some(count * dial.len()).filter(|&count| count <= MOST_FORMS));
        let mut state = blueprint.state;
        if plan.fighters.len() > 2 || self.kinds.iter().any(|kind| kind.blueprint.combatant.respawn.is_some())
        {
            // Drained resistances fade from one encounter to the next.
            state.lineage.role_plays = MAX_AMOUNT;
        }
        let ailments = self.ailments(kind);
        let form = |mut number: usize| {
            let turn = |dial: &Vec<Setting<'p>>| {
                let setting = dial[number % dial.len()];
                number /= dial.len();
                setting
            };
            let settings: Vec<_> = dials.iter().map(turn).collect();
            let inactive: Vec<_> = settings.iter().filter_map(|setting| setting.without_perk).collect();
            let mut modifiers = blueprint.modifiers(&inactive);
            settings
                .iter()
                .filter_map(|setting| setting.adds)
                .for_each(|(more, times)| modifiers.add(more, times));
            // Forms are unhurt, which is the worst case only if damage never falls with hitpoints.
            modifiers.target_hitpoints_damage = modifiers.target_hitpoints_damage.max(0.0);
            let disabled = settings.iter().any(|setting| setting.disables);
            let now = Circumstances { inactive: &inactive, modifiers, state, disabled, ailments };
            let mut form = Contender::under(plan, blueprint, now);
            form.sheet.scale_evasion(0, &mut ());
            form
        };
        Ok((0..count.ok_or(Doubt::TooIntricate)?).map(form).collect())
    }

    /// Those that it can ever have. An ailment only adds to the damage against its bearer.
    fn ailments(&self, kind: usize) -> [bool; 4] {
        let mut ailments = [false; 4];
        let landing = self.deliveries.iter().filter(|delivery| delivery.recipient == kind);
        for ailment in landing.filter_map(|delivery| self.status_of(delivery.effect)?.status.kind.ailment()) {
            ailments[ailment as usize] = true;
        }
        ailments
    }

    /// Whether anything takes `area_negation` below zero, which makes what it negates stronger.
    pub fn inverts_negation(&self) -> bool {
        let perks = self.kinds.iter().flat_map(|kind| &kind.blueprint.perks);
        let of_perks = perks.flat_map(|perk| [&perk.perk.modifiers, &perk.perk.enemy_modifiers]);
        let of_statuses = self.plan.statuses.iter().map(|rule| &rule.status.modifiers);
        of_perks.chain(of_statuses).any(|modifiers| modifiers.area_negation < 0.0)
    }

    fn perk_dials(&self, kind: usize) -> Vec<Vec<Setting<'p>>> {
        let blueprint = self.kinds[kind].blueprint;
        let dial = |(place, perk)| {
            let without = Setting { without_perk: Some(place), ..Setting::default() };
            match self.may_lapse(kind, perk) {
                true => vec![Setting::default(), without],
                false => vec![if blueprint.holds(place, 1, 1) { Setting::default() } else { without }],
            }
        };
        blueprint.perks.iter().enumerate().map(dial).collect()
    }

    /// Statuses that keep each other out share a dial.
    fn status_dials(&self, kind: usize) -> Result<Vec<Vec<Setting<'p>>>, Doubt> {
        let mut groups: Vec<Vec<&StatusPlan>> = Vec::new();
        let landing = self.deliveries.iter().filter(|delivery| delivery.recipient == kind);
        let rules = landing.filter_map(|delivery| self.status_of(delivery.effect));
        for rule in rules.clone() {
            // Each stack keeps its own modifiers, so namesakes that stack can be mixed in any measure.
            let mixes = |other: &StatusPlan| {
                other.name == rule.name
                    && other.status.modifiers != Modifiers::default()
                    && (&other.status.modifiers, other.status.max_stacks)
                        != (&rule.status.modifiers, rule.status.max_stacks)
            };
            if rule.status.max_stacks > 1 && rules.clone().any(mixes) {
                return Err(Doubt::TooIntricate);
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
        if groups.iter().flatten().any(|rule| rule.status.max_stacks as usize > MOST_FORMS) {
            return Err(Doubt::TooIntricate);
        }
        let stacked = |rule: &'p StatusPlan| {
            let (status, fewest) = (&rule.status, u32::from(rule.status.builds_up.is_none()));
            (fewest..=status.max_stacks).map(move |stacks| Setting {
                adds: Some((&status.modifiers, stacks.into())),
                disables: status.kind.is_disabling(),
                ..Setting::default()
            })
        };
        let dial = |group: Vec<_>| group.into_iter().flat_map(stacked).chain([Setting::default()]).collect();
        Ok(groups.into_iter().map(dial).collect())
    }

    /// What its enemies' perks do to it while they attack it.
    fn imposed_dials(&self, kind: usize) -> Vec<Vec<Setting<'p>>> {
        let opens_with_effects =
            self.deliveries.iter().any(|delivery| delivery.trigger.when == When::FightStart);
        let mut dials = Vec::new();
        for enemy in self.enemies_of(kind) {
            let Kind { blueprint, copies, .. } = self.kinds[enemy];
            for (place, perk) in blueprint.perks.iter().enumerate() {
                let (modifiers, lapses) = (&perk.perk.enemy_modifiers, self.may_lapse(enemy, perk));
                if *modifiers == Modifiers::default() || !lapses && !blueprint.holds(place, 1, 1) {
                    continue;
                }
                // In a duel, the ward attacks its enemy for as long as it lives.
                let always =
                    enemy == self.ward && self.plan.fighters.len() == 2 && !lapses && !opens_with_effects;
                let setting =
                    |times: usize| Setting { adds: Some((modifiers, times as f64)), ..Setting::default() };
                dials.push((usize::from(always)..=copies).map(setting).collect());
            }
        }
        dials
    }
}
