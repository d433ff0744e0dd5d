//! The fast reader: a FEN in each lane, with one space between fields.
//!
//! A rank is at most eight characters, so it fits a word. Staging finds the slashes and copies a
//! word from after each; all the rest happens in lanes, and checks every character.
//!
//! The rank `3R2K1` is followed by more text, which the word takes along:
//!
//! ```text
//! word          3   R   2   K   1   /   8   /
//! covers        3   1   2   1   1   .   .   .    a letter one square, a digit so many
//! last square   c   d   f   g   h   -   -   -    a running sum; past h, the character drops out
//! ```
//!
//! Each character is then put on its last square, one bitboard for each bit of its code. `R` is
//! `0101_0010`, so d is set in bitboards 1, 4 and 6. A few ANDs of those bitboards give all
//! the rooks of the board at once, and so for each piece. The FEN is right if every character is a
//! piece or a digit, every rank ends on h, and the characters placed are all that the board has.

use std::ops::Range;

use super::setup::{KINGSIDE, QUEENSIDE, Setup};
use crate::board::bitboard::FILES;
use crate::lanes::arithmetic::{Arithmetic, Row};
use crate::lanes::bytes::{padded, window};
use crate::lanes::scalar::ONES;
use crate::rules::chunk::{CHUNK, PerPosition, vectors};

pub struct Staged {
    /// For each FEN, a word from the start of each rank, as written.
    ranks: [Row; CHUNK],
    /// The two words after the board; then how long the board is, and the text after it. Lengths are
    /// in bits, as shifts take them.
    tails: [PerPosition; 4],
}

pub struct Parsed<L> {
    pub setup: Setup<L>,
    /// How long the first four fields are.
    pub length: L,
    /// Not zero where the text is not a plain FEN.
    pub refused: L,
    /// Not zero where more than counters may follow.
    pub has_more: L,
}

impl Default for Staged {
    fn default() -> Self {
        Self { ranks: [Row::default(); CHUNK], tails: Default::default() }
    }
}

impl Staged {
    /// The words may run past a FEN's end into the text after it. Parsing checks that it used none of that.
    #[inline(always)]
    pub fn stage<L: Arithmetic>(&mut self, text: &[u8], fens: &[Range<usize>]) {
        // At first they hold three words from the last rank on, and its place beside the text's length.
        let ([PerPosition(first), PerPosition(second), PerPosition(third), PerPosition(places)], mut spare) =
            (&mut self.tails, [0; 128]);
        for (at, fen) in fens[..fens.len().min(CHUNK)].iter().enumerate() {
            let bytes = padded(text, fen.start, &mut spare);
            let last_rank = L::words_after(bytes, b'/', &mut self.ranks[at]);
            // With too few slashes the staged word is junk, and the length must come from that same junk.
            first[at] = self.ranks[at].0[7];
            second[at] = u64::from_le_bytes(*window(bytes, last_rank + 8));
            third[at] = u64::from_le_bytes(*window(bytes, last_rank + 16));
            places[at] = last_rank as u64 | (fen.end.wrapping_sub(fen.start) as u64) << 8;
        }
        // Each step here waits for the one before. In a short loop of their own, many vectors overlap.
        for at in vectors::<L>(fens.len()) {
            let [first, second, third, places] = eight!(word => self.tails[word].load::<L>(at); 0 1 2 3);
            let last_rank = first.bytes_equal(b' ').below_lowest().count_bits();
            let board_length = ((places & 0xff) << 3).plus(last_rank);
            let room = (places >> 8 << 3).minus(board_length);
            let words = [join(first, second, last_rank), join(second, third, last_rank), board_length, room];
            eight!(word => self.tails[word].store(at, words[word]); 0 1 2 3);
        }
    }

    /// The FENs from `at` on.
    #[inline(always)]
    pub fn parse<L: Arithmetic>(&self, at: usize) -> Parsed<L> {
        let written = L::load_rows(&self.ranks[at..][..L::COUNT], &eight!(lane => lane as u64));
        let ranks = eight!(rank => written[7 - rank]);
        let [first, second, board_length, room] = eight!(word => self.tails[word].load::<L>(at); 0 1 2 3);
        let (setup, board_wrong) = board(ranks, board_length >> 3);
        let (setup, tail_length, tail_wrong) = fields(setup, [first, second], room);
        // Counters take a word at most. Only a count of checks is shorter and still matters.
        let more = room.minus(tail_length).minus(L::splat(8)) >> 6 & !room.equals(tail_length);
        Parsed {
            setup,
            length: board_length.plus(tail_length) >> 3,
            refused: board_wrong | tail_wrong,
            has_more: more | second.bytes_equal(b'+'),
        }
    }
}

/// The word that starts so many bits into `first`, and goes on into `second`.
#[inline(always)]
fn join<L: Arithmetic>(first: L, second: L, bits: L) -> L {
    first.shift_right_by(bits) | second.shift_left_by(L::splat(64).minus(bits))
}

