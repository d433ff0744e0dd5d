//! Starting threads for jobs that last milliseconds.

use std::num::NonZeroUsize;
use std::thread::{self, Scope, ScopedJoinHandle};

/// The number of threads asked for, or else one for each core.
pub fn thread_count(asked: Option<NonZeroUsize>) -> usize {
    asked.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// Starts the caller's `index`th helper, from 1. If the system refuses, the job must do without.
///
/// Linux may queue a new thread behind its parent until the next tick, 4 ms later, with other
/// cores idle. So the parent lets it run, and it moves itself.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    index: usize,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    let parent = core::current();
    let helper = thread::Builder::new().spawn_scoped(scope, move || {
        core::leave(parent, index);
        work()
    });
    thread::yield_now();
    helper.ok()
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the system boundary")]
mod core {
    use libc::{
        CPU_ISSET, CPU_SET, CPU_SETSIZE, cpu_set_t, sched_getaffinity, sched_getcpu, sched_setaffinity,
    };

    pub fn current() -> usize {
        // SAFETY: the call has no preconditions.
        unsafe { sched_getcpu() as usize }
    }

    /// If this thread is on `core`, moves it `steps` allowed cores on. It is not pinned there.
    pub fn leave(core: usize, steps: usize) {
        // SAFETY: all zeros is the empty set, the calls get each set's true size, and no index
        // reaches `CPU_SETSIZE`.
        unsafe {
            let (mut allowed, mut target): (cpu_set_t, cpu_set_t) = std::mem::zeroed();
            if current() != core || sched_getaffinity(0, size_of::<cpu_set_t>(), &mut allowed) != 0 {
                return;
            }
            let cores = (0..CPU_SETSIZE as usize).filter(|&other| CPU_ISSET(other, &allowed));
            if let Some(next) =
                cores.clone().filter(|&other| other > core).chain(cores.cycle()).nth(steps - 1)
            {
                CPU_SET(next, &mut target);
                sched_setaffinity(0, size_of::<cpu_set_t>(), &target);
                sched_setaffinity(0, size_of::<cpu_set_t>(), &allowed);
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod core {
    pub fn current() -> usize {
        0
    }

    pub fn leave(_core: usize, _steps: usize) {}
}
