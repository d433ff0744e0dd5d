//! The engine's errors as exceptions, with what to do about them in Python's terms.

use std::any::Any;
use std::ffi::CString;
use std::fmt::Display;
use std::io;

use matelane::fields::{QueryError, RunError, Setting};
use matelane::position::PositionError;
use matelane::scan::{ErrorKind, Foreign, ScanError};
use pyo3::PyTypeInfo;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    matelane,
    InvalidRowsWarning,
    PyUserWarning,
    "Some rows could not be answered, and have the status `invalid`."
);

const NAME_THE_RULES: &str = "pass rules=\"chess960\" or rules=\"standard\"";

pub fn bad_value(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// The keyword for a setting.
pub fn keyword(setting: Setting) -> &'static str {
    match setting {
        Setting::Mate => "mate",
        Setting::Perft => "perft",
        Setting::Move => "move",
        Setting::Encoding => "vocabulary",
    }
}

pub fn of_query(error: QueryError) -> PyErr {
    match error {
        QueryError::Needs { setting: Setting::Move, .. } => {
            bad_value(format!("{error}; pass move=COLUMN or each_ply=True"))
        }
        QueryError::Needs { setting, .. } => bad_value(format!("{error}; pass {}=N", keyword(setting))),
        QueryError::DuplicateGames => bad_value(format!("{error}; pass each_ply=True")),
        _ => bad_value(error),
    }
}

/// `name` points to a row of the batch.
pub fn of_run(error: RunError, name: impl FnOnce(usize) -> String) -> PyErr {
    match error {
        RunError::NoIndex { row, .. } => bad_value(format!("{}: {error}", name(row))),
        RunError::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

pub fn undecided(row: &str, error: PositionError) -> PyErr {
    bad_value(format!("{row}: {error}; {NAME_THE_RULES}"))
}

pub fn of_scan(error: ScanError) -> PyErr {
    let help = match &error.kind {
        ErrorKind::Query(query) => return of_query(query.clone()),
        ErrorKind::Read(cause) => return io::Error::new(cause.kind(), error.to_string()).into(),
        ErrorKind::Run(RunError::OutOfMemory { .. }) => return PyMemoryError::new_err(error.to_string()),
        ErrorKind::Undecided(_) => NAME_THE_RULES,
        ErrorKind::UnknownColumn { advice, .. } => &format!("{advice}; matelane.fields() lists the fields"),
        ErrorKind::SeveralPositionColumns(_) | ErrorKind::NoPositionKey => "choose one with column=NAME",
        ErrorKind::LatePosition => "name its column with column=NAME, or pass column=\"none\"",
        ErrorKind::NothingToPlay => "pass play=COLUMN",
        ErrorKind::AmbiguousQuote => {
            "pass quotes=\"csv\" if they are one cell, or quotes=\"none\" if they are rows"
        }
        ErrorKind::Foreign(Foreign::Parquet | Foreign::Arrow) => {
            "read it with pyarrow, pandas or Polars, and pass its column to matelane.analyse"
        }
        _ => return bad_value(error),
    };
    bad_value(format!("{error}; {help}"))
}

/// PyO3's own exception for a panic is a `BaseException`, which would end a worker without a word.
pub fn of_panic(payload: Box<dyn Any + Send>) -> PyErr {
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
    PyRuntimeError::new_err(format!("a bug in matelane: {}", message.unwrap_or("a panic")))
}

/// Warns, in the name of the frame so many `levels` up.
pub fn warn<Category: PyTypeInfo>(py: Python, message: &str, levels: i32) -> PyResult<()> {
    PyErr::warn(py, &Category::type_object(py), &CString::new(message.replace('\0', " "))?, levels)
}

/// The one warning for so many `invalid` rows, of which the `first` is described.
pub fn warn_of_invalid(py: Python, [invalid, rows]: [u64; 2], first: &str, levels: i32) -> PyResult<()> {
    let are = if invalid == 1 { "is" } else { "are" };
    warn::<InvalidRowsWarning>(py, &format!("{invalid} of {rows} rows {are} invalid, first {first}"), levels)
}
