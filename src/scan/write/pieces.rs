//! A column of short cells that come over and over, as statuses and counts do.

/// Each row's index in a table of cells.
pub struct Pieces {
    indices: Vec<u16>,
    table: Vec<Piece>,
}

/// A cell and its delimiter, to be copied whole.
#[derive(Clone, Copy)]
struct Piece {
    /// With zeros after them.
    text: u128,
    length: u32,
}

impl Piece {
    fn new(text: &[u8], delimiter: u8) -> Self {
        assert!(text.len() < 16, "a piece holds its text and a delimiter");
        let word = text.iter().rev().fold(delimiter.into(), |word, &byte| word << 8 | u128::from(byte));
        Self { text: word, length: text.len() as u32 + 1 }
    }
}

impl Pieces {
    /// A row has the text with its index, or none if it is not `present`.
    pub fn new<'a>(
        indices: impl Iterator<Item = u16>,
        present: &[bool],
        texts: impl Iterator<Item = &'a [u8]>,
        delimiter: u8,
    ) -> Self {
        let mut indices = Vec::from_iter(indices.map(|index| index + 1));
        indices.iter_mut().zip(present).for_each(|(index, &present)| *index *= u16::from(present));
        let used = texts.take(indices.iter().copied().fold(0, u16::max).into());
        Self {
            indices,
            table: [&[][..]].into_iter().chain(used).map(|text| Piece::new(text, delimiter)).collect(),
        }
    }

    pub fn empty(rows: usize, delimiter: u8) -> Self {
        Self { indices: vec![0; rows], table: vec![Piece::new(&[], delimiter)] }
    }

    /// Takes in the `next` column, unless their pairs of cells would be too long or too many.
    pub fn join(&mut self, next: &Self) -> bool {
        let longest = |table: &[Piece]| table.iter().map(|piece| piece.length).max().unwrap_or(0);
        let pairs = self.table.len() * next.table.len();
        if longest(&self.table) + longest(&next.table) > 16 || pairs > (self.indices.len() / 4).min(1 << 12) {
            return false;
        }
        let mut table = Vec::with_capacity(pairs);
        for first in &self.table {
            table.extend(next.table.iter().map(|second| Piece {
                text: first.text | second.text << (8 * first.length),
                length: first.length + second.length,
            }));
        }
        let count = next.table.len() as u16;
        self.indices
            .iter_mut()
            .zip(&next.indices)
            .for_each(|(index, second)| *index = *index * count + second);
        self.table = table;
        true
    }

    /// The text and the length of each cell, from the `first` row on.
    #[inline(always)]
    pub fn from(&self, first: usize) -> impl Iterator<Item = ([u8; 16], usize)> {
        let table = &self.table[..];
        self.indices[first..].iter().map(move |&index| {
            let piece = &table[usize::from(index)];
            (piece.text.to_le_bytes(), piece.length as usize)
        })
    }
}
