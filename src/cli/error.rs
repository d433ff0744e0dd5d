//! How the command fails: a message and an exit status.

use std::io::{self, Write};

use matelane::problems::ReadError;

pub type Outcome = Result<(), CommandError>;

pub struct CommandError {
    status: u8,
    message: Option<String>,
}

impl CommandError {
    /// The input, or the solution under test, is at fault.
    pub fn input(message: String) -> Self {
        Self { status: 1, message: Some(message) }
    }

    /// The command line is wrong, or the system refused.
    pub fn usage(message: String) -> Self {
        Self { status: 2, message: Some(message) }
    }

    /// All has been said.
    pub fn silent(status: u8) -> Self {
        Self { status, message: None }
    }

    pub fn reading(name: &str, error: ReadError) -> Self {
        match error {
            ReadError::Input(error) => Self::input(format!("{name}, {error}")),
            ReadError::Io(error) => Self::usage(format!("cannot read {name}: {error}")),
        }
    }

    pub fn writing(error: io::Error) -> Self {
        match error.kind() {
            // The reader has all that it wants, as with `| head`.
            io::ErrorKind::BrokenPipe => Self::silent(0),
            _ => Self::usage(format!("cannot write the output: {error}")),
        }
    }

    pub fn is_success(&self) -> bool {
        self.status == 0
    }

    /// Prints the message, and gives the exit status.
    pub fn report(self) -> u8 {
        if let Some(message) = self.message {
            tell(&format!("error: {message}"));
        }
        self.status
    }
}

impl From<clap::Error> for CommandError {
    /// Help and the version come this way too, with status 0.
    fn from(error: clap::Error) -> Self {
        match error.print() {
            Err(failed) if !error.use_stderr() => Self::writing(failed),
            _ => Self::silent(error.exit_code() as u8),
        }
    }
}

/// Prints a line on stderr. If that fails, there is nowhere left to say so.
pub fn tell(message: &str) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
