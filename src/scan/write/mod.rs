//! From answered rows to output, in the shape that the setup asks for.

mod cells;
mod escape;
mod json;
mod short;
pub mod top;

use std::ops::Range;

use super::format::{Format, Table};
use super::read::Rows;
use super::setup::{Setup, Writing};
use super::syntax::lines;
use crate::fields::Results;
use crate::io::buffer::Buffer;
use crate::io::text::UTF8_MARK;
use cells::{Cells, each_line};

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
            Writing::Added => match &self.setup.request.format {
                Format::Table(table) => self.write_added_cells(table, text),
                _ => self.write_added_members(text),
            },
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

    #[inline(never)]
    fn write_csv(&self, output: &mut Buffer) {
        let Results { rows, invalid, columns, .. } = self.results;
        // A valid row's own cell comes back as it is. What follows a position on a line is free text.
        let has_cells =
            matches!(self.setup.request.format, Format::Table(_) | Format::JsonLines | Format::JsonArray);
        let cells = columns.iter().zip(self.setup.plan.outputs()).map(|(column, field)| {
            Cells::new(column, b',', |row| {
                has_cells && field.is_none() && invalid.binary_search(&rows[row]).is_err()
            })
        });
        let (cells, mut text) = (Cells::joined(cells), std::mem::take(output));
        match &cells[..] {
            [Cells::Short(whole)] if columns.len() > 1 => {
                whole.starting_at(0).for_each(|(line, length)| text.put(&line, length - 1, b'\n'))
            }
            // A first column of text, as a FEN is, need not pass through the slots.
            [Cells::Texts(first, 0), others @ ..] if !others.is_empty() => {
                each_line(others, rows.len(), b',', |row, line, length| {
                    text.extend(first.get(row));
                    text.push(b',');
                    text.put_front(line, length, b'\n');
                })
            }
            all => each_line(all, rows.len(), b',', |_, line, length| match length {
                // Readers skip a blank line, so a lone empty cell is quoted.
                0 => text.put(b"\"\"\0\0", 2, b'\n'),
                _ => text.put_front(line, length, b'\n'),
            }),
        }
        *output = text;
    }

    fn write_json_lines(&self, text: &mut Buffer) {
        let keys = json::keys(&self.setup.names);
        for row in 0..self.results.rows.len() {
            text.push(b'{');
            json::write_members(&keys, &self.results.columns, row, false, text);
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

    /// Copies a table's block, with the fields added to each row.
    fn write_added_cells(&self, table: &Table, text: &mut Buffer) {
        let (delimiter, mut copied) = (table.dialect.delimiter, 0);
        let cells =
            Cells::joined(self.results.columns.iter().map(|column| Cells::new(column, delimiter, |_| false)));
        each_line(&cells, self.count, delimiter, |row, line, length| {
            let (place, broken) = (self.rows.places[row].clone(), self.is_broken(row));
            self.copy(copied..if broken { place.start } else { place.end }, text);
            if broken {
                write_reshaped(&self.block[place.clone()], table, text);
            }
            text.push(delimiter);
            // The row's own line end follows, if it has one.
            text.put_front(line, length, b'\n');
            text.truncate(text.len() - usize::from(place.end < self.block.len()));
            copied = place.end;
        });
        self.copy(copied..self.end(), text);
    }

    /// The same for JSON.
    fn write_added_members(&self, text: &mut Buffer) {
        let Self { setup, block, rows, results, .. } = *self;
        let (format, keys, mut copied) = (&setup.request.format, json::keys(&setup.names), 0);
        let is_array = matches!(format, Format::JsonArray);
        for (row, place) in rows.places[..self.count].iter().enumerate() {
            let written = &block[place.clone()];
            text.extend(if is_array { &[] } else { &block[copied..place.start] });
            json::write_open(written, format, self.is_broken(row), text);
            let other_keys = rows.clashes.binary_search(&row).ok().map(|_| json::other_keys(setup, written));
            json::write_members(other_keys.as_ref().unwrap_or(&keys), &results.columns, row, true, text);
            if is_array || place.end == block.len() {
                text.push(b'\n');
            }
            copied = place.end;
        }
        text.extend(if is_array { &[] } else { &block[copied..self.end()] });
    }

    /// Whether answers cannot simply be added to a row.
    #[inline]
    fn is_broken(&self, row: usize) -> bool {
        self.rows.error(row).is_some_and(|(error, _)| error.breaks_shape())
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
        escape::write_text(&cell.text(), dialect.delimiter, text);
        text.push(dialect.delimiter);
    }
    let mut surplus = Vec::new();
    for cell in cells {
        surplus.extend_from_slice(&cell.text());
        surplus.push(dialect.delimiter);
    }
    escape::write_text(&surplus[..surplus.len() - 1], dialect.delimiter, text);
}
