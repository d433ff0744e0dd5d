//! A column of short cells that come over and over, as statuses and counts do.

/// Each row's index in a table of cells.
pub struct ShortCells {
    indices: Vec<u16>,
    table: Vec<Cell>,
}

/// A cell and its delimiter, to be copied whole.
#[derive(Clone, Copy)]
struct Cell {
    /// With zeros after them.
    text: u128,
    length: u32,
}

impl Cell {
    fn new(text: &[u8], delimiter: u8) -> Self {
        assert!(text.len() < 16, "a cell holds its text and a delimiter");
        let word = text.iter().rev().fold(delimiter.into(), |word, &byte| word << 8 | u128::from(byte));
        Self { text: word, length: text.len() as u32 + 1 }
    }
}

impl ShortCells {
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
            table: [&[][..]].into_iter().chain(used).map(|text| Cell::new(text, delimiter)).collect(),
        }
    }

    pub fn empty(rows: usize, delimiter: u8) -> Self {
        Self { indices: vec![0; rows], table: vec![Cell::new(&[], delimiter)] }
    }

    /// Takes in the `next` column, unless their pairs of cells would be too long or too many.
    pub fn join(&mut self, next: &Self) -> bool {
        let longest = |table: &[Cell]| table.iter().map(|cell| cell.length).max().unwrap_or(0);
        let pairs = self.table.len() * next.table.len();
        if longest(&self.table) + longest(&next.table) > 16 || pairs > (self.indices.len() / 4).min(1 << 12) {
            return false;
        }
        let mut table = Vec::with_capacity(pairs);
        for first in &self.table {
            table.extend(next.table.iter().map(|second| Cell {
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
    pub fn starting_at(&self, first: usize) -> impl Iterator<Item = ([u8; 16], usize)> {
        let table = &self.table[..];
        self.indices[first..].iter().map(move |&index| {
            let cell = &table[usize::from(index)];
            (cell.text.to_le_bytes(), cell.length as usize)
        })
    }
}
