//! Four lanes in an AVX2 register.
//!
//! Code for [`Avx2`] runs only after [`detected`] has said yes, which is what each "AVX2 is
//! present" below rests on.

use std::arch::x86_64::*;

use crate::lanes::bytes::{Alphabet, Bytes, EVEN, window, window_mut};
use crate::lanes::vector::Lanes;

/// Byte `n` has bit `n` set.
pub const DIAGONAL: u64 = 0x8040_2010_0804_0201;

#[derive(Clone, Copy)]
pub struct Avx2(pub __m256i);

/// Defines `detected` and `run` from one list, so that nothing undetected is ever compiled in.
macro_rules! instruction_set {
    ($($feature:tt),*) => {
        /// Whether this processor has the backend's instructions.
        pub fn detected() -> bool {
            $(is_x86_feature_detected!($feature))&&*
        }

        /// Calls `work`, which gets those instructions as far as it is `#[inline(always)]`.
        ///
        /// # Safety
        ///
        /// [`detected`] must have said yes.
        $(#[target_feature(enable = $feature)])*
        pub unsafe fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
    };
}

instruction_set!("avx2", "bmi1", "bmi2", "popcnt");

/// Defines methods that are one expression of intrinsics which touch no memory.
macro_rules! intrinsics {
    ($(fn $name:ident($($arguments:tt)*) -> $output:ty { $body:expr })*) => {$(
        #[inline(always)]
        fn $name($($arguments)*) -> $output {
            // SAFETY: a backend's code runs only where its instructions were detected.
            unsafe { $body }
        }
    )*};
}

impl From<u64> for Avx2 {
    intrinsics! { fn from(value: u64) -> Self { Self(_mm256_set1_epi64x(value as i64)) } }
}

impl Avx2 {
    intrinsics! {
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn shift_left(self, bits: i64) -> Self { Self(_mm256_sll_epi64(self.0, _mm_cvtsi64_si128(bits))) }
        fn shift_right(self, bits: i64) -> Self { Self(_mm256_srl_epi64(self.0, _mm_cvtsi64_si128(bits))) }
    }
}

operators!(Avx2);

impl Lanes for Avx2 {
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(value: u64) -> Self {
        value.into()
    }

    #[inline(always)]
    fn load_bytes(bytes: &[u8]) -> Self {
        Self(load(bytes, 0))
    }

    intrinsics! {
        fn minus(self, other: Self) -> Self { Self(_mm256_sub_epi64(self.0, other.0)) }
        // The sum sets the top bit of any number from 8, for which a shuffle gives zero.
        fn numbered_bits(self) -> Self {
            Self(_mm256_shuffle_epi8(Self::from(DIAGONAL).0, _mm256_add_epi64(self.0, _mm256_set1_epi8(0x78))))
        }
        fn zero_bytes(self) -> u64 {
            u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) as u32)
        }
        fn zero_lanes(self) -> u64 {
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))) as u64
        }
    }
}

/// For each choice among eight bytes, the places of the chosen ones.
pub static CHOSEN: [u64; 256] = {
    let mut table = [0; 256];
    let mut choice = 1;
    while choice < 256 {
        table[choice] = table[choice & (choice - 1)] << 8 | choice.trailing_zeros() as u64;
        choice += 1;
    }
    table
};

#[inline(always)]
fn load(bytes: &[u8], at: usize) -> __m256i {
    // SAFETY: AVX2 is present, and the window holds the 32 bytes.
    unsafe { _mm256_loadu_si256(window::<u8, 32>(bytes, at).as_ptr().cast()) }
}

#[inline(always)]
fn store(bytes: &mut [u8], at: usize, vector: __m256i) {
    // SAFETY: AVX2 is present, and the window holds the 32 bytes.
    unsafe { _mm256_storeu_si256(window_mut::<u8, 32>(bytes, at).as_mut_ptr().cast(), vector) }
}

