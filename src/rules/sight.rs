//! What can be seen from one square. For a single square this takes half the work of eight fills.

use crate::board::attacks::{EAST, WEST, rays};
use crate::board::bitboard::{FILES, RANKS};
use crate::lanes::arithmetic::Arithmetic;

/// The lines through a square, whatever stands on them.
pub struct Lines<L> {
    pub file: L,
    pub rank: L,
    pub rising: L,
    pub falling: L,
}

impl<L: Arithmetic> Lines<L> {
    #[inline(always)]
    pub fn through(square: L) -> Self {
        Self::at(square.below_lowest().count_bits())
    }

    /// For the square with this `number`.
    #[inline(always)]
    pub fn at(number: L) -> Self {
        let (file, rank_bits) = (number & 7, number & 0x38);
        Self {
            file: L::splat(FILES[0]).shift_left_by(file),
            rank: L::splat(RANKS[0]).shift_left_by(rank_bits),
            rising: raised(0x8040_2010_0804_0201, rank_bits.minus(file << 3)),
            falling: raised(0x0102_0408_1020_4080, rank_bits.minus((file ^ 7) << 3)),
        }
    }

    /// What a slider on their `square` reaches, for each pair of opposite [`LINES`](crate::board::attacks::LINES).
    #[inline(always)]
    pub fn seen_from(&self, square: L, occupied: L) -> [L; 4] {
        let rank = EAST.ray(square, !occupied) | WEST.ray(square, !occupied);
        [
            along(self.file, square, occupied),
            rank,
            along(self.rising, square, occupied),
            along(self.falling, square, occupied),
        ]
    }
}

/// [`Lines::seen_from`], where the lines are not at hand.
#[inline(always)]
pub fn view<L: Arithmetic>(square: L, occupied: L) -> [L; 4] {
    if !L::IS_NIMBLE {
        let rays = rays(square, square, !occupied);
        return eight!(pair => rays[2 * pair] | rays[2 * pair + 1]; 0 1 2 3);
    }
    Lines::through(square).seen_from(square, occupied)
}

/// `squares` moved up by so many bits, or down if the count is negative.
#[inline(always)]
fn raised<L: Arithmetic>(squares: u64, bits: L) -> L {
    L::splat(squares).shift_left_by(bits) | L::splat(squares).shift_right_by(L::splat(0).minus(bits))
}

/// What a slider on `square` reaches along a `line` that has one square on each rank.
///
/// Subtracting the square borrows from the first piece above it, and so flips the bits up to that
/// piece. The same on the board turned over gives those below.
#[inline(always)]
fn along<L: Arithmetic>(line: L, square: L, occupied: L) -> L {
    let others = line ^ square;
    let pieces = occupied & others;
    (pieces.minus(square) ^ pieces.reverse_bytes().minus(square.reverse_bytes()).reverse_bytes()) & others
}
