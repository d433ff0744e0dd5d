//! Why a row gets no answer.

use std::fmt;

use crate::board::piece::Colour;
use crate::board::square::Square;
use crate::rules::boards::{BACK_RANKS, Boards, REFUSED};

/// Why a row is [`Invalid`](crate::position::Status::Invalid).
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
    /// The move with this number, from 1, cannot be read.
    MoveSyntax(u32),
    /// The move with this number, from 1, is not legal.
    IllegalMove(u32),
    /// Several legal moves fit the move with this number, from 1.
    AmbiguousMove(u32),
    /// A comment or a variation is never closed, after so many moves.
    Unclosed(u32),
    /// There are fewer moves than were to be played.
    FewMoves {
        /// How many there are.
        found: u32,
        /// How many were to be played.
        wanted: u32,
    },
    /// There are more moves than this limit, and every position along them was asked for.
    ManyMoves(u32),
    /// Under [`Rules::Auto`](crate::position::Rules::Auto), Chess960 allows a castling move here that
    /// standard chess does not.
    AmbiguousCastling,
    /// Under [`Rules::Auto`](crate::position::Rules::Auto), only Chess960 backs a castling right,
    /// and an answer that was asked for may depend on it.
    DoubtfulRight,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveError {
    /// The text is no move.
    Unreadable,
    /// No legal move fits.
    Illegal,
    /// Several legal moves fit.
    Ambiguous,
}

impl MoveError {
    /// The error of a row in which this is the move with that `number`.
    pub(crate) fn numbered(self, number: u32) -> PositionError {
        match self {
            Self::Unreadable => PositionError::MoveSyntax(number),
            Self::Illegal => PositionError::IllegalMove(number),
            Self::Ambiguous => PositionError::AmbiguousMove(number),
        }
    }
}

impl PositionError {
    /// Whether the row could be answered, if only it were known whether it is Chess960.
    pub fn needs_rules(self) -> bool {
        matches!(self, Self::AmbiguousCastling | Self::DoubtfulRight)
    }
}

impl Boards<u64> {
    /// The error of a position that is [`unplayable`](Self::unplayable), unless it has one already.
    pub fn why_unplayable(&self) -> Option<PositionError> {
        let (us, them) = (self.turn(), self.turn().other());
        let kings = [(us, self.our_king().count_ones()), (them, self.their_king().count_ones())];
        if self.flags & REFUSED != 0 {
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
            Self::MoveSyntax(number) => write!(f, "move {number} cannot be read as SAN or UCI"),
            Self::IllegalMove(number) => write!(f, "move {number} is illegal"),
            Self::AmbiguousMove(number) => write!(f, "move {number} is ambiguous"),
            Self::Unclosed(moves) => write!(f, "a comment or variation after ply {moves} is never closed"),
            Self::FewMoves { found, wanted } => {
                write!(f, "the row has {found} of the {wanted} moves to play")
            }
            Self::ManyMoves(limit) => write!(f, "the game is longer than the limit of {limit} plies"),
            Self::DoubtfulRight => {
                write!(f, "a castling right here holds in Chess960 but not in standard chess")
            }
            Self::AmbiguousCastling => {
                write!(f, "castling is legal here in Chess960 but not in standard chess")
            }
        }
    }
}

impl std::error::Error for PositionError {}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Unreadable => "the move cannot be read",
            Self::Illegal => "the move is illegal",
            Self::Ambiguous => "the move is ambiguous",
        })
    }
}

impl std::error::Error for MoveError {}
