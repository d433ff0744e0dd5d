//! `matelane._native`: Python's objects and Arrow's arrays in, the engine's columns out.
//!
//! It knows no chess and no field. All of that comes through the library's public API.

#![deny(unsafe_code)]

#[cfg(panic = "abort")]
compile_error!(
    "a panic must not end the interpreter: build this with pip or maturin, from the project's root"
);

mod analyse;
mod arrays;
mod board;
mod capsules;
#[path = "../../src/cli/mod.rs"]
mod cli;
mod column;
mod errors;
mod guest;
mod query;
mod rows;
mod scan;
mod table;
mod texts;
mod words;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use matelane::fields::Field;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        analyse::{analyse, analyse_part},
        arrays::{checkmate, tensor},
        board::{Board, show},
        errors::InvalidRowsWarning,
        query::{Query, catalogue, vocabulary},
        scan::scan,
    };

    #[pymodule_export]
    const PREFIX: &str = Field::PREFIX;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `matelane` command, and gives its exit status.
    #[pyfunction]
    fn command(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| crate::cli::run(words.into_iter()))
    }
}
