//! Cells that list their moves in a way that movetext would step over.

use super::tokens::{Token, Tokens};

/// A `cell` with spaces for the marks of a tuple, an SQL array or a list with semicolons, if it
/// may be one. As movetext it has so many `moves`.
pub fn unwrapped(cell: &[u8], moves: usize) -> Option<Vec<u8>> {
    let is_mark = |byte: u8| b"(){};".contains(&byte);
    let is_list = match moves {
        0 => Tokens::new(cell).all(|token| token != Token::Result),
        1 => cell.trim_ascii_start().iter().find(|&&byte| byte <= b' ' || is_mark(byte)) == Some(&b';'),
        _ => false,
    };
    is_list.then(|| cell.iter().map(|&byte| if is_mark(byte) { b' ' } else { byte }).collect())
}

/// Whether a `cell` has a number with no full stop. Where there is no move, it cannot be a move's.
pub fn has_bare_number(cell: &[u8]) -> bool {
    Tokens::new(cell).any(|token| matches!(token, Token::Word(word) if cell[word.start].is_ascii_digit()))
}
