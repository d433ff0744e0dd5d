//! What their pieces do to our king: checks, pins, and squares it must keep off.

use crate::board::attacks::{LINES, NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST};
use crate::board::attacks::{king_zone, knight_attacks, rays, union};
use crate::lanes::arithmetic::Arithmetic;
use crate::rules::boards::Boards;
use crate::rules::sight;

pub struct Threats<L> {
    /// The squares that their pieces attack, leaving aside their king.
    pub guarded: L,
    /// The squares where our king may not step.
    pub danger: L,
    pub checkers: L,
    /// Where our other pieces may go: anywhere but onto ours, or in check, wherever stops it.
    pub targets: L,
    /// For each pair of opposite lines, our pieces that no pin keeps from moving along it.
    pub free: [L; 4],
    /// Our pieces that are not pinned at all.
    pub unpinned: L,
}

impl<L: Arithmetic> Threats<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(boards: &Boards<L>) -> Self {
        let (king, theirs, empty) = (boards.our_king(), boards.theirs(), !boards.occupied());
        let their_rays = rays(boards.straight & theirs, boards.diagonal & theirs, empty);
        let view = sight::view(king, !empty);

        // Where the king's view meets their ray along the same line, there is a check or a lone blocker.
        let met = eight!(pair => view[pair] & (their_rays[2 * pair] | their_rays[2 * pair + 1]); 0 1 2 3);
        let any_met = met[0] | met[1] | met[2] | met[3];
        let (pawns, knights) = (boards.pawns & theirs, boards.knights & theirs);
        let checkers = theirs
            & ((view[0] | view[1]) & boards.straight | (view[2] | view[3]) & boards.diagonal)
            | pawns & (NORTH_EAST.of(king) | NORTH_WEST.of(king))
            | knights & knight_attacks(king);
        let stops_the_check = checkers.without_lowest().where_empty() & (checkers | any_met & empty);
        let unpinned = boards.ours & !any_met;

        // The king cannot hide behind itself.
        let behind_the_king = union(eight!(line => LINES[line].of(their_rays[line] & king)));
        let guarded =
            union(their_rays) | SOUTH_EAST.of(pawns) | SOUTH_WEST.of(pawns) | knight_attacks(knights);
        Self {
            guarded,
            danger: guarded | behind_the_king | king_zone(boards.their_king()),
            checkers,
            targets: checkers.where_empty() & !boards.ours | stops_the_check,
            free: eight!(pair => unpinned | boards.ours & met[pair]; 0 1 2 3),
            unpinned,
        }
    }
}
