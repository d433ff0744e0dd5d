//! Kinds of row, to select and to count.

use crate::position::{Answers, Status};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Not in check, with a legal move
    Normal,
    /// In check, with a legal move
    Check,
    /// In check, with no legal move
    Checkmate,
    /// Not in check, with no legal move
    Stalemate,
    /// No position, or one that cannot be played from
    Invalid,
    /// At least one move mates
    #[value(name = "mate-in-1")]
    MateInOne,
    /// Exactly one move mates
    UniqueMate,
    /// Exactly one move is legal
    OnlyMove,
}

/// A set of kinds.
#[derive(Clone, Copy, Default)]
pub struct Kinds(pub u8);

impl Kinds {
    pub fn new(kinds: &[Kind]) -> Self {
        Self(kinds.iter().fold(0, |set, &kind| set | 1 << kind as u8))
    }

    /// The kinds that a row is of. Those that need mates are left out unless `mates` were found.
    #[inline]
    pub fn of(answers: &Answers, row: usize, mates: bool) -> Self {
        let status = match answers.statuses()[row] {
            Status::Normal => Kind::Normal,
            Status::Check => Kind::Check,
            Status::Checkmate => Kind::Checkmate,
            Status::Stalemate => Kind::Stalemate,
            Status::Invalid => Kind::Invalid,
        };
        let mates = if mates { answers.mates(row).len() } else { 0 };
        let only_if = |holds: bool, kind: Kind| u8::from(holds) << kind as u8;
        Self(
            only_if(true, status)
                | only_if(mates > 0, Kind::MateInOne)
                | only_if(mates == 1, Kind::UniqueMate)
                | only_if(answers.legal_moves()[row] == 1, Kind::OnlyMove),
        )
    }

    pub fn has(self, kind: Kind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }
}

/// `--only` and `--drop`. An empty set is an option not given.
#[derive(Clone, Copy)]
pub struct Selection {
    pub only: Kinds,
    pub drop: Kinds,
}

impl Selection {
    pub fn is_everything(self) -> bool {
        self.only.0 | self.drop.0 == 0
    }

    pub fn names(self, kind: Kind) -> bool {
        self.only.has(kind) || self.drop.has(kind)
    }

    #[inline]
    pub fn keeps(self, kinds: Kinds) -> bool {
        ((self.only.0 == 0) | (kinds.0 & self.only.0 != 0)) & (kinds.0 & self.drop.0 == 0)
    }
}
