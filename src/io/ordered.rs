//! Threads that work on the pieces of one job, whose results are delivered in order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};
use std::thread;

use crate::io::threads::spawn;

const POISON: &str = "no worker panics";

/// Collects numbered results `T`, and passes them to `deliver` in order until it fails with an `E`.
pub struct Ordered<T, E, D> {
    state: Mutex<State<T, E, D>>,
    delivered: Condvar,
    threads: usize,
}

struct State<T, E, D> {
    deliver: D,
    next: usize,
    early: BTreeMap<usize, T>,
    /// Delivered results, whose memory is used again.
    spare: Vec<T>,
    outcome: Result<(), E>,
}

impl<T: Default + Send, E: Send, D: FnMut(&mut T) -> Result<(), E> + Send> Ordered<T, E, D> {
    /// Runs `work` on each of `threads` threads, this one included.
    pub fn run(threads: usize, deliver: D, work: impl Fn(&Self) + Sync) -> Result<(), E> {
        let state = State { deliver, next: 0, early: BTreeMap::new(), spare: Vec::new(), outcome: Ok(()) };
        let ordered = Self { state: Mutex::new(state), delivered: Condvar::new(), threads };
        thread::scope(|scope| {
            (1..threads).map_while(|index| spawn(scope, index, || work(&ordered))).for_each(drop);
            work(&ordered);
        });
        ordered.state.into_inner().expect(POISON).outcome
    }

    /// Hands in the result with this `index`. Gives memory for the next, or `None` if the job has failed.
    pub fn hand_in(&self, index: usize, result: T) -> Option<T> {
        let mut guard = self.state.lock().expect(POISON);
        let state = &mut *guard;
        state.early.insert(index, result);
        while state.outcome.is_ok()
            && let Some(mut result) = state.early.remove(&state.next)
        {
            state.outcome = (state.deliver)(&mut result);
            state.next += 1;
            state.spare.push(result);
        }
        if self.threads > 1 {
            self.delivered.notify_all();
        }
        // A thread may run a little ahead of a slow one, but memory must stay bounded.
        let too_far =
            |state: &mut State<T, E, D>| state.outcome.is_ok() && index >= state.next + 2 * self.threads;
        let mut state = self.delivered.wait_while(guard, too_far).expect(POISON);
        state.outcome.is_ok().then(|| state.spare.pop().unwrap_or_default())
    }
}
