//! One step down the tree: positions in, their children out, each with its parent's index.
//!
//! ```text
//! parents ──► a set of targets ──► queue: the sets ──► a move from ──► children,
//!             for each direction   that have any       each entry      a chunk at a time
//! ```
//!
//! Positions have few moves or many, but the queue packs them side by side, so no lane idles.

pub mod queue;
mod sets;

use std::marker::PhantomData;
use std::ops::Range;

use crate::board::attacks::LINES;
use crate::lanes::arithmetic::{Arithmetic, Row, first_lanes};
use crate::lanes::{Backend, Kernel};
use crate::rules::boards::{Boards, PAWN_LINES};
use crate::rules::chess_move::PROMOTIONS;
use crate::rules::chunk::{CHUNK, numbered, vectors};
use crate::rules::moves::{MoveSets, Moves};
use crate::rules::threats::Threats;
use queue::{Children, Queue, tag};
use sets::Sets;

/// Which of a position's legal moves to follow.
pub trait Choice {
    /// Must be `#[inline(always)]`.
    fn choose<L: Arithmetic>(boards: &Boards<L>, threats: &Threats<L>, moves: &Moves<L>) -> MoveSets<L>;
}

pub struct AllMoves;

impl Choice for AllMoves {
    #[inline(always)]
    fn choose<L: Arithmetic>(boards: &Boards<L>, _: &Threats<L>, moves: &Moves<L>) -> MoveSets<L> {
        moves.sets(boards)
    }
}

#[derive(Default)]
pub struct Frontier {
    sets: Box<Sets>,
    pub queue: Queue,
    pub children: Box<Children>,
}

impl Frontier {
    /// Gives `visit` the children of the `parents` by the chosen moves, in no order.
    pub fn each_step<C: Choice>(
        &mut self,
        backend: Backend,
        parents: &[Row],
        mut visit: impl FnMut(&Children),
    ) {
        for first in (0..parents.len()).step_by(CHUNK) {
            let wait_for = self.open::<C>(backend, parents, first);
            while self.queue.len() >= wait_for {
                self.queue.step(backend, parents, &mut self.children);
                visit(&self.children);
            }
        }
    }

    /// Queues the chosen moves of a chunk of `parents` from the `first` on. Gives how long the
    /// queue must be to be worth a step: a short one can wait for the next chunk, if there is one.
    pub fn open<C: Choice>(&mut self, backend: Backend, parents: &[Row], first: usize) -> usize {
        backend.run(Open::<C> { frontier: self, parents, first, choice: PhantomData });
        if first + CHUNK < parents.len() { CHUNK } else { 1 }
    }

    /// Adds `moves` of the parents from the `first` on whose bits are set in `lanes`.
    #[inline(always)]
    pub fn add<L: Arithmetic>(&mut self, first: usize, lanes: u64, moves: &MoveSets<L>) {
        self.sets.store(first % CHUNK, lanes, moves.lines, moves.jumps);
        if (moves.promotions[0] | moves.promotions[1] | moves.promotions[2]).any() {
            self.queue.reserve(PAWN_LINES.len() * PROMOTIONS.len() * L::COUNT);
            let parents = numbered::<L>(first);
            for (line, targets) in PAWN_LINES.into_iter().zip(moves.promotions) {
                self.queue
                    .push(lanes, eight!(code => (parents | tag(LINES[line], code as u64), targets); 1 2 3 4));
            }
        }
    }

    /// Queues the moves that were added for a chunk of `parents`.
    #[inline(always)]
    pub fn end_chunk<L: Arithmetic>(&mut self, parents: Range<usize>) {
        self.sets.drain_into::<L>(&mut self.queue, parents);
    }
}

struct Open<'a, C> {
    frontier: &'a mut Frontier,
    parents: &'a [Row],
    first: usize,
    choice: PhantomData<C>,
}

impl<C: Choice> Kernel for Open<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let Self { frontier, parents, first, .. } = self;
        let end = parents.len().min(first + CHUNK);
        for at in vectors::<L>(end - first).map(|at| first + at) {
            let boards = Boards::<L>::from_rows(parents, at);
            let threats = Threats::new(&boards);
            let chosen = C::choose(&boards, &threats, &Moves::all(&boards, &threats));
            frontier.add(at, first_lanes::<L>(end - at), &chosen);
        }
        frontier.end_chunk::<L>(first..end);
    }
}
