//! Where the side to move stands.

use crate::fields::column::Filled;
use crate::fields::field::{Field, Fill};
use crate::position::Status;

pub const FIELDS: &[Field] = &[
    Field {
        name: "status",
        about: "`normal`, `check`, `checkmate`, `stalemate` or `invalid`. A draw by counter, repetition or material is `normal`.",
        needs: &[],
        fill: Fill::Names(&Status::NAMES, |facts| Filled {
            present: Vec::new(),
            ..facts.copied(facts.answers.statuses(), |status| status as u8)
        }),
    },
    Field {
        name: "is_normal",
        about: "Not in check, with a legal move.",
        needs: &[],
        fill: Fill::Flags(|facts| facts.flags(|row| facts.status(row) == Status::Normal)),
    },
    Field {
        name: "is_check",
        about: "In check, with a legal move.",
        needs: &[],
        fill: Fill::Flags(|facts| facts.flags(|row| facts.status(row) == Status::Check)),
    },
    Field {
        name: "is_checkmate",
        about: "In check, with no legal move.",
        needs: &[],
        fill: Fill::Flags(|facts| facts.flags(|row| facts.status(row) == Status::Checkmate)),
    },
    Field {
        name: "is_stalemate",
        about: "Not in check, with no legal move.",
        needs: &[],
        fill: Fill::Flags(|facts| facts.flags(|row| facts.status(row) == Status::Stalemate)),
    },
    Field {
        name: "is_invalid",
        about: "A broken row, a bad move, or no position that can be played from.",
        needs: &[],
        fill: Fill::Flags(|facts| facts.rows.iter().map(|&row| !facts.is_valid(row as usize)).collect()),
    },
];
