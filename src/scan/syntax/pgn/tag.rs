//! One tag, such as `[Event "Club"]`, as leniently as programs write them.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr3_iter};

use crate::scan::syntax::lines;

pub struct Tag {
    pub name: Range<usize>,
    /// Without its quotes, and with its escapes.
    pub value: Range<usize>,
    pub end: usize,
    /// If not, it ends with its line.
    pub is_closed: bool,
    pub is_quoted: bool,
}

/// Whether `text` starts with a tag.
#[inline]
pub fn starts(text: &[u8]) -> bool {
    matches!(text, [b'[', rest @ ..] if rest.get(spaces(rest)).is_some_and(u8::is_ascii_alphabetic))
}

/// The tag that starts `at` a place, if one does. Its value may hold bare quotes, or have none.
#[inline]
pub fn at(text: &[u8], at: usize) -> Option<Tag> {
    starts(&text[at..]).then(|| read(text, at))
}

fn read(text: &[u8], at: usize) -> Tag {
    let start = at + 1 + spaces(&text[at + 1..]);
    let name = start
        ..start + text[start..].iter().take_while(|byte| !matches!(byte, 0..=b' ' | b'"' | b']')).count();
    let opening = name.end + spaces(&text[name.end..]);
    let is_quoted = text.get(opening) == Some(&b'"');
    let (start, mut line_end) = (opening + usize::from(is_quoted), text.len());
    for end in memchr3_iter(b']', b'\n', b'\r', &text[start..]).map(|length| start + length) {
        if text[end] != b']' {
            line_end = end;
            break;
        }
        let value = match text[start..end].trim_ascii_end() {
            value if !is_quoted => value,
            // A backslash that was not meant as an escape shows by nothing but tags coming after.
            [value @ .., b'"'] if !ends_in_escape(value) || is_last(&text[end + 1..]) => value,
            _ => continue,
        };
        return Tag { name, value: start..start + value.len(), end: end + 1, is_closed: true, is_quoted };
    }
    Tag { name, value: start..line_end, end: line_end, is_closed: false, is_quoted }
}

/// Whether a line, from its first sign `at` a place, is plainly tags even if it stands in a comment.
pub fn is_line(text: &[u8], at: usize) -> bool {
    self::at(text, at).is_some_and(|tag| {
        tag.is_quoted
            && tag.is_closed
            && is_last(&text[tag.end..])
            && memchr(b'}', &text[at..lines::at(text, at).end]).is_none()
    })
}

/// A `value` without its escapes, `\"` and `\\`.
#[inline]
pub fn unescaped(value: &[u8]) -> Cow<'_, [u8]> {
    if !value.contains(&b'\\') {
        return value.into();
    }
    let (mut plain, mut rest) = (Vec::new(), value);
    while let [b'\\', byte @ (b'"' | b'\\'), after @ ..] | [byte, after @ ..] = rest {
        plain.push(*byte);
        rest = after;
    }
    plain.into()
}

fn ends_in_escape(value: &[u8]) -> bool {
    value.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

/// Whether the `rest` of a line is blank, or another tag.
fn is_last(rest: &[u8]) -> bool {
    matches!(rest.get(spaces(rest)), None | Some(b'\n' | b'\r' | b'['))
}

#[inline]
fn spaces(text: &[u8]) -> usize {
    text.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}
