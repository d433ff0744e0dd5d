//! The judge problems: what each one reads, allows and answers.
//!
//! ```
//! use matelane::problems::{Fault, queen};
//!
//! assert_eq!(queen::PROBLEM.solve(b"5 1 4\n")?, "Yes\n");
//! assert_eq!(queen::PROBLEM.solve(b"5 1 6\n").unwrap_err().fault, Fault::OutOfRange);
//! # Ok::<(), matelane::problems::InputError>(())
//! ```

use std::fmt;
use std::str::FromStr;

pub(crate) mod error;
pub(crate) mod problem;
pub(crate) mod reader;
mod solve;

pub use error::{CaseError, Fault, InputError};
pub use problem::{Problem, Scene};
pub use solve::ReadError;

/// Declares each problem's module, lists its `PROBLEM`, and keeps its source for submissions.
macro_rules! register {
    ($($module:ident,)*) => {
        $(pub mod $module;)*

        /// Every problem.
        pub const ALL: &[&Problem] = &[$(&$module::PROBLEM),*];

        /// The module name and source of each of [`ALL`].
        #[cfg(feature = "judge")]
        pub(crate) const SOURCES: &[(&str, &str)] =
            &[$((stringify!($module), include_str!(concat!(stringify!($module), ".rs")))),*];
    };
}

register! {
    checkmate,
    queen,
    queen_knight,
}

/// Finds one of [`ALL`] by its name.
///
/// ```
/// use matelane::problems::Problem;
///
/// let problem: &Problem = "queen-knight".parse()?;
/// assert_eq!(problem.fields.len(), 4);
/// # Ok::<(), matelane::problems::UnknownProblemError>(())
/// ```
impl FromStr for &'static Problem {
    type Err = UnknownProblemError;

    fn from_str(name: &str) -> Result<Self, UnknownProblemError> {
        index_of(name).map(|index| ALL[index])
    }
}

pub(crate) fn index_of(name: &str) -> Result<usize, UnknownProblemError> {
    ALL.iter().position(|known| known.name == name).ok_or_else(|| UnknownProblemError(name.to_owned()))
}

/// A name that none of [`ALL`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownProblemError(String);

impl fmt::Display for UnknownProblemError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = ALL.iter().map(|problem| problem.name).collect();
        write!(f, "there is no problem {:?}; choose among {}", self.0, names.join(", "))
    }
}

impl std::error::Error for UnknownProblemError {}
