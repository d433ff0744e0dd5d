//! Moves, and their names in UCI and in standard algebraic notation.

use std::fmt;

use crate::board::attacks::{knight_attacks, slider_attacks};
use crate::board::bitboard::{FILES, RANKS};
use crate::board::square::Square;
use crate::lanes::arithmetic::{Arithmetic, each_bit};
use crate::position::boards::{Boards, CHESS960};
use crate::position::rules::castling;
use crate::position::rules::moves::Moves;
use crate::position::rules::play::{BISHOP, KNIGHT, QUEEN, ROOK};
use crate::position::rules::threats::Threats;

/// What a pawn can become.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Piece {
    Bishop,
    Knight,
    Queen,
    Rook,
}

const PROMOTIONS: [(u8, Piece, u64); 4] = [
    (b'b', Piece::Bishop, BISHOP),
    (b'n', Piece::Knight, KNIGHT),
    (b'q', Piece::Queen, QUEEN),
    (b'r', Piece::Rook, ROOK),
];

/// A move. It prints, and sorts, as its UCI text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(
    /// The UCI text from the top byte down, and zeros after it.
    u64,
);

impl Move {
    /// A filler, whose text is empty.
    pub(crate) const NONE: Self = Self(0);

    /// The square that the piece leaves.
    pub fn from(self) -> Square {
        self.square(0)
    }

    /// The square that it goes to. For castling in Chess960, the rook's.
    pub fn to(self) -> Square {
        self.square(2)
    }

    /// The new piece, if a pawn promotes.
    pub fn promotion(self) -> Option<Piece> {
        PROMOTIONS.iter().find(|kind| kind.0 == self.text()[4]).map(|kind| kind.1)
    }

    fn square(self, at: usize) -> Square {
        Square::new(self.text()[at] - b'a', self.text()[at + 1] - b'1')
    }

    pub(super) fn promotion_code(self) -> u64 {
        self.promotion().map_or(0, |piece| PROMOTIONS[piece as usize].2)
    }

    /// The UCI text, and zeros after it.
    pub(crate) fn text(self) -> [u8; 8] {
        self.0.to_be_bytes()
    }

    pub(crate) fn text_length(self) -> usize {
        8 - self.0.trailing_zeros() as usize / 8
    }

    pub(super) fn from_uci(word: &[u8]) -> Option<Self> {
        let [
            from_file @ b'a'..=b'h',
            from_rank @ b'1'..=b'8',
            file @ b'a'..=b'h',
            rank @ b'1'..=b'8',
            ref rest @ ..,
        ] = *word
        else {
            return None;
        };
        let promotion = match rest {
            [] => 0,
            [letter] => PROMOTIONS.iter().find(|kind| kind.0 == letter.to_ascii_lowercase())?.0,
            _ => return None,
        };
        Some(Self(u64::from_be_bytes([from_file, from_rank, file, rank, promotion, 0, 0, 0])))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.text()[..self.text_length()]))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Takes the first word off a list of moves, which may be written as JSON or Python writes one.
#[inline]
pub fn next_move<'a>(moves: &mut &'a [u8]) -> Option<&'a [u8]> {
    let parts = |byte: &u8| matches!(byte, b'\t'..=b'\r' | b' ' | b',' | b'"' | b'\'' | b'[' | b']');
    let text = &moves[moves.iter().position(|byte| !parts(byte))?..];
    let word;
    (word, *moves) = text.split_at(text.iter().position(parts).unwrap_or(text.len()));
    Some(word)
}

impl Boards<u64> {
    /// The move that [`Boards::play`] would make of the same arguments.
    #[inline]
    pub fn name_move(&self, from: u64, mut to: u64, promotion: u64) -> Move {
        if to & self.ours != 0 && self.notes & CHESS960 == 0 {
            to = castling::destinations(from, to).0;
        }
        let [from_file, from_rank] = Square::first(self.unflip(from)).name();
        let [file, rank] = Square::first(self.unflip(to)).name();
        let letter = PROMOTIONS.iter().find(|kind| kind.2 == promotion).map_or(0, |kind| kind.0);
        Move(u64::from_be_bytes([from_file, from_rank, file, rank, letter, 0, 0, 0]))
    }

    /// The capital letter of the piece on a square that is occupied.
    #[inline]
    pub fn letter(&self, square: u64) -> u8 {
        let on = |pieces: u64| usize::from(pieces & square != 0);
        b"PNBBRRQQK"[on(self.knights) + 2 * on(self.diagonal) + 4 * on(self.straight) + 8 * on(self.kings)]
    }

    /// Each piece with its FEN letter.
    #[cfg(feature = "cli")]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, u8)> {
        let black = if self.unflip(1) == 1 { self.theirs() } else { self.ours };
        each_bit(self.occupied()).map(move |bit| {
            let case = if black >> bit & 1 == 1 { b'a' - b'A' } else { 0 };
            (Square::first(self.unflip(1 << bit)), self.letter(1 << bit) + case)
        })
    }

    /// Writes a mating move in standard algebraic notation.
    pub fn write_mate(&self, mate: Move, text: &mut Vec<u8>) {
        let (from, to) = (self.unflip(mate.from().bit()), self.unflip(mate.to().bit()));
        let (letter, [file, rank]) = (self.letter(from), mate.from().name());
        if letter == b'K' && (to & self.ours != 0 || mate.from().file().abs_diff(mate.to().file()) > 1) {
            return text.extend(if to < from { &b"O-O-O#"[..] } else { b"O-O#" });
        }
        if letter == b'P' {
            if mate.from().file() != mate.to().file() {
                text.extend([file, b'x']);
            }
        } else {
            text.push(letter);
            let rivals = self.rivals(from, to);
            let shares = |lines: [u64; 8]| lines.iter().any(|line| line & from != 0 && line & rivals != 0);
            text.extend((rivals != 0 && (!shares(FILES) || shares(RANKS))).then_some(file));
            text.extend((rivals != 0 && shares(FILES)).then_some(rank));
            text.extend((to & self.occupied() != 0).then_some(b'x'));
        }
        text.extend(mate.to().name());
        if mate.promotion().is_some() {
            text.extend([b'=', mate.text()[4].to_ascii_uppercase()]);
        }
        text.push(b'#');
    }

    /// Our other pieces of the mover's kind that can go to the same square.
    fn rivals(&self, from: u64, to: u64) -> u64 {
        let like = |pieces: u64| if pieces & from != 0 { pieces } else { !pieces };
        let twins = self.ours & !from & (self.knights | self.diagonal | self.straight);
        let twins = twins
            & like(self.knights)
            & like(self.diagonal)
            & like(self.straight)
            & !(self.kings & from).where_set();
        if twins == 0 {
            return 0;
        }
        let in_sight = twins & (slider_attacks(to, to, !self.occupied()) | knight_attacks(to));
        let reaches = |twin: &u64| Moves::of(self, &Threats::new(self), *twin).targets() & to != 0;
        each_bit(in_sight).map(|bit| 1 << bit).filter(reaches).sum()
    }
}
