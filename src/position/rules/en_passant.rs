//! En passant.

use super::moves::PAWN_LINES;
use crate::board::attacks::{LINES, NORTH, SOUTH};
use crate::board::bitboard::RANKS;
use crate::lanes::arithmetic::Arithmetic;
use crate::position::boards::Boards;

/// `square`, if a double step of theirs can just have passed it.
#[inline(always)]
pub fn possible<L: Arithmetic>(boards: &Boards<L>, square: L) -> L {
    let empty = !boards.occupied();
    square & RANKS[5] & NORTH.of(boards.pawns & !boards.ours) & empty & SOUTH.of(empty)
}

/// The legal captures by our `pawns`, as the target square of each way of capturing.
///
/// Two pawns leave the rank at once, which pins do not foresee, so the move is simply tried.
#[inline(always)]
pub fn captures<L: Arithmetic>(boards: &Boards<L>, pawns: L) -> [L; 2] {
    let target = boards.rights & RANKS[5];
    let mut captures = eight!(way => LINES[PAWN_LINES[way] ^ 1].of(target) & pawns & boards.ours; 1 2);
    if !(captures[0] | captures[1]).any() {
        return captures;
    }
    for capture in &mut captures {
        let after = boards.play(*capture, target, L::splat(0)).flipped();
        *capture = target & capture.where_set() & after.attackers(&after.checks()).where_empty();
    }
    captures
}
