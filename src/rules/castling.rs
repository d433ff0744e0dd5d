//! Castling, by Chess960's rules. Standard chess is the case of a king on e1 and rooks in the corners.

use super::threats::Threats;
use crate::board::bitboard::RANKS;
use crate::lanes::arithmetic::Arithmetic;
use crate::rules::boards::{Boards, CHESS960};

/// How castling rights read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Rules {
    /// Chess960 where the rights are file letters, else standard; an error where that decides an answer
    #[default]
    Auto,
    /// Only a king on its e-file square castles, with a rook in the corner, written e1g1
    Standard,
    /// K and Q mean the outermost rook, and castling is the king taking its rook, written e1h1
    Chess960,
}

const A1: u64 = 1;
const B1: u64 = 1 << 1;
pub const C1: u64 = 1 << 2;
const D1: u64 = 1 << 3;
const E1: u64 = 1 << 4;
const F1: u64 = 1 << 5;
pub const G1: u64 = 1 << 6;
const H1: u64 = 1 << 7;

/// Of the `rooks` on the first rank, the outermost on each side of the `king`.
#[inline(always)]
pub fn outermost<L: Arithmetic>(king: L, rooks: [L; 2]) -> [L; 2] {
    let king = king & RANKS[0];
    let (west, east) = (rooks[0] & king.below_lowest() & king.where_set(), rooks[1] & !king.below_lowest());
    let smeared = east | east >> 1;
    let smeared = smeared | smeared >> 2;
    [west.lowest(), east & !((smeared | smeared >> 4) >> 1)]
}

/// Those of the castling `rooks` on the first rank that standard chess knows.
#[inline(always)]
pub fn standard<L: Arithmetic>(king: L, rooks: L) -> L {
    rooks & (A1 | H1) & king.where_is(E1)
}

/// Our rooks that may castle only in Chess960, where nobody has said whether it is.
#[inline(always)]
pub fn doubtful<L: Arithmetic>(boards: &Boards<L>) -> L {
    let rooks = boards.rights & RANKS[0];
    rooks & !standard(boards.our_king(), rooks) & (boards.flags & CHESS960).where_empty()
}

/// Our rook that may castle on the side of the king where `square` is.
#[inline(always)]
pub fn rook_towards<L: Arithmetic>(boards: &Boards<L>, square: L) -> L {
    let west = boards.our_king().below_lowest();
    boards.rights & RANKS[0] & (west ^ (square & west).where_empty())
}

/// Where the king and the rook end up.
#[inline(always)]
pub fn destinations<L: Arithmetic>(king: L, rook: L) -> (L, L) {
    let west = (rook & king.below_lowest()).where_set();
    (west.select(L::splat(C1), L::splat(G1)), west.select(L::splat(D1), L::splat(F1)))
}

/// The rooks that `king` can castle with now.
#[inline(always)]
pub fn legal<L: Arithmetic>(boards: &Boards<L>, threats: &Threats<L>, king: L) -> L {
    let rooks = boards.rights & RANKS[0];
    if !rooks.any() {
        return rooks;
    }
    // Where there are rights, the two squares that castling fills are mostly taken.
    let others = boards.occupied() & !(king | rooks);
    let west = rooks & king.below_lowest() & (others & (C1 | D1)).where_empty();
    let east = rooks & !king.below_lowest() & (others & (F1 | G1)).where_empty();
    if !(west | east).any() {
        return west;
    }
    // Only a rook on b1 can be shielding the square that its king goes to.
    let shield = (boards.straight & !boards.ours & A1) << 1 & B1;
    let west = unhindered(boards, threats, king, west & !shield, (C1, D1));
    (west | unhindered(boards, threats, king, east, (G1, F1))) & king.where_set()
}

#[inline(always)]
fn unhindered<L: Arithmetic>(
    boards: &Boards<L>,
    threats: &Threats<L>,
    king: L,
    rook: L,
    to: (u64, u64),
) -> L {
    let (king_path, rook_path) = (span(king, to.0), span(rook, to.1));
    let in_the_way = (king_path | rook_path) & boards.occupied() & !(king | rook);
    rook & (in_the_way | king_path & threats.danger).where_empty()
}

/// Two squares of a rank and those between them.
#[inline(always)]
fn span<L: Arithmetic>(from: L, to: u64) -> L {
    (from.below_lowest() ^ (to - 1)) | from | to
}
