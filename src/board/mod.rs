//! Squares, pieces and attacks on bitboards, and pictures of a board.

pub(crate) mod attacks;
pub(crate) mod bitboard;
pub(crate) mod diagram;
pub(crate) mod piece;
pub(crate) mod square;
mod svg;
