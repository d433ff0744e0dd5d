//! One thread's tools for looking ahead.

use std::sync::Arc;

use super::crew::Crew;
use super::frontier::AllMoves;
use super::frontier::queue::Children;
use super::sieve::Sieve;
use crate::lanes::arithmetic::{Arithmetic, Row};
use crate::lanes::{Backend, Kernel};
use crate::rules::chunk::{PerPosition, vectors};
use crate::rules::moves::Moves;
use crate::rules::threats::Threats;

/// All the children of some positions, in no order.
#[derive(Default)]
pub struct Generation {
    pub positions: Vec<Row>,
    /// Each one's tag and target square, which name its parent and its move.
    pub origins: Vec<(u64, u64)>,
    /// Each one's [tally](Moves::tally), if they were counted.
    pub tallies: Vec<u16>,
}

impl Generation {
    #[inline]
    pub fn parent(&self, child: usize) -> usize {
        self.origins[child].0 as u32 as usize
    }
}

pub struct Searcher {
    pub(super) backend: Backend,
    pub(super) crew: Arc<Crew>,
    pub(super) sieve: Sieve,
    /// Memory to use again. Each level of a search holds one generation at most.
    spare: Vec<Generation>,
}

impl Searcher {
    pub fn new(backend: Backend, crew: Arc<Crew>) -> Self {
        Self { backend, crew, sieve: Sieve::default(), spare: Vec::new() }
    }

    /// Gives `work` the children of a few `parents`, with their tallies if they are to be `counted`.
    pub(super) fn with_children<T>(
        &mut self,
        parents: &[Row],
        counted: bool,
        work: impl FnOnce(&mut Self, &Generation) -> T,
    ) -> T {
        let (backend, mut generation) = (self.backend, self.spare.pop().unwrap_or_default());
        generation.positions.clear();
        generation.origins.clear();
        generation.tallies.clear();
        let mut tallies = PerPosition::default();
        self.sieve.frontier.each_step::<AllMoves>(backend, parents, |children| {
            backend.run(Keep { children, positions: &mut generation.positions });
            let origins = children.tags.0.into_iter().zip(children.to.0);
            generation.origins.extend(origins.take(children.len));
            if counted {
                backend.run(Tally { children, tallies: &mut tallies });
                generation.tallies.extend(tallies.0[..children.len].iter().map(|&tally| tally as u16));
            }
        });
        self.crew.count(generation.positions.len());
        let result = work(self, &generation);
        self.spare.push(generation);
        result
    }

    /// Gives `work` a list of positions that `fill` has made out of an old one, and what `fill` gives.
    pub(super) fn with_positions<F, T>(
        &mut self,
        fill: impl FnOnce(&mut Vec<Row>) -> F,
        work: impl FnOnce(&mut Self, &[Row], F) -> T,
    ) -> T {
        let mut generation = self.spare.pop().unwrap_or_default();
        let filled = fill(&mut generation.positions);
        let result = work(self, &generation.positions, filled);
        self.spare.push(generation);
        result
    }

    /// Has `work` answer the `positions` so many at a time, which bounds the memory. Idle cores help
    /// if a slice is `worth_a_thread`.
    pub(super) fn in_slices<T: Send + Default + Clone>(
        &mut self,
        positions: &[Row],
        (size, worth_a_thread): (usize, bool),
        work: impl Fn(&mut Self, &[Row], &mut [T]) + Sync,
    ) -> Vec<T> {
        let mut answers = vec![T::default(); positions.len()];
        let slices = positions.chunks(size).zip(answers.chunks_mut(size));
        let work = |searcher: &mut Self, (slice, answers)| work(searcher, slice, answers);
        if worth_a_thread {
            let (backend, crew) = (self.backend, Arc::clone(&self.crew));
            crew.share(self, || Self::new(backend, Arc::clone(&crew)), slices, work);
        } else {
            slices.for_each(|slice| work(self, slice));
        }
        answers
    }
}

/// Adds children to a list, as the side that is now to move sees them.
struct Keep<'a> {
    children: &'a Children,
    positions: &'a mut Vec<Row>,
}

impl Kernel for Keep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let (Self { children, positions }, mut rows) = (self, [Row::default(); 8]);
        let end = positions.len() + children.len;
        for at in vectors::<L>(children.len) {
            L::store_rows(children.boards.load::<L>(at).flipped().words(), &mut rows);
            positions.extend_from_slice(&rows[..L::COUNT]);
        }
        positions.truncate(end);
    }
}

/// Counts each child's moves, and plays none.
pub(super) struct Tally<'a> {
    pub children: &'a Children,
    pub tallies: &'a mut PerPosition,
}

impl Kernel for Tally<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        for at in vectors::<L>(self.children.len) {
            let boards = self.children.boards.load::<L>(at).flipped();
            let threats = Threats::new(&boards);
            self.tallies.store(at, Moves::all(&boards, &threats).tally(&threats));
        }
    }
}
