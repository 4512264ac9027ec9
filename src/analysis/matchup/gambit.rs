//! What a turn can be: a normal attack, one of a dragon's, or a special.

use super::{Contender, inactive_at_start};
use crate::rules::damage::{Damage, Measure};
use crate::rules::dice::{Dice, enumerate};
use crate::rules::dragon::AttackChoice;
use crate::rules::units::Millis;
use crate::sim::plan::{Attack, Plan, ReactionId};

/// What rounding leaves over of weights that fill their total.
const DUST: f64 = 1e-14;

/// One way to spend a turn.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct Gambit<'p> {
    pub chance: f64,
    pub attack: &'p Attack,
    /// The normal attack from which a special takes whatever it does not say itself.
    pub normal: &'p Attack,
    /// The attack's own hits, and any that a status on its target may add.
    pub hits: u32,
}

impl<'p> Gambit<'p> {
    /// Each way that `attacker` may open against `target`, with its chance.
    pub fn at_start(attacker: &Contender<'p>, target: &Contender) -> Vec<Self> {
        let (plan, blueprint) = (attacker.plan, attacker.blueprint);
        let inactive = inactive_at_start(blueprint);
        let specials = blueprint.specials.iter().filter(|(_, perk)| !inactive.contains(perk));
        let specials: Vec<_> = specials.map(|&(special, _)| &plan.attacks[special]).collect();
        let total = attacker.sheet.specials_total(weight_of(&specials), &plan.rulings);
        let mut gambits = Vec::new();
        for (special, chance) in shares(&specials, total) {
            for (normal, share) in normal_attacks(attacker, target, special.is_some()) {
                let attack = special.unwrap_or(normal);
                gambits.push(Self { chance: chance * share, attack, normal, hits: attack.hits });
            }
        }
        gambits
    }

    /// Each way that it could ever attack, whatever its state. Their chances mean nothing. `may_lapse` says
    /// whether the perk at some place can count at one moment and not at another.
    pub fn ever(attacker: &Contender<'p>, may_lapse: impl Fn(usize) -> bool) -> Vec<Self> {
        let (plan, blueprint) = (attacker.plan, attacker.blueprint);
        let normals = blueprint.dragon_attacks.iter().map(|&attack| &plan.attacks[attack]);
        let is_weighted = attack_choice(attacker) == AttackChoice::Weighted;
        let mut normals: Vec<_> = normals.filter(|attack| attack.weight > 0.0 || !is_weighted).collect();
        if !normals.iter().any(|attack| attack.kind.deals_damage() && attack.weight > 0.0) {
            normals.push(&plan.attacks[blueprint.basic]);
        }
        // The chance that is always taken by the specials so far, and the most that they can share.
        let (mut taken, room) = (0.0, attacker.sheet.specials_total(f64::INFINITY, &plan.rulings));
        let mut specials = Vec::new();
        for &(special, perk) in &blueprint.specials {
            let (special, lapses) = (&plan.attacks[special], may_lapse(perk));
            if special.weight > 0.0 && taken < room && (lapses || blueprint.holds(perk, 1, 1)) {
                specials.push(special);
                taken += if lapses { 0.0 } else { special.weight };
            }
        }
        let may_stand_aside = |special: &&Attack| special.unless_active || !special.prices.is_empty();
        let has_normal_turns = 1.0 - taken / 100.0 > DUST || specials.iter().any(may_stand_aside);
        let turns = specials.into_iter().map(Some).chain(has_normal_turns.then_some(None));
        let with_each_normal = |special: Option<&'p Attack>| {
            normals.iter().map(move |&normal| {
                let attack = special.unwrap_or(normal);
                Self { chance: 0.0, attack, normal, hits: most_hits(attack, plan) }
            })
        };
        turns.flat_map(with_each_normal).collect()
    }

    /// From its first hit to its last.
    pub fn span(&self) -> Millis {
        Millis(self.attack.gap.0.saturating_mul(i64::from(self.hits) - 1).min(Millis::MAX.0))
    }

    pub fn effects(&self) -> impl Iterator<Item = ReactionId> + use<> {
        [self.attack.before_hit, self.attack.on_hit].into_iter().flatten()
    }

    /// Whether its hits differ from each other.
    pub fn varies_by_hit(&self) -> bool {
        !tied_hits(&self.attack.damage).is_empty()
    }

    /// Whether its damage depends on how hurt either side is.
    pub fn depends_on_hitpoints(&self, attacker: &Contender) -> bool {
        fn depends(part: &Damage) -> bool {
            match part {
                Damage::Share(share) => matches!(share.of, Measure::Hitpoints | Measure::TargetHitpoints),
                Damage::OnHit(tied) => tied.damage.iter().any(depends),
                Damage::Against(tied) => tied.damage.iter().any(depends),
                Damage::Normal(_) | Damage::Fixed(_) | Damage::Random(_) => false,
            }
        }
        attacker.sheet.modifiers.target_hitpoints_damage != 0.0 || self.attack.damage.iter().any(depends)
    }
}

