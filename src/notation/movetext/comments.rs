//! The commands that sites leave in comments, such as `[%clk 0:01:00]`.

use std::ops::Range;

use memchr::{memchr, memchr_iter};

use super::tokens::{Token, Tokens};
use crate::lanes::bytes::{Bytes, padded};
use crate::notation::written::Written;

/// What a move and its marks are spelt with.
const IN_A_MOVE: [(u8, u8); 7] =
    [(b'!', b'!'), (b'#', b'#'), (b'+', b'+'), (b'-', b'-'), (b'0', b'9'), (b'=', b'Z'), (b'a', b'z')];

/// The value of the first `command`, such as `[%clk`, in the comments on the first move in a `range`
/// of `text`.
#[inline(always)]
pub fn command<'a, L: Bytes>(text: &'a [u8], range: Range<usize>, command: &[u8]) -> Option<&'a [u8]> {
    let (movetext, mut spare) = (&text[range.clone()], [0; 64]);
    if movetext.len() >= 64 {
        return in_any_comment(movetext, command);
    }
    let block = padded(text, range.start, &mut spare);
    let inside = (1 << movetext.len()) - 1;
    let starts = may_start::<L>(block, command) & inside;
    if starts == 0 {
        return None;
    }
    // Mostly one comment directly follows the move and has every command, so the movetext need not be read.
    let word = (L::find(block, IN_A_MOVE) as u16).trailing_ones() as usize;
    let (open, at) = (word + usize::from(block[word] <= b' '), starts.trailing_zeros() as usize);
    let close = (L::find(block, [(b'}', b'}')]) & inside).trailing_zeros() as usize;
    let end = at + (L::find(block, [(b']', b']')]) >> at).trailing_zeros() as usize;
    if block[open] == b'{'
        && end < close
        && close < 64
        && starts >> close == 0
        && is_at(&movetext[at..], command)
        && let Some(value @ [b'!'..=u8::MAX, .., b'!'..=u8::MAX]) = movetext.get(at + command.len() + 1..end)
    {
        return Some(value);
    }
    in_any_comment(movetext, command)
}

/// False only if a whole `movetext` nowhere has the `command`.
#[inline(always)]
pub fn may_have<L: Bytes>(movetext: &[u8], command: &[u8]) -> bool {
    let mut spare = [0; 64];
    // The blocks overlap, so that each bracket lies in one with its letter.
    for at in (0..movetext.len()).step_by(62) {
        if may_start::<L>(padded(movetext, at, &mut spare), command) != 0 {
            return true;
        }
    }
    false
}

/// Where a bracket has the `command`'s first letter after its `%`.
#[inline(always)]
fn may_start<L: Bytes>(block: &[u8; 64], command: &[u8]) -> u64 {
    L::find(block, [(b'[', b'[')]) & L::find(block, [(command[2], command[2])]) >> 2
}

#[inline(never)]
fn in_any_comment<'a>(movetext: &'a [u8], command: &[u8]) -> Option<&'a [u8]> {
    let place = |text: &[u8]| memchr_iter(b'[', text).find(|&at| is_at(&text[at..], command));
    let is_next_move = |token: &Token| matches!(token, Token::Word(word) if Written::parse(&movetext[word.clone()]) != Written::NOTHING);
    place(movetext)?;
    Tokens::new(movetext).skip(1).take_while(|token| !is_next_move(token)).find_map(|token| {
        let Token::Comment(comment) = token else { return None };
        let comment = &movetext[comment];
        let value = &comment[place(comment)? + command.len()..];
        Some(value[..memchr(b']', value)?].trim_ascii())
    })
}

/// Whether `text` starts with a `command`, and not with a longer one.
#[inline(always)]
fn is_at(text: &[u8], command: &[u8]) -> bool {
    matches!(text.strip_prefix(command), Some([b'\t'..=b' ', ..]))
}

/// The seconds in a time such as `1:02:03.5`.
#[inline(always)]
pub fn seconds(time: &[u8]) -> Option<f64> {
    if let [hours, b':', a, b, b':', c, d] = *time
        && let [hours, a, b, c, d] = [hours, a, b, c, d].map(|digit| u32::from(digit.wrapping_sub(b'0')))
        && hours.max(a).max(b).max(c).max(d) < 10
    {
        return Some(f64::from(3600 * hours + 600 * a + 60 * b + 10 * c + d));
    }
    any_time(time)
}

#[inline(never)]
fn any_time(time: &[u8]) -> Option<f64> {
    // In units of the last digit, so that the one division rounds as reading the number would.
    let (mut total, mut part, mut scale) = (0i64, 0i64, None);
    time.last().filter(|last| last.is_ascii_digit())?;
    for &byte in time {
        match (byte, scale) {
            _ if total.max(part) > 1 << 55 => return None,
            // What is finer than a nanosecond is dropped.
            (b'0'..=b'9', Some(1_000_000_000)) => {}
            (b'0'..=b'9', None) => part = 10 * part + i64::from(byte - b'0'),
            (b'0'..=b'9', Some(units)) => {
                (total, part, scale) = (10 * total, 10 * part + i64::from(byte - b'0'), Some(10 * units))
            }
            (b':', None) => (total, part) = ((total + part) * 60, 0),
            (b'.', None) => scale = Some(1i64),
            _ => return None,
        }
    }
    let units = (total + part) as f64;
    Some(scale.map_or(units, |scale| units / scale as f64))
}
