//! A priority queue that is quickest for the handful of timers that a duel has.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const SOONEST: usize = 4;
const NONE: u64 = u64::MAX;

/// Keys below `u64::MAX`, least first. The first few are kept sorted in place, without a branch that
/// depends on them: a heap's are mispredicted, since each fight in a World is at another point.
#[derive(Debug)]
#[repr(C)]
pub struct PriorityQueue {
    soonest: [u64; SOONEST],
    later: BinaryHeap<Reverse<u64>>,
}

impl Default for PriorityQueue {
    fn default() -> Self {
        Self { soonest: [NONE; SOONEST], later: BinaryHeap::new() }
    }
}

impl PriorityQueue {
    pub fn clear(&mut self) {
        self.soonest = [NONE; SOONEST];
        self.later.clear();
    }

    #[inline]
    pub fn push(&mut self, mut key: u64) {
        for kept in &mut self.soonest {
            (*kept, key) = (key.min(*kept), key.max(*kept));
        }
        if key != NONE {
            self.later.push(Reverse(key));
        }
    }

    #[inline]
    pub fn first(&self) -> Option<u64> {
        Some(self.soonest[0]).filter(|&key| key != NONE)
    }

    #[inline]
    pub fn remove_first(&mut self) {
        let [_, second, third, fourth] = self.soonest;
        self.soonest = [second, third, fourth, self.later.pop().map_or(NONE, |next| next.0)];
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_gives_keys_in_the_order_of_a_heap() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut queue, mut heap) = (PriorityQueue::default(), BinaryHeap::new());
        for _ in 0..10_000 {
            if rng.random_range(0..12) >= heap.len() as u64 {
                let key = rng.random_range(0..50);
                queue.push(key);
                heap.push(Reverse(key));
            } else {
                queue.remove_first();
                heap.pop();
            }
            assert_eq!(queue.first(), heap.peek().map(|first| first.0));
        }
    }
}
