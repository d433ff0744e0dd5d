//! `matelane verify`

use std::ffi::OsString;
use std::time::Duration;

use super::arguments::{Engine, problem_name};
use super::failure::{Failure, Outcome};
use super::progress::Progress;
use super::{print, terminal};
use crate::io::output::Stdout;
use crate::io::text::printable_name;
use crate::io::threads::thread_count;
use crate::judge::verify::{Report, Solution, verify};
use crate::problems::Problem;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  matelane verify checkmate -- ./a.out\n  matelane verify queen -- python3 queen.py"
)]
pub struct Arguments {
    /// The problem that the program solves
    #[arg(value_parser = problem_name())]
    problem: &'static Problem,
    /// End a run, with all its child processes, after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// The program and its arguments, run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Arguments {
    pub fn run(self, engine: &Engine, output: &mut Stdout) -> Outcome {
        let program = printable_name(&self.command[0]);
        let solution = Solution::new(self.command, self.time_limit);
        let progress = Progress::on_terminal("runs");
        let show = |done, all| progress.show(done as u64, || Some(done as f64 / all as f64));
        let report = Report { style: terminal::diagram_style() };
        let verdict = verify(self.problem, &solution, thread_count(engine.threads), &show, &report);
        progress.clear();
        let (accepted, text) =
            verdict.map_err(|error| Failure::usage(format!("cannot run {program}: {error}")))?;
        match print(output, text) {
            // A reader that has gone does not turn a failure into success.
            Err(failure) if accepted || !failure.is_success() => Err(failure),
            _ if accepted => Ok(()),
            _ => Err(Failure::silent(1)),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a number of seconds above 0")
}
