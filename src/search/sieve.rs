//! Mates in one, by three sieves.
//!
//! 1. The frontier follows only the moves that [may mate](MayMate).
//! 2. [`Flights`] drops each child whose king is not in check or can step away.
//! 3. [`Replies`] looks for any legal reply in the few that are left.

use super::checks::MayMate;
use super::frontier::Frontier;
use super::frontier::queue::{Children, Queue, name_move};
use crate::board::attacks::{king_zone, slider_attacks};
use crate::lanes::arithmetic::{Arithmetic, Row, each_bit, first_lanes};
use crate::lanes::{Backend, Kernel};
use crate::rules::boards::Boards;
use crate::rules::chess_move::Move;
use crate::rules::chunk::{CHUNK, vectors};
use crate::rules::moves::Moves;
use crate::rules::threats::Threats;

#[derive(Default)]
pub struct Sieve {
    pub frontier: Frontier,
    /// The checks that leave the king no square.
    trapped: Queue,
    /// Each mate with its position's index, in no order.
    pub found: Vec<(u32, Move)>,
}

impl Sieve {
    /// Finds the mates of some `positions`.
    pub fn search(&mut self, backend: Backend, positions: &[Row]) {
        self.found.clear();
        for first in (0..positions.len()).step_by(CHUNK) {
            let wait_for = self.frontier.open::<MayMate>(backend, positions, first);
            self.sift(backend, positions, wait_for);
        }
    }

    /// Works off the frontier's moves, but leaves a queue that is shorter than `wait_for`.
    pub fn sift(&mut self, backend: Backend, positions: &[Row], wait_for: usize) {
        let Self { frontier: Frontier { queue, children, .. }, trapped, found } = self;
        while queue.len() >= wait_for {
            queue.step(backend, positions, children);
            backend.run(Flights { children, trapped });
        }
        while trapped.len() >= wait_for {
            trapped.step(backend, positions, children);
            backend.run(Replies { positions, children, found });
        }
    }
}

struct Flights<'a> {
    children: &'a Children,
    trapped: &'a mut Queue,
}

impl Kernel for Flights<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let Self { children, trapped } = self;
        trapped.reserve(children.len);
        for at in vectors::<L>(children.len) {
            let to = flights(&children.boards.load::<L>(at)).where_empty() & children.to.load::<L>(at);
            trapped.push(first_lanes::<L>(children.len - at), [(children.tags.load(at), to)]);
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
    children: &'a Children,
    found: &'a mut Vec<(u32, Move)>,
}

impl Kernel for Replies<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let Self { positions, children, found } = self;
        for at in vectors::<L>(children.len) {
            // Nobody castles out of check.
            let after = children.boards.load::<L>(at).flipped().without_castling();
            let replies = Moves::all(&after, &Threats::new(&after)).targets();
            for lane in each_bit(replies.zero_lanes() & first_lanes::<L>(children.len - at)) {
                found.push(name_move(positions, children.tags.0[at + lane], children.to.0[at + lane]));
            }
        }
    }
}
