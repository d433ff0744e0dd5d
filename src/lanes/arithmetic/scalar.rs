//! [`Arithmetic`] on a plain `u64`.

use super::Arithmetic;
use crate::lanes::scalar::ONES;

impl Arithmetic for u64 {
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn shift_left_by(self, counts: Self) -> Self {
        if counts < 64 { self << counts } else { 0 }
    }

    #[inline(always)]
    fn shift_right_by(self, counts: Self) -> Self {
        if counts < 64 { self >> counts } else { 0 }
    }

    #[inline(always)]
    fn rotate_left_by(self, counts: Self) -> Self {
        self.rotate_left(counts as u32)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self::from(self == other).wrapping_neg()
    }

    #[inline(always)]
    fn count_bits(self) -> Self {
        self.count_ones().into()
    }

    #[inline(always)]
    fn reverse_bytes(self) -> Self {
        self.swap_bytes()
    }

    #[inline(always)]
    fn bytes_equal(self, byte: u8) -> Self {
        // Any bit of a byte's difference ends up in its top bit.
        let difference = self ^ (Self::from(byte) * ONES);
        let differs = ((difference & (0x7f * ONES)) + 0x7f * ONES) | difference;
        (!differs >> 7 & ONES) * 0xff
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        self.wrapping_mul(ONES) >> 56
    }
}
