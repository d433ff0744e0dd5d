//! Where the words of a movetext's main line start, found 64 bytes at a time.
//!
//! ```text
//! text      12. Nf3 { [%clk 0:01:00] } (12. e4) 12... e5 1-0
//! aside             ################## ########                comments and variations
//! starts    ^   ^                               ^     ^  ^     after a space, a dot or an aside
//! words         ^                                     ^  ^     less the numbers
//! ```

use std::ops::Range;

use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, each_bit};
use crate::lanes::bytes::{padded, window_mut};

/// Fills the front of `starts`, and gives their number. `None` if the braces or the brackets do not
/// pair up.
pub struct FindWords<'a> {
    pub text: &'a [u8],
    pub range: Range<usize>,
    /// If not, a bracket is just part of a word. It is left set only if there are any.
    pub minds_brackets: &'a mut bool,
    pub starts: &'a mut Vec<u32>,
}

impl Kernel for FindWords<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Option<usize> {
        let Self { text, range, minds_brackets, starts } = self;
        let room = range.len() / 2 + 65;
        if starts.len() < room {
            starts.resize(room, 0);
        }
        let mut walk = Walk { after_gap: 1, ..Walk::default() };
        if *minds_brackets {
            walk.all::<L, true>(text, range, starts);
        } else {
            walk.all::<L, false>(text, range, starts);
        }
        *minds_brackets = walk.has_brackets;
        (walk.unruly | walk.depth | walk.in_comment == 0).then_some(walk.count)
    }
}

/// What the blocks so far have shown.
#[derive(Default)]
struct Walk {
    count: usize,
    /// Each is 1 or 0, for the last byte.
    after_gap: u64,
    in_comment: u64,
    /// How many variations are open.
    depth: u64,
    has_brackets: bool,
    /// Not zero if it takes the thorough reader to tell what is aside.
    unruly: u64,
}

impl Walk {
    #[inline(always)]
    fn all<L: Arithmetic, const BRACKETS: bool>(
        &mut self,
        text: &[u8],
        range: Range<usize>,
        starts: &mut [u32],
    ) {
        let (blocks, rest) = text[range.clone()].as_chunks();
        for (index, block) in blocks.iter().enumerate() {
            self.add::<L, BRACKETS>(block, u64::MAX, 64 * index, starts);
        }
        let mut spare = [0; 64];
        let last = padded(text, range.end - rest.len(), &mut spare);
        self.add::<L, BRACKETS>(last, (1 << rest.len()) - 1, 64 * blocks.len(), starts);
    }

    /// Lists the words among the `wanted` bytes of the `block` that starts `at` a place.
    #[inline(always)]
    fn add<L: Arithmetic, const BRACKETS: bool>(
        &mut self,
        block: &[u8; 64],
        wanted: u64,
        at: usize,
        list: &mut [u32],
    ) {
        let mut aside = self.comments::<L>(block, wanted) | !wanted;
        if BRACKETS {
            aside |= self.variations::<L>(block, aside);
        }
        let gaps = L::find(block, [(0, b' '), (b'.', b'.')]) | aside;
        let starts = !gaps & (gaps << 1 | self.after_gap);
        self.after_gap = gaps >> 63;
        let words = without_numbers(starts, L::find(block, [(b'0', b'9')]) & !gaps, gaps);

        // Clocks leave a block up to four words, and without them it has about fourteen.
        let slots = window_mut(list, self.count);
        self.count += match words.count_ones() {
            ..=4 => L::list_bits::<4>(words, at as u32, slots),
            _ => L::list_bits::<16>(words, at as u32, slots),
        };
    }

    /// The bytes in comments, with their braces. Taking the mask of `{` from the mask of `}` borrows
    /// from each opening brace up to its partner, even in a later block.
    #[inline(always)]
    fn comments<L: Arithmetic>(&mut self, block: &[u8; 64], wanted: u64) -> u64 {
        let opens = L::find(block, [(b'{', b'{')]) & wanted;
        let closes = L::find(block, [(b'}', b'}')]) & wanted;
        let inside = closes.wrapping_sub(opens).wrapping_sub(self.in_comment);
        self.in_comment = inside >> 63;
        self.unruly |= opens & !inside | closes & inside;
        inside | closes
    }

    /// The bytes in variations, with their brackets, given those that are `aside` already.
    #[inline(always)]
    fn variations<L: Arithmetic>(&mut self, block: &[u8; 64], aside: u64) -> u64 {
        let brackets = L::find(block, [(b'(', b')')]) & !aside;
        if brackets | self.depth == 0 {
            return 0;
        }
        self.has_brackets = true;
        // A comment to the end of its line could hide a bracket.
        self.unruly |= L::find(block, [(b';', b';'), (b'%', b'%')]) & !aside;
        let mut inside = if self.depth > 0 { u64::MAX } else { 0 };
        for bit in each_bit(brackets) {
            let (opens, was_inside) = (block[bit % 64] == b'(', self.depth > 0);
            self.unruly |= u64::from(!opens && !was_inside);
            self.depth = if opens { self.depth + 1 } else { self.depth.saturating_sub(1) };
            inside ^= if was_inside == (self.depth > 0) { 0 } else { u64::MAX << bit };
        }
        inside | brackets
    }
}

/// The `starts` of a block's words, less those of moves' numbers unless other words start like them.
#[inline(always)]
fn without_numbers(starts: u64, digits: u64, gaps: u64) -> u64 {
    // Adding a run's first bit carries to the byte after it.
    let (after_digits, runs_on) = digits.overflowing_add(starts & digits);
    let pairs = digits & digits >> 1;
    let may_be_a_pass = pairs & pairs >> 2;
    // What runs on into the next block may be no number.
    let last = (u64::from(runs_on) << 63) >> (starts | 1).leading_zeros();
    if after_digits & !digits & !gaps | may_be_a_pass == 0 { starts & !digits | last } else { starts }
}
