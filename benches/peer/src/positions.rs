//! The jobs on a file with one six-field FEN a line.

use std::fs::File;
use std::io::Write;

use cozy_chess::{Move, PieceMoves, Square, util::display_uci_move};

use crate::Outcome;
use crate::boards::Board;
use crate::solver::Solver;
use crate::text::{push_moves, push_number, status};

/// Prints the `header`, and then the row that `answer` makes of each position.
fn each<B: Board>(
    header: &str,
    input: File,
    out: &mut impl Write,
    mut answer: impl FnMut(&B, &mut Vec<u8>),
) -> Outcome {
    // SAFETY: nothing changes the input during a benchmark.
    let map = unsafe { memmap2::Mmap::map(&input)? };
    let (text, mut row, mut start) = (str::from_utf8(&map)?, Vec::new(), 0);
    writeln!(out, "{header}")?;
    for end in memchr::memchr_iter(b'\n', &map) {
        let fen = &text[start..end];
        answer(&B::read(fen).ok_or_else(|| format!("cannot read {fen}"))?, &mut row);
        row.push(b'\n');
        out.write_all(&row)?;
        row.clear();
        start = end + 1;
    }
    Ok(())
}

pub fn count<B: Board>(find_mates: bool, input: File, out: &mut impl Write) -> Outcome {
    let header = if find_mates { "status,legal_moves,mate_in_1" } else { "status,legal_moves" };
    let mut mates = Vec::new();
    each(header, input, out, |board: &B, row| {
        let moves = if find_mates { board.mates(&mut mates) } else { board.count() };
        row.extend_from_slice(status(board.in_check(), moves > 0));
        row.push(b',');
        push_number(row, moves as u64);
        if find_mates {
            row.push(b',');
            push_moves(row, &mut mates);
        }
    })
}

pub fn perft<B: Board>(depth: u32, input: File, out: &mut impl Write) -> Outcome {
    each("perft", input, out, |board: &B, row| push_number(row, board.perft(depth)))
}

pub fn solve(most: usize, input: File, out: &mut impl Write) -> Outcome {
    let mut solver = Solver::default();
    each("mate_in,mate_moves", input, out, |board, row| {
        let Some((moves, keys)) = solver.solve(board, most) else { return row.push(b',') };
        push_number(row, moves as u64);
        row.push(b',');
        push_moves(row, &mut keys.iter().map(|&key| display_uci_move(board, key).to_string()).collect());
    })
}

/// The move's text as a number that sorts like it.
fn sortable(next: Move) -> u64 {
    let [from, to] =
        [next.from, next.to].map(|square| [b'a' + square.file() as u8, b'1' + square.rank() as u8]);
    let promotion = next.promotion.map_or(b' ', |piece| b"pnbrqk"[piece as usize]);
    u64::from_be_bytes([from[0], from[1], to[0], to[1], promotion, b' ', 0, 0])
}

pub fn list(input: File, out: &mut impl Write) -> Outcome {
    let (mut moves, mut text) = (Vec::new(), [0; 2048]);
    each("legal_uci", input, out, |board: &cozy_chess::Board, row| {
        board.generate_moves(|set| {
            let castles = set.to & board.colors(board.side_to_move());
            moves.extend(PieceMoves { to: set.to ^ castles, ..set }.into_iter().map(sortable));
            for rook in castles {
                let file = if rook > set.from { cozy_chess::File::G } else { cozy_chess::File::C };
                moves.push(sortable(Move {
                    from: set.from,
                    to: Square::new(file, rook.rank()),
                    promotion: None,
                }));
            }
            false
        });
        moves.sort_unstable();
        let mut length = 0;
        for bytes in moves.drain(..).map(u64::to_be_bytes) {
            text[length..length + 8].copy_from_slice(&bytes);
            length += if bytes[4] == b' ' { 5 } else { 6 };
        }
        row.extend_from_slice(if length == 0 { b"\"\"" } else { &text[..length - 1] });
    })
}
