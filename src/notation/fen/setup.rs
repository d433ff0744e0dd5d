//! From what a FEN says to what can be played.

use crate::board::bitboard::{FILES, RANKS};
use crate::lanes::arithmetic::Arithmetic;
use crate::rules::boards::{
    BACK_RANKS, BLACK_TO_MOVE, Boards, CHESS960, FALSE_EN_PASSANT, FALSE_RIGHT, FILE_LETTERS,
};
use crate::rules::castling::Rules;
use crate::rules::{castling, en_passant};

// White's `Q` and `K` among the castling letters. Black's mirror them.
pub const QUEENSIDE: u64 = 1 << 8;
pub const KINGSIDE: u64 = 1 << 9;

/// The fields of a FEN in each lane, as White sees the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup<L> {
    pub white: L,
    pub pawns: L,
    pub knights: L,
    pub diagonal: L,
    pub straight: L,
    pub kings: L,
    /// A mask.
    pub black_to_move: L,
    /// The back-rank squares that file letters name, and the flags above.
    pub castling: L,
    pub en_passant: L,
}

impl<L: Arithmetic> Setup<L> {
    /// Flips Black's boards, and drops the rights that the pieces do not back.
    #[inline(always)]
    pub fn boards(&self, rules: Rules) -> Boards<L> {
        let Self { white, pawns, knights, diagonal, straight, kings, black_to_move: black, .. } = *self;
        let (mut rights, mut flags) = (L::splat(0), black & BLACK_TO_MOVE);
        if self.castling.any() {
            let (backed, false_rights) = self.rights(rules);
            let file_letters = (self.castling & BACK_RANKS).where_set();
            rights = backed;
            flags = flags
                | false_rights.where_set() & FALSE_RIGHT
                | match rules {
                    Rules::Standard => L::splat(0),
                    Rules::Chess960 => file_letters & FILE_LETTERS | CHESS960,
                    Rules::Auto => file_letters & (CHESS960 | FILE_LETTERS),
                };
        }
        let ours = (white ^ black) & (pawns | knights | diagonal | straight | kings);
        let words = [
            ours,
            pawns,
            knights,
            diagonal,
            straight,
            kings,
            rights | self.en_passant & (RANKS[2] | RANKS[5]),
            flags,
        ];
        let boards =
            Boards::from_words(eight!(word => black.select(words[word].reverse_bytes(), words[word])));
        let passed = en_passant::possible(&boards, boards.rights);
        let flags = boards.flags | self.en_passant.where_set() & passed.where_empty() & FALSE_EN_PASSANT;
        Boards { rights: boards.rights & BACK_RANKS | passed, flags, ..boards }
    }

    /// The rooks that may castle, and something that is not zero where a letter gives none.
    #[inline(always)]
    fn rights(&self, rules: Rules) -> (L, L) {
        let Self { white, kings, castling: letters, .. } = *self;
        let rooks = self.straight & !self.diagonal;

        // Nearly always each letter has its rook in the corner and its king at home.
        let sides = letters >> 8 & RANKS[0] | letters << 8 & RANKS[7];
        let (west, east, at_home) = (sides & FILES[0], (sides & FILES[1]) << 6, white ^ RANKS[7]);
        let lacking = (west | east) & !(rooks & at_home) | (west << 4 | east >> 3) & !(kings & at_home);
        if !(lacking | letters & BACK_RANKS).any() {
            return (west | east, L::splat(0));
        }
        let (by_white, false_by_white) = claim(letters, kings & white, rooks & white, rules);
        let [letters, king, rooks] =
            eight!(word => [letters, kings & !white, rooks & !white][word].reverse_bytes(); 0 1 2);
        let (by_black, false_by_black) = claim(letters, king, rooks, rules);
        (by_white | by_black << 56, false_by_white | false_by_black)
    }
}

/// The rooks on the first rank that the castling `letters` give, and the letters that give none.
#[inline(always)]
fn claim<L: Arithmetic>(letters: L, king: L, rooks: L, rules: Rules) -> (L, L) {
    let (rooks, sides) = (rooks & RANKS[0], [letters & QUEENSIDE, letters & KINGSIDE]);
    let mut backed =
        castling::outermost(king, eight!(side => rooks & (letters | sides[side].where_set()); 0 1));
    if rules == Rules::Standard {
        backed = eight!(side => castling::standard(king, backed[side]); 0 1);
    }
    let [west, east] = backed;
    (
        west | east,
        letters & RANKS[0] & !(west | east) | sides[0] & west.where_empty() | sides[1] & east.where_empty(),
    )
}
