//! Working inside an interpreter: without its lock, with an ear for Ctrl-C, and never ending it.
//!
//! No thread outlives its call or its reader, so a forked child misses none.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use matelane::fields::Crew;
use pyo3::prelude::*;

use crate::errors;

/// How long a signal may wait.
const PATIENCE: Duration = Duration::from_millis(50);

/// Does some `work` of a `crew`, which an exception from a signal's handler stops.
///
/// Only the main thread hears signals, and a search does not pause to listen. So the work gets a
/// thread of its own, unless it `is_brief`.
pub fn run<T: Send>(
    py: Python,
    crew: &Crew,
    is_brief: bool,
    work: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        if is_brief {
            return guarded(work);
        }
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(guarded(work))))?;
            receive(&receiver).inspect_err(|_| crew.stop())?.expect("guarded work always answers")
        })
    })
}

/// Turns a panic into an exception.
pub fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| Err(errors::of_panic(payload)))
}

/// Waits for the next message, if any is to come. The caller must not hold the interpreter's lock.
pub fn receive<T>(receiver: &Receiver<T>) -> PyResult<Option<T>> {
    loop {
        match receiver.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => Python::try_attach(|py| py.check_signals()).transpose()?,
            received => return Ok(received.ok()),
        };
    }
}
