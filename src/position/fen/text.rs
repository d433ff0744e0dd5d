//! The thorough reader: any spelling of one FEN, where it ends, and what is wrong with it.

use std::ops::Range;

use super::setup::{KINGSIDE, QUEENSIDE, Setup};
use crate::board::square::Square;
use crate::lanes::scalar::ONES;
use crate::lanes::words::Words;
use crate::position::error::PositionError;

/// Whether a FEN ends before this byte, whatever came before.
fn stops(byte: u8) -> bool {
    matches!(byte, b';' | b'|' | b',' | b'[' | b'\t' | 0)
}

/// How many bytes of white space `text` starts with, if any: one, or two for a no-break space.
fn space(text: &[u8]) -> Option<usize> {
    match text {
        [b' ' | b'\n'..=b'\r', ..] => Some(1),
        [0xc2, 0xa0, ..] => Some(2),
        _ => None,
    }
}

/// The first word of a FEN from `at` on.
#[inline]
fn word(text: &[u8], mut at: usize) -> Option<Range<usize>> {
    while let Some(width) = space(&text[at..]) {
        at += width;
    }
    let end =
        (at..text.len()).find(|&end| stops(text[end]) || space(&text[end..]).is_some()).unwrap_or(text.len());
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
    let start = words(text).next().map_or(0, |board| board.start);
    start..counter(text, fields).map_or(fields, |clock| counter(text, clock.end).unwrap_or(clock).end)
}

/// Where the words of a FEN lie in `text`, whether they are right or not.
#[cfg(feature = "cli")]
pub fn position_in(text: &[u8]) -> Range<usize> {
    extent(text, fields_length(text))
}

/// Whether nothing follows the `fields` of `text`, or just two short counters. A quick test, which
/// misses some that [`extent`] finds.
#[inline]
pub fn ends_with_counters(text: &[u8], fields: usize) -> bool {
    let (rest, Some(last)) = (text.len() - fields, text.last_chunk()) else { return false };
    if !(4..=8).contains(&rest) {
        return rest == 0;
    }
    let counters = u64::from_le_bytes(*last) >> (64 - 8 * rest);
    let tops = (0x80 * ONES) >> (64 - 8 * rest);
    let values = counters ^ (0x30 * ONES);
    let others = (values.wrapping_add(0x76 * ONES) | values) & tops;
    let spaces = counters.bytes_equal(b' ') & tops;
    (others == spaces)
        & (spaces & 0x80 != 0)
        & (spaces.without_lowest().without_lowest() == 0)
        & (last[7] != b' ')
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
    let (mut setup, mut ranks, mut squares, mut uneven) = (Setup::default(), 1u32, 0u32, None);
    for (at, &byte) in text.iter().chain(b"/").enumerate() {
        let square = 1u64.unbounded_shl(8u32.wrapping_sub(ranks).wrapping_mul(8).wrapping_add(squares));
        match byte {
            b'/' => {
                uneven = uneven.or((squares != 8).then_some((ranks, squares)));
                (ranks, squares) = (ranks.saturating_add(1), 0);
                continue;
            }
            b'1'..=b'8' => squares = squares.saturating_add(u32::from(byte - b'1')),
            b'P' | b'p' => setup.pawns |= square,
            b'N' | b'n' => setup.knights |= square,
            b'B' | b'b' => setup.diagonal |= square,
            b'R' | b'r' => setup.straight |= square,
            b'Q' | b'q' => {
                (setup.diagonal, setup.straight) = (setup.diagonal | square, setup.straight | square)
            }
            b'K' | b'k' => setup.kings |= square,
            _ => {
                let found = String::from_utf8_lossy(&text[at..text.len().min(at + 4)]).chars().next();
                return Err(PositionError::Character(found.unwrap_or_default()));
            }
        }
        setup.white |= square * u64::from(byte.is_ascii_uppercase());
        squares = squares.saturating_add(1);
    }
    match (ranks - 1, uneven) {
        (8, None) => Ok(setup),
        (8, Some((nth, count))) => Err(PositionError::Squares { rank: 9 - nth as u8, count }),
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
