//! From answered rows to output, in the shape that the plan asks for.

pub mod cell;
pub mod field;
mod json;

use std::ops::Range;

use super::kind::Kinds;
use super::plan::{Plan, Reading, Writing};
use super::read::records::Records;
use super::read::{Fault, Rows, lines};
use crate::io::text::printable;
use crate::position::{Answers, Batch, PositionError, Status, next_move};

/// A block with its answers.
pub struct Answered<'a> {
    pub plan: &'a Plan,
    pub block: &'a [u8],
    pub rows: &'a Rows,
    pub batch: &'a Batch<'a>,
    pub answers: &'a Answers,
    /// How many rows to write. An error may stop the run before the last.
    pub count: usize,
    /// The number of the block's first line, if the fields need it.
    pub first_line: u64,
}

impl Answered<'_> {
    pub fn write(&self, text: &mut Vec<u8>) {
        match self.plan.writing {
            Writing::Fields => self.write_fields(text),
            Writing::Rows | Writing::Added => self.write_rows(text),
            Writing::Nothing => {}
        }
    }

    /// The kinds of a row, if it is selected.
    #[inline]
    pub fn selected(&self, row: usize) -> Option<Kinds> {
        Some(Kinds::of(self.answers, row, self.plan.options.mates))
            .filter(|&kinds| self.plan.selection.keeps(kinds))
    }

    /// Why a row is invalid, if it is.
    pub fn cause(&self, row: usize) -> Option<String> {
        if let Some((fault, _)) = self.rows.fault(row) {
            return Some(printable(fault.to_string().as_bytes()));
        }
        let error = self.answers.error(row)?;
        let (PositionError::MoveSyntax(number) | PositionError::IllegalMove(number)) = error else {
            return Some(error.to_string());
        };
        let mut moves = self.batch.moves(row);
        let word = (0..number).filter_map(|_| next_move(&mut moves)).last().unwrap_or_default();
        Some(format!("{error}: {}", printable(&word[..word.len().min(20)])))
    }

    /// Copies the block, less the rows that are not selected, and adds answers if that is the plan.
    fn write_rows(&self, text: &mut Vec<u8>) {
        let Self { plan, block, rows, .. } = *self;
        let (mut copied, mut cells) = (0, field::Cells::new(self));
        for (row, place) in rows.places[..self.count].iter().enumerate() {
            if plan.writing == Writing::Added {
                text.extend_from_slice(&block[copied..place.start]);
                match plan.reading {
                    Reading::Table { delimiter, width } => {
                        self.write_table_row(row, place, delimiter, width, text);
                        cells.write(row, delimiter, text);
                        text.pop();
                    }
                    _ => json::write_row(self, row, &block[place.clone()], &mut cells, text),
                }
                text.extend((place.end == block.len()).then_some(b'\n'));
                copied = place.end;
            } else if self.selected(row).is_none() {
                text.extend_from_slice(&block[copied..place.start]);
                copied = lines::next(block, place.end);
            }
        }
        text.extend_from_slice(
            &block[copied..rows.places.get(self.count).map_or(block.len(), |place| place.start)],
        );
    }

    /// Writes a row's own cells, and a delimiter. A ragged row is made as wide as the others, so
    /// that its answers stand in their columns: surplus cells are gathered in its last.
    #[inline]
    fn write_table_row(
        &self,
        row: usize,
        place: &Range<usize>,
        delimiter: u8,
        width: usize,
        text: &mut Vec<u8>,
    ) {
        let fault = (self.answers.statuses()[row] == Status::Invalid).then(|| self.rows.fault(row)).flatten();
        let missing = match fault {
            Some((Fault::Ragged { cells, .. }, _)) if *cells < width => width - cells,
            Some((fault, _)) if fault.breaks_shape() => {
                return self.write_reshaped(place, delimiter, width, text);
            }
            _ => 0,
        };
        text.extend_from_slice(&self.block[place.clone()]);
        text.extend(std::iter::repeat_n(delimiter, missing + 1));
    }

    #[cold]
    fn write_reshaped(&self, place: &Range<usize>, delimiter: u8, width: usize, text: &mut Vec<u8>) {
        let mut records = Records::new(delimiter);
        records.read(&self.block[place.clone()], 0);
        let surplus = records.cells().skip(width - 1).collect::<Vec<_>>().join(&delimiter);
        for content in (0..width - 1).map(|column| records.cell(column)).chain([&surplus[..]]) {
            cell::write_text(content, delimiter, text);
            text.push(delimiter);
        }
    }

    fn write_fields(&self, text: &mut Vec<u8>) {
        let (mut cells, everything) = (field::Cells::new(self), self.plan.selection.is_everything());
        for row in (0..self.count).filter(|&row| everything || self.selected(row).is_some()) {
            let start = text.len();
            cells.write(row, b',', text);
            // Readers skip a blank line, so a lone empty cell is quoted.
            if text.len() == start + 1 {
                text.splice(start..start, *b"\"\"");
            }
            if let Some(last) = text.last_mut() {
                *last = b'\n';
            }
        }
    }
}
