//! The fast way through the text: whole cases of numbers from 1 to 8, in any white space.
//!
//! The digits are packed together, split into six columns and evaluated, a chunk at a time.
//! Anything else makes the chunk fail as a whole, and the byte-by-byte reader takes it.

use crate::lanes::bytes::{Alphabet, Bytes, EVEN, padded, window, window_mut};
use crate::problems::checkmate::{Boards, PROBLEM};
use crate::problems::reader::{SPACES, is_space};

const ALPHABET: Alphabet = Alphabet::new([SPACES[0], SPACES[1], (b'1', b'8')]);

const GROUPS: usize = 16;

/// How much text is taken at once. With its columns it stays in the first-level cache.
pub const CHUNK: usize = GROUPS * 64 * 12;

/// Six columns of 64 coordinates, in the order of the input. Only their low three bits count.
pub type Group = [[u8; 64]; 6];

/// Where legal cases go.
pub trait Sink: Default + Send {
    /// Takes the first `count` cases of `groups`, whose answers are the bits of `mates`.
    fn take(&mut self, groups: &[Group], mates: &[u64], count: usize);
}

/// How far parsing got.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub bytes: usize,
    pub cases: u64,
}

/// A bit for each case of a group that has a mate, and whether all its cases are legal.
#[inline(always)]
pub fn evaluate<L: Bytes>([a, b, c, d, e, f]: [&[u8; 64]; 6]) -> (u64, bool) {
    let (mut mates, mut legal) = (0, 0);
    for at in (0..64).step_by(8 * L::COUNT) {
        let boards = Boards::<L>::load([&a[at..], &b[at..], &c[at..], &d[at..], &e[at..], &f[at..]]);
        mates |= boards.mates() << at;
        legal |= boards.legal() << at;
    }
    (mates, legal == u64::MAX)
}

#[repr(align(64))]
pub struct Parser {
    digits: [u8; CHUNK / 2 + 64],
    groups: [Group; GROUPS],
}

impl Parser {
    pub fn new() -> Box<Self> {
        Box::new(Self { digits: [0; CHUNK / 2 + 64], groups: [[[0; 64]; 6]; GROUPS] })
    }

    /// Reads up to `most` cases from `text`, which starts between two.
    #[inline(always)]
    pub fn read<L: Bytes>(&mut self, text: &[u8], most: u64, sink: &mut impl Sink) -> Progress {
        let mut done = Progress::default();
        while let Some(chunk) = self.read_chunk::<L>(&text[done.bytes..], most - done.cases, sink) {
            done.bytes += chunk.bytes;
            done.cases += chunk.cases;
        }
        done
    }

    #[inline(always)]
    fn read_chunk<L: Bytes>(&mut self, text: &[u8], most: u64, sink: &mut impl Sink) -> Option<Progress> {
        // A word at the very end may go on, so it is left for later.
        let mut bytes = text[..text.len().min(CHUNK)].iter().rposition(|&byte| is_space(byte))? + 1;
        let usual = self.pack_usual_lines::<L>(&text[..bytes]);
        let digits = match self.pack_digits::<L, false>(&text[2 * usual..bytes], usual) {
            Some(digits) => digits,
            None => self.pack_digits::<L, true>(&text[2 * usual..bytes], usual)?,
        };
        let cases = most.min(digits as u64 / 6) as usize;
        if cases == 0 {
            return None;
        }
        // A legal case fills up the last group.
        let groups = &mut self.groups[..(cases + 63) >> 6];
        for filler in self.digits[6 * cases..384 * groups.len()].chunks_exact_mut(6) {
            filler.copy_from_slice(PROBLEM.samples[0]);
        }
        for (index, group) in groups.iter_mut().enumerate() {
            L::split_columns(window(&self.digits, 384 * index), group);
        }
        let mut mates = [0; GROUPS];
        for (index, [a, b, c, d, e, f]) in groups.iter().enumerate() {
            let (bits, legal) = evaluate::<L>([a, b, c, d, e, f]);
            if !legal {
                return None;
            }
            mates[index] = bits;
        }
        sink.take(&self.groups, &mates, cases);

        // Hand back the words of an unfinished case.
        let mut spare = digits - 6 * cases;
        while spare > 0 {
            bytes -= 1;
            spare -= usize::from(!is_space(text[bytes]) && (bytes == 0 || is_space(text[bytes - 1])));
        }
        Some(Progress { bytes, cases: cases as u64 })
    }

    /// Packs the digits of the first blocks while they are the judge's own lines, and counts them.
    #[inline(always)]
    fn pack_usual_lines<L: Bytes>(&mut self, text: &[u8]) -> usize {
        const LEAST: u64 = u64::from_le_bytes(*b"1 1\n1 1\n");
        let mut count = 0;
        for block in text.chunks_exact(64) {
            // The next chunk arrives from memory meanwhile.
            L::prefetch(block, CHUNK + 64);
            // A digit is at most seven above the least. A byte that is below it wraps round.
            let mut excess = L::splat(0);
            for bytes in block.chunks_exact(8 * L::COUNT) {
                excess = excess | L::load_bytes(bytes).minus(L::splat(LEAST));
            }
            if (excess & !0x0007_0007_0007_0007).set_lanes() != 0 {
                break;
            }
            L::pack(window(block, 0), EVEN, window_mut(&mut self.digits, count));
            count += 32;
        }
        count
    }

    /// Adds the words to the `count` so far, if each is one digit from 1 to 8. If `PREFIXED`, a plus
    /// sign and zeros may stand before the digit.
    #[inline(always)]
    fn pack_digits<L: Bytes, const PREFIXED: bool>(
        &mut self,
        text: &[u8],
        mut count: usize,
    ) -> Option<usize> {
        let (mut foreign, mut misplaced) = (L::splat(0), 0);
        let (mut last_digits, mut last_prefixes) = (0, 0);
        let (whole, mut spare) = (text.len() & !63, [0; 64]);
        let last = if whole < text.len() { &padded(text, whole, &mut spare)[..] } else { &[] };
        for part in [&text[..whole], last] {
            for block in part.chunks_exact(64) {
                let block = window(block, 0);
                L::prefetch(block, CHUNK + 64);
                let digits = L::find(block, [(b'1', b'8')]);
                let after_digit = digits << 1 | last_digits >> 63;
                if PREFIXED {
                    let (spaces, zeros) = (L::find(block, SPACES), L::find(block, [(b'0', b'0')]));
                    let prefixes = zeros | L::find(block, [(b'+', b'+')]);
                    let after_prefix = prefixes << 1 | last_prefixes >> 63;
                    misplaced |= after_digit & !spaces | after_prefix & !(zeros | digits);
                    misplaced |= !(spaces | prefixes | digits) | full_quarters(zeros);
                    last_prefixes = prefixes;
                } else {
                    foreign = foreign | L::outside(block, &ALPHABET);
                    misplaced |= after_digit & digits;
                }
                // Only words that run together, which are refused, could overfill the buffer.
                L::pack(block, digits, window_mut(&mut self.digits, count.min(CHUNK / 2)));
                count += digits.count_ones() as usize;
                last_digits = digits;
            }
        }
        (foreign.set_lanes() | misplaced == 0).then_some(count)
    }
}

/// Not zero if all 16 bits of some quarter are set. Any run of 31 fills a quarter, so this leaves
/// every word that may be too long to the byte-by-byte reader.
#[inline(always)]
fn full_quarters(bits: u64) -> u64 {
    (!bits).wrapping_sub(0x0001_0001_0001_0001) & bits & 0x8000_8000_8000_8000
}
