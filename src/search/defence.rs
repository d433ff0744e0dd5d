//! A guess at the best defence. Most attacks fail against it, and then no other need be tried.

use super::checks::slider_checks;
use crate::board::attacks::{JUMPS, LINES, union};
use crate::board::bitboard::RANKS;
use crate::board::piece::Piece;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, Row};
use crate::rules::boards::Boards;
use crate::rules::chess_move::promotion_code;
use crate::rules::moves::{Moves, back, mover, with_pawns};
use crate::rules::play::MoveBits;
use crate::rules::threats::Threats;

/// Check, else take the queen, else capture, else move the king, else anything. After a check the
/// attacker has few moves, so the search below it is small.
#[cfg_attr(not(debug_assertions), inline(always))]
fn guess<L: Arithmetic>(boards: &Boards<L>) -> MoveBits<L> {
    let (threats, checks) = (Threats::new(boards), boards.checks());
    let moves = Moves::all(boards, &threats);
    let all = moves.sets(boards);
    let lines = with_pawns(all.lines, all.promotions);

    let checking = slider_checks(boards, &threats, &checks, threats.targets);
    let check_squares = union(checking) | union(all.jumps) & checks.knight;
    let checks_now = check_squares.where_set();
    let mut wanted = checks_now.select(check_squares, union(lines) | union(all.jumps));
    for better in [boards.all(Piece::Queen), boards.theirs(), moves.king, !threats.danger] {
        wanted = (wanted & better).where_set().select(wanted & better, wanted);
    }
    let to = wanted.lowest();

    // The last direction that leads there wins. A king's steps are among the lines.
    let (mut steps_back, by_knight) = (L::splat(0), to & checks_now.select(checks.knight, to));
    eight!(way => {
        let leads_there = (checks_now.select(checking[way], lines[way]) & to).where_set();
        steps_back = leads_there.select(L::splat(back(LINES[way])), steps_back);
    });
    eight!(way => {
        let leads_there = (all.jumps[way] & by_knight).where_set();
        steps_back = leads_there.select(L::splat(back(JUMPS[way])), steps_back);
    });

    let from = mover(to, steps_back, boards.occupied());
    let promotes = (to & RANKS[7]).where_set() & (from & boards.pawns).where_set();
    MoveBits { from, to, promotion: promotes & promotion_code(Piece::Queen) }
}

/// Plays the guess in each of the `positions`, and gives the indices of those that have a move.
pub struct Guess<'a> {
    pub positions: &'a [Row],
    /// Gets the position after each guess.
    pub after: &'a mut Vec<Row>,
}

impl Kernel for Guess<'_> {
    type Output = Vec<u32>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Vec<u32> {
        let (Self { positions, after }, mut rows) = (self, [Row::default(); 8]);
        let (mut played, mut count) = (vec![0; positions.len()], 0);
        if after.len() < positions.len() {
            after.resize(positions.len(), Row::default());
        }
        for at in (0..positions.len()).step_by(L::COUNT) {
            let boards = Boards::<L>::from_rows(positions, at);
            let bits = guess(&boards);
            let legal = bits.to.set_lanes();
            L::store_rows(boards.play(bits).flipped().words(), &mut rows);
            for (lane, row) in rows[..L::COUNT.min(positions.len() - at)].iter().enumerate() {
                (after[count], played[count]) = (*row, (at + lane) as u32);
                count += (legal >> lane & 1) as usize;
            }
        }
        after.truncate(count);
        played.truncate(count);
        played
    }
}
