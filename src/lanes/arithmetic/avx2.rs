//! [`Arithmetic`] on AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Arithmetic, Row, count_with_carries};
use crate::lanes::avx2::{self, Avx2};
use crate::lanes::bytes::{window, window_mut};
use crate::lanes::scalar::ONES;
use crate::lanes::vector::Lanes;

/// For each choice among four lanes, the places of the chosen ones' halves.
static CHOSEN: [[u32; 8]; 16] = {
    let (mut table, mut choice) = ([[0; 8]; 16], 0);
    while choice < 16 {
        let (mut left, mut at) = (choice as u32, 0);
        while left != 0 {
            table[choice][at] = 2 * left.trailing_zeros();
            table[choice][at + 1] = 2 * left.trailing_zeros() + 1;
            left &= left - 1;
            at += 2;
        }
        choice += 1;
    }
    table
};

/// A byte shuffle that reverses each word.
pub const REVERSED: [u8; 16] = [7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8];

impl Avx2 {
    #[inline(always)]
    fn count_bits_of_bytes(self) -> Self {
        const BITS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let (low, high) = (self & (0x0f * ONES), self >> 4 & (0x0f * ONES));
        low.look_up_bytes(BITS).plus(high.look_up_bytes(BITS))
    }

    intrinsics! {
        fn look_up_bytes(self, table: [u8; 16]) -> Self { Self(_mm256_shuffle_epi8(cast([table; 2]), self.0)) }

        fn at_most(self, byte: u8) -> Self { Self(_mm256_min_epu8(self.0, cast([byte; 32]))) }

        // Zero for the bytes whose twins in `signs` are. None of those is negative.
        fn where_positive(self, signs: Self) -> Self { Self(_mm256_sign_epi8(self.0, signs.0)) }

        fn transpose(rows: [Self; 4]) -> [Self; 4] {{
            let [Self(a), Self(b), Self(c), Self(d)] = rows;
            let (even_ab, odd_ab) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let (even_cd, odd_cd) = (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            [
                Self(_mm256_permute2x128_si256::<0x20>(even_ab, even_cd)),
                Self(_mm256_permute2x128_si256::<0x20>(odd_ab, odd_cd)),
                Self(_mm256_permute2x128_si256::<0x31>(even_ab, even_cd)),
                Self(_mm256_permute2x128_si256::<0x31>(odd_ab, odd_cd)),
            ]
        }}
    }
}

impl Arithmetic for Avx2 {
    intrinsics! {
        fn plus(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn shift_left_by(self, counts: Self) -> Self { Self(_mm256_sllv_epi64(self.0, counts.0)) }
        fn shift_right_by(self, counts: Self) -> Self { Self(_mm256_srlv_epi64(self.0, counts.0)) }
        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi64(self.0, other.0)) }
        fn reverse_bytes(self) -> Self { Self(_mm256_shuffle_epi8(self.0, cast([REVERSED; 2]))) }
        fn bytes_equal(self, byte: u8) -> Self { Self(_mm256_cmpeq_epi8(self.0, cast([byte; 32]))) }
        fn sum_bytes(self) -> Self { Self(_mm256_sad_epu8(self.0, _mm256_setzero_si256())) }
        fn transpose_bytes(words: [Self; 8]) -> [Self; 8] {{
            let mut rows = eight!(row => words[row].0);
            macro_rules! interleave {
                ($low:ident, $high:ident) => {
                    rows = eight!(row => {
                        let (even, odd) = (rows[2 * row % 8], rows[2 * row % 8 + 1]);
                        if row < 4 { $low(even, odd) } else { $high(even, odd) }
                    })
                };
            }
            interleave!(_mm256_unpacklo_epi8, _mm256_unpackhi_epi8);
            interleave!(_mm256_unpacklo_epi16, _mm256_unpackhi_epi16);
            interleave!(_mm256_unpacklo_epi32, _mm256_unpackhi_epi32);
            interleave!(_mm256_unpacklo_epi64, _mm256_unpackhi_epi64);
            eight!(row => Self(rows[[0, 4, 2, 6, 1, 5, 3, 7][row]]))
        }}
        fn pack_word(word: u64, keep: u8) -> u64 {{
            let places = _mm_cvtsi64_si128(avx2::CHOSEN[usize::from(keep)] as i64);
            _mm_cvtsi128_si64(_mm_shuffle_epi8(_mm_cvtsi64_si128(word as i64), places)) as u64
        }}
        fn store_some(self, keep: u64, words: &mut [u64]) -> () {
            Self(_mm256_permutevar8x32_epi32(self.0, cast(CHOSEN[keep as usize % 16]))).store(words)
        }
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(cast(*window::<_, 4>(words, 0)))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        *window_mut::<_, 4>(words, 0) = cast(self.0);
    }

    #[inline(always)]
    fn count_all<const N: usize>(sets: [Self; N]) -> Self {
        count_with_carries(
            sets,
            #[inline(always)]
            |set| set.count_bits_of_bytes(),
        )
        .sum_bytes()
    }

    #[inline(always)]
    fn count_bits(self) -> Self {
        self.count_bits_of_bytes().sum_bytes()
    }

    #[inline(always)]
    fn planes_of_runs(text: [Self; 8]) -> [Self; 7] {
        let (mut planes, mut run_ends) = ([Self::from(0); 7], Self::from(0));
        for (index, bytes) in Self::transpose_bytes(text).into_iter().enumerate() {
            let bytes = bytes.at_most(0x7f);
            // The sum sets the top bit of any character from `@`, for which a shuffle gives zero.
            let more = bytes
                .plus(Self::from(0x40 * ONES))
                .look_up_bytes([7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6]);
            run_ends = run_ends.plus(more);
            let places = run_ends.plus(Self::from(index as u64 * ONES)).numbered_bits();
            planes = eight!(bit => planes[bit] | places.where_positive(bytes & (ONES << bit)); 0 1 2 3 4 5 6);
        }
        planes
    }

    #[inline(always)]
    fn load_rows(rows: &[Row], indices: &[u64]) -> [Self; 8] {
        let [a, b, c, d] = eight!(lane => &rows[indices[lane] as u32 as usize].0; 0 1 2 3);
        let front = Self::transpose([Self::load(a), Self::load(b), Self::load(c), Self::load(d)]);
        let back = Self::transpose([
            Self::load(&a[4..]),
            Self::load(&b[4..]),
            Self::load(&c[4..]),
            Self::load(&d[4..]),
        ]);
        eight!(word => if word < 4 { front[word % 4] } else { back[word % 4] })
    }

    #[inline(always)]
    fn store_rows([a, b, c, d, e, f, g, h]: [Self; 8], rows: &mut [Row]) {
        let (front, back) = (Self::transpose([a, b, c, d]), Self::transpose([e, f, g, h]));
        for (lane, row) in rows[..4].iter_mut().enumerate() {
            front[lane].store(&mut row.0);
            back[lane].store(&mut row.0[4..]);
        }
    }
}
