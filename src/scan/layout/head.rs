//! The start of a file, from which its layout is found.

use std::ops::Range;

use crate::position::Fit;
use crate::scan::error::{ErrorKind, Foreign, ScanError};
use crate::scan::syntax::cells::Quotes;
use crate::scan::syntax::lines;

/// How many rows with a board are looked at.
pub const SAMPLE: usize = 8;

/// What the user has said of the file.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// The position's column.
    pub column: Option<&'a str>,
    /// The column of moves.
    pub play: Option<&'a str>,
    pub quotes: Quotes,
}

impl Hints<'_> {
    /// Whether a column with this `name` holds positions, whatever its first cells are.
    pub fn is_position_name(&self, name: &[u8]) -> bool {
        let given = self.column.filter(|_| !self.numbers_the_column() && !self.wants_the_start());
        ["fen", "epd"]
            .into_iter()
            .chain(given)
            .any(|known| name.eq_ignore_ascii_case(known.trim().as_bytes()))
    }

    pub fn wants_the_start(&self) -> bool {
        self.column.is_some_and(|column| column.trim() == "none")
    }

    pub fn numbers_the_column(&self) -> bool {
        self.column.is_some_and(|column| column.parse::<usize>().is_ok())
    }
}

/// What comes after the head.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beyond {
    /// The end of the file.
    Nothing,
    /// Text that is too far down to be looked at.
    TooFar,
    /// Text that has arrived.
    AtHand,
    /// Text that would have to be waited for.
    Awaited,
}

pub enum Undecided {
    NeedsMore,
    Refused(ScanError),
}

impl From<ErrorKind> for Undecided {
    fn from(kind: ErrorKind) -> Self {
        Self::Refused(kind.into())
    }
}

impl From<Foreign> for Undecided {
    fn from(foreign: Foreign) -> Self {
        Self::Refused(foreign.into())
    }
}

pub struct Head<'a> {
    pub text: &'a [u8],
    /// As much of it as is whole lines.
    pub whole: &'a [u8],
    pub beyond: Beyond,
    pub hints: Hints<'a>,
}

impl<'a> Head<'a> {
    pub fn new(text: &'a [u8], beyond: Beyond, hints: Hints<'a>) -> Self {
        let whole = if beyond == Beyond::Nothing { text } else { &text[..lines::whole(text)] };
        Self { text, whole, beyond, hints }
    }

    /// Whether no more will be looked at.
    pub fn is_complete(&self) -> bool {
        matches!(self.beyond, Beyond::Nothing | Beyond::TooFar)
    }

    /// The text from the first sign of its first row on.
    pub fn content(&self) -> &'a [u8] {
        lines::rows(self.text).next().map_or(&[], |line| self.text[line.start..].trim_ascii_start())
    }

    /// Asks for more text unless the rows `found` make a full sample.
    ///
    /// A co-process sends its second row only when its first is answered, so where the user has
    /// named the position's column, rows are not waited for.
    pub fn require_sample(&self, found: usize) -> Result<(), Undecided> {
        let waits = self.beyond == Beyond::AtHand || !self.is_complete() && self.hints.column.is_none();
        if found < SAMPLE && waits { Err(Undecided::NeedsMore) } else { Ok(()) }
    }

    /// The first few of these `rows` that have a board.
    pub fn sample(&self, rows: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
        rows.filter(|row| has_board(&self.text[row.clone()])).take(SAMPLE).collect()
    }
}

/// `startpos` counts only at the start of a line, a cell or a string.
pub fn has_board(row: &[u8]) -> bool {
    let mut parts = row.split(|byte| b",\t;|\"".contains(byte));
    let may_have_one = row.iter().any(|byte| matches!(byte, b'/' | b'%' | b'p'));
    may_have_one && (Fit::of(row) > Fit::None || parts.any(|part| Fit::of(part) == Fit::Position))
}
