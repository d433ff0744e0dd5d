//! A call's columns as the engine's rows.

use std::ops::Range;
use std::sync::Arc;

use matelane::fields::{self, Crew, Plan, QueryError, Results, Rows, Source};
use matelane::io::printable;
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

const NAMES: [&str; 3] = ["positions", "play", MOVE];

/// What the query calls the column of moves to judge.
const MOVE: &str = "move";

/// The fields that a part of the data cannot answer, with what an engine has in their place.
const ACROSS_ROWS: [(&str, &str); 2] =
    [("is_duplicate", "distinct on the field epd"), ("game", "row numbers, or a column of ids")];

/// Whether the rows are all that the user has, or a part that an engine has cut from them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Part,
}

/// Columns of one length, with the plan for them.
pub struct Call<'a> {
    query: &'a Query,
    extent: Extent,
    positions: Option<Column<'a>>,
    play: Option<Column<'a>>,
    moves: Option<Column<'a>>,
    count: usize,
    /// With its fields, even if none were named.
    pub whole: fields::Query,
    pub plan: Plan,
}

/// Gives `work` the call that a `query` and some columns make, as [`Query::whole`] completes it.
pub fn with_call<T>(
    query: &Query,
    given: Given,
    extent: Extent,
    work: impl FnOnce(&Call) -> PyResult<T>,
) -> PyResult<T> {
    let [has_positions, has_play, has_moves] = given.each_ref().map(Option::is_some);
    if !has_positions && !has_play {
        return Err(bad_value("pass positions, or moves to play from the start"));
    }
    query.check_plies(has_play)?;
    let (whole, plan) = plan(query, has_moves, extent)?;

    let (mut held, mut columns) = ([const { None }; 3], [const { None }; 3]);
    for (index, (held, column)) in held.iter_mut().zip(&mut columns).enumerate() {
        let Some(given) = &given[index] else { continue };
        *column = Some(held.insert(Held::new(given)?).column(NAMES[index])?);
    }
    let mut lengths =
        columns.iter().zip(NAMES).filter_map(|(column, name)| Some((column.as_ref()?.count, name)));
    let (count, first) = lengths.next().unwrap_or_default();
    if let Some((other, name)) = lengths.find(|length| length.0 != count) {
        return Err(bad_value(format!(
            "the columns differ in length: {count} in {first}, and {other} in {name}"
        )));
    }
    let [positions, play, moves] = columns;
    guest::guarded(|| work(&Call { query, extent, positions, play, moves, count, whole, plan }))
}

fn plan(query: &Query, has_moves: bool, extent: Extent) -> PyResult<(fields::Query, Plan)> {
    let unknowable = if extent == Extent::Part { &ACROSS_ROWS[..] } else { &[] };
    let whole =
        query.whole(has_moves.then(|| MOVE.to_owned()), |name| unknowable.iter().all(|it| it.0 != name));
    // `move` is a field's name too, so only the move's own column is looked up by it.
    let column = |name: &str| if name == MOVE { Ok(0) } else { Err(QueryError::unknown_field(name)) };
    let plan = Plan::with_columns(&whole, |_| false, column).map_err(errors::of_query)?;
    match unknowable.iter().find(|(name, _)| plan.uses(name)) {
        Some((name, instead)) => Err(bad_value(format!(
            "{name} is refused here, since a part of the data cannot know the rest; use the engine's own {instead}"
        ))),
        None => Ok((whole, plan)),
    }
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
                    let results =
                        results.map_err(|error| errors::of_run(error, |row| self.name(first + row)))?;
                    match results.undecided {
                        Some((row, error)) => Err(errors::undecided(&self.name(first + row), error)),
                        None => finish(results),
                    }
                }
            })
        })
    }

    /// How a message points to a row. Its number within a part would mean nothing to the user.
    fn name(&self, row: usize) -> String {
        match self.positions.as_ref().or(self.play.as_ref()).filter(|_| self.extent == Extent::Part) {
            Some(column) => {
                let cells = column.cells(row..row + 1);
                let text = &cells.text[cells.ranges[0].clone()];
                printable(&text[..text.len().min(100)])
            }
            None => format!("row {row}"),
        }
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
        self.positions.iter().chain(&self.play).map(|column| column.size).sum()
    }

    fn lend<T>(&self, rows: Range<usize>, work: impl FnOnce(&Batch, &dyn Source) -> T) -> T {
        let [positions, play, moves] = [&self.positions, &self.play, &self.moves]
            .map(|column| column.as_ref().map(|column| column.cells(rows.clone())));
        let mut batch = match &positions {
            Some(cells) => Batch::borrowing(&cells.text, &cells.ranges),
            None => Batch::from_the_start(rows.len()),
        };
        if let (None, Some(games)) = (&positions, &self.play) {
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
