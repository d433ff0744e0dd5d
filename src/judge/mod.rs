//! Tools around the problems: inputs, submissions, and tests of other people's solutions.

pub mod bundle;
pub mod cases;
pub mod generate;
pub mod verify;
