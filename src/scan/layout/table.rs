//! Detecting a table: its delimiter, its header, and the columns that hold positions.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Head, Layout, SAMPLE, Shape, Undecided, board};
use crate::position::position_in;
use crate::scan::error::{Blame, ScanError};
use crate::scan::read::lines::{self, holds_row};
use crate::scan::read::records::{Records, bare};

const MOST_COLUMNS: usize = 100_000;

/// A header is looked for among this many cells above the first row.
const MOST_CELLS_ABOVE: usize = 2 * MOST_COLUMNS;

const DELIMITERS: [u8; 3] = *b",\t;";

#[derive(Debug)]
pub struct Table {
    pub delimiter: u8,
    /// How many cells a row has.
    pub width: usize,
    /// Where the header is, without its line end.
    pub header: Option<Range<usize>>,
    /// A name for each column, if there is a header.
    pub names: Vec<String>,
    /// Whether a space follows every delimiter, and so is no part of the cells.
    pub padded: bool,
    /// The columns that hold positions.
    pub positions: Vec<usize>,
}

struct Record {
    range: Range<usize>,
    cells: Vec<Vec<u8>>,
}

/// The table that has its first board on `line`, if there is one.
pub(super) fn detect(head: &Head, line: &Range<usize>, commented: bool) -> Result<Option<Layout>, Undecided> {
    let text = &head.text[line.clone()];
    let Some(board) = board::find(text) else { return Ok(None) };
    let before = text[..board.start].strip_suffix(b"\"").unwrap_or(&text[..board.start]);
    let delimiter_in = |bytes: &mut dyn Iterator<Item = &u8>| {
        bytes.copied().find(|&byte| byte != b' ').filter(|byte| DELIMITERS.contains(byte))
    };

    let shown = if !before.trim_ascii().is_empty() || before.contains(&b'\t') && line.start > 0 {
        delimiter_in(&mut before.iter().rev())
    } else if before.len() < board.start {
        // The position is quoted, as only a table's is.
        delimiter_in(&mut text[board.start..].iter().skip_while(|&&byte| byte != b'"').skip(1)).or(Some(b','))
    } else {
        match &text[position_in(text).end..] {
            [b',', ..] => Some(b','),
            [b'\t', rest @ ..] if !rest.trim_ascii().is_empty() => Some(b'\t'),
            _ => None,
        }
    };
    let starts_line = board::starts(text);
    if let Some(delimiter) = shown {
        let found = read(head, delimiter, commented)?;
        // A tab before the position may be indentation, and then only a header makes a table.
        let indented = starts_line && before.contains(&b'\t');
        return Ok(found.filter(|found| !indented || found.table.header.is_some()).map(Found::layout));
    }
    if !starts_line || !lines::each(&head.text[..line.start]).any(|above| holds_row(&head.text[above])) {
        return Ok(None);
    }
    // Only a header with as many cells as every row can make this a table.
    let mut one_column = None;
    for delimiter in DELIMITERS {
        let Some(found) = read(head, delimiter, commented)? else { continue };
        let Some(header) = found.table.header.clone().filter(|header| holds_row(&head.text[header.clone()]))
        else {
            continue;
        };
        let named = names_positions(found.table.names[0].as_bytes());
        if found.table.width > 1 && (found.even || named) {
            return Ok(Some(found.layout()));
        }
        // One cell is a header, not a title, if it is the usual word and stands above bare positions.
        let is_word = head.text[header]
            .trim_ascii()
            .iter()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_\"".contains(byte));
        if found.even && named && is_word && text[position_in(text).end..].trim_ascii().is_empty() {
            one_column = one_column.or(Some(found));
        }
    }
    Ok(one_column.map(Found::layout))
}

struct Found {
    table: Table,
    start: usize,
    /// Whether all the sampled rows are as wide as the table.
    even: bool,
}

impl Found {
    fn layout(self) -> Layout {
        Layout { shape: Shape::Table(self.table), start: self.start }
    }
}

