//! The commands that sites leave in comments, such as `[%clk 0:01:00]`.

use memchr::memchr_iter;

use super::tokens::{Token, Tokens};
use crate::notation::written::Written;

/// The value of the first `command`, such as `[%clk`, in the comments on a `movetext`'s first move.
#[inline(always)]
pub fn command<'a>(movetext: &'a [u8], command: &[u8]) -> Option<&'a [u8]> {
    let (at, value) = find(movetext, command)?;
    // Mostly the comment directly follows the move, and the movetext need not be read.
    let word = movetext
        .iter()
        .take_while(
            |byte| matches!(byte, b'!' | b'#' | b'+' | b'-' | b'0'..=b'9' | b'='..=b'Z' | b'a'..=b'z'),
        )
        .count();
    match movetext[word..at].trim_ascii_start() {
        [b'{', comment @ ..] if !comment.contains(&b'}') => Some(value),
        _ => in_any_comment(movetext, command),
    }
}

#[inline(never)]
fn in_any_comment<'a>(movetext: &'a [u8], command: &[u8]) -> Option<&'a [u8]> {
    let is_next_move = |token: &Token| matches!(token, Token::Word(word) if Written::parse(&movetext[word.clone()]) != Written::NOTHING);
    Tokens::new(movetext).skip(1).take_while(|token| !is_next_move(token)).find_map(|token| match token {
        Token::Comment(comment) => Some(find(&movetext[comment], command)?.1),
        _ => None,
    })
}

/// Where a `command` first stands with a value, and that value.
#[inline(always)]
fn find<'a>(text: &'a [u8], command: &[u8]) -> Option<(usize, &'a [u8])> {
    let mut from = 0;
    for at in memchr_iter(b'[', text) {
        if let Some(rest @ [b'\t'..=b' ', ..]) = text[at..].strip_prefix(command).filter(|_| at >= from) {
            let length = rest.iter().position(|byte| matches!(byte, b']' | b'}'))?;
            if rest[length] == b']' {
                return Some((at, rest[..length].trim_ascii()));
            }
            from = at + length;
        }
    }
    None
}

/// The seconds in a time such as `1:02:03.5`.
pub fn seconds(time: &[u8]) -> Option<f64> {
    // In units of the last digit, so that the one division rounds as reading the number would.
    let (mut total, mut part, mut scale) = (0u64, 0u64, None);
    for &byte in time.get(..time.len().min(15)).filter(|time| time.last().is_some_and(u8::is_ascii_digit))? {
        match (byte, scale) {
            (b'0'..=b'9', None) => part = 10 * part + u64::from(byte - b'0'),
            (b'0'..=b'9', Some(units)) => {
                (total, part, scale) = (10 * total, 10 * part + u64::from(byte - b'0'), Some(10 * units))
            }
            (b':', None) => (total, part) = ((total + part).checked_mul(60)?, 0),
            (b'.', None) => scale = Some(1u64),
            _ => return None,
        }
    }
    Some((total + part) as f64 / scale.unwrap_or(1) as f64)
}
