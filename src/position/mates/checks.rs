//! The first sieve: the legal moves that may give check.

use super::Search;
use super::queue::tag;
use crate::board::attacks::{EAST, JUMPS, LINES, WEST, rays, union};
use crate::board::bitboard::RANKS;
use crate::lanes::words::Words;
use crate::position::boards::{Boards, Checks};
use crate::position::rules::moves::{Moves, PAWN_LINES, slides, with_pawns};
use crate::position::rules::play::{BISHOP, KNIGHT, QUEEN, ROOK};
use crate::position::rules::threats::Threats;

/// An entry for each line and jump, each promotion, and each side to castle on.
const MOST_ENTRIES: usize = 8 + 8 + 3 * 4 + 2;

impl Search {
    /// Queues the moves of the positions from `row` on whose bits are set in `lanes`.
    #[inline(always)]
    pub fn add_checks<L: Words>(
        &mut self,
        row: usize,
        lanes: u64,
        boards: &Boards<L>,
        threats: &Threats<L>,
        moves: &Moves<L>,
        checks: &Checks<L>,
    ) {
        // Any slider checks along its own kind of line, and a queen along either. En passant may
        // uncover a check in ways of its own, so it is always tried.
        let any_line = checks.straight | checks.diagonal;
        let queens = slides(boards, threats, boards.straight & boards.diagonal);
        let direct = eight!(line => {
            moves.slides[line] & if line < 4 { checks.straight } else { checks.diagonal } | queens[line] & any_line
        });
        let pawn_checks = checks.pawn | boards.rights & RANKS[5];
        let mut by_line = with_pawns(direct, eight!(way => moves.pawns[way] & pawn_checks; 0 1 2));
        let mut jumps = eight!(jump => moves.jumps[jump] & checks.knight);

        let screens = screens(boards, checks);
        if screens.any() {
            let uncover = Moves::of(boards, threats, screens);
            let lines = with_pawns(uncover.slides, eight!(way => uncover.pawns[way] & !RANKS[7]; 0 1 2));
            by_line = eight!(line => by_line[line] | lines[line] | LINES[line].of(boards.our_king()) & uncover.king);
            jumps = eight!(jump => jumps[jump] | uncover.jumps[jump]);
        }

        self.checks.reserve(MOST_ENTRIES * L::COUNT);
        let rows = L::load(&eight!(lane => lane as u64)).plus(L::splat(row as u64));
        eight!(line => self.add(lanes, rows | tag(LINES[line], 0), by_line[line]));
        eight!(jump => self.add(lanes, rows | tag(JUMPS[jump], 0), jumps[jump]));

        // Promotions and castling are rare enough to try them all.
        if ((moves.pawns[0] | moves.pawns[1] | moves.pawns[2]) & RANKS[7]).any() {
            for (line, targets) in PAWN_LINES.into_iter().zip(moves.pawns) {
                for piece in [KNIGHT, BISHOP, ROOK, QUEEN] {
                    self.add(lanes, rows | tag(LINES[line], piece), targets & RANKS[7]);
                }
            }
        }
        if moves.castles.any() {
            let west_of_the_king = boards.our_king().below_lowest();
            self.add(lanes, rows | tag(WEST, 0), moves.castles & west_of_the_king);
            self.add(lanes, rows | tag(EAST, 0), moves.castles & !west_of_the_king);
        }
    }

    #[inline(always)]
    fn add<L: Words>(&mut self, lanes: u64, tags: L, targets: L) {
        self.checks.push(lanes & targets.set_lanes(), tags, targets);
    }
}

/// Our pieces that alone stand between one of our sliders and their king.
#[inline(always)]
fn screens<L: Words>(boards: &Boards<L>, checks: &Checks<L>) -> L {
    let our_rays = rays(boards.straight & boards.ours, boards.diagonal & boards.ours, !boards.occupied());
    boards.ours & union(eight!(line => checks.rays[line] & our_rays[line ^ 1]))
}
