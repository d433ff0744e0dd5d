//! CHECKMATE in bulk: text to columns, columns to bits, bits to text.
//!
//! ```
//! use matelane::checkmate::Solver;
//!
//! // 3 . . . . . . r .     The rook on g3 mates on g1.
//! // 2 . . . . . . . r
//! // 1 K . . . . . * .
//! let answers = Solver::default().solve(b"2\n1 1\n8 2\n7 3\n1 8\n8 2\n8 3\n")?;
//! assert_eq!(answers.iter().collect::<Vec<_>>(), [true, false]);
//!
//! let mut output = Vec::new();
//! answers.write_to(&mut output)?;
//! assert_eq!(output, b"YES\nNO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod columns;
mod iterate;
mod kernels;
mod parse;
mod solver;
mod stream;
mod threads;

pub use answers::Answers;
pub use columns::{Cases, Columns, ColumnsError};
pub use iterate::AnswersIter;
pub use solver::Solver;
