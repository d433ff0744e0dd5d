//! Threads that work on the pieces of one job, whose results are delivered in order.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::io::threads::spawn;

/// A thread may leave this many results waiting behind a slow one.
const AHEAD_PER_THREAD: usize = 6;

/// A piece or a result, of which some take much more memory than most.
pub trait Load: Send {
    /// A large piece is worked on at once by the thread that drew it. A large result is not kept
    /// for reuse, and its thread starts no other until it is delivered.
    fn is_large(&self) -> bool;
}

/// Turns each of the `pieces` into a result `T`, on up to so many `threads`, and passes the results
/// to `deliver` in order until that fails. A result's memory is used again after its delivery.
///
/// The calling thread alone draws the pieces, which keeps a decompressor in one core's cache. It
/// works on one itself whenever the others have enough waiting. Pieces are begun in their order, so
/// one may wait for an earlier one.
///
/// # Panics
///
/// A panic on any of the threads stops the others, and then goes on in the caller.
pub fn run<P: Load, T: Load + Default, E: Send, W: FnMut(P, &mut T)>(
    threads: usize,
    pieces: impl Iterator<Item = P>,
    new_worker: impl Fn() -> W + Sync,
    deliver: impl FnMut(&mut T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let state = State { deliver, next: 0, early: BTreeMap::new(), spare: Vec::new(), waiting: 0, stop: None };
    let outbox = Outbox {
        state: Mutex::new(state),
        delivered: Condvar::new(),
        furthest_ahead: AHEAD_PER_THREAD * threads,
    };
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
    let inbox = Inbox { waiting: Mutex::new((VecDeque::new(), true)), changed: Condvar::new() };
    let help = || outbox.guard(|| std::iter::from_fn(|| inbox.take()).all(new_hand()));

    thread::scope(|scope| {
        outbox.guard(|| {
            let (helpers, mut own_hand) =
                ((1..threads).map_while(|index| spawn(scope, index, help)).count(), new_hand());
            let room = if helpers > 0 { 2 * threads } else { 0 };
            let all_drawn = pieces.enumerate().all(|piece| match piece.1.is_large() {
                true => std::iter::from_fn(|| locked(&inbox.waiting).0.pop_front())
                    .chain([piece])
                    .all(&mut own_hand),
                false => inbox.add(piece, room).map_or_else(|| outbox.is_open(), &mut own_hand),
            });
            inbox.close();
            all_drawn && std::iter::from_fn(|| inbox.take()).all(own_hand)
        });
        inbox.close();
    });
    match outbox.state.into_inner().unwrap_or_else(PoisonError::into_inner).stop {
        None => Ok(()),
        Some(Stop::Failed(error)) => Err(error),
        Some(Stop::Panicked(payload)) => resume_unwind(payload),
    }
}

/// A panic is passed on as a [`Stop`], so poison adds nothing.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Inbox<P> {
    /// The pieces, and whether more may come.
    waiting: Mutex<(VecDeque<P>, bool)>,
    changed: Condvar,
}

impl<P> Inbox<P> {
    /// Adds a `piece`. If there is then no `room`, gives back the oldest.
    fn add(&self, piece: P, room: usize) -> Option<P> {
        let pieces = &mut locked(&self.waiting).0;
        pieces.push_back(piece);
        if pieces.len() > room {
            return pieces.pop_front();
        }
        self.changed.notify_one();
        None
    }

    fn take(&self) -> Option<P> {
        let waited =
            self.changed.wait_while(locked(&self.waiting), |(pieces, open)| pieces.is_empty() && *open);
        waited.unwrap_or_else(PoisonError::into_inner).0.pop_front()
    }

    fn close(&self) {
        locked(&self.waiting).1 = false;
        self.changed.notify_all();
    }
}

enum Stop<E> {
    Failed(E),
    Panicked(Box<dyn std::any::Any + Send>),
}

struct Outbox<T, E, D> {
    state: Mutex<State<T, E, D>>,
    delivered: Condvar,
    furthest_ahead: usize,
}

struct State<T, E, D> {
    deliver: D,
    next: usize,
    early: BTreeMap<usize, T>,
    spare: Vec<T>,
    /// How many threads have run too far ahead.
    waiting: usize,
    stop: Option<Stop<E>>,
}

