//! A move as it is written, in any spelling, before a position has said which move that is.

mod parse;
mod reach;
mod resolve;

use crate::board::piece::Piece;
use crate::board::square::Square;
use crate::rules::chess_move::{Move, PROMOTIONS, promotion_code};

/// What a word says of its move, packed so that lanes can take it apart.
///
/// | Bits | |
/// |---|---|
/// | 0 to 5 | The target square. With no pieces, one of the constants below. |
/// | 6 to 11 | The pieces that may move. |
/// | 12 to 14 | The promotion's code. |
/// | 15 | The first letter, a `b`, may be a bishop as well as a file. |
/// | 16 to 22 | The file that the piece comes from, plus nine times its rank. Each counts from 1, if named. |
/// | 23 to 31 | The target again, and one of the pieces: its place in a table. |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Written(pub u32);

const PIECES: u32 = 6;
const PROMOTION: u32 = 12;
const OR_BISHOP: u32 = 1 << 15;
const FROM: u32 = 16;
const REACH: u32 = 23;

impl Written {
    /// A word that is no move and may be stepped over, such as a move's number.
    pub const NOTHING: Self = Self(0);
    pub const UNREADABLE: Self = Self(1);
    pub const PASS: Self = Self(2);
    const SHORT_CASTLING: Self = Self(3);
    const LONG_CASTLING: Self = Self(4);

    /// `file` and `rank` are those of the square left, as far as they are given.
    fn new(pieces: u32, file: Option<u8>, rank: Option<u8>, to: Square, promotion: Option<Piece>) -> Self {
        let [file, rank] = [file, rank].map(|line| line.map_or(0, |line| u32::from(line) + 1));
        let (target, promotion) = (to.bit().trailing_zeros(), promotion.map_or(0, promotion_code) as u32);
        let reach = 64 * pieces.trailing_zeros() + target;
        Self(target | pieces << PIECES | promotion << PROMOTION | (file + 9 * rank) << FROM | reach << REACH)
    }

    /// A move by any piece that can go `from` one square `to` the other.
    fn between(from: Square, to: Square, promotion: Option<Piece>) -> Self {
        let reaches =
            |&piece: &usize| reach::TABLE[64 * piece + to.bit().trailing_zeros() as usize] & from.bit() != 0;
        // Where none can, it is still a move, and a knight that tries it shows it to be illegal.
        let pieces = (0..6).filter(reaches).map(|piece| 1 << piece).reduce(|some, more| some | more);
        Self::new(
            pieces.unwrap_or(1 << Piece::Knight as u32),
            Some(from.file()),
            Some(from.rank()),
            to,
            promotion,
        )
    }

    #[inline(always)]
    fn pieces(self) -> u32 {
        self.0 >> PIECES & 0x3f
    }

    /// The file and the rank of the square left, as far as they are given.
    fn named_lines(self) -> [Option<u8>; 2] {
        let lines = (self.0 >> FROM) as u8 % 128;
        [lines % 9, lines / 9].map(|line| line.checked_sub(1))
    }

    /// The move, if it needs no position.
    pub fn as_move(self) -> Option<Move> {
        let [file, rank] = self.named_lines();
        let named = file.zip(rank).map(|(file, rank)| {
            let promotion = PROMOTIONS.get(((self.0 >> PROMOTION & 7) as usize).wrapping_sub(1)).copied();
            let from = Square::new(file, rank);
            Move::new(from, Square::first(1 << (self.0 & 63)), promotion)
        });
        named.filter(|named| named.from() != named.to()).or((self == Self::PASS).then_some(Move::PASS))
    }
}
