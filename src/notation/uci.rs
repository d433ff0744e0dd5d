//! Moves as the Universal Chess Interface writes them: `e2e4`, `e7e8q`, and `0000` for a pass.

use std::fmt;
use std::str::FromStr;

use super::spelt::Spelt;
use super::written::Written;
use crate::board::piece::Colour;
use crate::rules::chess_move::{Move, PROMOTIONS};
use crate::rules::error::MoveError;

/// The text of the low nine bits of each move's code: a square, and any promotion.
static ENDINGS: [Spelt; 512] = {
    let (mut table, mut code) = ([Spelt::new(b""); 512], 0);
    while code < 512 {
        let [file, rank] = Move(code as u16).to().name();
        table[code] = match code % 8 {
            promotion @ 1..=4 => Spelt::new(&[file, rank, PROMOTIONS[promotion - 1].letter(Colour::Black)]),
            _ => Spelt::new(&[file, rank]),
        };
        code += 1;
    }
    table
};

#[inline(always)]
pub fn spell(played: Move) -> Spelt {
    if played == Move::PASS { Spelt::new(b"0000") } else { spell_legal(played) }
}

/// For a move that is no pass.
#[inline(always)]
pub fn spell_legal(played: Move) -> Spelt {
    ENDINGS[usize::from(played.0 & 0o777)].after_square(ENDINGS[usize::from(played.0 >> 6 & 0o770)])
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        spell(*self).fmt(f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = MoveError;

    /// Reads a move that names both its squares. Any other needs
    /// [`Position::parse_move`](crate::position::Position::parse_move).
    fn from_str(text: &str) -> Result<Self, MoveError> {
        Written::parse(text.trim().as_bytes()).as_move().ok_or(MoveError::Unreadable)
    }
}
