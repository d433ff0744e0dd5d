//! Where a game's movetext ends, and its comments do.

use std::ops::Range;

use memchr::{memchr2, memchr2_iter};

use super::tag;
use crate::lanes::arithmetic::{Arithmetic, each_bit};
use crate::lanes::bytes::padded;
use crate::notation::movetext::tokens::{self, Tokens};
use crate::scan::syntax::lines;

/// What comes after a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beyond {
    Nothing,
    More,
    /// More, but too far for the game at its start to reach.
    TooFar,
}

/// Whole lines. A method gives `None` where its answer depends on what comes after them.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub bytes: &'a [u8],
    pub beyond: Beyond,
}

pub enum Comment {
    /// With the place after its brace.
    Closed(usize),
    /// Never closed, with where its game ends.
    Open(usize),
}

/// A walk through one game's movetext.
struct Walk<'a> {
    text: Text<'a>,
    start: usize,
    has_tags: bool,
    /// How many variations are open.
    depth: usize,
    /// Whether some line has started with move 1.
    has_first_move: bool,
}

/// What a sign in the movetext comes to.
enum Next {
    Continue,
    /// Go on from here, which is outside comments.
    Resume(usize),
    /// The moves end at the first place, and the game at the second.
    End(usize, usize),
    NeedsMore,
}

impl Text<'_> {
    /// Where the moves from `start` on end, and where their game does.
    ///
    /// Most bytes cannot end a game, and are passed 64 at a time. In a comment, only a line end can.
    #[inline(always)]
    pub fn movetext<L: Arithmetic>(self, start: usize, has_tags: bool) -> Option<(usize, usize)> {
        let mut walk = Walk { text: self, start, has_tags, depth: 0, has_first_move: false };
        let (mut at, mut open, mut spare) = (start, false, [0; 64]);
        'blocks: while at < self.bytes.len() {
            let block = padded(self.bytes, at, &mut spare);
            L::prefetch(block, 2048);
            let in_comment = comments::<L>(block, &mut open);
            // A dash after a capital O is only castling.
            let dashes = L::find(block, [(b'-', b'-')]) & !(L::find(block, [(b'O', b'O')]) << 1);
            let signs = (L::find(block, [(b'(', b'*'), (b';', b';')]) | dashes) & !in_comment;
            for bit in each_bit(signs | L::find(block, [(b'\n', b'\r')])) {
                match walk.sign(at + bit, in_comment >> bit & 1 == 1) {
                    Next::Continue => {}
                    Next::Resume(place) => {
                        (at, open) = (place, false);
                        continue 'blocks;
                    }
                    Next::End(moves, game) => return Some((moves, game)),
                    Next::NeedsMore => return None,
                }
            }
            at += 64;
        }
        (self.beyond == Beyond::Nothing).then_some((self.bytes.len(), self.bytes.len()))
    }

    /// Follows the comment that is open `at` a place.
    ///
    /// It may hold a line that looks like a game's first. But it was never closed if two tag lines
    /// come in a row, or if the first brace after such a line opens another comment.
    #[inline(never)]
    pub fn comment(self, mut at: usize, has_tags: bool) -> Option<Comment> {
        let (bytes, mut next_game) = (self.bytes, None);
        loop {
            at += 1;
            let brace = memchr2(b'{', b'}', &bytes[at..]).map_or(bytes.len(), |length| at + length);
            for line in memchr2_iter(b'\n', b'\r', &bytes[at - 1..brace]).map(|length| at + length) {
                let first = lines::indented(bytes, line);
                let is_tag = tag::is_line(bytes, first);
                if is_tag || !has_tags && is_first_move(&bytes[first..]) {
                    let start = *next_game.get_or_insert(first);
                    let below = lines::indented(bytes, lines::next(bytes, lines::at(bytes, first).end));
                    if is_tag && tag::is_line(bytes, below) {
                        return Some(Comment::Open(start));
                    }
                }
            }
            match (bytes.get(brace), next_game, self.beyond) {
                (Some(b'}'), ..) => return Some(Comment::Closed(brace + 1)),
                (Some(_), None, _) => at = brace,
                (None, _, Beyond::More) | (None, None, Beyond::TooFar) => return None,
                _ => return Some(Comment::Open(next_game.unwrap_or(brace))),
            }
        }
    }
}

