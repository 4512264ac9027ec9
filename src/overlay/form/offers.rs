//! What the bundle has for a field: items by their slot, spells, prayers, areas and creatures.

use bevy_egui::egui::Ui;
use bevy_reflect::PartialReflect;

use crate::content::schema::Slot;
use crate::content::{Area, Combatant, Perk, reflected};
use crate::overlay::widgets;
use crate::workbench::catalogue::{AREAS, BESTIARY, Entry, PERKS, rules_name};

struct Offer {
    /// The heading that it stands under.
    group: String,
    file: &'static str,
    summary: &'static str,
    value: &'static dyn PartialReflect,
}

/// Whether this slot holds something that can come from a shelf.
pub(super) fn exist_for(slot: Slot) -> bool {
    slot.shelf().is_some()
}

pub(super) fn name_of(value: &dyn PartialReflect) -> Option<&str> {
    reflected::field(value, "name").and_then(reflected::text).filter(|name| !name.is_empty())
}

fn offers(slot: Slot) -> Vec<Offer> {
    fn from<T: PartialReflect>(
        entries: &'static [Entry<T>],
        slot: Slot,
        group: fn(&T) -> String,
    ) -> Vec<Offer> {
        let on_shelf = entries.iter().filter(|entry| Some(entry.file.shelf) == slot.shelf());
        let offer = |it: &'static Entry<T>| Offer {
            group: group(&it.value),
            file: it.file.name,
            summary: it.file.summary(),
            value: &it.value,
        };
        on_shelf.map(offer).collect()
    }
    let mut offers = match slot.info {
        info if info.is::<Perk>() => {
            from(&PERKS, slot, |perk| perk.slot.map(|it| format!("{it:?}")).unwrap_or_default())
        }
        info if info.is::<Area>() => from(&AREAS, slot, |_| String::new()),
        info if info.is::<Combatant>() => {
            from(&BESTIARY, slot, |it| rules_name(it.rules.family()).to_owned())
        }
        _ => Vec::new(),
    };
    offers.sort_by(|a, b| a.group.cmp(&b.group));
    offers
}

/// A menu's content. Returns what was picked, with its `from` set.
pub(super) fn pick(ui: &mut Ui, slot: Slot) -> Option<Box<dyn PartialReflect>> {
    widgets::searchable(ui, |ui, search| {
        let mut picked =
            widgets::entry(ui, "A blank one, of my own", "").then(|| reflected::default_for(slot));
        let mut group = String::new();
        for offer in offers(slot) {
            let name = name_of(offer.value).unwrap_or(offer.file);
            if !format!("{name} {} {}", offer.group, offer.summary).to_lowercase().contains(search) {
                continue;
            }
            if offer.group != group {
                group = offer.group;
                ui.add_space(4.0);
                widgets::caption(ui, &group);
            }
            if widgets::entry(ui, name, offer.summary) {
                let mut copy = reflected::copy(offer.value);
                if let Some(from) = reflected::field_mut(&mut *copy, "from") {
                    reflected::assign(from, &Some(offer.file.to_owned()));
                }
                picked = Some(copy);
            }
        }
        picked
    })
}
