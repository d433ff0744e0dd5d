//! The command: arguments in, messages out, and a file for each subcommand.

mod arguments;
mod backends;
mod bundle;
mod checkmate;
mod completions;
mod failure;
mod generate;
mod problem;
mod progress;
mod scan;
mod show;
mod source;
mod terminal;
mod verify;

use std::io::{IsTerminal, Write};

use clap::{ArgMatches, FromArgMatches};

use crate::io::output::{Stdout, stdout};
use crate::problems::Problem;
use arguments::{Engine, Tool};
use failure::{Failure, Outcome};

/// Runs the command, and gives its exit status.
pub fn run() -> u8 {
    let outcome = stdout().map_err(Failure::writing).and_then(|mut output| {
        dispatch(&mut output)?;
        output.flush().map_err(Failure::writing)
    });
    outcome.map_or_else(Failure::report, |()| 0)
}

fn dispatch(output: &mut Stdout) -> Outcome {
    // A judge passes no arguments, and should not wait for a parser of them.
    if std::env::args_os().len() == 1 {
        return without_subcommand(&Engine::default(), output);
    }
    let matches = arguments::command().try_get_matches()?;
    let engine = Engine::from_arg_matches(&matches)?;
    match matches.subcommand() {
        None => without_subcommand(&engine, output),
        Some((name, options)) => match name.parse::<&Problem>().ok() {
            Some(_) if name == checkmate::NAME => {
                checkmate::Arguments::from_arg_matches(options)?.run(&engine, output)
            }
            Some(problem) => problem::Arguments::from_arg_matches(options)?.run(problem, output),
            None => run_tool(&matches, &engine, output),
        },
    }
}

fn without_subcommand(engine: &Engine, output: &mut Stdout) -> Outcome {
    if std::io::stdin().is_terminal() {
        return arguments::command().print_help().map_err(Failure::writing);
    }
    checkmate::Arguments::default().run(engine, output)
}

fn run_tool(matches: &ArgMatches, engine: &Engine, output: &mut Stdout) -> Outcome {
    match Tool::from_arg_matches(matches)? {
        Tool::Bundle(arguments) => arguments.run(output),
        Tool::Verify(arguments) => arguments.run(engine, output),
        Tool::Gen(arguments) => arguments.run(output),
        Tool::Scan(arguments) => arguments.run(engine, output),
        Tool::Show(arguments) => arguments.run(engine, output),
        Tool::Backends => backends::run(output),
        Tool::Completions(arguments) => arguments.run(output),
    }
}

/// Writes all of a subcommand's output.
fn print(output: &mut Stdout, text: impl AsRef<[u8]>) -> Outcome {
    output.write_all(text.as_ref()).map_err(Failure::writing)
}
