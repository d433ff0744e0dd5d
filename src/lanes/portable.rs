//! Whatever vectors the build's target always has, through `wide`: SSE2, NEON or WebAssembly's.

use bytemuck::cast;
use wide::{u8x16, u64x2};

use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::bytes::{Bytes, window, window_mut};
use crate::lanes::scalar::ONES;
use crate::lanes::vector::Lanes;

/// One register. Wider types are several, and the kernels then spill so many that they take up to half as long again.
pub type Vector = u64x2;

#[derive(Clone, Copy)]
pub struct Portable(pub Vector);

impl From<u64> for Portable {
    #[inline(always)]
    fn from(value: u64) -> Self {
        Self(Vector::splat(value))
    }
}

impl Portable {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

operators!(Portable);

impl Lanes for Portable {
    const COUNT: usize = size_of::<Vector>() / 8;

    #[inline(always)]
    fn splat(value: u64) -> Self {
        value.into()
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[inline(always)]
    fn load_bytes(bytes: &[u8]) -> Self {
        Self(cast(*window::<_, 16>(bytes, 0)))
    }

    #[inline(always)]
    fn numbered_bits(self) -> Self {
        let bit = (self & ONES).plus(Self::splat(ONES));
        let bit = (self & (2 * ONES)).bytes_equal(0).select(bit, bit << 2);
        let bit = (self & (4 * ONES)).bytes_equal(0).select(bit, bit << 4);
        bit & (self & (0x38 * ONES)).bytes_equal(0)
    }

    #[inline(always)]
    fn zero_bytes(self) -> u64 {
        cast::<_, u8x16>(self.bytes_equal(0).0).to_bitmask().into()
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        self.0.simd_eq(Vector::splat(0)).to_bitmask().into()
    }
}

impl Bytes for Portable {
    #[inline(always)]
    fn find<const N: usize>(block: &[u8; 64], ranges: [(u8, u8); N]) -> u64 {
        let mut found = 0;
        for at in (0..64).step_by(16) {
            let bytes = u8x16::from_array(*window(block, at));
            let mut inside = u8x16::splat(0);
            for (first, last) in ranges {
                let offset = bytes - u8x16::splat(first);
                inside |= offset.min(u8x16::splat(last - first)).simd_eq(offset);
            }
            found |= u64::from(inside.to_bitmask()) << at;
        }
        found
    }

    #[inline(always)]
    fn split_columns(rows: &[u8; 384], columns: &mut [[u8; 64]; 6]) {
        for quarter in 0..4 {
            let mut vectors: [u8x16; 6] = bytemuck::pod_read_unaligned(&rows[96 * quarter..][..96]);
            for _ in 0..4 {
                let before = vectors;
                for pair in 0..3 {
                    vectors[2 * pair] = before[pair].interleave_low(before[pair + 3]);
                    vectors[2 * pair + 1] = before[pair].interleave_high(before[pair + 3]);
                }
            }
            for (column, bytes) in columns.iter_mut().zip(vectors) {
                *window_mut(column, 16 * quarter) = bytes.to_array();
            }
        }
    }
}
