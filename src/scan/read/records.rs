//! CSV records, which may quote their cells and span lines. `csv-core` parses them.

use std::ops::Range;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use memchr::{memchr, memrchr_iter};

use super::lines;

pub struct Records {
    reader: Reader,
    delimiter: u8,
    /// The last record's cells, unquoted, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

impl Records {
    pub fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, delimiter, text: vec![0; 1 << 10], ends: vec![0; 32], count: 0 }
    }

    /// Reads the record that starts at `start`. Gives where it lies, without its line end, and
    /// whether its quotes are all closed.
    pub fn read(&mut self, text: &[u8], start: usize) -> (Range<usize>, bool) {
        self.count = 0;
        if let [] | [b'\n' | b'\r', ..] = text[start..] {
            return (start..start, true);
        }
        self.reader.reset();
        let mut written = 0;
        if let Some(length) = self.feed(&text[start..], &mut written) {
            return (start..start + length - 1, true);
        }
        // A line feed ends the record, unless it falls inside a quote.
        let closed = self.feed(b"\n", &mut written).is_some();
        if !closed {
            self.feed(b"\"\n", &mut written);
            self.ends[self.count - 1] -= 1;
        }
        (start..text.len(), closed)
    }

    /// How much of `input` it takes to end the record, if it does.
    fn feed(&mut self, input: &[u8], written: &mut usize) -> Option<usize> {
        let mut taken = 0;
        while taken < input.len() {
            let (result, read, wrote, ended) = self.reader.read_record(
                &input[taken..],
                &mut self.text[*written..],
                &mut self.ends[self.count..],
            );
            (taken, *written, self.count) = (taken + read, *written + wrote, self.count + ended);
            match result {
                ReadRecordResult::OutputFull => self.text.resize(2 * self.text.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record => return Some(taken),
                ReadRecordResult::InputEmpty | ReadRecordResult::End => break,
            }
        }
        None
    }

    /// How many cells the last record has.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Empty past the last.
    pub fn cell(&self, column: usize) -> &[u8] {
        if column >= self.count {
            return &[];
        }
        &self.text[column.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[column]]
    }

    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.count).map(|column| self.cell(column))
    }

    /// How much of `text`, which starts with a record, is whole records if more may follow.
    pub fn whole(&mut self, text: &[u8]) -> usize {
        let text = &text[..lines::whole(text)];
        if memchr(b'"', text).is_none() {
            return text.len();
        }
        // Threads wait for this, so only the end is parsed. A lone quote after a cell's text opens
        // nothing: from the byte before it, the parser sees the same record ends as from the start.
        let after_text =
            |&at: &usize| at > 0 && ![b'"', b'\n', b'\r', self.delimiter].contains(&text[at - 1]);
        let mut closers =
            memrchr_iter(b'"', text).filter(|&at| text.get(at + 1) != Some(&b'"')).filter(after_text);
        let near_the_end = closers.next().map(|quote| quote - 1);
        near_the_end
            .and_then(|from| self.last_end(text, from))
            .or_else(|| self.last_end(text, 0))
            .unwrap_or(0)
    }

    fn last_end(&mut self, text: &[u8], mut at: usize) -> Option<usize> {
        let mut last = None;
        while at < text.len() {
            let (record, true) = self.read(text, at) else { break };
            at = lines::next(text, record.end);
            last = Some(at);
        }
        last
    }
}

/// A position or a name, without the spaces around it or the quotes that a space has hidden from the parser.
#[inline]
pub fn bare(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [b'"', inner @ .., b'"'] => inner,
        trimmed => trimmed,
    }
}
