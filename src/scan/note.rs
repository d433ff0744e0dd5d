//! What a run has to tell besides its output.

use std::fmt;

use crate::io::text::printable;

/// Something that does not stop a scan, but that its user may not expect.
#[derive(Debug)]
pub enum Note {
    /// So many `lines`, from the `first` to the `last`, were taken for a title that has this `start`.
    Title { lines: usize, first: u64, last: u64, start: String },
    /// The file is of Lichess puzzles, whose column of `moves` was not played.
    UnplayedPuzzles { moves: String },
    /// This name is a field's, and was taken for the input's column.
    Shadowed { name: String },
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
            Self::Shadowed { name } => {
                write!(f, "{name} means the input's column here; the field is matelane_{name}")
            }
            Self::Lacking { name, rows } => {
                write!(f, "the first {rows} rows have no \"{}\"", printable(name.as_bytes()))
            }
        }
    }
}

/// Hears of a run as it goes.
pub trait Listener: Sync {
    fn invalid_row(&self, file: &str, line: u64, cause: &str);
    fn note(&self, file: &str, note: Note);
    /// So many rows are done in all.
    fn progress(&self, rows: u64);
}
