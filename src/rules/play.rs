//! Making a move, and naming it.

use super::boards::{BACK_RANKS, BLACK_TO_MOVE, Boards, CHESS960};
use super::castling;
use super::chess_move::Move;
use crate::board::attacks::{NORTH, SOUTH, king_zone};
use crate::board::bitboard::RANKS;
use crate::lanes::arithmetic::Arithmetic;

/// A move in each lane, as its side sees the board. Castling is the king taking its rook, and a
/// pass has no squares.
#[derive(Clone, Copy, Default)]
pub struct MoveBits<L> {
    pub from: L,
    pub to: L,
    /// A [`promotion_code`](super::chess_move::promotion_code), or 0.
    pub promotion: L,
}

impl<L: Arithmetic> Boards<L> {
    /// The pieces after our move, still seen from our side.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn play(&self, MoveBits { from, to, promotion }: MoveBits<L>) -> Self {
        let (pawn_to, king_moves) = (to & (self.pawns & from).where_set(), (self.kings & from).where_set());
        let taken_en_passant = SOUTH.of(pawn_to & self.rights & RANKS[5]);
        let passed = NORTH.of(from) & SOUTH.of(pawn_to) & RANKS[2];
        let stays = !(from | to);
        // The codes are bishop 1, knight 2, queen 3 and rook 4.
        let next_code = promotion.plus(L::splat(1));
        let (knight, diagonal, straight) = (promotion & next_code & 2, promotion & 1, next_code & 4);
        let mut after = Self {
            ours: self.ours & stays | to,
            pawns: self.pawns & stays & !taken_en_passant | pawn_to & !RANKS[7],
            knights: self.knights & stays | to & (self.knights & from | knight).where_set(),
            diagonal: self.diagonal & stays | to & (self.diagonal & from | diagonal).where_set(),
            straight: self.straight & stays | to & (self.straight & from | straight).where_set(),
            kings: self.kings & stays | to & king_moves,
            rights: self.rights & BACK_RANKS & stays & !(king_moves & RANKS[0]) | passed,
            flags: self.flags,
        };
        let rook = to & self.ours;
        if rook.any() {
            let (king_to, rook_to) = castling::destinations(from, rook);
            let (king_to, rook_to) = (king_to & rook.where_set(), rook_to & rook.where_set());
            after.ours = after.ours & !rook | king_to | rook_to;
            after.kings = after.kings & !rook | king_to;
            after.straight = after.straight | rook_to;
        }
        after
    }

    /// Not zero where a move takes a piece.
    #[inline(always)]
    pub fn takes(&self, bits: MoveBits<L>) -> L {
        bits.to & (self.theirs() | self.rights & RANKS[5] & (bits.from & self.pawns).where_set())
    }

    /// Not zero where a move is a capture or a pawn's.
    #[inline(always)]
    pub fn resets_clock(&self, bits: MoveBits<L>) -> L {
        bits.from & self.pawns | bits.to & self.theirs()
    }

    /// Each lane's move as the number inside a [`Move`]. None is a pass.
    #[inline(always)]
    pub fn move_codes(&self, MoveBits { from, mut to, promotion }: MoveBits<L>) -> L {
        let rook = to & self.ours & (self.flags & CHESS960).where_empty();
        if rook.any() {
            to = rook.where_set().select(castling::destinations(from, rook).0, to);
        }
        let squares = from.below_lowest().count_bits() << 9 | to.below_lowest().count_bits() << 3;
        (swap_files_and_ranks(squares) ^ self.rank_flip()) | promotion
    }

    /// The legal moves that some `codes` stand for.
    #[inline(always)]
    pub fn move_bits(&self, codes: L) -> MoveBits<L> {
        let (squares, one) = (swap_files_and_ranks(codes ^ self.rank_flip()), codes.where_set() & 1);
        let (from, to) = (one.shift_left_by(squares >> 9), one.shift_left_by(squares >> 3 & 63));
        let king = from & self.kings;
        let strides = (to & !king_zone(king) & !self.ours).where_set() & king.where_set();
        MoveBits { from, to: strides.select(castling::rook_towards(self, to), to), promotion: codes & 7 }
    }

    /// What turns the ranks in a move's code round, where Black is to move.
    #[inline(always)]
    pub fn rank_flip(&self) -> L {
        (self.flags & BLACK_TO_MOVE).where_set() & 0o07070
    }
}

/// A square's number has its rank on top, and a move's code has its file.
#[inline(always)]
fn swap_files_and_ranks<L: Arithmetic>(squares: L) -> L {
    (squares & 0o07070) << 3 | (squares & 0o70700) >> 3
}

impl Boards<u64> {
    #[inline]
    pub fn name_move(&self, bits: MoveBits<u64>) -> Move {
        if bits.from == 0 { Move::PASS } else { Move(self.move_codes(bits) as u16) }
    }

    /// The position after a legal move, with the other side to move.
    pub fn after(&self, played: Move) -> Self {
        self.play(self.move_bits(played.0.into())).flipped()
    }
}
