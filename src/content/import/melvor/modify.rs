//! Applies one of a file's `modifications` to the entry that it names.
//!
//! A plain value replaces the old one, an object is merged, and `{remove, add}` edits a list or a set of
//! modifiers, removals first.

use serde_json::{Map, Value, json};

use super::record::{Fault, JsonRecord, Read};

/// The fields by which a `remove` names an object of a list.
const IDENTITIES: [&str; 8] =
    ["id", "itemID", "attackID", "currencyID", "effectID", "tableID", "key", "type"];

pub(super) fn modify(entry: &mut Map<String, Value>, change: JsonRecord) -> Read<()> {
    if change.get("specialAttacks").is_some_and(Value::is_object) {
        pair_specials_with_chances(entry)?;
    }
    for (key, value) in change.0.iter().filter(|(key, _)| *key != "id") {
        // An area's list of monsters is changed under another name.
        let key = if key == "monsters" { "monsterIDs" } else { key };
        let old = entry.entry(key).or_insert(Value::Null);
        match (value.as_object().map(JsonRecord), &mut *old) {
            (Some(edit), _)
                if is_edit(edit) && key.ends_with("odifiers") && key != "conditionalModifiers" =>
            {
                edit_modifiers(old, edit)?;
            }
            (Some(edit), _) if is_edit(edit) => edit_list(old, edit)?,
            (Some(parts), Value::Object(old)) => modify(old, parts)?,
            _ => *old = value.clone(),
        }
    }
    Ok(())
}

fn is_edit(change: JsonRecord) -> bool {
    change.0.keys().all(|key| key == "add" || key.starts_with("remove"))
}

/// Moves each overridden chance onto its attack, so that it follows the attack when others come and go.
fn pair_specials_with_chances(entry: &mut Map<String, Value>) -> Read<()> {
    let chances = JsonRecord(entry).numbers("overrideSpecialChances")?;
    entry.remove("overrideSpecialChances");
    let attacks = entry.get_mut("specialAttacks").and_then(Value::as_array_mut).into_iter().flatten();
    for (attack, chance) in attacks.zip(chances) {
        *attack = json!({"attackID": attack.get("attackID").unwrap_or(attack), "chance": chance});
    }
    Ok(())
}

fn edit_list(old: &mut Value, edit: JsonRecord) -> Read<()> {
    let mut items = if let Value::Array(items) = old.take() { items } else { Vec::new() };
    let listed = |key: &str| match edit.get(key) {
        None => Ok(&[][..]),
        Some(Value::Array(items)) => Ok(items.as_slice()),
        Some(_) => Err(Fault::Malformed("`add` and `remove` must be lists".to_owned())),
    };
    for key in edit.0.keys().filter(|key| key.starts_with("remove")) {
        for removal in listed(key)? {
            remove(&mut items, removal);
        }
    }
    for addition in listed("add")? {
        add(&mut items, addition);
    }
    *old = Value::Array(items);
    Ok(())
}

fn remove(items: &mut Vec<Value>, removal: &Value) {
    let name = removal.get("monsterID").unwrap_or(removal);
    let is_named = |item: &Value| item == name || IDENTITIES.iter().any(|key| item.get(key) == Some(name));
    match place(removal, "removeAt") {
        Some(at) if items.get(at).is_some_and(is_named) => _ = items.remove(at),
        Some(_) => {}
        None => items.retain(|item| !is_named(item)),
    }
}

fn add(items: &mut Vec<Value>, addition: &Value) {
    let currency = addition.get("currencyID");
    let same_currency =
        currency.and_then(|_| items.iter_mut().find(|item| item.get("currencyID") == currency));
    if let Some((Value::Object(old), new)) = same_currency.zip(addition.as_object()) {
        old.extend(new.clone());
    } else {
        let at = place(addition, "insertAt").map_or(items.len(), |at| at.min(items.len()));
        items.insert(at, addition.get("monsterID").unwrap_or(addition).clone());
    }
}

fn place(value: &Value, key: &str) -> Option<usize> {
    value.get(key)?.as_u64()?.try_into().ok()
}

/// An added modifier replaces the value of one with the same name and scope.
fn edit_modifiers(old: &mut Value, edit: JsonRecord) -> Read<()> {
    let mut modifiers = if let Value::Object(modifiers) = old.take() { modifiers } else { Map::new() };
    for name in edit.texts("remove")? {
        modifiers.remove(name);
    }
    for (name, added) in edit.maybe_record("add")?.into_iter().flat_map(|added| added.0) {
        let (mut values, added) =
            (modifiers.get(name).map(scoped_values).unwrap_or_default(), scoped_values(added));
        values.retain(|value| !added.iter().any(|new| scope(new).eq(scope(value))));
        values.extend(added);
        modifiers.insert(name.clone(), Value::Array(values));
    }
    *old = Value::Object(modifiers);
    Ok(())
}

/// A modifier's values in their long form, `{value, ...scope}`.
pub(super) fn scoped_values(modifier: &Value) -> Vec<Value> {
    modifier.as_array().cloned().unwrap_or_else(|| vec![json!({"value": modifier})])
}

fn scope(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten().filter(|(key, _)| *key != "value")
}
