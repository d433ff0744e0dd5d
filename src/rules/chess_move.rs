//! A move.

use crate::board::piece::Piece;
use crate::board::square::Square;

/// What a pawn can become, in the order of their letters. A promotion's code is its place here, from 1.
pub const PROMOTIONS: [Piece; 4] = [Piece::Bishop, Piece::Knight, Piece::Queen, Piece::Rook];

/// The code of a promotion to `piece`, or 0 if a pawn cannot become one.
pub const fn promotion_code(piece: Piece) -> u64 {
    let mut code = PROMOTIONS.len();
    while code > 0 && PROMOTIONS[code - 1] as u8 != piece as u8 {
        code -= 1;
    }
    code as u64
}

/// A move: two squares, and the new piece if a pawn promotes. It parses, prints and sorts as UCI.
///
/// Castling is the king's two steps in standard chess, and the king taking its rook in Chess960.
///
/// ```
/// use matelane::position::{Move, Piece};
///
/// let promotion: Move = "e7e8n".parse()?;
/// assert_eq!((promotion.to().to_string(), promotion.promotion()), ("e8".to_owned(), Some(Piece::Knight)));
/// # Ok::<(), matelane::position::MoveError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(
    /// Three bits each, from the top: the file and rank left, the file and rank reached, the promotion.
    pub(crate) u16,
);

impl Move {
    /// Passing the turn, which annotators do to show a threat. It is the default.
    pub const PASS: Self = Self(0);

    /// A move between two squares. A pawn can become neither a pawn nor a king, so those count as `None`.
    pub fn new(from: Square, to: Square, promotion: Option<Piece>) -> Self {
        let code = |square: Square| u16::from(square.file() << 3 | square.rank());
        Self(code(from) << 9 | code(to) << 3 | promotion.map_or(0, promotion_code) as u16)
    }

    /// The square that the piece leaves.
    pub const fn from(self) -> Square {
        self.square(9)
    }

    /// The square that it goes to. For castling in Chess960, the rook's.
    pub const fn to(self) -> Square {
        self.square(3)
    }

    /// The new piece, if a pawn promotes.
    pub fn promotion(self) -> Option<Piece> {
        PROMOTIONS.get(usize::from(self.0 & 7).wrapping_sub(1)).copied()
    }

    const fn square(self, shift: u32) -> Square {
        Square::new((self.0 >> shift >> 3 & 7) as u8, (self.0 >> shift & 7) as u8)
    }
}