impl<T: Load + Default, E, D: FnMut(&mut T) -> Result<(), E>> Outbox<T, E, D> {
    /// Does a thread's `work`. If it panics, nobody is left waiting for its result.
    fn guard(&self, work: impl FnOnce() -> bool) {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(work)) {
            locked(&self.state).stop = Some(Stop::Panicked(payload));
            self.delivered.notify_all();
        }
    }

    /// False once the job has stopped. It does not wait for a delivery that is under way.
    fn is_open(&self) -> bool {
        self.state.try_lock().map_or(true, |state| state.stop.is_none())
    }

    /// Takes the result with this `index`. Gives memory for the next, or `None` if the job has stopped.
    fn hand_in(&self, index: usize, result: T) -> Option<T> {
        let lead = if result.is_large() { 0 } else { self.furthest_ahead };
        let mut guard = locked(&self.state);
        let state = &mut *guard;
        state.early.insert(index, result);
        while state.stop.is_none()
            && let Some(mut result) = state.early.remove(&state.next)
        {
            state.stop = (state.deliver)(&mut result).err().map(Stop::Failed);
            state.next += 1;
            state.spare.extend(Some(result).filter(|result| !result.is_large()));
        }
        if state.waiting > 0 {
            self.delivered.notify_all();
        }
        state.waiting += 1;
        let too_far = |state: &mut State<T, E, D>| state.stop.is_none() && index >= state.next + lead;
        let mut state = self.delivered.wait_while(guard, too_far).unwrap_or_else(PoisonError::into_inner);
        state.waiting -= 1;
        state.stop.is_none().then(|| state.spare.pop().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    /// Those from a million up count as large.
    impl Load for usize {
        fn is_large(&self) -> bool {
            *self >= 1_000_000
        }
    }

    fn copy(piece: usize, result: &mut usize) {
        if piece.is_multiple_of(7) {
            thread::yield_now();
        }
        *result = piece;
    }

    #[test]
    fn results_come_in_order_until_a_delivery_fails() {
        for threads in 1..6 {
            let mut delivered = Vec::new();
            let deliver = |result: &mut usize| {
                delivered.push(*result);
                if *result == 3000 { Err("full") } else { Ok(()) }
            };
            assert_eq!(run(threads, 0.., || copy, deliver), Err("full"));
            assert!(delivered.into_iter().eq(0..=3000));
        }
    }

    #[test]
    fn a_thread_holds_one_large_result_at_most() {
        let (threads, held, mut count) = (4, AtomicUsize::new(0), 0);
        let work = |piece, result: &mut usize| {
            assert!(held.fetch_add(1, SeqCst) < threads);
            copy(piece + 1_000_000, result);
        };
        let deliver = |_: &mut usize| {
            held.fetch_sub(1, SeqCst);
            count += 1;
            Ok::<_, ()>(())
        };
        assert_eq!(run(threads, 0..2000, || work, deliver), Ok(()));
        assert_eq!(count, 2000);
    }

    #[test]
    fn large_pieces_stay_with_the_calling_thread() {
        let caller = thread::current().id();
        let work =
            |piece: usize, _: &mut usize| assert!(!piece.is_large() || thread::current().id() == caller);
        assert_eq!(run(3, (0..2000).map(|it| it % 3 * 500_000), || work, |_| Ok::<_, ()>(())), Ok(()));
    }

    #[test]
    fn a_panic_anywhere_reaches_the_caller() {
        for (threads, culprit) in
            (1..5).flat_map(|threads| ["draw", "work", "deliver"].map(|it| (threads, it)))
        {
            let fail = |stage, piece| {
                if (stage, piece) == (culprit, 100) {
                    resume_unwind(Box::new(stage));
                }
            };
            let work = |piece, result: &mut usize| {
                fail("work", piece);
                copy(piece, result);
            };
            let deliver = |result: &mut usize| {
                fail("deliver", *result);
                Ok::<_, ()>(())
            };
            let pieces = (0..).inspect(|&piece| fail("draw", piece));
            let payload =
                catch_unwind(AssertUnwindSafe(|| run(threads, pieces, || work, deliver))).unwrap_err();
            assert_eq!(payload.downcast_ref(), Some(&culprit));
        }
    }
}
