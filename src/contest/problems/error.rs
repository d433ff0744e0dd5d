//! What can be wrong with a judge's input.

use std::fmt;

/// The kind of an [`InputError`] or a [`CaseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The input holds nothing but white space.
    Empty,
    /// A word is no number.
    NotANumber,
    /// A number is outside its range.
    OutOfRange,
    /// Two pieces stand on one square.
    SharedSquare,
    /// The king is in check before the move.
    KingInCheck,
    /// The input ends before its last case does.
    Truncated,
    /// Something follows the last case.
    Trailing,
}

/// Input that the problem does not allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// The line, from 1.
    pub line: u64,
    /// The case, from 1, where the input has several and the fault lies in one.
    pub case: Option<u64>,
    /// What kind of fault it is.
    pub fault: Fault,
    /// What was found and what was expected.
    pub message: String,
}

/// A number that a case may not have. In a whole input it becomes an [`InputError`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseError {
    /// What kind of fault it is.
    pub fault: Fault,
    /// What was found and what was expected.
    pub message: String,
}

impl Fault {
    pub(crate) fn saying(self, message: impl Into<String>) -> CaseError {
        CaseError { fault: self, message: message.into() }
    }
}

impl fmt::Display for CaseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for CaseError {}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.case {
            Some(case) => write!(f, "line {} (case {}): {}", self.line, case, self.message),
            None => write!(f, "line {}: {}", self.line, self.message),
        }
    }
}

impl std::error::Error for InputError {}
