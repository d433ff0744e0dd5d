//! The command: arguments in, messages out, and a file for each subcommand.
//!
//! It belongs to the binary, so it has only the library's public API. Its files name each other by
//! `super::` and `self::`, so that another crate can mount it with `#[path]`.

#![deny(unsafe_code)]

mod arguments;
mod backends;
mod bundle;
mod checkmate;
mod completions;
mod engine;
mod error;
mod generate;
mod output;
mod problem;
mod progress;
mod scan;
mod show;
mod source;
mod terminal;
mod verify;

use std::ffi::OsString;
use std::io::{IsTerminal, Write};

use clap::{ArgMatches, FromArgMatches};
use matelane::io::{Stdout, stdout};
use matelane::problems::Problem;

use self::arguments::Tool;
use self::engine::Engine;
use self::error::{CommandError, Outcome};

/// Runs the command line in `words`, of which the first is its name, and gives its exit status.
pub fn run(words: impl ExactSizeIterator<Item = OsString>) -> u8 {
    let outcome = stdout().map_err(CommandError::writing).and_then(|mut output| {
        dispatch(words, &mut output)?;
        output.flush().map_err(CommandError::writing)
    });
    outcome.map_or_else(CommandError::report, |()| 0)
}

fn dispatch(words: impl ExactSizeIterator<Item = OsString>, output: &mut Stdout) -> Outcome {
    // A judge passes no arguments, and should not wait for a parser of them.
    if words.len() == 1 {
        return without_subcommand(&Engine::default(), output);
    }
    let matches = arguments::command().try_get_matches_from(words)?;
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
        return arguments::command().print_help().map_err(CommandError::writing);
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
        Tool::Completions(options) => options.run(arguments::command(), output),
    }
}
