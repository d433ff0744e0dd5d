//! Whole numbers as text.

/// Room for any number's digits.
pub const MOST: usize = 20;

/// The digits of each small number, with their count in the last byte.
pub static SMALL: [[u8; 4]; 1000] = {
    let (mut table, mut number) = ([[0; 4]; 1000], 0);
    while number < 1000 {
        let mut digits = if number < 10 { [0; 4] } else { table[number / 10] };
        digits[digits[3] as usize] = b'0' + (number % 10) as u8;
        digits[3] += 1;
        table[number] = digits;
        number += 1;
    }
    table
};

/// Writes a `number` to the front of `text`, and gives its length. Nearly all are small, and take
/// no branch on their length.
#[inline(always)]
pub fn write(number: u64, text: &mut [u8; MOST]) -> usize {
    #[inline(never)]
    fn large(number: u64, text: &mut [u8; MOST]) -> usize {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number).as_bytes();
        text[..digits.len()].copy_from_slice(digits);
        digits.len()
    }
    let Some(digits) = usize::try_from(number).ok().and_then(|small| SMALL.get(small)) else {
        return large(number, text);
    };
    text[..4].copy_from_slice(digits);
    digits[3].into()
}
