//! The contest side: three judge problems, CHECKMATE in bulk, and the tools around them.
//!
//! Each folder uses only those before it here. They name each other as `crate::problems` and so on,
//! which is where the crate exports them and where a submission has them.

pub mod problems;

pub mod checkmate;

#[cfg(feature = "judge")]
pub mod judge;
