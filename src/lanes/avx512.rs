//! Eight lanes in an AVX-512 register, with the byte instructions of Ice Lake and Zen 4.
//!
//! Code for [`Avx512`] runs only after [`detected`] has said yes, which is what each "AVX-512 is
//! present" below rests on.
//!
//! Every compress merges into its source: on Zen, one that zeroes waits for its register's old value.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::lanes::avx2::{Avx2, DIAGONAL};
use crate::lanes::bytes::{Alphabet, Bytes, window};
use crate::lanes::vector::Lanes;

#[derive(Clone, Copy)]
pub struct Avx512(pub __m512i);

instruction_set!(
    "avx2",
    "bmi1",
    "bmi2",
    "popcnt",
    "gfni",
    "avx512f",
    "avx512bw",
    "avx512dq",
    "avx512vl",
    "avx512vbmi",
    "avx512vbmi2",
    "avx512vpopcntdq"
);

impl From<u64> for Avx512 {
    intrinsics! { fn from(value: u64) -> Self { Self(_mm512_set1_epi64(value as i64)) } }
}

impl Avx512 {
    intrinsics! {
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn shift_left(self, bits: i64) -> Self { Self(_mm512_sll_epi64(self.0, _mm_cvtsi64_si128(bits))) }
        fn shift_right(self, bits: i64) -> Self { Self(_mm512_srl_epi64(self.0, _mm_cvtsi64_si128(bits))) }
    }
}

operators!(Avx512);

impl Lanes for Avx512 {
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(value: u64) -> Self {
        value.into()
    }

    #[inline(always)]
    fn load_bytes(bytes: &[u8]) -> Self {
        Self(cast(*window::<_, 64>(bytes, 0)))
    }

    intrinsics! {
        fn numbered_bits(self) -> Self { Self(_mm512_permutexvar_epi8(self.0, cast([DIAGONAL, 0, 0, 0, 0, 0, 0, 0]))) }
        fn zero_bytes(self) -> u64 { _mm512_testn_epi8_mask(self.0, self.0) }
        fn minus(self, other: Self) -> Self { Self(_mm512_sub_epi64(self.0, other.0)) }
        fn zero_lanes(self) -> u64 { _mm512_testn_epi64_mask(self.0, self.0).into() }
    }
}

/// The bytes `first`, `first + step`, `first + 2 * step` and so on, wrapping.
pub const fn steps(first: u8, step: u8) -> [u8; 64] {
    let mut bytes = [first; 64];
    let mut at = 1;
    while at < 64 {
        bytes[at] = bytes[at - 1].wrapping_add(step);
        at += 1;
    }
    bytes
}

impl Bytes for Avx512 {
    intrinsics! {
        fn outside(block: &[u8; 64], alphabet: &Alphabet) -> Self {
            Self(_mm512_shuffle_epi8(cast([alphabet.members; 4]), cast(*block))) ^ Self(cast(*block))
        }
        fn pack(block: &[u8; 64], keep: u64, packed: &mut [u8; 64]) -> () {
            *packed = cast(_mm512_mask_compress_epi8(cast(*block), keep, cast(*block)))
        }
    }

    #[inline(always)]
    fn find<const N: usize>(block: &[u8; 64], ranges: [(u8, u8); N]) -> u64 {
        let mut found = 0;
        for (first, last) in ranges {
            // SAFETY: AVX-512 is present.
            found |= unsafe {
                let offset = _mm512_sub_epi8(cast(*block), _mm512_set1_epi8(first as i8));
                _mm512_cmple_epu8_mask(offset, _mm512_set1_epi8((last - first) as i8))
            };
        }
        found
    }

    /// A permute reaches 128 bytes, so each column takes three.
    #[inline(always)]
    fn split_columns(rows: &[u8; 384], columns: &mut [[u8; 64]; 6]) {
        const EVERY_SIXTH: [u8; 64] = steps(0, 6);
        let vectors: [__m512i; 6] = bytemuck::pod_read_unaligned(rows);
        for (first, column) in columns.iter_mut().enumerate() {
            // SAFETY: AVX-512 is present.
            unsafe {
                let places = _mm512_add_epi8(cast(EVERY_SIXTH), _mm512_set1_epi8(first as i8));
                let mut bytes = _mm512_permutex2var_epi8(vectors[0], places, vectors[1]);
                for third in 1..3 {
                    let later = _mm512_permutex2var_epi8(vectors[2 * third], places, vectors[2 * third + 1]);
                    bytes =
                        _mm512_mask_blend_epi8(u64::MAX << (128 * third - first).div_ceil(6), bytes, later);
                }
                *column = cast(bytes);
            }
        }
    }

    #[inline(always)]
    fn prefetch(text: &[u8], at: usize) {
        Avx2::prefetch(text, at);
    }
}
