//! Legal moves, as sets of target squares.
//!
//! In any one direction a square can be reached by one piece at most, the nearest behind it. So a
//! bitboard for each direction holds all the moves, and counting them is counting bits.

use super::boards::{Boards, PAWN_LINES};
use super::chess_move::PROMOTIONS;
use super::play::MoveBits;
use super::threats::Threats;
use super::{castling, en_passant};
use crate::board::attacks::{JUMPS, LINES, NORTH, Step, king_zone, union};
use crate::board::bitboard::RANKS;
use crate::lanes::arithmetic::{Arithmetic, each_bit};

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

/// Some of a position's moves, as the target squares of each direction, whatever piece goes there.
#[derive(Clone, Copy)]
pub struct MoveSets<L> {
    /// Castling is a move along the rank to the king's own rook.
    pub lines: [L; 8],
    pub jumps: [L; 8],
    /// For each of [`PAWN_LINES`]. A target stands for four moves.
    pub promotions: [L; 3],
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
        let promotions = (ahead & RANKS[7]) >> 56 | (east & RANKS[7]) >> 48 | (west & RANKS[7]) >> 40;
        let count = promotions.count_bits();
        let count = count.plus(count << 1);
        // Castling targets our own rook, so it shares a bitboard with the king's steps.
        let ([a, b, c, d, e, f, g, h], [i, j, k, l, m, n, o, p]) = (self.by_line(), self.jumps);
        count.plus(L::count_all([self.king | self.castles, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]))
    }

    /// Twice the number of moves, plus one in check.
    #[inline(always)]
    pub fn tally(&self, threats: &Threats<L>) -> L {
        self.count() << 1 | threats.checkers.where_set() & 1
    }

    #[inline(always)]
    pub fn sets(&self, boards: &Boards<L>) -> MoveSets<L> {
        let lines = with_pawns(self.slides, eight!(way => self.pawns[way] & !RANKS[7]; 0 1 2));
        let lines = eight!(line => lines[line] | LINES[line].of(boards.our_king()) & self.king);
        self.with_rare_moves(boards, lines, self.jumps)
    }

    /// Some `lines` and `jumps`, with all of these moves that castle or promote.
    #[inline(always)]
    pub fn with_rare_moves(&self, boards: &Boards<L>, mut lines: [L; 8], jumps: [L; 8]) -> MoveSets<L> {
        let west = boards.our_king().below_lowest();
        (lines[2], lines[3]) = (lines[2] | self.castles & !west, lines[3] | self.castles & west);
        MoveSets { lines, jumps, promotions: eight!(way => self.pawns[way] & RANKS[7]; 0 1 2) }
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

/// How far a bit is rotated to take a `step` back.
pub const fn back(step: Step) -> u64 {
    (-step.offset()).rem_euclid(64) as u64
}

/// The piece that moves to `target`: the first that steps of `back` bits meet. It comes before
/// the board's edge, so no step wraps round.
#[inline(always)]
pub fn mover<L: Arithmetic>(target: L, back: L, occupied: L) -> L {
    let one = !occupied;
    let two = one & one.rotate_left_by(back);
    let four = two & two.rotate_left_by(back << 1);
    let reach = target | one & target.rotate_left_by(back);
    let reach = reach | two & reach.rotate_left_by(back << 1);
    (reach | four & reach.rotate_left_by(back << 2)).rotate_left_by(back) & occupied
}

impl MoveSets<u64> {
    /// The moves one by one.
    pub fn each(self, boards: &Boards<u64>) -> impl Iterator<Item = MoveBits<u64>> {
        let plain = LINES.into_iter().zip(self.lines).chain(JUMPS.into_iter().zip(self.jumps));
        let promoting = PAWN_LINES.into_iter().map(|line| LINES[line]).zip(self.promotions);
        let promoting = promoting.flat_map(|set| (1..=PROMOTIONS.len() as u64).map(move |code| (set, code)));
        plain.map(|set| (set, 0)).chain(promoting).flat_map(|((step, targets), promotion)| {
            let occupied = boards.occupied();
            each_bit(targets).map(move |bit| MoveBits {
                from: mover(1 << bit, back(step), occupied),
                to: 1 << bit,
                promotion,
            })
        })
    }
}
