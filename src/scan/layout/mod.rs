//! Finds a file's layout from its first rows.
//!
//! The verdict depends on the text alone, never on how much of it a pipe has delivered: where more
//! lines could change it, detection asks for them.

mod board;
mod foreign;
mod json;
mod sample;
mod table;

use std::ops::Range;

use super::error::{Blame, ScanError};
use super::read::lines::{self, holds_row};
use crate::io::blocks::{BlockError, Blocks, LONGEST_ROW};
pub use board::starts as starts_with_board;
pub use json::Keys;
pub use table::Table;

/// How many rows with a board are looked at, where one does not settle the layout.
const SAMPLE: usize = 8;

/// How much of a file is searched for them.
const FURTHEST: usize = 2 * LONGEST_ROW;

#[derive(Debug)]
pub enum Shape {
    /// A position a line.
    Lines,
    Table(Table),
    Json(Keys),
    /// Only blank lines and comments, if anything.
    Empty,
}

impl Shape {
    /// What files must agree on for their rows to share one output. An empty file agrees with any.
    pub fn signature(&self) -> Option<String> {
        match self {
            Self::Lines => Some("lines".to_owned()),
            Self::Table(table) => Some(format!("{:?}", (table.delimiter, table.width, &table.names))),
            Self::Json(_) => Some("json".to_owned()),
            Self::Empty => None,
        }
    }

    /// What a user would call the column or nested key with this `name`, if there is one.
    pub fn column_named(&self, name: &str) -> Option<String> {
        let fits = |other: &String| other.eq_ignore_ascii_case(name);
        match self {
            Self::Table(table) => table.names.iter().find(|other| fits(other)).cloned(),
            Self::Json(keys) => {
                keys.paths.iter().find(|path| path.last().is_some_and(fits)).map(|path| path.join("."))
            }
            Self::Lines | Self::Empty => None,
        }
    }
}

#[derive(Debug)]
pub struct Layout {
    pub shape: Shape,
    /// Where the rows start. Above are titles, comments and a header.
    pub start: usize,
}

impl From<(Table, usize)> for Layout {
    fn from((table, start): (Table, usize)) -> Self {
        Self { shape: Shape::Table(table), start }
    }
}

pub enum Undecided {
    NeedsMore,
    Refused(ScanError),
}

impl From<ScanError> for Undecided {
    fn from(error: ScanError) -> Self {
        Self::Refused(error)
    }
}

/// The whole lines at the start of a file.
struct Head<'a> {
    text: &'a [u8],
    /// Whether no more will be looked at.
    complete: bool,
}

impl Layout {
    /// Reads as much as it takes, and hands none of it out.
    pub fn of(blocks: &mut Blocks) -> Result<Self, ScanError> {
        let mut size = 1 << 12;
        loop {
            let (text, ended) = blocks.ahead();
            let (at_hand, seen) = (text.len(), text.len().min(size));
            match detect(&text[..seen], ended && seen == at_hand) {
                Ok(layout) => return Ok(layout),
                Err(Undecided::Refused(error)) => return Err(error),
                Err(Undecided::NeedsMore) if seen < at_hand => size = FURTHEST.min(4 * size),
                // Waiting for a quarter more keeps the repeated looks linear in all.
                Err(Undecided::NeedsMore) => {
                    while !blocks.ahead().1
                        && blocks.ahead().0.len() <= at_hand + at_hand / 4 * usize::from(at_hand > 1 << 12)
                    {
                        blocks.read_more().map_err(ScanError::reading)?;
                    }
                }
            }
        }
    }
}

/// The layout of a file that starts with `text`, or is `text` if it has `ended`.
pub fn detect(text: &[u8], ended: bool) -> Result<Layout, Undecided> {
    let whole = if ended { text.len() } else { lines::whole(text) };
    let head = Head { text: &text[..whole], complete: ended || text.len() >= FURTHEST };
    let content = lines::each(text).find(|line| holds_row(&text[line.clone()]));
    if let Some(first) =
        content.clone().filter(|first| first.end < whole || head.complete || first.len() > 1 << 10)
    {
        foreign::refuse(&text[first])?;
    }

    let mut stray = None;
    // A comment may hold a board, but so may a table's row that starts with `#`.
    for commented in [false, true] {
        for line in head.lines_with_boards(commented).take(SAMPLE) {
            if let Some(layout) = head.layout_at(&line, commented)? {
                return Ok(layout);
            }
            stray = stray.or((!commented).then_some(line.start));
        }
        if !head.complete && head.lines_with_boards(false).nth(SAMPLE - 1).is_none() {
            return Err(Undecided::NeedsMore);
        }
    }

    let line_at = |offset| lines::count(&text[..offset]) + 1;
    Err(Undecided::Refused(match stray {
        Some(offset) => {
            ScanError::new(Blame::Input, "the position neither starts its line nor has a cell of its own")
                .on_line(line_at(offset))
                .help(foreign::LAYOUTS)
        }
        None if text.len() - whole > LONGEST_ROW => {
            ScanError::from(BlockError::RowTooLong).on_line(line_at(whole))
        }
        None if ended && content.is_none() => return Ok(Layout { shape: Shape::Empty, start: whole }),
        None if ended => ScanError::new(Blame::Input, "it holds no positions").help(foreign::LAYOUTS),
        None => ScanError::new(Blame::Input, format!("its first {} MiB hold no positions", FURTHEST >> 20))
            .help(foreign::LAYOUTS),
    }))
}

impl Head<'_> {
    fn lines_with_boards(&self, commented: bool) -> impl Iterator<Item = Range<usize>> {
        lines::each(self.text).filter(move |line| {
            let line = &self.text[line.clone()];
            holds_row(line) != commented && board::find(line).is_some()
        })
    }

    /// The layout that a `line` with a board shows, if any.
    fn layout_at(&self, line: &Range<usize>, commented: bool) -> Result<Option<Layout>, Undecided> {
        let text = &self.text[line.clone()];
        if text.trim_ascii_start().starts_with(b"{")
            && let Some(layout) = json::detect(self)?
        {
            return Ok(Some(layout));
        }
        if let Some(layout) = table::detect(self, line, commented)? {
            return Ok(Some(layout));
        }
        let first = self.lines_with_boards(false).next().filter(|_| !commented && board::starts(text));
        Ok(first.map(|first| Layout { shape: Shape::Lines, start: first.start }))
    }

    /// Asks for more text unless `found` rows make a full sample.
    fn sampled(&self, found: usize) -> Result<(), Undecided> {
        if found < SAMPLE && !self.complete { Err(Undecided::NeedsMore) } else { Ok(()) }
    }
}
