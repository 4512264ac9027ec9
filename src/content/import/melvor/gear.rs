//! What a player wears, eats, casts and prays.

use super::modifiers::{attack_type, damage_type};
use super::record::{JsonRecord, Read, local, unsupported};
use super::translator::{Translator, scaled};
use crate::content::model::{Cost, Food, Per, Perk, Slot, Supply, Trigger, When};
use crate::content::path;
use crate::content::wording::quoted;

/// What only the bank, the shop and the rules for equipping need. We let anyone wear anything, for ever.
const INVENTORY_FIELDS: &str = "itemType category type tier sellsFor sellsForCurrency obtainFromItemLog \
    golbinRaidExclusive isDebug isArtefact isGenericArtefact equipRequirements cantEquipWith \
    ammoType ammoTypeRequired consumesOn consumesChargesOn consumesItemOn";
const PERK_FIELDS: &str = "modifiers enemyModifiers conditionalModifiers combatEffects";
const SPELL_FIELDS: &str = "level abyssalLevel requirements requiredItemID runesRequired runesRequiredAlt";
/// The kinds of weapon that a set of items can name in place of one item.
const WEAPON_KINDS: [&str; 2] = ["ThrowingWeapon", "Melee2HWeapon"];
/// What items do that is in the game's code and not in its data.
const NOT_IN_THE_DATA: [(&str, &str); 2] = [
    ("Slayer_Crossbow", "its bonus against slayer monsters"),
    ("Mystery_Wand", "its random special attacks"),
];

