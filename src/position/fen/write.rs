//! Writing a position as a FEN.

use crate::board::bitboard::RANKS;
use crate::board::square::Square;
use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::bytes::window_mut;
use crate::lanes::{Backend, Kernel};
use crate::position::boards::{BLACK_TO_MOVE, Boards, FILE_LETTERS};
use crate::position::replay::Played;
use crate::position::rules::{castling, en_passant};

/// For each set of a rank's squares, a one in each of their bytes.
static SPREAD: [u64; 256] = {
    let (mut table, mut squares) = ([0; 256], 1);
    while squares < 256 {
        table[squares] = table[squares >> 1] << 8 | squares as u64 & 1;
        squares += 1;
    }
    table
};

/// For each set of a rank's occupied squares, the digit for each run of empty ones in its last byte.
static GAPS: [[u8; 8]; 256] = {
    let (mut table, mut occupied) = ([[0; 8]; 256], 0);
    while occupied < 256 {
        let (mut file, mut run) = (0, 0);
        while file < 8 {
            run = if occupied >> file & 1 == 0 { run + 1 } else { 0 };
            if run > 0 && (occupied | 256) >> (file + 1) & 1 == 1 {
                table[occupied][file] = b'0' + run;
            }
            file += 1;
        }
        occupied += 1;
    }
    table
};

/// `counters` are the halfmove clock and the move number from before the moves were `played`.
pub fn write(
    backend: Backend,
    boards: &Boards<u64>,
    (clock, number): (u64, u64),
    played: Played,
    text: &mut Vec<u8>,
) {
    let black_to_move = boards.notes & BLACK_TO_MOVE != 0;
    let seen_by_white = if black_to_move { boards.flipped() } else { *boards };
    write_board(backend, &seen_by_white, text);
    text.extend(if black_to_move { b"b " } else { b"w " });

    let before = text.len();
    if boards.rights != 0 {
        write_rights(&seen_by_white, 0, text);
        write_rights(&seen_by_white.flipped(), b'a' - b'A', text);
    }
    text.extend(if text.len() == before { &b"- "[..] } else { b" " });
    match en_passant::captures(boards, boards.pawns) {
        [0, 0] => text.push(b'-'),
        [east, west] => text.extend(Square::first(boards.unflip(east | west)).name()),
    }

    let since = u64::from(played.moves - played.clock_reset);
    let clock = if played.clock_reset == 0 { clock.saturating_add(since) } else { since };
    let number = number.saturating_add(u64::from(played.moves + u32::from(!black_to_move)) / 2);
    for counter in [clock, number] {
        text.push(b' ');
        text.extend(itoa::Buffer::new().format(counter).as_bytes());
    }
}

/// The board, with White as `ours`, and a space.
fn write_board(backend: Backend, boards: &Boards<u64>, text: &mut Vec<u8>) {
    let queens = boards.diagonal & boards.straight;
    let (bishops, rooks) = (boards.diagonal ^ queens, boards.straight ^ queens);
    let pieces = [
        (boards.pawns, b'P'),
        (boards.knights, b'N'),
        (bishops, b'B'),
        (rooks, b'R'),
        (queens, b'Q'),
        (boards.kings, b'K'),
    ];
    let mut board = [0; 128];
    for (rank, characters) in (0..8).rev().zip(board.as_chunks_mut::<9>().0) {
        let squares = |bitboard: u64| usize::from((bitboard >> (8 * rank)) as u8);
        let capitals: u64 =
            pieces.iter().map(|&(bitboard, letter)| SPREAD[squares(bitboard)] * u64::from(letter)).sum();
        let letters = capitals | SPREAD[squares(boards.theirs())] << 5;
        *window_mut(characters, 0) =
            (letters | u64::from_le_bytes(GAPS[squares(boards.occupied())])).to_le_bytes();
        characters[8] = if rank > 0 { b'/' } else { b' ' };
    }
    backend.run(WithoutZeros { board: &board, text });
}

struct WithoutZeros<'a> {
    board: &'a [u8; 128],
    text: &'a mut Vec<u8>,
}

impl Kernel for WithoutZeros<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        for block in self.board.as_chunks().0 {
            let (kept, start) = (L::find(block, [(1, 0x7f)]), self.text.len());
            self.text.extend_from_slice(&[0; 64]);
            L::pack(block, kept, window_mut(self.text, start));
            self.text.truncate(start + kept.count_ones() as usize);
        }
    }
}

/// Our castling rights, in the letter `case` given. A doubtful one is kept.
fn write_rights(boards: &Boards<u64>, case: u8, text: &mut Vec<u8>) {
    let (rights, king) = (boards.rights & RANKS[0], boards.our_king());
    let rooks = boards.straight & !boards.diagonal & boards.ours & RANKS[0];
    let [west, east] = castling::outermost(king, [rights; 2]);
    for (rook, letter) in [(east, b'K'), (west, b'Q')].into_iter().filter(|side| side.0 != 0) {
        // `K` and `Q` would be misread once another rook has got further out.
        let by_file =
            boards.notes & FILE_LETTERS != 0 || !castling::outermost(king, [rooks; 2]).contains(&rook);
        text.push(case + if by_file { b'A' + Square::first(rook).file() } else { letter });
    }
}
