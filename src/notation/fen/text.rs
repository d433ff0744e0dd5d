//! The thorough reader: any spelling of one FEN, where it ends, and what is wrong with it.

use std::ops::Range;

use super::setup::{KINGSIDE, QUEENSIDE, Setup};
use crate::board::piece::{Colour, Piece};
use crate::board::square::Square;
use crate::lanes::{arithmetic::Arithmetic, bytes::window, scalar::ONES};
use crate::notation::movetext::tokens::Tokens;
use crate::notation::written::Written;
use crate::rules::error::PositionError;
use crate::rules::position::Counters;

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
pub(super) fn word(text: &[u8], mut at: usize) -> Option<Range<usize>> {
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

/// Whether `text` starts with a mark that ends a quotation, a question or a part of a link.
pub(super) fn closes(text: &[u8]) -> bool {
    matches!(
        text,
        [
            b'"' | b'\'' | b'`' | b'?' | b'!' | b'&' | b'#' | b')' | b']' | b'}' | b'<' | b'>' | b'*' | b'\\',
            ..
        ] | [0xe2, 0x80, 0x99 | 0x9d, ..]
            | [0xe3, 0x80, ..]
    )
}

/// A FEN's words. Tabs before the first are indentation.
fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let first = word(text, text.len() - text.trim_ascii_start().len());
    std::iter::successors(first, |last| word(text, last.end).filter(|next| &text[next.clone()] != b"moves"))
}

/// How much of `text` is the first four fields.
pub fn fields_length(text: &[u8]) -> usize {
    words(text).take(4).last().map_or(0, |word| word.end)
}

/// The halfmove clock and the move number that follow the `fields`, as far as they are written.
#[inline]
pub(super) fn counter_words(text: &[u8], fields: usize) -> [Option<Range<usize>>; 2] {
    // After the clock a full stop ends a sentence. Before it, `1.` numbers a move.
    let counter = |at, may_end_a_sentence: bool| {
        let word = word(text, at)?;
        let end = word.start + text[word.clone()].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let whole = match &text[end..word.end] {
            [] => true,
            [b'.' | b':', next @ ..] => {
                may_end_a_sentence && !next.first().is_some_and(u8::is_ascii_alphanumeric)
            }
            other => closes(other),
        };
        (whole && end > word.start).then_some(word.start..end)
    };
    let clock = counter(fields, false);
    let number = clock.as_ref().and_then(|clock| counter(clock.end, true));
    [clock, number]
}

/// Where the FEN lies in `text`, with its counters, given the length of its other `fields`.
pub fn extent(text: &[u8], fields: usize) -> Range<usize> {
    let starts_at_once = text.first().is_some_and(u8::is_ascii_alphanumeric);
    let start = if starts_at_once { 0 } else { words(text).next().map_or(0, |board| board.start) };
    let [clock, number] = counter_words(text, fields);
    start..number.or(clock).map_or(fields, |last| last.end)
}

/// Where the words of a FEN lie in `text`, whether they are right or not.
pub fn position_in(text: &[u8]) -> Range<usize> {
    extent(text, fields_length(text))
}

/// The end of [`extent`], found with few branches where single spaces part short counters from
/// the `fields` and from each other. Otherwise `None`.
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

/// The halfmove clock and the move number: after the `fields`, or else as EPD's `hmvc` and `fmvn`.
/// One that is missing or too small is the least it can be.
pub fn counters(text: &[u8], fields: usize) -> Counters {
    let value = |digits: &[u8]| {
        let digits = digits.iter().take_while(|byte| byte.is_ascii_digit());
        digits.fold(0u64, |sum, digit| sum.saturating_mul(10).saturating_add(u64::from(digit - b'0')))
    };
    let operation = |name: &[u8]| {
        // The even parts lie outside quotes.
        let unquoted = text[fields..].split(|&byte| byte == b'"').step_by(2);
        let mut operations = unquoted.flat_map(|part| part.split(|&byte| byte == b';'));
        operations.find_map(|operation| operation.trim_ascii_start().strip_prefix(name))
    };
    let [clock, number] = match counter_words(text, fields) {
        [None, _] => [b"hmvc ", b"fmvn "].map(|name| operation(name).map(<[u8]>::trim_ascii_start)),
        words => words.map(|word| word.map(|word| &text[word])),
    };
    Counters { clock: clock.map_or(0, value), move_number: number.map_or(1, value).max(1) }
}

/// Where the moves lie that follow the position that ends `at`, as they do in UCI's `position`
/// command. The checks that three-check counts stand in the same place.
pub(super) fn moves_after(text: &[u8], at: usize) -> Result<Option<Range<usize>>, PositionError> {
    let Some(next) = word(text, at) else { return Ok(None) };
    match &text[next.clone()] {
        [b'+', b'0'..=b'3', b'+', b'0'..=b'3'] | [b'0'..=b'3', b'+', b'0'..=b'3'] => {
            Err(PositionError::ThreeCheck)
        }
        b"moves" => {
            let Some(first) = word(text, next.end) else { return Ok(None) };
            let ends = |&at: &usize| {
                let ends_a_sentence =
                    text[at] == b'.' && matches!(text[..at], [.., b'a'..=b'h', b'1'..=b'8']);
                stops(text[at]) || ends_a_sentence || matches!(text[at], b'"' | b'\'' | b'`' | b'<')
            };
            let end = (first.start..text.len()).find(ends).unwrap_or(text.len());
            let moves = text[first.start..end].trim_ascii_end();
            // A mistyped move has a rank, as a word of a sentence has not.
            let is_move = Tokens::new(moves).moves().next().is_some_and(|(written, word)| {
                let has_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
                written != Written::UNREADABLE || moves[word].windows(2).any(has_square)
            });
            Ok(is_move.then_some(first.start..first.start + moves.len()))
        }
        _ => Ok(None),
    }
}

pub fn parse(text: &[u8]) -> Result<Setup<u64>, PositionError> {
    let mut words = words(text);
    let ranks = words.next().ok_or(PositionError::Empty)?;
    let mut setup =
        board(&text[ranks.clone()]).map_err(|error| or_crazyhouse(&text[ranks.clone()], error))?;
    if text.get(ranks.end) == Some(&b'[') {
        return Err(PositionError::Crazyhouse);
    }
    let mut words = words.map(|word| &text[word]);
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

/// Crazyhouse marks promoted pieces with `~`, and may write its pockets as a ninth rank.
fn or_crazyhouse(ranks: &[u8], error: PositionError) -> PositionError {
    let last = ranks.rsplit(|&byte| byte == b'/').next().unwrap_or_default();
    let is_pocket = !last.is_empty() && last.iter().all(|&byte| Piece::from_letter(byte).is_some());
    match error {
        PositionError::Character('~') if ranks.contains(&b'/') => PositionError::Crazyhouse,
        PositionError::Ranks(9) if is_pocket => PositionError::Crazyhouse,
        other => other,
    }
}

fn board(text: &[u8]) -> Result<Setup<u64>, PositionError> {
    /// For each character, a byte for each of the setup's bitboards, and in the top byte how many squares it covers.
    static CHARACTERS: [u64; 256] = {
        let (mut table, mut index) = ([0; 256], 0);
        let joins: [u64; 6] = [1 << 8, 1 << 16, 1 << 24, 1 << 32, 1 << 24 | 1 << 32, 1 << 40];
        while index < 8 {
            let (piece, bitboards) = (Piece::ALL[index % 6], joins[index % 6]);
            table[piece.letter(Colour::Black) as usize] = 1 << 56 | bitboards;
            table[piece.letter(Colour::White) as usize] = 1 << 56 | bitboards | 1;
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
