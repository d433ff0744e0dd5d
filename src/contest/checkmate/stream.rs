//! Text that arrives in pieces, read by the fast parser wherever it can be.

use std::io;

use crate::checkmate::answers::Answers;
use crate::checkmate::parse::{CHUNK, Group, Parser, Progress, Sink};
use crate::lanes::bytes::{Bytes, padded};
use crate::problems::checkmate::{PROBLEM, has_mate};
use crate::problems::error::{CaseError, InputError};
use crate::problems::reader::{Case, Reader};

impl Sink for Answers {
    #[inline(always)]
    fn take(&mut self, _: &[Group], mates: &[u64], count: usize) {
        self.extend(mates, count);
    }
}

pub struct Stream<S> {
    pub reader: Reader<'static>,
    pub sink: S,
    /// How many bytes have been read. After an error, where it was found.
    pub offset: u64,
    parser: Box<Parser>,
}

impl<S: Sink> Stream<S> {
    pub fn new() -> Self {
        Self { reader: Reader::new(&PROBLEM), sink: S::default(), offset: 0, parser: Parser::new() }
    }

    /// Reads the next piece of the input, which may be cut anywhere.
    #[inline(always)]
    pub fn feed<L: Bytes>(&mut self, mut text: &[u8]) -> Result<(), CaseError> {
        while !text.is_empty() {
            let mut at_least = 0;
            if self.reader.cases_ahead() > 0 {
                let done = self.parser.read::<L>(text, self.reader.cases_ahead(), &mut self.sink);
                self.skip(done);
                text = &text[done.bytes..];
                // The parser has refused this chunk, and would refuse each case of it again.
                at_least = CHUNK;
            }
            text = self.read_slowly(text, at_least)?;
        }
        Ok(())
    }

    /// Accounts for what a [`Parser`] has read.
    pub fn skip(&mut self, done: Progress) {
        self.reader.skip(done.cases);
        self.offset += done.bytes as u64;
    }

    pub fn finish(&mut self) -> Result<S, CaseError> {
        if let Some(last) = self.reader.finish()? {
            self.take(last);
        }
        Ok(std::mem::take(&mut self.sink))
    }

    /// Reads `at_least` bytes and on to the start of a case. Gives the rest.
    fn read_slowly<'a>(&mut self, text: &'a [u8], at_least: usize) -> Result<&'a [u8], CaseError> {
        for (at, &byte) in text.iter().enumerate() {
            if at >= at_least && self.reader.cases_ahead() > 0 {
                return Ok(&text[at..]);
            }
            if let Some(case) = self.reader.push(byte)? {
                self.take(case);
            }
            self.offset += 1;
        }
        Ok(&[])
    }

    fn take(&mut self, case: Case) {
        self.sink.take(&[eight!(field => [case[field]; 64]; 0 1 2 3 4 5)], &[has_mate(&case).into()], 1);
    }
}

/// Reads all of `input`, a piece at a time. Fails with what `E` makes of either error.
#[inline(always)]
pub fn read_all<L: Bytes, S: Sink, E>(mut input: impl io::Read) -> Result<S, E>
where
    E: From<InputError> + From<io::Error>,
{
    let (mut stream, mut buffer, mut line) = (Stream::new(), vec![0; 1 << 16], 1);
    loop {
        let piece = match input.read(&mut buffer) {
            Ok(0) => return Ok(stream.finish().map_err(|error| stream.reader.locate(error, line))?),
            Ok(count) => &buffer[..count],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error.into()),
        };
        let start = stream.offset;
        let outcome = stream.feed::<L>(piece);
        line += line_ends::<L>(&piece[..(stream.offset - start) as usize]);
        outcome.map_err(|error| stream.reader.locate(error, line))?;
    }
}

#[inline(always)]
fn line_ends<L: Bytes>(text: &[u8]) -> u64 {
    let (mut count, mut spare) = (0, [0; 64]);
    for at in (0..text.len()).step_by(64) {
        count += u64::from(L::find(padded(text, at, &mut spare), [(b'\n', b'\n')]).count_ones());
    }
    count
}
