//! Making a move.

use super::castling;
use crate::board::attacks::{NORTH, SOUTH};
use crate::board::bitboard::RANKS;
use crate::lanes::arithmetic::Arithmetic;
use crate::position::boards::{BACK_RANKS, Boards};

// A promotion is the bitboards that the new piece joins.
pub const KNIGHT: u64 = 1;
pub const BISHOP: u64 = 2;
pub const ROOK: u64 = 4;
pub const QUEEN: u64 = BISHOP | ROOK;

impl<L: Arithmetic> Boards<L> {
    /// The pieces after our move, still seen from our side. Castling is the king taking its rook.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn play(&self, from: L, to: L, promotion: L) -> Self {
        let (pawn_to, king_moves) = (to & (self.pawns & from).where_set(), (self.kings & from).where_set());
        let taken_en_passant = SOUTH.of(pawn_to & self.rights & RANKS[5]);
        let passed = NORTH.of(from) & SOUTH.of(pawn_to) & RANKS[2];
        let stays = !(from | to);
        let mut after = Self {
            ours: self.ours & stays | to,
            pawns: self.pawns & stays & !taken_en_passant | pawn_to & !RANKS[7],
            knights: self.knights & stays | to & (self.knights & from | promotion & KNIGHT).where_set(),
            diagonal: self.diagonal & stays | to & (self.diagonal & from | promotion & BISHOP).where_set(),
            straight: self.straight & stays | to & (self.straight & from | promotion & ROOK).where_set(),
            kings: self.kings & stays | to & king_moves,
            rights: self.rights & BACK_RANKS & stays & !(king_moves & RANKS[0]) | passed,
            notes: self.notes,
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
}
