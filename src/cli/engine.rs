//! The options that every subcommand takes.

use std::num::NonZeroUsize;

use clap::Args;
use matelane::Backend;

use super::error::CommandError;

#[derive(Args, Default)]
pub struct Engine {
    /// Use avx512, avx2, portable or scalar [default: MATELANE_BACKEND, or else the best]
    #[arg(long, global = true, value_name = "NAME", display_order = 100)]
    backend: Option<Backend>,
    /// Use up to this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 101)]
    pub threads: Option<NonZeroUsize>,
}

impl Engine {
    pub fn backend(&self) -> Result<Backend, CommandError> {
        match (self.backend, std::env::var_os("MATELANE_BACKEND")) {
            (None, Some(name)) if !name.is_empty() => name
                .to_string_lossy()
                .parse()
                .map_err(|error| CommandError::usage(format!("MATELANE_BACKEND: {error}"))),
            (chosen, _) => Ok(chosen.unwrap_or_default()),
        }
    }
}
