//! Threads that work on the pieces of one job, whose results are delivered in order.

use std::collections::BTreeMap;
use std::sync::mpsc::{TrySendError, sync_channel};
use std::sync::{Condvar, Mutex};
use std::thread;

use crate::io::threads::spawn;

const POISON: &str = "no worker panics";

/// Turns each of the `pieces` into a result `T`, on up to so many `threads`, and passes the results
/// to `deliver` in order until that fails. A result's memory is used again after its delivery.
///
/// The calling thread alone draws the pieces, which keeps a decompressor in one core's cache. It
/// works on one itself whenever the others have enough waiting.
pub fn run<P: Send, T: Default + Send, E: Send, W: FnMut(P, &mut T)>(
    threads: usize,
    pieces: impl Iterator<Item = P>,
    new_worker: impl Fn() -> W + Sync,
    deliver: impl FnMut(&mut T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let state =
        State { deliver, next: 0, early: BTreeMap::new(), spare: Vec::new(), waiting: 0, outcome: Ok(()) };
    let outbox = Outbox { state: Mutex::new(state), delivered: Condvar::new(), furthest_ahead: 6 * threads };
    let new_hand = || {
        let (mut work, mut result, outbox) = (new_worker(), Some(T::default()), &outbox);
        move |(index, piece)| {
            result = result.take().and_then(|mut result| {
                work(piece, &mut result);
                outbox.hand_in(index, result)
            });
            result.is_some()
        }
    };
    let (sender, receiver) = sync_channel(2 * threads);
    let receiver = Mutex::new(receiver);
    let help = || std::iter::from_fn(|| receiver.lock().expect(POISON).recv().ok()).all(new_hand());

    thread::scope(|scope| {
        let (helpers, mut own_hand) =
            ((1..threads).map_while(|index| spawn(scope, index, help)).count(), new_hand());
        // The helpers stop when the sender goes.
        let sender = Some(sender).filter(|_| helpers > 0);
        pieces.enumerate().all(|piece| match &sender {
            Some(sender) => sender.try_send(piece).map_or_else(
                |(TrySendError::Full(piece) | TrySendError::Disconnected(piece))| own_hand(piece),
                |()| outbox.is_open(),
            ),
            None => own_hand(piece),
        })
    });
    outbox.state.into_inner().expect(POISON).outcome
}

struct Outbox<T, E, D> {
    state: Mutex<State<T, E, D>>,
    delivered: Condvar,
    /// A thread may run this many pieces ahead of a slow one. It bounds the memory.
    furthest_ahead: usize,
}

struct State<T, E, D> {
    deliver: D,
    next: usize,
    early: BTreeMap<usize, T>,
    spare: Vec<T>,
    /// How many threads have run too far ahead.
    waiting: usize,
    outcome: Result<(), E>,
}

impl<T: Default, E, D: FnMut(&mut T) -> Result<(), E>> Outbox<T, E, D> {
    /// False once a delivery has failed. It does not wait for one that is under way.
    fn is_open(&self) -> bool {
        self.state.try_lock().map_or(true, |state| state.outcome.is_ok())
    }

    /// Takes the result with this `index`. Gives memory for the next, or `None` if the job has failed.
    fn hand_in(&self, index: usize, result: T) -> Option<T> {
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
        if state.waiting > 0 {
            self.delivered.notify_all();
        }
        state.waiting += 1;
        let too_far =
            |state: &mut State<T, E, D>| state.outcome.is_ok() && index >= state.next + self.furthest_ahead;
        let mut state = self.delivered.wait_while(guard, too_far).expect(POISON);
        state.waiting -= 1;
        state.outcome.is_ok().then(|| state.spare.pop().unwrap_or_default())
    }
}
