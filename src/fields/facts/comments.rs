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
        Filled::values(
            &self.0.rows,
            #[inline(always)]
            |row| comments::seconds(command::<L>(self.0, row, b"[%clk")?),
        )
    }
}

pub struct Evals<'a, 'b>(pub &'a Facts<'b>);

impl Kernel for Evals<'_, '_> {
    type Output = Filled<Texts>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Self::Output {
        Filled::texts(
            &self.0.rows,
            2,
            #[inline(always)]
            |row, text| command::<L>(self.0, row, b"[%eval").map(|eval| text.extend(eval)).is_some(),
        )
    }
}

#[inline(always)]
fn command<'a, L: Arithmetic>(facts: &Facts<'a>, row: usize, command: &[u8]) -> Option<&'a [u8]> {
    let (text, range) = facts.answers.last_move_text(facts.batch, row).filter(|_| facts.is_valid(row))?;
    comments::command::<L>(text, range, command)
}
