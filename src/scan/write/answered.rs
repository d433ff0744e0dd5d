//! A block's rows, with their answers.

use crate::io::text::printable;
use crate::position::{Answers, Batch, PositionError, next_move};
use crate::scan::kind::Kinds;
use crate::scan::plan::Plan;
use crate::scan::read::Rows;

/// A block with its answers.
pub struct Answered<'a> {
    pub plan: &'a Plan,
    pub block: &'a [u8],
    pub rows: &'a Rows,
    pub batch: &'a Batch<'a>,
    pub answers: &'a Answers,
    /// How many rows to write. An error may stop the run before the last.
    pub count: usize,
    /// The number of the block's first line, if the fields need it.
    pub first_line: u64,
}

impl<'a> Answered<'a> {
    /// A row as it is written, without its line end.
    pub fn text(&self, row: usize) -> &'a [u8] {
        &self.block[self.rows.places[row].clone()]
    }

    /// The kinds of a row, if it is selected.
    #[inline]
    pub fn selected(&self, row: usize) -> Option<Kinds> {
        Some(Kinds::of(self.answers, row, self.plan.options.mates))
            .filter(|&kinds| self.plan.selection.keeps(kinds))
    }

    /// Why a row is invalid, if it is.
    pub fn cause(&self, row: usize) -> Option<String> {
        if let Some((error, _)) = self.rows.error(row) {
            return Some(error.to_string());
        }
        let error = self.answers.error(row)?;
        let (PositionError::MoveSyntax(number) | PositionError::IllegalMove(number)) = error else {
            return Some(error.to_string());
        };
        let mut moves = self.batch.moves(row);
        let word = (0..number).filter_map(|_| next_move(&mut moves)).last().unwrap_or_default();
        Some(format!("{error}: {}", printable(&word[..word.len().min(20)])))
    }
}
