//! Lines. One ends at a line feed, a carriage return, or the two together.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memrchr2};

use crate::io::text::UTF8_MARK;

/// False for a blank line, a comment, Excel's `sep=;` and a Markdown code fence.
#[inline]
pub fn holds_row(line: &[u8]) -> bool {
    if line.first().is_some_and(|&byte| byte > b'#' && !matches!(byte, b'`' | b's' | b'~')) {
        return true;
    }
    // DOS ends a file with Ctrl-Z.
    let indent = line.iter().take_while(|byte| matches!(byte, 0 | b'\t'..=b'\r' | 0x1a | b' ')).count();
    match &line[indent..] {
        [] | [b'#', ..] => false,
        [b'`', b'`', b'`', language @ ..] | [b'~', b'~', b'~', language @ ..] => {
            !language.trim_ascii().iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == line[indent])
        }
        _ => declared_delimiter(line).is_none(),
    }
}

/// The delimiter that Excel's `sep=;` names.
pub fn declared_delimiter(line: &[u8]) -> Option<u8> {
    match *line {
        [b's', b'e', b'p', b'=', delimiter @ (b',' | b'\t' | b';' | b'|')] => Some(delimiter),
        _ => None,
    }
}

/// A `line` without the byte-order marks that joining files has left at its start.
#[inline]
pub fn unmarked(text: &[u8], mut line: Range<usize>) -> Range<usize> {
    while text[line.clone()].starts_with(UTF8_MARK) {
        line.start += UTF8_MARK.len();
    }
    line
}

/// The line from `start` on, without its marks and its end.
pub fn at(text: &[u8], start: usize) -> Range<usize> {
    unmarked(text, start..memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |length| start + length))
}

/// Where the line from `start` on has its first sign, or else its end.
#[inline]
pub fn indented(text: &[u8], mut start: usize) -> usize {
    loop {
        start += match text[start..] {
            [b'\n' | b'\r', ..] => return start,
            [..=b' ', ..] => 1,
            _ if text[start..].starts_with(UTF8_MARK) => UTF8_MARK.len(),
            _ => return start,
        }
    }
}

/// Where the next line starts, after the one that `end`s here.
#[inline]
pub fn next(text: &[u8], end: usize) -> usize {
    match text[end..] {
        [] => end,
        [b'\r', b'\n', ..] => end + 2,
        _ => end + 1,
    }
}

/// How much of `text` is whole lines, if more may follow.
pub fn whole(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text.strip_suffix(b"\r").unwrap_or(text)).map_or(0, |end| end + 1)
}

/// How many line ends there are.
pub fn count(text: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// The number, from 1, of the line that holds an `offset`.
pub fn number(text: &[u8], offset: usize) -> u64 {
    count(&text[..offset]) + 1
}

/// Each line, without its marks and its end.
pub fn each(text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let line_from = |start| (start < text.len()).then(|| at(text, start));
    std::iter::successors(line_from(0), move |line| line_from(next(text, line.end)))
}

/// Each line that [holds a row](holds_row).
pub fn rows(text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    each(text).filter(|line| holds_row(&text[line.clone()]))
}
