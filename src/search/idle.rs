//! The moves that leave the other side as many replies as a pass would.
//!
//! Perft counts those replies once for all such moves, and plays only the others. A move is *idle*
//! if neither of its squares matters to their sliders or pawns, and it changes nothing that bears on
//! their king. Where in doubt, a move is not idle.

use crate::board::attacks::{EAST, LINES, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST};
use crate::board::attacks::{king_zone, knight_attacks, slider_attacks, union};
use crate::board::bitboard::RANKS;
use crate::board::piece::Piece;
use crate::lanes::arithmetic::Arithmetic;
use crate::rules::boards::Boards;
use crate::rules::moves::{Moves, free_rays};
use crate::rules::sight::Lines;
use crate::rules::threats::Threats;

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn idle_moves<L: Arithmetic>(boards: &Boards<L>, threats: &Threats<L>) -> Moves<L> {
    let (theirs, empty, king) = (boards.theirs(), !boards.occupied(), boards.their_king());

    // The squares that their king stands on, steps to or castles over, and the way to them for each piece.
    let castling = (boards.rights & RANKS[7]).where_set() & RANKS[7] & (!theirs | boards.rights);
    let zone = king_zone(king) & !theirs | king | castling;
    let Lines { file, rank, rising, falling } = Lines::through(king);
    let lines = [file, rank, rising, falling];
    let towards = eight!(line => {
        // A piece in line with the king may be pinned.
        let ends = zone | theirs & lines[line / 2];
        LINES[line].ray(ends, if line == 2 { empty & !ends } else { empty })
    });
    let straight = towards[0] | towards[1] | towards[2] | towards[3];
    let diagonal = towards[4] | towards[5] | towards[6] | towards[7];
    let (by_pawn, by_knight, by_king) =
        (SOUTH_EAST.of(zone) | SOUTH_WEST.of(zone), knight_attacks(zone), king_zone(zone));

    // The squares where it matters whether anything stands. A pinned slider's rays are not at hand.
    let our_rays = free_rays(boards, threats, L::splat(u64::MAX));
    let pinned_slider = (boards.ours & !threats.unpinned & (boards.straight | boards.diagonal)).where_set();
    let (pawns, sliders) =
        (boards.pawns & theirs, slider_attacks(boards.straight & theirs, boards.diagonal & theirs, empty));
    let for_pawns = SOUTH.of(pawns)
        | SOUTH.of(SOUTH.of(pawns) & empty & RANKS[5])
        | SOUTH_EAST.of(pawns)
        | SOUTH_WEST.of(pawns);
    let in_the_way = union(eight!(line => towards[line] & our_rays[line ^ 1]));
    let [a, b, c, d] = eight!(pair => lines[pair] & ((our_rays[2 * pair] | our_rays[2 * pair + 1]) & theirs & lines[pair]).where_set(); 0 1 2 3);
    let along_a_pin = a | b | c | d;
    let open = !(theirs | sliders | for_pawns | zone | in_the_way | along_a_pin | pinned_slider);

    let bearing = boards.straight & straight
        | boards.diagonal & diagonal
        | boards.pawns & by_pawn
        | boards.knights & by_knight
        | boards.kings & by_king;
    let movers = open & !bearing;
    let (moves, queens) =
        (Moves::of(boards, threats, movers), free_rays(boards, threats, boards.all(Piece::Queen)));
    let beside_pawns = (EAST.of(pawns) | WEST.of(pawns)) & RANKS[3];
    Moves {
        slides: eight!(line => {
            let (along, across) = if line < 4 { (straight, diagonal) } else { (diagonal, straight) };
            moves.slides[line] & open & !(along | queens[line] & across)
        }),
        jumps: eight!(jump => moves.jumps[jump] & open & !by_knight),
        pawns: [moves.pawns[0] & open & !(by_pawn | beside_pawns | RANKS[7]), L::splat(0), L::splat(0)],
        king: moves.king & open & !by_king,
        castles: L::splat(0),
    }
}
