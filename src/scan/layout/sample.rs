//! The top of a table: its width, its header, and the columns that hold positions.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Head, SAMPLE, Table, Undecided, board};
use crate::scan::error::{Blame, ScanError};
use crate::scan::read::lines::{self, holds_row};
use crate::scan::read::records::{Records, bare};

const MOST_COLUMNS: usize = 100_000;

/// A header is looked for among this many cells above the first row.
const MOST_CELLS_ABOVE: usize = 2 * MOST_COLUMNS;

struct Record {
    range: Range<usize>,
    /// Where the next record starts.
    next: usize,
    cells: Vec<Vec<u8>>,
    is_comment: bool,
}

impl Record {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    fn names_positions_in(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|cell| names_positions(cell))
    }

    /// Whether this is a header as R writes it, with no cell for the column of row names.
    fn lacks_first_name(&self, width: usize, column: usize) -> bool {
        self.cells.len() + 1 == width && column > 0 && self.names_positions_in(column - 1)
    }
}

/// The first records of a file, read with some delimiter.
pub struct Sample {
    delimiter: u8,
    /// The first few with a board.
    rows: Vec<Record>,
    /// Those before them.
    above: Vec<Record>,
    padded: bool,
}

impl Sample {
    /// A line that starts with `#` counts as a row only if `commented`.
    pub(super) fn read(head: &Head, delimiter: u8, commented: bool) -> Result<Self, Undecided> {
        let mut sample = Self { delimiter, rows: Vec::new(), above: Vec::new(), padded: true };
        let (mut records, mut next, mut cells_seen) = (Records::new(delimiter), 0, 0);
        while next < head.text.len() && sample.rows.len() < SAMPLE {
            let (range, closed) = records.read(head.text, next);
            if !closed && !head.complete {
                break;
            }
            next = lines::next(head.text, range.end);
            cells_seen += records.len();
            let (text, start) = (&head.text[range.clone()], range.start);
            let is_comment = !holds_row(text);
            let record = || Record {
                range,
                next,
                cells: records.cells().map(|cell| bare(cell).to_vec()).collect(),
                is_comment,
            };
            if (commented || !is_comment) && board::find(text).is_some() {
                if records.len() > MOST_COLUMNS {
                    let message = format!("the row has more cells than the limit of {MOST_COLUMNS}");
                    return Err(ScanError::new(Blame::Input, message)
                        .on_line(lines::count(&head.text[..start]) + 1)
                        .into());
                }
                sample.padded &=
                    records.len() > 1 && records.cells().skip(1).all(|cell| cell.starts_with(b" "));
                sample.rows.push(record());
            } else if sample.rows.is_empty() && !text.is_empty() && cells_seen <= MOST_CELLS_ABOVE {
                sample.above.push(record());
            }
        }
        head.sampled(sample.rows.len())?;
        Ok(sample)
    }

    /// The share of the rows that have this `width`.
    pub fn share_with(&self, width: usize) -> f64 {
        self.rows_with(width).count() as f64 / self.rows.len() as f64
    }

    fn rows_with(&self, width: usize) -> impl Iterator<Item = &Record> {
        self.rows.iter().filter(move |row| row.cells.len() == width)
    }

    /// The table and where its rows start, if some cell starts with a board.
    pub fn table(&self) -> Option<(Table, usize)> {
        let width = self.width()?;
        let cells = self.rows_with(width).flat_map(|row| row.cells.iter().enumerate());
        let mut positions = board::strongest(cells.map(|(column, cell)| (column, board::strength(cell))));
        positions.sort_unstable();
        let column = *positions.first()?;

        // A line such as `#1,8/8/...` has been taken for a comment so far.
        let first = self
            .above
            .iter()
            .position(|record| record.cells.len() == width && board::starts(&record.cells[column]));
        let (above, commented_rows) = self.above.split_at(first.unwrap_or(self.above.len()));
        let first_row = commented_rows.first().unwrap_or(&self.rows[0]);

        let mut table = Table {
            delimiter: self.delimiter,
            width,
            header: None,
            names: Vec::new(),
            padded: self.padded,
            positions,
        };
        let Some(header) = header(above, width, column) else {
            // A full line that lacks only its position is a row, not a title.
            let is_full = |record: &&Record| {
                record.cells.len() == width && !record.is_comment && 2 * record.filled() >= width
            };
            return Some((
                table,
                above.iter().rev().take_while(is_full).last().unwrap_or(first_row).range.start,
            ));
        };
        table.names.extend(header.lacks_first_name(width, column).then(String::new));
        table.names.extend(header.cells.iter().map(|cell| String::from_utf8_lossy(cell).into_owned()));
        (table.width, table.header) = (table.names.len(), Some(header.range.clone()));
        Some((table, header.next))
    }

    /// The width that a header agrees with, or else that of most rows: the first may be the ragged one.
    fn width(&self) -> Option<usize> {
        let is_named = |record: &Record| record.cells.iter().any(|cell| names_positions(cell));
        let has_header = |width| {
            width > 1 && self.above.iter().any(|record| record.cells.len() == width && is_named(record))
        };
        let widths = self.rows.iter().rev().map(|row| row.cells.len());
        widths.max_by_key(|&width| (has_header(width), self.rows_with(width).count()))
    }
}

/// The header among the lines `above` the first row. The others are titles, or broken rows.
fn header(above: &[Record], width: usize, column: usize) -> Option<&Record> {
    let fitting = above.iter().filter(|record| {
        let plausible = !record.is_comment || record.cells[0] == b"#" || record.names_positions_in(column);
        plausible && record.cells.len() == width && !record.cells[column].is_empty()
    });
    let likeliest = fitting.max_by_key(|record| {
        let words = record.cells.iter().filter(|cell| cell.iter().any(u8::is_ascii_alphabetic)).count();
        (
            record.names_positions_in(column),
            record.filled(),
            !record.is_comment,
            words,
            Reverse(record.range.start),
        )
    });
    // A header of another width is still the header, and the rows are ragged.
    let misfit = above.last().filter(|last| !last.is_comment && last.cells.len() > 1 && width > 1);
    likeliest
        .or(misfit.filter(|last| last.lacks_first_name(width, column) || last.names_positions_in(column)))
}

/// Whether a cell is what people call a column of positions. It only tells a header from a title.
pub fn names_positions(cell: &[u8]) -> bool {
    let name = String::from_utf8_lossy(cell).to_lowercase();
    let words: Vec<_> =
        name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let usual =
        |word: &&str| ["fens", "epd", "pos", "position", "board"].contains(word) || word.ends_with("fen");
    words.len() <= 2 && words.iter().any(usual)
}
