//! Reshaping a scenario's teams, and folding the timeline's edits into them.

use super::difference::carry;
use crate::content::wording::same_name;
use crate::content::{Change, Combatant, Edit, FighterId, Scenario, Team, bundle};

/// `scenario` with the `chosen` edits of fields made in their fighters' files, and taken off the timeline.
pub(in crate::workbench) fn with_edits_applied(
    scenario: &Scenario,
    chosen: impl Fn(&Edit) -> bool,
) -> Scenario {
    let mut applied = Scenario { edits: Vec::new(), ..scenario.clone() };
    let mut in_time: Vec<_> = scenario.edits.iter().enumerate().filter(|(_, edit)| chosen(edit)).collect();
    in_time.sort_by_key(|(_, edit)| edit.at.millis());
    let mut stays = vec![true; scenario.edits.len()];
    // A newcomer has no place in the teams, where its name may mean others.
    let newcomers: Vec<_> =
        scenario.roster().into_iter().filter(|member| member.added_by.is_some()).collect();
    for (place, edit) in in_time {
        if let Change::Set(set) = &edit.change
            && !newcomers.iter().any(|newcomer| same_name(&newcomer.name, &edit.fighter))
        {
            stays[place] = applied.set_from_start(&edit.fighter, set).is_err();
        }
    }
    if stays.contains(&false) {
        for member in scenario.roster().into_iter().filter(|member| member.added_by.is_none()) {
            if let Some(edited) = member_mut(&mut applied, member.id).filter(|it| **it != *member.combatant) {
                restore_bases(member.combatant, edited);
            }
        }
    }
    applied.edits = scenario.edits.iter().zip(stays).filter(|it| it.1).map(|it| it.0.clone()).collect();
    applied
}

/// An edit holds values in full. This gives them their `from` again, so that the saved file stays short.
fn restore_bases(original: &Combatant, edited: &mut Combatant) {
    edited.from = edited.from.take().or_else(|| original.from.clone());
    let shelves = [
        ("items", edited.equipment.as_mut_slice()),
        ("spells", edited.spell.as_mut_slice()),
        ("curses", edited.curse.as_mut_slice()),
        ("auroras", edited.aurora.as_mut_slice()),
        ("prayers", edited.prayers.as_mut_slice()),
        ("passives", edited.passives.as_mut_slice()),
    ];
    for (shelf, perks) in shelves {
        for perk in perks.iter_mut().filter(|perk| perk.from.is_none()) {
            perk.from = match original.perks().find(|(_, known)| known.name == perk.name) {
                Some((_, known)) => known.from.clone(),
                None => bundle::find(shelf, &perk.name).map(|bundled| bundled.name.to_owned()),
            };
        }
    }
}

fn groups_mut(team: &mut Team) -> impl Iterator<Item = &mut Vec<Combatant>> {
    std::iter::once(&mut team.members).chain(team.waves.iter_mut().map(|wave| &mut wave.members))
}

/// The list that holds the member which `id` is a copy of, and its place there.
fn locate(scenario: &mut Scenario, id: FighterId) -> Option<(&mut Vec<Combatant>, usize)> {
    let mut passed = 0;
    groups_mut(scenario.teams.get_mut(usize::from(id.team))?).find_map(|group| {
        let index = group.iter().position(|member| {
            passed += member.copies();
            passed > u32::from(id.place)
        })?;
        Some((group, index))
    })
}

fn added_by(scenario: &Scenario, id: FighterId) -> Option<usize> {
    scenario.roster().iter().find(|member| member.id == id)?.added_by
}

/// The member or newcomer which `id` is a copy of.
pub(in crate::workbench) fn member_mut(scenario: &mut Scenario, id: FighterId) -> Option<&mut Combatant> {
    let Some(edit) = added_by(scenario, id) else {
        return locate(scenario, id).map(|(group, index)| &mut group[index]);
    };
    match &mut scenario.edits[edit].change {
        Change::Add(newcomer) => Some(&mut newcomer.combatant),
        _ => None,
    }
}

pub(in crate::workbench) fn remove(scenario: &mut Scenario, id: FighterId) {
    if let Some(edit) = added_by(scenario, id) {
        scenario.edits.remove(edit);
    } else if let Some((group, index)) = locate(scenario, id) {
        match group[index].copies() {
            1 => _ = group.remove(index),
            copies => group[index].count = (copies > 2).then(|| copies - 1),
        }
        scenario.teams.retain(|team| team.combatants().next().is_some());
    }
}

/// Makes a `change` that may rename fighters, and renames them in the edits too.
pub(in crate::workbench) fn keeping_edits_on_their_fighters(
    scenario: &mut Scenario,
    change: impl FnOnce(&mut Scenario),
) {
    let names =
        |scenario: &Scenario| scenario.roster().into_iter().map(|member| member.name).collect::<Vec<_>>();
    let before = names(scenario);
    change(scenario);
    let after = names(scenario);
    for edit in scenario.edits.iter_mut().filter(|_| before.len() == after.len()) {
        if let Some(place) = before.iter().position(|name| *name == edit.fighter) {
            edit.fighter.clone_from(&after[place]);
        }
    }
}

/// `target`, changed as `before` was changed into `after`.
pub(in crate::workbench) fn carried(before: &Scenario, after: &Scenario, target: &Scenario) -> Scenario {
    let mut target = target.clone();
    carry(before, after, &mut target);
    target
}
