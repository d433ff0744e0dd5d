//! Cells, as `matelane scan` writes them.

pub fn status(in_check: bool, can_move: bool) -> &'static [u8] {
    match (in_check, can_move) {
        (true, false) => b"checkmate",
        (false, false) => b"stalemate",
        (true, true) => b"check",
        (false, true) => b"normal",
    }
}

pub fn push_number(row: &mut Vec<u8>, number: u64) {
    if number >= 10 {
        push_number(row, number / 10);
    }
    row.push(b'0' + (number % 10) as u8);
}

/// Leaves `moves` empty.
pub fn push_moves(row: &mut Vec<u8>, moves: &mut Vec<String>) {
    moves.sort();
    row.extend_from_slice(moves.join(" ").as_bytes());
    moves.clear();
}
