//! What full positions need beyond [`Bytes`]: arithmetic in each lane and on each of its eight
//! bytes, and ways to move values between lanes. Submissions leave all of this out.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod scalar;

use crate::lanes::bytes::{Bytes, window};
use crate::lanes::scalar::ONES;

/// Eight words that belong together, in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Row(pub [u64; 8]);

/// A *mask* is all ones or all zeros in each lane, or in each byte where the name says so. The
/// `where_` methods give one, for [`select`](Self::select) or `&` to use in place of a branch.
pub trait Arithmetic: Bytes {
    /// Whether shifting each lane by its own count, and reversing its bytes, take one instruction each.
    const IS_NIMBLE: bool = true;

    /// The first words of a slice.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);

    /// Wrapping.
    fn plus(self, other: Self) -> Self;
    /// Zero for a count of 64 or more.
    fn shift_left_by(self, counts: Self) -> Self;
    /// Zero for a count of 64 or more.
    fn shift_right_by(self, counts: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn count_bits(self) -> Self;
    fn reverse_bytes(self) -> Self;
    fn bytes_equal(self, byte: u8) -> Self;

    /// The bits of fewer than 32 `sets`, counted together.
    #[inline(always)]
    fn count_all<const N: usize>(sets: [Self; N]) -> Self {
        let mut sum = Self::splat(0);
        for set in sets {
            sum = sum.plus(set.count_bits());
        }
        sum
    }

    /// The sum of a lane's bytes, which must be below 256.
    #[inline(always)]
    fn sum_bytes(self) -> Self {
        let halves = self.plus(self >> 32);
        let shorts = halves.plus(halves >> 16);
        shorts.plus(shorts >> 8) & 0xff
    }

    /// Bit `b` of byte `a` becomes bit `a` of byte `b`, by swaps of blocks of four, of two and of one.
    #[inline(always)]
    fn transpose_bits(mut self) -> Self {
        for (distance, upper) in
            [(28, 0x0f0f_0f0f_0000_0000), (14, 0x3333_0000_3333_0000), (7, 0x5500_5500_5500_5500)]
        {
            let differ = (self ^ self << distance) & upper;
            self = self ^ differ ^ differ >> distance;
        }
        self
    }

    /// In each lane, vector `n` gets the `n`th byte of each of eight `words`.
    #[inline(always)]
    fn transpose_bytes(mut words: [Self; 8]) -> [Self; 8] {
        eight!(round => {
            let (distance, lower) = (1 << round, [0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff, 0xffff_ffff][round]);
            words = eight!(word => {
                let differ = (words[word & !distance] >> (8 << round) ^ words[word | distance]) & lower;
                words[word] ^ if word & distance == 0 { differ << (8 << round) } else { differ }
            });
        }; 0 1 2);
        words
    }

    /// Spreads eight words of `text` over seven planes, one for each bit of a character.
    ///
    /// Word `w` goes to byte `w` of the planes. Each character stands for a run of that byte's bits:
    /// it has the last of them, and is dropped if that is past the eighth. A character below `@`, as a
    /// digit is, takes as many as its low three bits say, or eight for none. Any other takes one. A
    /// byte that is not ASCII counts as `0x7f`.
    #[inline(always)]
    fn planes_of_runs(text: [Self; 8]) -> [Self; 7] {
        // With the words' bytes side by side, each is already in its own byte of the planes.
        let (mut planes, mut run_ends) = ([Self::splat(0); 8], Self::splat(0));
        for (index, bytes) in Self::transpose_bytes(text).into_iter().enumerate() {
            let less_one = (bytes & (7 * ONES)).plus(Self::splat(7 * ONES)) & (7 * ONES);
            run_ends = run_ends.plus(less_one & (bytes & (0xc0 * ONES)).bytes_equal(0));
            let places = run_ends.plus(Self::splat(index as u64 * ONES)).numbered_bits();
            planes = eight!(bit => planes[bit] | places & !(bytes & (ONES << bit)).bytes_equal(0));
        }
        eight!(bit => planes[bit] | planes[7]; 0 1 2 3 4 5 6)
    }

    /// The eight bytes at the start of `text`, and those after each of the first seven `separator`s
    /// in its first 64. Gives where the last word starts: 65, and junk words, if there are too few.
    #[inline(always)]
    fn words_after(text: &[u8; 128], separator: u8, words: &mut Row) -> usize {
        let (mut separators, mut start) = (Self::find(window(text, 0), [(separator, separator)]), 0);
        words.0[0] = u64::from_le_bytes(*window(text, 0));
        for word in &mut words.0[1..] {
            start = separators.trailing_zeros() as usize + 1;
            separators = separators.without_lowest();
            *word = u64::from_le_bytes(*window(text, start));
        }
        start
    }

    /// The bytes of a `word` whose bits are set in `keep`, moved to its low end, and junk above them.
    #[inline(always)]
    fn pack_word(word: u64, keep: u8) -> u64 {
        let (mut bytes, mut filled) = ([0; 9], 0);
        for (place, byte) in word.to_le_bytes().into_iter().enumerate() {
            bytes[filled] = byte;
            filled += usize::from(keep >> place & 1);
        }
        u64::from_le_bytes(*window(&bytes, 0))
    }

    /// Writes `base` plus the number of each bit that is set to the front of `slots`, and junk after
    /// them. Gives how many there are.
    ///
    /// The first `N`, of 16 at most, are written whether they exist or not, which spares a branch that
    /// would often be mispredicted.
    #[inline(always)]
    fn list_bits<const N: usize>(mut bits: u64, base: u32, slots: &mut [u32; 64]) -> usize {
        let count = bits.count_ones() as usize;
        let mut fill = |some: &mut [u32]| {
            for slot in some {
                *slot = base + bits.trailing_zeros();
                bits = bits.without_lowest();
            }
        };
        fill(&mut slots[..N]);
        if count > N {
            fill(&mut slots[N..count]);
        }
        count
    }

    /// Counts are taken modulo 64.
    #[inline(always)]
    fn rotate_left_by(self, counts: Self) -> Self {
        self.shift_left_by(counts & 63) | self.shift_right_by(Self::splat(64).minus(counts & 63))
    }

    /// Stores the lanes whose bits are set in `keep` at the front of `words`, and junk up to `COUNT`.
    #[inline(always)]
    fn store_some(self, keep: u64, words: &mut [u64]) {
        let (values, mut filled) = (self.to_array(), 0);
        for (lane, &value) in values[..Self::COUNT].iter().enumerate() {
            words[filled] = value;
            filled += (keep >> lane & 1) as usize;
        }
    }

    /// Word `w` of `rows[indices[lane]]` in each lane of vector `w`. The low 32 bits are the index.
    #[inline(always)]
    fn load_rows(rows: &[Row], indices: &[u64]) -> [Self; 8] {
        let mut columns = [[0; 8]; 8];
        for (lane, &index) in indices[..Self::COUNT].iter().enumerate() {
            for (column, word) in columns.iter_mut().zip(rows[index as u32 as usize].0) {
                column[lane] = word;
            }
        }
        eight!(word => Self::load(&columns[word]))
    }

    /// Stores each lane of eight vectors as a row.
    #[inline(always)]
    fn store_rows(columns: [Self; 8], rows: &mut [Row]) {
        let columns = eight!(word => columns[word].to_array());
        for (lane, row) in rows[..Self::COUNT].iter_mut().enumerate() {
            row.0 = eight!(word => columns[word][lane]);
        }
    }

    /// The lanes, and zeros after them.
    #[inline(always)]
    fn to_array(self) -> [u64; 8] {
        let mut words = [0; 8];
        self.store(&mut words);
        words
    }

    #[inline(always)]
    fn where_is(self, value: u64) -> Self {
        self.equals(Self::splat(value))
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        self.where_is(0)
    }

    #[inline(always)]
    fn where_set(self) -> Self {
        !self.where_is(0)
    }

    /// Whether any lane is not zero.
    #[inline(always)]
    fn any(self) -> bool {
        self.set_lanes() != 0
    }

    /// `yes` where this mask is set, and `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        self & yes | !self & no
    }

