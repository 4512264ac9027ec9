//! The game's special attacks, and the damage of attacks and effects.

use serde_json::Value;

use super::modifiers::attack_type;
use super::record::{Fault, JsonRecord, Read, unsupported};
use super::translator::{Translator, scaled};
use crate::content::model::{Cost, Per, Special, Supply, share};
use crate::content::wording::quoted;
use crate::rules::action::{Against, Ailment, Damage, Measure, OnHit, Share, Spread};
use crate::rules::units::{Percent, Seconds};

/// The game's ordinary attack, which is in no file.
const NORMAL_ATTACK: &str = "melvorD:Normal";
const ATTACK_FIELDS: &str = "defaultChance damage prehitEffects onhitEffects cantMiss attackCount attackInterval \
    lifesteal attackTypes canNormalAttack isDragonbreath minAccuracy consumesEffect extraRuneConsumption \
    usesRunesPerProc usesPrayerPointsPerProc usesPotionChargesPerProc";

impl Translator<'_> {
    /// The `specialAttacks` of a monster or an item.
    pub fn specials(&mut self, owner: JsonRecord) -> Read<Vec<Special>> {
        let malformed = || Fault::Malformed("`specialAttacks` must be a list of ids".to_owned());
        let listed = owner.get("specialAttacks").map(|it| it.as_array().ok_or_else(malformed)).transpose()?;
        let chances = owner.numbers("overrideSpecialChances")?;
        let mut specials = Vec::new();
        for (place, attack) in listed.into_iter().flatten().enumerate() {
            // A modification gives an attack together with its chance.
            let id = attack.get("attackID").unwrap_or(attack).as_str().ok_or_else(malformed)?;
            let chance = chances.get(place).copied().or(attack.get("chance").and_then(Value::as_f64));
            let special = self.attempt(|this| this.special(id))?;
            specials.extend(special.map(|it| Special { chance: chance.map_or(it.chance, Percent), ..it }));
        }
        Ok(specials)
    }

    pub fn special(&mut self, id: &str) -> Read<Special> {
        if id == NORMAL_ATTACK {
            return Ok(Special { name: "Normal Attack".to_owned(), ..Special::default() });
        }
        self.part("attacks", id, |this, attack| {
            this.expect_only(attack, ATTACK_FIELDS);
            let damage = this.attempt(|this| this.damage(attack))?;
            let attack_types = attack.texts("attackTypes")?.into_iter().map(attack_type);
            let mut special = Special {
                name: attack.name(),
                chance: Percent(attack.number_or("defaultChance", 100.0)?),
                hits: this.count(attack.number_or("attackCount", 1.0)?),
                // A normal hit stands in for a formula that we lack.
                damage: damage.unwrap_or_else(|| vec![Damage::default()]),
                cannot_miss: attack.flag("cantMiss")?,
                min_accuracy: this.whole(attack.number_or("minAccuracy", 0.0)?),
                lifesteal: Percent(attack.number_or("lifesteal", 0.0)?),
                effects: this.applications(attack.records("onhitEffects")?)?,
                before_hit: this.applications(attack.records("prehitEffects")?)?,
                unless_active: attack.flag("canNormalAttack")?,
                dragonbreath: attack.flag("isDragonbreath")?,
                attack_types: attack_types.collect::<Read<_>>()?,
                costs: this.rune_costs(attack, "extraRuneConsumption", Per::Turn)?,
                ..Special::default()
            };
            if let Some(consumed) = attack.maybe_record("consumesEffect")? {
                special.consumes = this.attempt(|this| this.consumed_status(consumed))?;
            }
            if special.hits > 1 || special.consumes.is_some() {
                special.gap = Seconds(attack.number("attackInterval")? / 1000.0);
                if attack.flag("usesRunesPerProc")? {
                    this.gap("runes are paid once a turn, not for each hit");
                }
            }
            Ok(special)
        })
    }

    pub fn rune_costs(&mut self, record: JsonRecord, key: &str, per: Per) -> Read<Vec<Cost>> {
        let runes = self.runes(record, key)?.into_iter();
        Ok(runes.map(|(rune, amount)| Cost { spends: Supply::Rune(rune), amount, per }).collect())
    }

    /// A list of runes and their quantities. We call an Air Rune `Air`.
    pub fn runes(&mut self, record: JsonRecord, key: &str) -> Read<Vec<(String, i64)>> {
        let rune = |rune: JsonRecord| {
            let name = self.data.item_name(rune.text("id")?)?;
            Ok((name.trim_end_matches(" Rune").to_owned(), self.whole(rune.number("quantity")?)))
        };
        record.records(key)?.into_iter().map(rune).collect()
    }

    /// The `damage` of an attack or of an effect's damage group.
    pub fn damage(&mut self, record: JsonRecord) -> Read<Vec<Damage>> {
        let mut sum = Vec::new();
        for part in record.records("damage")? {
            let damage = self.damage_part(part)?;
            match part.maybe_number("attackCount")? {
                Some(index) => sum.push(Damage::OnHit(OnHit { hit: self.count(index + 1.0), damage })),
                None => sum.extend(damage),
            }
        }
        Ok(sum)
    }

    fn damage_part(&mut self, part: JsonRecord) -> Read<Vec<Damage>> {
        if part.maybe_text("damageType")? == Some("Normal") {
            return Ok(vec![Damage::Normal(Percent(part.number("amplitude")?))]);
        }
        let (roll, percent) = (part.text("maxRoll")?, part.number("maxPercent")?);
        let of_target = part.maybe_text("character")? == Some("Target");
        let unknown = || unsupported(format!("the damage formula {}", quoted(roll)));
        let measure = match (roll, of_target) {
            ("MaxHit", false) => Some(Measure::MaxHit),
            ("MaxHit", true) => Some(Measure::TargetMaxHit),
            ("CurrentHP", false) => Some(Measure::Hitpoints),
            ("CurrentHP", true) => Some(Measure::TargetHitpoints),
            ("MaxHP", false) => Some(Measure::MaxHitpoints),
            ("MaxHP", true) => Some(Measure::TargetMaxHitpoints),
            ("DamageDealt", _) => Some(Measure::RawDamage),
            _ => None,
        };
        let mut fixed = |percent| self.whole(scaled(percent));
        if part.flag("roll")? {
            let (low_roll, low) = (part.text("minRoll")?, part.number("minPercent")?);
            return Ok(vec![match (low_roll, roll, measure) {
                ("MinHit", _, Some(Measure::MaxHit)) if low == percent => Damage::Normal(Percent(percent)),
                ("Fixed", "Fixed", _) => Damage::Random(Spread { between: (fixed(low), fixed(percent)) }),
                (_, _, Some(of)) if low_roll == roll => {
                    Damage::Share(Share { percent: Percent(percent), of, down_to: Some(Percent(low)) })
                }
                _ => return unknown(),
            }]);
        }
        let against = |ailment, part| Damage::Against(Against { ailment, damage: vec![part] });
        let mut doubled =
            |ailment| vec![Damage::Fixed(fixed(percent)), against(ailment, Damage::Fixed(fixed(percent)))];
        Ok(match (roll, of_target, measure) {
            (_, _, Some(of)) => vec![share(percent, of)],
            ("Fixed", ..) => vec![Damage::Fixed(fixed(percent))],
            ("Poisoned", true, _) => vec![against(Ailment::Poisoned, Damage::Fixed(fixed(percent)))],
            ("Bleeding", true, _) => vec![against(Ailment::Bleeding, Damage::Fixed(fixed(percent)))],
            ("PoisonFixed100", false, _) => doubled(Ailment::Poisoned),
            ("BurnFixed100", false, _) => doubled(Ailment::Burning),
            ("CursedFixed100", false, _) => doubled(Ailment::Cursed),
            ("PoisonedMaxHit", false, _) => vec![against(Ailment::Poisoned, share(percent, Measure::MaxHit))],
            ("BurnMaxHit100", false, _) => {
                vec![
                    share(percent, Measure::MaxHit),
                    against(Ailment::Burning, share(100.0, Measure::MaxHit)),
                ]
            }
            ("FixedPlusMaxHit50", false, _) => {
                let parts = vec![Damage::Fixed(fixed(percent)), share(50.0, Measure::MaxHit)];
                self.gap("half of an odd max hit is rounded down");
                parts
            }
            _ => return unknown(),
        })
    }
}
