//! `matelane gen`

use std::path::PathBuf;

use matelane::io::Stdout;
use matelane::judge::{GenerateError, Generator};
use matelane::problems::Problem;

use super::error::{CommandError, Outcome};
use super::problem::problem_name;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  matelane gen checkmate --seed 1 --cases 1000\n  matelane gen queen --dir test"
)]
pub struct Arguments {
    /// The problem to write input for
    #[arg(value_parser = problem_name())]
    problem: &'static Problem,
    /// Draw the same input every time
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many CHECKMATE cases an input has [default: 10]
    #[arg(long, value_name = "N", value_parser = case_count)]
    cases: Option<u64>,
    /// Every legal CHECKMATE case, in ascending order
    #[arg(long, conflicts_with_all = ["seed", "cases", "dir"])]
    all: bool,
    /// Write the samples and 20 random inputs there, as NAME.in and NAME.out
    #[arg(long)]
    dir: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, output: &mut Stdout) -> Outcome {
        let count = self.cases.unwrap_or(if self.problem.most_cases.is_some() { 10 } else { 1 });
        let mut generator = Generator::new(self.problem, self.seed);
        let written = match self.dir {
            Some(folder) => generator.write_tests(count, folder),
            None if self.all => generator.write_every_case(output),
            None => generator.write_random(count, output),
        };
        written.map_err(with_help)
    }
}

fn with_help(error: GenerateError) -> CommandError {
    let help = match error {
        GenerateError::OneCaseOnly { .. } => "; drop --cases and --all",
        GenerateError::TooManyCases { .. } => "; lower --cases, or drop --dir",
        GenerateError::Exists(_) => "; choose another --dir",
        GenerateError::Output(cause) => return CommandError::writing(cause),
        _ => "",
    };
    CommandError::usage(format!("{error}{help}"))
}

fn case_count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number of cases, 1 or more")
}
