//! What to ask of some rows, and of which.

use super::catalogue::Kind;
use super::test::Test;
use super::vocabulary::Encoding;
use crate::lanes::Backend;
use crate::position::Rules;

/// The fields to fill, the rows to keep, and the settings that those depend on.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// The names of fields, or of the input's columns.
    pub fields: Vec<String>,
    /// Keeps only the rows of any of these kinds, unless there are none.
    pub only: Vec<Kind>,
    /// Leaves out the rows of any of these kinds.
    pub drop: Vec<Kind>,
    /// Keeps only the rows that pass them all.
    pub tests: Vec<Test>,
    /// The longest forced mate to look for, in moves, from 1 to [`DEEPEST`](Self::DEEPEST).
    pub mate: Option<u8>,
    /// The depth of `perft`, from 0 to [`DEEPEST`](Self::DEEPEST).
    pub perft: Option<u8>,
    /// The input's column that holds a move to judge in each row.
    pub move_column: Option<String>,
    /// Answers every position along a row's moves, not just the last.
    pub each_ply: bool,
    /// Whether the rows are whole games, whose `fen` is their last position and not their first.
    pub games: bool,
    /// How tensors show a position and number a move. They cannot be asked for without it.
    pub encoding: Option<Encoding>,
    /// How castling rights read.
    pub rules: Rules,
    /// The instruction set.
    pub backend: Backend,
}

impl Query {
    /// The longest mate and the deepest perft.
    pub const DEEPEST: u8 = 20;

    /// Whether it may leave out some rows.
    pub fn selects(&self) -> bool {
        !(self.only.is_empty() && self.drop.is_empty() && self.tests.is_empty())
    }

    /// The fields to give when none are named: `status`, `legal_moves` and `mate_in_1`, and what
    /// its settings add.
    pub fn usual_fields(&self) -> Vec<&'static str> {
        let mut names = vec!["status", "legal_moves", "mate_in_1"];
        names.extend(self.mate.iter().flat_map(|_| ["mate_in", "mate_moves"]));
        names.extend(self.perft.map(|_| "perft"));
        names.extend(self.move_column.iter().flat_map(|_| ["move", "verdict"]));
        if self.each_ply {
            names.retain(|&name| name != "move");
            names.splice(..0, ["game", "ply", "fen", "move"]);
        }
        names
    }
}
