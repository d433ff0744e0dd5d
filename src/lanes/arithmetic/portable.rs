//! [`Arithmetic`] through `wide`.

use bytemuck::cast;
use wide::u8x16 as ByteVector;

use super::{Arithmetic, count_with_carries};
use crate::lanes::bytes::{window, window_mut};
use crate::lanes::portable::{Portable, Vector};
use crate::lanes::scalar::ONES;
use crate::lanes::vector::Lanes;

impl Portable {
    #[inline(always)]
    fn count_bits_of_bytes(self) -> Self {
        let pairs = self.minus(self >> 1 & (0x55 * ONES));
        let nibbles = (pairs & (0x33 * ONES)).plus(pairs >> 2 & (0x33 * ONES));
        nibbles.plus(nibbles >> 4) & (0x0f * ONES)
    }
}

impl Arithmetic for Portable {
    /// NEON is, and SSE2 is not.
    const IS_NIMBLE: bool = cfg!(target_arch = "aarch64");

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(Vector::from_array(*window(words, 0)))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        *window_mut(words, 0) = self.0.to_array();
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn shift_left_by(self, counts: Self) -> Self {
        Self(self.0.unbounded_shl(counts.0))
    }

    #[inline(always)]
    fn shift_right_by(self, counts: Self) -> Self {
        Self(self.0.unbounded_shr(counts.0))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(self.0.simd_eq(other.0))
    }

    #[inline(always)]
    fn count_bits(self) -> Self {
        self.count_bits_of_bytes().sum_bytes()
    }

    #[inline(always)]
    fn count_all<const N: usize>(sets: [Self; N]) -> Self {
        let bytes = count_with_carries(
            sets,
            #[inline(always)]
            |set| set.count_bits_of_bytes(),
        );
        // The sum may not fit a byte.
        let shorts = (bytes & 0x00ff_00ff_00ff_00ff).plus(bytes >> 8 & 0x00ff_00ff_00ff_00ff);
        let halves = shorts.plus(shorts >> 16);
        halves.plus(halves >> 32) & 0xffff
    }

    #[inline(always)]
    fn reverse_bytes(self) -> Self {
        Self(Vector::from_array(self.0.to_array().map(u64::swap_bytes)))
    }

    #[inline(always)]
    fn bytes_equal(self, byte: u8) -> Self {
        Self(cast(cast::<_, ByteVector>(self.0).simd_eq(ByteVector::splat(byte))))
    }
}
