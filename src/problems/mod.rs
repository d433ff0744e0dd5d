//! The judge problems: what each one reads, allows and answers.
//!
//! ```
//! use matelane::problems::{Fault, queen};
//!
//! assert_eq!(queen::PROBLEM.solve(b"5 1 4\n")?, "Yes\n");
//! assert_eq!(queen::PROBLEM.solve(b"5 1 6\n").unwrap_err().fault, Fault::OutOfRange);
//! # Ok::<(), matelane::problems::InputError>(())
//! ```

pub(crate) mod error;
pub(crate) mod problem;
pub(crate) mod reader;
mod solve;

pub use error::{Fault, InputError};
pub use problem::{Objection, Problem, Scene};
pub use solve::ReadError;

/// Declares each problem's module, lists its `PROBLEM`, and keeps its source for submissions.
macro_rules! register {
    ($($module:ident,)*) => {
        $(pub mod $module;)*

        /// Every problem.
        pub const ALL: &[&Problem] = &[$(&$module::PROBLEM),*];

        /// The module name and source of each of [`ALL`].
        #[cfg(feature = "cli")]
        pub(crate) const SOURCES: &[(&str, &str)] =
            &[$((stringify!($module), include_str!(concat!(stringify!($module), ".rs")))),*];
    };
}

register! {
    checkmate,
    queen,
    queen_knight,
}
