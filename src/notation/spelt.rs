//! The text of one move.

use std::fmt;

use crate::lanes::arithmetic::Arithmetic;

/// Up to seven ASCII characters in one word, which is copied faster than a slice. No move takes more.
#[derive(Clone, Copy, Default)]
pub struct Spelt<L = u64>(
    /// The top byte says how many bits the characters take.
    pub(super) L,
);

impl<L: Arithmetic> Spelt<L> {
    /// With a character added in each lane, unless that is 0.
    #[inline(always)]
    pub fn with(self, character: L) -> Self {
        Self((self.0 | character.shift_left_by(self.0 >> 56)).plus(character.where_set() & (8 << 56)))
    }
}

impl Spelt {
    #[inline(always)]
    pub const fn new(text: &[u8]) -> Self {
        let mut bytes = [0, 0, 0, 0, 0, 0, 0, 8 * text.len() as u8];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        Self(u64::from_le_bytes(bytes))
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
