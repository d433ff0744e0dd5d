//! One thread's work on one block.

use std::cell::Cell;
use std::sync::Arc;

use super::error::{ErrorKind, ScanError};
use super::format::{Address, Format};
use super::read::{Piece, Reader, Rows};
use super::setup::{Setup, Writing};
use super::syntax::lines;
use super::write::Answered;
use crate::fields::{Crew, Engine, Results, RunError, Seen, Source, Values};
use crate::io::buffer::Buffer;
use crate::io::ordered::Load;
use crate::io::turns::Turn;

/// A block, with its turns at what all blocks share, if its fields need them.
pub struct Task<'a> {
    pub piece: Piece<'a>,
    pub rows_before: Option<Turn<'a, u64>>,
    pub seen: Option<Turn<'a, Seen>>,
}

/// What a block comes to. Its lines count from 0.
#[derive(Default)]
pub struct Outcome {
    pub text: Buffer,
    /// In place of text, if the caller takes columns.
    pub results: Option<Results>,
    pub lines: u64,
    pub counts: Counts,
    /// The line and the cause of the first few invalid rows.
    pub described: Vec<(u64, String)>,
    /// [`Results::not_a_number`]
    pub not_a_number: Option<Vec<u8>>,
    /// For each of the request's slots, the first row that has it.
    pub first_with: Vec<Option<usize>>,
    /// Where games are copied: how much of `text` belongs to the game before the block, and whether
    /// the block's last game was selected.
    pub seam: (usize, Option<bool>),
    /// What ends the run after `text`.
    pub stop: Option<ScanError>,
}

impl Load for Result<Task<'_>, ScanError> {
    fn is_large(&self) -> bool {
        self.as_ref().is_ok_and(|task| task.piece.block.len() > 512 << 10)
    }
}

impl Load for Outcome {
    fn is_large(&self) -> bool {
        self.text.capacity() > 2 << 20
    }
}

/// How many rows a scan has met.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// All that were read. A game is one.
    pub rows: u64,
    /// Those of them that are invalid.
    pub invalid: u64,
    /// The rows, or plies, that were selected.
    pub selected: u64,
    /// For a [summary](super::Report::Summary), how many of those are of each kind.
    pub kinds: Vec<u64>,
}

impl Counts {
    pub(super) fn add(&mut self, other: &Self) {
        self.rows += other.rows;
        self.invalid += other.invalid;
        self.selected += other.selected;
        self.kinds.iter_mut().zip(&other.kinds).for_each(|(count, more)| *count += more);
    }
}

pub struct Worker<'a> {
    setup: &'a Setup,
    reader: Reader<'a>,
    engine: Engine,
}

impl<'a> Worker<'a> {
    pub fn new(setup: &'a Setup, crew: Arc<Crew>) -> Self {
        Self {
            setup,
            reader: Reader::new(&setup.request),
            engine: Engine::with_crew(setup.plan.clone(), crew),
        }
    }

    /// Fills an `outcome` that has been cleared.
    pub fn scan(&mut self, Task { piece, rows_before, seen }: Task, outcome: &mut Outcome) {
        let (Self { setup, reader, engine }, block) = (self, &*piece.block);
        let rows = reader.read(block);
        let (stop, rows) = (rows.stop.take(), &*rows);
        let rows_before = rows_before
            .map_or(0, |turn| turn.take(|total| std::mem::replace(total, *total + rows.places.len() as u64)));
        let source = BlockSource {
            setup,
            block,
            rows,
            first_line: piece.first_line,
            rows_before,
            seen: Cell::new(seen),
        };
        let results = match engine.run_with(&rows.batch(block), &source) {
            Ok(results) => results,
            Err(error) => {
                let start =
                    if let RunError::NoIndex { row, .. } = error { rows.places[row].start } else { 0 };
                return outcome.stop = Some(ErrorKind::Run(error).on_line(lines::count(&block[..start])));
            }
        };
        let count = results.undecided.map_or(rows.places.len(), |(row, _)| row);
        let stop = results
            .undecided
            .map(|(row, error)| (rows.places[row].start, ErrorKind::Undecided(error)))
            .or(stop);
        let answered = Answered { setup, block, rows, results: &results, count };
        answered.write(&mut outcome.text);
        outcome.seam = answered.seam();

        let line_at = |offset: usize| lines::count(&block[..offset]);
        let lines = results.invalid.iter().map(|&row| line_at(rows.places[row as usize].start));
        outcome
            .described
            .extend(results.causes.iter().cloned().zip(lines).map(|(cause, line)| (line, cause)));
        let kinds = results.columns.iter().filter(|_| setup.writing == Writing::Counts).map(|column| {
            match &column.values {
                Values::Flags(flags) => flags.iter().filter(|&&flag| flag).count() as u64,
                _ => 0,
            }
        });
        let [read, invalid, selected] =
            [count, results.invalid.len(), results.rows.len()].map(|count| count as u64);
        outcome.counts = Counts { rows: read, invalid, selected, kinds: kinds.collect() };
        outcome.not_a_number.clone_from(&results.not_a_number);
        outcome.lines = rows.lines;
        outcome.first_with.clone_from(&rows.first_with);
        outcome.stop = stop.map(|(offset, kind)| kind.on_line(line_at(offset)));
        outcome.results =
            Some(results).filter(|results| setup.writing == Writing::Columns && !results.rows.is_empty());
    }
}

/// What the engine may ask about a block's rows.
struct BlockSource<'a, 't> {
    setup: &'a Setup,
    block: &'a [u8],
    rows: &'a Rows,
    first_line: u64,
    rows_before: u64,
    seen: Cell<Option<Turn<'t, Seen>>>,
}

impl Source for BlockSource<'_, '_> {
    fn cell(&self, row: usize, column: usize) -> Option<&[u8]> {
        Some(self.rows.cell(row, column))
    }

    /// That is why spreadsheets part cells with semicolons.
    fn has_decimal_commas(&self) -> bool {
        matches!(&self.setup.request.format, Format::Table(table) if table.dialect.delimiter == b';')
    }

    fn broken(&self, row: usize) -> Option<(&dyn std::error::Error, &[u8])> {
        self.rows.error(row).map(|(error, position)| (error as _, position))
    }

    fn lacks_cells(&self, row: usize) -> bool {
        !matches!(self.setup.request.format, Format::Pgn) && self.broken(row).is_some()
    }

    fn rest(&self, row: usize) -> Option<&[u8]> {
        let table = match &self.setup.request.format {
            _ if self.setup.request.position.address == Address::Start => return Some(&[]),
            Format::Pgn => return Some(&[]),
            Format::Table(table) => table,
            _ => return None,
        };
        let record = &self.block[self.rows.places[row].clone()];
        let next = table.dialect.cells(record, 0).nth(self.setup.request.position_index() + 1);
        Some(next.map_or(&[], |cell| &record[cell.start..]))
    }

    fn file(&self) -> Option<&str> {
        Some(&self.setup.file)
    }

    fn lines(&self) -> Option<Vec<u64>> {
        let (mut counted, mut line) = (0, self.first_line);
        let lines = self.rows.places.iter().map(|place| {
            line += lines::count(&self.block[std::mem::replace(&mut counted, place.start)..place.start]);
            line
        });
        Some(lines.collect())
    }

    fn rows_before(&self) -> u64 {
        self.rows_before
    }

    fn with_seen(&self, _: &mut Seen, work: &mut dyn FnMut(&mut Seen)) {
        self.seen.take().into_iter().for_each(|turn| turn.take(&mut *work));
    }
}
