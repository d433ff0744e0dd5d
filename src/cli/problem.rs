//! `matelane queen`, and any other problem with one case to an input.

use std::path::PathBuf;

use super::failure::{Failure, Outcome};
use super::{print, source};
use crate::io::output::Stdout;
use crate::problems::Problem;

#[derive(clap::Args)]
pub struct Arguments {
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, problem: &Problem, output: &mut Stdout) -> Outcome {
        let (name, mut input) = source::open(self.file.as_deref())?;
        print(output, problem.solve_reader(input.reader()).map_err(|error| Failure::reading(&name, error))?)
    }
}

pub fn example(problem: &Problem) -> String {
    let numbers: Vec<_> = problem.samples[0].iter().map(u8::to_string).collect();
    format!("Example:\n  echo {} | matelane {}", numbers.join(" "), problem.name)
}
