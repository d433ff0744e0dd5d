//! What stops a scan.

use std::{fmt, io};

use super::syntax::LONGEST_ROW;
use crate::fields::{QueryError, RunError};
use crate::io::archive::is_window_too_long;
use crate::io::text::printable;
use crate::position::PositionError;

/// The most cells that a table's first rows may have.
pub const MOST_COLUMNS: usize = 100_000;

/// The most that a row's own cells may come to, once they are repeated for each of its plies.
pub const MOST_REPEATED: usize = 64 << 20;

/// How much of a file is searched for its first positions.
pub const FURTHEST: usize = 2 * LONGEST_ROW;

/// Why a scan stopped, and where.
#[derive(Debug)]
pub struct ScanError {
    /// What went wrong.
    pub kind: ErrorKind,
    /// The name of the file, or of a zip archive's member.
    pub file: Option<String>,
    /// The line, from 1.
    pub line: Option<u64>,
    /// Whether it came among the rows, so that only those before it have been written.
    pub midway: bool,
}

/// What can stop a scan.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum ErrorKind {
    #[error("cannot read it: {0}")]
    Read(io::Error),
    #[error("cannot write the output: {0}")]
    Write(io::Error),
    #[error("the archive is truncated")]
    TruncatedArchive,
    #[error("cannot unpack the archive: {0}")]
    DamagedArchive(io::Error),
    #[error("the zstd archive needs a window of more than the limit of 128 MiB")]
    LongWindow,
    #[error("this is {0}; scan does not read that")]
    Foreign(Foreign),
    #[error("it holds no positions")]
    NoPositions,
    #[error("its first {} MiB hold no positions", FURTHEST >> 20)]
    NoEarlyPositions,
    #[error("no key holds a position, outside of arrays")]
    NoPositionKey,
    #[error("the row is longer than the limit of {} MiB", LONGEST_ROW >> 20)]
    RowTooLong,
    #[error("the row has more cells than the limit of {MOST_COLUMNS}")]
    TooManyColumns,
    #[error("the row's cells, repeated for each ply, pass the limit of {} MiB", MOST_REPEATED >> 20)]
    TooMuchRepeated,
    #[error("the JSON array is never closed, so the file may have been cut short")]
    UnclosedArray,
    #[error("there is no column \"{}\"", printable(name.as_bytes()))]
    UnknownColumn { name: String, advice: String },
    #[error("several columns hold positions: {0}")]
    SeveralPositionColumns(Names),
    #[error("this row has a position, but the rows above it had none and started from the usual one")]
    LatePosition,
    #[error("the rows have neither a column of positions nor moves to play")]
    NothingToPlay,
    #[error("a quote here opens a cell whose lines could as well be rows")]
    AmbiguousQuote,
    #[error(transparent)]
    Undecided(PositionError),
    #[error(transparent)]
    Query(#[from] QueryError),
    #[error(transparent)]
    Run(RunError),
    #[error("its layout or header differs from that of {first}")]
    LayoutsDiffer { first: String },
}

/// A kind of file that is recognised and not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum Foreign {
    #[error("Parquet")]
    Parquet,
    #[error("an Arrow file")]
    Arrow,
    #[error("an SQLite database")]
    Sqlite,
    #[error("a spreadsheet")]
    Spreadsheet,
    #[error("a bzip2 archive")]
    Bzip2,
    #[error("an xz archive")]
    Xz,
    #[error("a 7z archive")]
    SevenZip,
    #[error("a tar archive")]
    Tar,
    #[error("a zip archive inside another archive")]
    NestedZip,
    #[error("encrypted, or packed by a rare method")]
    ZipMethod,
    #[error("a Git LFS pointer")]
    LfsPointer,
    #[error("a JSON document that is neither an array of objects nor an object a line")]
    JsonDocument,
}

/// Columns' names. They are shown as a short list that is safe on a terminal.
#[derive(Clone, Debug, Default)]
pub struct Names(pub Vec<String>);

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut names = self.0.iter().filter(|name| !name.is_empty());
        let shown: Vec<_> =
            names.by_ref().take(40).map(|name| printable(&name.as_bytes()[..name.len().min(80)])).collect();
        write!(f, "{}{}", shown.join(", "), if names.next().is_some() { " and more" } else { "" })
    }
}

impl ErrorKind {
    pub(crate) fn on_line(self, line: u64) -> ScanError {
        ScanError { line: Some(line), ..self.into() }
    }
}

impl ScanError {
    /// Decompressors have no kinds of error of their own, and use these few.
    pub(crate) fn reading(error: io::Error) -> Self {
        use io::ErrorKind::{InvalidData, InvalidInput, Other, UnexpectedEof};
        Self::from(match error.kind() {
            _ if error.raw_os_error().is_some() => ErrorKind::Read(error),
            _ if is_window_too_long(&error) => ErrorKind::LongWindow,
            UnexpectedEof => ErrorKind::TruncatedArchive,
            InvalidData | InvalidInput | Other => ErrorKind::DamagedArchive(error),
            _ => ErrorKind::Read(error),
        })
    }

    /// Names the `file`, unless a member of it is named already.
    pub(crate) fn in_file(self, file: &str) -> Self {
        Self { file: self.file.or_else(|| Some(file.to_owned())), ..self }
    }
}

impl From<ErrorKind> for ScanError {
    fn from(kind: ErrorKind) -> Self {
        Self { kind, file: None, line: None, midway: false }
    }
}

impl From<Foreign> for ScanError {
    fn from(foreign: Foreign) -> Self {
        ErrorKind::Foreign(foreign).into()
    }
}

impl fmt::Display for ScanError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        write!(f, "{}{}", self.kind, if self.midway { "; the output is incomplete" } else { "" })
    }
}

impl std::error::Error for ScanError {}
