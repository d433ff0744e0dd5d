//! From what a FEN says to what can be played.

use crate::board::bitboard::RANKS;
use crate::lanes::arithmetic::Arithmetic;
use crate::position::analyser::Rules;
use crate::position::boards::{BLACK_TO_MOVE, Boards, CHESS960, FILE_LETTERS};
use crate::position::rules::{castling, en_passant};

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
        let (mut rights, mut notes) = (L::splat(0), black & BLACK_TO_MOVE);
        if self.castling.any() {
            let rooks = straight & !diagonal;
            let by_white = claim(self.castling, kings & white, rooks & white);
            let by_black = claim(
                self.castling.reverse_bytes(),
                (kings & !white).reverse_bytes(),
                (rooks & !white).reverse_bytes(),
            );
            let [any, standard] = eight!(kind => by_white[kind] | by_black[kind] << 56; 0 1);
            let file_letters = (self.castling & (RANKS[0] | RANKS[7])).where_set();
            (rights, notes) = match rules {
                Rules::Standard => (standard, notes),
                Rules::Chess960 => (any, notes | CHESS960 | file_letters & FILE_LETTERS),
                Rules::Auto => {
                    (any, notes | file_letters.select(L::splat(CHESS960 | FILE_LETTERS), any & !standard))
                }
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
            notes,
        ];
        let boards =
            Boards::from_words(eight!(word => black.select(words[word].reverse_bytes(), words[word])));
        let rights = boards.rights & (RANKS[0] | RANKS[7]) | en_passant::possible(&boards, boards.rights);
        Boards { rights, ..boards }
    }
}

/// The rooks on the first rank that the castling `letters` give: in Chess960, and in standard chess.
#[inline(always)]
fn claim<L: Arithmetic>(letters: L, king: L, rooks: L) -> [L; 2] {
    let rooks = rooks & RANKS[0];
    let named = eight!(side => rooks & (letters | (letters & [QUEENSIDE, KINGSIDE][side]).where_set()); 0 1);
    let [west, east] = castling::outermost(king, named);
    [west | east, castling::standard(king, west | east)]
}
