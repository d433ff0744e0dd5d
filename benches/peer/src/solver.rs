//! An exhaustive mate solver on cozy-chess, with the usual savings: only checks on the last move,
//! shorter mates first, moves that leave the fewest replies first, and killer refutations.

use cozy_chess::*;

use crate::cozy::{after, count, each_mate};

#[derive(Default)]
pub struct Solver {
    /// The replies that last escaped a mate in one.
    refutations: [Option<Move>; 2],
}

/// The positions after each move, those that leave the fewest moves first.
fn by_fewest_replies(board: &Board) -> Vec<(usize, Board)> {
    let mut children = Vec::with_capacity(48);
    board.generate_moves(|set| {
        children.extend(set.into_iter().map(|next| after(board, next)).map(|child| (count(&child), child)));
        false
    });
    children.sort_unstable_by_key(|child| child.0);
    children
}

impl Solver {
    /// Whether the side to move mates in at most `moves`.
    fn wins(&mut self, board: &Board, moves: usize) -> bool {
        match moves {
            1 => {
                let mut found = false;
                each_mate(board, |_| {
                    found = true;
                    true
                });
                found
            }
            _ if self.wins(board, moves - 1) => true,
            2 => board.generate_moves(|set| set.into_iter().any(|next| self.loses(&after(board, next), 1))),
            _ => by_fewest_replies(board).iter().any(|(_, child)| self.loses(child, moves - 1)),
        }
    }

    /// Whether the side to move is mated now, or after at most `moves` of the other's, which is 1 or more.
    fn loses(&mut self, board: &Board, moves: usize) -> bool {
        if moves > 1 {
            let replies = by_fewest_replies(board);
            let in_check = !board.checkers().is_empty();
            return (in_check || !replies.is_empty())
                && replies.iter().all(|(_, child)| self.wins(child, moves));
        }
        let killers = self.refutations;
        let mut can_move = false;
        for killer in killers.into_iter().flatten().filter(|&killer| board.is_legal(killer)) {
            can_move = true;
            if !self.wins(&after(board, killer), moves) {
                return false;
            }
        }
        let (us, theirs) = (board.side_to_move(), board.colors(!board.side_to_move()));
        let king = board.king(us).bitboard();
        for (movers, targets) in [(BitBoard::FULL, theirs), (king, !theirs), (!king, !theirs)] {
            let refuted = board.generate_moves_for(movers, |mut set| {
                set.to &= targets;
                set.into_iter().filter(|&reply| !killers.contains(&Some(reply))).any(|reply| {
                    can_move = true;
                    let holds = !self.wins(&after(board, reply), moves);
                    if holds {
                        self.refutations = [Some(reply), killers[0]];
                    }
                    holds
                })
            });
            if refuted {
                return false;
            }
        }
        can_move || !board.checkers().is_empty()
    }

    /// The length of the shortest mate of at most `most` moves, and every move that starts one.
    pub fn solve(&mut self, board: &Board, most: usize) -> Option<(usize, Vec<Move>)> {
        (1..=most).find_map(|moves| {
            let mut keys = Vec::new();
            if moves == 1 {
                each_mate(board, |mate| {
                    keys.push(mate);
                    false
                });
            } else {
                board.generate_moves(|set| {
                    keys.extend(set.into_iter().filter(|&key| self.loses(&after(board, key), moves - 1)));
                    false
                });
            }
            (!keys.is_empty()).then_some((moves, keys))
        })
    }
}
