//! From answered rows to output, in the shape that the plan asks for.

mod cell;
pub mod field;
mod json;
pub mod text;
pub mod top;

use super::kind::Kinds;
use super::plan::{Plan, Reading, Writing};
use super::read::records::Records;
use super::read::{Rows, lines};
use crate::io::text::printable;
use crate::position::{Answers, Batch, PositionError, Status, next_move};
use field::{Cells, Field, Rarer};
use text::Text;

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
    pub fn write(&self, text: &mut Text) {
        use Field::{Fen, LegalMoves, Mates, Status};
        let all = 0..self.count;
        match (self.plan.writing, &self.plan.fields[..]) {
            (Writing::Fields, _) if !self.plan.selection.is_everything() => self.write_selected_fields(text),
            (Writing::Fields, [Status, LegalMoves]) => self.write_fields(all, &[Status, LegalMoves], text),
            (Writing::Fields, [Status, LegalMoves, Mates]) => {
                self.write_fields(all, &[Status, LegalMoves, Mates], text)
            }
            (Writing::Fields, [Fen, Status, LegalMoves, Mates]) => {
                self.write_fields(all, &[Fen, Status, LegalMoves, Mates], text)
            }
            (Writing::Fields, fields) => self.write_fields(all, fields, text),
            (Writing::Rows, _) => self.write_rows(text),
            (Writing::Added, _) => self.write_added(text),
            (Writing::Nothing, _) => {}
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

    /// Copies the block, less the rows that are not selected.
    fn write_rows(&self, text: &mut Text) {
        let mut copied = 0;
        for row in (0..self.count).filter(|&row| self.selected(row).is_none()) {
            text.extend(&self.block[copied..self.rows.places[row].start]);
            copied = lines::next(self.block, self.rows.places[row].end);
        }
        text.extend(&self.block[copied..self.end()]);
    }

    /// Copies the block, with the fields added to each row.
    fn write_added(&self, text: &mut Text) {
        let Self { plan, block, rows, .. } = *self;
        let mut rarer = Rarer::new(self);
        let (mut copied, mut cells, mut records) = (0, Cells::new(&mut rarer), None);
        for (row, place) in rows.places[..self.count].iter().enumerate() {
            let fault = (self.answers.statuses()[row] == Status::Invalid).then(|| rows.fault(row)).flatten();
            let broken = fault.is_some_and(|(fault, _)| fault.breaks_shape());
            if let Reading::Table { delimiter, width, .. } = plan.reading {
                text.extend(&block[copied..if broken { place.start } else { place.end }]);
                if broken {
                    let records = records.get_or_insert_with(|| Records::new(delimiter));
                    text.extend(&reshaped(&block[place.clone()], records, delimiter, width));
                }
                text.push(delimiter);
                plan.fields.iter().for_each(|&field| cells.write(field, row, delimiter, delimiter, text));
                text.truncate(text.len() - 1);
            } else {
                text.extend(&block[copied..place.start]);
                json::write_row(self, row, broken, &mut cells, text);
            }
            if place.end == block.len() {
                text.push(b'\n');
            }
            copied = place.end;
        }
        text.extend(&block[copied..self.end()]);
    }

    /// Where the rows to write end, with the lines after them that hold no row.
    fn end(&self) -> usize {
        self.rows.places.get(self.count).map_or(self.block.len(), |place| place.start)
    }

    #[inline(never)]
    fn write_selected_fields(&self, output: &mut Text) {
        self.write_fields(
            (0..self.count).filter(|&row| self.selected(row).is_some()),
            &self.plan.fields,
            output,
        );
    }

    /// Inlined, so that a constant list of `fields` needs no dispatch.
    #[inline(always)]
    fn write_fields(&self, rows: impl Iterator<Item = usize>, fields: &[Field], output: &mut Text) {
        let mut rarer = Rarer::new(self);
        let (mut cells, mut text) = (Cells::new(&mut rarer), std::mem::take(output));
        for row in rows {
            let start = text.len();
            let ends = |at: usize| if at + 1 == fields.len() { b'\n' } else { b',' };
            eight!(at => if let Some(&field) = fields.get(at) { cells.write(field, row, b',', ends(at), &mut text) }; 0 1 2 3);
            for (at, &field) in fields.iter().enumerate().skip(4) {
                cells.write(field, row, b',', ends(at), &mut text);
            }
            // Readers skip a blank line, so a lone empty cell is quoted.
            if fields.len() == 1 && text.len() == start + 1 {
                text.truncate(start);
                text.extend(b"\"\"\n");
            }
        }
        *output = text;
    }
}

/// A ragged row made as wide as the others, so that its answers stand in their columns. Surplus
/// cells are gathered in its last.
#[cold]
fn reshaped(row: &[u8], records: &mut Records, delimiter: u8, width: usize) -> Vec<u8> {
    let (_, closed) = records.read(row, 0);
    if closed && records.len() < width {
        return [row, &vec![delimiter; width - records.len()]].concat();
    }
    let mut text = Vec::new();
    for column in 0..width - 1 {
        cell::write_text(records.cell(column), delimiter, &mut text);
        text.push(delimiter);
    }
    cell::write_text(
        &records.cells().skip(width - 1).collect::<Vec<_>>().join(&delimiter),
        delimiter,
        &mut text,
    );
    text
}
