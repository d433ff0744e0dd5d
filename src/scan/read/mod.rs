//! From a block of text to rows: a batch of positions, and the cells that the output needs.

pub mod json;
pub mod lines;
pub mod records;
mod table;

use std::fmt;
use std::ops::Range;

use super::plan::{Plan, Reading};
use crate::position::{Batch, next_move};
use records::bare;

/// What is wrong with a row before its position is read.
#[derive(Debug)]
pub enum Fault {
    Ragged { cells: usize, width: usize },
    OpenQuote,
    Json(String),
    NoKey(String),
    FewMoves { found: usize, wanted: usize },
}

impl Fault {
    /// Whether answers cannot simply be added to the row.
    pub fn breaks_shape(&self) -> bool {
        matches!(self, Self::Ragged { .. } | Self::OpenQuote | Self::Json(_))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ragged { cells, width } => {
                write!(f, "the row needs as many cells as the table has columns ({width}), and has {cells}")
            }
            Self::OpenQuote => {
                write!(f, "a quote in the row is never closed, so it takes in all the lines after it")
            }
            Self::Json(cause) => write!(f, "the row is not a JSON object: {cause}"),
            Self::NoKey(name) => write!(f, "the row has no {name}"),
            Self::FewMoves { found, wanted } => {
                write!(f, "the row has {found} of the {wanted} moves to play")
            }
        }
    }
}

/// The rows of a block.
#[derive(Default)]
pub struct Rows {
    /// Where each lies in the block, without its line end.
    pub places: Vec<Range<usize>>,
    /// A table's or JSON's positions, copied out of their cells.
    copied: Batch<'static>,
    /// In the order of their rows, each with the text of its position. The batch has none for them.
    faults: Vec<(usize, Fault, Vec<u8>)>,
    /// The rows that already have a key that we would add.
    pub clashes: Vec<usize>,
    /// The text of the cells to print, and where each ends, row by row.
    cells: Vec<u8>,
    cell_ends: Vec<usize>,
    per_row: usize,
    lines: lines::Splitter,
}

impl Rows {
    /// Reads a block. Gives its number of lines.
    pub fn read(&mut self, plan: &Plan, block: &[u8]) -> u64 {
        self.copied.clear();
        self.faults.clear();
        self.clashes.clear();
        self.cells.clear();
        self.cell_ends.clear();
        self.per_row = plan.printed.len();
        let only_rows = !matches!(plan.reading, Reading::Table { .. });
        let count = self.lines.split(plan.options.backend, block, only_rows, &mut self.places);
        match &plan.reading {
            Reading::Lines => {}
            Reading::Table { delimiter, width, .. } => {
                plan.options.backend.run(table::Read {
                    rows: self,
                    plan,
                    block,
                    delimiter: *delimiter,
                    width: *width,
                });
            }
            Reading::Json(keys) => json::read(self, plan, keys, block),
        }
        count
    }

    /// Gives `work` the rows with their positions.
    pub fn with_batch<T>(&self, plan: &Plan, block: &[u8], work: impl FnOnce(&Batch) -> T) -> T {
        match plan.reading {
            Reading::Lines => work(&Batch::borrowing(block, &self.places)),
            _ => work(&self.copied),
        }
    }

    /// A row's fault, with the text of its position.
    pub fn fault(&self, row: usize) -> Option<(&Fault, &[u8])> {
        let (_, fault, position) =
            &self.faults[self.faults.binary_search_by_key(&row, |fault| fault.0).ok()?];
        Some((fault, position))
    }

    /// A row's cell in the `index`th of the plan's printed columns.
    pub fn cell(&self, row: usize, index: usize) -> &[u8] {
        let at = row * self.per_row + index;
        &self.cells[at.checked_sub(1).map_or(0, |before| self.cell_ends[before])..self.cell_ends[at]]
    }

    /// Adds a row of a table or of JSON, given a way to its `cell` in any of the plan's columns.
    #[inline(always)]
    fn add<'c>(&mut self, plan: &Plan, mut fault: Option<Fault>, cell: impl Fn(usize) -> &'c [u8]) {
        for &column in &plan.printed {
            let padded = matches!(plan.reading, Reading::Table { padded: true, .. });
            self.cells.extend_from_slice(if padded { bare(cell(column)) } else { cell(column) });
            self.cell_ends.push(self.cells.len());
        }
        let position = bare(cell(plan.position));
        let moves = plan.play.map(|(column, count)| {
            first_moves(bare(cell(column)), count).unwrap_or_else(|few| {
                fault.get_or_insert(few);
                &[]
            })
        });
        match (fault, moves) {
            (None, None) => self.copied.push(position),
            (None, Some(moves)) => self.copied.push_with_moves(position, moves),
            (Some(fault), _) => {
                self.faults.push((self.copied.len(), fault, position.to_vec()));
                self.copied.push("");
            }
        }
    }
}

fn first_moves(moves: &[u8], count: Option<usize>) -> Result<&[u8], Fault> {
    let (Some(wanted), mut rest) = (count, moves) else { return Ok(moves) };
    match (0..wanted).find(|_| next_move(&mut rest).is_none()) {
        Some(found) => Err(Fault::FewMoves { found, wanted }),
        None => Ok(&moves[..moves.len() - rest.len()]),
    }
}
