//! The third stage: the status and the number of legal moves of a chunk's positions.

use std::ops::Range;

use super::answers::Answers;
use crate::board::attacks::union;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, first_lanes};
use crate::rules::boards::Boards;
use crate::rules::castling;
use crate::rules::chunk::{Chunk, Marks, PerPosition, vectors};
use crate::rules::error::PositionError;
use crate::rules::moves::{Moves, free_rays};
use crate::rules::status::Status;
use crate::rules::threats::Threats;
use crate::search::checks::may_mate;
use crate::search::frontier::Frontier;

/// Where the positions are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Chunk,
    /// In the chunk, and to be kept among the answers.
    ChunkAndAnswers,
    Answers,
}

/// With `MATES`, also hands each move that may mate to the frontier, since most of the work is the same.
pub struct Count<'a, const MATES: bool> {
    pub rows: Range<usize>,
    pub chunk: &'a mut Chunk,
    pub place: Place,
    pub frontier: &'a mut Frontier,
    pub answers: &'a mut Answers,
}

impl<const MATES: bool> Kernel for Count<'_, MATES> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let Self { rows, chunk, place, frontier, answers } = self;
        if place == Place::Answers {
            for at in vectors::<L>(rows.len()) {
                chunk.store(at, &Boards::<L>::from_rows(&answers.positions[rows.clone()], at));
            }
        }
        let (mut tallies, mut invalid) = (PerPosition::default(), Marks::default());
        for at in vectors::<L>(rows.len()) {
            let (row, lanes) = (rows.start + at, first_lanes::<L>(rows.len() - at));
            let boards = chunk.load::<L>(at);
            let threats = Threats::new(&boards);
            let moves = Moves::all(&boards, &threats);
            let checks = boards.checks();
            let attackers =
                if MATES { boards.attackers(&checks) } else { their_king_in_check(&boards, &threats) };
            tallies.store(at, moves.tally(&threats));
            let ambiguous = (moves.castles & castling::doubtful(&boards)).set_lanes();
            let refused = (boards.unplayable_given(attackers) | ambiguous) & lanes;
            invalid.add(at, refused);
            if place == Place::ChunkAndAnswers {
                L::store_rows(boards.words(), &mut answers.positions[row..]);
            }
            if MATES {
                frontier.add(row, lanes & !refused, &may_mate(&boards, &threats, &moves, &checks));
            }
        }
        if MATES {
            frontier.end_chunk::<L>(rows.clone());
        }
        let tallies = &tallies.0[..rows.len()];
        answers.legal_moves.extend(tallies.iter().map(|tally| (tally >> 1) as u16));
        answers.statuses.extend(tallies.iter().map(|&tally| Status::of_tally(tally)));
        for at in invalid.iter() {
            let row = rows.start + at;
            (answers.statuses[row], answers.legal_moves[row]) = (Status::Invalid, 0);
            answers.errors.extend(why_refused(&chunk.load(at)).map(|error| (row, error)));
        }
    }
}

/// Not zero where their king is attacked. The moves have already traced most of our rays.
#[inline(always)]
fn their_king_in_check<L: Arithmetic>(boards: &Boards<L>, threats: &Threats<L>) -> L {
    if (boards.ours & !threats.unpinned & (boards.straight | boards.diagonal)).any() {
        return boards.flipped().checkers();
    }
    (union(free_rays(boards, threats, L::splat(u64::MAX))) | boards.our_short_attacks()) & boards.their_king()
}

/// The error of a position that is unplayable or ambiguous, unless it has one already.
#[inline(never)]
fn why_refused(boards: &Boards<u64>) -> Option<PositionError> {
    if boards.unplayable(&boards.checks()) == 0 {
        Some(PositionError::AmbiguousCastling)
    } else {
        boards.why_unplayable()
    }
}
