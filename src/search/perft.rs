//! Counting the sequences of legal moves.

use super::frontier::AllMoves;
use super::searcher::{Searcher, Tally};
use crate::lanes::arithmetic::Row;
use crate::rules::chunk::{CHUNK, PerPosition};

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

    /// The last ply is counted, not played.
    fn count_two_plies(&mut self, parents: &[Row], counts: &mut [u64]) {
        let (backend, mut tallies, mut visited) = (self.backend, PerPosition::default(), 0);
        self.sieve.frontier.each_step::<AllMoves>(backend, parents, |children| {
            backend.run(Tally { children, tallies: &mut tallies });
            children.parents().zip(&tallies.0).for_each(|(parent, tally)| counts[parent] += tally >> 1);
            visited += children.len;
        });
        self.crew.count(visited);
    }
}
