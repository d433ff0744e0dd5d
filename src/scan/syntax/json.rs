//! What reading JSON needs besides `jiter`.

use std::borrow::Cow;
use std::ops::Range;

use jiter::Jiter;

use super::lines;
use crate::lanes::arithmetic::{Arithmetic, running_parity};
use crate::lanes::bytes::{Bytes, padded};
use crate::lanes::portable::Portable;

/// `jiter`'s limits.
pub const DEEPEST_NESTING: usize = 200;
pub const MOST_DIGITS: usize = 4300;

/// A parser that takes `NaN` and `Infinity`, as Python writes them.
pub fn parser(text: &[u8]) -> Jiter<'_> {
    Jiter::new(text).with_allow_inf_nan()
}

/// `row` with `\ufffd` for each lone surrogate, which JSON allows and `jiter` does not.
pub fn without_lone_surrogates(row: &[u8]) -> Cow<'_, [u8]> {
    let unit = |at: usize| {
        let digits = row.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let (mut mended, mut from) = (Cow::Borrowed(row), 0);
    while let Some(at) = row.get(from..).and_then(|rest| memchr::memchr(b'\\', rest)).map(|at| from + at) {
        from = at + 2;
        match unit(at) {
            Some(0xd800..0xdc00) if matches!(unit(at + 6), Some(0xdc00..0xe000)) => from = at + 12,
            Some(0xd800..0xe000) => mended.to_mut()[at..at + 6].copy_from_slice(b"\\ufffd"),
            _ => {}
        }
    }
    mended
}

/// The keys at the top of a row that is known to be an object.
pub fn top_keys(row: &[u8]) -> impl Iterator<Item = String> {
    let mut parser = parser(row);
    let first = parser.next_object().ok().flatten().map(str::to_owned);
    std::iter::successors(first, move |_| {
        parser.next_skip().and_then(|()| parser.next_key()).ok().flatten().map(str::to_owned)
    })
}

/// Where each item of an array lies, in a `text` that starts between two. The last may be cut short.
///
/// Only brackets and strings are followed, so that a broken item leaves the next one whole.
pub fn items(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let item_from = |mut start: usize| loop {
        // A byte-order mark and a second pair of brackets come of joining files.
        let parts = |byte: &u8| byte <= &b' ' || b",[]\xef\xbb\xbf".contains(byte);
        start += text[start..].iter().position(|byte| !parts(byte))?;
        match text[start..] {
            // A comment or a code fence.
            [b'#', ..] | [b'`', b'`', b'`', ..] => start = lines::at(text, start).end,
            _ => return Some(start..start + item_length(&text[start..])),
        }
    };
    std::iter::successors(item_from(0), move |item| item_from(item.end))
}

/// A string that lacks its closing quote ends with its line.
fn item_length(text: &[u8]) -> usize {
    let (mut at, mut depth, mut open, mut spare) = (0, 0usize, 0, [0; 64]);
    while at < text.len() {
        let block = padded(text, at, &mut spare);
        let in_string = running_parity(Portable::find(block, [(b'"', b'"')])) ^ open;
        // After an escape or a line end in a string, the quotes must be counted anew.
        let upsets = Portable::find(block, [(b'\\', b'\\'), (b'\n', b'\n')]) & in_string;
        let brackets = Portable::find(block, [(b'[', b'['), (b']', b']'), (b'{', b'{'), (b'}', b'}')]);
        let mut ahead = !in_string & upsets.below_lowest();
        loop {
            // At the top, which is seldom for long, any byte may end the item.
            let bit = (if depth == 0 { ahead } else { ahead & brackets }).trailing_zeros() as usize;
            match block.get(bit) {
                None => break,
                Some(b'{' | b'[') => depth += 1,
                Some(b',' | b']' | b'\n' | b'\r') if depth == 0 => return at + bit,
                Some(b'}') if depth <= 1 => return at + bit + 1,
                Some(b'}' | b']') => depth -= 1,
                Some(_) => {}
            }
            ahead &= !1 << bit;
        }
        let upset = upsets.trailing_zeros() as usize;
        (at, open) = match block.get(upset) {
            None => (at + 64, (in_string >> 63).wrapping_neg()),
            Some(b'\\') => (at + upset + 2, u64::MAX),
            Some(_) => (at + upset + 1, 0),
        };
    }
    text.len()
}

/// The text of a string that is `written` so between its quotes. One that is not UTF-8 keeps its escapes.
pub fn unescaped(written: &[u8]) -> Cow<'_, [u8]> {
    if !written.contains(&b'\\') {
        return written.into();
    }
    parser(&[b"\"", written, b"\""].concat())
        .next_str()
        .map_or(written.into(), |text| text.as_bytes().to_vec().into())
}
