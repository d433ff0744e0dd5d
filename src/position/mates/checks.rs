//! The first sieve: the legal moves that may give check.

use super::Search;
use super::queue::tag;
use crate::board::attacks::{EAST, LINES, WEST, union};
use crate::board::bitboard::{FILES, RANKS};
use crate::lanes::arithmetic::Arithmetic;
use crate::position::boards::{Boards, Checks};
use crate::position::chunk::CHUNK;
use crate::position::rules::moves::{Moves, PAWN_LINES, free_rays, with_pawns};
use crate::position::rules::play::{BISHOP, KNIGHT, QUEEN, ROOK};
use crate::position::rules::threats::Threats;

impl Search {
    /// Queues the moves of the positions from `row` on whose bits are set in `lanes`.
    #[inline(always)]
    pub fn add_checks<L: Arithmetic>(
        &mut self,
        row: usize,
        lanes: u64,
        boards: &Boards<L>,
        threats: &Threats<L>,
        moves: &Moves<L>,
        checks: &Checks<L>,
    ) {
        let (straight, diagonal) = lines_through(boards.their_king());
        let in_line = boards.ours & (boards.straight & straight | boards.diagonal & diagonal);

        // With no slider in line with their king, no move pins a piece or gives double check. A
        // checker that one of their pieces attacks is then simply taken.
        let useful = !(threats.guarded & in_line.where_empty());
        let (straight, diagonal) =
            (checks.straight & threats.targets & useful, checks.diagonal & threats.targets & useful);

        // Any slider checks along its own kind of line, and a queen along either. En passant may
        // uncover a check in ways of its own, so it is always tried.
        let rays = free_rays(boards, threats, L::splat(u64::MAX));
        let queens = free_rays(boards, threats, boards.straight & boards.diagonal);
        let direct = eight!(line => match line {
            ..4 => rays[line] & straight | queens[line] & diagonal,
            _ => rays[line] & diagonal | queens[line] & straight,
        });
        let pawn_checks = checks.pawn & useful | boards.rights & RANKS[5];
        let mut by_line = with_pawns(direct, eight!(way => moves.pawns[way] & pawn_checks; 0 1 2));
        let mut jumps = eight!(jump => moves.jumps[jump] & checks.knight & useful);

        // A piece that alone stands between our slider and their king checks wherever it goes. A
        // pinned slider's rays are not at hand, so with one in line, any piece in the king's view may.
        let hidden = (in_line & !threats.unpinned).where_set() & (checks.straight | checks.diagonal);
        let screens = boards.ours & (union(eight!(line => checks.rays[line] & rays[line ^ 1])) | hidden);
        if screens.any() {
            let uncover = Moves::of(boards, threats, screens);
            let lines = with_pawns(uncover.slides, eight!(way => uncover.pawns[way] & !RANKS[7]; 0 1 2));
            by_line = eight!(line => by_line[line] | lines[line] | LINES[line].of(boards.our_king()) & uncover.king);
            jumps = eight!(jump => jumps[jump] | uncover.jumps[jump]);
        }

        self.sets.store(row % CHUNK, lanes, by_line, jumps);

        let queue = &mut self.checks;
        let rows = L::load(&eight!(lane => lane as u64)).plus(L::splat(row as u64));
        // Promotions and castling are rare enough to try them all.
        if ((moves.pawns[0] | moves.pawns[1] | moves.pawns[2]) & RANKS[7]).any() {
            queue.reserve(3 * 4 * L::COUNT);
            for (line, targets) in PAWN_LINES.into_iter().zip(moves.pawns) {
                let pieces = [KNIGHT, BISHOP, ROOK, QUEEN];
                queue.push(
                    lanes,
                    eight!(piece => (rows | tag(LINES[line], pieces[piece]), targets & RANKS[7]); 0 1 2 3),
                );
            }
        }
        if moves.castles.any() {
            queue.reserve(2 * L::COUNT);
            let west = boards.our_king().below_lowest();
            queue.push(
                lanes,
                [(rows | tag(WEST, 0), moves.castles & west), (rows | tag(EAST, 0), moves.castles & !west)],
            );
        }
    }
}

/// The straight lines and the diagonals through a `square`, whatever stands on them.
#[inline(always)]
fn lines_through<L: Arithmetic>(square: L) -> (L, L) {
    let index = square.below_lowest().count_bits();
    let (file, rank_bits) = (index & 7, index & 0x38);
    let straight = L::splat(FILES[0]).shift_left_by(file) | L::splat(RANKS[0]).shift_left_by(rank_bits);
    let rising = raised(0x8040_2010_0804_0201, rank_bits.minus(file << 3));
    (straight, rising | raised(0x0102_0408_1020_4080, rank_bits.minus((file ^ 7) << 3)))
}

/// `squares` moved up by so many bits, or down if the count is negative.
#[inline(always)]
fn raised<L: Arithmetic>(squares: u64, bits: L) -> L {
    L::splat(squares).shift_left_by(bits) | L::splat(squares).shift_right_by(L::splat(0).minus(bits))
}
