//! Finding one delimiter after another, where each search starts from the last one's result.
//!
//! A vector compare takes some twenty cycles to answer. So a stretch of text is compared at once,
//! and each search is then a shift of its bits.

use crate::lanes::bytes::{Bytes, padded, window};

/// A bit for each byte of a stretch of text. It serves one text, and one kind of delimiter.
pub struct Lookahead<const BYTES: usize> {
    start: usize,
    bits: [u8; BYTES],
}

impl<const BYTES: usize> Lookahead<BYTES> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { start: usize::MAX / 2, bits: [0; BYTES] }
    }

    /// The first place from `at` on whose byte is in one of the `ranges`, none of which has the space.
    #[inline(always)]
    pub fn find<L: Bytes, const N: usize>(
        &mut self,
        text: &[u8],
        mut at: usize,
        ranges: [(u8, u8); N],
    ) -> Option<usize> {
        loop {
            if at.wrapping_sub(self.start) >= 8 * (BYTES - 8) {
                let (ahead, mut spare) = (text.get(at..)?, [0; 64]);
                for (index, word) in self.bits.as_chunks_mut().0.iter_mut().enumerate() {
                    let block = padded(ahead, ahead.len().min(64 * index), &mut spare);
                    L::prefetch(block, 2048);
                    *word = L::find(block, ranges).to_le_bytes();
                }
                self.start = at;
            }
            let offset = at - self.start;
            match u64::from_le_bytes(*window(&self.bits, offset / 8)) >> (offset % 8) {
                0 => at += 56,
                bits => return Some(at + bits.trailing_zeros() as usize),
            }
        }
    }
}
