//! A table's rows.
//!
//! A line whose quotes only wrap whole cells is just its delimiters, which vector compares find. Any
//! other is read cell by cell.

use std::ops::Range;

use super::request::{Request, cell_index};
use super::rows::{RowError, Rows};
use crate::io::text::UTF8_MARK;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, running_parity};
use crate::lanes::bytes::padded;
use crate::position::Fit;
use crate::scan::error::ErrorKind;
use crate::scan::format::Table;
use crate::scan::syntax::cells::{Cell, Dialect, Quotes, bare};
use crate::scan::syntax::lines;

pub struct Read<'a> {
    rows: &'a mut Rows,
    request: &'a Request,
    table: &'a Table,
    block: &'a [u8],
    /// Each slot's index among a row's cells.
    indices: Vec<usize>,
    /// A record's cells, up to the last that is wanted.
    cells: Vec<Cell<'a>>,
}

impl Kernel for Read<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(mut self) {
        let Self { request, table, block, .. } = self;
        let (mut ends, mut start, mut line_ends) = (vec![0; self.cells.len()], 0, 0);
        let delimiter = table.dialect.delimiter;
        while start < block.len() {
            let (mut end, count) = split::<L>(block, start, table.dialect, &mut ends);
            let line = &block[start..end];
            if let Some(count) = count
                && lines::holds_row(line)
                && line[0] != UTF8_MARK[0]
                && line.iter().any(|&byte| byte != delimiter && byte > b'"')
                && line != table.header
            {
                let written = |slot: usize| match self.indices[slot] {
                    index if index >= count => &[][..],
                    0 => &block[start..ends[0]],
                    index => &block[ends[index - 1] + 1..ends[index]],
                };
                let cell = |slot: usize| match written(slot) {
                    [b'"', inside @ .., _] if table.dialect.quotes != Quotes::None => inside,
                    plain => plain,
                };
                self.rows.add(request, ragged(count, table), cell);
                self.rows.places.push(start..end);
            } else if let Some(record_end) = self.any_record(start..end) {
                end = record_end;
            } else {
                break;
            }
            line_ends += u64::from(end < block.len());
            start = lines::next(block, end);
        }
        self.rows.lines += line_ends;
    }
}

impl<'a> Read<'a> {
    pub fn new(rows: &'a mut Rows, request: &'a Request, table: &'a Table, block: &'a [u8]) -> Self {
        let indices: Vec<_> = request.columns().map(cell_index).collect();
        let cells = vec![Cell::default(); indices.iter().max().map_or(0, |last| last + 1)];
        Self { rows, request, table, block, indices, cells }
    }

    /// Reads whatever starts on a `line`, and gives its end. `None` stops the reading.
    #[inline(never)]
    fn any_record(&mut self, line: Range<usize>) -> Option<usize> {
        let Self { request, table, block, .. } = *self;
        let content = lines::unmarked(block, line.clone());
        // A comment's quotes must not take in the lines after it, so this is judged line by line.
        let holds_row = table.dialect.holds_row(&block[content.clone()], request.position_index());
        let mut cells =
            table.dialect.cells(&block[..if holds_row { block.len() } else { line.end }], content.start);
        let (mut count, mut filled) = (0, false);
        for cell in cells.by_ref() {
            if let Some(wanted) = self.cells.get_mut(count) {
                *wanted = cell;
            }
            (count, filled) = (count + 1, filled || !cell.inside.trim_ascii().is_empty());
        }
        let place = content.start..cells.end();
        let is_header = !place.is_empty() && block[place.clone()] == table.header;
        if place.end > line.end {
            if let Some(quote) = self.ambiguous_quote(place.start) {
                self.rows.stop = Some((quote, ErrorKind::AmbiguousQuote));
                self.rows.end = line.start;
                return None;
            }
            self.rows.lines += lines::count(&block[place.clone()]);
        }
        if is_header {
            self.rows.repeated_headers.push(line.start..lines::next(block, place.end));
        } else if holds_row && (filled || count == 1) {
            let cell = |slot: usize| {
                Some(self.indices[slot]).filter(|&it| it < count).map(|it| self.cells[it].text())
            };
            self.rows.add(request, ragged(count, table), |slot| cell(slot).unwrap_or_default());
            self.rows.places.push(place.clone());
        }
        Some(place.end)
    }

