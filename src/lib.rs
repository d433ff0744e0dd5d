//! Chess questions in bulk: several boards to a vector, with branchless bitboard arithmetic.
//!
//! - [`position`] has positions and moves, and gives a batch's statuses, move counts and mates in one.
//! - [`fields`] answers every other question in typed columns, and selects rows.
//! - `scan`, behind the feature of that name, does so for files.
//! - [`checkmate`] solves CodeChef's CHECKMATE at the speed of memory.
//! - [`problems`] has that and two smaller judge problems, a case at a time.
//! - `judge`, behind the feature of that name, writes inputs and submissions and tests solutions.
//!
//! The instructions are chosen at run time; see [`Backend`]. With `default-features = false`, the
//! crate leaves out the `matelane` command and its dependencies.

#![deny(unsafe_code)]

#[macro_use]
mod lanes;
mod board;
mod contest;

pub mod fields;
pub mod io;
mod notation;
pub mod position;
mod rules;
mod search;

#[cfg(feature = "scan")]
pub mod scan;

pub use board::diagram::{Diagram, Style};
pub use board::square::Square;
#[cfg(feature = "judge")]
pub use contest::judge;
pub use contest::{checkmate, problems};
pub use lanes::{Backend, BackendError};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
