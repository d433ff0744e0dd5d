//! Answers as bits, and their text.

use std::io::{self, Write};

use crate::lanes::bytes::window_mut;

/// For each case, whether there is a mate in one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    /// The first case is the lowest bit. Bits past the last case are clear.
    words: Vec<u64>,
    len: usize,
}

/// The text of eight answers, for each byte of bits.
static TEXT: [[u8; 32]; 256] = {
    let mut table = [[b'\n'; 32]; 256];
    let mut bits = 0;
    while bits < 256 {
        let (mut case, mut at) = (0, 0);
        while case < 8 {
            let yes = bits >> case & 1;
            let line = [b"NO\n\n", b"YES\n"][yes];
            table[bits][at] = line[0];
            table[bits][at + 1] = line[1];
            table[bits][at + 2] = line[2];
            at += 3 + yes;
            case += 1;
        }
        bits += 1;
    }
    table
};

/// The most text that a word of answers takes.
const WORD_OF_TEXT: usize = 64 * 4;

impl Answers {
    /// The most that [`write_to`](Self::write_to) writes at once. Reusing a buffer of this size
    /// costs less than the page faults of a larger one.
    pub const BUFFER: usize = 1 << 16;

    /// How many cases there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no cases.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The answer to the case at `index`, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<bool> {
        (index < self.len).then(|| self.words[index / 64] >> (index % 64) & 1 == 1)
    }

    /// Writes the judge's output, `YES` or `NO` a line.
    pub fn write_to(&self, output: impl Write) -> io::Result<()> {
        self.write_through(&mut vec![0; (self.words.len() * WORD_OF_TEXT).min(Self::BUFFER)], output)
    }

    /// Like [`write_to`](Self::write_to), a `buffer` at a time. It needs 256 bytes or more.
    pub fn write_through(&self, buffer: &mut [u8], mut output: impl Write) -> io::Result<()> {
        static LENGTH: [u8; 256] = {
            let (mut table, mut bits) = ([0; 256], 0usize);
            while bits < 256 {
                table[bits] = 24 + bits.count_ones() as u8;
                bits += 1;
            }
            table
        };
        if buffer.len() < WORD_OF_TEXT && self.len > 0 {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the buffer needs 256 bytes or more"));
        }
        let mut end = 0;
        for word in &self.words {
            if end + WORD_OF_TEXT > buffer.len() {
                output.write_all(&buffer[..end])?;
                end = 0;
            }
            let (text, mut at): (&mut [u8; WORD_OF_TEXT], _) = (window_mut(buffer, end), 0);
            for bits in word.to_le_bytes() {
                *window_mut(text, at) = TEXT[usize::from(bits)];
                at += usize::from(LENGTH[usize::from(bits)]);
            }
            end += at;
        }
        // The last word's spare bits came out as NO.
        output.write_all(&buffer[..end - 3 * (64 * self.words.len() - self.len)])
    }

    /// Adds the first `count` bits of `words`.
    pub(crate) fn extend(&mut self, words: &[u64], count: usize) {
        let (words, used) = (&words[..(count + 63) >> 6], self.len % 64);
        match self.words.last_mut() {
            Some(last) if used > 0 && count > 0 => {
                *last |= words[0] << used;
                self.words.extend(words.windows(2).map(|pair| pair[0] >> (64 - used) | pair[1] << used));
                self.words.push(words[words.len() - 1] >> (64 - used));
            }
            _ => self.words.extend_from_slice(words),
        }
        self.len += count;
        self.words.truncate((self.len + 63) >> 6);
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> (self.len.wrapping_neg() % 64);
        }
    }

    pub(crate) fn reserve(&mut self, cases: usize) {
        self.words.reserve(cases / 64 + 2);
    }

    pub(crate) fn append(&mut self, later: &Self) {
        self.extend(&later.words, later.len);
    }
}
