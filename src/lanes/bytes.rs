//! What parsers need: operations on 64 bytes of text at a time.

use crate::lanes::vector::Lanes;

/// The bytes at even places.
pub const EVEN: u64 = 0x5555_5555_5555_5555;

/// ASCII bytes of which no two share their low four bits, so that one shuffle tests for them.
pub struct Alphabet {
    pub ranges: [(u8, u8); 3],
    /// The member with each value of the low four bits, or else a byte with other low bits.
    #[cfg(target_arch = "x86_64")]
    pub members: [u8; 16],
}

impl Alphabet {
    pub const fn new(ranges: [(u8, u8); 3]) -> Self {
        let mut members = [0; 16];
        members[0] = 1;
        let mut range = 0;
        while range < ranges.len() {
            let mut byte = ranges[range].0;
            while byte <= ranges[range].1 {
                assert!(members[byte as usize % 16] <= 1, "two members share their low bits");
                members[byte as usize % 16] = byte;
                byte += 1;
            }
            range += 1;
        }
        Self {
            ranges,
            #[cfg(target_arch = "x86_64")]
            members,
        }
    }
}

/// Operations on blocks of text. A backend overrides those that it has instructions for.
pub trait Bytes: Lanes {
    /// One bit for each byte that lies in one of the inclusive ASCII `ranges`.
    fn find<const N: usize>(block: &[u8; 64], ranges: [(u8, u8); N]) -> u64;

    /// Not zero if some byte is outside the `alphabet`.
    #[inline(always)]
    fn outside(block: &[u8; 64], alphabet: &Alphabet) -> Self {
        Self::splat(!Self::find(block, alphabet.ranges))
    }

    /// Copies the bytes whose bits are set in `keep` to the front of `packed`.
    #[inline(always)]
    fn pack(block: &[u8; 64], keep: u64, packed: &mut [u8; 64]) {
        if keep == EVEN {
            for (byte, pair) in packed.iter_mut().zip(block.chunks_exact(2)) {
                *byte = u16::from_le_bytes([pair[0], pair[1]]) as u8;
            }
            return;
        }
        let mut left = keep;
        for byte in &mut packed[..keep.count_ones() as usize] {
            *byte = block[left.trailing_zeros() as usize % 64];
            left &= left - 1;
        }
    }

    /// Turns 64 rows of six bytes into six columns.
    ///
    /// Vectors do it 16 rows at a time, by interleaving the two halves of those 96 bytes four times.
    /// Each round doubles a byte's place, modulo 95, so `6 * row + column` ends at `16 * column + row`.
    /// Row 2's byte of column 1 goes from 13 to 26, 52, 9 and 18.
    #[inline(always)]
    fn split_columns(rows: &[u8; 384], columns: &mut [[u8; 64]; 6]) {
        for (index, row) in rows.chunks_exact(6).enumerate() {
            for (column, &byte) in columns.iter_mut().zip(row) {
                column[index] = byte;
            }
        }
    }

    /// Starts loading `text[at]` into the cache. `at` may lie past the end.
    #[inline(always)]
    fn prefetch(_text: &[u8], _at: usize) {}
}

/// The `N` items of `items` from `at` on.
#[inline(always)]
pub fn window<T, const N: usize>(items: &[T], at: usize) -> &[T; N] {
    items[at..at + N].try_into().expect("the range is N long")
}

/// The `N` items of `items` from `at` on, to write to.
#[inline(always)]
pub fn window_mut<T, const N: usize>(items: &mut [T], at: usize) -> &mut [T; N] {
    (&mut items[at..at + N]).try_into().expect("the range is N long")
}

/// The `N` bytes of `text` from `at` on. Near the end they are copied to `spare` and filled up
/// with spaces, so that no load ever reads past the input.
#[inline(always)]
pub fn padded<'a, const N: usize>(text: &'a [u8], at: usize, spare: &'a mut [u8; N]) -> &'a [u8; N] {
    #[cold]
    fn copy(rest: &[u8], spare: &mut [u8]) {
        spare.fill(b' ');
        spare[..rest.len()].copy_from_slice(rest);
    }
    let rest = &text[at..];
    if rest.len() >= N {
        return window(rest, 0);
    }
    copy(rest, spare);
    spare
}
