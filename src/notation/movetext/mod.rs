//! Lists of moves: PGN's movetext, an engine's line, or an array as JSON or Python writes one.
//!
//! [`tokens`] knows every form. [`reader`] takes the orderly ones 64 bytes at a time.

pub mod comments;
mod lists;
mod memory;
pub mod reader;
pub mod tokens;
mod words;
