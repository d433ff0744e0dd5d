//! A column with an array of bytes for each row.

use crate::notation::fen::write::SPREAD;

/// The rows' arrays, packed. They take up to kilobytes each, so they are written out only once,
/// where they are wanted. A row that has no value is all zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tensors(pub(super) Packed);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packed {
    Bytes(Vec<u8>),
    /// Each stands for 64 zeros and ones.
    Bitboards(Vec<u64>),
    /// Where the ones are among so many bytes.
    Ones(Vec<usize>, usize),
}

impl Tensors {
    /// How many bytes all the rows take.
    pub fn size(&self) -> usize {
        match &self.0 {
            Packed::Bytes(bytes) => bytes.len(),
            Packed::Bitboards(bitboards) => 64 * bitboards.len(),
            Packed::Ones(_, size) => *size,
        }
    }

    /// Writes the rows, end to end, over as many `zeros`.
    ///
    /// # Panics
    ///
    /// If there are not [so many](Self::size).
    pub fn write_over(&self, zeros: &mut [u8]) {
        assert_eq!(zeros.len(), self.size(), "the room must fit the tensors");
        match &self.0 {
            Packed::Bytes(bytes) => zeros.copy_from_slice(bytes),
            Packed::Bitboards(bitboards) => {
                for (plane, &bitboard) in zeros.as_chunks_mut().0.iter_mut().zip(bitboards) {
                    *plane = bytemuck::cast::<_, [u8; 64]>(spread(bitboard).map(u64::to_le));
                }
            }
            Packed::Ones(places, _) => places.iter().for_each(|&place| zeros[place] = 1),
        }
    }

    /// The rows, end to end.
    pub fn into_bytes(self) -> Vec<u8> {
        if let Packed::Bytes(bytes) = self.0 {
            return bytes;
        }
        let mut bytes = vec![0; self.size()];
        self.write_over(&mut bytes);
        bytes
    }
}

/// A word for each rank, with a byte for each of its bits.
#[inline(always)]
fn spread(bitboard: u64) -> [u64; 8] {
    eight!(rank => SPREAD[usize::from((bitboard >> (8 * rank)) as u8)])
}
