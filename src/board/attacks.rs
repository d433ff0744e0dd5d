//! The squares that pieces attack, for all the pieces of a bitboard at once.

use crate::board::bitboard::FILES;
use crate::lanes::vector::Lanes;

/// A step of some files to the east and some ranks to the north.
#[derive(Clone, Copy)]
pub struct Step(i32, i32);

pub const NORTH: Step = Step(0, 1);
pub const SOUTH: Step = Step(0, -1);
pub const EAST: Step = Step(1, 0);
pub const WEST: Step = Step(-1, 0);
pub const NORTH_EAST: Step = Step(1, 1);
pub const SOUTH_WEST: Step = Step(-1, -1);
pub const NORTH_WEST: Step = Step(-1, 1);
pub const SOUTH_EAST: Step = Step(1, -1);

/// A rook's four directions, then a bishop's. `line ^ 1` is the opposite of `line`.
pub const LINES: [Step; 8] = [NORTH, SOUTH, EAST, WEST, NORTH_EAST, SOUTH_WEST, NORTH_WEST, SOUTH_EAST];

/// A knight's moves.
pub const JUMPS: [Step; 8] =
    [Step(1, 2), Step(-1, 2), Step(2, 1), Step(-2, 1), Step(2, -1), Step(-2, -1), Step(1, -2), Step(-1, -2)];

impl Step {
    /// How far the step moves a square's bit.
    pub const fn offset(self) -> i32 {
        self.0 + 8 * self.1
    }

    /// The files that the step can land on. A bit on another has wrapped round the board's edge.
    const fn landing(self) -> u64 {
        let files: u8 = if self.0 >= 0 { 0xff << self.0 } else { 0xff >> -self.0 };
        FILES[0] * files as u64
    }

    #[inline(always)]
    fn shift<L: Lanes>(self, squares: L, times: i32) -> L {
        let offset = self.offset() * times;
        if offset > 0 { squares << offset as u32 } else { squares >> -offset as u32 }
    }

    /// The squares one step from `pieces`.
    #[inline(always)]
    pub fn of<L: Lanes>(self, pieces: L) -> L {
        self.shift(pieces, 1) & self.landing()
    }

    /// The squares that `pieces` slide to this way, up to and with the first that is not `empty`.
    /// Of several pieces, none stands on an `empty` square.
    ///
    /// The reach doubles each round (a Kogge-Stone fill), so three rounds cross the board.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn ray<L: Lanes>(self, pieces: L, empty: L) -> L {
        if self.offset() == 1 {
            // Going east, a subtraction borrows from the next piece, and so flips the squares up to it.
            let stops = !empty | FILES[7];
            return stops.minus(self.of(pieces)) ^ stops;
        }
        let one = empty & self.landing();
        let two = one & self.shift(one, 1);
        let four = two & self.shift(two, 2);
        let reach = pieces | one & self.shift(pieces, 1);
        let reach = reach | two & self.shift(reach, 2);
        self.of(reach | four & self.shift(reach, 4))
    }
}

/// The squares of any of eight bitboards.
#[inline(always)]
pub fn union<L: Lanes>([a, b, c, d, e, f, g, h]: [L; 8]) -> L {
    a | b | c | d | e | f | g | h
}

/// For each of the lines, the squares attacked by pieces that slide along `straight` lines and
/// along `diagonal` ones. A queen is among both.
#[inline(always)]
pub fn rays<L: Lanes>(straight: L, diagonal: L, empty: L) -> [L; 8] {
    eight!(line => LINES[line].ray(if line < 4 { straight } else { diagonal }, empty))
}

#[inline(always)]
pub fn slider_attacks<L: Lanes>(straight: L, diagonal: L, empty: L) -> L {
    union(rays(straight, diagonal, empty))
}

#[inline(always)]
pub fn knight_attacks<L: Lanes>(knights: L) -> L {
    let one_aside = EAST.of(knights) | WEST.of(knights);
    let two_aside = Step(2, 0).of(knights) | Step(-2, 0).of(knights);
    one_aside << 16 | one_aside >> 16 | two_aside << 8 | two_aside >> 8
}

/// The king's own square and those around it.
#[inline(always)]
pub fn king_zone<L: Lanes>(king: L) -> L {
    let row = king | EAST.of(king) | WEST.of(king);
    row | NORTH.of(row) | SOUTH.of(row)
}
