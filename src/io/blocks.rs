//! An input's text, handed out in blocks of whole rows.

use std::io::{self, Read};
use std::ops::Deref;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::io::archive::{Reader, is_archive, peek, unpacked};
use crate::io::input::{Input, Mapped};
use crate::io::text::{UTF8_MARK, decoded, has_byte_order_mark};

/// The usual size of a block: with its answers, it stays in the second-level cache.
pub const BLOCK: usize = 128 << 10;

/// The longest row, without its line end.
pub const LONGEST_ROW: usize = 4 << 20;

pub enum BlockError {
    Read(io::Error),
    RowTooLong,
}

pub enum Block<'a> {
    Mapped(&'a [u8]),
    /// The buffer goes `home` when the block is dropped, unless a long row has made it large.
    Read {
        buffer: Vec<u8>,
        length: usize,
        home: Sender<Vec<u8>>,
    },
}

impl Deref for Block<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(text) => text,
            Self::Read { buffer, length, .. } => &buffer[..*length],
        }
    }
}

impl Drop for Block<'_> {
    fn drop(&mut self) {
        if let Self::Read { buffer, home, .. } = self
            && buffer.len() <= 2 * BLOCK
        {
            let _unless_the_input_has_ended = home.send(std::mem::take(buffer));
        }
    }
}

pub struct Blocks<'a> {
    source: Source<'a>,
    /// The file, if it is mapped, whether it is text or not.
    pub file: Option<&'a Mapped>,
    /// Whether the text was UTF-8 behind a byte-order mark.
    pub marked: bool,
    spare_buffers: (Sender<Vec<u8>>, Receiver<Vec<u8>>),
}

enum Source<'a> {
    Mapped(&'a Mapped),
    /// The text read and not yet handed out is `buffer[..filled]`.
    Stream {
        reader: Reader<'a>,
        buffer: Vec<u8>,
        filled: usize,
        ended: bool,
    },
}

impl<'a> Blocks<'a> {
    /// Unpacks and decodes `input` as it needs.
    pub fn new(input: &'a mut Input) -> io::Result<Self> {
        let (file, reader): (_, Reader) = match input {
            Input::Mapped(file) => {
                let file = &*file;
                if !is_archive(file.ahead()) && !has_byte_order_mark(file.ahead()) {
                    return Ok(Self {
                        source: Source::Mapped(file),
                        file: Some(file),
                        marked: false,
                        spare_buffers: channel(),
                    });
                }
                (Some(file), Box::new(file))
            }
            Input::Stream(stream) => (None, Box::new(stream)),
        };
        let (start, reader) = peek(unpacked(reader)?)?;
        let source =
            Source::Stream { reader: Box::new(decoded(reader)), buffer: Vec::new(), filled: 0, ended: false };
        Ok(Self { source, file, marked: start.starts_with(UTF8_MARK), spare_buffers: channel() })
    }

    /// The text at hand, and whether it is all that is left.
    pub fn ahead(&self) -> (&[u8], bool) {
        match &self.source {
            Source::Mapped(file) => (file.ahead(), true),
            Source::Stream { buffer, filled, ended, .. } => (&buffer[..*filled], *ended),
        }
    }

    /// Adds what one read gives, so that rows from a slow pipe are answered as they come.
    pub fn read_more(&mut self) -> io::Result<()> {
        let Source::Stream { reader, buffer, filled, ended } = &mut self.source else { return Ok(()) };
        if buffer.len() < *filled + BLOCK / 2 {
            buffer.resize(*filled + BLOCK, 0);
        }
        let room = if *filled < BLOCK / 2 { BLOCK.min(buffer.len()) } else { buffer.len() };
        match reader.read(&mut buffer[*filled..room]) {
            Ok(count) => (*filled, *ended) = (*filled + count, count == 0),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Hands out the first `length` bytes at hand.
    pub fn take(&mut self, length: usize) -> Block<'a> {
        match &mut self.source {
            Source::Mapped(file) => {
                let block = &file.ahead()[..length];
                file.advance(length);
                Block::Mapped(block)
            }
            Source::Stream { buffer, filled, .. } => {
                let (home, returned) = &self.spare_buffers;
                let full = std::mem::replace(buffer, returned.try_recv().unwrap_or_default());
                *filled -= length;
                buffer.resize(buffer.len().max(*filled), 0);
                buffer[..*filled].copy_from_slice(&full[length..][..*filled]);
                Block::Read { buffer: full, length, home: home.clone() }
            }
        }
    }

    /// The length of the next block, or 0 at the end. `whole_rows` says how much of a text is whole rows.
    pub fn measure(&mut self, mut whole_rows: impl FnMut(&[u8]) -> usize) -> Result<usize, BlockError> {
        let (mut size, mut seen) = (BLOCK, 0);
        loop {
            let (text, ended) = self.ahead();
            if ended && text.len() <= size.min(LONGEST_ROW) {
                return Ok(text.len());
            }
            let longest = LONGEST_ROW + 1 + usize::from(text.get(LONGEST_ROW) == Some(&b'\r'));
            let window = &text[..text.len().min(size).min(longest)];
            // Only a new line end can complete a row. A carriage return counts from the byte after it.
            if memchr::memchr2(b'\n', b'\r', &window[seen.max(1) - 1..]).is_some()
                && let length @ 1.. = whole_rows(window)
            {
                return Ok(length);
            }
            seen = window.len();
            if window.len() == longest || ended && window.len() == text.len() {
                return Err(BlockError::RowTooLong);
            } else if window.len() < text.len() {
                // A little at a time, so that a long row brings no flood of short ones with it.
                size += BLOCK;
            } else {
                self.read_more().map_err(BlockError::Read)?;
            }
        }
    }
}
