//! Writing a position as a FEN.

use crate::board::bitboard::RANKS;
use crate::board::piece::{Colour, Piece};
use crate::board::square::Square;
use crate::io::digits;
use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::bytes::window_mut;
use crate::notation::spelt::Spelt;
use crate::rules::boards::{BACK_RANKS, Boards, FILE_LETTERS};
use crate::rules::castling;
use crate::rules::position::Counters;

/// Enough for any FEN, and for the junk that is written after it.
pub const ROOM: usize = 160;

/// For each set of a rank's squares, a one in each of their bytes.
pub static SPREAD: [u64; 256] = {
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

/// Writes a FEN to the front of `text`, and gives its length. Without `counters` it is EPD, which
/// has one spelling for each position: a right is a file letter only where it has to be.
#[inline(always)]
pub fn fen<L: Arithmetic>(boards: &Boards<u64>, counters: Option<Counters>, text: &mut [u8; ROOM]) -> usize {
    let seen_by_white = boards.seen_by_white();
    let mut length = board::<L>(&seen_by_white, text);
    let mut add = |piece: Spelt| {
        *window_mut(text, length) = piece.bytes();
        length += piece.len();
    };
    let mut rights = Spelt::new(if boards.turn() == Colour::White { b"w " } else { b"b " });
    if boards.rights & BACK_RANKS == 0 {
        rights = rights.with(b'-'.into());
    } else {
        let by_file = counters.is_some() && boards.flags & FILE_LETTERS != 0;
        rights = with_rights(rights, &seen_by_white, Colour::White, by_file);
        rights = with_rights(rights, &seen_by_white.flipped(), Colour::Black, by_file);
    }
    add(rights);
    add(match boards.rights & !BACK_RANKS != 0 && boards.can_take_en_passant() {
        true => {
            let [file, rank] = Square::first(seen_by_white.rights & !BACK_RANKS).name();
            Spelt::new(&[b' ', file, rank])
        }
        false => Spelt::new(b" -"),
    });
    for counter in counters.into_iter().flat_map(|counters| [counters.clock, counters.move_number]) {
        text[length] = b' ';
        length += 1 + digits::write(counter, window_mut(text, length + 1));
    }
    length
}

/// The board, with White as `ours`, and a space. Gives their length.
#[inline(always)]
fn board<L: Arithmetic>(boards: &Boards<u64>, text: &mut [u8; ROOM]) -> usize {
    let mut length = 0;
    eight!(row => {
        let squares = |bitboard: u64| usize::from((bitboard >> (56 - 8 * row)) as u8);
        let capitals = eight!(piece => {
            SPREAD[squares(boards.all(Piece::ALL[piece]))] * u64::from(Piece::ALL[piece].letter(Colour::White))
        }; 0 1 2 3 4 5);
        let occupied = squares(boards.occupied());
        let characters = capitals.iter().sum::<u64>() | SPREAD[squares(boards.theirs())] << 5 | u64::from_le_bytes(GAPS[occupied]);
        // A run of empty squares is written where it ends.
        let kept = (occupied | occupied >> 1 | 0x80) as u8;
        *window_mut(text, length) = L::pack_word(characters, kept).to_le_bytes();
        length += kept.count_ones() as usize + 1;
        text[length - 1] = if row < 7 { b'/' } else { b' ' };
    });
    length
}

/// Adds our castling rights, a doubtful one too.
#[inline(always)]
fn with_rights(mut text: Spelt, boards: &Boards<u64>, colour: Colour, by_file: bool) -> Spelt {
    let (king, rooks) = (boards.our_king(), boards.all(Piece::Rook) & boards.ours & RANKS[0]);
    let [west, east] = castling::outermost(king, [boards.rights & RANKS[0]; 2]);
    let outermost = castling::outermost(king, [rooks; 2]);
    for (rook, outermost, side) in [(east, outermost[1], Piece::King), (west, outermost[0], Piece::Queen)] {
        // `K` and `Q` would be misread once another rook has got further out.
        let file = [b'A', b'a'][colour as usize] + Square::first(rook).file();
        let letter = if by_file || rook != outermost { file } else { side.letter(colour) };
        text = text.with(if rook == 0 { 0 } else { letter.into() });
    }
    text
}
