//! `matelane scan`

use std::io::IsTerminal;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::ValueEnum;
use matelane::io::{Input, Stdout, thread_count};
use matelane::position::Rules;
use matelane::scan::error::{Blame, ScanError};
use matelane::scan::job::{Job, Play, Report};
use matelane::scan::kind::{Kind, Kinds, Selection};
use matelane::scan::run::{Listener, Run};

use super::engine::Engine;
use super::error::{CommandError as Failure, Outcome, tell};
use super::output::print;
use super::progress::Progress;
use super::source::{self, Source};

const EXAMPLES: &str = "\
Fields: status, legal_moves, mate_in_1, mate_in_1_san, fen, played_fen, rest, file, line, error

Examples:
  matelane scan book.epd
  matelane scan --summary train.txt
  matelane scan --drop check,checkmate,stalemate,invalid train.txt > clean.txt
  matelane scan --play Moves:1 --only mate-in-1 --fields PuzzleId,mate_in_1_san puzzles.csv.zst";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// FEN or EPD lines, CSV, TSV or JSON Lines, plain, zstd or gzip [default: standard input]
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
            rules: self.rules,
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
            return Err(Failure::input(total));
        }
        tell(&format!("note: {total}"));
        Ok(())
    }
}

fn scan_all(run: &mut Run<&mut Stdout>, files: &[PathBuf], console: &Console) -> Outcome {
    // A fault at the top of the last file should not come after an hour's work. A pipe can be read only once.
    let rereadable = |file: &&PathBuf| {
        file.as_os_str() != "-" && file.metadata().map_or(true, |found| found.is_file() || found.is_dir())
    };
    for file in files.iter().filter(|_| files.len() > 1).filter(rereadable) {
        with_input(file, console, |name, input| run.check(name, input))?;
    }
    for (index, file) in files.iter().enumerate() {
        *console.file.lock().expect("nothing panics under the lock") = index;
        with_input(file, console, |name, input| run.scan(name, input))?;
    }
    run.finish().map_err(|error| failure("", error))
}

/// Opens a `file` for some `work`.
fn with_input(
    file: &Path,
    console: &Console,
    work: impl FnOnce(&str, Input) -> Result<(), ScanError>,
) -> Outcome {
    let (name, source) = source::open(Some(file))?;
    let set_fraction = |fraction| *console.fraction.lock().expect("nothing panics under the lock") = fraction;
    set_fraction(None);
    let outcome = match source {
        Source::Stream(stream) => work(&name, Input::stream(stream)),
        Source::Mapped(mapped) => {
            let on_read = |read: Range<usize>| {
                set_fraction(Some(read.end as f64 / mapped.bytes().len() as f64));
                mapped.release(read);
            };
            work(&name, Input::watched(mapped.bytes(), &on_read))
        }
    };
    outcome.map_err(|error| failure(&name, error))
}

fn failure(file: &str, ScanError { blame, line, message, help }: ScanError) -> Failure {
    let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
    let text = format!(
        "{file}{line}: {message}{}",
        help.map(|help| format!("\n  help: {help}")).unwrap_or_default()
    );
    match blame {
        Blame::Input => Failure::input(text),
        Blame::Usage => Failure::usage(text),
        Blame::Output(error) => Failure::writing(error),
    }
}

/// Puts a run's messages and progress on stderr.
struct Console {
    progress: Progress,
    shows_progress: bool,
    /// Each file's share of the work, which is its size.
    sizes: Vec<f64>,
    /// The index of the file being read.
    file: Mutex<usize>,
    /// How much of it has been read, if its size is known.
    fraction: Mutex<Option<f64>>,
}

impl Console {
    fn new(files: &[PathBuf], shows_progress: bool) -> Self {
        let sizes =
            files.iter().map(|file| file.metadata().map_or(0, |found| found.len()).max(1) as f64).collect();
        Self {
            progress: Progress::on_terminal("rows"),
            shows_progress,
            sizes,
            file: Mutex::new(0),
            fraction: Mutex::new(None),
        }
    }
}

impl Listener for Console {
    fn invalid_row(&self, file: &str, line: u64, cause: &str) {
        self.progress.clear();
        tell(&format!("invalid: {file}, line {line}: {cause}"));
    }

    fn note(&self, file: &str, note: &str) {
        self.progress.clear();
        tell(&format!("note: {file}: {note}"));
    }

    fn progress(&self, rows: u64) {
        if self.shows_progress {
            self.progress.show(rows, || {
                let (file, fraction) = (*self.file.lock().ok()?, *self.fraction.lock().ok()?);
                Some(
                    (self.sizes[..file].iter().sum::<f64>() + fraction? * self.sizes[file])
                        / self.sizes.iter().sum::<f64>(),
                )
            });
        }
    }
}
