//! Forced mates, proved against every defence.
//!
//! Many positions go down the tree side by side. One good move settles a position, so its children
//! are tried in rounds, the likeliest first, and only the positions still open go on to the next.

use super::defence::Guess;
use super::frontier::queue::name_move;
use super::lists::Lists;
use super::searcher::{Generation, Searcher};
use crate::lanes::arithmetic::Row;
use crate::rules::boards::Boards;
use crate::rules::chess_move::Move;
use crate::rules::chunk::CHUNK;

/// How many of a position's children have been tried after each round but the last.
const ROUNDS: [u16; 7] = [1, 2, 3, 5, 8, 12, 20];

/// A position's shortest forced mate.
#[derive(Clone, Debug, Default)]
pub struct Mate {
    /// In moves, or 0 if there is none so short.
    pub length: u8,
    /// Every first move, sorted.
    pub keys: Vec<Move>,
}

/// How many positions to search together for a mate in so many `moves`, and whether that is work
/// enough for a thread.
fn slices(moves: u8) -> (usize, bool) {
    ([CHUNK, CHUNK, CHUNK, 64, 16, 4].get(usize::from(moves)).copied().unwrap_or(1), moves >= 3)
}

impl Searcher {
    /// For each position, its shortest mate in at most so many moves.
    pub fn mates(&mut self, positions: &[Row], most: u8) -> Vec<Mate> {
        self.in_slices(positions, slices(most), |searcher, positions, mates: &mut [Mate]| {
            for length in 1..=most {
                let open: Vec<_> = (0..positions.len()).filter(|&index| mates[index].length == 0).collect();
                for (index, key) in
                    searcher.among(positions, &open, |searcher, open| searcher.keys(open, length))
                {
                    let mate = &mut mates[open[index as usize]];
                    mate.length = length;
                    mate.keys.push(key);
                }
            }
            mates.iter_mut().for_each(|mate| mate.keys.sort_unstable());
        })
    }

    /// One whole solution of a position's `mate`: the first key, the defence that lasts longest,
    /// the first among equals, and so on.
    pub fn mate_line(&mut self, position: &Row, mate: &Mate) -> Vec<Move> {
        let Some(&key) = mate.keys.first() else { return Vec::new() };
        if mate.length == 1 {
            return vec![key];
        }
        let after = [Boards::of(position).after(key).row()];
        let longest = self.with_children(&after, false, |searcher, defences| {
            let moves = defences.origins.iter().map(|&(tag, to)| name_move(&after, tag, to).1);
            let lines = moves
                .zip(searcher.mates(&defences.positions, mate.length - 1))
                .zip(defences.positions.iter().copied());
            lines.min_by_key(|((defence, mate), _)| (!mate.length, *defence))
        });
        let Some(((defence, mate), position)) = longest else { return vec![key] };
        [key, defence].into_iter().chain(self.mate_line(&position, &mate)).collect()
    }

    /// Every move that mates in at most so many `moves`, with its position's index.
    fn keys(&mut self, positions: &[Row], moves: u8) -> Vec<(u32, Move)> {
        if moves == 1 {
            self.sieve.search(self.backend, positions);
            return self.sieve.found.clone();
        }
        self.with_children(positions, false, |searcher, children| {
            let lost = children.origins.iter().zip(searcher.are_lost(&children.positions, moves - 1));
            lost.filter(|(_, lost)| *lost).map(|(&(tag, to), _)| name_move(positions, tag, to)).collect()
        })
    }

    /// Whether the side to move mates in at most so many `moves`. Shorter mates are tried first.
    fn are_won(&mut self, positions: &[Row], moves: u8) -> Vec<bool> {
        self.in_slices(positions, slices(moves), |searcher, positions, won| {
            searcher.sieve.search(searcher.backend, positions);
            searcher.sieve.found.iter().for_each(|&(index, _)| won[index as usize] = true);
            for moves in 2..=moves {
                searcher.settle(positions, won, moves > 2, |searcher, children| {
                    searcher.are_lost(children, moves - 1)
                });
            }
        })
    }

    /// Whether the side to move is mated now, or after at most so many `moves` of the other's.
    fn are_lost(&mut self, positions: &[Row], moves: u8) -> Vec<bool> {
        let (size, worth_a_thread) = slices(moves);
        self.in_slices(
            positions,
            (if moves == 1 { 8 * size } else { size }, worth_a_thread),
            |searcher, positions, lost| {
                let (backend, mut ended) = (searcher.backend, Vec::new());
                let guess = |after: &mut _| backend.run(Guess { positions, after, ended: &mut ended });
                let mut holds = searcher.with_positions(guess, |searcher, after| searcher.hold(after, moves));
                ended.iter().for_each(|&(index, _)| holds[index] = true);
                searcher.settle(positions, &mut holds, moves > 1, |searcher, children| {
                    searcher.hold(children, moves)
                });
                lost.iter_mut().zip(holds).for_each(|(lost, holds)| *lost = !holds);
                ended.iter().for_each(|&(index, is_checkmate)| lost[index] = is_checkmate);
            },
        )
    }

    /// Whether the side that has just moved holds out for so many `moves`.
    fn hold(&mut self, positions: &[Row], moves: u8) -> Vec<bool> {
        self.are_won(positions, moves).into_iter().map(|won| !won).collect()
    }

    /// Marks as `settled` each position that has a child which passes a `test`. If that is `costly`,
    /// it pays to count the children's moves, and to try first those that have fewest.
    fn settle(
        &mut self,
        positions: &[Row],
        settled: &mut [bool],
        costly: bool,
        test: impl Fn(&mut Self, &[Row]) -> Vec<bool>,
    ) {
        let all_open: Vec<_> = (0..positions.len()).filter(|&index| !settled[index]).collect();
        for open in all_open.chunks(CHUNK) {
            self.among(positions, open, |searcher, parents| {
                searcher.with_children(parents, costly, |searcher, children| {
                    let rounds = rounds(children, parents.len());
                    for round in 0..=ROUNDS.len() {
                        let still_open = |&child: &usize| !settled[open[children.parent(child)]];
                        let tried: Vec<_> = rounds
                            .get(round)
                            .iter()
                            .map(|&child| child as usize)
                            .filter(still_open)
                            .collect();
                        for (&child, passed) in
                            tried.iter().zip(searcher.among(&children.positions, &tried, &test))
                        {
                            settled[open[children.parent(child)]] |= passed;
                        }
                    }
                })
            });
        }
    }

    /// Gives `work` the `chosen` among some positions.
    fn among<T>(
        &mut self,
        positions: &[Row],
        chosen: &[usize],
        work: impl FnOnce(&mut Self, &[Row]) -> T,
    ) -> T {
        self.with_positions(|some| some.extend(chosen.iter().map(|&index| positions[index])), work)
    }
}

/// The children to try in each round.
fn rounds(children: &Generation, parents: usize) -> Lists<u32> {
    let (mut lists, all) = (Lists::default(), 0..children.positions.len() as u32);
    if children.tallies.is_empty() {
        lists.items.extend(all);
    } else {
        lists.group(
            64,
            &children.tallies.iter().map(|&tally| u32::from(tally / 2).min(63)).zip(all).collect::<Vec<_>>(),
        );
    }
    let mut seen = vec![0; parents];
    let in_rounds = lists.items.iter().map(|&child| {
        let earlier = &mut seen[children.parent(child as usize)];
        *earlier += 1;
        (ROUNDS.iter().map(|&tried| u32::from(*earlier > tried)).sum(), child)
    });
    lists.group(ROUNDS.len() + 1, &in_rounds.collect::<Vec<_>>());
    lists
}
