//! A checkmate as its king sees it.

use super::boards::Boards;
use super::sight::Lines;
use crate::board::attacks::{NORTH_EAST, NORTH_WEST, king_zone};
use crate::board::piece::Piece;
use crate::board::square::Square;
use crate::lanes::arithmetic::each_bit;

/// A mated side's board, under one of its eight rotations and reflections. Every set of squares is
/// a bitboard of the board as it stands.
#[derive(Clone, Copy)]
pub struct Mated<'a> {
    pub boards: &'a Boards<u64>,
    pub checkers: u64,
    /// The files and ranks of a step to the right, and of one ahead.
    axes: [(i8, i8); 2],
}

impl<'a> Mated<'a> {
    /// The view from the king's home rank, and then the seven others.
    pub fn views(boards: &'a Boards<u64>) -> [Self; 8] {
        let checkers = boards.checkers();
        eight!(view => {
            let (right, ahead) = (1 - 2 * (view & 1) as i8, 1 - (view & 2) as i8);
            Self { boards, checkers, axes: if view < 4 { [(right, 0), (0, ahead)] } else { [(0, right), (ahead, 0)] } }
        })
    }

    /// The square so far to the `right` of the king and `ahead` of it, or none off the board.
    pub fn at(&self, right: i8, ahead: i8) -> u64 {
        let (king, [across, along]) = (Square::first(self.boards.our_king()), self.axes);
        let file = king.file() as i8 + right * across.0 + ahead * along.0;
        let rank = king.rank() as i8 + right * across.1 + ahead * along.1;
        if (0..8).contains(&file) && (0..8).contains(&rank) {
            Square::new(file as u8, rank as u8).bit()
        } else {
            0
        }
    }

    /// The squares from [`at`](Self::at) on, by a `step` at a time.
    pub fn line(&self, (right, ahead): (i8, i8), step: (i8, i8)) -> u64 {
        (0..7).map(|steps| self.at(right + steps * step.0, ahead + steps * step.1)).sum()
    }

    /// The squares beside the king.
    pub fn around(&self) -> u64 {
        king_zone(self.boards.our_king()) ^ self.boards.our_king()
    }

    /// Whether the board ends behind the king.
    pub fn on_edge(&self) -> bool {
        self.at(0, -1) == 0
    }

    /// Whether it ends to the left too.
    pub fn in_corner(&self) -> bool {
        self.on_edge() && self.at(-1, 0) == 0
    }

    /// Whether the king's own pieces stand on all these `squares`, of which there is one at least.
    pub fn is_blocked(&self, squares: u64) -> bool {
        squares != 0 && squares & !self.boards.ours == 0
    }

    /// The other side's pieces of one kind.
    pub fn enemy(&self, piece: Piece) -> u64 {
        self.boards.all(piece) & !self.boards.ours
    }

    /// Whether such a `piece` gives check from one of these `squares`.
    pub fn is_checked_by(&self, piece: Piece, squares: u64) -> bool {
        self.checkers & self.enemy(piece) & squares != 0
    }

    /// The other side's pieces of one kind that guard a piece that gives check.
    pub fn guards(&self, piece: Piece) -> u64 {
        self.attackers(self.checkers) & self.enemy(piece)
    }

    /// The other side's pieces that attack or guard any of these `squares`.
    pub fn attackers(&self, squares: u64) -> u64 {
        let of = |square: u64| {
            let pawns = (NORTH_EAST.of(square) | NORTH_WEST.of(square)) & self.boards.pawns;
            self.boards.pieces_attacking(square, &Lines::through(square)) | pawns
        };
        each_bit(squares).fold(0, |attackers, bit| attackers | of(1 << bit)) & self.boards.theirs()
    }
}
