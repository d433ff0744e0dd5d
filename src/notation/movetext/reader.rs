//! The fast reader: the words of orderly movetext, found 64 bytes at a time.
//!
//! ```text
//! text      12. Nf3 { [%clk 0:01:00] } 12... e5 1-0
//! comment           ##################                 from the braces
//! starts    ^   ^                      ^     ^  ^      after a space or a comment
//! words         ^                            ^  ^      less the numbers
//! ```
//!
//! Games use a few thousand words over and over, so each is parsed once and then remembered.

use std::ops::Range;

use super::braces::Braces;
use super::tokens::{Token, Tokens, changes_the_subject};
use crate::lanes::arithmetic::{Arithmetic, list_bits};
use crate::lanes::bytes::{padded, window_mut};
use crate::lanes::scalar::ONES;
use crate::notation::written::Written;

const REMEMBERED_BITS: u32 = 13;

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
    /// Words of up to seven bytes, each with its [`Written`], where their hash puts them.
    remembered: Vec<[u64; 2]>,
    starts: Vec<u32>,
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
    #[inline(always)]
    pub fn read<L: Arithmetic>(&mut self, text: &[u8], range: Range<usize>) {
        if self.remembered.is_empty() {
            self.remembered = vec![[0; 2]; 1 << REMEMBERED_BITS];
        }
        let orderly =
            self.find_words::<L>(text, range.clone()).and_then(|count| self.list(text, range.clone(), count));
        if orderly.is_none() {
            self.read_thoroughly(&text[range]);
        }
    }

    /// Fills `starts`, and gives their number. `None` if the braces do not take turns.
    #[inline(always)]
    fn find_words<L: Arithmetic>(&mut self, text: &[u8], range: Range<usize>) -> Option<usize> {
        let room = range.len() / 2 + 65;
        if self.starts.len() < room {
            self.starts.resize(room, 0);
        }
        let (mut count, mut braces, mut after_gap, mut unruly, mut spare) =
            (0, Braces::default(), 1, 0, [0; 64]);
        for at in range.clone().step_by(64) {
            let (block, outside) =
                (padded(text, at, &mut spare), u64::MAX.shift_left_by((range.end - at) as u64));
            let comments = braces.next::<L>(block, !outside);
            unruly |= comments.unruly;

            let gaps = L::find(block, [(0, b' ')]) | comments.inside | comments.closes | outside;
            let starts = !gaps & (gaps << 1 | after_gap);
            after_gap = gaps >> 63;

            // Adding a run's first bit carries to the byte after it: over the digits, then the dots.
            let (digits, dots) =
                (L::find(block, [(b'0', b'9')]) & !outside, L::find(block, [(b'.', b'.')]) & !outside);
            let (after_digits, digits_run_on) = digits.overflowing_add(starts & digits);
            let (after_dots, dots_run_on) = dots.overflowing_add(after_digits & !digits & dots);
            let only_numbers = (after_digits & !digits & !dots == 0) & !digits_run_on & !dots_run_on;
            let words = if only_numbers { starts & !digits | after_dots & !dots & !gaps } else { starts };
            count += list_bits::<4>(words, (at - range.start) as u32, window_mut(&mut self.starts, count));
        }
        (unruly == 0 && !braces.is_open).then_some(count)
    }

    /// `None`, with nothing added, if some word is long or is more than one move.
    #[inline(always)]
    fn list(&mut self, text: &[u8], range: Range<usize>, count: usize) -> Option<()> {
        self.make_room(count);
        let (mut len, mut spare) = (self.len, [0; 8]);
        for &place in &self.starts[..count] {
            let at = range.start + place as usize;
            let bytes = u64::from_le_bytes(*padded(text, at, &mut spare));
            // The lowest byte that borrows is the first space or control character.
            let spaces = bytes.wrapping_sub(0x21 * ONES) & !bytes & (0x80 * ONES);
            let length = (spaces.trailing_zeros() as usize / 8).min(range.end - at);
            let written = recall(&mut self.remembered, bytes, length)?;
            self.moves[len] = Listed { written, place };
            len += usize::from(written != Written::NOTHING);
        }
        self.len = len;
        Some(())
    }

    #[inline(never)]
    fn read_thoroughly(&mut self, text: &[u8]) {
        let mut spare = [0; 8];
        for token in Tokens::new(text) {
            let (written, place) = match token {
                Token::Word(word) => {
                    let bytes = u64::from_le_bytes(*padded(text, word.start, &mut spare));
                    let known = recall(&mut self.remembered, bytes, word.len());
                    (known.unwrap_or_else(|| Written::parse(&text[word.clone()])), word.start as u32)
                }
                Token::Unclosed => (UNCLOSED, 0),
                Token::Comment(_) | Token::Result => continue,
            };
            self.make_room(1);
            self.moves[self.len] = Listed { written, place };
            self.len += usize::from(written != Written::NOTHING);
            if written == Written::UNREADABLE {
                break;
            }
        }
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        if self.moves.len() < self.len + more {
            self.moves.resize(2 * (self.len + more), Listed::default());
        }
    }
}

/// The [`only_move`] in the first `length` of some `bytes`, unless they are too many.
#[inline(always)]
fn recall(remembered: &mut [[u64; 2]], bytes: u64, length: usize) -> Option<Written> {
    if length > 7 {
        return None;
    }
    let word = bytes & !(u64::MAX << (8 * length));
    let entry =
        &mut remembered[(word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - REMEMBERED_BITS)) as usize];
    if entry[0] != word {
        *entry = [word, only_move(&word.to_le_bytes()[..length])?.0.into()];
    }
    Some(Written(entry[1] as u32))
}

/// The readable move in a `word`, or nothing. `None` if the words around it may matter.
#[cold]
fn only_move(word: &[u8]) -> Option<Written> {
    let mut moves = Tokens::new(word).moves().map(|(written, _)| written);
    let first = moves.next().unwrap_or(Written::NOTHING);
    let alone = moves.next().is_none() && !word.iter().any(|&byte| changes_the_subject(byte));
    (alone && first != Written::UNREADABLE).then_some(first)
}
