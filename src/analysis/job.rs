//! Long work in small pieces: a window does a few each frame, and a command does them all on every thread.

use std::sync::atomic::{AtomicBool, Ordering};

/// A computation that can be put down and taken up again. Its result never depends on how it was sliced.
pub trait Job {
    /// Does about a millisecond's work at most, on this thread. Returns whether there is more to do.
    fn advance(&mut self) -> bool;

    /// About how much of it is done, from 0 to 1.
    fn progress(&self) -> f64;

    /// Does a larger piece, on all of rayon's threads if it can use them. Returns early once `stop` is set.
    fn advance_on_threads(&mut self, stop: &AtomicBool) -> bool {
        stop.load(Ordering::Relaxed) || self.advance()
    }

    /// Does all that is left, on this thread.
    fn finish(&mut self) {
        while self.advance() {}
    }

    /// Does all that is left, on all threads.
    fn finish_on_threads(&mut self) {
        let never = AtomicBool::new(false);
        while self.advance_on_threads(&never) {}
    }
}
