//! Counting the sequences of legal moves.

use super::frontier::Frontier;
use super::idle::idle_moves;
use super::searcher::{Searcher, Tally};
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, Row, first_lanes};
use crate::rules::boards::{BACK_RANKS, Boards};
use crate::rules::chunk::{CHUNK, PerPosition, vectors};
use crate::rules::moves::{MoveSets, Moves};
use crate::rules::threats::Threats;

impl Searcher {
    /// For each position, how many sequences of `depth` moves there are.
    pub fn perft(&mut self, positions: &[Row], depth: u8) -> Vec<u64> {
        // A slice is a few milliseconds of work at least, and its children fit the cache.
        let size = match depth {
            ..=3 => CHUNK,
            4 => 4,
            _ => 1,
        };
        self.in_slices(positions, (size, depth >= 3), |searcher, parents, counts| match depth {
            0 => counts.fill(1),
            2 => searcher.count_two_plies(parents, counts),
            _ => searcher.with_children(parents, false, |searcher, children| {
                for (child, count) in searcher.perft(&children.positions, depth - 1).into_iter().enumerate() {
                    counts[children.parent(child)] += count;
                }
            }),
        })
    }

    /// The last ply is counted, not played, and so is the last but one where it is idle.
    fn count_two_plies(&mut self, parents: &[Row], counts: &mut [u64]) {
        let (backend, frontier, mut tallies) =
            (self.backend, &mut self.sieve.frontier, PerPosition::default());
        backend.run(OpenUnlessIdle { frontier, parents, counts: &mut tallies });
        counts.copy_from_slice(&tallies.0[..parents.len()]);
        let mut visited = 0;
        while frontier.queue.len() > 0 {
            frontier.queue.step(backend, parents, &mut frontier.children);
            backend.run(Tally { children: &frontier.children, tallies: &mut tallies });
            frontier
                .children
                .parents()
                .zip(&tallies.0)
                .for_each(|(parent, tally)| counts[parent] += tally >> 1);
            visited += frontier.children.len;
        }
        self.crew.count(visited);
    }
}

/// Queues the moves of a chunk of `parents`, but for the idle ones, whose replies it `counts`.
struct OpenUnlessIdle<'a> {
    frontier: &'a mut Frontier,
    parents: &'a [Row],
    counts: &'a mut PerPosition,
}

impl Kernel for OpenUnlessIdle<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let (Self { frontier, parents, counts }, mut replies) = (self, PerPosition::default());
        for at in vectors::<L>(parents.len()) {
            let boards = Boards::<L>::from_rows(parents, at);
            let threats = Threats::new(&boards);
            let (all, idle) = (Moves::all(&boards, &threats).sets(&boards), idle_moves(&boards, &threats));
            let spared = idle.sets(&boards);
            let (lines, jumps) = (
                eight!(way => all.lines[way] ^ spared.lines[way]),
                eight!(way => all.jumps[way] ^ spared.jumps[way]),
            );
            frontier.add(at, first_lanes::<L>(parents.len() - at), &MoveSets { lines, jumps, ..all });
            counts.store(at, idle.count());

            let passed = Boards { rights: boards.rights & BACK_RANKS, ..boards }.flipped();
            replies.store(at, Moves::all(&passed, &Threats::new(&passed)).count());
        }
        frontier.end_chunk::<L>(0..parents.len());
        counts.0.iter_mut().zip(replies.0).for_each(|(count, replies)| *count *= replies);
    }
}
