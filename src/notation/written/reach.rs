//! Where a piece may have come from, on an empty board.

use super::{FROM, REACH, Written};
use crate::board::bitboard::{FILES, RANKS};
use crate::board::piece::Piece;

/// For each piece and target, the squares that it moves there from. A pawn is of either colour.
pub static TABLE: [u64; 8 * 64] = {
    let (mut table, mut pair) = ([0; 8 * 64], 0usize);
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let (files, ranks) = ((from % 8).abs_diff(to % 8), (from / 8).abs_diff(to / 8));
        let is_double_step = files == 0 && matches!((from / 8, to / 8), (1, 3) | (6, 4));
        let (diagonal, straight) = (files == ranks, files * ranks == 0);
        let mut piece = 0;
        while from != to && piece < 6 {
            let reaches = match Piece::ALL[piece] {
                Piece::Pawn => files <= 1 && ranks == 1 || is_double_step,
                Piece::Knight => files * ranks == 2,
                Piece::Bishop => diagonal,
                Piece::Rook => straight,
                Piece::Queen => diagonal || straight,
                Piece::King => files <= 1 && ranks <= 1,
            };
            table[64 * piece + to] |= (reaches as u64) << from;
            piece += 1;
        }
        pair += 1;
    }
    table
};

/// The squares on the file and the rank that a word names, by its number for them.
static NAMED: [u64; 128] = {
    let (mut table, mut byte) = ([u64::MAX; 128], 0);
    while byte < 128 {
        if let file @ 1..=8 = byte % 9 {
            table[byte] &= FILES[file - 1];
        }
        if let rank @ 1..=8 = byte / 9 {
            table[byte] &= RANKS[rank - 1];
        }
        byte += 1;
    }
    table
};

impl Written {
    /// The squares that the move may come from, as White sees the board.
    ///
    /// A word that allows several pieces names its square, and all of them reach from there.
    #[inline(always)]
    pub fn origins(self) -> u64 {
        TABLE[(self.0 >> REACH) as usize] & NAMED[(self.0 >> FROM) as usize % 128]
    }
}
