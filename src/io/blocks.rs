//! An input's text, to look ahead in and to hand out in blocks.

use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::io::archive::unpacked;
use crate::io::input::{Input, Loan, Memory, Stream};
use crate::io::text::{UTF8_MARK, decoded, has_byte_order_mark};

/// The usual size of a block: with its answers, it stays in the second-level cache.
pub const BLOCK: usize = 128 << 10;

pub enum Block<'a> {
    Lent(Loan<'a>),
    /// The buffer goes `home` when the block is dropped, unless a long row has made it large.
    Read {
        buffer: Vec<u8>,
        place: Range<usize>,
        home: Sender<Vec<u8>>,
    },
}

impl Deref for Block<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Lent(loan) => loan.bytes(),
            Self::Read { buffer, place, .. } => &buffer[place.clone()],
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
    /// Whether the text was UTF-8 behind a byte-order mark.
    pub marked: bool,
}

enum Source<'a> {
    Memory(Memory<'a>),
    Stream(Buffered<'a>),
}

impl<'a> Blocks<'a> {
    /// Unpacks and decodes `input` as it needs, on up to so many `threads`.
    pub fn new(input: Input<'a>, threads: usize) -> io::Result<Self> {
        let (start, input) = unpacked(input, threads)?.peek()?;
        let source = match input {
            Input::Memory(memory) if !has_byte_order_mark(&start) => Source::Memory(memory),
            input => Source::Stream(Buffered {
                stream: Box::new(decoded(input.into_stream())),
                buffer: Vec::new(),
                ahead: 0..0,
                ended: false,
                spare: channel(),
            }),
        };
        Ok(Self { source, marked: start.starts_with(UTF8_MARK) })
    }

    /// The text at hand, and whether it is all that is left.
    pub fn ahead(&self) -> (&[u8], bool) {
        match &self.source {
            Source::Memory(memory) => (memory.ahead(), true),
            Source::Stream(stream) => (&stream.buffer[stream.ahead.clone()], stream.ended),
        }
    }

    /// Adds what one read gives, so that rows from a slow pipe are answered as they come.
    pub fn read_more(&mut self) -> io::Result<()> {
        match &mut self.source {
            Source::Memory(_) => Ok(()),
            Source::Stream(stream) => stream.read_more(),
        }
    }

    /// Hands out the first `length` bytes at hand.
    pub fn take(&mut self, length: usize) -> Block<'a> {
        match &mut self.source {
            Source::Memory(memory) => Block::Lent(memory.lend(length)),
            Source::Stream(stream) => stream.take(length),
        }
    }
}

struct Buffered<'a> {
    stream: Stream<'a>,
    buffer: Vec<u8>,
    /// What has been read and not yet handed out.
    ahead: Range<usize>,
    ended: bool,
    spare: (Sender<Vec<u8>>, Receiver<Vec<u8>>),
}

impl Buffered<'_> {
    fn read_more(&mut self) -> io::Result<()> {
        let Self { stream, buffer, ahead, ended, .. } = self;
        if ahead.start > 0 {
            buffer.copy_within(ahead.clone(), 0);
            *ahead = 0..ahead.len();
        }
        let room = if ahead.end < BLOCK / 2 { BLOCK } else { ahead.end + BLOCK };
        buffer.resize(buffer.len().max(room), 0);
        match stream.read(&mut buffer[ahead.end..room]) {
            Ok(count) => (ahead.end, *ended) = (ahead.end + count, count == 0),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Copies the block or the text after it, whichever is shorter.
    fn take(&mut self, length: usize) -> Block<'static> {
        let (home, mut spare) = (self.spare.0.clone(), self.spare.1.try_recv().unwrap_or_default());
        let cut = self.ahead.start + length;
        let (block, rest) = (self.ahead.start..cut, cut..self.ahead.end);
        let shorter = if rest.len() < length { &rest } else { &block };
        spare.resize(spare.len().max(shorter.len()), 0);
        spare[..shorter.len()].copy_from_slice(&self.buffer[shorter.clone()]);
        if rest.len() < length {
            self.ahead = 0..rest.len();
            Block::Read { buffer: std::mem::replace(&mut self.buffer, spare), place: block, home }
        } else {
            self.ahead = rest;
            Block::Read { buffer: spare, place: 0..length, home }
        }
    }
}