/// The pieces, from a word for each rank and the board's `length` in characters.
///
/// Each character is put on the last square that it covers, as seven bitboards: one for each bit
/// of its code. Those tell the pieces apart for all 64 squares at once.
#[cfg_attr(not(debug_assertions), inline(always))]
fn board<L: Arithmetic>(ranks: [L; 8], length: L) -> (Setup<L>, L) {
    // A letter covers one square. Anything else is taken for a digit, and checked below.
    let [b0, b1, b2, b3, b4, lower_case, letter] = L::planes_of_runs(ranks);

    // The low five bits: p 10000, r 10010, q 10001, b 00010, k 01011, n 01110.
    let (prq, bkn) = (letter & b4 & !b3 & !b2, letter & !b4 & b1);
    let (pawns, rooks, queens) = (prq & !b1 & !b0, prq & b1 & !b0, prq & !b1 & b0);
    let (bishops, kings, knights) = (bkn & !b3 & !b2 & !b0, bkn & b3 & !b2 & b0, bkn & b3 & b2 & !b0);
    let digits = !letter & lower_case & b4 & (b3 ^ (b2 | b1 | b0));
    let pieces = pawns | rooks | queens | bishops | kings | knights;

    // Every rank must reach the h-file, and no character may be left over between the ranks.
    let known = pieces | digits;
    let unknown = (b0 | b1 | b2 | b3 | b4 | lower_case | letter) & !known;
    let wrong = unknown | !known & FILES[7] | (known.count_bits().plus(L::splat(7)) ^ length);
    let (white, none) = (pieces & !lower_case, L::splat(0));
    let (diagonal, straight) = (bishops | queens, rooks | queens);
    (
        Setup {
            white,
            pawns,
            knights,
            diagonal,
            straight,
            kings,
            black_to_move: none,
            castling: none,
            en_passant: none,
        },
        wrong,
    )
}

/// The three fields after the board, such as ` w KQkq e3`, from two words of which `room` bits
/// belong to the FEN. Gives their length in bits too.
#[inline(always)]
fn fields<L: Arithmetic>(setup: Setup<L>, [first, second]: [L; 2], room: L) -> (Setup<L>, L, L) {
    // A FEN that ends with its side to move reads as if two dashes followed.
    let short = room.where_is(16);
    let (first, room) = (short.select(first & 0xffff | word(b"\0\0 - -"), first), room.plus(short & 32));
    let side = first & 0xff_ffff;
    let black_to_move = side.where_is(word(b" b "));
    let text = first >> 24 | second << 40;

    let letters = text.bytes_equal(b' ').below_lowest();
    let letters_length = letters.count_bits();
    let (castling, castling_wrong) = castling(text & letters, letters_length >> 3);

    let square = text.shift_right_by(letters_length) >> 8;
    let dash = (square & 0xff).where_is(word(b"-"));
    let place = (square & 0xffff).minus(L::splat(word(b"a1")));
    let en_passant = L::splat(1).shift_left_by(place & 7 | place >> 5 & 0x38) & !dash;

    // The fields end with the text, at a space, or where something else starts.
    let length = letters_length.plus(dash.select(L::splat(40), L::splat(48)));
    let next = dash.select(square >> 8, square >> 16);
    let stops =
        next.bytes_equal(b' ') | next.bytes_equal(b';') | next.bytes_equal(b',') | next.bytes_equal(b'\t');
    let overrun = room.minus(length) >> 63 | !stops & 1 & !room.equals(length);

    let wrong =
        !(black_to_move | side.where_is(word(b" w "))) | castling_wrong | place & !0x0707 & !dash | overrun;
    (Setup { black_to_move, castling, en_passant, ..setup }, length.minus(short & 32), wrong)
}

/// Castling rights from a field of `count` characters, with zeros after it.
#[inline(always)]
fn castling<L: Arithmetic>(field: L, count: L) -> (L, L) {
    let dash = field.where_is(word(b"-")) & count.where_is(1);
    if !(!dash).any() {
        return (L::splat(0), L::splat(0));
    }
    let (is_white, capitals) = ((field & (0x20 * ONES)).bytes_equal(0), field & !(0x20 * ONES));
    let sides = capitals.bytes_equal(b'Q') & ((QUEENSIDE >> 8) * ONES)
        | capitals.bytes_equal(b'K') & ((KINGSIDE >> 8) * ONES);
    let sides = is_white.select(sides, sides << 2).sum_bytes();
    let by_sides = (sides & 3) << 8 | (sides & 12) << 46;
    // A letter written twice sets too few bits.
    let wanted = count.where_empty().select(L::splat(1), count) & !dash;
    if !(by_sides.count_bits() ^ wanted).any() {
        return (by_sides, L::splat(0));
    }

    // `A` to `H` name a file each. A side has two rights at most.
    let letters = capitals.plus(L::splat(0x3f * ONES));
    let files = (letters & (7 * ONES)).numbered_bits() & (letters & (0xf8 * ONES)).bytes_equal(0x80);
    let rights = by_sides | (files & is_white).sum_bytes() & 0xff | (files & !is_white).sum_bytes() << 56;
    let [white, black] = [rights << 32, rights >> 32];
    let too_many = white.without_lowest().without_lowest() | black.without_lowest().without_lowest();
    (rights, (rights.count_bits() ^ wanted) | too_many)
}

/// A few characters as a word.
#[inline(always)]
fn word<const N: usize>(text: &[u8; N]) -> u64 {
    let mut bytes = [0; 8];
    bytes[..N].copy_from_slice(text);
    u64::from_le_bytes(bytes)
}
