//! What to read from a file's rows.

use crate::lanes::Backend;
use crate::scan::format::{Address, Column, Format};

pub struct Request {
    pub backend: Backend,
    pub format: Format,
    pub position: Column,
    /// Whether rows start from the usual position only because the first had none.
    pub watches_for_positions: bool,
    /// Whether the output has some of the `cells` again for each ply.
    pub repeats_cells: bool,
    pub moves: Option<Moves>,
    /// The columns whose cells are kept.
    pub cells: Vec<Column>,
    /// JSON rows that have one of these keys at their top are pointed out.
    pub reserved: Vec<String>,
}

/// Moves to play before a position is answered.
pub struct Moves {
    pub column: Column,
    /// How many, if not all.
    pub plies: Option<u32>,
}

/// The slot of the position.
pub const POSITION: usize = 0;

impl Request {
    /// Every column that is read. Its index here is its *slot*: the position, the cells, the moves.
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        [&self.position].into_iter().chain(&self.cells).chain(self.moves.iter().map(|moves| &moves.column))
    }

    pub(super) fn moves_slot(&self) -> usize {
        1 + self.cells.len()
    }

    /// The index of a table's position among its cells.
    pub fn position_index(&self) -> usize {
        cell_index(&self.position)
    }
}

pub(super) fn cell_index(column: &Column) -> usize {
    if let Address::Cell(index) = column.address { index } else { 0 }
}
