//! A position in each lane.

use crate::board::attacks::{NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST, king_zone, knight_attacks};
use crate::board::bitboard::RANKS;
use crate::board::piece::{Colour, Piece};
use crate::lanes::arithmetic::{Arithmetic, Row};
use crate::rules::sight::{self, Lines};

pub const BACK_RANKS: u64 = RANKS[0] | RANKS[7];

/// The lines that pawns move along: ahead, and their two ways of capturing.
pub const PAWN_LINES: [usize; 3] = [0, 4, 6];

// A flag is two bits that mirror each other, so it reads the same when the board is flipped.
pub const BLACK_TO_MOVE: u64 = 0x0000_0001_0100_0000;
/// Castling is written as the king taking its rook.
pub const CHESS960: u64 = BLACK_TO_MOVE << 1;
/// The castling rights were written as file letters.
pub const FILE_LETTERS: u64 = BLACK_TO_MOVE << 2;
/// The row has its error, and is not to be answered.
pub const REFUSED: u64 = BLACK_TO_MOVE << 3;
/// The FEN claimed a castling right that the pieces do not back.
pub const FALSE_RIGHT: u64 = BLACK_TO_MOVE << 4;
/// The FEN named an en passant square that no double step can have left.
pub const FALSE_EN_PASSANT: u64 = BLACK_TO_MOVE << 5;

/// Positions as the side to move sees them: Black's are flipped, so *we* always play up the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Boards<L> {
    /// The pieces of the side to move. The other bitboards hold both sides'.
    pub ours: L,
    pub pawns: L,
    pub knights: L,
    /// Bishops and queens.
    pub diagonal: L,
    /// Rooks and queens.
    pub straight: L,
    pub kings: L,
    /// The rooks that may castle, and the square that a double step has just passed.
    pub rights: L,
    pub flags: L,
}

/// For each kind of piece, the squares from which it would attack a king.
pub struct Checks<L> {
    pub pawn: L,
    pub knight: L,
    pub diagonal: L,
    pub straight: L,
    /// The king's view along each pair of opposite lines.
    pub view: [L; 4],
}

impl<L: Arithmetic> Boards<L> {
    #[inline(always)]
    pub fn from_words([ours, pawns, knights, diagonal, straight, kings, rights, flags]: [L; 8]) -> Self {
        Self { ours, pawns, knights, diagonal, straight, kings, rights, flags }
    }

    #[inline(always)]
    pub fn words(&self) -> [L; 8] {
        [
            self.ours,
            self.pawns,
            self.knights,
            self.diagonal,
            self.straight,
            self.kings,
            self.rights,
            self.flags,
        ]
    }

