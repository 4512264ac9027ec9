//! The stacks of a status. Each keeps the source, the modifiers and the damage that it came with.

use crate::rules::action::Ticks;
use crate::sim::plan::{StatusId, Who};

/// What one landing of a status brings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stack {
    pub status: StatusId,
    pub source: Who,
    pub ticks: Option<Ticks>,
}

/// A status's stacks, with those that are alike counted together.
#[derive(Clone, Debug)]
pub struct Stacks {
    /// The one that began the status. Stacks that build up, or that an edit adds, are like it.
    pub first: Stack,
    count: u32,
    unlike_first: Vec<(Stack, u32)>,
}

impl Stacks {
    pub fn new(first: Stack, count: u32) -> Self {
        Self { first, count, unlike_first: Vec::new() }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn add(&mut self, stack: Stack) {
        self.count += 1;
        if stack != self.first {
            match self.unlike_first.iter_mut().find(|(known, _)| *known == stack) {
                Some((_, count)) => *count += 1,
                None => self.unlike_first.push((stack, 1)),
            }
        }
    }

    /// The newest go first.
    pub fn set_count(&mut self, count: u32) {
        let mut surplus = self.count.saturating_sub(count);
        for (_, alike) in self.unlike_first.iter_mut().rev() {
            let dropped = surplus.min(*alike);
            (*alike, surplus) = (*alike - dropped, surplus - dropped);
        }
        self.unlike_first.retain(|&(_, alike)| alike > 0);
        self.count = count;
    }

    /// Each different stack, with how many there are of it.
    pub fn iter(&self) -> impl Iterator<Item = (Stack, u32)> + Clone {
        let others: u32 = self.unlike_first.iter().map(|&(_, count)| count).sum();
        std::iter::once((self.first, self.count - others)).chain(self.unlike_first.iter().copied())
    }
}
