//! Standard output.

use std::io::Write;

use matelane::io::Stdout;

use super::error::{CommandError, Outcome};

/// Writes all of a subcommand's output.
pub fn print(output: &mut Stdout, text: impl AsRef<[u8]>) -> Outcome {
    output.write_all(text.as_ref()).map_err(CommandError::writing)
}
