//! `matelane queen`, and any other problem with one case to an input.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use matelane::io::Stdout;
use matelane::problems::{self, Problem};

use super::error::{CommandError, Outcome};
use super::output::print;
use super::source;

#[derive(clap::Args)]
pub struct Arguments {
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, problem: &Problem, output: &mut Stdout) -> Outcome {
        let (name, mut input) = source::open(self.file.as_deref())?;
        print(
            output,
            problem.solve_reader(input.reader()).map_err(|error| CommandError::reading(&name, error))?,
        )
    }
}

pub fn example(problem: &Problem) -> String {
    let numbers: Vec<_> = problem.samples[0].iter().map(u8::to_string).collect();
    format!("Example:\n  echo {} | matelane {}", numbers.join(" "), problem.name)
}

/// Reads a problem's name.
pub fn problem_name() -> impl TypedValueParser<Value = &'static Problem> {
    let names = problems::ALL.iter().map(|problem| PossibleValue::new(problem.name));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<&Problem>())
}