impl Bytes for Avx2 {
    #[inline(always)]
    fn find<const N: usize>(block: &[u8; 64], ranges: [(u8, u8); N]) -> u64 {
        let mut found = 0;
        for at in [0, 32] {
            // SAFETY: AVX2 is present.
            unsafe {
                let mut inside = _mm256_setzero_si256();
                for (first, last) in ranges {
                    let offset = _mm256_sub_epi8(load(block, at), _mm256_set1_epi8(first as i8));
                    let clamped = _mm256_min_epu8(offset, _mm256_set1_epi8((last - first) as i8));
                    inside = _mm256_or_si256(inside, _mm256_cmpeq_epi8(clamped, offset));
                }
                found |= u64::from(_mm256_movemask_epi8(inside) as u32) << at;
            }
        }
        found
    }

    #[inline(always)]
    fn outside(block: &[u8; 64], alphabet: &Alphabet) -> Self {
        let (front, back) = (load(block, 0), load(block, 32));
        // SAFETY: AVX2 is present, and the load is of a 16-byte array.
        unsafe {
            let members = _mm256_broadcastsi128_si256(_mm_loadu_si128(alphabet.members.as_ptr().cast()));
            (Self(_mm256_shuffle_epi8(members, front)) ^ Self(front))
                | (Self(_mm256_shuffle_epi8(members, back)) ^ Self(back))
        }
    }

    #[inline(always)]
    fn pack(block: &[u8; 64], keep: u64, packed: &mut [u8; 64]) {
        if keep == EVEN {
            let front = Self(load(block, 0)) & 0x00ff_00ff_00ff_00ff;
            let back = Self(load(block, 32)) & 0x00ff_00ff_00ff_00ff;
            // SAFETY: AVX2 is present.
            let even =
                unsafe { _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(front.0, back.0)) };
            return store(packed, 0, even);
        }
        let mut filled = 0;
        for at in (0..64).step_by(8) {
            let choice = (keep >> at) as u8;
            let bytes = i64::from_le_bytes(*window(block, at));
            let places = CHOSEN[usize::from(choice)] as i64;
            // SAFETY: AVX2 is present.
            let chosen = unsafe {
                _mm_cvtsi128_si64(_mm_shuffle_epi8(_mm_cvtsi64_si128(bytes), _mm_cvtsi64_si128(places)))
            };
            *window_mut(packed, filled) = chosen.to_le_bytes();
            filled += choice.count_ones() as usize;
        }
    }

    /// The low halves of six registers hold 16 rows, and the high halves the next 16.
    #[inline(always)]
    fn split_columns(rows: &[u8; 384], columns: &mut [[u8; 64]; 6]) {
        for half in 0..2 {
            let some_rows: &[u8; 192] = window(rows, 192 * half);
            // SAFETY: AVX2 is present.
            unsafe {
                let mut vectors = [_mm256_setzero_si256(); 6];
                for pair in 0..3 {
                    let (front, back) = (load(some_rows, 32 * pair), load(some_rows, 96 + 32 * pair));
                    vectors[2 * pair] = _mm256_permute2x128_si256::<0x20>(front, back);
                    vectors[2 * pair + 1] = _mm256_permute2x128_si256::<0x31>(front, back);
                }
                for _ in 0..4 {
                    let before = vectors;
                    for pair in 0..3 {
                        vectors[2 * pair] = _mm256_unpacklo_epi8(before[pair], before[pair + 3]);
                        vectors[2 * pair + 1] = _mm256_unpackhi_epi8(before[pair], before[pair + 3]);
                    }
                }
                for (column, bytes) in columns.iter_mut().zip(vectors) {
                    store(column, 32 * half, bytes);
                }
            }
        }
    }

    #[inline(always)]
    fn prefetch(text: &[u8], at: usize) {
        // SAFETY: a prefetch is a hint, and faults at no address.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(text.as_ptr().wrapping_add(at).cast()) }
    }
}
