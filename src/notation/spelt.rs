//! The text of one move.

use std::fmt;

use crate::board::square::Square;

/// Up to seven ASCII characters in one word, which is copied faster than a slice. No move takes more.
#[derive(Clone, Copy, Default)]
pub struct Spelt(
    /// The top byte says how many bits the characters take.
    u64,
);

impl Spelt {
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub fn new<const N: usize>(text: &[u8; N]) -> Self {
        let mut bytes = [0, 0, 0, 0, 0, 0, 0, 8 * N as u8];
        bytes[..N].copy_from_slice(text);
        Self(u64::from_le_bytes(bytes))
    }

    /// With a character added, unless that is 0.
    #[inline(always)]
    pub const fn with(self, character: u8) -> Self {
        Self(self.0 + ((character as u64) << (self.0 >> 56)) + (((character != 0) as u64) << 59))
    }

    #[inline(always)]
    pub const fn with_square(self, square: Square) -> Self {
        Self(self.0 + ((u16::from_le_bytes(square.name()) as u64) << (self.0 >> 56)) + (16 << 56))
    }

    /// With a `square`'s two characters in front.
    #[inline(always)]
    pub const fn after_square(self, square: Self) -> Self {
        Self((self.0 << 16) + (self.0 >> 56 << 56) + square.0)
    }

    /// The characters, and junk after them.
    #[inline(always)]
    pub fn bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.0 >> 59) as usize % 8
    }
}

impl fmt::Display for Spelt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.bytes()[..self.len()]))
    }
}
