//! Many rows that are all in memory, answered on all cores.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use super::engine::{Engine, Results};
use super::error::RunError;
use super::plan::Plan;
use super::seen::Seen;
use super::source::Source;
use crate::io::ordered::{self, Load};
use crate::io::turns::{Turn, Turns};
use crate::position::Batch;
use crate::rules::chunk::CHUNK;
use crate::search::crew::Crew;

/// A slice has about so many bytes of text, which keeps its work in the second-level cache.
const SLICE: usize = 128 << 10;

/// What the shortest row counts for.
const LEAST_ROW: usize = 32;

/// Rows in memory, of which any thread may borrow a slice.
pub trait Rows: Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// About how many bytes their positions and moves take.
    fn size(&self) -> usize;

    /// Gives `work` some `rows` as a batch, and the source of their [cells](Source::cell).
    fn lend<T>(&self, rows: Range<usize>, work: impl FnOnce(&Batch, &dyn Source) -> T) -> T;
}

impl<R: AsRef<[u8]> + Sync> Rows for [R] {
    fn count(&self) -> usize {
        self.len()
    }

    fn size(&self) -> usize {
        self.iter().map(|row| row.as_ref().len()).sum()
    }

    fn lend<T>(&self, rows: Range<usize>, work: impl FnOnce(&Batch, &dyn Source) -> T) -> T {
        work(&self[rows].iter().collect(), &())
    }
}

impl Plan {
    /// Answers all the `rows`, a slice at a time, on the threads of a `crew`. No answer depends on
    /// how many those are.
    ///
    /// For each slice in order, `finisher` gives the function that is to get its results, on the
    /// thread that made them. Their rows count from the slice's first. What those functions make of
    /// them is returned in order, or else the first error.
    ///
    /// ```
    /// use matelane::fields::{Plan, Query, Results, RunError};
    ///
    /// let plan = Plan::new(&Query { drop: vec!["duplicate".parse()?], ..Query::default() })?;
    /// let fens = ["startpos", "7k/8/8/8/8/8/8/K7 w"].repeat(50_000);
    /// let count = |results: Result<Results, RunError>| results.map(|results| results.rows.len());
    /// let kept = plan.run_all(&fens[..], &Default::default(), |_| count)?;
    /// assert_eq!(kept.into_iter().sum::<usize>(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_all<T: Send, E: Send, F: FnOnce(Result<Results, RunError>) -> Result<T, E> + Send>(
        &self,
        rows: &(impl Rows + ?Sized),
        crew: &Arc<Crew>,
        mut finisher: impl FnMut(Range<usize>) -> F,
    ) -> Result<Vec<T>, E> {
        let (count, step) = (rows.count(), self.slice_length(rows));
        let seen = self.uses("is_duplicate").then(Turns::default);
        let slices = (0..count).step_by(step).map(|first| {
            let rows = first..count.min(first + step);
            Slice { finish: finisher(rows.clone()), rows, seen: seen.as_ref().map(Turns::next) }
        });
        let new_worker = || {
            let mut engine = Engine::with_crew(self.clone(), Arc::clone(crew));
            move |slice: Slice<F>, finished: &mut Finished<T, E>| {
                let (before, seen) = (slice.rows.start as u64, Cell::new(slice.seen));
                let results = rows
                    .lend(slice.rows, |batch, cells| engine.run_with(batch, &Place { cells, before, seen }));
                finished.0 = Some((slice.finish)(results));
            }
        };
        let mut all = Vec::new();
        let deliver = |finished: &mut Finished<T, E>| {
            // The other threads may be deep in searches that nobody will read.
            all.extend(finished.0.take().transpose().inspect_err(|_| crew.stop())?);
            Ok(())
        };
        ordered::run(crew.threads().min(count / step).max(1), slices, new_worker, deliver).map(|()| all)
    }

    fn slice_length(&self, rows: &(impl Rows + ?Sized)) -> usize {
        let row = (rows.size() / rows.count().max(1)).max(LEAST_ROW);
        match SLICE / self.weight() / row {
            // Whole chunks leave no lane idle.
            length if length >= CHUNK / 2 => length.next_multiple_of(CHUNK),
            length => length.max(1),
        }
    }
}

struct Slice<'a, F> {
    rows: Range<usize>,
    finish: F,
    seen: Option<Turn<'a, Seen>>,
}

impl<F: Send> Load for Slice<'_, F> {
    fn is_large(&self) -> bool {
        false
    }
}

struct Finished<T, E>(Option<Result<T, E>>);

impl<T, E> Default for Finished<T, E> {
    fn default() -> Self {
        Self(None)
    }
}

/// All are kept to the end, so holding one back would save nothing.
impl<T: Send, E: Send> Load for Finished<T, E> {
    fn is_large(&self) -> bool {
        false
    }
}

/// A slice's cells, and its place among the others.
struct Place<'a, 't> {
    cells: &'a dyn Source,
    before: u64,
    seen: Cell<Option<Turn<'t, Seen>>>,
}

impl Source for Place<'_, '_> {
    fn cell(&self, row: usize, column: usize) -> Option<&[u8]> {
        self.cells.cell(row, column)
    }

    fn rows_before(&self) -> u64 {
        self.before
    }

    fn with_seen(&self, _: &mut Seen, work: &mut dyn FnMut(&mut Seen)) {
        self.seen.take().into_iter().for_each(|turn| turn.take(&mut *work));
    }
}
