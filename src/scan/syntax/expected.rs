//! Text that is likely to come next, since it did in the row before.

use crate::lanes::bytes::window;

/// Up to `N` bytes, which a few vector operations compare whatever their length.
pub struct Expected<const N: usize> {
    bytes: [u8; N],
    mask: [u8; N],
    pub length: usize,
}

impl<const N: usize> Expected<N> {
    /// No text starts with one that is empty or too long.
    pub fn new(text: &[u8]) -> Self {
        let mut expected = Self { bytes: [0; N], mask: [0; N], length: text.len() };
        if (1..=N).contains(&text.len()) {
            expected.bytes[..text.len()].copy_from_slice(text);
            expected.mask[..text.len()].fill(0xff);
        } else {
            expected.bytes[0] = 1;
        }
        expected
    }

    /// Its end, if it stands `at` a place that is `N` bytes or more from the end of `text`.
    #[inline(always)]
    pub fn after(&self, text: &[u8], at: usize) -> Option<usize> {
        let (found, mut differences) = (text.get(at..)?.first_chunk::<N>()?, 0);
        for index in (0..N).step_by(8) {
            let word = |bytes: &[u8; N]| u64::from_ne_bytes(*window(bytes, index));
            differences |= word(found) & word(&self.mask) ^ word(&self.bytes);
        }
        (differences == 0).then_some(at + self.length)
    }
}
