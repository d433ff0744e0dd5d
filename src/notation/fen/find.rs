//! A position as people write it: in a sentence, a link, a list or a UCI command.
//!
//! One rule serves them all. The text is [`respelt`], the first run of ranks in it is the board, and
//! the words after that are its fields until some punctuation closes them. Nothing is mended: the
//! result goes to the same reader as any other FEN.

use std::ops::Range;

use super::text::{self, closes};
use crate::board::piece::Piece;
use crate::rules::error::PositionError;

/// The usual start.
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// How much some text looks like a position, from least to most. A broken board counts too.
///
/// ```
/// use matelane::position::Fit;
///
/// assert_eq!(Fit::of(b"7k/8/8/8/8/8/8/K7 w - - ; a draw"), Fit::Position);
/// assert_eq!(Fit::of(b"https://example.org/7k/8/8/8/8/8/8/K7_w"), Fit::Contains);
/// assert_eq!(Fit::of(b"2024/12/31"), Fit::None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fit {
    /// Nothing in it is shaped like a board.
    None,
    /// A board stands somewhere in it.
    Contains,
    /// It starts with a board.
    Board,
    /// It starts with a board and the side to move, or with `startpos`.
    Position,
}

impl Fit {
    /// How well `text` fits.
    pub fn of(text: &[u8]) -> Self {
        if !may_hold_one(text) {
            return Self::None;
        }
        let plain: Vec<u8> = respelt(text.trim_ascii_start()).map(|(_, byte)| byte).collect();
        match (start_position(&plain), board(&plain, 0)) {
            (Some(word), _) if word.start == 0 => Self::Position,
            (_, Some(Board { ranks: Range { start: 0, .. }, end, .. })) => {
                if side_follows(&plain[end..]) {
                    Self::Position
                } else {
                    Self::Board
                }
            }
            (None, None) => Self::None,
            _ => Self::Contains,
        }
    }
}

/// A position out of a longer text.
#[derive(Clone, Debug)]
pub struct Found {
    /// Its words, with single spaces between. They may yet be wrong.
    pub fen: Vec<u8>,
    /// Where it stands in the text.
    pub written: Range<usize>,
}

/// The one position in `text`, if there is any that a plain reading would miss.
pub fn find(text: &[u8]) -> Result<Option<Found>, PositionError> {
    if !may_hold_one(text) || is_bare(text.trim_ascii_start()) {
        return Ok(None);
    }
    let plain: Vec<u8> = respelt(text).map(|(_, byte)| byte).collect();
    let start = start_position(&plain).map(|written| Found { fen: START.into(), written });
    let first = start.or_else(|| Some(with_fields(&plain, &board(&plain, 0)?)));
    let Some(Found { fen, written }) = first else { return Ok(None) };
    let (mut end, position) = (written.end, &fen[..text::fields_length(&fen)]);
    while let Some(other) = board(&plain, end).map(|board| with_fields(&plain, &board)) {
        // A board may be named again with fewer fields or more.
        let again = &other.fen[..text::fields_length(&other.fen)];
        if !again.starts_with(position) && !position.starts_with(again) {
            return Err(PositionError::TwoPositions);
        }
        end = other.written.end;
    }
    let place = |index| respelt(text).nth(index).map_or(text.len(), |(at, _)| at);
    Ok(Some(Found { fen, written: place(written.start)..place(written.end) }))
}

/// A quick look, which spares most other text the search.
fn may_hold_one(text: &[u8]) -> bool {
    memchr::memchr2(b'/', b'%', text).is_some() || start_position(text).is_some()
}

/// Whether `text` is only a board and plain words, as most broken FENs are. The search would then
/// give it back as it is. An `s` may be that of `startpos` or `moves`.
fn is_bare(text: &[u8]) -> bool {
    let is_plain =
        |byte: u8| byte.is_ascii_alphanumeric() & (byte != b's') | matches!(byte, b'/' | b' ' | b'-');
    let (board, rest) = text.split_at(memchr::memchr(b' ', text).unwrap_or(text.len()));
    text.iter().fold(true, |all, &byte| all & is_plain(byte))
        && !board.ends_with(b"/")
        && memchr::memchr(b'-', board).or(memchr::memchr(b'/', rest)).is_none()
}

/// Each byte of `text` as a FEN would spell it, with its place: the escapes of links and of JSON
/// undone, `_` as a space, and any dash as `-`.
fn respelt(text: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let (mut at, mut in_query) = (0, false);
    let hex = |digit: u8| char::from(digit).to_digit(16).map(|value| value as u8);
    std::iter::from_fn(move || {
        let (byte, width) = match text[at..] {
            [] => return None,
            [b'%', high, low, ..] => {
                hex(high).zip(hex(low)).map_or((b'%', 1), |(high, low)| (high << 4 | low, 3))
            }
            [b'\\', b'/', ..] => (b'/', 2),
            [0xc2, 0xa0, ..] => (b' ', 2),
            [0xe2, 0x80, 0x90..=0x95, ..] | [0xe2, 0x88, 0x92, ..] => (b'-', 3),
            [b'_', ..] => (b' ', 1),
            [b'+', ..] if in_query => (b' ', 1),
            [byte, ..] => (byte, 1),
        };
        in_query = (in_query || byte == b'=') && !text[at].is_ascii_whitespace();
        at += width;
        Some((at - width, byte))
    })
}

