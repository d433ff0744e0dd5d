//! Something that the pieces of a job may touch only in their order.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub struct Turns<T> {
    state: Mutex<State<T>>,
    passed: Condvar,
}

#[derive(Default)]
struct State<T> {
    shared: T,
    issued: usize,
    now: usize,
    /// The later turns that were given up.
    given_up: BTreeSet<usize>,
}

/// A place in the line. Dropping it lets the next one through, so a panic leaves nobody waiting.
pub struct Turn<'a, T> {
    turns: &'a Turns<T>,
    number: usize,
}

impl<T> Turns<T> {
    pub fn next(&self) -> Turn<'_, T> {
        let mut state = self.locked();
        state.issued += 1;
        Turn { turns: self, number: state.issued - 1 }
    }

    fn locked(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Turn<'_, T> {
    /// Waits for all earlier turns, and then does the `work`.
    pub fn take<R>(self, work: impl FnOnce(&mut T) -> R) -> R {
        let waited = self.turns.passed.wait_while(self.turns.locked(), |state| state.now != self.number);
        work(&mut waited.unwrap_or_else(PoisonError::into_inner).shared)
    }
}

impl<T> Drop for Turn<'_, T> {
    fn drop(&mut self) {
        let state = &mut *self.turns.locked();
        state.given_up.insert(self.number);
        while state.given_up.remove(&state.now) {
            state.now += 1;
        }
        self.turns.passed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_are_taken_in_order_and_a_dropped_one_is_passed_over() {
        let turns = Turns::<Vec<usize>>::default();
        let line: Vec<_> = (0..20).map(|number| (number, turns.next())).collect();
        std::thread::scope(|scope| {
            for (number, turn) in line.into_iter().rev().filter(|(number, _)| number % 3 != 1) {
                scope.spawn(move || turn.take(|order| order.push(number)));
            }
        });
        assert!(turns.next().take(std::mem::take).into_iter().eq((0..20).filter(|number| number % 3 != 1)));
    }
}
