//! The rules that span several fields. A single field's range is checked as it is read.
//!
//! An error refuses the file. The rest reach the user through `analysis::lints`, with every other warning.

use std::collections::HashSet;

use bevy_reflect::PartialReflect;

use super::{Change, Combatant, MAX_COMBATANTS, Role, Scenario, Slot};
use crate::content::limits::{MAX_COPIED_BYTES, MIB, weight};
use crate::content::wording::{quoted, suggest};
use crate::rules::attack_type::AttackType;
use crate::rules::dragon::{AttackKind, Dragon, Lineage};
use crate::rules::melvor::MelvorPlayer;
use crate::rules::rule_set::Rules;

/// The highest real level of a Melvor player, with the Throne of the Herald expansion.
const MELVOR_LEVEL_CAP: i64 = 120;
const MELVOR_PRAYERS: usize = 2;
const MELVOR_FOOD_SLOTS: usize = 3;

/// Something wrong or doubtful in a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The field that it is about, such as `teams.0.members.1.rules.flights`.
    pub path: String,
    pub message: String,
    pub severity: Severity,
}

/// What a [`Problem`] leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The fight runs, but is not the whole of its original.
    Incomplete,
    /// The fight runs.
    Warning,
    /// The fight runs, but `fightlab check` fails.
    Failure,
    /// The file is refused.
    Error,
}

/// The first rule spanning several fields for which `value` is refused, if it is of a kind that has such rules.
pub(crate) fn refusal(value: &dyn PartialReflect) -> Option<Problem> {
    let of_combatant = value.try_downcast_ref().map(Combatant::problems);
    let problems = of_combatant.or_else(|| value.try_downcast_ref().map(Scenario::problems))?;
    problems.into_iter().find(|problem| problem.severity == Severity::Error)
}

struct Problems(Vec<Problem>);

impl Problems {
    fn add(&mut self, severity: Severity, path: &str, message: impl Into<String>) {
        self.0.push(Problem { path: path.to_owned(), message: message.into(), severity });
    }

    fn refuse(&mut self, path: &str, message: impl Into<String>) {
        self.add(Severity::Error, path, message);
    }

    fn warn(&mut self, path: &str, message: impl Into<String>) {
        self.add(Severity::Warning, path, message);
    }

    fn add_those_of(&mut self, combatant: &Combatant, at: &str) {
        let nested = combatant.problems().into_iter();
        let within = |path: String| if path.is_empty() { path } else { format!("{at}.{path}") };
        self.0.extend(nested.map(|problem| Problem { path: within(problem.path), ..problem }));
    }
}

impl Combatant {
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Problems(self.home.warnings.clone());
        let name = &self.name;
        match &self.rules {
            Rules::Plain(_) | Rules::Mud(_) if self.hitpoints.is_none() => {
                problems.refuse("rules", format!("{name} needs `hitpoints`: its rules give none"));
            }
            Rules::Dragon(dragon) => check_dragon(name, dragon, &mut problems),
            Rules::MelvorPlayer(player) => check_player(self, player, &mut problems),
            _ => {}
        }
        let spell_max_hit = match &self.rules {
            Rules::MelvorPlayer(player) if player.style.attack_type() == AttackType::Magic => {
                Some(player.spell_max_hit)
            }
            Rules::MelvorMonster(monster) if monster.attack_type == AttackType::Magic => {
                Some(monster.spell_max_hit)
            }
            _ => None,
        };
        if spell_max_hit == Some(0.0) && self.spell.is_none() && self.specials.is_empty() {
            let message =
                format!("{name} uses magic but has no `spell_max_hit` or `spell`, so it hits for 1");
            problems.warn("rules", message);
        }
        if self.auto_eat.is_some() && self.food.is_empty() {
            problems.warn("auto_eat", format!("{name} has `auto_eat` but no `food`"));
        }
        let mut first_in_slot = [None; Slot::COUNT as usize];
        for (place, item) in self.equipment.iter().enumerate() {
            // A familiar goes in either of its two slots.
            for &slot in item.slot.iter().chain(&item.occupies).filter(|&&slot| slot != Slot::Summon1) {
                let first = *first_in_slot[slot as usize].get_or_insert(place);
                if first != place {
                    let other = &self.equipment[first];
                    let message =
                        format!("{name} wears both {} and {} in the {slot:?} slot", other.name, item.name);
                    problems.warn(&format!("equipment.{place}"), message);
                }
            }
        }
        problems.0
    }
}

fn check_dragon(name: &str, dragon: &Dragon, problems: &mut Problems) {
    let (flights, picks) = (&dragon.flights, &dragon.hybrid_bonus);
    if !(1..=2).contains(&flights.len()) || flights.len() == 2 && flights[0] == flights[1] {
        problems.refuse("rules.flights", format!("{name} needs one flight, or two different ones"));
    } else if !picks.is_empty() && (flights.len() != 2 || picks.len() != 2) {
        let message = "`hybrid_bonus` is for a hybrid: one stat from each of its two flights";
        problems.refuse("rules.hybrid_bonus", message);
    } else if let Some((flight, pick)) =
        flights.iter().zip(picks).find(|(flight, pick)| !flight.bonus().contains(pick))
    {
        let [first, second] = flight.bonus();
        let offer = if first == second { format!("{first:?}") } else { format!("{first:?} or {second:?}") };
        let message =
            format!("the {flight:?} flight gives {offer}, not {pick:?}; picks follow the order of `flights`");
        problems.refuse("rules.hybrid_bonus", message);
    }
    if dragon.points_left() < 0 {
        let (excess, budget) = (-dragon.points_left(), dragon.points_to_spend());
        problems.add(
            Severity::Failure,
            "rules",
            format!("{name} is {excess} over its budget of {budget} points"),
        );
    }
    if dragon.endurance + Lineage::of(dragon).bonus(dragon).endurance < 1 {
        problems.warn("rules.endurance", format!("{name} has END 0, which counts as 1"));
    }
    if !dragon.is_twilight() && !dragon.drained.is_empty() {
        problems.refuse("rules.drained", "only a Twilight dragon can have `drained` flights");
    }
    let has_power =
        dragon.attacks.iter().any(|attack| matches!(attack.kind, AttackKind::Realm | AttackKind::Drain));
    if has_power && !dragon.is_twilight() {
        let message = format!("{name} uses the Realm or the Drain, but is not a Twilight dragon");
        problems.warn("rules.attacks", message);
    }
}