/// Where `startpos` stands, if it is the first word or follows `position`.
fn start_position(text: &[u8]) -> Option<Range<usize>> {
    let places = memchr::memchr_iter(b's', text).filter(|&at| text[at..].starts_with(b"startpos"));
    places.map(|start| start..start + 8).find(|word| {
        let before = text[..word.start].trim_ascii();
        let introduced = matches!(before, [] | [b'"' | b'\'' | b'`']) || before.ends_with(b"position");
        introduced && !text.get(word.end).is_some_and(u8::is_ascii_alphanumeric)
    })
}

struct Board {
    ranks: Range<usize>,
    /// After any slash that ends the ranks.
    end: usize,
    in_link: bool,
}

/// The first run of characters from `from` on that is shaped like a board, even a broken one.
fn board(text: &[u8], mut from: usize) -> Option<Board> {
    let in_a_run = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'/' | b'~');
    let in_a_rank = |byte: &u8| matches!(byte, b'1'..=b'9') || Piece::from_letter(*byte).is_some();
    let mut in_link = false;
    while let Some(slash) = memchr::memchr(b'/', &text[from..]).map(|offset| from + offset) {
        let mut start = slash - text[from..slash].iter().rev().take_while(|byte| in_a_run(byte)).count();
        let end = slash + text[slash..].iter().take_while(|byte| in_a_run(byte) || !byte.is_ascii()).count();
        let after_a_host =
            matches!(text[..start], [.., b'a'..=b'z', b'.']) && text[start].is_ascii_lowercase();
        in_link = in_link && !text[from..start].contains(&b' ')
            || after_a_host
            || text[..start].ends_with(b":") && text[start..].starts_with(b"//");
        from = end;
        if in_link {
            // The link's own path comes before the ranks.
            let path = text[start..end].split_inclusive(|&byte| byte == b'/');
            let is_rank = |part: &[u8]| part.len() > 1 && part[..part.len() - 1].iter().all(in_a_rank);
            start += path.take_while(|part| !is_rank(part)).map(<[u8]>::len).sum::<usize>();
        }
        let ranks = text[start..end].strip_suffix(b"/").unwrap_or(&text[start..end]);
        let slashes = memchr::memchr_iter(b'/', ranks).count();
        let fitting = ranks.iter().filter(|byte| in_a_rank(byte)).count();
        // A date or a path has few slashes, or few of a board's characters.
        let enough_slashes = slashes >= 5 || slashes >= 2 && side_follows(&text[end..]);
        if enough_slashes && fitting > 0 && 4 * (fitting + slashes) >= 3 * ranks.len() {
            return Some(Board { ranks: start..start + ranks.len(), end, in_link });
        }
    }
    None
}

fn side_follows(rest: &[u8]) -> bool {
    match rest.trim_ascii_start() {
        [b'w' | b'b', after @ ..] => !after.first().is_some_and(u8::is_ascii_alphanumeric),
        _ => false,
    }
}

/// The `board` with the words that belong to it.
fn with_fields(text: &[u8], board: &Board) -> Found {
    let (mut fen, mut end) = (text[board.ranks.clone()].to_vec(), board.end);
    let mut add = |word: Range<usize>, end: &mut usize| {
        fen.extend([&b" "[..], &text[word.clone()]].concat());
        *end = word.end;
    };
    let mut fields = 1;
    while fields < 4
        && text.get(end) == Some(&b' ')
        && let Some(word) = text::word(text, end).filter(|word| &text[word.clone()] != b"moves")
    {
        // Punctuation inside a word, as in `K?q`, is damage. In a link it starts the next part.
        let inner = text[word.clone()].iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'-');
        let closed = inner.filter(|&length| length > 0).map(|length| word.start + length).filter(|&at| {
            let more = text[at + 1..word.end].first().is_some_and(u8::is_ascii_alphanumeric);
            (closes(&text[at..]) || matches!(text[at], b'.' | b':'))
                && (!more || board.in_link || matches!(text[at], b'<' | b'\\'))
        });
        add(word.start..closed.unwrap_or(word.end), &mut end);
        fields += 1;
    }
    for counter in text::counter_words(text, end).into_iter().flatten() {
        add(counter, &mut end);
    }
    // A pocket stays with its board, for the reader to refuse.
    fen.extend(text.get(end).filter(|&&next| fields == 1 && next == b'['));
    Found { fen, written: board.ranks.start..end }
}
