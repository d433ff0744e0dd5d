//! `matelane completions`

use clap_complete::Shell;

use super::failure::Outcome;
use super::{arguments, print};
use crate::io::output::Stdout;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  matelane completions bash > ~/.local/share/bash-completion/completions/matelane"
)]
pub struct Arguments {
    /// The shell to complete for
    shell: Shell,
}

impl Arguments {
    pub fn run(self, output: &mut Stdout) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut arguments::command(), "matelane", &mut script);
        print(output, script)
    }
}
