//! The spellings of one word of movetext.

use super::{OR_BISHOP, Written};
use crate::board::piece::{Colour, Piece};
use crate::board::square::Square;
use crate::rules::chess_move::promotion_code;

/// Words that judge a position. A word of `!` and `?` judges a move.
const GLYPHS: [&str; 17] =
    ["=", "+=", "=+", "+/=", "=/+", "+-", "-+", "+/-", "-/+", "±", "∓", "⩲", "⩱", "∞", "□", "e.p", "ep"];

impl Written {
    /// Reads SAN, long algebraic notation or UCI.
    pub fn parse(word: &[u8]) -> Self {
        // Nearly every word is a move as it stands.
        if let Some(written) = as_written(word.strip_suffix(b"+").unwrap_or(word)) {
            return written;
        }
        let Some(word) = str::from_utf8(word).ok().filter(|word| word.len() <= 32).map(plainly) else {
            return Self::UNREADABLE;
        };
        let bare = word.trim_end_matches(['+', '#', '!', '?', '†', '‡']);
        let without_suffix = bare.strip_suffix("e.p").or(bare.strip_suffix("ep"));
        let bare = without_suffix.unwrap_or(bare).trim_end_matches(['+', '#']);
        match bare.to_ascii_uppercase().as_str() {
            "O-O" | "0-0" => Self::SHORT_CASTLING,
            "O-O-O" | "0-0-0" => Self::LONG_CASTLING,
            "--" | "Z0" | "0000" => Self::PASS,
            "" => Self::NOTHING,
            _ if GLYPHS.contains(&word.as_str()) || word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Self::NOTHING
            }
            _ => as_written(bare.as_bytes())
                .or_else(|| in_any_case(bare.as_bytes()))
                .unwrap_or(Self::UNREADABLE),
        }
    }
}

/// With letters for figurines, and the plain dash and cross.
fn plainly(word: &str) -> String {
    let letter = |symbol| {
        let is_its =
            |piece: &Piece| [Colour::White, Colour::Black].map(|side| piece.symbol(side)).contains(&symbol);
        Piece::ALL.into_iter().find(is_its).map(|piece| char::from(piece.letter(Colour::White)))
    };
    let plain = |character| match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '×' => Some('x'),
        // These only choose how a figurine is drawn.
        '\u{fe0e}' | '\u{fe0f}' => None,
        _ => Some(letter(character).unwrap_or(character)),
    };
    word.chars().filter_map(plain).collect()
}

/// A piece is a capital, and a file is not.
fn as_written(word: &[u8]) -> Option<Written> {
    match Piece::from_letter(*word.first()?) {
        Some((Colour::White, piece)) => squares(Some(piece), &word[1..]),
        _ => squares(None, word),
    }
}

fn in_any_case(word: &[u8]) -> Option<Written> {
    let word = word.to_ascii_lowercase();
    let by_piece = Piece::from_letter(word[0]).and_then(|(_, piece)| squares(Some(piece), &word[1..]));
    match (squares(None, &word), by_piece) {
        (Some(by_file), Some(_)) => Some(Written(by_file.0 | OR_BISHOP)),
        (by_file, by_piece) => by_file.or(by_piece),
    }
}

/// Reads what follows the letter of the `piece`, if there is one.
fn squares(piece: Option<Piece>, word: &[u8]) -> Option<Written> {
    let (word, promotion) = match word {
        [word @ .., b'=' | b'/', letter] | [word @ .., letter @ b'A'..=b'z'] => (
            word,
            Some(Piece::from_letter(*letter)?.1).filter(|&piece| promotion_code(piece) != 0).map(Some)?,
        ),
        _ => (word, None),
    };
    let [from @ .., to_file @ b'a'..=b'h', to_rank @ b'1'..=b'8'] = word else { return None };
    let (to, from) = (
        Square::new(to_file - b'a', to_rank - b'1'),
        match from {
            [from @ .., b'x' | b'-' | b':'] if piece.is_some() || !from.is_empty() => from,
            _ => from,
        },
    );
    let (file, rank) = match *from {
        [] => (None, None),
        [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
        [rank @ b'1'..=b'8'] => (None, Some(rank - b'1')),
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => (Some(file - b'a'), Some(rank - b'1')),
        _ => return None,
    };
    match (piece, file, rank) {
        (None, Some(file), Some(rank)) => Some(Written::between(Square::new(file, rank), to, promotion)),
        // A pawn names its file only to capture, so `bb5` and `be2` are a bishop's.
        (None, Some(file), None) if file.abs_diff(to.file()) != 1 => None,
        (None | Some(Piece::Pawn), ..) => {
            Some(Written::new(1 << Piece::Pawn as u32, file.or(Some(to.file())), rank, to, promotion))
        }
        (Some(piece), ..) => {
            promotion.is_none().then(|| Written::new(1 << piece as u32, file, rank, to, None))
        }
    }
}
