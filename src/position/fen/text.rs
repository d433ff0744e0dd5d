//! The thorough reader: any spelling of one FEN, where it ends, and what is wrong with it.

use std::ops::Range;

use super::setup::{KINGSIDE, QUEENSIDE, Setup};
use crate::board::square::Square;
#[cfg(feature = "cli")]
use crate::lanes::{arithmetic::Arithmetic, bytes::window, scalar::ONES};
use crate::position::error::PositionError;

/// Whether a FEN ends before this byte, whatever came before.
const fn stops(byte: u8) -> bool {
    matches!(byte, b';' | b'|' | b',' | b'[' | b'\t' | 0)
}

/// How many bytes of white space `text` starts with, if any: one, or two for a no-break space.
const fn space(text: &[u8]) -> Option<usize> {
    match text {
        [b' ' | b'\n'..=b'\r', ..] => Some(1),
        [0xc2, 0xa0, ..] => Some(2),
        _ => None,
    }
}

/// The first word of a FEN from `at` on.
#[inline]
fn word(text: &[u8], mut at: usize) -> Option<Range<usize>> {
    /// The bytes that a word may end before.
    static ENDS: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 256 {
            table[byte] = stops(byte as u8) || space(&[byte as u8, 0xa0]).is_some();
            byte += 1;
        }
        table
    };
    while let Some(width) = space(&text[at..]) {
        at += width;
    }
    let ends =
        |&end: &usize| ENDS[usize::from(text[end])] && (text[end] < 0x80 || space(&text[end..]).is_some());
    let end = (at..text.len()).find(ends).unwrap_or(text.len());
    (at < end).then_some(at..end)
}

/// A FEN's words. Tabs before the first are indentation.
fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let first = word(text, text.len() - text.trim_ascii_start().len());
    std::iter::successors(first, |last| word(text, last.end))
}

/// How much of `text` is the first four fields.
pub fn fields_length(text: &[u8]) -> usize {
    words(text).take(4).last().map_or(0, |word| word.end)
}

/// The whole number that is the next word from `at`, if it is one.
#[inline]
fn counter(text: &[u8], at: usize) -> Option<Range<usize>> {
    word(text, at).filter(|word| match &text[word.clone()] {
        [b'-' | b'+', digits @ ..] if !digits.is_empty() => digits.iter().all(u8::is_ascii_digit),
        digits => digits.iter().all(u8::is_ascii_digit),
    })
}

/// Where the FEN lies in `text`, with its counters, given the length of its other `fields`.
pub fn extent(text: &[u8], fields: usize) -> Range<usize> {
    let starts_at_once = text.first().is_some_and(u8::is_ascii_alphanumeric);
    let start = if starts_at_once { 0 } else { words(text).next().map_or(0, |board| board.start) };
    start..counter(text, fields).map_or(fields, |clock| counter(text, clock.end).unwrap_or(clock).end)
}

/// Where the words of a FEN lie in `text`, whether they are right or not.
#[cfg(feature = "cli")]
pub fn position_in(text: &[u8]) -> Range<usize> {
    extent(text, fields_length(text))
}

/// The end of [`extent`], found with few branches where single spaces part short counters from
/// the `fields` and from each other. Otherwise `None`.
#[cfg(feature = "cli")]
#[inline]
pub fn plain_length(text: &[u8], fields: usize) -> Option<usize> {
    // The bytes after the fields, and zeros past the end. No FEN is shorter than a word.
    let start = fields.min(text.len().checked_sub(8)?);
    let after = u64::from_le_bytes(*window(text, start)).unbounded_shr(8 * (fields - start) as u32);
    let values = after ^ (0x30 * ONES);
    let others = (values.wrapping_add(0x76 * ONES) | values) & (0x80 * ONES);
    let [second, third] = [others.without_lowest(), others.without_lowest().without_lowest()]
        .map(|others| others.trailing_zeros() as usize / 8);
    let byte = |at: usize| text.get(fields + at).copied().unwrap_or(0);
    if byte(0) == b' ' && second > 1 && byte(second) == b' ' && third > second + 1 {
        return (stops(byte(third)) || byte(third) == b' ').then_some(fields + third);
    }
    let no_counter = stops(byte(0)) || byte(0) == b' ' && (stops(byte(1)) || byte(1).is_ascii_alphabetic());
    no_counter.then_some(fields)
}

