//! `matelane gen`

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::arguments::problem_name;
use super::failure::{Failure, Outcome};
use super::print;
use crate::io::output::Stdout;
use crate::io::text::printable_name;
use crate::judge::cases;
use crate::judge::generate::{Dealer, test_files};
use crate::problems::Problem;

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
        let problem = self.problem;
        let count = match problem.most_cases {
            Some(_) => self.cases.unwrap_or(10),
            None if self.cases.is_none() && !self.all => 1,
            None => {
                return Err(Failure::usage(format!(
                    "{} has one case to an input; drop --cases and --all",
                    problem.name
                )));
            }
        };
        let legal = cases::legal(problem);
        if self.all {
            return print(output, cases::input(problem, &legal.iter().collect::<Vec<_>>()));
        }
        let mut dealer = Dealer::new(&legal, self.seed);
        match (self.dir, problem.most_cases) {
            (Some(_), Some(most)) if count > most as u64 => {
                Err(Failure::usage(format!("--dir writes a judge's tests, which have at most {most} cases")))
            }
            (Some(folder), _) => write_folder(&folder, test_files(problem, &mut dealer, count as usize)),
            (None, _) => write_input(problem, &mut dealer, count, output).map_err(Failure::writing),
        }
    }
}

fn case_count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number of cases, 1 or more")
}

fn write_input(problem: &Problem, dealer: &mut Dealer, count: u64, output: &mut Stdout) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, output);
    output.write_all(cases::heading(problem, count).as_bytes())?;
    for _ in 0..count {
        output.write_all(&dealer.draw().text)?;
    }
    output.flush()
}

/// Writes all the files or, if one exists, none: a new input beside an old answer would mislead.
fn write_folder(folder: &Path, files: Vec<(String, Vec<u8>)>) -> Outcome {
    let failed =
        |path: &Path, error| Failure::usage(format!("cannot write {}: {error}", printable_name(path)));
    if let Some(taken) =
        files.iter().map(|file| folder.join(&file.0)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Failure::usage(format!(
            "{} exists, so nothing was written; choose another --dir",
            printable_name(&taken)
        )));
    }
    fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    files.iter().try_for_each(|(name, contents)| {
        let path = folder.join(name);
        File::create_new(&path)
            .and_then(|mut file| file.write_all(contents))
            .map_err(|error| failed(&path, error))
    })
}
