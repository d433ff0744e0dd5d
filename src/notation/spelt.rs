//! The text of one move.

use std::fmt;

use crate::board::square::Square;

/// Up to seven ASCII characters in one word, which is copied faster than a slice. No move takes more.
#[derive(Clone, Copy, Default)]
pub struct Spelt {
    word: u64,
    len: u32,
}

impl Spelt {
    #[inline(always)]
    pub fn new<const N: usize>(text: &[u8; N]) -> Self {
        let mut bytes = [0; 8];
        bytes[..N].copy_from_slice(text);
        Self { word: u64::from_le_bytes(bytes), len: N as u32 }
    }

    /// With a character added, unless that is 0.
    #[inline(always)]
    pub fn with(self, character: u8) -> Self {
        Self {
            word: self.word | u64::from(character) << (8 * self.len),
            len: self.len + u32::from(character != 0),
        }
    }

    #[inline(always)]
    pub fn with_square(self, square: Square) -> Self {
        Self {
            word: self.word | u64::from(u16::from_le_bytes(square.name())) << (8 * self.len),
            len: self.len + 2,
        }
    }

    /// The characters, and zeros after them.
    #[inline(always)]
    pub fn bytes(self) -> [u8; 8] {
        self.word.to_le_bytes()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len as usize
    }
}

impl fmt::Display for Spelt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.bytes()[..self.len()]))
    }
}
