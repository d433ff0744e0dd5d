//! Ending a solution with all the processes that it has started.

#![allow(unsafe_code, reason = "the system boundary")]

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, RwLock};

/// The first process of each running family.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// Read while a process starts, and written on Ctrl-C so that none starts unseen.
static STARTING: RwLock<()> = RwLock::new(());

const POISON: &str = "nothing panics under the lock";

/// A process and its descendants. Dropping it kills them.
pub struct Family(u32);

impl Family {
    pub fn start(command: &mut Command) -> io::Result<(Self, Child)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let _starting = STARTING.read().expect(POISON);
        let child = command.spawn()?;
        RUNNING.lock().expect(POISON).push(child.id());
        Ok((Self(child.id()), child))
    }

    pub fn kill(&self) {
        if RUNNING.lock().expect(POISON).extract_if(.., |first| *first == self.0).count() > 0 {
            kill_family(self.0);
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}

/// While it lives, Ctrl-C kills every family. When it goes, so do processes that left theirs.
pub struct Reaper;

impl Reaper {
    pub fn new() -> io::Result<Self> {
        // SAFETY: the call only sets a flag, which makes orphans our children.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        }
        let on_interrupt = || {
            let _no_more_starts = STARTING.write().expect(POISON);
            let running = RUNNING.lock().expect(POISON);
            running.iter().copied().for_each(kill_family);
            kill_orphans();
            std::process::exit(130);
        };
        ctrlc::set_handler(on_interrupt).map_err(io::Error::other)?;
        Ok(Self)
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        kill_orphans();
    }
}

#[cfg(unix)]
fn kill_family(first: u32) {
    // SAFETY: the call takes plain numbers. The group is the one that `Family::start` made.
    unsafe { libc::killpg(first as libc::pid_t, libc::SIGKILL) };
}

#[cfg(not(unix))]
fn kill_family(first: u32) {
    let _may_have_ended = Command::new("taskkill").args(["/F", "/T", "/PID", &first.to_string()]).output();
}

/// Kills our children until there are none: each death may hand us more.
#[cfg(target_os = "linux")]
fn kill_orphans() {
    loop {
        let tasks = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        let lists: String =
            tasks.filter_map(|task| std::fs::read_to_string(task.path().join("children")).ok()).collect();
        let mut killed = false;
        for child in lists.split_whitespace().filter_map(|word| word.parse().ok()) {
            // SAFETY: the calls take plain numbers, and a null status is allowed.
            killed |= unsafe {
                libc::kill(child, libc::SIGKILL) == 0 && libc::waitpid(child, std::ptr::null_mut(), 0) != 0
            };
        }
        if !killed {
            return;
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn kill_orphans() {}
