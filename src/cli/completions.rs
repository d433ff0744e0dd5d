//! `matelane completions`

use clap_complete::Shell;
use matelane::io::Stdout;

use super::error::Outcome;
use super::output::print;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  matelane completions bash > ~/.local/share/bash-completion/completions/matelane"
)]
pub struct Arguments {
    /// The shell to complete for
    shell: Shell,
}

impl Arguments {
    pub fn run(self, mut command: clap::Command, output: &mut Stdout) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "matelane", &mut script);
        print(output, script)
    }
}
