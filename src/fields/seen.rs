//! The positions that a job has met.

use std::collections::{HashSet, TryReserveError};
use std::hash::{BuildHasherDefault, Hasher};

use crate::rules::boards::{BLACK_TO_MOVE, Boards};

/// A set doubles when it is full, and holds its old memory meanwhile. With many sets, that is little.
const SETS: usize = 256;

/// The positions met so far, as 128-bit hashes. Each takes from 20 to 40 bytes.
#[derive(Clone, Debug, Default)]
pub struct Seen(Vec<HashSet<u128, BuildHasherDefault<LowHalf>>>);

impl Seen {
    /// The hash of all that a position's EPD says.
    #[inline]
    pub(super) fn hash(boards: &Boards<u64>) -> u128 {
        let words = Boards { flags: boards.flags & BLACK_TO_MOVE, ..boards.canonical() }.words();
        xxhash_rust::xxh3::xxh3_128(bytemuck::bytes_of(&words))
    }

    /// Adds some `hashes`, and says of each whether it had been seen.
    pub(super) fn add(&mut self, hashes: &[u128]) -> Result<Vec<bool>, TryReserveError> {
        self.0.resize_with(SETS, HashSet::default);
        let mut seen = Vec::with_capacity(hashes.len());
        for &hash in hashes {
            let set = &mut self.0[(hash >> 64) as usize % SETS];
            set.try_reserve(1)?;
            seen.push(!set.insert(hash));
        }
        Ok(seen)
    }

    /// How many distinct positions there are.
    pub fn len(&self) -> usize {
        self.0.iter().map(HashSet::len).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// The keys are hashes already.
#[derive(Default)]
struct LowHalf(u64);

impl Hasher for LowHalf {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let low = if cfg!(target_endian = "little") { bytes.first_chunk() } else { bytes.last_chunk() };
        self.0 = low.copied().map_or(0, u64::from_ne_bytes);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
