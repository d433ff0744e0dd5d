//! From answered rows to output, in the shape that the plan asks for.

mod answered;
mod cell;
mod field;
mod json;
pub mod text;
pub mod top;

use std::ops::Range;

use super::field::Field;
use super::format::{Format, Table};
use super::plan::Writing;
use super::syntax::lines;
use crate::io::text::UTF8_MARK;
use crate::position::Status;
pub use answered::Answered;
use field::{Cells, Rarer};
use text::Text;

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

    /// Copies the block, less the rows that are not selected.
    fn write_rows(&self, text: &mut Text) {
        if let Format::JsonArray = self.plan.request.format {
            for row in (0..self.count).filter(|&row| self.selected(row).is_some()) {
                json::write_on_one_line(self.text(row), text);
                text.push(b'\n');
            }
            return;
        }
        let mut copied = 0;
        for row in (0..self.count).filter(|&row| self.selected(row).is_none()) {
            let before = &self.block[copied..self.rows.places[row].start];
            text.extend(before.strip_suffix(UTF8_MARK).unwrap_or(before));
            copied = lines::next(self.block, self.rows.places[row].end);
        }
        text.extend(&self.block[copied..self.end()]);
    }

    /// Copies the block, with the fields added to each row.
    fn write_added(&self, text: &mut Text) {
        let Self { plan, block, rows, .. } = *self;
        let mut rarer = Rarer::new(self);
        let (mut copied, mut cells) = (0, Cells::new(&mut rarer));
        let is_array = matches!(plan.request.format, Format::JsonArray);
        for (row, place) in rows.places[..self.count].iter().enumerate() {
            let error = (self.answers.statuses()[row] == Status::Invalid).then(|| rows.error(row)).flatten();
            let broken = error.is_some_and(|(error, _)| error.breaks_shape());
            if let Format::Table(table) = &plan.request.format {
                let delimiter = table.dialect.delimiter;
                self.copy(copied..if broken { place.start } else { place.end }, text);
                if broken {
                    text.extend(&reshaped(self.text(row), table));
                }
                text.push(delimiter);
                plan.fields.iter().for_each(|&field| cells.write(field, row, delimiter, delimiter, text));
                text.truncate(text.len() - 1);
            } else {
                text.extend(if is_array { &[] } else { &block[copied..place.start] });
                json::write_row(self, row, broken, &mut cells, text);
            }
            if is_array || place.end == block.len() {
                text.push(b'\n');
            }
            copied = place.end;
        }
        if !is_array {
            self.copy(copied..self.end(), text);
        }
    }

    /// Copies a `part` of the block, less any repeat of the header: it would lack the added names.
    #[inline(always)]
    fn copy(&self, mut part: Range<usize>, text: &mut Text) {
        let headers = &self.rows.repeated_headers;
        let later = &headers[headers.partition_point(|header| header.start < part.start)..];
        for header in later.iter().take_while(|header| header.end <= part.end) {
            text.extend(&self.block[part.start..header.start]);
            part.start = header.end;
        }
        text.extend(&self.block[part]);
    }

    /// Where the rows to write end, with the lines after them that hold no row.
    fn end(&self) -> usize {
        self.rows.places.get(self.count).map_or(self.rows.end, |place| place.start)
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
fn reshaped(row: &[u8], table: &Table) -> Vec<u8> {
    let (Table { dialect, width, .. }, mut cells) = (table, table.dialect.cells(row, 0));
    if let Some(lacking) = width.checked_sub(cells.clone().count()) {
        return [row, &vec![dialect.delimiter; lacking]].concat();
    }
    let (mut text, mut surplus) = (Vec::new(), Vec::new());
    for cell in cells.by_ref().take(width - 1) {
        cell::write_text(&cell.text(), dialect.delimiter, &mut text);
        text.push(dialect.delimiter);
    }
    for cell in cells {
        surplus.extend_from_slice(&cell.text());
        surplus.push(dialect.delimiter);
    }
    cell::write_text(&surplus[..surplus.len() - 1], dialect.delimiter, &mut text);
    text
}
