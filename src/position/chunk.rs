//! As many positions as stay in the first-level cache, in columns.

use crate::lanes::arithmetic::Arithmetic;
use crate::position::boards::{Boards, REFUSED};

pub const CHUNK: usize = 128;

/// `N` words for each position of a chunk.
#[repr(align(64))]
pub struct Columns<const N: usize>(pub [[u64; CHUNK]; N]);

impl<const N: usize> Default for Columns<N> {
    fn default() -> Self {
        Self([[0; CHUNK]; N])
    }
}

pub type Chunk = Columns<8>;

impl Chunk {
    #[inline(always)]
    pub fn load<L: Arithmetic>(&self, at: usize) -> Boards<L> {
        Boards::from_words(eight!(word => L::load(&self.0[word][at..])))
    }

    #[inline(always)]
    pub fn store<L: Arithmetic>(&mut self, at: usize, boards: &Boards<L>) {
        let words = boards.words();
        eight!(word => words[word].store(&mut self.0[word][at..]));
    }

    /// Takes a position out of all later work.
    pub fn refuse(&mut self, at: usize) {
        self.store(at, &Boards { notes: REFUSED, ..Boards::default() });
    }
}

/// Where each vector of a chunk's first `count` positions starts.
#[inline(always)]
pub fn vectors<L: Arithmetic>(count: usize) -> impl Iterator<Item = usize> {
    (0..count.min(CHUNK).div_ceil(L::COUNT)).map(|vector| vector * L::COUNT)
}
