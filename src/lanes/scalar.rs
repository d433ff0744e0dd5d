//! One lane: a plain `u64`.

use crate::lanes::bytes::{Bytes, window};
use crate::lanes::vector::Lanes;

/// A one in each byte.
pub const ONES: u64 = 0x0101_0101_0101_0101;

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(value: u64) -> Self {
        value
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn lookup(table: &[u64; 8], indices: &[u8]) -> Self {
        table[usize::from(indices[0] % 8)]
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        u64::from(self == 0)
    }
}

impl Bytes for u64 {
    #[inline(always)]
    fn find<const N: usize>(block: &[u8; 64], ranges: [(u8, u8); N]) -> u64 {
        let mut found = 0;
        for at in (0..64).step_by(8) {
            // With the top bits cleared, each sum carries into its own byte's top bit and no further.
            let word = u64::from_le_bytes(*window(block, at));
            let ascii = word & (0x7f * ONES);
            let mut inside = 0;
            for (first, last) in ranges {
                inside |= (ascii + u64::from(0x80 - first) * ONES) & !(ascii + u64::from(0x7f - last) * ONES);
            }
            let top_bits = inside & !word & (0x80 * ONES);
            // The product moves the top bit of byte `n` to bit `56 + n`.
            found |= top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56 << at;
        }
        found
    }
}
