//! The legal moves that may give check.

use super::frontier::Choice;
use crate::board::attacks::{LINES, union};
use crate::board::bitboard::RANKS;
use crate::lanes::arithmetic::Arithmetic;
use crate::rules::boards::{Boards, Checks};
use crate::rules::moves::{MoveSets, Moves, free_rays, with_pawns};
use crate::rules::sight::Lines;
use crate::rules::threats::Threats;

/// Every move that mates, and some that do not.
pub struct MayMate;

impl Choice for MayMate {
    #[inline(always)]
    fn choose<L: Arithmetic>(boards: &Boards<L>, threats: &Threats<L>, moves: &Moves<L>) -> MoveSets<L> {
        may_mate(boards, threats, moves, &boards.checks())
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn may_mate<L: Arithmetic>(
    boards: &Boards<L>,
    threats: &Threats<L>,
    moves: &Moves<L>,
    checks: &Checks<L>,
) -> MoveSets<L> {
    let lines = Lines::through(boards.their_king());
    let in_line =
        boards.straight & (lines.file | lines.rank) | boards.diagonal & (lines.rising | lines.falling);
    let in_line = in_line & boards.ours;

    // With no slider in line with their king, no move pins a piece or gives double check. A
    // checker that one of their pieces attacks is then simply taken.
    let useful = !(threats.guarded & in_line.where_empty());
    let slides = slider_checks(boards, threats, checks, threats.targets & useful);

    // En passant may uncover a check in ways of its own, so it is always tried.
    let pawn_checks = checks.pawn & useful & !RANKS[7] | boards.rights & RANKS[5];
    let mut by_line = with_pawns(slides, eight!(way => moves.pawns[way] & pawn_checks; 0 1 2));
    let mut jumps = eight!(jump => moves.jumps[jump] & checks.knight & useful);

    // A piece that alone stands between our slider and their king checks wherever it goes. A
    // pinned slider's rays are not at hand, so with one in line, any piece in the king's view may.
    let rays = free_rays(boards, threats, L::splat(u64::MAX));
    let hidden = (in_line & !threats.unpinned).where_set() & (checks.straight | checks.diagonal);
    let screens = boards.ours & (union(eight!(line => checks.rays[line] & rays[line ^ 1])) | hidden);
    if screens.any() {
        let uncover = Moves::of(boards, threats, screens);
        let lines = with_pawns(uncover.slides, eight!(way => uncover.pawns[way] & !RANKS[7]; 0 1 2));
        by_line =
            eight!(line => by_line[line] | lines[line] | LINES[line].of(boards.our_king()) & uncover.king);
        jumps = eight!(jump => jumps[jump] | uncover.jumps[jump]);
    }

    // Promotions and castling are rare enough to try them all.
    moves.with_rare_moves(boards, by_line, jumps)
}

/// For each of the lines, the `targets` where a slider goes that way and checks. Any slider checks
/// along its own kind of line, and a queen along either.
#[inline(always)]
pub fn slider_checks<L: Arithmetic>(
    boards: &Boards<L>,
    threats: &Threats<L>,
    checks: &Checks<L>,
    targets: L,
) -> [L; 8] {
    let (straight, diagonal) = (checks.straight & targets, checks.diagonal & targets);
    let rays = free_rays(boards, threats, L::splat(u64::MAX));
    let queens = free_rays(boards, threats, boards.straight & boards.diagonal);
    eight!(line => match line {
        ..4 => rays[line] & straight | queens[line] & diagonal,
        _ => rays[line] & diagonal | queens[line] & straight,
    })
}
