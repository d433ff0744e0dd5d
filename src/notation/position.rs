//! A [`Position`] and its moves as text.

use std::fmt;
use std::str::FromStr;

use super::fen::find::START;
use super::fen::{reading, write};
use super::movetext::tokens::Tokens;
use super::san;
use crate::rules::castling::{self, Rules};
use crate::rules::chess_move::Move;
use crate::rules::error::{MoveError, PositionError};
use crate::rules::position::Position;
use crate::rules::threats::Threats;

impl Position {
    /// Reads the position in `text`, and plays any `moves` after it. [`str::parse`] does the same
    /// under [`Rules::Auto`].
    pub fn from_text(text: impl AsRef<[u8]>, rules: Rules) -> Result<Self, PositionError> {
        let text = text.as_ref();
        let (setup, placing) = reading::read(text);
        let boards = setup?.boards(rules);
        if boards.unplayable(&boards.checks()) != 0 {
            return Err(boards.why_unplayable().unwrap_or(PositionError::Empty));
        }
        let mut position = Self::new(&boards, placing.counters(text));
        let moves = placing.moves.map_or(&[][..], |moves| &text[moves]);
        for ((written, _), number) in Tokens::new(moves).moves().zip(1..) {
            let bits = written.resolve(&position.boards).map_err(|error| error.numbered(number))?;
            if bits.to & castling::doubtful(&position.boards) != 0 {
                return Err(PositionError::AmbiguousCastling);
            }
            position = position.play_legal(position.boards.name_move(bits));
        }
        let boards = &position.boards;
        match castling::legal(boards, &Threats::new(boards), boards.our_king()) & castling::doubtful(boards) {
            0 => Ok(position),
            _ => Err(PositionError::AmbiguousCastling),
        }
    }

    /// The one legal move that the first move in `text` fits: SAN, long algebraic notation or UCI.
    pub fn parse_move(&self, text: impl AsRef<[u8]>) -> Result<Move, MoveError> {
        let written = Tokens::new(text.as_ref()).first_move();
        written.resolve(&self.boards).map(|bits| self.boards.name_move(bits))
    }

    /// A move in standard algebraic notation, with `+` or `#`.
    ///
    /// ```
    /// # use matelane::position::Position;
    /// let position: Position = "6k1/5ppp/8/8/8/8/5PPP/2R1R1K1 w".parse()?;
    /// assert_eq!(position.san("c1d1".parse()?)?, "Rcd1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, played: Move) -> Result<String, MoveError> {
        self.play(played).map(|_| san::spell(&self.boards, played).to_string())
    }
}

impl Default for Position {
    /// The usual start.
    fn default() -> Self {
        START.parse().expect("the start is a position")
    }
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::from_text(text, Rules::Auto)
    }
}

impl fmt::Display for Position {
    /// All six fields, with an en passant square only where the capture is legal.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = [0; write::ROOM];
        let length = write::fen::<u64>(&self.boards, Some(self.counters), &mut text);
        f.pad(&String::from_utf8_lossy(&text[..length]))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
