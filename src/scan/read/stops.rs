//! Rows that are well formed, and yet end the scan.

use memchr::{memchr_iter, memmem};

use super::request::Request;
use super::rows::Rows;
use crate::notation::movetext::tokens::Tokens;
use crate::scan::error::{ErrorKind, MOST_REPEATED};
use crate::scan::layout::has_board;

/// The first such row of a `block`, and why.
pub fn first(rows: &Rows, request: &Request, block: &[u8]) -> Option<(usize, ErrorKind)> {
    if !request.watches_for_positions && !request.repeats_cells {
        return None;
    }
    let batch = rows.batch(block);
    rows.places.iter().enumerate().find_map(|(row, place)| {
        let cells = (0..request.cells.len()).map(|index| rows.cell(row, index).len());
        if request.watches_for_positions && has_position(&block[place.clone()], batch.moves(row)) {
            Some((row, ErrorKind::LatePosition))
        } else if request.repeats_cells && is_too_much(cells.sum(), [batch.text(row), batch.moves(row)]) {
            Some((row, ErrorKind::TooMuchRepeated))
        } else {
            None
        }
    })
}

/// Whether a `row` has a board, other than in a comment on its `moves`.
fn has_position(row: &[u8], moves: &[u8]) -> bool {
    // Most rows are spared the closer look.
    let may_have_one = memchr_iter(b'/', row).count() >= 7
        || [&b"%2F"[..], b"%2f", b"startpos"].iter().any(|sign| memmem::find(row, sign).is_some());
    may_have_one && has_board(row) && !has_board(moves)
}

/// Whether so many `bytes` for each move in some `texts` pass the limit.
fn is_too_much(bytes: usize, texts: [&[u8]; 2]) -> bool {
    let passes = |plies: usize| bytes.saturating_mul(plies) > MOST_REPEATED;
    passes(texts[0].len() + texts[1].len())
        && passes(texts.iter().flat_map(|text| Tokens::new(text).moves()).count())
}
