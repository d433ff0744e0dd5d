//! The fast reader: the moves of one movetext after another. What is not orderly goes to [`Tokens`].

use std::ops::Range;

use super::lists;
use super::memory::Memory;
use super::tokens::{Token, Tokens};
use super::words::FindWords;
use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::{Backend, Kernel};
use crate::notation::written::Written;

/// Up to so many moves are quicker to find word by word than block by block.
const FEW: usize = 4;

/// A move of a movetext.
#[derive(Clone, Copy, Default)]
pub struct Listed {
    pub written: Written,
    /// Where its word starts in the movetext.
    pub place: u32,
}

/// Stands last among the moves, for a comment or variation that is never closed.
pub const UNCLOSED: Written = Written(63);

#[derive(Default)]
pub struct Reader {
    memory: Memory,
    starts: Vec<u32>,
    /// Whether the last movetext had variations. Looking for them takes time, and most files have none.
    expects_variations: bool,
    /// The first `len` are the moves read so far.
    moves: Vec<Listed>,
    len: usize,
}

impl Reader {
    #[inline(always)]
    pub fn moves(&self) -> &[Listed] {
        &self.moves[..self.len]
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Adds the main line of the movetext in a `range` of `text`, up to its first unreadable move.
    pub fn read(&mut self, backend: Backend, text: &[u8], range: Range<usize>) {
        let read_orderly = |reader: &mut Self| {
            let (minds_brackets, starts) = (&mut reader.expects_variations, &mut reader.starts);
            let count = backend.run(FindWords { text, range: range.clone(), minds_brackets, starts })?;
            backend.run(List { reader, text: &text[range.clone()], count })
        };
        let has_minded_brackets = self.expects_variations;
        if read_orderly(self).is_none() {
            self.expects_variations = true;
            if has_minded_brackets || read_orderly(self).is_none() {
                self.read_thoroughly(&text[range]);
            }
        }
    }

    /// The same for a cell, which may also be a list that movetext would step over.
    pub fn read_cell(&mut self, backend: Backend, text: &[u8], range: Range<usize>) {
        let before = self.len;
        self.read(backend, text, range.clone());
        let Some(list) = lists::unwrapped(&text[range], self.len - before) else { return };
        self.len = before;
        self.read_thoroughly(&list);
        if self.len == before && lists::has_bare_number(&list) {
            self.add(Written::UNREADABLE, 0);
        }
    }

    /// Adds just the first `count` moves, or all if there are fewer. False, with nothing added,
    /// unless they are few and have only single spaces among them.
    #[inline(always)]
    pub fn read_first(&mut self, text: &[u8], count: usize) -> bool {
        if count > FEW {
            return false;
        }
        self.make_room(count);
        let (mut at, mut len) = (0, self.len);
        while len < self.len + count && at < text.len() {
            let Some((written, length)) = self.memory.recall_alone(text, at) else { return false };
            if written == Written::NOTHING {
                return false;
            }
            self.moves[len] = Listed { written, place: at as u32 };
            (at, len) = (at + length + 1, len + 1);
        }
        self.len = len;
        true
    }

    #[inline(never)]
    fn read_thoroughly(&mut self, text: &[u8]) {
        for token in Tokens::new(text) {
            let (written, place) = match token {
                Token::Word(word) => {
                    let known = self.memory.recall(&text[word.clone()], 0);
                    (known.unwrap_or_else(|| Written::parse(&text[word.clone()])), word.start as u32)
                }
                Token::Unclosed => (UNCLOSED, 0),
                Token::Comment(_) | Token::Result => continue,
            };
            self.add(written, place);
            if written == Written::UNREADABLE {
                break;
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, written: Written, place: u32) {
        self.make_room(1);
        self.moves[self.len] = Listed { written, place };
        self.len += usize::from(written != Written::NOTHING);
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        if self.moves.len() < self.len + more {
            self.moves.resize(2 * (self.len + more), Listed::default());
        }
    }
}

/// Adds the moves in the first `count` words found. `None`, with nothing added, if one of them is
/// unreadable or is more than one move.
struct List<'a> {
    reader: &'a mut Reader,
    text: &'a [u8],
    count: usize,
}

impl Kernel for List<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Option<()> {
        let Self { reader, text, count } = self;
        reader.make_room(count);
        let (mut len, moves, starts) = (reader.len, &mut reader.moves[..], &reader.starts[..count]);
        reader.memory.recall_all(
            text,
            starts,
            #[inline(always)]
            |written, place| {
                moves[len] = Listed { written, place };
                len += usize::from(written != Written::NOTHING);
            },
        )?;
        reader.len = len;
        Some(())
    }
}
