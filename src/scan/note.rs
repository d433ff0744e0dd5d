//! What a run has to tell besides its output.

use std::fmt;

use crate::io::text::printable;

/// Something that does not stop a scan, but that its user may not expect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Note {
    /// So many `lines`, from the `first` to the `last`, were taken for a title that has this `start`.
    Title { lines: usize, first: u64, last: u64, start: String },
    /// The file is of Lichess puzzles, whose column of `moves` was not played.
    UnplayedPuzzles { moves: String },
    /// The file has no column of positions, so its moves are played from the usual one.
    FromTheStart,
    /// This name is a field's, and was taken for the input's column.
    Shadowed { name: String },
    /// This name was taken for the field, though the input has a `column` like it but for letter case.
    Lookalike { name: String, column: String },
    /// A `cell` that is no number failed a test of order against one.
    NotANumber { cell: String },
    /// The first so many `rows` have no column with this `name`.
    Lacking { name: String, rows: u64 },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Title { lines: 1, first, start, .. } => {
                write!(
                    f,
                    "line {first} was taken for a title, not for a row: {}",
                    printable(start.as_bytes())
                )
            }
            Self::Title { first, last, start, .. } => {
                let start = printable(start.as_bytes());
                write!(f, "lines {first} to {last} were taken for a title, not for rows: {start}")
            }
            Self::UnplayedPuzzles { .. } => write!(f, "a Lichess puzzle starts after the first of its moves"),
            Self::FromTheStart => {
                write!(f, "no column holds positions, so each row starts from the usual one")
            }
            Self::Shadowed { name } => {
                write!(f, "{name} means the input's column here; the field is matelane_{name}")
            }
            Self::Lookalike { name, column } => {
                write!(f, "{name} means the field here; the input's column is {column}")
            }
            Self::NotANumber { cell } => {
                write!(
                    f,
                    "cells such as \"{}\" are no numbers, and fail every test of order",
                    printable(cell.as_bytes())
                )
            }
            Self::Lacking { name, rows } => {
                write!(f, "the first {rows} rows have no \"{}\"", printable(name.as_bytes()))
            }
        }
    }
}

/// Hears of a run as it goes. `()` ignores all.
pub trait Listener: Sync {
    /// One of the run's first few invalid rows.
    fn invalid_row(&self, _file: &str, _line: u64, _cause: &str) {}

    /// Something worth telling about a file.
    fn note(&self, _file: &str, _note: Note) {}

    /// So many rows are done in all.
    fn progress(&self, _rows: u64) {}
}

impl Listener for () {}
