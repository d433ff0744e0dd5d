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
    fn load_bytes(bytes: &[u8]) -> Self {
        Self::from_le_bytes(*window(bytes, 0))
    }

    /// Each of a number's three low bits moves the bit by what it is worth.
    #[inline(always)]
    fn numbered_bits(self) -> Self {
        let mut bits = (0x40 * ONES - (self & (0x38 * ONES))) >> 6 & ONES;
        for place in 0..3 {
            bits ^= (bits ^ bits << (1 << place)) & ((self >> place & ONES) * 0xff);
        }
        bits
    }

    #[inline(always)]
    fn zero_bytes(self) -> u64 {
        top_bits(!(((self & (0x7f * ONES)) + 0x7f * ONES) | self))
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
            let word = Self::load_bytes(&block[at..]);
            let ascii = word & (0x7f * ONES);
            let mut inside = 0;
            for (first, last) in ranges {
                inside |= (ascii + u64::from(0x80 - first) * ONES) & !(ascii + u64::from(0x7f - last) * ONES);
            }
            found |= top_bits(inside & !word) << at;
        }
        found
    }
}

/// The top bit of each byte. The product moves that of byte `n` to bit `56 + n`.
#[inline(always)]
fn top_bits(word: u64) -> u64 {
    (word & (0x80 * ONES)).wrapping_mul(0x0002_0408_1020_4081) >> 56
}
