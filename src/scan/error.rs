//! What stops a scan.

use std::io;

use crate::io::blocks::{BlockError, LONGEST_ROW};

pub enum Blame {
    /// The file cannot be read as positions.
    Input,
    /// The options do not fit the file, or the system refused to read it.
    Usage,
    Output(io::Error),
}

pub struct ScanError {
    pub blame: Blame,
    /// The line, from 1.
    pub line: Option<u64>,
    pub message: String,
    /// What to change.
    pub help: Option<String>,
}

impl ScanError {
    pub fn new(blame: Blame, message: impl Into<String>) -> Self {
        Self { blame, line: None, message: message.into(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    pub fn writing(error: io::Error) -> Self {
        Self::new(Blame::Output(error), "")
    }

    /// An error that is not the system's comes from a decompressor.
    pub fn reading(error: io::Error) -> Self {
        match (error.raw_os_error(), error.kind()) {
            (Some(_), _) => Self::new(Blame::Usage, format!("cannot read it: {error}")),
            (None, io::ErrorKind::UnexpectedEof) => Self::new(Blame::Input, "the archive is truncated"),
            (None, _) => Self::new(Blame::Input, format!("cannot unpack the archive: {error}")),
        }
    }
}

impl From<BlockError> for ScanError {
    fn from(error: BlockError) -> Self {
        match error {
            BlockError::Read(error) => Self::reading(error),
            BlockError::RowTooLong => Self::new(
                Blame::Input,
                format!("the row is longer than the limit of {} MiB", LONGEST_ROW >> 20),
            )
            .help("look for a quote that is never closed, or for missing line ends"),
        }
    }
}