impl Translator<'_> {
    pub fn item(&mut self, id: &str, item: JsonRecord) -> Read<Perk> {
        let own = "validSlots occupiesSlots equipmentStats attackType damageType specialAttacks overrideSpecialChances \
            providedRunes priority";
        self.expect_only(item, &format!("{own} {PERK_FIELDS} {INVENTORY_FIELDS}"));
        let mut perk = self.perk(item)?;
        self.add_stats(&mut perk, item)?;
        perk.specials = self.specials(item)?;
        perk.provides_runes = self.runes(item, "providedRunes")?.into_iter().collect();
        perk.attack_type =
            self.attempt(|_| item.maybe_text("attackType")?.map(attack_type).transpose())?.flatten();
        perk.damage_type =
            self.attempt(|_| item.maybe_text("damageType")?.map(damage_type).transpose())?.flatten();
        // An item with a priority is the one that a death takes.
        perk.decoy = item.get("priority").is_some();
        if let Some(&kept_in) = item.texts("validSlots")?.first() {
            // A thrown weapon is kept in the quiver, but it is the weapon.
            let slot = if perk.attack_type.is_some() { "Weapon" } else { local(kept_in) };
            perk.slot = self.attempt(|_| slot_named(slot))?;
            let filled = [kept_in].into_iter().chain(item.texts("occupiesSlots")?).map(local);
            for other in filled.filter(|&other| other != slot) {
                perk.occupies.extend(self.attempt(|_| slot_named(other))?);
            }
        }
        if perk.slot == Some(Slot::Summon1) {
            self.gap("its synergies with other familiars");
        }
        if let Some((_, what)) = NOT_IN_THE_DATA.iter().find(|(known, _)| *known == local(id)) {
            self.gap(what);
        }
        if ["consumesOn", "consumesChargesOn", "consumesItemOn"].iter().any(|key| item.get(key).is_some()) {
            self.aside("being used up");
        }
        self.note_sets_with(id)?;
        Ok(perk)
    }

    /// Notes each bonus for wearing the item together with others.
    fn note_sets_with(&mut self, id: &str) -> Read<()> {
        for set in self.data.entries("itemSynergies").iter().map(|entry| entry.record()) {
            let members = set.texts("itemIDs")?;
            if !members.contains(&id) {
                continue;
            }
            let mut trial = Self::new(self.data);
            let is_peaceful = trial.modifiers(set, "playerModifiers")? == Perk::default()
                && trial.gaps.is_empty()
                && set.fields_besides("itemIDs playerModifiers").next().is_none();
            if is_peaceful {
                self.aside("a set bonus for skilling");
                continue;
            }
            let name = |other: &str| {
                if WEAPON_KINDS.contains(&other) {
                    Ok(format!("a {other}"))
                } else {
                    self.data.item_name(other)
                }
            };
            let others: Read<Vec<_>> = members.into_iter().filter(|&other| other != id).map(name).collect();
            self.gap(format!("its bonus together with {}", others?.join(" and ")));
        }
        Ok(())
    }

    pub fn food(&mut self, food: JsonRecord) -> Read<Food> {
        self.expect_only(food, &format!("healsFor occupiesSlots {INVENTORY_FIELDS}"));
        Ok(Food { name: food.name(), heals: scaled(food.number("healsFor")?), ..Food::default() })
    }

    pub fn spell(&mut self, spell: JsonRecord) -> Read<Perk> {
        self.expect_only(
            spell,
            &format!("maxHit categories spellbook specialAttackID {SPELL_FIELDS} {PERK_FIELDS}"),
        );
        let mut perk = self.perk(spell)?;
        perk.spell_max_hit = Some(scaled(spell.number("maxHit")?));
        perk.costs = self.rune_costs(spell, "runesRequired", Per::Turn)?;
        perk.categories = spell.texts("categories")?.into_iter().map(|it| local(it).to_owned()).collect();
        if let Some(book) = spell.maybe_text("spellbook")? {
            let is_ancient =
                |_: &mut Self, book: JsonRecord| Ok(!book.flag_or("allowDamageModifiers", true)?);
            perk.ancient =
                self.attempt(|this| this.part("attackSpellbooks", book, is_ancient))? == Some(true);
        }
        if let Some(attack) = spell.maybe_text("specialAttackID")? {
            perk.specials.extend(self.attempt(|this| this.special(attack))?);
        }
        Ok(perk)
    }

    pub fn curse(&mut self, curse: JsonRecord) -> Read<Perk> {
        self.expect_only(curse, &format!("effectID {SPELL_FIELDS}"));
        let cast = Trigger {
            when: When::Attack,
            effects: Vec::from_iter(self.attempt(|this| this.effect(curse))?),
            costs: self.rune_costs(curse, "runesRequired", Per::Turn)?,
            ..Trigger::default()
        };
        Ok(Perk { name: curse.name(), triggers: vec![cast], ..Perk::default() })
    }

    pub fn aurora(&mut self, aurora: JsonRecord) -> Read<Perk> {
        self.expect_only(aurora, &format!("{SPELL_FIELDS} {PERK_FIELDS}"));
        Ok(Perk { costs: self.rune_costs(aurora, "runesRequired", Per::Attack)?, ..self.perk(aurora)? })
    }

    pub fn prayer(&mut self, prayer: JsonRecord) -> Read<Perk> {
        let own = "level abyssalLevel allowedDamageTypeIDs pointsPerPlayer pointsPerEnemy pointsPerRegen";
        self.expect_only(prayer, &format!("{own} {PERK_FIELDS}"));
        let mut perk = self.perk(prayer)?;
        let rates = [
            ("pointsPerPlayer", Per::Turn),
            ("pointsPerEnemy", Per::EnemyAttack),
            ("pointsPerRegen", Per::Regeneration),
        ];
        for (key, per) in rates {
            let amount = self.whole(prayer.number_or(key, 0.0)?);
            perk.costs.extend((amount > 0).then_some(Cost { spends: Supply::PrayerPoints, amount, per }));
        }
        Ok(perk)
    }
}

fn slot_named(name: &str) -> Read<Slot> {
    let mut slot = Slot::default();
    path::set(&mut slot, "", name)
        .map_or_else(|_| unsupported(format!("the slot {}", quoted(name))), |()| Ok(slot))
}
