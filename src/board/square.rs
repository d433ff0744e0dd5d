//! One square of the board.

use std::fmt;

/// A square. Files and ranks count from 0, so a1 is `(0, 0)` and h8 is `(7, 7)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// Both coordinates are below 8.
    pub(crate) const fn new(file: u8, rank: u8) -> Self {
        Self(8 * rank + file)
    }

    /// The square at a row and a column from 1 to 8, with row 1 on top.
    pub(crate) const fn at_row(row: u8, column: u8) -> Self {
        Self::new(column - 1, 8 - row)
    }

    /// The first square of a bitboard that is not empty.
    pub(crate) const fn first(bitboard: u64) -> Self {
        Self(bitboard.trailing_zeros() as u8 % 64)
    }

    /// The file, from 0 for `a` to 7 for `h`.
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// The rank, from 0 for `1` to 7 for `8`.
    pub const fn rank(self) -> u8 {
        self.0 / 8
    }

    /// The bitboard with this square alone.
    pub const fn bit(self) -> u64 {
        1 << self.0
    }

    /// The name, such as `e4`.
    pub(crate) const fn name(self) -> [u8; 2] {
        [b'a' + self.file(), b'1' + self.rank()]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [file, rank] = self.name();
        write!(f, "{}{}", char::from(file), char::from(rank))
    }
}
