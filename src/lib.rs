//! Chess questions in bulk.

#![deny(unsafe_code)]

#[macro_use]
mod lanes;
mod board;
pub mod checkmate;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod io;
#[cfg(feature = "cli")]
mod judge;
pub mod position;
pub mod problems;
#[cfg(feature = "cli")]
mod scan;

pub use board::square::Square;
pub use lanes::{Backend, BackendError};
