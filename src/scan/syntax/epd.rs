//! EPD's operations, such as `bm Nf3; id "Test 1";`.

use crate::notation::fen::text::position_in;

/// The name and the operands of each operation after a line's position.
pub fn operations(line: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    // Whatever stands before the board is no field of it.
    let from_board = &line[memchr::memchr(b'/', line).unwrap_or(line.len())..];
    let mut in_quotes = false;
    let ends = move |&byte: &u8| {
        in_quotes ^= byte == b'"';
        byte == b';' && !in_quotes
    };
    from_board[position_in(from_board).end..].split(ends).filter_map(|operation| {
        let operation = operation.trim_ascii();
        let length = operation.iter().position(u8::is_ascii_whitespace).unwrap_or(operation.len());
        let (name, operands) = operation.split_at(length);
        is_name(name).then(|| (name, operands.trim_ascii_start()))
    })
}

/// Whether an operation could have this `name`.
pub fn is_name(name: &[u8]) -> bool {
    name.first().is_some_and(u8::is_ascii_alphabetic)
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
