//! Lines. One ends at a line feed, a carriage return, or the two together.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memrchr2};

use crate::lanes::arithmetic::{Arithmetic, list_bits};
use crate::lanes::bytes::{padded, window_mut};
use crate::lanes::{Backend, Kernel};

/// Whether a line is neither blank nor a comment. DOS ends a file with Ctrl-Z.
#[inline]
pub fn holds_row(line: &[u8]) -> bool {
    line.first().is_some_and(|&byte| byte > b'#')
        || line
            .iter()
            .find(|byte| !matches!(byte, 0 | b'\t'..=b'\r' | 0x1a | b' '))
            .is_some_and(|&byte| byte != b'#')
}

/// Where the next line starts, after the one that `end`s here.
#[inline]
pub fn next(text: &[u8], end: usize) -> usize {
    match text[end..] {
        [] => end,
        [b'\r', b'\n', ..] => end + 2,
        _ => end + 1,
    }
}

/// How much of `text` is whole lines, if more may follow.
pub fn whole(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text.strip_suffix(b"\r").unwrap_or(text)).map_or(0, |end| end + 1)
}

/// How many line ends there are.
pub fn count(text: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// Each line, without its end. For a whole block, a [`Splitter`] is faster.
pub fn each(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let line_from = |start| {
        (start < text.len())
            .then(|| start..memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |length| start + length))
    };
    std::iter::successors(line_from(0), move |line| line_from(next(text, line.end)))
}

#[derive(Default)]
pub struct Splitter {
    /// The last byte of each line end, and room for more.
    ends: Vec<u32>,
}

impl Splitter {
    /// Fills `lines` with those of `text`, or with just those that hold a row. Gives the number of line ends.
    pub fn split(
        &mut self,
        backend: Backend,
        text: &[u8],
        only_rows: bool,
        lines: &mut Vec<Range<usize>>,
    ) -> u64 {
        backend.run(Split { text, only_rows, ends: &mut self.ends, lines })
    }
}

struct Split<'a> {
    text: &'a [u8],
    only_rows: bool,
    ends: &'a mut Vec<u32>,
    lines: &'a mut Vec<Range<usize>>,
}

impl Kernel for Split<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> u64 {
        let Self { text, only_rows, ends, lines } = self;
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
        if only_rows && odd_starts != 0 {
            lines.retain(|line| holds_row(&text[line.clone()]));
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
    /// Not zero if some line starts as a blank one or a comment may.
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
        self.odd_starts |= L::find(block, [(0, b'#')]) & (found << 1 | self.after_an_end) & inside;
        self.after_an_end = found >> 63;
        self.count += list_bits::<2>(found, at as u32, window_mut(ends, self.count));
    }
}