fn check_player(combatant: &Combatant, player: &MelvorPlayer, problems: &mut Problems) {
    let (name, levels, style) = (&combatant.name, player.levels, player.style);
    let skills =
        [levels.hitpoints, levels.attack, levels.strength, levels.defence, levels.ranged, levels.magic];
    if let Some(level) = skills.into_iter().chain([levels.prayer]).find(|&level| level > MELVOR_LEVEL_CAP) {
        let message = format!(
            "{name} has a level of {level}; a player's stop at 99, or {MELVOR_LEVEL_CAP} with an expansion"
        );
        problems.warn("rules.levels", message);
    }
    for (path, count, most) in [
        ("prayers", combatant.perks().filter(|(role, _)| *role == Role::Prayer).count(), MELVOR_PRAYERS),
        ("food", combatant.food.len(), MELVOR_FOOD_SLOTS),
    ] {
        if count > most {
            problems.warn(path, format!("{name} lists {count} under `{path}`; Melvor allows {most}"));
        }
    }
    for (role, perk) in combatant.perks() {
        if !combatant.can_use(role) {
            let needs =
                if role == Role::Curse { "a magic style and a standard spell" } else { "a magic style" };
            problems.warn("rules.style", format!("{name} needs {needs} to use {}", perk.name));
        }
        if let Some(attack_type) = perk.attack_type.filter(|&attack_type| attack_type != style.attack_type())
        {
            let message = format!("{} is a {attack_type:?} weapon, which has no {style:?} style", perk.name);
            problems.refuse("rules.style", message);
        }
    }
}

impl Scenario {
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Problems(self.home.warnings.clone());
        if self.teams.len() < 2 {
            problems.refuse("teams", "a fight needs at least two teams");
        }
        if self.headcount() > MAX_COMBATANTS as u64 {
            let message = format!("this fight has {} combatants; the limit is 2,000", self.headcount());
            problems.refuse("teams", message);
            return problems.0;
        }
        for (t, team) in self.teams.iter().enumerate() {
            if team.combatants().next().is_none() {
                problems.refuse(&format!("teams.{t}"), "a team needs at least one member");
                return problems.0;
            }
            for (m, member) in team.members.iter().enumerate() {
                problems.add_those_of(member, &format!("teams.{t}.members.{m}"));
            }
            for (w, wave) in team.waves.iter().enumerate() {
                for (m, member) in wave.members.iter().enumerate() {
                    problems.add_those_of(member, &format!("teams.{t}.waves.{w}.members.{m}"));
                }
            }
        }
        if self
            .area
            .as_ref()
            .is_some_and(|area| weight(area).saturating_mul(self.combatants().count()) > MAX_COPIED_BYTES)
        {
            let limit = MAX_COPIED_BYTES / MIB;
            let message = format!("with a copy for each member, the area passes the limit of {limit} MiB");
            problems.refuse("area", message);
        }
        if let Err(disagreement) = self.settled_rulings() {
            // Not an error yet: a flag may still settle it. The fight itself refuses to start.
            problems.add(Severity::Failure, "rulings", disagreement.to_string());
        }
        self.check_names(&mut problems);
        problems.0
    }

    fn check_names(&self, problems: &mut Problems) {
        let mut teams = Known::new("team", self.team_names());
        teams.folded.extend(self.numbered_team_names().iter().map(|name| name.to_lowercase()));
        let mut fighters =
            Known::new("fighter", self.roster().into_iter().map(|member| member.name).collect());
        for (place, expectation) in self.expect.iter().enumerate() {
            if let Some(team) = &expectation.team {
                teams.find(team, &format!("expect.{place}.team"), problems);
            }
            if let Some(fighter) = &expectation.cannot_die {
                fighters.find(fighter, &format!("expect.{place}.cannot_die"), problems);
            }
        }
        for (place, edit) in self.edits.iter().enumerate() {
            if let Change::Add(newcomer) = &edit.change {
                teams.find(&newcomer.team, &format!("edits.{place}.change.team"), problems);
                problems.add_those_of(&newcomer.combatant, &format!("edits.{place}.change.combatant"));
            } else {
                fighters.find(&edit.fighter, &format!("edits.{place}.fighter"), problems);
            }
        }
    }
}

/// The names of a fight's teams, or of its fighters.
struct Known {
    kind: &'static str,
    names: Vec<String>,
    folded: HashSet<String>,
    has_failed: bool,
}

impl Known {
    fn new(kind: &'static str, names: Vec<String>) -> Self {
        Self {
            kind,
            folded: names.iter().map(|name| name.to_lowercase()).collect(),
            names,
            has_failed: false,
        }
    }

    /// Reports the first name that is unknown. One refuses the file, and a suggestion is slow to find.
    fn find(&mut self, name: &str, path: &str, problems: &mut Problems) {
        if !self.has_failed && !self.folded.contains(&name.to_lowercase()) {
            self.has_failed = true;
            let message =
                format!("there is no {} called {}; {}", self.kind, quoted(name), suggest(name, &self.names));
            problems.refuse(path, message);
        }
    }
}
