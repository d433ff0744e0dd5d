//! `matelane scan`

mod console;
mod help;

use std::io::IsTerminal;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use matelane::io::{Input, Stdout, thread_count};
use matelane::position::Rules;
use matelane::scan::error::ScanError;
use matelane::scan::job::{BLOCK, Job, Play, Quotes, Report};
use matelane::scan::kind::{Kind, Kinds, Selection};
use matelane::scan::run::Run;

use super::engine::Engine;
use super::error::{CommandError, Outcome, tell};
use super::output::print;
use super::source::{self, Source};
use console::Console;

const EXAMPLES: &str = "\
Examples:
  matelane scan book.epd
  matelane scan --summary train.txt
  matelane scan --drop check,checkmate,stalemate,invalid train.txt > clean.txt
  matelane scan --play Moves:1 --only mate-in-1 --fields PuzzleId,mate_in_1_san puzzles.csv.zst";

#[derive(clap::Args)]
#[command(after_help = format!("Fields: {}\n\n{EXAMPLES}", help::fields()))]
pub struct Arguments {
    /// FEN or EPD lines, CSV, TSV or JSON; plain, zstd, gzip or zip [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print just these fields, or the input's own columns, as CSV
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "summary")]
    fields: Vec<String>,
    /// Keep only the rows of these kinds; without --fields, they are printed as they came
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    only: Vec<Kind>,
    /// Leave out the rows of these kinds, which are those of --only
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', hide_possible_values = true)]
    drop: Vec<Kind>,
    /// Print a count for each kind, among the selected rows
    #[arg(long)]
    summary: bool,
    /// First play the UCI moves in this column, or their first N
    #[arg(long, value_name = "COLUMN[:N]")]
    play: Option<Play>,
    /// The position's column, by name, dotted key or number from 1
    #[arg(long)]
    column: Option<String>,
    /// How castling rights read
    #[arg(long, default_value = "auto")]
    rules: Rules,
    /// What quotes mean in a table
    #[arg(long, default_value = "auto")]
    quotes: Quoting,
}

#[derive(Clone, Copy, ValueEnum)]
enum Quoting {
    /// As csv, but stop where a quoted cell's lines could as well be rows
    Auto,
    /// A quoted cell may hold any lines
    Csv,
    /// Every quote is just a character
    None,
}

impl From<Quoting> for Quotes {
    fn from(quoting: Quoting) -> Self {
        match quoting {
            Quoting::Auto => Self::Auto,
            Quoting::Csv => Self::Csv,
            Quoting::None => Self::None,
        }
    }
}

impl Arguments {
    pub fn run(self, engine: &Engine, output: &mut Stdout) -> Outcome {
        let selection = Selection { only: Kinds::new(&self.only), drop: Kinds::new(&self.drop) };
        let report = match (self.summary, self.fields.is_empty(), selection.is_everything()) {
            (true, _, _) => Report::Summary,
            (_, false, _) => Report::Fields(self.fields),
            (_, _, false) => Report::Rows,
            _ => Report::Answers,
        };
        let (backend, threads) = (engine.backend()?, thread_count(engine.threads));
        let job = Job {
            backend,
            threads,
            block_size: BLOCK,
            rules: self.rules,
            quotes: self.quotes.into(),
            column: self.column,
            play: self.play,
            selection,
            report,
        };
        let files = if self.files.is_empty() { vec![PathBuf::from("-")] } else { self.files };

        // Rows that scroll by are progress enough.
        let console = Console::new(&files, self.summary || !std::io::stdout().is_terminal());
        let mut run = Run::new(&job, &mut *output, &console);
        let scanned = scan_all(&mut run, &files, &console);
        console.progress.clear();
        scanned?;

        let counts = run.counts;
        if self.summary {
            let line = |&kind: &Kind| {
                Some(format!("{},{}\n", kind.to_possible_value()?.get_name(), counts.of(kind)))
            };
            print(
                output,
                "kind,count\n".to_owned()
                    + &Kind::value_variants().iter().filter_map(line).collect::<String>(),
            )?;
        }
        if counts.invalid == 0 {
            return Ok(());
        }
        let total = format!(
            "{} of {} rows {} invalid",
            counts.invalid,
            counts.rows,
            if counts.invalid == 1 { "is" } else { "are" }
        );
        if !selection.names(Kind::Invalid) {
            return Err(CommandError::input(total));
        }
        tell(&format!("note: {total}"));
        Ok(())
    }
}

fn scan_all(run: &mut Run<&mut Stdout>, files: &[PathBuf], console: &Console) -> Outcome {
    // An error at the top of the last file should not come after an hour's work. A pipe can be read only once.
    let rereadable = |file: &&PathBuf| {
        file.as_os_str() != "-" && file.metadata().map_or(true, |found| found.is_file() || found.is_dir())
    };
    for (index, file) in files.iter().enumerate().filter(|(_, file)| files.len() > 1 && rereadable(file)) {
        with_input(file, |fraction| console.reach(index, fraction), |name, input| run.check(name, input))?;
    }
    for (index, file) in files.iter().enumerate() {
        with_input(file, |fraction| console.reach(index, fraction), |name, input| run.scan(name, input))?;
    }
    run.finish().map_err(help::explain)
}

/// Opens a `file` for some `work`. `reach` hears what fraction has been read, if that is known.
fn with_input(
    file: &Path,
    reach: impl Fn(Option<f64>) + Sync,
    work: impl FnOnce(&str, Input) -> Result<(), ScanError>,
) -> Outcome {
    let (name, source) = source::open(Some(file))?;
    reach(None);
    let outcome = match source {
        Source::Stream(stream) => work(&name, Input::stream(stream)),
        Source::Mapped(mapped) => {
            let on_read = |read: Range<usize>| {
                reach(Some(read.end as f64 / mapped.bytes().len() as f64));
                mapped.release(read);
            };
            work(&name, Input::watched(mapped.bytes(), &on_read))
        }
    };
    outcome.map_err(help::explain)
}
