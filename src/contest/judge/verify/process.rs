//! Running the solution once, within limits of time and output.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::error::VerifyError;
use super::family::Family;

/// How much of the end of stderr is kept.
const STDERR_TAIL: usize = 4096;

/// How long output may still arrive after the exit, from a process that has left the family.
const GRACE: Duration = Duration::from_millis(500);

/// The program under test.
pub struct Solution {
    command: Vec<OsString>,
    pub time_limit: Duration,
    slowest_micros: AtomicU64,
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    TooSlow,
    TooLoud,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Exit(io::Result<ExitStatus>),
}

impl Solution {
    /// `command` is a program and its arguments.
    pub fn new(command: Vec<OsString>, time_limit: Duration) -> Self {
        Self { command, time_limit, slowest_micros: AtomicU64::new(0) }
    }

    pub fn slowest_run(&self) -> Duration {
        Duration::from_micros(self.slowest_micros.load(Relaxed))
    }

    pub fn run(&self, input: &[u8], most_output: usize) -> Result<Run, VerifyError> {
        let stdin = file_with(input)
            .map_err(|cause| VerifyError::TemporaryFile { folder: std::env::temp_dir(), cause })?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());

        let clock = Stopwatch::start();
        let (family, child) = Family::start(&mut command)
            .map_err(|cause| VerifyError::Start { program: self.command[0].clone(), cause })?;
        self.watch(&family, child, clock, most_output).map_err(VerifyError::Watch)
    }

    fn watch(
        &self,
        family: &Family,
        mut child: Child,
        mut clock: Stopwatch,
        most_output: usize,
    ) -> io::Result<Run> {
        let (sender, events) = sync_channel(4);
        relay(child.stdout.take().expect("stdout is piped"), Event::Stdout, sender.clone())?;
        relay(child.stderr.take().expect("stderr is piped"), Event::Stderr, sender.clone())?;
        thread::Builder::new().spawn(move || sender.send(Event::Exit(child.wait())).is_ok())?;

        let mut run = Run { ending: Ending::TooSlow, stdout: Vec::new(), stderr: Vec::new() };
        let (mut limit, mut exited_after) = (self.time_limit, None);
        while let Some(left) = limit.checked_sub(clock.read()) {
            let event = match events.recv_timeout(left.min(Stopwatch::TICK)) {
                Ok(event) => event,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            match event {
                Event::Stdout(bytes) if run.stdout.len() + bytes.len() > most_output => {
                    run.ending = Ending::TooLoud;
                    break;
                }
                Event::Stdout(bytes) => run.stdout.extend(bytes),
                Event::Stderr(bytes) => {
                    run.stderr.extend(bytes);
                    run.stderr.drain(..run.stderr.len().saturating_sub(STDERR_TAIL));
                }
                Event::Exit(status) => {
                    run.ending = Ending::Exited(status?);
                    exited_after = Some(clock.read());
                    limit = clock.read() + GRACE;
                    // Children left behind would keep the pipes open.
                    family.kill();
                }
            }
        }
        self.slowest_micros.fetch_max(exited_after.unwrap_or(clock.read()).as_micros() as u64, Relaxed);
        Ok(run)
    }
}

/// A file, as judges give: the solution may map it, and need not read it.
fn file_with(input: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}

/// Leaves out the time for which this process is suspended.
///
/// No handler hears of `SIGSTOP`, so a suspension is known by the gap that it leaves between readings.
struct Stopwatch {
    last_read: Instant,
    counted: Duration,
}

impl Stopwatch {
    /// It must be read this often.
    const TICK: Duration = Duration::from_millis(20);
    const LONGEST_GAP: Duration = Duration::from_millis(100);

    fn start() -> Self {
        Self { last_read: Instant::now(), counted: Duration::ZERO }
    }

    fn read(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_read, Instant::now());
        self.counted += (self.last_read - before).min(Self::LONGEST_GAP);
        self.counted
    }
}

/// Passes on what a pipe delivers, until it ends or nobody listens.
fn relay(
    mut pipe: impl Read + Send + 'static,
    event: fn(Vec<u8>) -> Event,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            if sender.send(event(buffer[..count].to_vec())).is_err() {
                break;
            }
        }
    })?;
    Ok(())
}
