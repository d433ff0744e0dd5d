//! Forsyth-Edwards Notation.
//!
//! Nearly every FEN is read in [`lanes`]. One that is spelt oddly, or wrongly, is read again in
//! [`text`], which knows every spelling and says what is wrong. Text that does not start with a FEN
//! is searched for one by [`find`]. All three give a [`Setup`](setup::Setup).

pub mod find;
pub mod lanes;
pub mod reading;
pub mod setup;
pub mod text;
pub mod write;
