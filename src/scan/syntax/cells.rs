//! A table's records and their cells.
//!
//! This is CSV but for stray quotes, which CSV parsers let take in all the lines after them. Here a
//! quote opens a cell only if its partner closes one, and is otherwise just a character.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr3};

use super::{LONGEST_ROW, ROW_WINDOW, lines};
use crate::position::Fit;

/// What quotes mean in a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quotes {
    /// As `Csv`, but the scan stops where a quoted cell's lines could as well be rows.
    #[default]
    Auto,
    /// A quoted cell may hold any lines.
    Csv,
    /// Every quote is just a character.
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub delimiter: u8,
    pub quotes: Quotes,
}

impl Dialect {
    /// The cells of the record that starts at `start` in a `text` of whole lines.
    pub fn cells(self, text: &[u8], start: usize) -> Cells<'_> {
        Cells { text, dialect: self, start, at: start, finished: false, unclosed: false }
    }

    /// Where the record lies that starts on a `line`. `None` if that depends on text after
    /// `text`, which has not `ended`.
    pub fn record(self, text: &[u8], line: Range<usize>, ended: bool) -> Option<Range<usize>> {
        if memchr(b'"', &text[line.clone()]).is_none() {
            return Some(line);
        }
        let mut cells = self.cells(text, line.start);
        cells.by_ref().for_each(drop);
        let settled = !cells.unclosed || ended || text.len() >= line.start + ROW_WINDOW;
        settled.then_some(line.start..cells.end())
    }

    /// Whether a `line` starts a row, where positions stand in this `column`. A `#` starts a
    /// comment, unless it starts an id, a mate score or a spreadsheet's error.
    pub fn holds_row(self, line: &[u8], column: usize) -> bool {
        let cell = |column| self.cells(line, 0).nth(column).map(|cell| cell.text()).unwrap_or_default();
        lines::holds_row(line)
            || is_value_with_hash(cell(0).trim_ascii())
            || column > 0 && Fit::of(bare(&cell(column))) >= Fit::Board
    }

    /// A spreadsheet saves an empty row as its delimiters.
    pub fn is_blank(self, record: &[u8]) -> bool {
        record.contains(&self.delimiter)
            && self.cells(record, 0).all(|cell| cell.inside.trim_ascii().is_empty())
    }

    /// False if a `text` of whole lines surely ends outside quotes. Only its end is looked at.
    ///
    /// Inside a cell quotes come in pairs, so the last run of an odd number would be its opening.
    pub fn may_end_in_quotes(self, mut text: &[u8]) -> bool {
        while self.quotes != Quotes::None
            && let Some(last) = memchr::memrchr(b'"', text)
        {
            let run = text[..=last].iter().rev().take_while(|&&byte| byte == b'"').count();
            text = &text[..last + 1 - run];
            if run % 2 == 1 {
                // The last is the end of a byte-order mark.
                return text.last().is_none_or(|byte| [self.delimiter, b'\n', b'\r', 0xbf].contains(byte));
            }
        }
        false
    }
}

fn is_value_with_hash(cell: &[u8]) -> bool {
    const ERRORS: [&[u8]; 7] = [b"#N/A", b"#VALUE!", b"#REF!", b"#NAME?", b"#DIV/0!", b"#NUM!", b"#NULL!"];
    let ([b'#', b'+' | b'-', digits @ ..] | [b'#', digits @ ..]) = cell else { return false };
    ERRORS.contains(&cell) || !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

#[derive(Clone, Copy, Default)]
pub struct Cell<'a> {
    /// Where it starts in the text, with any quote.
    pub start: usize,
    /// As written, less the quotes around it.
    pub inside: &'a [u8],
    pub quoted: bool,
}

impl<'a> Cell<'a> {
    #[inline]
    pub fn text(self) -> Cow<'a, [u8]> {
        if !self.quoted || memchr(b'"', self.inside).is_none() {
            return self.inside.into();
        }
        let mut second = true;
        let kept = |&byte: &u8| {
            second ^= byte == b'"';
            byte != b'"' || second
        };
        self.inside.iter().copied().filter(kept).collect()
    }
}

#[derive(Clone)]
pub struct Cells<'a> {
    text: &'a [u8],
    dialect: Dialect,
    start: usize,
    at: usize,
    finished: bool,
    /// Whether some quote found no partner.
    unclosed: bool,
}

impl Cells<'_> {
    /// Where the record ends, once all its cells have been taken.
    pub fn end(&self) -> usize {
        self.at
    }

    /// For a quote that opens the next cell: where its partner is, and where the cell ends.
    #[inline]
    fn partner(&mut self) -> Option<(usize, usize)> {
        let Self { text, dialect, .. } = *self;
        if text.get(self.at) != Some(&b'"') || dialect.quotes == Quotes::None {
            return None;
        }
        let (mut from, limit) = (self.at + 1, text.len().min(self.start + LONGEST_ROW));
        while let Some(quote) = text.get(from..limit).and_then(|rest| memchr(b'"', rest)).map(|at| from + at)
        {
            if text.get(quote + 1) != Some(&b'"') {
                let end = quote + 1 + text[quote + 1..].iter().take_while(|&&byte| byte == b' ').count();
                let closes =
                    text.get(end).is_none_or(|byte| [dialect.delimiter, b'\n', b'\r'].contains(byte));
                return closes.then_some((quote, end));
            }
            from = quote + 2;
        }
        self.unclosed = true;
        None
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Cell<'a>;

    #[inline]
    fn next(&mut self) -> Option<Cell<'a>> {
        let Self { text, dialect: Dialect { delimiter, .. }, at: start, finished: false, .. } = *self else {
            return None;
        };
        let (cell, end) = if let Some((partner, end)) = self.partner() {
            (Cell { start, inside: &text[start + 1..partner], quoted: true }, end)
        } else {
            let end = memchr3(delimiter, b'\n', b'\r', &text[start..]).map_or(text.len(), |at| start + at);
            (Cell { start, inside: &text[start..end], quoted: false }, end)
        };
        self.finished = text.get(end) != Some(&delimiter);
        self.at = end + usize::from(!self.finished);
        Some(cell)
    }
}

/// A position or a name, without the spaces around it or the quotes that a space has hidden.
#[inline]
pub fn bare(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [b'"', inner @ .., b'"'] => inner,
        trimmed => trimmed,
    }
}
