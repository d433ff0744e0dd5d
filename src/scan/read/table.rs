//! A table's rows.
//!
//! A line without a quote is just its delimiters, which one vector compare finds. Any other goes
//! to the CSV parser.

use std::ops::Range;

use super::lines::holds_row;
use super::records::Records;
use super::{Fault, Rows};
use crate::lanes::Kernel;
use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::bytes::padded;
use crate::scan::layout::starts_with_board;
use crate::scan::plan::Plan;

/// Turns the lines in `rows.places` into rows.
pub struct Read<'a> {
    pub rows: &'a mut Rows,
    pub plan: &'a Plan,
    pub block: &'a [u8],
    pub delimiter: u8,
    pub width: usize,
}

impl Kernel for Read<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let Self { rows, plan, block, delimiter, width } = self;
        let columns = plan.printed.iter().copied().chain(plan.play.map(|play| play.0));
        let mut ends = vec![0; columns.fold(plan.position, usize::max) + 1];
        let (mut records, mut kept, mut done) = (None, 0, 0);
        let ragged = |cells| (cells != width).then_some(Fault::Ragged { cells, width });

        for index in 0..rows.places.len() {
            let mut place = rows.places[index].clone();
            if place.start < done {
                continue;
            }
            let line = &block[place.clone()];
            // A comment's quotes must not take in the lines after it, so this is judged line by line.
            if !holds_row(line) && !is_row_with_hash(line, delimiter, plan.position) {
                continue;
            }
            if let Some(cells) = split::<L>(block, &place, delimiter, &mut ends) {
                let cell = |column: usize| match column {
                    _ if column >= cells => &[][..],
                    0 => &block[place.start..ends[0]],
                    _ => &block[ends[column - 1] + 1..ends[column]],
                };
                // A spreadsheet saves an empty row as its delimiters.
                if line.iter().all(|&byte| byte == delimiter || byte == b' ') {
                    continue;
                }
                rows.add(plan, ragged(cells), cell);
            } else {
                let records = records.get_or_insert_with(|| Records::new(delimiter));
                let closed;
                (place, closed) = records.read(block, place.start);
                done = place.end;
                if records.len() > 1 && records.cells().all(<[u8]>::is_empty) {
                    continue;
                }
                let fault = if closed { ragged(records.len()) } else { Some(Fault::OpenQuote) };
                rows.add(plan, fault, |column| records.cell(column));
            }
            rows.places[kept] = place;
            kept += 1;
        }
        rows.places.truncate(kept);
    }
}

/// Whether a line that looks like a comment has a position in its column, as `#12,8/8/...` does.
#[cold]
fn is_row_with_hash(line: &[u8], delimiter: u8, column: usize) -> bool {
    column > 0 && memchr::memchr(b'/', line).is_some() && {
        let mut records = Records::new(delimiter);
        records.read(line, 0);
        starts_with_board(records.cell(column))
    }
}

/// The number of cells in a `line` with no quote, with the `ends` of the first few.
#[inline(always)]
fn split<L: Arithmetic>(
    block: &[u8],
    line: &Range<usize>,
    delimiter: u8,
    ends: &mut [usize],
) -> Option<usize> {
    let (mut cells, mut spare) = (0, [0; 64]);
    for at in line.clone().step_by(64) {
        let (bytes, inside) =
            (padded(block, at, &mut spare), !u64::MAX.shift_left_by((line.end - at) as u64));
        if L::find(bytes, [(b'"', b'"')]) & inside != 0 {
            return None;
        }
        let mut found = L::find(bytes, [(delimiter, delimiter)]) & inside;
        let count = found.count_ones() as usize;
        // Ends past the delimiters found so far get junk, and later their values.
        for end in ends.iter_mut().skip(cells).take(count.max(4)) {
            *end = at + found.trailing_zeros() as usize;
            found = found.without_lowest();
        }
        cells += count;
    }
    if let Some(last) = ends.get_mut(cells) {
        *last = line.end;
    }
    Some(cells + 1)
}
