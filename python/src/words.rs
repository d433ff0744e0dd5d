//! The engine's lists, whose words each have a space after them, as Arrow's, whose words touch.

use arrow_array::StringArray;
use arrow_buffer::OffsetBuffer;
use arrow_schema::ArrowError;
use matelane::fields::Texts;
use wide::u8x16;

/// So many bytes are copied at once, whatever a word's length.
const PIECE: usize = 16;

/// Gives where each row's words start among all, and all the words.
pub fn split(Texts { mut bytes, offsets }: Texts) -> Result<(OffsetBuffer<i32>, StringArray), ArrowError> {
    bytes.resize((bytes.len() + PIECE).next_multiple_of(64), 0);
    let mut count = 0;
    // For each 64 bytes, how many words end before them, and a bit for each space.
    let blocks = Vec::from_iter(bytes.as_chunks().0.iter().map(spaces).map(|spaces| {
        let before = count;
        count += spaces.count_ones() as usize;
        (before, spaces)
    }));

    let (mut text, mut ends, mut start) = (vec![0; bytes.len() - count], vec![0; count + 1], 0);
    for (block, &(mut word, mut spaces)) in blocks.iter().enumerate() {
        while spaces != 0 {
            let end = 64 * block + spaces.trailing_zeros() as usize;
            while start < end {
                text[start - word..][..PIECE].copy_from_slice(&bytes[start..][..PIECE]);
                start += PIECE;
            }
            ends[word + 1] = (end - word) as i32;
            (start, word, spaces) = (end + 1, word + 1, spaces & (spaces - 1));
        }
    }
    text.truncate(ends[count] as usize);

    let starts = offsets.iter().map(|&offset| {
        let (before, spaces) = blocks[offset / 64];
        before as i32 + (spaces & ((1 << (offset % 64)) - 1)).count_ones() as i32
    });
    let words = StringArray::try_new(OffsetBuffer::new(ends.into()), text.into(), None)?;
    Ok((OffsetBuffer::new(starts.collect()), words))
}

fn spaces(block: &[u8; 64]) -> u64 {
    let quarters = block.as_chunks().0.iter().rev();
    quarters.fold(0, |found, &quarter| {
        found << 16 | u64::from(u8x16::from_array(quarter).simd_eq(u8x16::splat(b' ')).to_bitmask())
    })
}
