//! `matelane bundle`

use matelane::io::Stdout;
use matelane::judge::bundle;
use matelane::problems::Problem;

use super::error::{CommandError, Outcome};
use super::output::print;
use super::problem::problem_name;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  matelane bundle checkmate > main.rs && rustc -O --edition 2021 main.rs")]
pub struct Arguments {
    /// The problem to solve
    #[arg(value_parser = problem_name())]
    problem: &'static Problem,
}

impl Arguments {
    pub fn run(self, output: &mut Stdout) -> Outcome {
        print(output, bundle(self.problem).map_err(|error| CommandError::usage(error.to_string()))?)
    }
}
