//! Every figure in `docs/performance.md`, which also has the method.
//!
//! It needs a Unix system with `g++`, `zstd` and `gzip`.

mod chart;
#[path = "../../tests/suite/games.rs"]
mod games;
mod inputs;
mod page;
mod race;
mod runners;
mod sections;
mod workshop;

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use clap::builder::PossibleValuesParser;

use workshop::Workshop;

/// Times matelane beside its peers. An input that is not named comes from random games.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench figures --")]
struct Options {
    /// The sections to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(sections::ALL.map(|section| section.0)))]
    sections: Vec<String>,
    /// Put the sections' figures into docs/performance.md, and redraw its chart
    #[arg(long)]
    write: bool,
    /// Six-field FENs from an opening book, plain or gzip
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The same from puzzles
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// The same from endgames
    #[arg(long, value_name = "FILE")]
    endgames: Option<PathBuf>,
    /// Legal games from the usual start, with clocks, in PGN as Lichess exports it
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    /// An interpreter that can import matelane, and for the section `python` its peers
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    /// The statically linked binary from .ci/release, to time on CHECKMATE
    #[arg(long = "static", value_name = "PROGRAM")]
    static_binary: Option<String>,
    /// The command to time
    #[arg(long, value_name = "PROGRAM", default_value = env!("CARGO_BIN_EXE_matelane"))]
    binary: String,
    /// Only check that all runs and agrees, on a hundredth of the input
    #[arg(long)]
    tiny: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let workshop = Workshop::new(Options::parse());
    let chosen = &workshop.options.sections;
    for (name, measure) in sections::ALL {
        if chosen.is_empty() || chosen.iter().any(|wanted| wanted == name) {
            let start = Instant::now();
            fastrand::seed(1);
            let Some(figures) = measure(&workshop) else { continue };
            println!("\n## {name} ({:.0?})\n\n{figures}", start.elapsed());
            workshop.sweep();
            if workshop.options.write {
                page::rewrite(name, &figures);
            }
        }
    }
}
