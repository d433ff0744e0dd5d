//! Legal moves, as sets of target squares.
//!
//! In any one direction a square can be reached by one piece at most, the nearest behind it. So a
//! bitboard for each direction holds all the moves, and counting them is counting bits.

use super::threats::Threats;
use super::{castling, en_passant};
use crate::board::attacks::{JUMPS, LINES, NORTH, king_zone, union};
use crate::board::bitboard::RANKS;
use crate::lanes::arithmetic::Arithmetic;
use crate::position::boards::Boards;

/// The lines that pawns move along: ahead, and their two ways of capturing.
pub const PAWN_LINES: [usize; 3] = [0, 4, 6];

pub struct Moves<L> {
    /// Rooks, bishops and queens, for each of the lines.
    pub slides: [L; 8],
    /// Knights, for each of the jumps.
    pub jumps: [L; 8],
    /// Pawns, for each of [`PAWN_LINES`].
    pub pawns: [L; 3],
    pub king: L,
    /// The rooks that the king can castle with.
    pub castles: L,
}

/// What our sliders among `movers` attack, along the lines that no pin forbids them.
#[inline(always)]
pub fn free_rays<L: Arithmetic>(boards: &Boards<L>, threats: &Threats<L>, movers: L) -> [L; 8] {
    let empty = !boards.occupied();
    eight!(line => LINES[line].ray(movers & boards.sliders(line) & threats.free[line / 2], empty))
}

impl<L: Arithmetic> Moves<L> {
    #[inline(always)]
    pub fn all(boards: &Boards<L>, threats: &Threats<L>) -> Self {
        Self::of(boards, threats, L::splat(u64::MAX))
    }

    /// The legal moves of our pieces among `movers`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(boards: &Boards<L>, threats: &Threats<L>, movers: L) -> Self {
        let (empty, pawns) = (!boards.occupied(), boards.pawns & movers);
        let step = NORTH.of(pawns & threats.free[0]) & empty;
        let pushes = (step | NORTH.of(step & RANKS[2]) & empty) & threats.targets;
        let victims = boards.theirs() & threats.targets;
        let [east, west] = en_passant::captures(boards, pawns);
        let knights = boards.knights & movers & threats.unpinned;
        let (king, rays) = (boards.our_king() & movers, free_rays(boards, threats, movers));
        Self {
            slides: eight!(line => rays[line] & threats.targets),
            jumps: eight!(jump => JUMPS[jump].of(knights) & threats.targets),
            pawns: [
                pushes,
                LINES[PAWN_LINES[1]].of(pawns & threats.free[PAWN_LINES[1] / 2]) & victims | east,
                LINES[PAWN_LINES[2]].of(pawns & threats.free[PAWN_LINES[2] / 2]) & victims | west,
            ],
            king: king_zone(king) & !boards.ours & !threats.danger,
            castles: castling::legal(boards, threats, king),
        }
    }

    #[inline(always)]
    pub fn count(&self) -> L {
        let [ahead, east, west] = self.pawns;
        let promotions = (ahead & RANKS[7] | (east & RANKS[7]) >> 8 | (west & RANKS[7]) >> 16).count_bits();
        // Castling targets our own rook, so it shares a bitboard with the king's steps.
        let mut count = (self.king | self.castles).count_bits().plus(promotions.plus(promotions << 1));
        let by_line = self.by_line();
        eight!(way => count = count.plus(by_line[way].count_bits()).plus(self.jumps[way].count_bits()));
        count
    }

    /// The moves of sliders and pawns, for each of the lines.
    #[inline(always)]
    pub fn by_line(&self) -> [L; 8] {
        with_pawns(self.slides, self.pawns)
    }

    /// Every square that some move goes to.
    #[inline(always)]
    pub fn targets(&self) -> L {
        union(self.by_line()) | union(self.jumps) | self.king | self.castles
    }
}

#[inline(always)]
pub fn with_pawns<L: Arithmetic>(mut lines: [L; 8], pawns: [L; 3]) -> [L; 8] {
    for (line, targets) in PAWN_LINES.into_iter().zip(pawns) {
        lines[line] = lines[line] | targets;
    }
    lines
}
