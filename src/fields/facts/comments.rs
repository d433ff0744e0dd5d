//! What the comments on a row's last move say.

use super::Facts;
use crate::fields::column::{Filled, Texts};
use crate::lanes::Kernel;
use crate::lanes::arithmetic::Arithmetic;
use crate::notation::movetext::comments;

pub struct Clocks<'a, 'b>(pub &'a Facts<'b>);

impl Kernel for Clocks<'_, '_> {
    type Output = Filled<Vec<f64>>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Self::Output {
        let mut clocks = Command::new(self.0, b"[%clk");
        Filled::values(
            &self.0.rows,
            #[inline(always)]
            |row| comments::seconds(clocks.on::<L>(row)?),
        )
    }
}

pub struct Evals<'a, 'b>(pub &'a Facts<'b>);

impl Kernel for Evals<'_, '_> {
    type Output = Filled<Texts>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Self::Output {
        let mut evals = Command::new(self.0, b"[%eval");
        Filled::texts(
            &self.0.rows,
            2,
            #[inline(always)]
            |row, text| evals.on::<L>(row).map(|eval| text.extend(eval)).is_some(),
        )
    }
}

/// Looks for one command, row after row.
struct Command<'a, 'b> {
    facts: &'a Facts<'b>,
    start: &'static [u8],
    /// The last game, and whether it may have the command. Most games have no evaluations at all.
    game: (usize, bool),
}

impl<'a, 'b> Command<'a, 'b> {
    #[inline(always)]
    fn new(facts: &'a Facts<'b>, start: &'static [u8]) -> Self {
        Self { facts, start, game: (usize::MAX, false) }
    }

    #[inline(always)]
    fn on<L: Arithmetic>(&mut self, row: usize) -> Option<&'b [u8]> {
        let Facts { answers, batch, .. } = *self.facts;
        let game = answers.row_and_ply(row).0;
        if game != self.game.0 {
            self.game = (game, comments::may_have::<L>(batch.moves(game), self.start));
        }
        if !self.game.1 || !self.facts.is_valid(row) {
            return None;
        }
        let (text, range) = answers.last_move_text(batch, row)?;
        comments::command::<L>(text, range, self.start)
    }
}
