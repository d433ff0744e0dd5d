//! A guess at the best defence. Most attacks fail against it, and then no other need be tried.

use super::checks::slider_checks;
use crate::board::attacks::{JUMPS, LINES, union};
use crate::board::bitboard::RANKS;
use crate::board::piece::Piece;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, Row, each_bit};
use crate::rules::boards::Boards;
use crate::rules::chess_move::promotion_code;
use crate::rules::moves::{Moves, back, mover, with_pawns};
use crate::rules::play::MoveBits;
use crate::rules::threats::Threats;

/// Plays the guess in each of the `positions`.
pub struct Guess<'a> {
    pub positions: &'a [Row],
    /// Gets the position after each guess. Where there is no legal move, the turn just passes.
    pub after: &'a mut Vec<Row>,
    /// Gets the index of each position with no legal move, and whether it is checkmate.
    pub ended: &'a mut Vec<(usize, bool)>,
}

impl Kernel for Guess<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let (Self { positions, after, ended }, mut rows) = (self, [Row::default(); 8]);
        for at in (0..positions.len()).step_by(L::COUNT) {
            let boards = Boards::<L>::from_rows(positions, at);
            let threats = Threats::new(&boards);
            let bits = guess(&boards, &threats);
            L::store_rows(boards.play(bits).flipped().words(), &mut rows);
            after.extend_from_slice(&rows[..L::COUNT]);
            let stuck = each_bit(bits.to.zero_lanes()).filter(|lane| at + lane < positions.len());
            let in_check = threats.checkers.set_lanes();
            stuck.for_each(|lane| ended.push((at + lane, in_check >> lane & 1 == 1)));
        }
        after.truncate(positions.len());
    }
}

/// Take the queen, else check, else capture, else move the king, else anything.
#[cfg_attr(not(debug_assertions), inline(always))]
fn guess<L: Arithmetic>(boards: &Boards<L>, threats: &Threats<L>) -> MoveBits<L> {
    let (moves, checks) = (Moves::all(boards, threats), boards.checks());
    let all = moves.sets(boards);
    let lines = with_pawns(all.lines, all.promotions);
    let targets = union(lines) | union(all.jumps);

    let checking = slider_checks(boards, threats, &checks, threats.targets);
    let knight_checks = union(all.jumps) & checks.knight;
    let queens = targets & boards.all(Piece::Queen);
    let check_squares = (union(checking) | knight_checks) & queens.where_empty();
    let checks_now = check_squares.where_set();

    let mut wanted = checks_now.select(check_squares, targets);
    for better in [queens, boards.theirs(), moves.king, !threats.danger] {
        wanted = (wanted & better).where_set().select(wanted & better, wanted);
    }
    let to = wanted.lowest();

    // The last direction that leads there wins. A king's steps are among the lines.
    let mut steps_back = L::splat(0);
    eight!(way => {
        let leads_there = (checks_now.select(checking[way], lines[way]) & to).where_set();
        steps_back = leads_there.select(L::splat(back(LINES[way])), steps_back);
    });
    let by_knight = to & checks_now.select(checks.knight, to);
    eight!(way => steps_back = (all.jumps[way] & by_knight).where_set().select(L::splat(back(JUMPS[way])), steps_back));

    let from = mover(to, steps_back, boards.occupied());
    let promotes = (to & RANKS[7]).where_set() & (from & boards.pawns).where_set();
    MoveBits { from, to, promotion: promotes & promotion_code(Piece::Queen) }
}
