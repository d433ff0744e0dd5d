//! A solution's process, with those that it starts.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, RwLock};

/// The first process of each running family.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// Read while a process starts, and written by [`with_all`] so that none starts unseen.
static STARTING: RwLock<()> = RwLock::new(());

const POISON: &str = "nothing panics under the lock";

/// A process and its descendants, which on Unix are a process group. Dropping it kills them.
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
        RUNNING.lock().expect(POISON).extract_if(.., |first| *first == self.0).for_each(kill);
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Gives `act` the first process of every family. None starts or is dropped meanwhile.
pub fn with_all(act: impl FnOnce(&[u32])) {
    let _no_more_starts = STARTING.write().expect(POISON);
    act(&RUNNING.lock().expect(POISON));
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "the system boundary")]
pub fn signal(first: u32, signal: libc::c_int) {
    // SAFETY: the call takes plain numbers. The group is the one that `Family::start` made.
    unsafe { libc::killpg(first as libc::pid_t, signal) };
}

#[cfg(unix)]
pub fn kill(first: u32) {
    signal(first, libc::SIGKILL);
}

#[cfg(not(unix))]
pub fn kill(first: u32) {
    let _may_have_ended = Command::new("taskkill").args(["/F", "/T", "/PID", &first.to_string()]).output();
}
