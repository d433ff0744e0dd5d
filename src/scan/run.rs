//! A run over one file after another.

use std::io::Write;

use super::error::{ErrorKind, ScanError};
use super::field::Field;
use super::files::Files;
use super::job::{Job, Report};
use super::late::Sought;
use super::layout::{self, Layout};
use super::note::{Listener, Note};
use super::plan::{Plan, Writing, hints};
use super::read::{Piece, Pieces};
use super::syntax::lines;
use super::worker::{Counts, MOST_DESCRIBED, Outcome, Worker};
use super::write::top;
use crate::io::blocks::Blocks;
use crate::io::input::Input;
use crate::io::ordered;

/// One thread reads a stream, and keeps no more than these busy.
const MOST_THREADS_ON_A_STREAM: usize = 8;

/// So much of a title is quoted.
const TITLE_START: usize = 60;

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
    sought: Sought,
    /// The fields' names that have had their note.
    shadowed: Vec<String>,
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
            sought: Sought::default(),
            shadowed: Vec::new(),
            counts: Counts::default(),
        }
    }

    /// Finds what would stop the run at the start of this file, and writes nothing.
    pub fn check(&mut self, file: &str, input: Input) -> Result<(), ScanError> {
        Files::of(input)
            .and_then(|mut files| self.check_each(file, &mut files))
            .map_err(|it| it.in_file(file))
    }

    pub fn scan(&mut self, file: &str, input: Input) -> Result<(), ScanError> {
        let scanned = Files::of(input).and_then(|mut files| {
            if let Files::Zip(_) = files {
                self.check_each(file, &mut files)?;
            }
            files.each(file, |file, blocks| self.scan_text(file, blocks))
        });
        scanned.map_err(|error| error.in_file(file))
    }

    /// Fails if no row had a column that was asked for. Writes the header, if only empty files have come.
    pub fn finish(&mut self) -> Result<(), ScanError> {
        if let Some(error) = self.sought.never_seen().filter(|_| self.counts.rows > 0) {
            return Err(error);
        }
        let plan = Plan::new(self.job, &Layout::empty(0), "")?;
        if self.begun || plan.writing != Writing::Fields {
            return Ok(());
        }
        self.write(&top::header(&plan.names), true)
    }

    fn check_each(&mut self, file: &str, files: &mut Files) -> Result<(), ScanError> {
        files.each(file, |file, mut blocks| self.plan(file, &mut blocks).map(drop))
    }

    fn plan(&mut self, file: &str, blocks: &mut Blocks) -> Result<(Layout, Plan), ScanError> {
        let layout = layout::detect(blocks, hints(self.job))?;
        let plan = Plan::new(self.job, &layout, file)?;
        if let (Report::Answers | Report::Rows, Some(kind)) = (&self.job.report, layout.signature()) {
            let (first, first_kind) = self.first.get_or_insert_with(|| (file.to_owned(), kind.clone()));
            if *first_kind != kind {
                return Err(ErrorKind::LayoutsDiffer { first: first.clone() }.into());
            }
        }
        Ok((layout, plan))
    }

    fn scan_text(&mut self, file: &str, mut blocks: Blocks) -> Result<(), ScanError> {
        let (layout, plan) = self.plan(file, &mut blocks)?;
        let first_line = self.write_top(&layout, &plan, blocks.marked, &blocks.take(layout.start))?;
        self.sought.begin(&plan.request, &layout, file);
        drop(layout);
        self.scan_rows(blocks, &plan, first_line)
    }

    /// Deals with the text `above` the rows, and gives the number of the line after it.
    fn write_top(
        &mut self,
        layout: &Layout,
        plan: &Plan,
        marked: bool,
        above: &[u8],
    ) -> Result<u64, ScanError> {
        self.advise(layout, plan, above);
        let is_first = !self.begun && !layout.is_empty;
        self.begun |= is_first;
        let top =
            if is_first { top::first(layout, plan, above, marked) } else { top::later(layout, plan, above) };
        self.write(&top, true).map(|()| lines::number(above, above.len()))
    }

    fn advise(&mut self, layout: &Layout, plan: &Plan, above: &[u8]) {
        let tell = |note| self.listener.note(&plan.file, note);
        if let Some(first) = layout.title(above).next() {
            let (last, lines) = layout.title(above).zip(1..).last().unwrap_or((first.clone(), 1));
            let start =
                String::from_utf8_lossy(&above[first.start..][..first.len().min(TITLE_START)]).into_owned();
            let [first, last] = [first, last].map(|line| lines::number(above, line.start));
            tell(Note::Title { lines, first, last, start });
        }
        let ending_in = |key: &str| {
            layout
                .names()
                .find(|name| name.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case(key)))
        };
        if let (None, [Some(_), Some(_), Some(moves)]) =
            (&self.job.play, ["PuzzleId", "FEN", "Moves"].map(ending_in))
        {
            tell(Note::UnplayedPuzzles { moves: moves.to_owned() });
        }
        for name in &plan.shadowed {
            if !self.shadowed.contains(name) {
                self.shadowed.push(name.clone());
                tell(Note::Shadowed { name: name.clone() });
            }
        }
    }

    /// `starts_file` gives the last row of the file before its line end, if it had none.
    fn write(&mut self, text: &[u8], starts_file: bool) -> Result<(), ScanError> {
        if starts_file && std::mem::take(&mut self.unfinished) {
            self.output.write_all(b"\n").map_err(ErrorKind::Write)?;
        }
        self.unfinished = text.last().map_or(self.unfinished, |last| !matches!(last, b'\n' | b'\r'));
        Ok(self.output.write_all(text).map_err(ErrorKind::Write)?)
    }

    fn scan_rows(&mut self, blocks: Blocks, plan: &Plan, first_line: u64) -> Result<(), ScanError> {
        let Job { threads, block_size, .. } = *self.job;
        let threads = threads.min(match blocks.ahead() {
            (text, true) => (text.len() / 2).div_ceil(block_size.max(1)).max(1),
            _ => MOST_THREADS_ON_A_STREAM,
        });
        let counted_from = plan.fields.contains(&Field::Line).then_some(first_line);
        let new_worker = || {
            let mut worker = Worker::new(plan);
            move |piece: Result<Piece, ScanError>, outcome: &mut Outcome| match piece {
                Ok(Piece { first_line, block }) => worker.scan(&block, first_line, outcome),
                Err(error) => outcome.stop = Some(error),
            }
        };
        let mut line = first_line;
        let deliver = |outcome: &mut Outcome| self.deliver(plan, &mut line, outcome);
        ordered::run(
            threads,
            Pieces::new(blocks, &plan.request, block_size, counted_from),
            new_worker,
            deliver,
        )
    }

    /// Passes on and clears the `outcome` of the block that starts on this `line`.
    fn deliver(&mut self, plan: &Plan, line: &mut u64, outcome: &mut Outcome) -> Result<(), ScanError> {
        self.write(outcome.text.as_bytes(), false)?;
        outcome.text.truncate(0);
        let room = MOST_DESCRIBED.saturating_sub(self.counts.invalid.min(MOST_DESCRIBED as u64) as usize);
        for (offset, cause) in outcome.described.drain(..).take(room) {
            self.listener.invalid_row(&plan.file, *line + offset, &cause);
        }
        let rows_before = self.counts.rows;
        self.counts.add(&std::mem::take(&mut outcome.counts));
        if let Some(stop) = outcome.stop.take() {
            return Err(ScanError { line: Some(*line + stop.line.unwrap_or(0)), midway: true, ..stop });
        }
        for note in self.sought.see(&plan.request, rows_before..self.counts.rows, &outcome.first_with) {
            self.listener.note(&plan.file, note);
        }
        *line += outcome.lines;
        self.listener.progress(self.counts.rows);
        Ok(())
    }
}
