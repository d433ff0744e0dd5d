//! As many positions as stay in the first-level cache, in columns.

use super::boards::{Boards, REFUSED};
use crate::lanes::arithmetic::{Arithmetic, Row};

pub const CHUNK: usize = u128::BITS as usize;

/// A word for each position of a chunk.
#[derive(Clone)]
#[repr(align(64))]
pub struct PerPosition(pub [u64; CHUNK]);

impl Default for PerPosition {
    fn default() -> Self {
        Self([0; CHUNK])
    }
}

impl PerPosition {
    #[inline(always)]
    pub fn load<L: Arithmetic>(&self, at: usize) -> L {
        L::load(&self.0[at..])
    }

    #[inline(always)]
    pub fn store<L: Arithmetic>(&mut self, at: usize, values: L) {
        values.store(&mut self.0[at..]);
    }
}

/// A bit for each position of a chunk.
#[derive(Clone, Copy, Default)]
pub struct Marks(u128);

impl Marks {
    /// Marks some `lanes` of the vector that starts `at` a position.
    #[inline(always)]
    pub fn add(&mut self, at: usize, lanes: u64) {
        self.0 |= u128::from(lanes) << at;
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then_some(self.0.trailing_zeros())?;
            self.0 &= self.0 - 1;
            Some(first as usize)
        })
    }

    /// From the last to the first.
    #[inline(always)]
    pub fn iter_back(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let last = self.0.checked_ilog2()?;
            self.0 ^= 1 << last;
            Some(last as usize)
        })
    }
}

#[derive(Clone, Default)]
pub struct Chunk([PerPosition; 8]);

impl Chunk {
    #[inline(always)]
    pub fn load<L: Arithmetic>(&self, at: usize) -> Boards<L> {
        Boards::from_words(eight!(word => self.0[word].load(at)))
    }

    #[inline(always)]
    pub fn store<L: Arithmetic>(&mut self, at: usize, boards: &Boards<L>) {
        let words = boards.words();
        eight!(word => self.0[word].store(at, words[word]));
    }

    /// Takes a position out of all later work.
    pub fn refuse(&mut self, at: usize) {
        self.store(at, &Boards { flags: REFUSED, ..Boards::default() });
    }
}

/// Where each vector of a chunk's first `count` positions starts.
#[inline(always)]
pub fn vectors<L: Arithmetic>(count: usize) -> impl Iterator<Item = usize> {
    (0..count.min(CHUNK).div_ceil(L::COUNT)).map(|vector| vector * L::COUNT)
}

/// Each lane's number, counting from `first`.
#[inline(always)]
pub fn numbered<L: Arithmetic>(first: usize) -> L {
    L::load(&eight!(lane => lane as u64)).plus(L::splat(first as u64))
}

impl<L: Arithmetic> Boards<L> {
    /// The positions from `at` on. Past the last of the `rows`, the lanes repeat it.
    #[inline(always)]
    pub fn from_rows(rows: &[Row], at: usize) -> Self {
        Self::from_words(match rows.get(at..at + L::COUNT) {
            Some(whole) => L::load_rows(whole, &eight!(lane => lane as u64)),
            None => L::load_rows(rows, &eight!(lane => (at + lane).min(rows.len() - 1) as u64)),
        })
    }
}
