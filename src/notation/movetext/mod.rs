//! Lists of moves: PGN's movetext, an engine's line, or an array as JSON or Python writes one.
//!
//! [`tokens`] knows every form. [`reader`] takes the orderly ones 64 bytes at a time.

pub mod braces;
pub mod comments;
pub mod reader;
pub mod tokens;
