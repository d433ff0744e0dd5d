//! How lines, cells, JSON, EPD and PGN are spelt. Finding a layout and reading rows both rest on it.

pub mod cells;
pub mod epd;
pub mod expected;
pub mod json;
pub mod lines;
pub mod lookahead;
pub mod pgn;
pub mod splitter;

/// The longest row, without its line end.
pub const LONGEST_ROW: usize = 4 << 20;

/// So much text from a row's start shows where it ends, or that it is too long.
pub const ROW_WINDOW: usize = LONGEST_ROW + b"\r\n".len();
