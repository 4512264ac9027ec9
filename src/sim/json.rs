//! The log as JSON. Scripts rely on these keys: add to them, but never change or drop one.

use serde::Serialize;
use serde_json::{Value, json};

use super::describe::{change, healing};
use super::{Cause, Event, EventKind, Harm, Origin, Outcome, Plan, Swing, Who};
use crate::rules::working::Step;

/// An event as an object that begins with `t` and `event`.
#[derive(Serialize)]
struct Line<'a> {
    t: f64,
    event: &'static str,
    #[serde(flatten)]
    fields: Value,
    #[serde(skip_serializing_if = "<[Step]>::is_empty")]
    working: &'a [Step],
}

/// One line of the log, as a JSON object.
pub fn to_json<'a>(plan: &Plan, event: &'a Event) -> impl Serialize + use<'a> {
    let (name, fields) = fields(plan, event.kind);
    Line { t: event.time.seconds(), event: name, fields, working: &event.working }
}

fn fields(plan: &Plan, kind: EventKind) -> (&'static str, Value) {
    let (fighter, names) = (|who: Who| plan.name_of(who), &plan.names);
    match kind {
        EventKind::Arrive { who, hitpoints, again } => {
            let team = &plan.teams[usize::from(plan.fighters[who.index()].id.team)].name;
            (
                if again { "respawn" } else { "enter" },
                json!({ "who": fighter(who), "team": team, "hitpoints": hitpoints }),
            )
        }
        EventKind::Hit { attacker, target, swing, flair, harm } => {
            let own = json!({ "critical": flair.critical, "absorbed": flair.absorbed });
            (
                "hit",
                merged([swung(attacker, target, swing, plan), harmed(harm), own, json!(flair.saber_move)]),
            )
        }
        EventKind::Miss { attacker, target, swing, how } => {
            ("miss", merged([swung(attacker, target, swing, plan), json!({ "how": how })]))
        }
        EventKind::Damage { source, target, cause, name, harm } => {
            let event = match cause {
                Cause::Reflect => "reflect",
                Cause::Tick(_) => "tick",
                Cause::Effect => "hurt",
            };
            (
                event,
                merged([
                    json!({ "source": fighter(source), "target": fighter(target), "by": &names[name] }),
                    harmed(harm),
                ]),
            )
        }
        EventKind::Heal { who, cause, amount, hitpoints } => (
            "heal",
            json!({ "who": fighter(who), "by": healing(cause, plan), "healed": amount, "hitpoints": hitpoints }),
        ),
        EventKind::Eat { who, food, pieces, preserved, amount, hitpoints } => {
            let meal = json!({ "food": &names[food], "pieces": pieces, "preserved": preserved });
            ("eat", merged([meal, json!({ "who": fighter(who), "healed": amount, "hitpoints": hitpoints })]))
        }
        EventKind::Hitpoints { who, hitpoints, max } => {
            ("hitpoints", json!({ "who": fighter(who), "hitpoints": hitpoints, "max": max }))
        }
        EventKind::BarrierRestored { who, barrier } => {
            ("barrier", json!({ "who": fighter(who), "barrier": barrier }))
        }
        EventKind::Status { who, source, name, kind, stacks } => {
            let status = json!({ "status": &names[name], "kind": kind, "stacks": stacks });
            ("status", merged([status, json!({ "who": fighter(who), "source": fighter(source) })]))
        }
        EventKind::Use { who, name } => ("use", json!({ "who": fighter(who), "attack": &names[name] })),
        EventKind::StatusIgnored { who, name, kind, kept_out_by } => {
            let status = json!({ "who": fighter(who), "status": &names[name], "kind": kind });
            let because = kept_out_by.map(|active| json!({ "because": &names[active] }));
            ("status_ignored", merged([status, json!(because)]))
        }
        EventKind::StatusEnd { who, name, kind, broke_free } => (
            "status_end",
            json!({ "who": fighter(who), "status": &names[name], "kind": kind, "broke_free": broke_free }),
        ),
        EventKind::TurnLost { who, because } => {
            ("turn_lost", json!({ "who": fighter(who), "because": &names[because] }))
        }
        EventKind::Perk { who, name, active } => {
            ("perk", json!({ "who": fighter(who), "perk": &names[name], "active": active }))
        }
        EventKind::RanOut { who, name } => ("ran_out", json!({ "who": fighter(who), "item": &names[name] })),
        EventKind::Wear { who, item, stage } => {
            ("wear", json!({ "who": fighter(who), "item": &names[item], "stage": stage }))
        }
        EventKind::Drained { who, victim } => {
            ("drain", json!({ "who": fighter(who), "victim": fighter(victim) }))
        }
        EventKind::Death { who, killer } => {
            ("death", json!({ "who": fighter(who), "killer": killer.map(fighter) }))
        }
        EventKind::ItemLost { who, item } => {
            ("item_lost", json!({ "who": fighter(who), "item": &names[item] }))
        }
        EventKind::Loot { who, from, item, count } => (
            "loot",
            json!({ "who": fighter(who), "from": fighter(from), "item": &names[item], "count": count }),
        ),
        EventKind::Edit { who, edit } => {
            ("edit", json!({ "who": fighter(who), "change": change(&plan.scenario.edits[edit].change) }))
        }
        EventKind::End { outcome } => {
            let (outcome, winner) = match outcome {
                Outcome::Win(team) => ("win", Some(&plan.teams[team].name)),
                Outcome::Draw => ("draw", None),
                Outcome::Timeout => ("timeout", None),
            };
            ("end", json!({ "outcome": outcome, "winner": winner }))
        }
    }
}

fn swung(attacker: Who, target: Who, swing: Swing, plan: &Plan) -> Value {
    json!({
        "attacker": plan.name_of(attacker),
        "target": plan.name_of(target),
        "attack": &plan.names[swing.name],
        "element": swing.element.map(|element| &plan.names[element]),
        "special": swing.origin == Origin::Special,
        "summon": swing.origin == Origin::Summon,
        "hit_number": swing.hit_number,
    })
}

fn harmed(harm: Harm) -> Value {
    let barrier = harm.barrier.map(|(taken, left)| json!({ "barrier_damage": taken, "barrier": left }));
    merged([
        json!({ "damage": harm.damage, "overkill": harm.overkill, "hitpoints": harm.hitpoints }),
        json!(barrier),
    ])
}

/// The keys of several objects as one. A `null` adds none.
pub(crate) fn merged<const N: usize>(parts: [Value; N]) -> Value {
    let objects = parts.into_iter().filter_map(|part| match part {
        Value::Object(object) => Some(object),
        _ => None,
    });
    Value::Object(objects.flatten().collect())
}
