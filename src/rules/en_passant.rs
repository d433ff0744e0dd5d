//! En passant.

use super::play::MoveBits;
use crate::board::attacks::{LINES, NORTH, SOUTH};
use crate::board::bitboard::RANKS;
use crate::lanes::arithmetic::Arithmetic;
use crate::rules::boards::{BACK_RANKS, BLACK_TO_MOVE, Boards, FALSE_EN_PASSANT, FALSE_RIGHT, PAWN_LINES};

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
        let after = boards.play(MoveBits { from: *capture, to: target, promotion: L::splat(0) });
        *capture = target & capture.where_set() & after.checkers().where_empty();
    }
    captures
}

impl Boards<u64> {
    /// Without what no move depends on: the FEN's false claims, an en passant square where no
    /// capture is legal, and how castling is written once nobody can.
    #[inline]
    pub fn canonical(&self) -> Self {
        let rights = if self.can_take_en_passant() { self.rights } else { self.rights & BACK_RANKS };
        let kept = if rights & BACK_RANKS == 0 { BLACK_TO_MOVE } else { !(FALSE_RIGHT | FALSE_EN_PASSANT) };
        Self { rights, flags: self.flags & kept, ..*self }
    }

    #[inline]
    pub fn can_take_en_passant(&self) -> bool {
        captures(self, self.pawns) != [0; 2]
    }
}
