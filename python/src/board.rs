//! One position, for a person to look at.

use std::sync::Arc;

use matelane::Style;
use matelane::fields::{Crew, Study, StudyError};
use pyo3::prelude::*;

use crate::errors::{self, bad_value};
use crate::guest;
use crate::query::Query;

/// A position with its status and its mates: a picture in a notebook, and text elsewhere.
#[pyclass(frozen, module = "matelane")]
pub struct Board {
    study: Study,
    flipped: bool,
}

#[pymethods]
impl Board {
    /// The picture, which stands alone and has an arrow for each mating move.
    #[getter]
    fn svg(&self) -> String {
        self.study.svg(self.flipped)
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __repr__(&self) -> String {
        self.study.text(Style::Ascii, self.flipped).trim_end().to_owned()
    }
}

/// Studies a position, which is to be drawn from Black's side if it is `flipped`.
#[pyfunction]
pub fn show(py: Python, query: &Query, position: &str, flipped: bool) -> PyResult<Board> {
    let crew = Arc::new(Crew::new(Some(query.threads)));
    let study = guest::run(py, &crew, query.is_shallow(), || {
        Study::new(position, &query.asked, Arc::clone(&crew)).map_err(|error| match error {
            StudyError::Undecided(error) => errors::undecided("the position", error),
            _ => bad_value(error),
        })
    })?;
    Ok(Board { study, flipped })
}
