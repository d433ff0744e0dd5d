//! Finding all the lines of a block, 64 bytes at a time.

use std::ops::Range;

use super::lines::{holds_row, unmarked};
use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::bytes::{padded, window_mut};
use crate::lanes::{Backend, Kernel};

#[derive(Default)]
pub struct Splitter {
    /// The last byte of each line end, and room for more.
    ends: Vec<u32>,
}

impl Splitter {
    /// Fills `lines` with those of `text` that hold a row. Gives the number of line ends.
    pub fn split(&mut self, backend: Backend, text: &[u8], lines: &mut Vec<Range<usize>>) -> u64 {
        backend.run(Split { text, ends: &mut self.ends, lines })
    }
}

/// [`lines::count`](super::lines::count), in one pass.
pub fn count_lines(backend: Backend, text: &[u8]) -> u64 {
    backend.run(Count(text))
}

struct Count<'a>(&'a [u8]);

impl Kernel for Count<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> u64 {
        let ((blocks, rest), mut spare) = (self.0.as_chunks(), [0; 64]);
        let (mut count, mut after_return) = (0, 0);
        for block in blocks.iter().chain([padded(rest, 0, &mut spare)]) {
            let (feeds, returns) = (L::find(block, [(b'\n', b'\n')]), L::find(block, [(b'\r', b'\r')]));
            count += u64::from((returns | feeds & !(returns << 1 | after_return)).count_ones());
            after_return = returns >> 63;
        }
        count
    }
}

struct Split<'a> {
    text: &'a [u8],
    ends: &'a mut Vec<u32>,
    lines: &'a mut Vec<Range<usize>>,
}

impl Kernel for Split<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> u64 {
        let Self { text, ends, lines } = self;
        // As many ends as bytes, at worst. Pages that are never reached cost nothing.
        if ends.len() < text.len() + 64 {
            *ends = vec![0; text.len().next_power_of_two() + 64];
        }
        let (mut seen, ends) = (Seen { after_an_end: 1, ..Seen::default() }, &mut ends[..]);
        let (blocks, rest) = text.as_chunks();
        for (index, block) in blocks.iter().enumerate() {
            L::prefetch(block, 2048);
            seen.add::<L>(text, 64 * index, block, u64::MAX, ends);
        }
        seen.add::<L>(text, 64 * blocks.len(), padded(rest, 0, &mut [0; 64]), (1 << rest.len()) - 1, ends);
        let Seen { count, returns: any_returns, odd_starts, .. } = seen;

        let ends = &ends[..count];
        lines.clear();
        lines.extend(ends.first().map(|&end| 0..end as usize));
        lines.extend(
            ends.iter().zip(ends.iter().skip(1)).map(|(&before, &end)| before as usize + 1..end as usize),
        );
        if any_returns != 0 {
            for line in lines.iter_mut() {
                line.end -= usize::from(text[line.clone()].ends_with(b"\r"));
            }
        }
        let last = ends.last().map_or(0, |&end| end as usize + 1);
        lines.extend((last < text.len()).then_some(last..text.len()));
        if odd_starts != 0 {
            lines.retain_mut(|line| {
                *line = unmarked(text, line.clone());
                holds_row(&text[line.clone()])
            });
        }
        count as u64
    }
}

/// What the blocks so far have shown.
#[derive(Default)]
struct Seen {
    count: usize,
    /// Not zero if there was a carriage return.
    returns: u64,
    /// Not zero if some line starts with a byte that no FEN starts with.
    odd_starts: u64,
    after_an_end: u64,
}

impl Seen {
    /// Lists the line ends of the `block` that starts `at` a place in `text`, of which the bytes `inside` count.
    #[inline(always)]
    fn add<L: Arithmetic>(
        &mut self,
        text: &[u8],
        at: usize,
        block: &[u8; 64],
        inside: u64,
        ends: &mut [u32],
    ) {
        let (mut found, returns) = (L::find(block, [(b'\n', b'\n')]), L::find(block, [(b'\r', b'\r')]));
        self.returns |= returns;
        if self.returns != 0 {
            found |= returns & !(found >> 1 | u64::from(text.get(at + 64) == Some(&b'\n')) << 63);
        }
        self.odd_starts |=
            !L::find(block, [(b'$', b'_'), (b'a', b'r')]) & (found << 1 | self.after_an_end) & inside;
        self.after_an_end = found >> 63;
        self.count += L::list_bits::<2>(found, at as u32, window_mut(ends, self.count));
    }
}
