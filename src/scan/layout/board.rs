//! Text that is shaped like a FEN's board, even a broken one.

use std::ops::Range;

/// The first such run of characters in `text`.
pub fn find(text: &[u8]) -> Option<Range<usize>> {
    // JSON may write a slash as `\/`.
    let in_a_run = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'/' | b'\\' | b'~' | b'?');
    let mut from = 0;
    while let Some(slash) = memchr::memchr(b'/', &text[from..]).map(|offset| from + offset) {
        let start = slash - text[from..slash].iter().rev().take_while(|byte| in_a_run(byte)).count();
        from = slash + text[slash..].iter().take_while(|byte| in_a_run(byte)).count();
        let count = |wanted: &[u8]| text[start..from].iter().filter(|byte| wanted.contains(byte)).count();
        let (slashes, fitting) = (count(b"/"), count(b"pnbrqkPNBRQK123456789/\\"));
        // A date or a path has few slashes, or few of a board's characters.
        let enough_slashes = slashes >= 5 || slashes >= 2 && side_follows(&text[from..]);
        if enough_slashes && 4 * fitting >= 3 * (from - start) && count(b"/\\") < fitting {
            return Some(start..from);
        }
    }
    None
}

/// Whether `text` starts with a board.
pub fn starts(text: &[u8]) -> bool {
    strength(text) > 0
}

/// 2 if `text` starts with a board and a side to move, 1 if with a board alone, and else 0.
pub fn strength(text: &[u8]) -> u8 {
    let text = text.trim_ascii_start();
    find(text)
        .filter(|board| board.start == 0)
        .map_or(0, |board| 1 + u8::from(side_follows(&text[board.end..])))
}

fn side_follows(rest: &[u8]) -> bool {
    match rest.trim_ascii_start() {
        [b'w' | b'b', after @ ..] => !after.first().is_some_and(u8::is_ascii_alphanumeric),
        _ => false,
    }
}

/// The items that are strongest, if any starts with a board.
pub fn strongest<T: PartialEq>(candidates: impl Iterator<Item = (T, u8)>) -> Vec<T> {
    let (mut best, mut items) = (1, Vec::new());
    for (item, strength) in candidates {
        if strength > best {
            (best, items) = (strength, Vec::new());
        }
        // A few are enough to name in a message.
        if strength == best && items.len() < 20 && !items.contains(&item) {
            items.push(item);
        }
    }
    items
}
