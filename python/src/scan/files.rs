//! The thread that scans, and what it tells the reader.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Once, OnceLock};

use arrow_array::ArrayRef;
use matelane::fields::Crew;
use matelane::io::{Input, printable_name};
use matelane::scan::{Job, Listener, Note, Run, ScanError};
use pyo3::exceptions::PyOSError;
use pyo3::{PyErr, PyResult};

use crate::table::{self, Types};
use crate::{errors, guest};

pub enum Event {
    /// Comes first.
    Crew(Arc<Crew>),
    Note(String, Note),
    /// The first rows have been read. Only notes and failure come before this.
    Begun,
    Arrays(Vec<ArrayRef>),
    /// At the end: how many rows were invalid, of how many, and the first.
    Invalid([u64; 2], String),
    Failed(PyErr),
}

struct Teller {
    events: SyncSender<Event>,
    begun: Once,
    first_invalid: OnceLock<String>,
}

impl Teller {
    /// Fails once the reader is gone.
    fn send(&self, event: Event) -> io::Result<()> {
        if matches!(event, Event::Arrays(_) | Event::Invalid(..)) {
            self.progress(0);
        }
        self.events.send(event).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

impl Listener for Teller {
    fn invalid_row(&self, file: &str, line: u64, cause: &str) {
        self.first_invalid.get_or_init(|| format!("{file}, line {line}: {cause}"));
    }

    fn note(&self, file: &str, note: Note) {
        let _unheard = self.send(Event::Note(file.to_owned(), note));
    }

    fn progress(&self, _rows: u64) {
        self.begun.call_once(|| drop(self.send(Event::Begun)));
    }
}

pub fn scan(job: &Job, paths: &[PathBuf], events: SyncSender<Event>) {
    let teller = Teller { events, begun: Once::new(), first_invalid: OnceLock::new() };
    if let Err(error) = guest::guarded(|| scan_all(job, paths, &teller)) {
        let _unheard = teller.send(Event::Failed(error));
    }
}

fn scan_all(job: &Job, paths: &[PathBuf], teller: &Teller) -> PyResult<()> {
    let take =
        |results| teller.send(Event::Arrays(table::arrays(results, Types::Rich).map_err(io::Error::other)?));
    let mut run = Run::with_columns(job, take, teller);
    teller.send(Event::Crew(run.crew()))?;
    // An error at the top of the last file should not come after an hour's work. A pipe can be read only once.
    for path in paths.iter().skip(1).filter(|path| path.is_file() || !path.exists()) {
        with_input(path, |name, input| run.check(name, input))?;
    }
    for path in paths {
        with_input(path, |name, input| run.scan(name, input))?;
    }
    let counts = run.finish().map_err(errors::of_scan)?;
    if let Some(first) = teller.first_invalid.get() {
        teller.send(Event::Invalid([counts.invalid, counts.rows], first.clone()))?;
    }
    Ok(())
}

fn with_input(path: &Path, work: impl FnOnce(&str, Input) -> Result<(), ScanError>) -> PyResult<()> {
    // From its number, Python picks the subclass, such as FileNotFoundError.
    let unopened = |error: io::Error| {
        let words = error.to_string().split(" (os error").take(1).collect::<String>();
        PyOSError::new_err((error.raw_os_error(), words, path.as_os_str().to_owned()))
    };
    let file = File::open(path).map_err(unopened)?;
    let size = file.metadata().map_err(unopened)?.len();
    work(&printable_name(path), Input::stream(Steady { file, size })).map_err(errors::of_scan)
}

/// A file that fails if it has shrunk, rather than end early.
struct Steady {
    file: File,
    size: u64,
}

impl Read for Steady {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.file.read(buffer)? {
            0 if self.file.metadata().is_ok_and(|now| now.is_file() && now.len() < self.size) => {
                Err(io::Error::new(io::ErrorKind::ResourceBusy, "the file shrank while it was read"))
            }
            count => Ok(count),
        }
    }
}
