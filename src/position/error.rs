//! Why a row gets no answer.

use std::fmt;

use crate::board::square::Square;
use crate::position::boards::{BACK_RANKS, BLACK_TO_MOVE, Boards, REFUSED};

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// The side that starts on ranks 1 and 2.
    White,
    /// The side that starts on ranks 7 and 8.
    Black,
}

/// Why a row is [`Invalid`](super::Status::Invalid).
///
/// The first variants are faults of the text, one or two for each FEN field. Then come positions
/// that cannot be played from, and moves that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionError {
    /// There is no text.
    Empty,
    /// The board has a character that is neither a piece nor a digit from 1 to 8.
    Character(char),
    /// The board has this many ranks, not 8.
    Ranks(u32),
    /// A rank does not have 8 squares.
    Squares {
        /// The rank, from 1.
        rank: u8,
        /// How many it has.
        count: u32,
    },
    /// The side to move is missing, or is neither `w` nor `b`.
    SideToMove,
    /// The third field is not castling rights.
    Castling,
    /// The fourth field is not an en passant square.
    EnPassant,
    /// The text holds two different positions, and starts with neither.
    TwoPositions,
    /// The board has a pocket or a promoted piece's mark, as in crazyhouse.
    Crazyhouse,
    /// The FEN counts checks, as in three-check.
    ThreeCheck,
    /// A side has no king, or several.
    Kings {
        /// The side.
        colour: Colour,
        /// How many it has.
        count: u32,
    },
    /// A pawn stands on the first or last rank.
    PawnOnBackRank(Square),
    /// This side is in check, and is not to move.
    OpponentInCheck(Colour),
    /// The move with this number, from 1, is not written in UCI.
    MoveSyntax(u32),
    /// The move with this number, from 1, is not legal.
    IllegalMove(u32),
    /// Under [`Rules::Auto`](super::Rules::Auto), Chess960 allows a castling move here that
    /// standard chess does not.
    AmbiguousCastling,
}

impl Boards<u64> {
    /// The side to move, and the other.
    pub fn colours(&self) -> (Colour, Colour) {
        if self.notes & BLACK_TO_MOVE == 0 {
            (Colour::White, Colour::Black)
        } else {
            (Colour::Black, Colour::White)
        }
    }

    /// A bitboard as White sees it.
    pub fn unflip(&self, squares: u64) -> u64 {
        if self.notes & BLACK_TO_MOVE == 0 { squares } else { squares.swap_bytes() }
    }

    /// The error of a position that is [`unplayable`](Self::unplayable), unless it has one already.
    pub fn why_unplayable(&self) -> Option<PositionError> {
        let (us, them) = self.colours();
        let kings = [(us, self.our_king().count_ones()), (them, self.their_king().count_ones())];
        if self.notes & REFUSED != 0 {
            None
        } else if let Some((colour, count)) = kings.into_iter().find(|side| side.1 != 1) {
            Some(PositionError::Kings { colour, count })
        } else if self.pawns & BACK_RANKS != 0 {
            Some(PositionError::PawnOnBackRank(Square::first(self.unflip(self.pawns & BACK_RANKS))))
        } else {
            Some(PositionError::OpponentInCheck(them))
        }
    }
}

impl fmt::Display for PositionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Empty => write!(f, "there is no position"),
            Self::Character(found) => {
                write!(
                    f,
                    "the board has '{}' where a piece or a digit from 1 to 8 belongs",
                    found.escape_default()
                )
            }
            Self::Ranks(count) => write!(f, "the board needs 8 ranks and has {count}"),
            Self::Squares { rank, count } => write!(f, "rank {rank} needs 8 squares and has {count}"),
            Self::SideToMove => write!(f, "the side to move must follow the board as w or b"),
            Self::Castling => {
                write!(f, "the third field must be castling rights such as KQkq or HAha, or a plain -")
            }
            Self::EnPassant => {
                write!(f, "the fourth field must be an en passant square such as e3, or a plain -")
            }
            Self::TwoPositions => write!(f, "the text holds two different positions"),
            Self::Crazyhouse => write!(f, "the position is crazyhouse, not standard chess or Chess960"),
            Self::ThreeCheck => write!(f, "the position is three-check, not standard chess or Chess960"),
            Self::Kings { colour, count: 0 } => write!(f, "{colour:?} has no king"),
            Self::Kings { colour, count } => write!(f, "{colour:?} has {count} kings"),
            Self::PawnOnBackRank(square) => write!(f, "a pawn stands on {square}"),
            Self::OpponentInCheck(colour) => write!(f, "{colour:?} is in check but is not to move"),
            Self::MoveSyntax(number) => write!(f, "move {number} is not in UCI such as e2e4 or e7e8q"),
            Self::IllegalMove(number) => write!(f, "move {number} is illegal"),
            Self::AmbiguousCastling => {
                write!(f, "castling is legal here in Chess960 but not in standard chess")
            }
        }
    }
}

impl std::error::Error for PositionError {}
