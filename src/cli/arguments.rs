//! The command line's grammar.

use clap::{Args, Command, Subcommand};
use matelane::problems;

use super::engine::Engine;
use super::{bundle, checkmate, completions, generate, problem, scan, show, verify};

const EXAMPLES: &str = "\
With no subcommand, matelane solves CHECKMATE from standard input, as a judge would run it.

Examples:
  matelane < cases.txt
  matelane verify checkmate -- ./solution
  matelane scan --summary positions.epd";

pub fn command() -> Command {
    let solvers = problems::ALL.iter().map(|problem| {
        let command = Command::new(problem.name);
        if problem.name == checkmate::NAME {
            checkmate::Arguments::augment_args(command).about(problem.about)
        } else {
            problem::Arguments::augment_args(command)
                .about(problem.about)
                .after_help(problem::example(problem))
        }
    });
    Tool::augment_subcommands(Engine::augment_args(Command::new("matelane").subcommands(solvers)))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Chess questions in bulk, eight boards per vector")
        .after_help(EXAMPLES)
}

#[derive(Subcommand)]
pub enum Tool {
    /// Print a problem's solution as one Rust file, to submit to a judge
    Bundle(bundle::Arguments),
    /// Test your own solution on every legal input
    Verify(verify::Arguments),
    /// Print a valid input for a problem, or write a folder of tests
    Gen(generate::Arguments),
    /// Give the status, legal moves and mates in one of each position in a file, or filter on them
    Scan(scan::Arguments),
    /// Draw one position, with its status and mates in one
    Show(show::Arguments),
    /// List the backends that this processor has, best first
    #[command(after_help = "Example:\n  matelane backends")]
    Backends,
    /// Print a shell's completion script
    Completions(completions::Arguments),
}
