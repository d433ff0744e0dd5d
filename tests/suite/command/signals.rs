//! `matelane verify` among other processes: what it ends, what it spares, and what it survives.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use libc::{SIG_DFL, SIG_IGN, SIGCHLD, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, c_int};
use tempfile::TempDir;

use super::{Ran, launcher};

/// A right solution that writes its number to `pids`, and waits for the file `go`.
const WAITS: &str = r#"echo $$ > new; mv new pids; until [ -e go ]; do sleep 0.02; done; exec "$@""#;

/// Never ends. It has a child in its group, and an orphan with nothing left to show where it came from.
const HANGS: &str = "sleep 600 & echo $! $$ > new
    (env -i setsid sh -c 'echo $$ >> new; mv new pids; exec sleep 600' &); wait";

struct Verify {
    child: Child,
    folder: TempDir,
}

impl Verify {
    /// A shell runs `before` and then becomes `verify`. Returns once the `solution` has written `pids`.
    fn start(before: &str, ignored: &'static [c_int], limit: u32, solution: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(if before.is_empty() { "env" } else { "sh" });
        if !before.is_empty() {
            command.args(["-c", &format!("{before}\nexec \"$@\""), "sh"]);
        }
        command.args(launcher()).args(["verify", "checkmate", "--time-limit", &limit.to_string(), "--"]);
        command.args(["sh", "-c", solution, "sh"]).args(launcher());
        // SAFETY: `signal` may be called between `fork` and `exec`, and no handler is installed.
        unsafe {
            command.pre_exec(move || {
                for signal in [SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGTSTP, SIGCHLD] {
                    libc::signal(signal, if ignored.contains(&signal) { SIG_IGN } else { SIG_DFL });
                }
                Ok(())
            })
        };
        let child = command.current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
        wait_until(|| folder.path().join("pids").exists());
        Self { child, folder }
    }

    fn signal(&self, signal: c_int) {
        // SAFETY: the call takes plain numbers.
        unsafe { libc::kill(self.child.id() as i32, signal) };
    }

    fn numbers_in(&self, file: &str) -> Vec<u32> {
        let text = fs::read_to_string(self.folder.path().join(file)).unwrap();
        text.split_whitespace().map(|word| word.parse().unwrap()).collect()
    }

    fn finish(self) -> Ran {
        fs::write(self.folder.path().join("go"), "").unwrap();
        Ran::of(self.child.wait_with_output().unwrap())
    }
}

#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    for _ in 0..3000 {
        if holds() {
            return;
        }
        sleep(Duration::from_millis(10));
    }
    panic!("it never came to hold");
}

/// The letter that `ps` shows, or `Z` for a process that has gone altogether.
fn state(process: u32) -> char {
    let status = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    status.rsplit_once(") ").map_or('Z', |(_, rest)| char::from(rest.as_bytes()[0]))
}

#[test]
fn the_time_limit_and_each_interrupt_end_all_that_the_solution_started() {
    for signal in [None, Some(SIGINT), Some(SIGQUIT), Some(SIGTERM), Some(SIGHUP)] {
        let verify = Verify::start("", &[], if signal.is_some() { 600 } else { 2 }, HANGS);
        let processes = verify.numbers_in("pids");
        signal.inspect(|&signal| verify.signal(signal));
        assert_eq!((verify.finish().status, processes.len()), (Some(signal.map_or(1, |_| 130)), 3));
        wait_until(|| processes.iter().all(|&process| state(process) == 'Z'));
    }
}

#[test]
fn a_child_that_verify_inherits_lives_to_pass_on_the_report() {
    let verify = Verify::start("mkfifo pipe; sed s/^/passed:/ < pipe & exec > pipe", &[], 600, WAITS);
    assert!(verify.finish().text(0).starts_with("passed:AC"));
}

#[test]
fn a_daemon_that_a_neighbour_starts_during_a_run_is_spared() {
    let neighbour = "(until [ -e pids ]; do sleep 0.02; done
        setsid sleep 60 & echo $! > started; mv started daemon) > /dev/null 2>&1 &";
    let verify = Verify::start(neighbour, &[], 600, WAITS);
    wait_until(|| verify.folder.path().join("daemon").exists());
    let daemon = verify.numbers_in("daemon")[0];
    assert!(verify.finish().text(0).starts_with("AC"));
    assert_ne!(state(daemon), 'Z');
    // SAFETY: the call takes plain numbers.
    unsafe { libc::kill(daemon as i32, SIGTERM) };
}

#[test]
fn a_hangup_under_nohup_and_an_ignored_sigchld_change_nothing() {
    let verify = Verify::start("", &[SIGHUP, SIGCHLD], 600, WAITS);
    verify.signal(SIGHUP);
    assert!(verify.finish().text(0).starts_with("AC"));
}

#[test]
fn ctrl_z_suspends_the_solution_too() {
    let verify = Verify::start("", &[], 600, HANGS);
    let sleeper = verify.numbers_in("pids")[0];
    verify.signal(SIGTSTP);
    wait_until(|| state(sleeper) == 'T' && state(verify.child.id()) == 'T');
    verify.signal(SIGCONT);
    wait_until(|| state(sleeper) == 'S');
    verify.signal(SIGINT);
    assert_eq!(verify.finish().status, Some(130));
}

#[test]
fn a_suspension_longer_than_the_time_limit_is_no_tle() {
    let suspended = [SIGTSTP, SIGSTOP].map(|signal| {
        let verify = Verify::start("", &[], 4, WAITS);
        verify.signal(signal);
        verify
    });
    sleep(Duration::from_secs(5));
    suspended.iter().for_each(|verify| verify.signal(SIGCONT));
    for verify in suspended {
        assert!(verify.finish().text(0).starts_with("AC"));
    }
}
