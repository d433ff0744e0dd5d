//! A line of progress on stderr.
//!
//! The usual crates for this link the C maths library, and loading that would slow the start of
//! every CHECKMATE run by a tenth.

use std::io::{IsTerminal, Write, stderr, stdout};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use matelane::fields::Crew;

/// Shorter runs show nothing.
const FIRST_AFTER: Duration = Duration::from_millis(300);
const THEN_EVERY: Duration = Duration::from_millis(100);

pub struct Progress {
    unit: &'static str,
    start: Instant,
    /// When the line on the screen was drawn. `None` as a whole where nobody is watching.
    drawn: Option<Mutex<Option<Instant>>>,
}

impl Progress {
    pub fn on_terminal(unit: &'static str) -> Self {
        Self { unit, start: Instant::now(), drawn: stderr().is_terminal().then(Mutex::default) }
    }

    /// Tells of so many units `done`, which are a `fraction` of all if that is known.
    pub fn show(&self, done: u64, fraction: impl FnOnce() -> Option<f64>) {
        self.show_in(self.unit, done, fraction);
    }

    /// Does some `work`, and meanwhile shows how far its `search` has got, if it has one.
    pub fn watching<T>(&self, search: Option<Arc<Crew>>, work: impl FnOnce() -> T) -> T {
        let result = std::thread::scope(|scope| {
            let (_until_the_end, ended) = channel::<()>();
            if let Some(crew) = search.filter(|_| self.drawn.is_some()) {
                scope.spawn(move || {
                    while ended.recv_timeout(THEN_EVERY) == Err(RecvTimeoutError::Timeout) {
                        self.show_in("positions searched", crew.searched(), || None);
                    }
                });
            }
            work()
        });
        self.clear();
        result
    }

    /// An `output` that clears the line before it writes to the same terminal.
    pub fn making_room<W: Write + Send>(&self, output: W) -> impl Write + Send {
        MakingRoom { progress: Some(self).filter(|_| stdout().is_terminal()), output }
    }

    fn show_in(&self, unit: &str, done: u64, fraction: impl FnOnce() -> Option<f64>) {
        let Some(Ok(mut drawn)) = self.drawn.as_ref().map(Mutex::try_lock) else { return };
        if self.start.elapsed() < FIRST_AFTER || drawn.is_some_and(|time| time.elapsed() < THEN_EVERY) {
            return;
        }
        *drawn = Some(Instant::now());
        let seconds = self.start.elapsed().as_secs_f64();
        let mut line = format!("{} {unit}, {} a second", short(done as f64), short(done as f64 / seconds));
        if let Some(fraction) = fraction().filter(|&fraction| fraction > 0.0) {
            let left = (seconds * (1.0 - fraction) / fraction + 0.99) as u64;
            line += &format!(", {:.0}% done, {}:{:02} left", 100.0 * fraction, left / 60, left % 60);
        }
        draw(&line);
    }

    /// Makes room for a message.
    pub fn clear(&self) {
        if self.drawn.as_ref().and_then(|drawn| drawn.lock().ok()?.take()).is_some() {
            draw("");
        }
    }
}

struct MakingRoom<'a, W> {
    progress: Option<&'a Progress>,
    output: W,
}

impl<W: Write> Write for MakingRoom<'_, W> {
    fn write(&mut self, text: &[u8]) -> std::io::Result<usize> {
        self.progress.inspect(|progress| progress.clear());
        self.output.write(text)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.output.flush()
    }
}

fn draw(line: &str) {
    let _only_a_courtesy = stderr().write_all(format!("\r\x1b[K{line}").as_bytes());
}

fn short(number: f64) -> String {
    if number < 1e6 { format!("{number:.0}") } else { format!("{:.1} million", number / 1e6) }
}
