//! Cuts a file into blocks of whole rows, for threads to read.
//!
//! A block is no longer than the size asked for, or else it is one row.

use super::request::Request;
use crate::io::blocks::{Block, Blocks};
use crate::scan::error::{ErrorKind, ScanError};
use crate::scan::format::{Format, Table};
use crate::scan::syntax::pgn::{self, Beyond, Games};
use crate::scan::syntax::{LONGEST_ROW, ROW_WINDOW, json, lines};

/// A short row may be filled up to its table's width, so a block has lines for so many cells at most.
const MOST_CELLS: usize = 4 << 20;

pub struct Piece<'a> {
    pub block: Block<'a>,
    /// The number of its first line, or 0 if lines are not counted.
    pub first_line: u64,
}

pub struct Pieces<'a> {
    blocks: Blocks<'a>,
    request: &'a Request,
    size: usize,
    line: Option<u64>,
    /// Whether the last line of content so far ends as a JSON array does.
    after_bracket: bool,
    finished: bool,
}

impl<'a> Pieces<'a> {
    /// Lines are counted from `first_line`, if it is given. That holds up the other threads.
    pub fn new(blocks: Blocks<'a>, request: &'a Request, size: usize, first_line: Option<u64>) -> Self {
        let size = size.clamp(1, LONGEST_ROW / 4);
        Self { blocks, request, size, line: first_line, after_bracket: false, finished: false }
    }

    /// The length of the next block, or 0 at the end.
    fn measure(&mut self) -> Result<usize, ScanError> {
        loop {
            let (ahead, ended) = self.blocks.ahead();
            let (text, ended) = (&ahead[..ahead.len().min(ROW_WINDOW)], ended && ahead.len() <= ROW_WINDOW);
            let length = match &self.request.format {
                Format::Lines | Format::JsonLines => whole_lines(text, ended, self.size),
                Format::Table(table) => self.whole_records(table, text, ended),
                Format::JsonArray => whole_items(text, ended, self.size),
                Format::Pgn => self.whole_games(text, ended),
            };
            let line_end = [&b"\r\n"[..], b"\n", b"\r"].into_iter().find(|end| text[..length].ends_with(end));
            if length - line_end.map_or(0, <[u8]>::len) > LONGEST_ROW
                || length == 0 && text.len() == ROW_WINDOW
            {
                return Err(ErrorKind::RowTooLong.into());
            } else if length > 0 || ended {
                return Ok(length);
            }
            self.blocks.read_more().map_err(ScanError::reading)?;
        }
    }

    /// Games are read from the top only where no place is sure to start one.
    fn whole_games(&self, text: &[u8], ended: bool) -> usize {
        if ended && text.len() <= self.size {
            return text.len();
        }
        let near = &text[..self.size.min(text.len())];
        pgn::last_sure_start(&near[..lines::whole(near)]).unwrap_or_else(|| {
            let (whole, beyond) = match text.len() {
                _ if ended => (text.len(), Beyond::Nothing),
                ROW_WINDOW => (lines::whole(text), Beyond::TooFar),
                _ => (lines::whole(text), Beyond::More),
            };
            Games::new(Vec::new()).split(self.request.backend, &text[..whole], beyond, self.size)
        })
    }

    fn whole_records(&self, table: &Table, text: &[u8], ended: bool) -> usize {
        let (mut size, most_lines) = (self.size.min(text.len()), MOST_CELLS / table.width);
        // A row takes two bytes at least.
        if size / 2 > most_lines {
            size = memchr::memchr2_iter(b'\n', b'\r', &text[..size]).nth(most_lines).unwrap_or(size);
        }
        let near = whole_lines(text, ended, size);
        if !table.dialect.may_end_in_quotes(&text[..near]) {
            return near;
        }
        let (whole, mut end) = (if ended { text } else { &text[..lines::whole(text)] }, 0);
        while end < near {
            let line = lines::at(whole, end);
            let record = if table.dialect.holds_row(&whole[line.clone()], self.request.position_index()) {
                // The first record has all the text that it may span.
                table.dialect.record(whole, line, ended || end == 0 && text.len() == ROW_WINDOW)
            } else {
                Some(line)
            };
            match record.map(|record| lines::next(whole, record.end)) {
                Some(next) if next <= near || end == 0 => end = next,
                _ => break,
            }
        }
        end
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Result<Piece<'a>, ScanError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let length = self.measure();
        self.finished = !matches!(length, Ok(1..));
        let block = match length {
            Ok(0) if matches!(self.request.format, Format::JsonArray) && !self.after_bracket => {
                return Some(Err(ErrorKind::UnclosedArray.into()));
            }
            Ok(0) => return None,
            Ok(length) => self.blocks.take(length),
            Err(error) => return Some(Err(error)),
        };
        if let Format::JsonArray = self.request.format
            && let Some(last) = lines::rows(&block).last()
        {
            self.after_bracket = block[last].trim_ascii_end().ends_with(b"]");
        }
        let first_line = self.line.unwrap_or(0);
        self.line = self.line.map(|line| line + lines::count(&block));
        Some(Ok(Piece { block, first_line }))
    }
}

/// How much of `text` is whole lines within `size`, or else its first line. 0 asks for more text.
fn whole_lines(text: &[u8], ended: bool, size: usize) -> usize {
    if ended && text.len() <= size {
        return text.len();
    }
    match lines::whole(&text[..size.min(text.len())]) {
        0 => match lines::at(text, 0).end {
            end if !ended && matches!(text[end..], [] | [b'\r']) => 0,
            end => lines::next(text, end),
        },
        length => length,
    }
}

/// The same for the items of a JSON array.
fn whole_items(text: &[u8], ended: bool, size: usize) -> usize {
    let mut items = json::items(text);
    match items.next() {
        None => whole_lines(text, ended, size),
        Some(first) if first.start > size => first.start,
        Some(first) if first.end == text.len() && !ended => 0,
        Some(first) => items
            .map(|item| item.end)
            .take_while(|&end| end <= size && end < text.len())
            .last()
            .unwrap_or(first.end),
    }
}
