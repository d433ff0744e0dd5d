//! A row whose moves are being played.

use crate::notation::movetext::reader::{Listed, UNCLOSED};
use crate::notation::written::Written;
use crate::position::answers::Played;
use crate::rules::error::PositionError;

/// The most plies whose positions are all answered. The rules end a game before 18,000.
const MOST_PLIES: u32 = 20_000;

#[derive(Clone, Copy, Default)]
pub struct Game {
    pub row: usize,
    /// Its moves among the reader's.
    pub first_move: usize,
    pub plies: u32,
    /// How many of them stand in the position's own text.
    pub own_plies: u32,
    /// How long its movetext is.
    pub end: u32,
    /// Its first position among the answers.
    pub first_answer: usize,
}

impl Game {
    /// Decides how many of its `moves` are played: its own, and then those `wanted` or all.
    #[inline(always)]
    pub fn cut(
        &mut self,
        moves: &[Listed],
        wanted: Option<u32>,
        each_ply: bool,
    ) -> Result<(), PositionError> {
        let found = moves.len() as u32 - self.own_plies;
        let ends_badly =
            moves.last().is_some_and(|last| matches!(last.written, Written::UNREADABLE | UNCLOSED));
        let plies = self.own_plies
            + match wanted {
                Some(wanted) if found < wanted && !ends_badly => {
                    return Err(PositionError::FewMoves { found, wanted });
                }
                _ => found.min(wanted.unwrap_or(found)),
            };
        if each_ply && plies > MOST_PLIES {
            return Err(PositionError::ManyMoves(MOST_PLIES));
        }
        self.plies = plies;
        Ok(())
    }

    /// As much of how it gets to this `ply` as the reader's `moves` tell.
    #[inline(always)]
    pub(super) fn played(&self, moves: &[Listed], ply: u32) -> Played {
        let place = |ply: u32| moves[self.first_move + ply as usize - 1].place;
        let end = if ply < self.plies { place(ply + 1) } else { self.end };
        let last_move = if ply > self.own_plies { [place(ply), end] } else { [0; 2] };
        Played { row: self.row as u32, plies: ply, last_move, ..Played::default() }
    }
}
