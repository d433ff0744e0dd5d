//! A row's own move: the one played from it, or the one in its cell.

use super::Facts;
use crate::notation::movetext::tokens::Tokens;
use crate::notation::written::Written;
use crate::position::{Move, MoveError, PositionError};

pub type Judged = Result<Move, MoveError>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Mate,
    Legal,
    Illegal,
    Ambiguous,
    Unreadable,
}

impl Verdict {
    pub const NAMES: [&str; 5] = ["mate", "legal", "illegal", "ambiguous", "unreadable"];
}

impl Facts<'_> {
    /// A valid row's move, if it has a legal one.
    #[inline]
    pub fn own_move(&self, row: usize) -> Option<Move> {
        self.judged(row)?.ok()
    }

    /// `None` at the end of a game.
    pub fn verdict(&self, row: usize) -> Option<Verdict> {
        Some(match self.judged(row)? {
            Ok(played) if self.keys().get(row).contains(&played) => Verdict::Mate,
            Ok(_) => Verdict::Legal,
            Err(MoveError::Illegal) => Verdict::Illegal,
            Err(MoveError::Ambiguous) => Verdict::Ambiguous,
            Err(MoveError::Unreadable) => Verdict::Unreadable,
        })
    }

    #[inline(always)]
    fn judged(&self, row: usize) -> Option<Judged> {
        match self.settings.move_column {
            Some(column) => self.done.own_moves.get_or_init(|| self.judge_cells(column))[row],
            None => self.answers.next_move(row).map(Ok).or_else(|| self.bad_next_move(row).map(Err)),
        }
    }

    fn judge_cells(&self, column: usize) -> Vec<Option<Judged>> {
        let mut judged = vec![None; self.answers.statuses().len()];
        for row in self.rows.iter().map(|&row| row as usize).filter(|&row| self.is_valid(row)) {
            let (cell, boards) = (self.source.cell(self.source_row(row), column), self.answers.boards(row));
            judged[row] = Some(match Tokens::new(cell.unwrap_or_default()).first_move() {
                Written::PASS => Err(MoveError::Illegal),
                written => written.resolve(&boards).map(|bits| boards.name_move(bits)),
            });
        }
        judged
    }

    /// What is wrong with the move played from a row, if the next ply is invalid for that.
    fn bad_next_move(&self, row: usize) -> Option<MoveError> {
        let error = self.answers.error(row + 1).filter(|_| self.answers.row_and_ply(row + 1).1 > 0)?;
        match error {
            PositionError::IllegalMove(_) => Some(MoveError::Illegal),
            PositionError::AmbiguousMove(_) => Some(MoveError::Ambiguous),
            PositionError::MoveSyntax(_) => Some(MoveError::Unreadable),
            _ => None,
        }
    }
}
