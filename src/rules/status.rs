//! Check, checkmate and stalemate.

use std::fmt;

/// Where the side to move stands. A draw by counter, repetition or material is `Normal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Not in check, with a legal move.
    Normal,
    /// In check, with a legal move.
    Check,
    /// Not in check, with no legal move.
    Stalemate,
    /// In check, with no legal move.
    Checkmate,
    /// The row has an [error](crate::position::Answers::error).
    Invalid,
}

impl Status {
    pub(crate) const NAMES: [&str; 5] = ["normal", "check", "stalemate", "checkmate", "invalid"];

    /// From a [tally](super::moves::Moves::tally).
    #[inline(always)]
    pub(crate) const fn of_tally(tally: u64) -> Self {
        match (tally < 2, tally & 1 == 1) {
            (false, false) => Self::Normal,
            (false, true) => Self::Check,
            (true, false) => Self::Stalemate,
            (true, true) => Self::Checkmate,
        }
    }

    /// The name in lower case, as the command prints it.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
