//! A call's columns as the engine's rows.

use std::ops::Range;
use std::sync::Arc;

use matelane::fields::{self, Crew, Field, Plan, QueryError, Results, Rows, Source, nearest};
use matelane::position::{Batch, Start};
use pyo3::prelude::*;

use crate::column::{Cells, Column, Held};
use crate::errors::{self, bad_value};
use crate::guest;
use crate::query::Query;

/// Shallow questions about so many bytes are answered before Ctrl-C is missed.
const BRIEF: usize = 4 << 20;

/// The positions, the moves to play and the moves to judge, as far as they are given.
pub type Given<'py> = [Option<Bound<'py, PyAny>>; 3];

const NAMES: [&str; 3] = ["positions", "play", "move"];

/// Columns of one length, with the plan for them.
pub struct Call<'a> {
    query: &'a Query,
    columns: [Option<Column<'a>>; 3],
    count: usize,
    /// With its fields, even if none were named.
    pub whole: fields::Query,
    pub plan: Plan,
}

/// Gives `work` the call that a `query` and some columns make, as [`Query::whole`] completes it.
pub fn with_call<T>(
    query: &Query,
    given: Given,
    unknowable: &[&str],
    work: impl FnOnce(&Call) -> PyResult<T>,
) -> PyResult<T> {
    let whole = query.whole(given[2].as_ref().map(|_| NAMES[2].to_owned()), unknowable);
    // `move` is a field's name too, so only the move's own column is looked up by it.
    let column = |name: &str| match name == NAMES[2] {
        true => Ok(0),
        false => {
            let nearest = nearest(name, Field::all().map(Field::name));
            Err(QueryError::Unknown { sort: "field", name: name.to_owned(), nearest })
        }
    };
    let plan = Plan::with_columns(&whole, |_| false, column).map_err(errors::of_query)?;

    let (mut held, mut columns) = ([const { None }; 3], [const { None }; 3]);
    for (index, (held, column)) in held.iter_mut().zip(&mut columns).enumerate() {
        let Some(given) = &given[index] else { continue };
        *column = Some(held.insert(Held::new(given)?).column(NAMES[index])?);
    }
    let mut lengths =
        columns.iter().zip(NAMES).filter_map(|(column, name)| Some((column.as_ref()?.count, name)));
    let (count, first) = lengths
        .next()
        .filter(|first| first.1 != NAMES[2])
        .ok_or_else(|| bad_value("pass positions, or moves to play from the start"))?;
    if let Some((other, name)) = lengths.find(|length| length.0 != count) {
        return Err(bad_value(format!(
            "the columns differ in length: {count} in {first}, and {other} in {name}"
        )));
    }
    guest::guarded(|| work(&Call { query, columns, count, whole, plan }))
}

impl Call<'_> {
    /// Answers all rows. For each slice, `finisher` gives what is to be done with its results.
    pub fn run<T: Send, F: FnOnce(Results) -> PyResult<T> + Send>(
        &self,
        py: Python,
        mut finisher: impl FnMut(Range<usize>) -> F + Send,
    ) -> PyResult<Vec<T>> {
        let crew = Arc::new(Crew::new(Some(self.query.threads)));
        let is_brief =
            self.query.is_shallow() && self.size().max(64 * self.count) <= BRIEF / self.plan.weight();
        guest::run(py, &crew, is_brief, || {
            self.plan.run_all(self, &crew, |rows| {
                let (first, finish) = (rows.start, finisher(rows));
                move |results: Result<Results, _>| {
                    let results = results.map_err(|error| errors::of_run(error, first))?;
                    match results.undecided {
                        Some((row, error)) => Err(errors::undecided(first + row, error)),
                        None => finish(results),
                    }
                }
            })
        })
    }
}

/// Describes the first invalid row, if any, in the results of the slice that starts with `first`.
pub fn first_invalid(results: &Results, first: usize) -> Option<String> {
    Some(format!("row {}: {}", first + *results.invalid.first()? as usize, results.causes.first()?))
}

impl Rows for Call<'_> {
    fn count(&self) -> usize {
        self.count
    }

    fn size(&self) -> usize {
        self.columns[..2].iter().flatten().map(|column| column.size).sum()
    }

    fn lend<T>(&self, rows: Range<usize>, work: impl FnOnce(&Batch, &dyn Source) -> T) -> T {
        let [positions, play, moves] =
            self.columns.each_ref().map(|column| column.as_ref().map(|column| column.cells(rows.clone())));
        let mut batch = match &positions {
            Some(cells) => Batch::borrowing(&cells.text, &cells.ranges),
            None => Batch::from_the_start(rows.len()),
        };
        if let (None, Some(games)) = (&positions, &self.columns[1]) {
            // A null game has no position at all.
            let nulls = rows.clone().filter(|&row| games.is_null(row));
            nulls.for_each(|row| batch.set_start(row - rows.start, Start::default()));
        }
        if let Some(cells) = &play {
            batch = batch.with_moves(&cells.text, &cells.ranges);
        }
        batch.set_plies(self.query.plies);
        work(&batch, moves.as_ref().map_or(&(), |moves| moves))
    }
}

impl Source for Cells<'_> {
    fn cell(&self, row: usize, _column: usize) -> Option<&[u8]> {
        Some(&self.text[self.ranges[row].clone()])
    }
}
