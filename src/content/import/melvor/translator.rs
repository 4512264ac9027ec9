//! The state of translating one entry: what it has had to leave out so far.

use super::data::Data;
use super::record::{Fault, JsonRecord, Read, unsupported};
use crate::content::wording::quoted;

/// The game's number multiplier in Standard mode, which is that of a file's figures.
pub(super) const MULTIPLIER: f64 = 10.0;
/// The effects, attacks and passives that one entry may refer to, so that references cannot multiply.
const MOST_PARTS: usize = 500;
/// Effects may hold effects, and damaged data may have them do so in a circle.
const DEEPEST_PART: usize = 8;

pub(super) struct Translator<'a> {
    pub data: &'a Data,
    /// What is left out and could change a fight.
    pub gaps: Vec<String>,
    /// What is left out and could not.
    pub asides: Vec<String>,
    /// The names of the parts that are being translated, outermost first.
    within: Vec<String>,
    parts: usize,
}

impl<'a> Translator<'a> {
    pub fn new(data: &'a Data) -> Self {
        Self { data, gaps: Vec::new(), asides: Vec::new(), within: Vec::new(), parts: 0 }
    }

    pub fn gap(&mut self, what: impl AsRef<str>) {
        let what = what.as_ref();
        self.gaps.push(self.within.first().map_or_else(|| what.to_owned(), |part| format!("{part}: {what}")));
    }

    pub fn aside(&mut self, what: impl Into<String>) {
        self.asides.push(what.into());
    }

    /// What `translate` gives, or else nothing and a gap if that cannot be expressed.
    pub fn attempt<T>(&mut self, translate: impl FnOnce(&mut Self) -> Read<T>) -> Read<Option<T>> {
        match translate(self) {
            Err(Fault::Unsupported(what)) => {
                self.gap(what);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// Translates the entry that `id` refers to, so that its gaps carry its name.
    pub fn part<T>(
        &mut self,
        section: &str,
        id: &str,
        translate: impl FnOnce(&mut Self, JsonRecord<'a>) -> Read<T>,
    ) -> Read<T> {
        self.parts += 1;
        if self.parts > MOST_PARTS || self.within.len() >= DEEPEST_PART {
            return unsupported(format!(
                "parts past the limits of {MOST_PARTS} in all and {DEEPEST_PART} deep"
            ));
        }
        let record = self.data.find(section, id)?;
        self.within.push(record.name());
        let outcome = translate(self, record);
        self.within.pop();
        outcome.map_err(|fault| match fault {
            Fault::Malformed(why) => Fault::Malformed(format!("in {}, {why}", quoted(id))),
            other => other,
        })
    }

    /// Notes each field of `record` that is not among `known`, so that none is dropped in silence.
    pub fn expect_only(&mut self, record: JsonRecord, known: &str) {
        record.fields_besides(known).for_each(|field| self.gap(format!("the field {}", quoted(field))));
    }

    /// A figure for a field of whole numbers.
    pub fn whole(&mut self, figure: f64) -> i64 {
        /// Far past any field's bounds, and small enough that no sum of figures overflows.
        const LARGEST: f64 = 1e11;
        if figure.fract() != 0.0 {
            self.gap(format!("the fraction of {figure}"));
        }
        figure.clamp(-LARGEST, LARGEST) as i64
    }

    /// A number of turns, hits, ticks or stacks.
    pub fn count(&mut self, figure: f64) -> u32 {
        self.whole(figure).clamp(0, u32::MAX.into()) as u32
    }
}

/// One of the data's unscaled figures as a player sees it. Rounding takes off the noise of the product.
pub(super) fn scaled(figure: f64) -> f64 {
    (figure * MULTIPLIER * 1e6).round() / 1e6
}
