//! Files in, a stream of batches out. A thread scans a little ahead of the reader.

mod files;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{process, thread};

use arrow_array::RecordBatch;
use arrow_schema::{Schema, SchemaRef};
use matelane::fields::{Crew, Field};
use matelane::scan::{Job, Note, Play, Quotes};
use pyo3::exceptions::{PyException, PyRuntimeError, PyUserWarning};
use pyo3::prelude::*;

use self::files::Event;
use crate::errors::{self, bad_value};
use crate::query::Query;
use crate::table::{self, Types};
use crate::{capsules, guest};

/// Starts on the files, and gives a pyarrow reader once their first rows have shown their layout.
/// `columns` names those of the position, of the moves to play and of the move to judge.
#[pyfunction]
pub fn scan<'py>(
    py: Python<'py>,
    query: &Query,
    paths: Vec<PathBuf>,
    columns: [Option<String>; 3],
    quotes: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let job = job(query, columns, quotes)?;
    let whole = job.query.clone();
    let (sender, events) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || files::scan(&job, &paths, sender))?;
    let schema = Arc::new(Schema::empty());
    let mut stream = Stream {
        events: Some(Mutex::new(events)),
        crew: None,
        schema,
        failure: OnceLock::new(),
        process: process::id(),
    };

    // The input's own columns are text, and only the input knows which it has.
    let mut shadowed = Vec::new();
    loop {
        match stream.receive(py)? {
            Some(Event::Crew(crew)) => stream.crew = Some(crew),
            Some(Event::Note(file, note)) => {
                tell(py, &file, &note, 2)?;
                shadowed.extend(if let Note::Shadowed { name } = note { Some(name) } else { None });
            }
            Some(Event::Failed(error)) => return Err(error),
            _ => break,
        }
    }
    let headings = query.headings(&whole).zip(&whole.fields).map(|(heading, name)| {
        let field = Field::named(name.trim()).filter(|_| !shadowed.iter().any(|it| it == name.trim()));
        table::heading(heading, field, &whole, Types::Rich)
    });
    stream.schema = Arc::new(Schema::new(Vec::from_iter(headings)));
    let schema = capsules::export(py, Arc::clone(&stream.schema), Vec::new())?.getattr("schema")?;
    // Arrow's C stream would turn every exception into an OSError. An iterator's come through as they are.
    capsules::reader_class(py)?.call_method1("from_batches", (schema, stream))
}

fn job(query: &Query, [column, play, judged]: [Option<String>; 3], quotes: &str) -> PyResult<Job> {
    let play = play.and_then(|play| play.parse::<Play>().ok());
    query.check_plies(play.is_some())?;
    Ok(Job {
        query: query.whole(judged, |_| true),
        column,
        play: play.map(|play| Play { plies: query.plies.or(play.plies), ..play }),
        quotes: match quotes {
            "auto" => Quotes::Auto,
            "csv" => Quotes::Csv,
            "none" => Quotes::None,
            _ => return Err(bad_value("quotes must be \"auto\", \"csv\" or \"none\"")),
        },
        threads: Some(query.threads),
        ..Job::default()
    })
}

fn tell(py: Python, file: &str, note: &Note, levels: i32) -> PyResult<()> {
    let advice = match note {
        Note::UnplayedPuzzles { moves } => format!("; to answer that position, pass play={moves:?}, plies=1"),
        _ => String::new(),
    };
    errors::warn::<PyUserWarning>(py, &format!("{file}: {note}{advice}"), levels)
}

/// The iterator behind the reader. Dropping it ends the scan.
#[pyclass(frozen)]
struct Stream {
    /// `None` only while it is dropped.
    events: Option<Mutex<Receiver<Event>>>,
    crew: Option<Arc<Crew>>,
    schema: SchemaRef,
    /// Raised at every later read, which would otherwise look like the end.
    failure: OnceLock<PyErr>,
    /// The one that has the scanning thread.
    process: u32,
}

impl Stream {
    fn receive(&self, py: Python) -> PyResult<Option<Event>> {
        let events = self.events.as_ref().filter(|_| self.process == process::id()).ok_or_else(|| {
            PyRuntimeError::new_err("this reader was opened before a fork; call matelane.scan in the worker")
        })?;
        let wait = || guest::receive(&events.lock().unwrap_or_else(PoisonError::into_inner));
        // A traceback or a notebook may keep the reader long after Ctrl-C.
        py.check_signals().and_then(|()| py.detach(wait)).inspect_err(|_| self.stop())
    }

    fn next_batch<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        while let Some(event) = self.receive(py)? {
            match event {
                Event::Arrays(arrays) => {
                    let mut headings = self.schema.fields().iter().zip(&arrays);
                    if let Some((heading, _)) =
                        headings.find(|(it, array)| it.data_type() != array.data_type())
                    {
                        let (name, prefix) = (heading.name(), Field::PREFIX);
                        return Err(bad_value(format!(
                            "{name} is a column in one file and a field in another; write {prefix}{name} for the field"
                        )));
                    }
                    let batch = RecordBatch::try_new(Arc::clone(&self.schema), arrays).map_err(bad_value)?;
                    let reader = capsules::export(py, Arc::clone(&self.schema), vec![batch])?;
                    return reader.call_method0("read_next_batch").map(Some);
                }
                Event::Note(file, note) => tell(py, &file, &note, 1)?,
                Event::Invalid(counts, first) => errors::warn_of_invalid(py, counts, &first, 1)?,
                Event::Failed(error) => return Err(error),
                Event::Crew(_) | Event::Begun => {}
            }
        }
        Ok(None)
    }

    fn stop(&self) {
        self.crew.iter().for_each(|crew| crew.stop());
    }
}

#[pymethods]
impl Stream {
    fn __iter__(stream: PyRef<'_, Self>) -> PyRef<'_, Self> {
        stream
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        match self.failure.get() {
            Some(failure) => Err(failure.clone_ref(py)),
            None => self.next_batch(py).inspect_err(|error| {
                // Ctrl-C is pressed only once.
                if error.is_instance_of::<PyException>(py) {
                    self.failure.get_or_init(|| error.clone_ref(py));
                }
            }),
        }
    }
}

impl Drop for Stream {
    /// The thread is not waited for, since it may be reading a silent pipe.
    fn drop(&mut self) {
        self.stop();
        // In a forked child, a thread that is gone may hold the channel's lock.
        std::mem::forget(self.events.take_if(|_| self.process != process::id()));
    }
}
