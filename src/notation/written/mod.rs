//! A move as it is written, in any spelling, before a position has said which move that is.

mod parse;
mod resolve;

use crate::board::piece::Piece;
use crate::board::square::Square;
use crate::rules::chess_move::{Move, PROMOTIONS, promotion_code};

/// What a word says of its move, packed so that lanes can take it apart.
///
/// | Bits | |
/// |---|---|
/// | 0 to 5 | The target square. With no pieces, one of the constants below. |
/// | 6 to 8 | The promotion's code. |
/// | 9 to 14 | The pieces that may move. |
/// | 15 | The first letter, a `b`, may be a bishop as well as a file. |
/// | 16 to 23, 24 to 31 | The files and the ranks that the piece may come from. |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Written(pub u32);

const PROMOTION: u32 = 6;
const PIECES: u32 = 9;
const OR_BISHOP: u32 = 1 << 15;
const FROM_FILES: u32 = 16;
const FROM_RANKS: u32 = 24;

const ANY_PIECE: u32 = 0x3f;

impl Written {
    /// A word that is no move and may be stepped over, such as a move's number.
    pub const NOTHING: Self = Self(0);
    pub const UNREADABLE: Self = Self(1);
    pub const PASS: Self = Self(2);
    const SHORT_CASTLING: Self = Self(3);
    const LONG_CASTLING: Self = Self(4);

    /// `file` and `rank` are those of the square left, as far as they are given.
    fn new(pieces: u32, file: Option<u8>, rank: Option<u8>, to: Square, promotion: Option<Piece>) -> Self {
        let [files, ranks] = [file, rank].map(|line| line.map_or(0xff, |line| 1 << line));
        let target = to.bit().trailing_zeros() | (promotion.map_or(0, promotion_code) as u32) << PROMOTION;
        Self(target | pieces << PIECES | files << FROM_FILES | ranks << FROM_RANKS)
    }

    /// The move, if it needs no position.
    pub fn as_move(self) -> Option<Move> {
        let only = |shift: u32| Some((self.0 >> shift) as u8).filter(|lines| lines.is_power_of_two());
        let from = only(FROM_FILES).zip(only(FROM_RANKS));
        let named = from.map(|(file, rank)| {
            let promotion = PROMOTIONS.get(((self.0 >> PROMOTION & 7) as usize).wrapping_sub(1)).copied();
            let from = Square::new(file.ilog2() as u8, rank.ilog2() as u8);
            Move::new(from, Square::first(1 << (self.0 & 63)), promotion)
        });
        named.filter(|named| named.from() != named.to()).or((self == Self::PASS).then_some(Move::PASS))
    }
}
