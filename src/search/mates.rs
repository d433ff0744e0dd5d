//! Forced mates, proved against every defence.
//!
//! Many positions go down the tree side by side. One good move settles a position, so its children
//! are tried in rounds, the likeliest first, and only the positions still open go on to the next.

use super::defence::Guess;
use super::frontier::queue::name_move;
use super::lists::{Lists, keep};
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
    ([0, 8 * CHUNK, CHUNK, 64, 16, 4].get(usize::from(moves)).copied().unwrap_or(1), moves >= 3)
}

impl Searcher {
    /// For each position, its shortest mate in at most so many moves.
    pub fn mates(&mut self, positions: &[Row], most: u8) -> Vec<Mate> {
        self.in_slices(positions, slices(most.max(2)), |searcher, positions, mates: &mut [Mate]| {
            // A lone king never mates, and endgame files are full of them.
            let is_alone = |position| Boards::of(position).ours.count_ones() == 1;
            for length in 1..=most {
                let open =
                    unsettled(mates.iter().zip(positions).map(|(mate, it)| mate.length > 0 || is_alone(it)));
                for (index, key) in
                    searcher.among(positions, &open, |searcher, open| searcher.keys(open, length))
                {
                    let mate = &mut mates[open[index as usize] as usize];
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
            for moves in 1..=moves.min(2) {
                // So near the end, ordering the moves costs more than trying them all.
                let open = unsettled(won.iter().copied());
                let keys = searcher.among(positions, &open, |searcher, open| searcher.keys(open, moves));
                keys.iter().for_each(|&(index, _)| won[open[index as usize] as usize] = true);
            }
            for moves in 3..=moves {
                searcher.settle(positions, won, |searcher, children| searcher.are_lost(children, moves - 1));
            }
        })
    }

    /// Whether the side to move is mated now, or after at most so many `moves` of the other's.
    fn are_lost(&mut self, positions: &[Row], moves: u8) -> Vec<bool> {
        self.in_slices(positions, slices(moves), |searcher, positions, lost| {
            let mut holds = vec![false; positions.len()];
            // Higher up, the defence that leaves fewest moves repays the search for it.
            if moves <= 2 {
                let backend = searcher.backend;
                searcher.with_positions(
                    |after| backend.run(Guess { positions, after }),
                    |searcher, after, guessed| {
                        guessed
                            .into_iter()
                            .zip(searcher.hold(after, moves))
                            .for_each(|(index, held)| holds[index as usize] = held);
                    },
                );
            }
            let can_move =
                searcher.settle(positions, &mut holds, |searcher, children| searcher.hold(children, moves));
            for (index, (lost, holds)) in lost.iter_mut().zip(holds).enumerate() {
                *lost = !holds && (can_move[index] || Boards::of(&positions[index]).checkers() != 0);
            }
        })
    }

    /// Whether the side that has just moved holds out for so many `moves`.
    fn hold(&mut self, positions: &[Row], moves: u8) -> Vec<bool> {
        self.are_won(positions, moves).into_iter().map(|won| !won).collect()
    }

    /// Marks as `settled` each position that has a child which passes a `test`. Children with fewer
    /// moves are tried first. Gives whether each position that was open has any child.
    fn settle(
        &mut self,
        positions: &[Row],
        settled: &mut [bool],
        test: impl Fn(&mut Self, &[Row]) -> Vec<bool>,
    ) -> Vec<bool> {
        let mut can_move = vec![false; positions.len()];
        for open in unsettled(settled.iter().copied()).chunks(CHUNK) {
            self.among(positions, open, |searcher, parents| {
                searcher.with_children(parents, true, |searcher, children| {
                    let (rounds, parent) = (rounds(children, parents.len()), |child: u32| {
                        open[children.parent(child as usize)] as usize
                    });
                    rounds.get(0).iter().for_each(|&child| can_move[parent(child)] = true);
                    for round in 0..=ROUNDS.len() {
                        let mut tried = rounds.get(round).to_vec();
                        keep(&mut tried, |_, child| !settled[parent(child as u32)]);
                        if tried.is_empty() {
                            break;
                        }
                        for (&child, passed) in
                            tried.iter().zip(searcher.among(&children.positions, &tried, &test))
                        {
                            settled[parent(child)] |= passed;
                        }
                    }
                })
            });
        }
        can_move
    }

    /// Gives `work` the `chosen` among some positions.
    fn among<T>(
        &mut self,
        positions: &[Row],
        chosen: &[u32],
        work: impl FnOnce(&mut Self, &[Row]) -> T,
    ) -> T {
        if chosen.len() == positions.len() && chosen.is_sorted() {
            return work(self, positions);
        }
        let gather = |some: &mut Vec<Row>| {
            some.clear();
            some.extend(chosen.iter().map(|&index| positions[index as usize]));
        };
        self.with_positions(gather, |searcher, some, ()| work(searcher, some))
    }
}

/// The indices of the positions that are not `settled`.
fn unsettled(mut settled: impl ExactSizeIterator<Item = bool>) -> Vec<u32> {
    let mut open = Vec::from_iter(0..settled.len() as u32);
    keep(&mut open, |_, _| settled.next() == Some(false));
    open
}

/// The children to try in each round.
fn rounds(children: &Generation, parents: usize) -> Lists<u32> {
    let (mut lists, mut seen) = (Lists::default(), vec![0; parents]);
    lists.group(
        64,
        &Vec::from_iter(children.tallies.iter().map(|&tally| u32::from(tally / 2).min(63)).zip(0..)),
    );
    let in_rounds = lists.items.iter().map(|&child| {
        let earlier = &mut seen[children.parent(child as usize)];
        *earlier += 1;
        (ROUNDS.iter().map(|&tried| u32::from(*earlier > tried)).sum(), child)
    });
    lists.group(ROUNDS.len() + 1, &Vec::from_iter(in_rounds));
    lists
}
