//! The threads of one job, and what they tell each other.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64};
use std::thread::{self, ScopedJoinHandle};

use crate::io::threads::{spawn, thread_count};

/// Lends idle cores to a deep search, counts its positions, and can stop it.
///
/// Threads that work on one job share one crew. Whichever has a hard position then gets the cores
/// that the others leave idle.
#[derive(Debug)]
pub struct Crew {
    threads: usize,
    /// Below zero, helpers make way.
    idle: AtomicIsize,
    searched: AtomicU64,
    stopped: AtomicBool,
}

/// A core in use.
pub struct Shift<'a>(&'a Crew);

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.0.idle.fetch_add(1, Relaxed);
    }
}

impl Default for Crew {
    /// A thread for each core.
    fn default() -> Self {
        Self::new(None)
    }
}

impl Crew {
    /// A crew of so many `threads`, or else of one for each core.
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        let threads = thread_count(threads);
        let idle = AtomicIsize::new(threads.try_into().unwrap_or(isize::MAX));
        Self { threads, idle, searched: AtomicU64::new(0), stopped: AtomicBool::new(false) }
    }

    /// How many threads may work at once.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// About how many positions the deep searches have visited so far.
    pub fn searched(&self) -> u64 {
        self.searched.load(Relaxed)
    }

    /// Makes the job end soon, with no answer. Any thread may call it.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub(crate) fn count(&self, positions: usize) {
        self.searched.fetch_add(positions as u64, Relaxed);
    }

    /// Takes a core for the calling thread.
    pub(crate) fn start_shift(&self) -> Shift<'_> {
        self.idle.fetch_sub(1, Relaxed);
        Shift(self)
    }

    /// Does the `tasks` with the calling thread's `own` tools. Whenever a core is idle and tasks
    /// are left, a helper joins in with new ones.
    pub(crate) fn share<Tools, T: Send>(
        &self,
        own: &mut Tools,
        new_tools: impl Fn() -> Tools + Sync,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(&mut Tools, T) + Sync,
    ) {
        let tasks = Mutex::new(tasks);
        let next = || {
            let mut tasks = tasks.lock().ok().filter(|_| !self.is_stopped())?;
            Some((tasks.next()?, tasks.len()))
        };
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            while let Some((task, left)) = next() {
                helpers
                    .extract_if(.., |helper: &mut ScopedJoinHandle<()>| helper.is_finished())
                    .for_each(join);
                while helpers.len() < left
                    && self.idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then(|| idle - 1)).is_ok()
                {
                    let (shift, new_tools, work) = (Shift(self), &new_tools, &work);
                    let help = move || {
                        let (_shift, mut tools) = (shift, new_tools());
                        while self.idle.load(Relaxed) >= 0
                            && let Some((task, _)) = next()
                        {
                            work(&mut tools, task);
                        }
                    };
                    let Some(helper) = spawn(scope, helpers.len() + 1, help) else { break };
                    helpers.push(helper);
                }
                work(own, task);
            }
            if !helpers.is_empty() {
                // The core is theirs while this thread waits.
                self.idle.fetch_add(1, Relaxed);
                helpers.into_iter().for_each(join);
                self.idle.fetch_sub(1, Relaxed);
            }
        });
    }
}

/// Waits for a helper, and passes on its panic.
fn join(helper: ScopedJoinHandle<()>) {
    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}
