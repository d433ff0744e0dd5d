//! Games use a few thousand words over and over, so each is parsed once and then remembered.

use super::tokens::{Tokens, changes_the_subject};
use crate::lanes::scalar::ONES;
use crate::notation::written::Written;

const BUCKET_BITS: u32 = 13;
const BUCKETS: usize = 1 << BUCKET_BITS;

/// The last two words that had some hash, each with its [`Written`], in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Bucket([[u64; 2]; 2]);

pub struct Memory {
    buckets: Box<[Bucket; BUCKETS]>,
    /// The words that are being recalled, and their hashes.
    words: Vec<u64>,
    hashes: Vec<u64>,
}

impl Default for Memory {
    fn default() -> Self {
        let buckets = vec![Bucket::default(); BUCKETS].try_into().expect("it is that long");
        Self { buckets, words: Vec::new(), hashes: Vec::new() }
    }
}

impl Memory {
    /// The move in the word that starts `at` a place in `text`, or [`Written::NOTHING`]. `None` if it
    /// cannot be read, or if the words around it may matter.
    #[inline(always)]
    pub fn recall(&mut self, text: &[u8], at: usize) -> Option<Written> {
        let word = first_word(bytes_at(text, at));
        self.buckets[hash(word) as usize].recall(word, text, at)
    }

    /// Gives `visit` the same for the words at many `places`, whose hashes are worked out in vectors.
    #[inline(always)]
    pub fn recall_all(
        &mut self,
        text: &[u8],
        places: &[u32],
        mut visit: impl FnMut(Written, u32),
    ) -> Option<()> {
        let (Self { buckets, words, hashes }, room) = (self, places.len().next_multiple_of(32));
        if words.len() < room {
            words.resize(room, 0);
            hashes.resize(room, 0);
        }
        for (word, &place) in words.iter_mut().zip(places) {
            *word = bytes_at(text, place as usize);
        }
        for (word, its_hash) in words[..room].iter_mut().zip(&mut hashes[..room]) {
            *word = first_word(*word);
            *its_hash = hash(*word);
        }
        let buckets = &mut **buckets;
        for ((&place, &word), &hash) in places.iter().zip(&*words).zip(&*hashes) {
            visit(buckets[hash as usize % BUCKETS].recall(word, text, place as usize)?, place);
        }
        Some(())
    }

    /// The same with the word's length, if it is short and runs up to a space.
    #[inline(always)]
    pub fn recall_alone(&mut self, text: &[u8], at: usize) -> Option<(Written, usize)> {
        let word = first_word(bytes_at(text, at));
        let length = (word | 1).ilog2() as usize / 8;
        let has =
            |byte: u8| (word ^ (u64::from(byte) * ONES)).wrapping_sub(ONES) & !word & (0x80 * ONES) != 0;
        if length == 0 || word >> (8 * length) != u64::from(b' ') || has(b'{') || has(b'.') {
            return None;
        }
        Some((self.recall(text, at)?, length))
    }
}

impl Bucket {
    #[inline(always)]
    fn recall(&mut self, word: u64, text: &[u8], at: usize) -> Option<Written> {
        // Which of the two it is cannot be predicted, so that takes no branch.
        match self.0[usize::from(self.0[1][0] == word)] {
            [known, written] if known == word => Some(Written(written as u32)),
            _ => learn(&mut self.0, word, &text[at..]),
        }
    }
}

/// The eight bytes `at` a place, with spaces past the end of `text`.
#[inline(always)]
fn bytes_at(text: &[u8], at: usize) -> u64 {
    match text.get(at..at + 8) {
        Some(bytes) => u64::from_le_bytes(bytes.try_into().expect("they are eight")),
        None => text[at..].iter().rev().fold(0x20 * ONES, |bytes, &byte| bytes << 8 | u64::from(byte)),
    }
}

/// The word that some `bytes` start with, and the space or control character that ends it.
#[inline(always)]
fn first_word(bytes: u64) -> u64 {
    // The lowest byte that borrows is the one that ends it.
    let ends = bytes.wrapping_sub(0x21 * ONES) & !bytes & (0x80 * ONES);
    bytes & (ends ^ ends.wrapping_sub(1))
}

#[inline(always)]
fn hash(word: u64) -> u64 {
    word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BUCKET_BITS)
}

#[cold]
#[inline(never)]
fn learn(bucket: &mut [[u64; 2]; 2], word: u64, text: &[u8]) -> Option<Written> {
    let length = text.iter().take_while(|byte| !matches!(byte, 0..=b' ' | b'{' | b'.')).count();
    let written = only_move(&text[..length])?;
    // A longer word goes on past the bytes that it would be known by.
    if length < 8 {
        *bucket = [[word, written.0.into()], bucket[0]];
    }
    Some(written)
}

fn only_move(word: &[u8]) -> Option<Written> {
    let mut moves = Tokens::new(word).moves().map(|(written, _)| written);
    let first = moves.next().unwrap_or(Written::NOTHING);
    let alone = moves.next().is_none() && !word.iter().any(|&byte| changes_the_subject(byte));
    (alone && first != Written::UNREADABLE).then_some(first)
}
