//! Brings the game's figures into the bounds of our fields, which a few joke attacks pass.

use bevy_reflect::PartialReflect;

use super::translator::Translator;
use crate::content::schema::reflected::{field_mut, item_mut, payload_mut};
use crate::content::schema::{FieldSlot, Number, Shape};
use crate::content::wording::grouped;

impl Translator<'_> {
    /// Clamps every number in `value`, and notes each that this changes.
    pub fn keep_in_bounds(&mut self, value: &mut dyn PartialReflect, slot: FieldSlot) {
        let mut visit =
            |part: Option<&mut dyn PartialReflect>, slot| part.map(|it| self.keep_in_bounds(it, slot));
        match slot.shape() {
            Shape::Struct(_) => {
                slot.fields().for_each(|field| _ = visit(field_mut(value, field.name), field))
            }
            Shape::Optional(_) | Shape::Enum(_) => {
                _ = slot.inside(value).map(|it| visit(payload_mut(value), it))
            }
            Shape::List(item) | Shape::Range(item) => {
                _ = (0..).find(|&at| visit(item_mut(value, at), item).is_none())
            }
            Shape::Number { .. } => {
                let Some((given, bounds)) = Number::read(value).map(Number::as_f64).zip(slot.bounds) else {
                    return;
                };
                let kept = given.clamp(bounds.min, bounds.max);
                if kept != given && Number::Real(kept).store(value, slot).is_ok() {
                    self.gap(format!(
                        "a `{}` of {}, for which {} stands",
                        slot.name,
                        grouped(given),
                        grouped(kept)
                    ));
                }
            }
            Shape::Bool | Shape::Text | Shape::Map(_) | Shape::Other => {}
        }
    }
}
