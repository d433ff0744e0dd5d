//! A scan's messages and progress, on stderr.

use std::path::PathBuf;
use std::sync::Mutex;

use matelane::io::printable;
use matelane::scan::{Listener, Note};

use crate::cli::error::tell;
use crate::cli::progress::Progress;

pub struct Console {
    pub progress: Progress,
    shows_progress: bool,
    /// Each file's share of the work, which is its size.
    sizes: Vec<f64>,
    /// The index of the file being read, and how much of it has been, if its size is known.
    place: Mutex<(usize, Option<f64>)>,
}

impl Console {
    pub fn new(files: &[PathBuf], shows_progress: bool) -> Self {
        let sizes =
            files.iter().map(|file| file.metadata().map_or(0, |found| found.len()).max(1) as f64).collect();
        Self { progress: Progress::on_terminal("rows"), shows_progress, sizes, place: Mutex::default() }
    }

    pub fn reach(&self, file: usize, fraction: Option<f64>) {
        *self.place.lock().expect("nothing panics under the lock") = (file, fraction);
    }
}

impl Listener for Console {
    fn invalid_row(&self, file: &str, line: u64, cause: &str) {
        self.progress.clear();
        tell(&format!("invalid: {file}, line {line}: {cause}"));
    }

    fn note(&self, file: &str, note: Note) {
        self.progress.clear();
        let advice = match &note {
            Note::UnplayedPuzzles { moves } => {
                format!("; to answer that position, add --play {}:1", printable(moves.as_bytes()))
            }
            _ => String::new(),
        };
        tell(&format!("note: {file}: {note}{advice}"));
    }

    fn progress(&self, rows: u64) {
        if self.shows_progress {
            self.progress.show(rows, || {
                let (file, fraction) = *self.place.lock().ok()?;
                Some(
                    (self.sizes[..file].iter().sum::<f64>() + fraction? * self.sizes[file])
                        / self.sizes.iter().sum::<f64>(),
                )
            });
        }
    }
}
