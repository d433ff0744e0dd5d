//! From answered rows to output, in the shape that the setup asks for.

mod cell;
mod json;
pub mod top;
mod values;

use std::ops::Range;

use super::format::{Format, Table};
use super::read::Rows;
use super::setup::{Setup, Writing};
use super::syntax::lines;
use crate::fields::Results;
use crate::io::buffer::Buffer;
use crate::io::text::UTF8_MARK;
use values::Cells;

/// A block with its answers.
pub struct Answered<'a> {
    pub setup: &'a Setup,
    pub block: &'a [u8],
    pub rows: &'a Rows,
    pub results: &'a Results,
    /// How many rows were answered. An error may stop the run before the last.
    pub count: usize,
}

impl Answered<'_> {
    pub fn write(&self, text: &mut Buffer) {
        match self.setup.writing {
            Writing::Csv => self.write_csv(text),
            Writing::JsonLines => self.write_json_lines(text),
            Writing::Rows if self.copies_games() => self.write_games(text),
            Writing::Rows => self.write_rows(text),
            Writing::Added => self.write_added(text),
            Writing::Counts | Writing::Columns => {}
        }
    }

    /// How much of the output follows the game before the block, and whether its last game is selected.
    pub fn seam(&self) -> (usize, Option<bool>) {
        let last = self.count.checked_sub(1).map(|last| self.results.rows.last() == Some(&(last as u32)));
        if self.copies_games() { (self.start_of(0), last) } else { (0, None) }
    }

    fn copies_games(&self) -> bool {
        self.setup.writing == Writing::Rows && matches!(self.setup.request.format, Format::Pgn)
    }

    /// Copies what is above the first game, and each selected game with all up to the next.
    fn write_games(&self, text: &mut Buffer) {
        text.extend(&self.block[..self.start_of(0)]);
        for plies in self.results.rows.chunk_by(|a, b| a == b) {
            let game = plies[0] as usize;
            text.extend(&self.block[self.start_of(game)..self.start_of(game + 1)]);
        }
    }

    /// Where a row starts, or past the last, where the block ends.
    fn start_of(&self, row: usize) -> usize {
        self.rows.places.get(row).map_or(self.rows.end, |place| place.start)
    }

    fn cells(&self, delimiter: u8) -> Vec<Cells<'_>> {
        self.results.columns.iter().map(|column| Cells::new(column, delimiter)).collect()
    }

    #[inline(never)]
    fn write_csv(&self, output: &mut Buffer) {
        let Results { rows, invalid, .. } = self.results;
        // A valid row's own cell comes back as it is. What follows a position on a line is free text.
        let has_cells =
            matches!(self.setup.request.format, Format::Table(_) | Format::JsonLines | Format::JsonArray);
        let are_own = self.setup.plan.outputs().map(|field| field.is_none() && has_cells);
        let (columns, mut text): (Vec<_>, _) =
            (self.cells(b',').into_iter().zip(are_own).collect(), std::mem::take(output));
        for (row, source) in rows.iter().enumerate() {
            let start = text.len();
            for (column, is_own) in &columns {
                column.write_cell(row, b',', || *is_own && invalid.binary_search(source).is_err(), &mut text);
            }
            text.replace_last(b'\n');
            // Readers skip a blank line, so a lone empty cell is quoted.
            if text.len() == start + 1 {
                text.truncate(start);
                text.extend(b"\"\"\n");
            }
        }
        *output = text;
    }

    fn write_json_lines(&self, text: &mut Buffer) {
        let (keys, columns) = (json::keys(&self.setup.names), self.cells(b','));
        for row in 0..self.results.rows.len() {
            text.push(b'{');
            json::write_members(&keys, &columns, row, false, text);
            text.push(b'\n');
        }
    }

    /// Copies the block, less the rows of which nothing is selected.
    fn write_rows(&self, text: &mut Buffer) {
        let mut selected = vec![false; self.count];
        self.results.rows.iter().for_each(|&row| selected[row as usize] = true);
        let places = |wanted| {
            self.rows.places.iter().zip(&selected).filter(move |pair| *pair.1 == wanted).map(|pair| pair.0)
        };
        if let Format::JsonArray = self.setup.request.format {
            for place in places(true) {
                json::write_on_one_line(&self.block[place.clone()], text);
                text.push(b'\n');
            }
            return;
        }
        let mut copied = 0;
        for place in places(false) {
            let before = &self.block[copied..place.start];
            text.extend(before.strip_suffix(UTF8_MARK).unwrap_or(before));
            copied = lines::next(self.block, place.end);
        }
        text.extend(&self.block[copied..self.end()]);
    }

    /// Copies the block, with the fields added to each row.
    fn write_added(&self, text: &mut Buffer) {
        let Self { setup, block, rows, .. } = *self;
        let (format, mut copied) = (&setup.request.format, 0);
        let delimiter = if let Format::Table(table) = format { table.dialect.delimiter } else { b',' };
        let (is_array, columns, keys) =
            (matches!(format, Format::JsonArray), self.cells(delimiter), json::keys(&setup.names));
        for (row, place) in rows.places[..self.count].iter().enumerate() {
            let (written, broken) =
                (&block[place.clone()], rows.error(row).is_some_and(|(error, _)| error.breaks_shape()));
            if let Format::Table(table) = format {
                self.copy(copied..if broken { place.start } else { place.end }, text);
                if broken {
                    write_reshaped(written, table, text);
                }
                text.push(delimiter);
                columns.iter().for_each(|column| column.write_cell(row, delimiter, || false, text));
                text.truncate(text.len() - 1);
            } else {
                text.extend(if is_array { &[] } else { &block[copied..place.start] });
                json::write_open(written, format, broken, text);
                let other_keys =
                    rows.clashes.binary_search(&row).ok().map(|_| json::other_keys(setup, written));
                json::write_members(other_keys.as_ref().unwrap_or(&keys), &columns, row, true, text);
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
    fn copy(&self, mut part: Range<usize>, text: &mut Buffer) {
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
        self.start_of(self.count)
    }
}

/// A ragged row made as wide as the others, so that its answers stand in their columns. Surplus
/// cells are gathered in its last.
#[cold]
fn write_reshaped(row: &[u8], table: &Table, text: &mut Buffer) {
    let (Table { dialect, width, .. }, mut cells) = (table, table.dialect.cells(row, 0));
    if let Some(lacking) = width.checked_sub(cells.clone().count()) {
        text.extend(row);
        return text.extend(&vec![dialect.delimiter; lacking]);
    }
    for cell in cells.by_ref().take(width - 1) {
        cell::write_text(&cell.text(), dialect.delimiter, text);
        text.push(dialect.delimiter);
    }
    let mut surplus = Vec::new();
    for cell in cells {
        surplus.extend_from_slice(&cell.text());
        surplus.push(dialect.delimiter);
    }
    cell::write_text(&surplus[..surplus.len() - 1], dialect.delimiter, text);
}
