//! `matelane bundle`

use super::arguments::problem_name;
use super::failure::{Failure, Outcome};
use super::print;
use crate::io::output::Stdout;
use crate::judge::bundle;
use crate::problems::Problem;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  matelane bundle checkmate > main.rs && rustc -O --edition 2021 main.rs")]
pub struct Arguments {
    /// The problem to solve
    #[arg(value_parser = problem_name())]
    problem: &'static Problem,
}

impl Arguments {
    pub fn run(self, output: &mut Stdout) -> Outcome {
        print(output, bundle(self.problem).map_err(|error| Failure::usage(error.to_string()))?)
    }
}