impl Walk<'_> {
    /// Passes brackets and the usual dashes and line ends at a glance.
    #[inline(always)]
    fn sign(&mut self, at: usize, in_comment: bool) -> Next {
        let bytes = self.text.bytes;
        let may_end_result = || matches!(bytes[..at], [.., b':' | 0x90..=0x95, b'0' | b'1'] | [.., 0xbd]);
        match bytes[at..] {
            [bracket @ (b'(' | b')'), ..] => {
                self.depth = (self.depth + 2 * usize::from(bracket == b'(')).saturating_sub(1);
                Next::Continue
            }
            [b'-', ..] if !matches!(bytes[..at], [.., b'0'..=b'9' | 0xbd]) => Next::Continue,
            [b'\n' | b'\r', ..] if may_end_result() => self.any_sign(at, in_comment),
            [b'\n' | b'\r', next, after, ..] if is_plain_start(next, after) => Next::Continue,
            _ => self.any_sign(at, in_comment),
        }
    }

    #[inline(never)]
    fn any_sign(&mut self, at: usize, in_comment: bool) -> Next {
        let (bytes, is_main_line) = (self.text.bytes, !in_comment && self.depth == 0);
        match bytes[at] {
            // A result with a colon or a long dash is looked for only at the end of its line.
            b'\n' | b'\r' => self
                .result(at.saturating_sub(9)..at)
                .filter(|_| is_main_line)
                .unwrap_or_else(|| self.line(at + 1, in_comment)),
            b'-' if is_main_line => self.result(at.saturating_sub(3)..at).unwrap_or(Next::Continue),
            b'*' if is_main_line => Next::End(at, at + 1),
            b';' => Next::Resume(lines::at(bytes, at).end),
            _ => Next::Continue,
        }
    }

    /// Looks at the line with this `start`.
    fn line(&mut self, start: usize, in_comment: bool) -> Next {
        let bytes = self.text.bytes;
        let first = lines::indented(bytes, start);
        let before = &bytes[self.start..start];
        let is_next_game = match (tag::starts(&bytes[first..]), is_first_move(&bytes[first..])) {
            (false, false) if !in_comment && bytes.get(start) == Some(&b'%') => {
                return Next::Resume(lines::at(bytes, start).end);
            }
            (false, false) => false,
            _ if in_comment => {
                return match self.text.comment(start - 1, self.has_tags) {
                    Some(Comment::Closed(end)) => Next::Resume(end),
                    Some(Comment::Open(end)) => Next::End(end, end),
                    None => Next::NeedsMore,
                };
            }
            (true, _) => true,
            // Move 1 can only be a variation's first.
            _ if self.depth > 0 => !self.has_tags && !matches!(before.trim_ascii_end(), [.., b'(' | b'}']),
            _ => {
                std::mem::replace(&mut self.has_first_move, true)
                    || Tokens::new(before).moves().next().is_some()
            }
        };
        if is_next_game { Next::End(first, first) } else { Next::Continue }
    }

    /// The end of the game, if a result starts among some `places` and reaches their end.
    fn result(&self, places: Range<usize>) -> Option<Next> {
        let bytes = self.text.bytes;
        let starts_word = |&start: &usize| start == self.start || !bytes[start - 1].is_ascii_alphanumeric();
        let may_start = |&start: &usize| matches!(bytes[start], b'0' | b'1' | 0xc2);
        (places.start.max(self.start)..places.end).filter(may_start).filter(starts_word).find_map(|start| {
            let end = start + tokens::result(&bytes[start..])?;
            (end >= places.end).then_some(Next::End(start, end))
        })
    }
}

/// The bytes of a `block` whose last brace before them opens a comment, for comments do not nest.
///
/// In the sum, a `{` starts a carry and only a `}` stops one. `open` is the carry between blocks.
#[inline(always)]
fn comments<L: Arithmetic>(block: &[u8; 64], open: &mut bool) -> u64 {
    let (opens, passes) = (L::find(block, [(b'{', b'{')]), !L::find(block, [(b'}', b'}')]));
    let sum = u128::from(opens) + u128::from(passes) + u128::from(*open);
    *open = sum >> 64 != 0;
    sum as u64 ^ opens ^ passes
}

/// Whether a line with these first two bytes can only go on with its game.
#[inline(always)]
fn is_plain_start(first: u8, second: u8) -> bool {
    // Without short cuts, since what a wrapped line starts with cannot be predicted.
    let may_be_tag = (first == b'[') & (second != b'%');
    let is_indented = (first <= b' ') & (first != b'\n') & (first != b'\r') | (first == 0xef);
    !(may_be_tag | is_indented | (first == b'%') | (first == b'1') & (second == b'.'))
}

/// Whether a `line` starts with White's move 1.
fn is_first_move(line: &[u8]) -> bool {
    matches!(line, [b'1', b'.', b' ', first, ..] | [b'1', b'.', first, ..] if first.is_ascii_alphabetic())
        || matches!(line, [b'1', b'.', b' ', 0xe2, 0x99, ..] | [b'1', b'.', 0xe2, 0x99, ..])
}
