//! One position, for those who want no batch.

use super::boards::Boards;
use super::chess_move::Move;
use super::error::MoveError;
use super::moves::Moves;
use super::status::Status;
use super::threats::Threats;
use crate::board::piece::{Colour, Piece};
use crate::board::square::Square;

/// A position that can be played from. It parses from any text that a
/// [`Batch`](crate::position::Batch) takes, and prints as a FEN.
///
/// ```
/// use matelane::position::{Position, Status};
///
/// let mut position = Position::default();
/// assert_eq!(position.legal_moves().len(), 20);
/// for word in ["f3", "e7e5", "g2-g4", "Qh4#"] {
///     position = position.play(position.parse_move(word)?)?;
/// }
/// assert_eq!(position.status(), Status::Checkmate);
/// assert_eq!(position, "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// [Canonical](Boards::canonical), but for how its rights are written.
    pub(crate) boards: Boards<u64>,
    pub(crate) counters: Counters,
}

/// The last two fields of a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counters {
    /// Plies since the last capture or pawn move.
    pub clock: u64,
    pub move_number: u64,
}

impl Counters {
    /// The counters so many `plies` on, of which the one numbered `clock_reset`, unless that is 0,
    /// was the last capture or pawn move. It is then `turn`'s move.
    pub fn after(self, plies: u32, clock_reset: u32, turn: Colour) -> Self {
        let since = u64::from(plies - clock_reset);
        let moves = (u64::from(plies) + u64::from(turn == Colour::White)) / 2;
        Self {
            clock: if clock_reset == 0 { self.clock.saturating_add(since) } else { since },
            move_number: self.move_number.saturating_add(moves),
        }
    }
}

impl Position {
    pub(crate) fn new(boards: &Boards<u64>, counters: Counters) -> Self {
        Self { boards: boards.canonical(), counters }
    }

    /// The side to move.
    pub fn turn(&self) -> Colour {
        self.boards.turn()
    }

    /// What stands on a square.
    pub fn piece_on(&self, square: Square) -> Option<(Colour, Piece)> {
        let bit = self.boards.unflip(square.bit());
        let colour = if self.boards.ours & bit != 0 { self.turn() } else { self.turn().other() };
        (self.boards.occupied() & bit != 0).then(|| (colour, self.boards.piece_on(bit)))
    }

    /// Each piece with its square, from a1 to h8.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Colour, Piece)> + use<> {
        let position = *self;
        (0..64).map(|number| Square::first(1 << number)).filter_map(move |square| {
            position.piece_on(square).map(|(colour, piece)| (square, colour, piece))
        })
    }

    /// Never [`Status::Invalid`].
    pub fn status(&self) -> Status {
        self.boards.status()
    }

    /// Every legal move, sorted.
    pub fn legal_moves(&self) -> Vec<Move> {
        let sets = Moves::all(&self.boards, &Threats::new(&self.boards)).sets(&self.boards);
        let mut moves: Vec<_> = sets.each(&self.boards).map(|bits| self.boards.name_move(bits)).collect();
        moves.sort_unstable();
        moves
    }

    /// The position after one of the [legal moves](Self::legal_moves), or after a pass out of check.
    pub fn play(&self, played: Move) -> Result<Self, MoveError> {
        let legal = match played {
            Move::PASS => self.boards.checkers() == 0,
            _ => self.legal_moves().contains(&played),
        };
        legal.then(|| self.play_legal(played)).ok_or(MoveError::Illegal)
    }

    pub(crate) fn play_legal(&self, played: Move) -> Self {
        let resets_clock = self.boards.resets_clock(self.boards.move_bits(played.0.into())) != 0;
        Self::new(
            &self.boards.after(played),
            self.counters.after(1, resets_clock.into(), self.turn().other()),
        )
    }
}

impl Boards<u64> {
    pub fn status(&self) -> Status {
        let threats = Threats::new(self);
        Status::of_tally(Moves::all(self, &threats).tally(&threats))
    }
}
