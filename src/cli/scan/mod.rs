//! `matelane scan`

pub mod arguments;
mod console;
mod help;

use std::io::IsTerminal;
use std::ops::Range;
use std::path::{Path, PathBuf};

use matelane::fields::Kind;
use matelane::io::{Input, Stdout};
use matelane::scan::{Counts, Job, Report, Run, ScanError};

use super::engine::Engine;
use super::error::{CommandError, Outcome, tell};
use super::source::{self, Source};
pub use arguments::Arguments;
use console::Console;

impl Arguments {
    pub fn run(mut self, engine: &Engine, output: &mut Stdout) -> Outcome {
        let (mut files, fail_if_any) = (std::mem::take(&mut self.files), self.fail_if_any);
        files.extend(files.is_empty().then(|| PathBuf::from("-")));
        let job = self.job(engine)?;
        if let (Report::Summary(_), Some(kinds)) = (&job.report, files.iter().find_map(|file| as_kinds(file)))
        {
            return Err(CommandError::usage(format!("{kinds} is no file; write --summary={kinds}")));
        }

        // Rows that scroll by are progress enough, but a search may leave a long wait between them.
        let searches = job.query.mate.max(job.query.perft) > Some(2);
        let rows_scroll = std::io::stdout().is_terminal() && !matches!(job.report, Report::Summary(_));
        let console = Console::new(&files, !rows_scroll && !searches);
        let mut run = Run::new(&job, console.progress.making_room(output), &console);
        let scanned =
            console.progress.watching(searches.then(|| run.crew()), || scan_all(&mut run, &files, &console));
        let counts = scanned.and_then(|()| run.finish().map_err(help::explain));
        match counts {
            // The reader has gone because rows were selected.
            Err(error) if error.is_success() && fail_if_any => Err(CommandError::silent(1)),
            counts => conclude(&job, &counts?, fail_if_any),
        }
    }
}

/// The name of a `file` that does not exist, if it is a list of kinds.
fn as_kinds(file: &Path) -> Option<&str> {
    file.to_str().filter(|name| name.split(',').all(|kind| kind.parse::<Kind>().is_ok()) && !file.exists())
}

/// Says how many rows were invalid, and fails if any were or if none should have been selected.
fn conclude(job: &Job, counts: &Counts, fail_if_any: bool) -> Outcome {
    let are = |count| if count == 1 { "is" } else { "are" };
    if counts.invalid > 0 {
        let total = format!("{} of {} rows {} invalid", counts.invalid, counts.rows, are(counts.invalid));
        if !job.query.only.iter().chain(&job.query.drop).any(|kind| kind.to_string() == "invalid") {
            return Err(CommandError::input(total));
        }
        tell(&format!("note: {total}"));
    }
    match counts.selected {
        1.. if fail_if_any => {
            let (count, what) = (counts.selected, if job.query.each_ply { "position" } else { "row" });
            let plural = if count == 1 { "" } else { "s" };
            Err(CommandError::input(format!("{count} {what}{plural} {} selected", are(count))))
        }
        _ => Ok(()),
    }
}

fn scan_all(run: &mut Run, files: &[PathBuf], console: &Console) -> Outcome {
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
    Ok(())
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
