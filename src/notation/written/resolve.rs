//! Which move of a position a word means.

use super::{FROM_FILES, FROM_RANKS, OR_BISHOP, PIECES, PROMOTION, Written};
use crate::board::attacks::{SOUTH, SOUTH_EAST, SOUTH_WEST, king_zone};
use crate::board::bitboard::{FILES, RANKS};
use crate::board::piece::Piece;
use crate::lanes::arithmetic::{Arithmetic, each_bit};
use crate::rules::boards::{BLACK_TO_MOVE, Boards};
use crate::rules::castling::{self, C1, G1};
use crate::rules::error::MoveError;
use crate::rules::play::MoveBits;
use crate::rules::sight::Lines;
use crate::rules::threats::Threats;

impl<L: Arithmetic> Boards<L> {
    /// The moves that fit a [`Written`] in each lane, legal or not: `from` has every piece that fits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fitting(&self, written: L) -> MoveBits<L> {
        let black = (self.flags & BLACK_TO_MOVE).where_set();
        let number = written & 63 ^ black & 56;
        let square = L::splat(1).shift_left_by(number);

        let empty = !self.occupied();
        let (behind, victim) = (SOUTH.of(square & empty), square & (!empty | self.rights & RANKS[5]));
        let pawns =
            behind | SOUTH.of(behind & empty & RANKS[2]) | SOUTH_EAST.of(victim) | SOUTH_WEST.of(victim);
        let reaching = self.pieces_attacking(square, &Lines::at(number)) | pawns & self.pawns;

        let others = eight!(piece => {
            self.all(Piece::ALL[piece]) & (written & (1 << (PIECES as usize + piece))).where_empty()
        }; 0 1 2 3 4 5);
        let others = others[0] | others[1] | others[2] | others[3] | others[4] | others[5];
        let to = square & !self.ours;
        let from = reaching & self.ours & !others & origins(written, black) & to.where_set();
        MoveBits { from, to, promotion: written >> PROMOTION & 7 }
    }

    /// Plays a [`Written`] in each lane. Gives the moves, the pieces after them, and a bit for each
    /// lane where these are junk, since it takes [`resolve`](Written::resolve) to tell.
    #[inline(always)]
    pub fn play_written(&self, written: L) -> (MoveBits<L>, Self, u64) {
        let bits = self.fitting(written);
        let after = self.play(bits);
        let promotes = (bits.to & RANKS[7]).where_set() & (bits.from & self.pawns).where_set();
        let unclear = bits.from.where_empty() | bits.from.without_lowest() | written & u64::from(OR_BISHOP);
        (bits, after, (unclear | promotes ^ bits.promotion.where_set() | after.checkers()).set_lanes())
    }
}

/// The squares that a move may come from, as its side sees the board.
#[inline(always)]
fn origins<L: Arithmetic>(written: L, black: L) -> L {
    // Each byte gets a copy of the files, and of the ranks, of which it keeps its own.
    let [files, ranks] =
        eight!(lines => (written >> [FROM_FILES, FROM_RANKS][lines] & 0xff).running_sums(); 0 1);
    let own_rank = black.select(L::splat(0x0102_0408_1020_4080), L::splat(0x8040_2010_0804_0201));
    files & !(ranks & own_rank).bytes_equal(0)
}

impl Written {
    /// The one legal move that fits.
    pub fn resolve(self, boards: &Boards<u64>) -> Result<MoveBits<u64>, MoveError> {
        let castle = |rook| {
            let king = boards.our_king();
            let legal = castling::legal(boards, &Threats::new(boards), king) & rook != 0;
            legal.then_some(MoveBits { from: king, to: rook, promotion: 0 }).ok_or(MoveError::Illegal)
        };
        match self {
            Self::NOTHING | Self::UNREADABLE => return Err(MoveError::Unreadable),
            Self::PASS => return (boards.checkers() == 0).then(MoveBits::default).ok_or(MoveError::Illegal),
            Self::SHORT_CASTLING => return castle(castling::rook_towards(boards, boards.our_king() << 1)),
            Self::LONG_CASTLING => return castle(castling::rook_towards(boards, boards.our_king() >> 1)),
            _ => {}
        }
        if let Some(rook) = self.castling_rook(boards) {
            return castle(rook);
        }

        let mut fitting = boards.fitting(self.0.into());
        if self.0 & OR_BISHOP != 0 {
            let bishops =
                self.0 & !(0x3f << PIECES) | 1 << (PIECES + Piece::Bishop as u32) | 0xff << FROM_FILES;
            fitting.from |= boards.fitting(bishops.into()).from;
        }
        let promotes = |bits: &MoveBits<u64>| bits.to & RANKS[7] != 0 && bits.from & boards.pawns != 0;
        let mut legal = each_bit(fitting.from)
            .map(|bit| MoveBits { from: 1 << bit, ..fitting })
            .filter(|bits| (bits.promotion == 0 || promotes(bits)) && boards.play(*bits).checkers() == 0);
        match (legal.next(), legal.next()) {
            (None, _) => Err(MoveError::Illegal),
            (Some(bits), None) if bits.promotion != 0 || !promotes(&bits) => Ok(bits),
            _ => Err(MoveError::Ambiguous),
        }
    }

    /// The rook, if this names the king's square and then a castling rook's, or strides to c1 or g1.
    fn castling_rook(self, boards: &Boards<u64>) -> Option<u64> {
        let named = self.as_move().filter(|named| named.promotion().is_none())?;
        let (from, to) = (boards.unflip(named.from().bit()), boards.unflip(named.to().bit()));
        let by_king =
            from == boards.our_king() & RANKS[0] && self.0 >> (PIECES + Piece::King as u32) & 1 == 1;
        let side = if to == C1 { FILES[0] } else { FILES[7] };
        let strides =
            (to & (C1 | G1) & !king_zone(from) != 0).then(|| castling::rook_towards(boards, side & RANKS[0]));
        Some(to & boards.rights & RANKS[0]).filter(|&rook| rook != 0).or(strides).filter(|_| by_king)
    }
}
