//! Squares, pieces and attacks on bitboards, and pictures of a board.

pub(crate) mod attacks;
pub(crate) mod bitboard;
#[cfg(feature = "cli")]
pub(crate) mod diagram;
pub(crate) mod square;
