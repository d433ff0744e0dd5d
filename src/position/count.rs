//! The status and the number of legal moves of a chunk's positions.

use std::ops::Range;

use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, each_bit, first_lanes};
use crate::position::answers::{Answers, Status};
use crate::position::boards::Boards;
use crate::position::chunk::{CHUNK, Chunk, vectors};
use crate::position::error::PositionError;
use crate::position::mates::Search;
use crate::position::rules::moves::Moves;
use crate::position::rules::threats::Threats;

/// With `MATES`, also hands each move that may give check to the search for mates.
pub struct Count<'a, const MATES: bool> {
    pub rows: Range<usize>,
    pub chunk: &'a Chunk,
    /// Whether to keep the positions among the answers.
    pub keep: bool,
    pub search: &'a mut Search,
    pub answers: &'a mut Answers,
}

impl<const MATES: bool> Kernel for Count<'_, MATES> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let Self { rows, chunk, keep, search, answers } = self;
        // Twice the number of legal moves, plus one in check.
        let mut tallies = [0; CHUNK];
        let mut invalid = [0; CHUNK / 64];
        for at in vectors::<L>(rows.len()) {
            let (row, lanes) = (rows.start + at, first_lanes::<L>(rows.len() - at));
            let boards = chunk.load::<L>(at);
            let threats = Threats::new(&boards);
            let moves = Moves::all(&boards, &threats);
            let checks = boards.checks();
            (moves.count() << 1 | threats.checkers.where_set() & 1).store(&mut tallies[at..]);
            let refused = (boards.unplayable(&checks) | ambiguous(&boards, &moves)) & lanes;
            invalid[at / 64] |= refused << (at % 64);
            if keep {
                L::store_rows(boards.words(), &mut answers.positions[row..]);
            }
            if MATES {
                search.add_checks(row, lanes & !refused, &boards, &threats, &moves, &checks);
            }
        }
        if MATES {
            search.end_chunk(rows.clone());
        }
        let tallies = &tallies[..rows.len()];
        answers.legal_moves.extend(tallies.iter().map(|tally| (tally >> 1) as u16));
        answers.statuses.extend(tallies.iter().map(|&tally| match (tally < 2, tally & 1 == 1) {
            (false, false) => Status::Normal,
            (false, true) => Status::Check,
            (true, false) => Status::Stalemate,
            (true, true) => Status::Checkmate,
        }));
        for (word, bits) in invalid.into_iter().enumerate() {
            for at in each_bit(bits).map(|bit| 64 * word + bit) {
                let row = rows.start + at;
                (answers.statuses[row], answers.legal_moves[row]) = (Status::Invalid, 0);
                answers.errors.extend(why_refused(&chunk.load(at)).map(|error| (row, error)));
            }
        }
    }
}

/// A bit for each lane that can castle only if it is Chess960, when we were not told whether it is.
#[inline(always)]
pub fn ambiguous<L: Arithmetic>(boards: &Boards<L>, moves: &Moves<L>) -> u64 {
    (moves.castles & boards.notes).set_lanes()
}

/// The error of a position that is unplayable or ambiguous, unless it has one already.
#[inline(never)]
pub fn why_refused(boards: &Boards<u64>) -> Option<PositionError> {
    if boards.unplayable(&boards.checks()) == 0 {
        Some(PositionError::AmbiguousCastling)
    } else {
        boards.why_unplayable()
    }
}
