//! Moves as the Universal Chess Interface writes them: `e2e4`, `e7e8q`, and `0000` for a pass.

use std::fmt;
use std::str::FromStr;

use super::spelt::Spelt;
use super::written::Written;
use crate::board::piece::Colour;
use crate::rules::chess_move::{Move, PROMOTIONS};
use crate::rules::error::MoveError;

#[inline(always)]
pub fn spell(played: Move) -> Spelt {
    const LETTERS: [u8; 8] = eight!(code => match code {
        1..=4 => PROMOTIONS[(code + 3) % 4].letter(Colour::Black),
        _ => 0,
    });
    if played == Move::PASS {
        return Spelt::new(b"0000");
    }
    Spelt::default()
        .with_square(played.from())
        .with_square(played.to())
        .with(LETTERS[usize::from(played.0 & 7)])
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
