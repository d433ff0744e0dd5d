//! The ways in: a slice, a reader, or columns.

use std::io::Read;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::str::FromStr;

use memchr::memchr_iter;

use crate::checkmate::answers::Answers;
use crate::checkmate::columns::{Cases, Columns, ColumnsError};
use crate::checkmate::kernels::{Feed, ReadAll};
use crate::checkmate::parse::Sink;
use crate::checkmate::stream::Stream;
use crate::checkmate::threads::{self, SMALLEST_SHARE};
use crate::io::text::has_byte_order_mark;
use crate::io::threads::thread_count;
use crate::lanes::Backend;
use crate::problems::{CaseError, InputError, ReadError};

/// Solves CHECKMATE. The default has the best backend and, for large input, all cores.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solver {
    /// The instruction set.
    pub backend: Backend,
    /// The most threads for [`solve`](Self::solve), or `None` for one a core.
    pub threads: Option<NonZeroUsize>,
}

impl Solver {
    /// Answers a judge's input: UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// ```
    /// use matelane::checkmate::Solver;
    /// use matelane::problems::Fault;
    ///
    /// let error = Solver::default().solve(b"1\n1 1\n9 2\n7 3\n").unwrap_err();
    /// assert_eq!((error.line, error.case, error.fault), (3, Some(1), Fault::OutOfRange));
    /// ```
    pub fn solve(&self, input: &[u8]) -> Result<Answers, InputError> {
        self.read_slice(input, |stream: &mut Stream<Answers>| {
            stream.sink.reserve(input.len() / 12);
            match input.len() / SMALLEST_SHARE {
                0 | 1 => self.backend.run(Feed(stream, input)),
                shares => threads::feed(stream, input, self.backend, thread_count(self.threads).min(shares)),
            }
        })
    }

    /// Like [`solve`](Self::solve), on one thread and with a bit of memory for each case.
    pub fn solve_reader(&self, mut input: impl Read) -> Result<Answers, ReadError> {
        self.read(&mut input)
    }

    /// Checks a judge's input and keeps its cases.
    pub fn parse(&self, input: &[u8]) -> Result<Cases, InputError> {
        self.read_slice(input, |stream| self.backend.run(Feed(stream, input)))
    }

    /// Like [`parse`](Self::parse), for input that is not in memory.
    pub fn parse_reader(&self, mut input: impl Read) -> Result<Cases, ReadError> {
        self.read(&mut input)
    }

    /// Answers cases that are already in columns.
    ///
    /// ```
    /// use matelane::checkmate::{Columns, Solver};
    ///
    /// let answers = Solver::default().evaluate(Columns {
    ///     king: [&[1, 1], &[1, 8]],
    ///     first_rook: [&[8, 8], &[2, 2]],
    ///     second_rook: [&[7, 8], &[3, 3]],
    /// })?;
    /// assert_eq!(answers.iter().collect::<Vec<_>>(), [true, false]);
    /// # Ok::<(), matelane::checkmate::ColumnsError>(())
    /// ```
    pub fn evaluate(&self, columns: Columns) -> Result<Answers, ColumnsError> {
        self.backend.run(columns)
    }

    fn read_slice<S: Sink>(
        &self,
        input: &[u8],
        feed: impl FnOnce(&mut Stream<S>) -> Result<(), CaseError>,
    ) -> Result<S, InputError> {
        if has_byte_order_mark(input) {
            return self.read(&mut { input }).map_err(ReadError::in_memory);
        }
        let mut stream = Stream::new();
        let sink = feed(&mut stream).and_then(|()| stream.finish());
        sink.map_err(|error| {
            stream
                .reader
                .locate(error, 1 + memchr_iter(b'\n', &input[..stream.offset as usize]).count() as u64)
        })
    }

    fn read<S: Sink>(&self, input: &mut dyn Read) -> Result<S, ReadError> {
        self.backend.run(ReadAll(input, PhantomData))
    }
}

/// Reads a judge's input, as [`Solver::parse`] does.
impl FromStr for Cases {
    type Err = InputError;

    fn from_str(input: &str) -> Result<Self, InputError> {
        Solver::default().parse(input.as_bytes())
    }
}