    /// Both sides' pieces of one kind.
    #[inline(always)]
    pub fn all(&self, piece: Piece) -> L {
        match piece {
            Piece::Pawn => self.pawns,
            Piece::Knight => self.knights,
            Piece::Bishop => self.diagonal & !self.straight,
            Piece::Rook => self.straight & !self.diagonal,
            Piece::Queen => self.diagonal & self.straight,
            Piece::King => self.kings,
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> L {
        self.pawns | self.knights | self.diagonal | self.straight | self.kings
    }

    #[inline(always)]
    pub fn theirs(&self) -> L {
        self.occupied() & !self.ours
    }

    #[inline(always)]
    pub fn our_king(&self) -> L {
        self.kings & self.ours
    }

    #[inline(always)]
    pub fn their_king(&self) -> L {
        self.kings & !self.ours
    }

    /// Both sides' pieces that slide along one of the lines.
    #[inline(always)]
    pub fn sliders(&self, line: usize) -> L {
        if line < 4 { self.straight } else { self.diagonal }
    }

    /// The same pieces, with the other side to move.
    #[inline(always)]
    pub fn flipped(&self) -> Self {
        let words = Self { ours: self.theirs(), flags: self.flags ^ BLACK_TO_MOVE, ..*self }.words();
        Self::from_words(eight!(word => words[word].reverse_bytes()))
    }

    #[inline(always)]
    pub fn without_castling(&self) -> Self {
        Self { rights: self.rights & !BACK_RANKS, ..*self }
    }

    /// Both sides' pieces that attack a `square`, pawns aside.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pieces_attacking(&self, square: L, lines: &Lines<L>) -> L {
        let [file, rank, rising, falling] = lines.seen_from(square, self.occupied());
        (file | rank) & self.straight
            | (rising | falling) & self.diagonal
            | knight_attacks(square) & self.knights
            | king_zone(square) & self.kings
    }

    /// Their pieces that attack our king.
    #[inline(always)]
    pub fn checkers(&self) -> L {
        let king = self.our_king();
        let pawns = (NORTH_EAST.of(king) | NORTH_WEST.of(king)) & self.pawns;
        (self.pieces_attacking(king, &Lines::through(king)) | pawns) & !self.ours
    }

    /// Where our pieces would attack their king from.
    #[inline(always)]
    pub fn checks(&self) -> Checks<L> {
        let king = self.their_king();
        let view = sight::view(king, self.occupied());
        Checks {
            pawn: SOUTH_EAST.of(king) | SOUTH_WEST.of(king),
            knight: knight_attacks(king),
            straight: view[0] | view[1],
            diagonal: view[2] | view[3],
            view,
        }
    }

    /// Our pieces that attack their king. With us to move, there must be none.
    #[inline(always)]
    pub fn attackers(&self, checks: &Checks<L>) -> L {
        let sliders = checks.straight & self.straight | checks.diagonal & self.diagonal;
        let steppers = checks.pawn & self.pawns | checks.knight & self.knights;
        self.ours & (sliders | steppers) | self.their_king() & king_zone(self.our_king())
    }

    /// What our pawns, knights and king attack.
    #[inline(always)]
    pub fn our_short_attacks(&self) -> L {
        let pawns = self.pawns & self.ours;
        NORTH_EAST.of(pawns)
            | NORTH_WEST.of(pawns)
            | knight_attacks(self.knights & self.ours)
            | king_zone(self.our_king())
    }

    /// A bit for each lane that cannot be played from.
    #[inline(always)]
    pub fn unplayable(&self, checks: &Checks<L>) -> u64 {
        self.unplayable_given(self.attackers(checks))
    }

    /// The same, given something that is not zero where their king is `attacked`.
    #[inline(always)]
    pub fn unplayable_given(&self, attacked: L) -> u64 {
        let [ours, theirs] = [self.our_king(), self.their_king()];
        let kings =
            ours.where_empty() | theirs.where_empty() | ours.without_lowest() | theirs.without_lowest();
        (kings | self.pawns & BACK_RANKS | attacked | self.flags & REFUSED).set_lanes()
    }
}

impl Boards<u64> {
    #[inline(always)]
    pub fn of(row: &Row) -> Self {
        Self::from_words(row.0)
    }

    #[inline(always)]
    pub fn row(&self) -> Row {
        Row(self.words())
    }

    #[inline]
    pub fn turn(&self) -> Colour {
        if self.flags & BLACK_TO_MOVE == 0 { Colour::White } else { Colour::Black }
    }

    /// A bitboard as White sees it, or the other way round.
    #[inline]
    pub fn unflip(&self, squares: u64) -> u64 {
        if self.turn() == Colour::White { squares } else { squares.swap_bytes() }
    }

    /// The same pieces, with White's as `ours`.
    #[inline]
    pub fn seen_by_white(&self) -> Self {
        if self.turn() == Colour::White { *self } else { self.flipped() }
    }

    /// The piece on a `square` that is occupied.
    #[inline]
    pub fn piece_on(&self, square: u64) -> Piece {
        let on = |pieces: u64| usize::from(pieces & square != 0);
        let slider = 2 * on(self.diagonal) + 3 * on(self.straight) - on(self.all(Piece::Queen));
        Piece::ALL[on(self.knights) + slider + 5 * on(self.kings)]
    }
}
