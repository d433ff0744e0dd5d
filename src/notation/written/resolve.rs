//! Which move of a position a word means.

use super::{OR_BISHOP, PIECES, PROMOTION, Written};
use crate::board::attacks::king_zone;
use crate::board::bitboard::{FILES, RANKS};
use crate::board::piece::Piece;
use crate::board::square::Square;
use crate::lanes::arithmetic::{Arithmetic, each_bit};
use crate::rules::boards::{BLACK_TO_MOVE, Boards};
use crate::rules::castling::{self, C1, G1};
use crate::rules::error::MoveError;
use crate::rules::play::MoveBits;
use crate::rules::sight::Lines;
use crate::rules::threats::Threats;

impl<L: Arithmetic> Boards<L> {
    /// The moves that fit a [`Written`] with these [`origins`](Written::origins) in each lane, legal
    /// or not: `from` has every piece that fits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fitting(&self, written: L, origins: L) -> MoveBits<L> {
        let black = (self.flags & BLACK_TO_MOVE).where_set();
        let number = written & 63 ^ black & 56;
        let (square, lines) = (L::splat(1).shift_left_by(number), Lines::at(number));
        let [file, rank, rising, falling] = lines.seen_from(square, self.occupied());

        // A piece's bit is worth 64 or more, so a shift by it leaves nothing.
        let named = eight!(piece => {
            self.all(Piece::ALL[piece]).shift_right_by(!written & (1 << (PIECES as usize + piece)))
        }; 0 1 2 3 4 5);
        let pushes = (square & (self.occupied() | self.rights)).where_empty();
        let pawns = named[0] & square.minus(L::splat(1)) & !(lines.file ^ pushes);
        let unhindered =
            (pawns | named[2] | named[3] | named[4] | named[5]) & (file | rank | rising | falling) | named[1];

        let to = square & !self.ours;
        let from = unhindered & self.ours & black.select(origins.reverse_bytes(), origins) & to.where_set();
        MoveBits { from, to, promotion: written >> PROMOTION & 7 }
    }

    /// The move `from` the pieces that are [`fitting`](Self::fitting), though it may leave its king in
    /// check. The second is not zero where that is junk, since it takes [`resolve`](Written::resolve) to tell.
    #[inline(always)]
    pub fn only_move(&self, written: L, from: L, to: L) -> (MoveBits<L>, L) {
        let bits = MoveBits { from, to, promotion: written >> PROMOTION & 7 };
        let promotes = (bits.to & RANKS[7]).where_set() & (bits.from & self.pawns).where_set();
        let unclear = bits.from.where_empty() | bits.from.without_lowest() | written & u64::from(OR_BISHOP);
        (bits, unclear | promotes ^ bits.promotion.where_set())
    }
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

        let mut fitting = boards.fitting(self.0.into(), self.origins());
        if self.0 & OR_BISHOP != 0 {
            let to = Square::first(1 << (self.0 & 63));
            let bishop = Self::new(1 << Piece::Bishop as u32, None, self.named_lines()[1], to, None);
            fitting.from |= boards.fitting(bishop.0.into(), bishop.origins()).from;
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
        let names_another = self.pieces().is_power_of_two() && self.pieces() != 1 << Piece::King as u32;
        let by_king = from == boards.our_king() & RANKS[0] && !names_another;
        let side = if to == C1 { FILES[0] } else { FILES[7] };
        let strides =
            (to & (C1 | G1) & !king_zone(from) != 0).then(|| castling::rook_towards(boards, side & RANKS[0]));
        Some(to & boards.rights & RANKS[0]).filter(|&rook| rook != 0).or(strides).filter(|_| by_king)
    }
}
