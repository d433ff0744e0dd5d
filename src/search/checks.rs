//! The legal moves that may give check.

use super::frontier::Choice;
use crate::board::attacks::{LINES, union};
use crate::board::bitboard::RANKS;
use crate::board::piece::Piece;
use crate::lanes::arithmetic::Arithmetic;
use crate::rules::boards::{Boards, Checks};
use crate::rules::moves::{MoveSets, Moves, free_rays, with_pawns};
use crate::rules::sight::{self, Lines};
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
    let screens = boards.ours & (union(eight!(line => checks.view[line / 2] & rays[line])) | hidden);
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

/// For each of the lines, the `targets` where a slider goes that way and checks, and a few more.
///
/// Any slider checks along its own kind of line, and a queen along either. Where a side has several
/// queens, or a rook or bishop goes where she could, the other pieces count as queens too.
#[inline(always)]
pub fn slider_checks<L: Arithmetic>(
    boards: &Boards<L>,
    threats: &Threats<L>,
    checks: &Checks<L>,
    targets: L,
) -> [L; 8] {
    let (rays, queens) =
        (free_rays(boards, threats, L::splat(u64::MAX)), boards.all(Piece::Queen) & boards.ours);
    let view = sight::view(queens, boards.occupied());
    let by_queen = (checks.straight | checks.diagonal) & queens.where_set();
    let by_several = by_queen & queens.without_lowest().where_set();
    let squares = eight!(pair => {
        let own = if pair < 2 { checks.straight } else { checks.diagonal };
        targets & (own | by_several | by_queen & view[pair])
    }; 0 1 2 3);
    eight!(line => rays[line] & squares[line / 2])
}
