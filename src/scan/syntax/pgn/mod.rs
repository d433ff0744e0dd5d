//! Where PGN's games start and end.
//!
//! A game is its tags and then its movetext, and may lack either. It ends at its result, or where
//! the next starts: at a tag after its moves, a tag that it has already, or a second line that
//! starts with move 1. Between games there may be blank lines and comments.

mod ends;
mod names;
pub mod tag;

use std::ops::Range;

use super::lines;
use crate::io::text::UTF8_MARK;
use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::{Backend, Kernel};
use crate::notation::movetext::tokens::{Token, Tokens};
use crate::notation::written::Written;
pub use ends::Beyond;
use ends::{Comment, Text};
use names::Names;

pub struct Game {
    /// From its first tag or move to its result, or else to the next game.
    pub place: Range<usize>,
    /// Without the result. It starts where the game does if there are no tags.
    pub moves: Range<usize>,
    /// Whether one of its tags is never closed.
    pub has_open_tag: bool,
}

/// The games of one text after another.
pub struct Games {
    pub found: Vec<Game>,
    /// Game by game, where each wanted tag's value is.
    values: Vec<Option<Range<usize>>>,
    names: Names,
}

impl Games {
    /// The `wanted` tags are found in any letter case.
    pub fn new(wanted: Vec<String>) -> Self {
        Self { found: Vec::new(), values: Vec::new(), names: Names::new(wanted) }
    }

    /// Finds the games in the first `size` bytes of a `text` of whole lines, or else its first game.
    /// Gives how far it has read, which is a place where the text may be cut.
    pub fn split(&mut self, backend: Backend, text: &[u8], beyond: Beyond, size: usize) -> usize {
        self.found.clear();
        self.values.clear();
        self.names.forget_if_many();
        backend.run(Split { games: self, text: Text { bytes: text, beyond }, size })
    }

    /// Where a game has the values of the wanted tags, with their escapes.
    pub fn values(&self, game: usize) -> &[Option<Range<usize>>] {
        &self.values[game * self.names.wanted()..][..self.names.wanted()]
    }

    /// The names of the tags so far, in the order of their first use.
    pub fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.names.all()
    }
}

struct Split<'a> {
    games: &'a mut Games,
    text: Text<'a>,
    size: usize,
}

impl Kernel for Split<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Arithmetic>(mut self) -> usize {
        let mut at = 0;
        while at < self.text.bytes.len().min(self.size) {
            let Some((game, end)) = self.part::<L>(at).filter(|&(_, end)| end <= self.size || at == 0) else {
                break;
            };
            self.games.found.extend(game);
            at = end;
            if self.text.beyond == Beyond::TooFar {
                self.text.beyond = Beyond::More;
            }
        }
        at
    }
}

impl Split<'_> {
    /// The game that starts `at` a place, if one does, and the end of it or of what stands there
    /// instead. `None` if that takes more text to tell.
    #[inline(always)]
    fn part<L: Arithmetic>(&mut self, at: usize) -> Option<(Option<Game>, usize)> {
        let bytes = self.text.bytes;
        if let Some(end) = filler(self.text, at)? {
            return Some((None, end));
        }
        let (start, has_open_tag, is_over) = self.tags::<L>(at);
        let (moves_end, end) =
            if is_over { (start, start) } else { self.text.movetext::<L>(start, start > at)? };
        let game = Game { place: at..end, moves: start..moves_end, has_open_tag };
        Some(((start > at || says_something(&bytes[at..moves_end])).then_some(game), end))
    }

    /// Reads the tags from a game's `start`. Gives where they end, whether one is never closed, and
    /// whether the next game follows directly.
    #[inline(always)]
    fn tags<L: Arithmetic>(&mut self, start: usize) -> (usize, bool, bool) {
        let (Games { found, values, names }, bytes) = (&mut *self.games, self.text.bytes);
        let first = found.len() * names.wanted();
        values.truncate(first);
        values.resize(first + names.wanted(), None);
        names.start_game();
        let (mut at, mut has_open_tag) = (start, false);
        loop {
            at = names.read_as_expected::<L>(bytes, at, &mut values[first..]);
            if let Some(tag) = tag::at(bytes, at) {
                if !names.add(&bytes[tag.name], tag.value, &mut values[first..]) {
                    return (at, has_open_tag, true);
                }
                (at, has_open_tag) = (tag.end, has_open_tag || !tag.is_closed);
            } else if let Some(end) = blank_or_remark(bytes, at) {
                at = end;
            } else {
                return (at, has_open_tag, false);
            }
        }
    }
}

/// The end of the blank or the comment that stands `at` a place between games, if one does.
#[inline]
fn filler(text: Text, at: usize) -> Option<Option<usize>> {
    Some(match text.bytes.get(at)? {
        b'{' => match text.comment(at, true)? {
            Comment::Closed(end) => Some(end),
            Comment::Open(_) => None,
        },
        b'#' | b'`' | b'~' => {
            let line = lines::at(text.bytes, at);
            (!lines::holds_row(&text.bytes[line.clone()])).then_some(line.end)
        }
        _ => blank_or_remark(text.bytes, at),
    })
}

/// The end of the blank, or of the comment to the end of its line, that starts `at` a place.
#[inline]
fn blank_or_remark(text: &[u8], at: usize) -> Option<usize> {
    match text[at..] {
        [b'\r', b'\n', ..] => Some(at + 2),
        [..=b' ', ..] => Some(at + 1),
        [b';' | b'%', ..] => Some(lines::at(text, at).end),
        _ => text[at..].starts_with(UTF8_MARK).then_some(at + UTF8_MARK.len()),
    }
}

/// Whether a `movetext` with no tags is a game, and not just what is left over from one.
fn says_something(movetext: &[u8]) -> bool {
    Tokens::new(movetext).any(|token| match token {
        Token::Word(word) => Written::parse(&movetext[word]) != Written::NOTHING,
        Token::Unclosed => true,
        Token::Comment(_) | Token::Result => false,
    })
}

/// The last place in some whole lines where a game starts whatever came before, so that a thread
/// may begin there: two tag lines, of which no comment holds both, under a line that ends no tags.
pub fn last_sure_start(text: &[u8]) -> Option<usize> {
    let (mut end, mut tag_lines, mut candidate) = (text.len(), 0, None);
    while end > 0 {
        let content = text[..end].strip_suffix(b"\n").unwrap_or(&text[..end]);
        let content = content.strip_suffix(b"\r").unwrap_or(content);
        end = memchr::memrchr2(b'\n', b'\r', content).map_or(0, |before| before + 1);
        let first = lines::indented(text, end);
        if tag::is_line(text, first) {
            tag_lines += 1;
            candidate = (tag_lines > 1).then_some(first);
            continue;
        }
        tag_lines = 0;
        let line = &content[first.min(content.len())..];
        let may_be_among_tags = || {
            memchr::memchr_iter(b'[', line).any(|at| tag::starts(&line[at..]))
                || matches!(line[0], b';' | b'%')
        };
        if !line.is_empty() && candidate.take_if(|_| may_be_among_tags()).is_none() && candidate.is_some() {
            return candidate;
        }
    }
    None
}

/// The end of the blank lines and comments at the top of a `text`, as far as it shows.
pub fn top(text: &[u8], beyond: Beyond) -> usize {
    let after = |&at: &usize| filler(Text { bytes: text, beyond }, at).flatten();
    std::iter::successors(Some(0), after).last().unwrap_or(0)
}
