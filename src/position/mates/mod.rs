//! Mates in one, by three sieves.
//!
//! 1. [`checks`] keeps the legal moves that may give check.
//! 2. [`Flights`] plays each, and drops it if the king is not in check or can step away.
//! 3. [`Replies`] plays the few that are left, and looks for any legal reply.
//!
//! Between the sieves the moves are packed into queues, so that no lane idles.

mod checks;
mod queue;
mod sets;

use std::ops::Range;

use crate::board::attacks::{king_zone, slider_attacks};
use crate::lanes::arithmetic::{Arithmetic, Row, each_bit, first_lanes};
use crate::lanes::{Backend, Kernel};
use crate::position::answers::Answers;
use crate::position::boards::Boards;
use crate::position::chunk::{CHUNK, Chunk, vectors};
use crate::position::notation::Move;
use crate::position::rules::moves::Moves;
use crate::position::rules::threats::Threats;
use queue::Queue;
use sets::Sets;

/// Shorter queues wait for the next chunk's moves to fill their vectors.
const WORTH_A_PASS: usize = 64;

#[derive(Default)]
pub struct Search {
    sets: Box<Sets>,
    checks: Queue,
    played: Box<Chunk>,
    /// The checks that leave the king no square.
    trapped: Queue,
    /// Each mate with its row, in no order.
    found: Vec<(u32, Move)>,
}

impl Search {
    /// Queues the checks that were added for a chunk's `rows`.
    #[inline(always)]
    pub fn end_chunk(&mut self, rows: Range<usize>) {
        self.sets.drain_into(&mut self.checks, rows);
    }

    pub fn sieve(&mut self, backend: Backend, positions: &[Row]) {
        self.sieve_down_to(WORTH_A_PASS, backend, positions);
    }

    /// Sieves what is left, and sorts the mates into `answers`.
    pub fn finish(&mut self, backend: Backend, answers: &mut Answers) {
        self.sieve_down_to(1, backend, &answers.positions);
        let Answers { mate_starts: starts, mates, statuses, .. } = answers;

        // A counting sort by row: first where each row's mates end, then back to where they start.
        starts.clear();
        starts.resize(statuses.len() + 1, 0);
        self.found.iter().for_each(|&(row, _)| starts[row as usize] += 1);
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        mates.resize(self.found.len() + 1, Move::NONE);
        for &(row, mate) in &self.found {
            starts[row as usize] -= 1;
            mates[starts[row as usize] as usize] = mate;
        }
        for (row, mate) in self.found.drain(..) {
            // The row's first mate sorts them, once.
            let of_row = &mut mates[starts[row as usize] as usize..starts[row as usize + 1] as usize];
            if of_row.len() > 1 && of_row[0] == mate {
                of_row.sort_unstable();
            }
        }
    }

    fn sieve_down_to(&mut self, length: usize, backend: Backend, positions: &[Row]) {
        while self.checks.len() >= length {
            backend.run(Flights {
                positions,
                checks: &mut self.checks,
                played: &mut self.played,
                trapped: &mut self.trapped,
            });
        }
        if self.trapped.len() >= length {
            backend.run(Replies { positions, trapped: &mut self.trapped, found: &mut self.found });
        }
    }
}

/// Tries one move of each entry. An entry with more stays in the queue.
struct Flights<'a> {
    positions: &'a [Row],
    checks: &'a mut Queue,
    played: &'a mut Chunk,
    trapped: &'a mut Queue,
}

impl Kernel for Flights<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let count = self.checks.restart();
        self.trapped.reserve(count);
        // One loop for both steps would be a chain too long for the processor to overlap its turns.
        for first in (0..count).step_by(CHUNK) {
            for at in vectors::<L>(count - first) {
                let next = self.checks.load::<L>(first + at, count, self.positions);
                self.checks.push(next.lanes, [(next.tags, next.targets.without_lowest())]);
                let after = next.boards.play(next.from, next.to, next.promotion);
                // The last two words are not needed for attacks, so they carry the entry.
                self.played.store(at, &Boards { rights: next.to, notes: next.tags, ..after });
            }
            for at in vectors::<L>(count - first) {
                let after = self.played.load::<L>(at);
                let trapped = flights(&after).where_empty() & after.rights;
                self.trapped.push(first_lanes::<L>(count - first - at), [(after.notes, trapped)]);
            }
        }
    }
}

/// The squares where their king is safe, its own included.
#[inline(always)]
fn flights<L: Arithmetic>(boards: &Boards<L>) -> L {
    // The king cannot hide behind itself, so it is lifted off the board.
    let (king, ours) = (boards.their_king(), boards.ours);
    let empty = !boards.occupied() | king;
    let attacked =
        slider_attacks(boards.straight & ours, boards.diagonal & ours, empty) | boards.our_short_attacks();
    king_zone(king) & (empty | ours) & !attacked
}

struct Replies<'a> {
    positions: &'a [Row],
    trapped: &'a mut Queue,
    found: &'a mut Vec<(u32, Move)>,
}

impl Kernel for Replies<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let count = self.trapped.restart();
        for at in (0..count).step_by(L::COUNT) {
            let next = self.trapped.load::<L>(at, count, self.positions);
            // Nobody castles out of check.
            let after = next.boards.play(next.from, next.to, next.promotion).flipped().without_castling();
            let replies = Moves::all(&after, &Threats::new(&after)).targets();
            let [rows, from, to, promotions] =
                eight!(at => [next.tags, next.from, next.to, next.promotion][at].to_array(); 0 1 2 3);
            for lane in each_bit(replies.zero_lanes() & next.lanes) {
                let row = rows[lane] as u32;
                let position = Boards::from_words(self.positions[row as usize].0);
                self.found.push((row, position.name_move(from[lane], to[lane], promotions[lane])));
            }
        }
    }
}
