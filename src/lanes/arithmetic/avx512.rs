//! [`Arithmetic`] on AVX-512.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::REVERSED;
use super::{Arithmetic, Row};
use crate::lanes::avx2::{Avx2, DIAGONAL};
use crate::lanes::avx512::{Avx512, steps};
use crate::lanes::bytes::{Bytes, window, window_mut};
use crate::lanes::scalar::ONES;

impl Avx512 {
    intrinsics! {
        // The product of two 8 x 8 matrices of bits in each lane, the second transposed and mirrored.
        fn times(self, matrix: Self) -> Self { Self(_mm512_gf2p8affine_epi64_epi8::<0>(self.0, matrix.0)) }

        // For each ASCII character of a word, the bit where its run ends.
        fn run_ends(self) -> Self {{
            const LENGTHS: [u64; 8] = [0x0706_0504_0302_0108; 8];
            const BITS: [u64; 8] = [DIAGONAL << 8, DIAGONAL >> 56, 0, 0, 0, 0, 0, 0];
            let lengths = _mm512_permutex2var_epi8(cast(LENGTHS), self.0, Self::from(ONES).0);
            Self(_mm512_permutexvar_epi8(_mm512_mullo_epi64(lengths, Self::from(ONES).0), cast(BITS)))
        }}

        fn at_most(self, byte: u8) -> Self { Self(_mm512_min_epu8(self.0, cast([byte; 64]))) }

        // One round of transposing the 8 x 8 words of eight vectors.
        fn swap_words(rows: [Self; 8], distance: usize) -> [Self; 8] {
            eight!(row => {
                let (low, high) = (rows[row & !distance].0, rows[row | distance].0);
                let places = eight!(lane => (lane & !distance | row & distance) as u64 + 8 * u64::from(lane & distance != 0));
                Self(_mm512_permutex2var_epi64(low, cast(places), high))
            })
        }

        // One round of transposing, in each lane, the 8 x 8 bytes of eight vectors.
        fn swap_bytes(rows: [Self; 8], distance: usize) -> [Self; 8] {{
            const IN_ORDER: [u8; 64] = steps(0, 1);
            let places = _mm512_xor_si512(cast(IN_ORDER), _mm512_set1_epi8(distance as i8));
            let upper = [0, 0xaa, 0xcc, 0, 0xf0][distance] * ONES;
            eight!(row => {
                let taken = if row & distance == 0 { upper } else { !upper };
                Self(_mm512_mask_shuffle_epi8(rows[row].0, taken, rows[row ^ distance].0, places))
            })
        }}
    }

    #[inline(always)]
    fn transpose(rows: [Self; 8]) -> [Self; 8] {
        Self::swap_words(Self::swap_words(Self::swap_words(rows, 1), 2), 4)
    }
}

impl Arithmetic for Avx512 {
    intrinsics! {
        fn plus(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
        fn shift_left_by(self, counts: Self) -> Self { Self(_mm512_sllv_epi64(self.0, counts.0)) }
        fn shift_right_by(self, counts: Self) -> Self { Self(_mm512_srlv_epi64(self.0, counts.0)) }
        fn rotate_left_by(self, counts: Self) -> Self { Self(_mm512_rolv_epi64(self.0, counts.0)) }
        fn equals(self, other: Self) -> Self { Self(_mm512_movm_epi64(_mm512_cmpeq_epi64_mask(self.0, other.0))) }
        fn count_bits(self) -> Self { Self(_mm512_popcnt_epi64(self.0)) }
        fn reverse_bytes(self) -> Self { Self(_mm512_shuffle_epi8(self.0, cast([REVERSED; 4]))) }
        fn bytes_equal(self, byte: u8) -> Self { Self(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, cast([byte; 64])))) }
        fn sum_bytes(self) -> Self { Self(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) }
        fn store_some(self, keep: u64, words: &mut [u64]) -> () {
            Self(_mm512_mask_compress_epi64(self.0, keep as u8, self.0)).store(words)
        }
    }

    #[inline(always)]
    fn pack_word(word: u64, keep: u8) -> u64 {
        Avx2::pack_word(word, keep)
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(cast(*window::<_, 8>(words, 0)))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        *window_mut::<_, 8>(words, 0) = cast(self.0);
    }

    #[inline(always)]
    fn words_after(text: &[u8; 128], separator: u8, words: &mut Row) -> usize {
        const NEXT_PLACE: [u8; 64] = steps(1, 1);
        let separators = Self::find(window(text, 0), [(separator, separator)]);
        let [front, back]: [__m512i; 2] = cast(*text);
        // SAFETY: AVX-512 is present.
        unsafe {
            let starts = _mm512_mask_compress_epi8(cast(NEXT_PLACE), separators, cast(NEXT_PLACE));
            let starts = _mm512_maskz_permutexvar_epi8(
                !0xff,
                cast(eight!(word => (word as u64 + 7) % 8 * ONES)),
                starts,
            );
            let places = _mm512_add_epi8(starts, Self::from(0x0706_0504_0302_0100).0);
            words.0 = cast(_mm512_permutex2var_epi8(front, places, back));
            _pdep_u64(1 << 6, separators).trailing_zeros() as usize + 1
        }
    }

    #[inline(always)]
    fn list_bits<const N: usize>(bits: u64, base: u32, slots: &mut [u32; 64]) -> usize {
        // For so few, a compress costs more than it saves.
        if N <= 2 {
            return u64::list_bits::<N>(bits, base, slots);
        }
        let (count, mut numbers) = (bits.count_ones() as usize, [0; 64]);
        Self::pack(&const { steps(0, 1) }, bits, &mut numbers);
        let mut fill = |first: usize, last: usize| {
            for (slot, &number) in slots[first..last].iter_mut().zip(&numbers[first..]) {
                *slot = base + u32::from(number);
            }
        };
        fill(0, N.next_power_of_two());
        if count > N.next_power_of_two() {
            fill(0, 64);
        }
        count
    }

    #[inline(always)]
    fn transpose_bytes(words: [Self; 8]) -> [Self; 8] {
        Self::swap_bytes(Self::swap_bytes(Self::swap_bytes(words, 1), 2), 4)
    }

    /// A word's planes are the product of its bytes, transposed, with its places.
    #[inline(always)]
    fn planes_of_runs(text: [Self; 8]) -> [Self; 7] {
        let (transpose, mirror) = (Self::from(DIAGONAL), Self::from(DIAGONAL.swap_bytes()));
        let [planes @ .., _] = Self::transpose_bytes(eight!(word => {
            let bytes = text[word].at_most(0x7f);
            transpose.times(bytes).times(mirror.times(bytes.run_ends()))
        }));
        planes
    }

    #[inline(always)]
    fn load_rows(rows: &[Row], indices: &[u64]) -> [Self; 8] {
        let indices: &[u64; 8] = window(indices, 0);
        Self::transpose(eight!(lane => Self::load(&rows[indices[lane] as u32 as usize].0)))
    }

    #[inline(always)]
    fn store_rows(columns: [Self; 8], rows: &mut [Row]) {
        for (row, words) in rows[..8].iter_mut().zip(Self::transpose(columns)) {
            words.store(&mut row.0);
        }
    }
}
