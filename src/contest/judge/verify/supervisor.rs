//! What a whole process does so that no solution outlives it.

#![allow(unsafe_code, reason = "the system boundary")]

use std::io;

use super::family;

/// Ties solutions to this process. It is for a program that, like the command, starts nothing else.
///
/// - Ctrl-C, Ctrl-\, `SIGTERM` and `SIGHUP` end every solution, and then this process with status
///   130. Ctrl-Z suspends them all. A signal that is ignored, as under `nohup`, stays ignored.
/// - `SIGCHLD` gets its default action, without which no exit status arrives.
/// - On Linux, dropping the supervisor kills what is left of every process started since it was
///   installed, even one that has left its process group.
#[derive(Debug)]
pub struct Supervisor(Mark);

impl Supervisor {
    /// Takes over the signals, for the rest of the process's life.
    pub fn install() -> io::Result<Self> {
        let mark = Mark::put_on_descendants();
        handle_signals(move || {
            family::with_all(|families| {
                families.iter().copied().for_each(family::kill);
                mark.kill_bearers();
                std::process::exit(130);
            });
        })?;
        Ok(Self(mark))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.0.kill_bearers();
    }
}

#[cfg(unix)]
fn handle_signals(on_interrupt: impl Fn() + Send + 'static) -> io::Result<()> {
    use libc::{SIGCHLD, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};

    // SAFETY: all zeros is a valid `sigaction`, and with a null action the call only reads.
    let is_heeded = |&signal: &libc::c_int| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction != libc::SIG_IGN
    };
    let suspend = |families: &[u32]| {
        families.iter().for_each(|&first| family::signal(first, SIGSTOP));
        let _returns_once_continued = signal_hook::low_level::raise(SIGSTOP);
        families.iter().for_each(|&first| family::signal(first, SIGCONT));
    };
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(SIGCHLD, libc::SIG_DFL) };
    let heeded = [SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGTSTP].into_iter().filter(is_heeded);
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            if signal == SIGTSTP { family::with_all(suspend) } else { on_interrupt() }
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
fn handle_signals(on_interrupt: impl Fn() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(on_interrupt).map_err(io::Error::other)
}

/// A random number that every later descendant inherits, as its limit on file locks.
///
/// Linux does not enforce that limit, and it outlasts `setsid`, `env -i` and a parent's death.
/// Being our child would prove nothing: in `matelane verify ... > >(tee log)`, so is `tee`.
#[derive(Clone, Copy, Debug)]
struct Mark(#[cfg(target_os = "linux")] libc::rlim_t);

#[cfg(target_os = "linux")]
impl Mark {
    fn put_on_descendants() -> Self {
        let mark = fastrand::u64(..) as libc::rlim_t / 4 + libc::rlim_t::MAX / 4;
        // SAFETY: the pointer is to a whole `rlimit`. If the call fails, nothing bears the mark.
        unsafe { libc::setrlimit(libc::RLIMIT_LOCKS, &libc::rlimit { rlim_cur: mark, rlim_max: mark }) };
        Self(mark)
    }

    fn is_on(self, process: libc::pid_t) -> bool {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: with a null new limit, the call only fills in `limit`.
        unsafe { libc::prlimit(process, libc::RLIMIT_LOCKS, std::ptr::null(), &mut limit) };
        limit.rlim_max == self.0
    }

    /// Looks until there are no new ones: a bearer may start another just before it dies.
    fn kill_bearers(self) {
        let mut seen = std::collections::BTreeSet::from([std::process::id() as libc::pid_t]);
        loop {
            let (known, entries) = (seen.len(), std::fs::read_dir("/proc").into_iter().flatten().flatten());
            for process in entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()) {
                if self.is_on(process) && seen.insert(process) {
                    // SAFETY: the call takes plain numbers.
                    unsafe { libc::kill(process, libc::SIGKILL) };
                }
            }
            if seen.len() == known {
                return;
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Mark {
    fn put_on_descendants() -> Self {
        Self()
    }

    fn kill_bearers(self) {}
}
