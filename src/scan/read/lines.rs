//! Lines. One ends at a line feed, a carriage return, or the two together.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memrchr2};

use crate::lanes::bytes::{padded, window_mut};
use crate::lanes::words::Words;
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
    /// Fills `lines` with those of `text` that `keep` accepts. Gives the number of line ends.
    #[inline(always)]
    pub fn split(
        &mut self,
        backend: Backend,
        text: &[u8],
        lines: &mut Vec<Range<usize>>,
        keep: impl Fn(&[u8]) -> bool,
    ) -> u64 {
        let (count, returns) = backend.run(FindEnds { text, ends: &mut self.ends });
        let mut start = 0;
        lines.clear();
        lines.extend(self.ends[..count].iter().map(|&last| {
            let last = last as usize;
            let pair = returns && last > start && text[last - 1] == b'\r';
            std::mem::replace(&mut start, last + 1)..last - usize::from(pair)
        }));
        lines.extend((start < text.len()).then_some(start..text.len()));
        lines.retain(|line| keep(&text[line.clone()]));
        count as u64
    }
}

struct FindEnds<'a> {
    text: &'a [u8],
    ends: &'a mut Vec<u32>,
}

impl Kernel for FindEnds<'_> {
    /// How many there are, and whether any has a carriage return.
    type Output = (usize, bool);

    #[inline(always)]
    fn run<L: Words>(self) -> (usize, bool) {
        let Self { text, ends } = self;
        let (mut count, mut any_returns, mut spare) = (0, 0, [0; 64]);
        for at in (0..text.len()).step_by(64) {
            let block = padded(text, at, &mut spare);
            let (feeds, returns) = (L::find(block, [(b'\n', b'\n')]), L::find(block, [(b'\r', b'\r')]));
            let before_a_feed = feeds >> 1 | u64::from(text.get(at + 64) == Some(&b'\n')) << 63;
            let mut found = feeds | returns & !before_a_feed;
            any_returns |= returns;
            if ends.len() < count + 66 {
                ends.resize(2 * count + 1024, 0);
            }
            // Writing three whether they exist or not spares a branch that would often be mispredicted.
            let (slots, total) = (window_mut::<_, 66>(ends, count), found.count_ones() as usize);
            for three in slots.chunks_exact_mut(3) {
                for slot in three {
                    *slot = at as u32 + found.trailing_zeros();
                    found = found.without_lowest();
                }
                if found == 0 {
                    break;
                }
            }
            count += total;
        }
        (count, any_returns != 0)
    }
}
