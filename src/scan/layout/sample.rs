//! The first records of a file, read with one delimiter.

use std::ops::Range;

use super::head::{Head, SAMPLE, has_board};
use crate::notation::fen::text::position_in;
use crate::position::Fit;
use crate::scan::syntax::cells::{Cell, Cells, Dialect, bare};
use crate::scan::syntax::lines;

#[derive(Clone)]
pub struct Record<'a> {
    pub place: Range<usize>,
    pub text: &'a [u8],
    pub width: usize,
    dialect: Dialect,
}

impl<'a> Record<'a> {
    pub fn cells(&self) -> Cells<'a> {
        self.dialect.cells(self.text, 0)
    }

    /// Empty past the last.
    pub fn cell(&self, column: usize) -> &'a [u8] {
        self.cells().nth(column).map_or(&[], |cell| bare(cell.inside))
    }

    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !bare(cell.inside).is_empty()).count()
    }

    pub fn is_comment(&self) -> bool {
        !self.dialect.holds_row(self.text, 0)
    }

    /// Whether each cell is a number.
    pub fn numbers(&self) -> impl Iterator<Item = bool> {
        self.cells()
            .map(|cell| str::from_utf8(bare(cell.inside)).is_ok_and(|text| text.parse::<f64>().is_ok()))
    }

    /// Whether its position plainly has a cell of its own, rather than some punctuation near it.
    pub fn shows_delimiter(&self) -> bool {
        let parted = self.text.trim_ascii().contains(&self.dialect.delimiter);
        self.cells().any(|cell| match fit(cell) {
            Fit::None => false,
            _ if cell.quoted => true,
            Fit::Contains => parted && !bare(cell.inside).contains(&b' '),
            _ if cell.start > 0 => parted,
            // EPD has its semicolons there.
            _ => parted && self.dialect.delimiter != b';' && is_position_alone(cell.inside),
        })
    }
}

pub fn fit(cell: Cell) -> Fit {
    Fit::of(bare(cell.inside))
}

pub fn is_position_alone(text: &[u8]) -> bool {
    text[position_in(text).end..].trim_ascii().is_empty()
}

/// Each record that is not blank, as far as the head shows where they end. A comment is one line.
pub fn records<'a>(head: &Head<'a>, dialect: Dialect) -> impl Iterator<Item = Record<'a>> + use<'a> {
    let (whole, complete) = (head.whole, head.is_complete());
    let record_from = move |start| {
        let line = (start < whole.len()).then(|| lines::at(whole, start))?;
        if dialect.holds_row(&whole[line.clone()], 0) {
            dialect.record(whole, line, complete)
        } else {
            Some(line)
        }
    };
    let places = std::iter::successors(record_from(0), move |last| record_from(lines::next(whole, last.end)));
    places.filter(|place| !place.is_empty()).map(move |place| {
        let text = &whole[place.clone()];
        Record { place, text, width: dialect.cells(text, 0).count(), dialect }
    })
}

/// The first few records with a board. Lines that start with `#` count only if `commented`.
pub fn rows<'a>(head: &Head<'a>, dialect: Dialect, commented: bool) -> Vec<Record<'a>> {
    let is_row = |record: &Record| {
        has_board(record.text)
            && (!record.is_comment()
                || commented && record.cells().skip(1).any(|cell| fit(cell) >= Fit::Board))
    };
    let mut rows: Vec<_> = records(head, dialect).filter(is_row).take(SAMPLE + 1).collect();
    // A header may have a column called `startpos`. Then it has no number, and names one below.
    if let [first, below @ ..] = &rows[..]
        && !first.text.contains(&b'/')
    {
        let names_a_number =
            |next: &Record| !first.numbers().any(|is| is) && next.numbers().take(first.width).any(|is| is);
        let has_cells = first.width > 1 && first.cells().any(|cell| bare(cell.inside) == b"startpos");
        let names_positions = first.cells().any(|cell| head.hints.is_position_name(bare(cell.inside)));
        if names_positions
            || has_cells && first.filled() == first.width && below.first().is_some_and(names_a_number)
        {
            rows.remove(0);
        }
    }
    rows.truncate(SAMPLE);
    rows
}