    /// The first quote, in the record from `start` on, that may as well be a stray one: a line
    /// inside its cell, or the first and the last, would be a whole row alone.
    #[cold]
    fn ambiguous_quote(&self, start: usize) -> Option<usize> {
        let Self { table, block, .. } = *self;
        let is_row = |start: usize| {
            let mut cells = table.dialect.cells(&block[lines::at(block, start)], 0);
            cells.clone().count() == table.width
                && cells
                    .nth(self.request.position_index())
                    .is_some_and(|it| Fit::of(bare(it.inside)) >= table.fit)
        };
        let mut line_start = start;
        let is_ambiguous = |cell: &Cell| {
            let breaks = memchr::memchr2_iter(b'\n', b'\r', cell.inside);
            let mut starts = breaks.map(|at| cell.start + 1 + at + 1);
            let Some(last) = starts.next_back() else { return false };
            let first = std::mem::replace(&mut line_start, last);
            starts.any(is_row) || is_row(first) && is_row(last)
        };
        let cells = table.dialect.cells(block, start).filter(|_| table.dialect.quotes == Quotes::Auto);
        cells.filter(|cell| cell.quoted).find(is_ambiguous).map(|cell| cell.start)
    }
}

#[inline(always)]
fn ragged(cells: usize, table: &Table) -> Option<RowError> {
    (cells != table.width).then_some(RowError::Ragged { cells, width: table.width })
}

/// The end of the line from `start` on. If its quotes only wrap cells, also the number of its cells, with the
/// `ends` of the first few.
#[inline(always)]
fn split<L: Arithmetic>(
    block: &[u8],
    start: usize,
    Dialect { delimiter, quotes: meaning }: Dialect,
    ends: &mut [usize],
) -> (usize, Option<usize>) {
    let (mut at, mut cells, mut spare) = (start, 0, [0; 64]);
    let (mut quoting, mut starts_a_cell) = (Quoting::default(), 1);
    let end = loop {
        let bytes = padded(block, at, &mut spare);
        L::prefetch(bytes, 2048);
        let breaks = L::find(bytes, [(b'\n', b'\n'), (b'\r', b'\r')]);
        let inside = !breaks & breaks.wrapping_sub(1);
        let quotes = L::find(bytes, [(b'"', b'"')]) & inside;
        let mut found = L::find(bytes, [(delimiter, delimiter)]) & inside;
        if quotes | quoting.open | quoting.just_closed != 0 && meaning != Quotes::None {
            found &= !quoting.pass(quotes, found << 1 | starts_a_cell, found | !inside);
        }
        starts_a_cell = found >> 63;
        let count = found.count_ones() as usize;
        // Ends past the delimiters found so far get junk, and later their values.
        for end in ends.iter_mut().skip(cells).take(count.max(4)) {
            *end = at + found.trailing_zeros() as usize;
            found = found.without_lowest();
        }
        cells += count;
        if breaks != 0 || at + 64 >= block.len() {
            break block.len().min(at + breaks.trailing_zeros() as usize);
        }
        at += 64;
    };
    if let Some(last) = ends.get_mut(cells) {
        *last = end;
    }
    (end, (quoting.open | quoting.misplaced == 0).then_some(cells + 1))
}

/// What the quotes of a line have shown so far.
#[derive(Default)]
struct Quoting {
    /// All ones inside a pair.
    open: u64,
    /// One if the last byte closed a pair.
    just_closed: u64,
    /// Not zero if some pair is not around a whole cell.
    misplaced: u64,
}

impl Quoting {
    /// Takes the `quotes` of the next 64 bytes, with the places where a cell may start and where one
    /// may end. Gives the bytes that are inside a pair.
    #[inline(always)]
    fn pass(&mut self, quotes: u64, starts: u64, ends: u64) -> u64 {
        let inside = running_parity(quotes) ^ self.open;
        let (opening, closing) = (quotes & inside, quotes & !inside);
        self.misplaced |= opening & !starts | (closing << 1 | self.just_closed) & !ends;
        (self.open, self.just_closed) = ((inside >> 63).wrapping_neg(), closing >> 63);
        inside
    }
}