/// The hits of a turn to which any of these parts is tied.
pub(in crate::analysis) fn tied_hits(parts: &[Damage]) -> Vec<u32> {
    let hits = parts.iter().flat_map(|part| match part {
        Damage::OnHit(tied) => vec![tied.hit],
        Damage::Against(tied) => tied_hits(&tied.damage),
        Damage::Normal(_) | Damage::Fixed(_) | Damage::Random(_) | Damage::Share(_) => Vec::new(),
    });
    hits.collect()
}

/// An attack that consumes a status gains a hit for each turn that the status can have left.
fn most_hits(attack: &Attack, plan: &Plan) -> u32 {
    let consumed =
        plan.statuses.iter().filter(|rule| attack.consumes.is_some_and(|(name, _)| name == rule.name));
    // The turn that is running when it lands may not count.
    let turns = consumed.map(|rule| rule.status.turns.map(|turns| turns + 1).max(rule.status.max_turns));
    attack.hits.saturating_add(turns.flatten().max().unwrap_or(0))
}

fn weight_of(attacks: &[&Attack]) -> f64 {
    attacks.iter().map(|attack| attack.weight).sum()
}

/// The chance that a pick by weight gives each attack, or none of them.
fn shares<'p>(attacks: &[&'p Attack], total: f64) -> Vec<(Option<&'p Attack>, f64)> {
    let mut shares = Vec::new();
    let picks = enumerate(
        u64::MAX,
        |dice| dice.pick("attack", attacks.iter().map(|attack| attack.weight), total),
        |place, chance| shares.push((place.map(|place| attacks[place]), chance)),
    );
    debug_assert!(picks.is_ok(), "one pick has no more outcomes than attacks");
    shares.retain(|&(attack, chance)| attack.is_some() || chance > DUST);
    shares
}

fn attack_choice(Contender { plan, blueprint, .. }: &Contender) -> AttackChoice {
    blueprint.dragon().and_then(|dragon| dragon.attack_choice).unwrap_or(plan.rulings.attack_choice)
}

fn normal_attacks<'p>(
    attacker: &Contender<'p>,
    target: &Contender,
    under_special: bool,
) -> Vec<(&'p Attack, f64)> {
    let (plan, blueprint) = (attacker.plan, attacker.blueprint);
    let basic = &plan.attacks[blueprint.basic];
    let attacks = blueprint.dragon_attacks.iter().map(|&attack| &plan.attacks[attack]);
    let open: Vec<_> = attacks.filter(|attack| attack.kind.deals_damage() || !under_special).collect();
    if attack_choice(attacker) == AttackChoice::Weighted {
        let shares = shares(&open, weight_of(&open));
        return shares.into_iter().map(|(attack, chance)| (attack.unwrap_or(basic), chance)).collect();
    }
    let harm = |attack: &&Attack| {
        let element = attack.swing.element;
        attack.promise(
            &attacker.sheet,
            attacker.bonus_with(element),
            target.resistance_to(element),
            &plan.rulings,
        )
    };
    // Reversed, so that the first listed wins a tie.
    vec![(open.into_iter().rev().max_by_key(harm).unwrap_or(basic), 1.0)]
}
