//! The two sides and the six pieces.

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The side that starts on ranks 1 and 2.
    White,
    /// The side that starts on ranks 7 and 8.
    Black,
}

impl Colour {
    /// The other side.
    pub const fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// A kind of piece, of either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Piece {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Piece {
    /// All six, from the least to the king.
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// Its letter in a FEN: a capital for White.
    pub const fn letter(self, colour: Colour) -> u8 {
        [b"PNBRQK", b"pnbrqk"][colour as usize][self as usize]
    }

    /// Its chess symbol.
    pub const fn symbol(self, colour: Colour) -> char {
        [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']][colour as usize][self as usize]
    }

    /// The piece that a FEN's letter stands for, and its side.
    pub fn from_letter(letter: u8) -> Option<(Colour, Self)> {
        let colour = if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black };
        Self::ALL.into_iter().find(|piece| piece.letter(colour) == letter).map(|piece| (colour, piece))
    }
}
