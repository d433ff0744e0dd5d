//! Why no game could reach a position that can be played from.

use super::boards::{Boards, FALSE_EN_PASSANT, FALSE_RIGHT};
use super::sight::Lines;
use crate::board::attacks::{NORTH, SOUTH};
use crate::board::bitboard::RANKS;
use crate::board::piece::Piece;
use crate::lanes::arithmetic::Arithmetic;

pub const NAMES: [&str; 4] = ["castling", "check", "en-passant", "material"];

/// The squares of one colour.
pub const DARK: u64 = 0xaa55_aa55_aa55_aa55;

/// A bit for each of [`NAMES`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn of<L: Arithmetic>(boards: &Boards<L>) -> L {
    let material = too_many(boards, boards.ours) | too_many(boards, boards.theirs());
    let flaws =
        [boards.flags & FALSE_RIGHT, impossible_check(boards), boards.flags & FALSE_EN_PASSANT, material];
    let [a, b, c, d] = eight!(flaw => flaws[flaw].where_set() & (1 << flaw); 0 1 2 3);
    a | b | c | d
}

/// Not zero where no move can have given the check.
#[inline(always)]
fn impossible_check<L: Arithmetic>(boards: &Boards<L>) -> L {
    let (checkers, lines) = (boards.checkers(), Lines::through(boards.our_king()));
    // A move gives one check itself, and uncovers one slider's along another line.
    let aligned = eight!(line => (checkers & [lines.file, lines.rank, lines.rising, lines.falling][line]).without_lowest(); 0 1 2 3);
    let mut impossible = checkers.without_lowest().without_lowest()
        | (checkers & (boards.pawns | boards.knights)).without_lowest();
    impossible = impossible | aligned[0] | aligned[1] | aligned[2] | aligned[3];

    // After a double step, the one check is that pawn's or was uncovered by it.
    let passed = boards.rights & RANKS[5];
    if (passed & checkers.where_set()).any() {
        let (from, to) = (NORTH.of(passed), SOUTH.of(passed));
        let was_in_check = Boards { pawns: boards.pawns & !to | from, ..*boards }.checkers() & !from;
        let otherwise = checkers.without_lowest() | was_in_check & (checkers & !to).where_set();
        impossible = impossible | otherwise & passed.where_set();
    }
    impossible
}

/// Not zero where a `side` has more pieces than its pawns can have become.
#[inline(always)]
fn too_many<L: Arithmetic>(boards: &Boards<L>, side: L) -> L {
    let [knights, bishops, rooks, queens] = eight!(piece => boards.all(Piece::ALL[piece]) & side; 1 2 3 4);
    let pairs = knights.without_lowest().without_lowest() | rooks.without_lowest().without_lowest();
    let singles =
        queens.without_lowest() | (bishops & DARK).without_lowest() | (bishops & !DARK).without_lowest();
    L::splat(8).minus((boards.pawns & side | pairs | singles).count_bits()) >> 63
}
