//! Solving any problem from bytes or a reader.

use std::fmt;
use std::io::{self, BufReader, Read};

use crate::io::text::decoded;
use crate::problems::error::{CaseError, Fault, InputError};
use crate::problems::problem::Problem;
use crate::problems::reader::{answer_all, out_of_range};

impl Problem {
    /// The judge's output for its `input`. For many CHECKMATE cases, [`crate::checkmate`] is faster.
    pub fn solve(&self, input: &[u8]) -> Result<String, InputError> {
        self.solve_reader(input).map_err(ReadError::in_memory)
    }

    /// Like [`solve`](Self::solve), for input that is not in memory.
    pub fn solve_reader(&self, input: impl Read) -> Result<String, ReadError> {
        answer_all(self, BufReader::new(decoded(input)))
    }

    /// Whether `numbers` are a legal case, as [`answer`](Self::answer) and [`scene`](Self::scene) need.
    ///
    /// ```
    /// use matelane::problems::{Fault, queen};
    ///
    /// assert!(queen::PROBLEM.check_case(&[5, 1, 4]).is_ok());
    /// assert_eq!(queen::PROBLEM.check_case(&[5, 1, 1]).unwrap_err().fault, Fault::SharedSquare);
    /// ```
    pub fn check_case(&self, numbers: &[u8]) -> Result<(), CaseError> {
        let (found, expected) = (numbers.len(), self.fields.len());
        if found != expected {
            let fault = if found < expected { Fault::Truncated } else { Fault::Trailing };
            return Err(fault.saying(format!("a case of {} has {expected} numbers, not {found}", self.name)));
        }
        numbers.iter().enumerate().try_for_each(|(field, number)| match number {
            1..=8 => (self.check)(&numbers[..=field]),
            _ => Err(out_of_range(self.fields[field], &number.to_string())),
        })
    }
}

// Submissions build on Rust 1.63, which cannot derive this for the function pointers.
impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Problem").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Why a reader's input got no answers.
#[derive(Debug)]
pub enum ReadError {
    /// The input is at fault.
    Input(InputError),
    /// Reading failed.
    Io(io::Error),
}

impl ReadError {
    /// The error of a reader that cannot fail.
    pub(crate) fn in_memory(self) -> InputError {
        match self {
            Self::Input(error) => error,
            Self::Io(error) => unreachable!("reading a slice failed: {error}"),
        }
    }
}

impl From<InputError> for ReadError {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}
