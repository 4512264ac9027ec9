//! Slayer areas, dungeons, and the starter player who stands in for the user's own.

use std::collections::HashMap;
use std::fmt::Write;

use super::record::{JsonRecord, Read, local, unsupported};
use super::translator::Translator;
use crate::content::model::{Area, Combatant, Condition, Drops, FORMAT_VERSION, Food, Loot, Perk, Slot};
use crate::content::ron::to_compact_ron;
use crate::content::wording::quoted;
use crate::rules::attack_type::AttackType;

/// Where the starter player goes.
pub(super) const PLAYER_FILE: &str = "player.ron";

const PLACE_FIELDS: &str = "monsterIDs difficulty entryRequirements unlockRequirement gamemodeEntryRequirements \
    pet allowedDamageTypeIDs disallowedDamageTypeIDs requiredLanguages realm combatTriangleSet";
const DUNGEON_FIELDS: &str = "rewardItemIDs dropBones fixedPetClears pauseOnBosses oneTimeRewardID floors \
    nonBossPassives bossOnlyPassives eventID showUnlockRequirements hideIfLocked gamemodeRewardItemIDs";

/// The imported monsters by id, each with the path of its file.
pub(super) type MonsterFiles = HashMap<String, (String, Combatant)>;

impl Translator<'_> {
    pub fn slayer_area(&mut self, place: JsonRecord) -> Read<Area> {
        self.expect_only(place, &format!("areaEffect areaEffectDescription {PLACE_FIELDS}"));
        self.note_triangle(place)?;
        let mut area = Area { name: place.name(), slayer: true, ..Area::default() };
        for requirement in place.records("entryRequirements")? {
            if requirement.text("type")? == "SlayerItem" {
                area.requires.push(self.data.item_name(requirement.text("itemID")?)?);
            }
        }
        let Some(effect) = place.maybe_record("areaEffect")? else { return Ok(area) };
        self.expect_only(effect, "target magnitude modifiers applicator");
        area.magnitude = effect.number("magnitude")?;
        if effect.fields_besides("target magnitude").next().is_none() {
            self.aside("an effect that is in its monsters' own files");
        }
        // The data gives the effect of one point of magnitude.
        let mut perk = Perk {
            modifiers: self.plain_modifiers(effect, "modifiers")?,
            triggers: self.triggers(Vec::from_iter(effect.maybe_record("applicator")?))?,
            ..Perk::default()
        };
        perk.modifiers.map(|value| value * area.magnitude);
        perk.triggers.iter_mut().for_each(|trigger| trigger.chance.0 *= area.magnitude);
        // The game's code makes this exception, and its data does not say so.
        if place.text("id")? == "Runic_Ruins" {
            perk.only_while = Some(Condition::NotUsing(AttackType::Magic));
        }
        *(if effect.text("target")? == "Player" { &mut area.visitors } else { &mut area.residents }) = perk;
        Ok(area)
    }

    fn note_triangle(&mut self, place: JsonRecord) -> Read<()> {
        if let Some(triangle) = place.maybe_text("combatTriangleSet")?.filter(|it| local(it) != "Normal") {
            self.gap(format!("the combat triangle {}", quoted(local(triangle))));
        }
        Ok(())
    }

    /// The text of a dungeon's scenario. It names its monsters' files, so that an edit to one counts here too.
    pub fn dungeon(&mut self, dungeon: JsonRecord, monster_files: &MonsterFiles) -> Read<String> {
        self.expect_only(dungeon, &format!("{DUNGEON_FIELDS} {PLACE_FIELDS}"));
        self.note_triangle(dungeon)?;
        if let Some(event) = dungeon.maybe_text("eventID")? {
            self.gap(format!("the event {}, of which this is only the last fight", quoted(local(event))));
        }
        for (field, aside) in [("oneTimeRewardID", "a first-clear reward"), ("pet", "a pet")] {
            dungeon.get(field).into_iter().for_each(|_| self.aside(aside));
        }
        if dungeon.flag("dropBones")? {
            self.aside("bones and shards from each wave");
        }
        let extras = [
            self.passives(dungeon.texts("nonBossPassives")?)?,
            self.passives(dungeon.texts("bossOnlyPassives")?)?,
        ];
        let mut monsters = Vec::new();
        for id in dungeon.texts("monsterIDs")? {
            monsters.extend(self.attempt(|this| {
                this.data.find("monsters", id)?;
                monster_files.get(id).map_or_else(|| unsupported(format!("the monster {}", quoted(id))), Ok)
            })?);
        }

        let mut waves = String::new();
        for (place, (path, monster)) in monsters.iter().enumerate() {
            let mut fields = format!("from: {}", to_compact_ron(&format!("../{path}")));
            let extras = &extras[usize::from(monster.boss)];
            if !extras.is_empty() {
                _ = write!(
                    fields,
                    ", passives: {}",
                    to_compact_ron(&[&monster.passives[..], extras].concat())
                );
            }
            // A scenario has no `incomplete`, so its first monster carries the dungeon's.
            if place == 0 && !self.gaps.is_empty() {
                _ = write!(
                    fields,
                    ", incomplete: {}",
                    to_compact_ron(&[&monster.incomplete[..], &self.gaps].concat())
                );
            }
            _ = writeln!(waves, "            (members: [({fields})]),");
        }
        for (_, monster) in monsters.iter().filter(|(_, monster)| !monster.incomplete.is_empty()) {
            self.gap(format!("{} is incomplete", monster.name));
        }
        let prize = |id| Ok(Loot { name: self.data.item_name(id)?, ..Loot::default() });
        let always = dungeon.texts("rewardItemIDs")?.into_iter().map(prize).collect::<Read<_>>()?;
        let (name, reward) =
            (to_compact_ron(&dungeon.name()), to_compact_ron(&Drops { always, ..Drops::default() }));
        Ok(format!(
            "// To send in your own player, edit ../{PLAYER_FILE} or name a file before this one.
(
    version: {FORMAT_VERSION},
    name: {name},
    time_limit: 7200,
    teams: [
        (members: [(from: \"../{PLAYER_FILE}\")], stand_in: true),
        (name: {name}, reward: {reward}, waves: [
{waves}        ]),
    ],
)
"
        ))
    }
}

/// A level 99 fighter in the strongest plain melee gear of `items`, who shows how to name gear.
pub(super) fn starter_player(items: &[Perk], foods: &[Food]) -> String {
    let plain = |slot| {
        items.iter().filter(move |item| {
            item.slot == Some(slot)
                && item.specials.is_empty()
                && item.incomplete.is_empty()
                && item.attack_type.is_none_or(|it| it == AttackType::Melee)
        })
    };
    let weapon = plain(Slot::Weapon).max_by_key(|item| item.bonuses.slash);
    let armour = [Slot::Helmet, Slot::Platebody, Slot::Platelegs, Slot::Boots];
    let armour =
        armour.into_iter().filter_map(|slot| plain(slot).max_by_key(|item| item.bonuses.melee_defence));
    let equipment =
        weapon.into_iter().chain(armour).map(|item| format!("        {},\n", to_compact_ron(&item.name)));
    let food = foods.iter().max_by(|a, b| a.heals.total_cmp(&b.heals)).map(|food| {
        format!(
            "    food: [{}], // or [(from: \"...\", count: 200)]\n    auto_eat: (tier: 3),\n",
            to_compact_ron(&food.name)
        )
    });
    format!(
        "// Yours to edit: a later import leaves this file alone. Names are looked up in the folders beside it.
(
    version: {FORMAT_VERSION},
    name: \"Player\",
    rules: MelvorPlayer(
        style: Slash, // Stab, Slash, Block; Accurate, Rapid, Longrange; Magic, Defensive
        levels: (hitpoints: 99, attack: 99, strength: 99, defence: 99, ranged: 99, magic: 99, prayer: 99),
    ),
    equipment: [
{}    ],
{}    // Also by name: `prayers: [...]`, and with a magic style `spell`, `curse` and `aurora`.
    rulings: (reading: Game),
)
",
        equipment.collect::<String>(),
        food.unwrap_or_default(),
    )
}
