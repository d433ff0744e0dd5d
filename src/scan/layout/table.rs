//! Whether a file is a table, and its delimiter, width and header.

use std::cmp::Reverse;

use super::found::Layout;
use super::head::{Head, Hints, Undecided};
use super::sample::{self, Record, fit, is_position_alone, records};
use crate::position::Fit;
use crate::scan::error::{ErrorKind, MOST_COLUMNS};
use crate::scan::format::{Address, Column, Format, Table};
use crate::scan::syntax::cells::{Dialect, bare};
use crate::scan::syntax::lines;

/// A header is looked for among so many of the first records.
pub const FURTHEST_HEADER: usize = 10_000;

/// The table that the head shows, if any. Where no other line has a board, `commented` ones count.
pub fn detect(head: &Head, commented: bool) -> Result<Option<Layout>, Undecided> {
    let delimiters = delimiters(head);
    let has_boards = !commented || !head.sample(lines::each(head.whole)).is_empty();
    let mut candidates = Vec::new();
    for delimiter in delimiters.iter().copied() {
        let dialect = Dialect { delimiter, quotes: head.hints.quotes };
        let rows = if has_boards { sample::rows(head, dialect, commented) } else { Vec::new() };
        let is_told = delimiters.len() == 1 || head.hints.numbers_the_column();
        let Some(first) = rows.first() else {
            // Either the first row has a quote that is still open, or there is only a header.
            if !commented && !head.is_complete() {
                return Err(Undecided::NeedsMore);
            }
            candidates.extend(Candidate::header_alone(head, dialect));
            continue;
        };
        // A file that starts with a plain position is not waited for.
        let has_lines_above = lines::rows(&head.whole[..first.place.start]).next().is_some();
        if is_told || has_lines_above || first.shows_delimiter() {
            head.require_sample(rows.len())?;
            candidates.extend(Candidate::of(head, dialect, rows).filter(|it| it.is_table(is_told)));
        }
    }
    candidates.into_iter().rev().max_by_key(Candidate::strength).map(|best| best.layout(head)).transpose()
}

/// The one that the file declares, or else all.
pub fn delimiters(head: &Head) -> Vec<u8> {
    let declared = lines::declared_delimiter(&head.whole[lines::at(head.whole, 0)]);
    declared.map_or(b",\t;".to_vec(), |delimiter| vec![delimiter])
}

/// A table that has been found by its column of moves.
pub fn of_moves<'a>(
    head: &Head,
    dialect: Dialect,
    width: usize,
    header: Option<Record<'a>>,
    rows: Vec<Record<'a>>,
    start: usize,
) -> Result<Layout, Undecided> {
    Candidate { dialect, rows, width, header, is_named: false, position: (0, Fit::None), start }.layout(head)
}

/// A way to read the file as a table.
struct Candidate<'a> {
    dialect: Dialect,
    /// The first few with a board.
    rows: Vec<Record<'a>>,
    /// The width of most of them.
    width: usize,
    header: Option<Record<'a>>,
    /// Whether the header has a usual name for the position's column.
    is_named: bool,
    /// The first column that fits a position best, and how well.
    position: (usize, Fit),
    start: usize,
}

impl<'a> Candidate<'a> {
    fn header_alone(head: &Head<'a>, dialect: Dialect) -> Option<Self> {
        let named =
            |record: &Record| record.cells().position(|cell| head.hints.is_position_name(bare(cell.inside)));
        let (column, header) = records(head, dialect)
            .take(FURTHEST_HEADER)
            .filter(|record| lines::holds_row(record.text))
            .find_map(|record| Some((named(&record)?, record)))?;
        let (width, start) = (header.width, lines::next(head.whole, header.place.end));
        let position = (column, Fit::Position);
        Some(Self { dialect, rows: Vec::new(), width, header: Some(header), is_named: true, position, start })
    }

