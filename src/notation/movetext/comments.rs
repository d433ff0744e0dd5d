//! The commands that sites leave in comments, such as `[%clk 0:01:00]`.

use memchr::{memchr, memchr_iter};

use super::tokens::{Token, Tokens};

/// The value of the first `command`, such as `[%clk`, in the comments of a `movetext`'s main line.
pub fn command<'a>(movetext: &'a [u8], command: &[u8]) -> Option<&'a [u8]> {
    Tokens::new(movetext).find_map(|token| {
        let Token::Comment(comment) = token else { return None };
        let comment = &movetext[comment];
        let mut values = memchr_iter(b'[', comment).filter_map(|at| comment[at..].strip_prefix(command));
        let value = values.find(|value| value.first().is_some_and(u8::is_ascii_whitespace))?;
        Some(value[..memchr(b']', value)?].trim_ascii())
    })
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
