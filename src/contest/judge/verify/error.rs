//! Why a solution got no verdict.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{fmt, io};

use crate::io::text::printable_name;

/// Why a solution could not be tested. A solution that fails its tests is no error.
#[derive(Debug)]
#[non_exhaustive]
pub enum VerifyError {
    /// The program did not start.
    Start {
        /// Its name, as given.
        program: OsString,
        /// What the system said.
        cause: io::Error,
    },
    /// The temporary file that holds a run's input could not be written.
    TemporaryFile {
        /// The folder for temporary files.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The system refused a thread, or the program's exit status.
    Watch(io::Error),
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start { program, cause } => write!(f, "cannot run {}: {cause}", printable_name(program)),
            Self::TemporaryFile { folder, cause } => {
                write!(f, "cannot write a temporary file in {}: {cause}", printable_name(folder))
            }
            Self::Watch(cause) => write!(f, "cannot watch the solution: {cause}"),
        }
    }
}

impl std::error::Error for VerifyError {}