    fn of(head: &Head<'a>, dialect: Dialect, rows: Vec<Record<'a>>) -> Option<Self> {
        let above = |end| {
            records(head, dialect).take(FURTHEST_HEADER).take_while(move |record| record.place.start < end)
        };
        let is_name = |cell: &[u8]| head.hints.is_position_name(cell) || is_usual_name(cell);

        // The first row may be the ragged one, and so may most rows under a header that is plainly one.
        let count = |width| rows.iter().filter(|row| row.width == width).count();
        let named = above(rows[0].place.start).filter(|it| {
            it.width > 1 && count(it.width) > 0 && it.cells().any(|cell| is_name(bare(cell.inside)))
        });
        let widths = rows.iter().rev().map(|row| row.width);
        let width = named.map(|header| header.width).next().or(widths.max_by_key(|&width| count(width)))?;

        let cells = rows.iter().filter(|row| row.width == width).flat_map(|row| row.cells().enumerate());
        let (best, Reverse(column)) = cells.map(|(column, cell)| (fit(cell), Reverse(column))).max()?;

        // A line such as `#a1,8/8/...` has been taken for a comment so far.
        let first = above(rows[0].place.start)
            .filter(|it| it.is_comment() && it.width == width)
            .find(|it| column > 0 && Fit::of(it.cell(column)) >= Fit::Board)
            .map_or(rows[0].place.start, |row| row.place.start);

        // R writes no name for its first column.
        let names_column = |it: &Record| {
            is_name(it.cell(column)) || it.width + 1 == width && column > 0 && is_name(it.cell(column - 1))
        };
        // A number above a number marks a row that lacks its position, unless all names are numbers.
        let is_data = |it: &Record| {
            it.numbers().nth(column) == Some(false)
                && it.numbers().zip(rows[0].numbers()).any(|(a, b)| a && b)
        };
        let may_be_header = |it: &Record| {
            let is_plain = lines::holds_row(it.text) || it.cell(0) == b"#";
            match (it.width == width, names_column(it)) {
                (true, true) => true,
                (true, false) => is_plain && !it.cell(column).is_empty() && !is_data(it),
                (false, named) => is_plain && named && it.width.min(width) > 1,
            }
        };
        let header = above(first).filter(may_be_header).max_by_key(|it| {
            let words = it.cells().filter(|cell| cell.inside.iter().any(u8::is_ascii_alphabetic)).count();
            (it.width == width, names_column(it), it.filled(), words, Reverse(it.place.start))
        });

        let start = match &header {
            Some(header) => lines::next(head.whole, header.place.end),
            // A full line that lacks only its position is a row, not a title.
            None => above(first)
                .find(|it| it.width == width && !it.is_comment() && 2 * it.filled() >= width)
                .map_or(first, |row| row.place.start),
        };
        let is_named = header.as_ref().is_some_and(names_column);
        Some(Self { dialect, rows, width, header, is_named, position: (column, best), start })
    }

    fn rows_that_show_it(&self) -> usize {
        self.rows.iter().filter(|row| row.shows_delimiter()).count()
    }

    /// `is_told` if the user or the file has said that there are columns.
    fn is_table(&self, is_told: bool) -> bool {
        let has_header = self.header.as_ref().is_some_and(|header| {
            let all_fit = self.rows.iter().all(|row| row.width == header.width);
            if self.width > 1 {
                !header.is_comment() && (all_fit || self.is_named && header.width == self.width)
            } else {
                // One word above EPD or labelled positions is a title.
                let is_word = header.cell(0).iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
                let is_alone = self.position.1 == Fit::Contains || is_position_alone(self.rows[0].text);
                self.is_named && is_word && all_fit && is_alone
            }
        });
        has_header || 2 * self.rows_that_show_it() > self.rows.len() || is_told && self.width > 1
    }

    fn strength(&self) -> impl Ord + use<> {
        (self.is_named && self.width > 1, self.rows_that_show_it(), self.header.is_some(), self.width)
    }

    fn layout(self, head: &Head) -> Result<Layout, Undecided> {
        if let Some(wide) = self.header.iter().chain(&self.rows).find(|record| record.width > MOST_COLUMNS) {
            let line = lines::number(head.text, wide.place.start);
            return Err(Undecided::Refused(ErrorKind::TooManyColumns.on_line(line)));
        }
        let mut columns: Vec<_> = (self.names().into_iter().enumerate())
            .map(|(index, name)| {
                let is_named = Hints::default().is_position_name(name.as_bytes());
                (
                    Column { name, address: Address::Cell(index) },
                    if is_named { Fit::Position } else { Fit::None },
                )
            })
            .collect();
        for row in self.rows.iter().filter(|row| row.width == self.width) {
            columns.iter_mut().zip(row.cells()).for_each(|((_, best), cell)| *best = fit(cell).max(*best));
        }
        let is_padded = |row: &Record| {
            row.width > 1 && row.cells().skip(1).all(|cell| row.text[cell.start..].starts_with(b" "))
        };
        let table = Table {
            dialect: self.dialect,
            width: columns.len(),
            header: self.header.as_ref().map_or(Vec::new(), |header| header.text.to_vec()),
            padded: !self.rows.is_empty() && self.rows.iter().all(is_padded),
            fit: self.position.1.clamp(Fit::Contains, Fit::Board),
        };
        let header = self.header.map(|header| header.place);
        Ok(Layout { header, ..Layout::new(Format::Table(table), self.start, columns) })
    }

    /// A header of another width than the rows is still the header, and the rows are ragged.
    fn names(&self) -> Vec<String> {
        let Some(header) = &self.header else { return vec![String::new(); self.width] };
        let column = self.position.0;
        let lacks_first =
            header.width + 1 == self.width && column > 0 && is_usual_name(header.cell(column - 1));
        let names = header.cells().map(|cell| String::from_utf8_lossy(bare(&cell.text())).into_owned());
        lacks_first.then(String::new).into_iter().chain(names).collect()
    }
}

/// Whether a cell is what people call a column of positions. It only tells a header from a title.
pub fn is_usual_name(cell: &[u8]) -> bool {
    let words = || cell.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let is_usual = |word: &[u8]| {
        let word = word.to_ascii_lowercase();
        word.ends_with(b"fen")
            || ["fens", "epd", "pos", "position", "board"].iter().any(|it| it.as_bytes() == word)
    };
    words().nth(2).is_none() && words().any(is_usual)
}
