//! Where a file's bytes come from.

use std::io::{self, Cursor, Read};
use std::ops::Range;

pub type Stream<'a> = Box<dyn Read + Send + 'a>;

/// The bytes of one file.
pub enum Input<'a> {
    /// All at hand, and read with no copy.
    Memory(Memory<'a>),
    /// Read as they come.
    Stream(Stream<'a>),
}

impl<'a> Input<'a> {
    /// Bytes that are in memory.
    pub fn memory(bytes: &'a [u8]) -> Self {
        Self::watched(bytes, &|_| {})
    }

    /// The same, where `on_read` hears of each range once it has been read, on any thread. A caller
    /// that has mapped a file can then give back its pages.
    pub fn watched(bytes: &'a [u8], on_read: &'a (dyn Fn(Range<usize>) + Sync)) -> Self {
        Self::Memory(Memory { bytes, position: 0, on_read })
    }

    /// Bytes that come from a reader.
    pub fn stream(reader: impl Read + Send + 'a) -> Self {
        Self::Stream(Box::new(reader))
    }

    /// The first four bytes, and an input that still gives them.
    pub(crate) fn peek(self) -> io::Result<(Vec<u8>, Self)> {
        match self {
            Self::Memory(ref memory) => Ok((memory.ahead().iter().take(4).copied().collect(), self)),
            Self::Stream(mut stream) => {
                let mut start = Vec::new();
                stream.by_ref().take(4).read_to_end(&mut start)?;
                Ok((start.clone(), Self::stream(Cursor::new(start).chain(stream))))
            }
        }
    }

    pub(crate) fn into_stream(self) -> Stream<'a> {
        match self {
            Self::Memory(memory) => Box::new(memory),
            Self::Stream(stream) => stream,
        }
    }
}

/// Bytes in memory, and how far they have been read.
pub struct Memory<'a> {
    bytes: &'a [u8],
    position: usize,
    on_read: &'a (dyn Fn(Range<usize>) + Sync),
}

impl<'a> Memory<'a> {
    /// The bytes not yet read.
    pub(crate) fn ahead(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    /// Moves on by `count` bytes, and lends them.
    pub(crate) fn lend(&mut self, count: usize) -> Loan<'a> {
        self.position += count;
        Loan {
            memory: Self { bytes: &self.bytes[..self.position], position: self.position - count, ..*self },
        }
    }

    /// Fills as much of `buffer` as there are bytes for, from `start` on. Gives how many.
    pub(crate) fn copy_from(&self, start: usize, buffer: &mut [u8]) -> usize {
        let start = start.min(self.bytes.len());
        let place = start..start + buffer.len().min(self.bytes.len() - start);
        buffer[..place.len()].copy_from_slice(&self.bytes[place.clone()]);
        (self.on_read)(place.clone());
        place.len()
    }
}

impl Read for Memory<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.copy_from(self.position, buffer);
        self.position += count;
        Ok(count)
    }
}

/// Some bytes in memory, which count as read once this is dropped.
pub struct Loan<'a> {
    memory: Memory<'a>,
}

impl Loan<'_> {
    pub(crate) fn bytes(&self) -> &[u8] {
        self.memory.ahead()
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        (self.memory.on_read)(self.memory.position..self.memory.bytes.len());
    }
}