/// The head as a table with this delimiter, if some cell then starts with a board.
fn read(head: &Head, delimiter: u8, commented: bool) -> Result<Option<Found>, Undecided> {
    let (mut above, mut sample) = (Vec::new(), Vec::new());
    let (mut records, mut at, mut cells_above) = (Records::new(delimiter), 0, 0);
    let mut padded = true;
    while at < head.text.len() && sample.len() < SAMPLE {
        let (range, closed) = records.read(head.text, at);
        if !closed && !head.complete {
            break;
        }
        at = lines::next(head.text, range.end);
        let text = &head.text[range.clone()];
        let has_board = (commented || holds_row(text)) && board::find(text).is_some();
        if has_board && records.len() > MOST_COLUMNS {
            let error = ScanError::new(
                Blame::Input,
                format!("the row has more cells than the limit of {MOST_COLUMNS}"),
            );
            return Err(error.on_line(lines::count(&head.text[..range.start]) + 1).into());
        }
        cells_above += records.len();
        padded &= !has_board || records.cells().skip(1).all(|cell| cell.starts_with(b" "));
        if has_board || sample.is_empty() && !text.is_empty() && cells_above <= MOST_CELLS_ABOVE {
            let record = Record { range, cells: records.cells().map(|cell| bare(cell).to_vec()).collect() };
            if has_board { sample.push(record) } else { above.push(record) }
        }
    }
    head.sampled(sample.len())?;

    // Most rows decide the width, since the first may be the ragged one. A header breaks a tie.
    let votes = |width| sample.iter().filter(|row| row.cells.len() == width).count();
    let is_named = |record: &Record| record.cells.iter().any(|cell| names_positions(cell));
    let has_header = |width| above.iter().any(|record| record.cells.len() == width && is_named(record));
    let widths = sample.iter().rev().map(|row| row.cells.len());
    let Some(mut width) = widths.max_by_key(|&width| (width > 1 && has_header(width), votes(width))) else {
        return Ok(None);
    };
    let cells =
        sample.iter().filter(|row| row.cells.len() == width).flat_map(|row| row.cells.iter().enumerate());
    let mut positions = board::strongest(cells.map(|(column, cell)| (column, board::strength(cell))));
    positions.sort_unstable();
    let Some(&column) = positions.first() else { return Ok(None) };

    let is_row = |record: &Record| record.cells.get(column).is_some_and(|cell| board::starts(cell));
    let first_commented_row = above.iter().position(|record| record.cells.len() == width && is_row(record));
    let first_row = first_commented_row.map_or(sample[0].range.start, |index| above[index].range.start);
    above.retain(|record| record.range.start < first_row);
    let (header, mut names) = (header(head, &above, width, column), Vec::new());
    if let Some(header) = header {
        // R leaves the column of row names out of the header.
        let short =
            header.cells.len() + 1 == width && column > 0 && names_positions(&header.cells[column - 1]);
        names.extend(short.then(String::new));
        names.extend(header.cells.iter().map(|cell| String::from_utf8_lossy(cell).into_owned()));
        width = names.len();
    }
    // With no header, a full line that lacks only its position is a row, not a title.
    let lacks_position = |record: &&Record| {
        record.cells.len() == width
            && holds_row(&head.text[record.range.clone()])
            && 2 * filled(record) >= width
    };
    let start = match header {
        Some(header) => lines::next(head.text, header.range.end),
        None => above
            .iter()
            .rev()
            .take_while(lacks_position)
            .last()
            .map_or(first_row, |record| record.range.start),
    };
    let table = Table {
        delimiter,
        width,
        header: header.map(|header| header.range.clone()),
        names,
        padded: padded && width > 1,
        positions,
    };
    Ok(Some(Found { table, start, even: votes(width) == sample.len() }))
}

/// The header among the lines `above` the first row, of which the others are titles.
fn header<'a>(head: &Head, above: &'a [Record], width: usize, column: usize) -> Option<&'a Record> {
    let named_at =
        |record: &Record, column: usize| record.cells.get(column).is_some_and(|cell| names_positions(cell));
    let fitting = above.iter().filter(|record| {
        let commented = !holds_row(&head.text[record.range.clone()]) && record.cells[0] != b"#";
        record.cells.len() == width
            && !record.cells[column].is_empty()
            && (!commented || named_at(record, column))
    });
    let best = fitting.max_by_key(|record| {
        let is_comment = !holds_row(&head.text[record.range.clone()]);
        let words = record.cells.iter().filter(|cell| cell.iter().any(u8::is_ascii_alphabetic)).count();
        (named_at(record, column), filled(record), !is_comment, words, Reverse(record.range.start))
    });
    // A header of another width is still the header, and the rows are ragged.
    best.or_else(|| {
        above.last().filter(|last| {
            let shifted = last.cells.len() + 1 == width && column > 0 && named_at(last, column - 1);
            holds_row(&head.text[last.range.clone()])
                && last.cells.len() > 1
                && width > 1
                && (shifted || named_at(last, column))
        })
    })
}

fn filled(record: &Record) -> usize {
    record.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// Whether a cell is what people call a column of positions. Only a choice between lines uses this.
fn names_positions(cell: &[u8]) -> bool {
    let name = String::from_utf8_lossy(cell).to_lowercase();
    let words: Vec<_> =
        name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let usual = |word: &&str| {
        ["fens", "pos", "position", "board"].contains(word) || word.ends_with("fen") || *word == "epd"
    };
    words.len() <= 2 && words.iter().any(usual)
}
