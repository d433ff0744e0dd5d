//! A run over one file after another.

use std::io::Write;

use super::dealer::{Deal, Dealer};
use super::error::{Blame, ScanError};
use super::job::{Job, Report};
use super::layout::{Layout, Shape};
use super::plan::{Plan, Writing};
use super::read::lines::{self, holds_row};
use super::worker::{Counts, MOST_DESCRIBED, Outcome, Worker};
use super::write::top;
use crate::io::blocks::{BLOCK, Blocks};
use crate::io::input::Input;
use crate::io::ordered;
use crate::io::text::printable;

/// One thread reads a stream, and keeps no more than these busy.
const MOST_THREADS_ON_A_STREAM: usize = 8;

/// More lines than this above the first row are not likely to be a title.
const LONGEST_TITLE: usize = 5;

/// Hears what a run has to tell besides its output.
pub trait Listener: Sync {
    fn invalid_row(&self, file: &str, line: u64, cause: &str);
    fn note(&self, file: &str, note: &str);
    /// So many rows are done in all.
    fn progress(&self, rows: u64);
}

pub struct Run<'a, W> {
    job: &'a Job,
    output: W,
    listener: &'a dyn Listener,
    /// The first file that had rows, and a description of its layout and header.
    first: Option<(String, String)>,
    /// Whether the output has its header.
    begun: bool,
    /// Whether the output so far ends in the middle of a line.
    unfinished: bool,
    pub counts: Counts,
}

impl<'a, W: Write + Send> Run<'a, W> {
    pub fn new(job: &'a Job, output: W, listener: &'a dyn Listener) -> Self {
        Self {
            job,
            output,
            listener,
            first: None,
            begun: false,
            unfinished: false,
            counts: Counts::default(),
        }
    }

    /// Finds what would stop the run at the start of this file, and writes nothing.
    pub fn check(&mut self, file: &str, input: Input) -> Result<(), ScanError> {
        self.open(file, input).map(drop)
    }

    pub fn scan(&mut self, file: &str, input: Input) -> Result<(), ScanError> {
        let (mut blocks, layout, plan) = self.open(file, input)?;
        let marked = blocks.marked;
        let above = &blocks.take(layout.start)[..];
        self.advise(&layout, above, file);
        let is_first = !self.begun && !matches!(layout.shape, Shape::Empty);
        self.begun |= is_first;
        let top = if is_first {
            top::first(&layout, &plan, above, marked)
        } else {
            top::later(&layout, &plan, above)
        };
        self.write(&top, true)?;
        self.scan_rows(blocks, &plan, lines::count(above) + 1)
    }

    /// Writes the header, if only empty files have come.
    pub fn finish(&mut self) -> Result<(), ScanError> {
        let plan = Plan::new(self.job, &Layout { shape: Shape::Empty, start: 0 }, "")?;
        if self.begun || plan.writing != Writing::Fields {
            return Ok(());
        }
        self.write(&top::header(&plan.names), true)
    }

    fn open<'i>(&mut self, file: &str, input: Input<'i>) -> Result<(Blocks<'i>, Layout, Plan), ScanError> {
        let mut blocks = Blocks::new(input).map_err(ScanError::reading)?;
        let layout = Layout::of(&mut blocks)?;
        let plan = Plan::new(self.job, &layout, file)?;
        if let (Report::Answers | Report::Rows, Some(kind)) = (&self.job.report, layout.shape.signature()) {
            let (first, first_kind) = self.first.get_or_insert_with(|| (file.to_owned(), kind.clone()));
            if *first_kind != kind {
                let error = ScanError::new(
                    Blame::Usage,
                    format!("its layout or header differs from that of {first}"),
                );
                return Err(error.help("such files can share a run under --fields or --summary"));
            }
        }
        Ok((blocks, layout, plan))
    }

    fn advise(&self, layout: &Layout, above: &[u8], file: &str) {
        let puzzle_columns = ["PuzzleId", "FEN", "Moves"].map(|name| layout.shape.column_named(name));
        if let (None, [Some(_), Some(_), Some(moves)]) = (&self.job.play, puzzle_columns) {
            let column = printable(moves.as_bytes());
            let note = format!(
                "a Lichess puzzle starts after the first of its moves; to answer that position, add --play {column}:1"
            );
            self.listener.note(file, &note);
        }
        let titles = lines::each(above).filter(|line| holds_row(&above[line.clone()])).count();
        if titles > LONGEST_TITLE {
            self.listener.note(
                file,
                &format!("{titles} lines above the first position were taken for a title, not for rows"),
            );
        }
    }

    /// `starts_file` gives the last row of the file before its line end, if it had none.
    fn write(&mut self, text: &[u8], starts_file: bool) -> Result<(), ScanError> {
        if starts_file && std::mem::take(&mut self.unfinished) {
            self.output.write_all(b"\n").map_err(ScanError::writing)?;
        }
        self.unfinished = text.last().map_or(self.unfinished, |last| !matches!(last, b'\n' | b'\r'));
        self.output.write_all(text).map_err(ScanError::writing)
    }

    fn scan_rows(&mut self, blocks: Blocks, plan: &Plan, first_line: u64) -> Result<(), ScanError> {
        let threads = self.job.threads.min(match blocks.ahead() {
            (text, true) => text.len().div_ceil(2 * BLOCK).max(1),
            _ => MOST_THREADS_ON_A_STREAM,
        });
        let mut line = first_line;

        let deliver = |outcome: &mut Outcome| {
            self.write(outcome.text.as_bytes(), false)?;
            outcome.text.truncate(0);
            let room = MOST_DESCRIBED.saturating_sub(self.counts.invalid.min(MOST_DESCRIBED as u64) as usize);
            for (offset, cause) in outcome.described.drain(..).take(room) {
                self.listener.invalid_row(&plan.file, line + offset, &cause);
            }
            self.counts.add(&std::mem::take(&mut outcome.counts));
            if let Some(stop) = outcome.stop.take() {
                let (line, message) =
                    (line + stop.line.unwrap_or(0), format!("{}; the output is incomplete", stop.message));
                return Err(ScanError { message, ..stop }.on_line(line));
            }
            line += outcome.lines;
            self.listener.progress(self.counts.rows);
            Ok(())
        };
        let new_worker = || {
            let mut worker = Worker::new(plan);
            move |deal: Result<Deal, ScanError>, outcome: &mut Outcome| match deal {
                Ok(Deal { first_line, block }) => worker.scan(&block, first_line, outcome),
                Err(error) => outcome.stop = Some(error),
            }
        };
        ordered::run(threads, Dealer::new(blocks, plan, first_line), new_worker, deliver)
    }
}