/// The halfmove clock and the move number. One that is missing or too small is the least it can be.
pub fn counters(text: &[u8], fields: usize) -> (u64, u64) {
    let value = |word: &Range<usize>| match &text[word.clone()] {
        [b'-', ..] => 0,
        digits => digits
            .iter()
            .filter(|byte| byte.is_ascii_digit())
            .fold(0u64, |sum, digit| sum.saturating_mul(10).saturating_add(u64::from(digit - b'0'))),
    };
    let clock = counter(text, fields);
    let number = clock.as_ref().and_then(|clock| counter(text, clock.end));
    (clock.as_ref().map_or(0, value), number.as_ref().map_or(1, value).max(1))
}

pub(super) fn parse(text: &[u8]) -> Result<Setup<u64>, PositionError> {
    let mut words = words(text).map(|word| &text[word]);
    let mut setup = board(words.next().ok_or(PositionError::Empty)?)?;
    setup.black_to_move = match words.next() {
        Some(b"w") => 0,
        Some(b"b") => u64::MAX,
        _ => return Err(PositionError::SideToMove),
    };
    setup.castling = castling(words.next().unwrap_or(b"-")).ok_or(PositionError::Castling)?;
    setup.en_passant = match words.next() {
        None | Some(b"-") => 0,
        Some(&[file @ b'a'..=b'h', rank @ b'1'..=b'8']) => Square::new(file - b'a', rank - b'1').bit(),
        Some(_) => return Err(PositionError::EnPassant),
    };
    Ok(setup)
}

fn board(text: &[u8]) -> Result<Setup<u64>, PositionError> {
    /// For each character, a byte for each of the setup's bitboards, and in the top byte how many squares it covers.
    static CHARACTERS: [u64; 256] = {
        let (mut table, mut index) = ([0; 256], 0);
        let pieces = [
            (b'p', 1 << 8),
            (b'n', 1 << 16),
            (b'b', 1 << 24),
            (b'r', 1 << 32),
            (b'q', 0x0101 << 24),
            (b'k', 1 << 40),
        ];
        while index < 8 {
            let (letter, bitboards) = pieces[index % 6];
            table[letter as usize] = 1 << 56 | bitboards;
            table[letter.to_ascii_uppercase() as usize] = 1 << 56 | bitboards | 1;
            table[b'1' as usize + index] = (index as u64 + 1) << 56;
            index += 1;
        }
        table
    };
    let (mut bitboards, mut ranks, mut uneven) = ([0; 6], 0u32, None);
    for rank in text.split(|&byte| byte == b'/') {
        let (mut bytes, mut squares) = (0, 0u32);
        for (at, &byte) in rank.iter().enumerate() {
            let character = CHARACTERS[usize::from(byte)];
            if character == 0 {
                let found = String::from_utf8_lossy(&rank[at..rank.len().min(at + 4)]).chars().next();
                return Err(PositionError::Character(found.unwrap_or_default()));
            }
            bytes |= character << (squares % 8);
            squares = squares.saturating_add((character >> 56) as u32);
        }
        bitboards = eight!(index => bitboards[index] << 8 | bytes >> (8 * index) & 0xff; 0 1 2 3 4 5);
        uneven = uneven.or((squares != 8).then_some((ranks, squares)));
        ranks = ranks.saturating_add(1);
    }
    let [white, pawns, knights, diagonal, straight, kings] = bitboards;
    match (ranks, uneven) {
        (8, None) => Ok(Setup { white, pawns, knights, diagonal, straight, kings, ..Setup::default() }),
        (8, Some((above, count))) => Err(PositionError::Squares { rank: 8 - above as u8, count }),
        (count, _) => Err(PositionError::Ranks(count)),
    }
}

/// The letters may come in any order, and more than once. A side has two rights at most.
fn castling(text: &[u8]) -> Option<u64> {
    if text.iter().all(|&byte| byte == b'-') {
        return Some(0);
    }
    let mut rights = [0u64; 2];
    for byte in text {
        rights[usize::from(byte.is_ascii_lowercase())] |= match byte.to_ascii_uppercase() {
            b'Q' => QUEENSIDE,
            b'K' => KINGSIDE,
            file @ b'A'..=b'H' => 1 << (file - b'A'),
            _ => return None,
        };
    }
    rights.iter().all(|side| side.count_ones() <= 2).then_some(rights[0] | rights[1].swap_bytes())
}
