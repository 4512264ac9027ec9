//! Random changes to any part of a value, for the property tests.

use bevy_reflect::PartialReflect;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::content::ron::check_order;
use crate::content::schema::reflected::{self, assign, field_mut, item_mut, payload_mut};
use crate::content::schema::{FieldSlot, Number, Shape, peel_mut};

const WORDS: [&str; 6] = ["Fire", "Ice", "竜", "a \"b\" \\ // c", "two\nlines", "x, (y"];

fn pick<T: Copy>(choices: &[T], rng: &mut Xoshiro256PlusPlus) -> T {
    choices[rng.random_range(0..choices.len())]
}

/// Changes one part of `value`, within that part's bounds. Rules that span fields may be broken.
pub fn mutate(value: &mut dyn PartialReflect, slot: FieldSlot, rng: &mut Xoshiro256PlusPlus) {
    match slot.shape() {
        Shape::Bool => assign(peel_mut(value), &rng.random_bool(0.5)),
        Shape::Text => assign(peel_mut(value), &pick(&WORDS, rng).to_owned()),
        Shape::Number { whole } => {
            let bounds = slot.bounds.unwrap_or_else(|| panic!("`{}` has no bounds", slot.name));
            let number = rng.random_range(bounds.min.max(-50.0)..=bounds.max.min(50.0));
            Number::Real(if whole { number.round() } else { number }).store(value, slot).unwrap();
        }
        Shape::Range(end) => loop {
            mutate(item_mut(value, rng.random_range(0..2)).unwrap(), end, rng);
            if check_order(value, end).is_ok() {
                break;
            }
        },
        Shape::Optional(inner) => {
            reflected::set_present(value, slot, rng.random_bool(0.7));
            payload_mut(value).into_iter().for_each(|value| mutate(value, inner, rng));
        }
        Shape::List(item) => mutate_list(value, item, rng),
        Shape::Map(entry) if rng.random_bool(0.6) => {
            mutate(reflected::entry_mut(value, entry, pick(&WORDS, rng)).unwrap(), entry, rng);
        }
        Shape::Map(_) => reflected::remove_entry(value, pick(&WORDS[..2], rng)),
        Shape::Struct(_) => {
            // Most fields are at their defaults, and the ones that are not are the ones in the text.
            let is_given = |it: &FieldSlot| !reflected::is_default(value, it.name);
            let all: Vec<_> = slot.fields().filter(|field| !field.is_bookkeeping()).collect();
            let given: Vec<_> = all.iter().copied().filter(is_given).collect();
            let field = pick(if !given.is_empty() && rng.random_bool(0.7) { &given } else { &all }, rng);
            mutate(field_mut(value, field.name).unwrap(), field, rng);
        }
        Shape::Enum(_) => {
            if payload_mut(value).is_none() || rng.random_bool(0.2) {
                reflected::switch_variant(value, slot, pick(&slot.variants().collect::<Vec<_>>(), rng).name);
            }
            if let Some(inner) = slot.inside(value) {
                mutate(payload_mut(value).unwrap(), inner, rng);
            }
        }
        Shape::Other => panic!("files cannot hold `{}`", slot.name),
    }
}

fn mutate_list(value: &mut dyn PartialReflect, item: FieldSlot, rng: &mut Xoshiro256PlusPlus) {
    let length = reflected::items(value).len();
    if length == 0 || rng.random_bool(0.1) {
        return mutate(reflected::push_default(value, item).unwrap(), item, rng);
    }
    let list = value.reflect_mut().as_list().unwrap();
    let [one, other] = [(); 2].map(|()| rng.random_range(0..length));
    match rng.random_range(0..10) {
        0 => drop(list.remove(one)),
        1 => list.insert(other, reflected::copy(list.get(one).unwrap())),
        2 => {
            let moved = list.remove(one);
            list.insert(other, moved);
        }
        _ => mutate(list.get_mut(one).unwrap(), item, rng),
    }
}
