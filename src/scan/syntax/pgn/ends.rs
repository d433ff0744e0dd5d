//! Where a game's movetext ends, and its comments do.

use memchr::{memchr2, memchr2_iter};

use super::tag;
use crate::lanes::arithmetic::{Arithmetic, each_bit};
use crate::lanes::bytes::padded;
use crate::notation::movetext::braces::Braces;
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
    /// Most bytes cannot end a game, and are passed 64 at a time.
    #[inline(always)]
    pub fn movetext<L: Arithmetic>(self, start: usize, has_tags: bool) -> Option<(usize, usize)> {
        let mut walk = Walk { text: self, start, has_tags, depth: 0, has_first_move: false };
        let (mut at, mut braces, mut spare) = (start, Braces::default(), [0; 64]);
        'blocks: while at < self.bytes.len() {
            let block = padded(self.bytes, at, &mut spare);
            L::prefetch(block, 2048);
            let comments = braces.next::<L>(block, u64::MAX);
            let signs = !L::find(block, [(0, b'\''), (b'+', b','), (b'.', b'9'), (b'<', 0x7f)]);
            for bit in each_bit(signs & !comments.inside | comments.unruly | L::find(block, [(b'\n', b'\r')]))
            {
                match walk.sign(at + bit, comments.inside >> bit & 1 == 1) {
                    Next::Continue => {}
                    Next::Resume(place) => {
                        (at, braces) = (place, Braces::default());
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
    #[inline(always)]
    fn sign(&mut self, at: usize, in_comment: bool) -> Next {
        let bytes = self.text.bytes;
        match bytes[at] {
            b'\n' | b'\r' => match bytes[at + 1..] {
                [b'A'..=b'Z' | b'a'..=b'z' | b'2'..=b'9' | b'{' | b'}' | b'\n' | b'\r', ..]
                | [b'[', b'%', ..] => Next::Continue,
                _ => self.line(at + 1, in_comment),
            },
            b'{' => self.comment(at),
            b'}' => Next::Resume(at + 1),
            b';' => Next::Resume(lines::at(bytes, at).end),
            b'(' => {
                self.depth += 1;
                Next::Continue
            }
            b')' => {
                self.depth = self.depth.saturating_sub(1);
                Next::Continue
            }
            _ if self.depth > 0 => Next::Continue,
            b'*' => Next::End(at, at + 1),
            b'-' | b':' | 0xe2 if at > 0 && !bytes[at - 1].is_ascii_alphabetic() => self.result(at),
            _ => Next::Continue,
        }
    }

    /// Looks at the line with this `start`.
    #[inline(never)]
    fn line(&mut self, start: usize, in_comment: bool) -> Next {
        let bytes = self.text.bytes;
        let first = lines::indented(bytes, start);
        let (is_tag, is_first_move) = (tag::starts(&bytes[first..]), is_first_move(&bytes[first..]));
        let before = &bytes[self.start..start];
        let is_next_game = match (is_tag, is_first_move) {
            (false, false) if !in_comment && bytes.get(start) == Some(&b'%') => {
                return Next::Resume(lines::at(bytes, start).end);
            }
            (false, false) => false,
            _ if in_comment => return self.comment(start - 1),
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

    fn comment(&self, at: usize) -> Next {
        match self.text.comment(at, self.has_tags) {
            Some(Comment::Closed(end)) => Next::Resume(end),
            Some(Comment::Open(end)) => Next::End(end, end),
            None => Next::NeedsMore,
        }
    }

    /// Ends the game if the dash or colon `at` a place is its result's.
    #[inline(never)]
    fn result(&self, at: usize) -> Next {
        let bytes = self.text.bytes;
        let starts_word = |&start: &usize| start == self.start || !bytes[start - 1].is_ascii_alphanumeric();
        let starts = (at.saturating_sub(3).max(self.start)..at).filter(starts_word);
        let mut ends =
            starts.filter_map(|start| Some(Next::End(start, start + tokens::result(&bytes[start..])?)));
        ends.next().unwrap_or(Next::Continue)
    }
}

/// Whether a `line` starts with White's move 1.
fn is_first_move(line: &[u8]) -> bool {
    matches!(line, [b'1', b'.', b' ', first, ..] | [b'1', b'.', first, ..] if first.is_ascii_alphabetic())
        || matches!(line, [b'1', b'.', b' ', 0xe2, 0x99, ..] | [b'1', b'.', 0xe2, 0x99, ..])
}