    /// The bits below the lowest that is set; all of them for zero.
    #[inline(always)]
    fn below_lowest(self) -> Self {
        self.minus(Self::splat(1)) & !self
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::splat(1))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self::splat(0).minus(self)
    }
}

/// In each byte, the bits of fewer than 32 `sets`, where to `count` those of one is slow. Three sets
/// are first added bit by bit, which leaves one of them and their carries.
#[inline(always)]
fn count_with_carries<L: Arithmetic, const N: usize>(sets: [L; N], count: impl Fn(L) -> L) -> L {
    let (pairs, rest) = sets.as_chunks();
    let (mut odd, mut carried) = (rest.first().copied().unwrap_or(L::splat(0)), L::splat(0));
    for &[a, b] in pairs {
        carried = carried.plus(count(a & b | odd & (a ^ b)));
        odd = odd ^ (a ^ b);
    }
    count(odd).plus(carried << 1)
}

/// The numbers of the bits that are set, from the lowest.
pub fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// Each bit that is set flips all from its own on, so pairs of quotes give what is inside them.
#[cfg(feature = "scan")]
#[inline(always)]
pub fn running_parity(bits: u64) -> u64 {
    (0..6).fold(bits, |flips, round| flips ^ flips << (1 << round))
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
pub fn first_lanes<L: Arithmetic>(count: usize) -> u64 {
    (1 << count.min(L::COUNT)) - 1
}

/// A mask from a bit for each lane.
#[inline(always)]
pub fn lane_mask<L: Arithmetic>(bits: u64) -> L {
    (L::load(&eight!(lane => 1 << lane)) & bits).where_set()
}
