//! A run over one file after another.

use std::io::{self, Write};
use std::sync::Arc;

use super::error::{ErrorKind, ScanError};
use super::files::Files;
use super::job::Job;
use super::late::Sought;
use super::layout::{self, Layout};
use super::note::{Listener, Note};
use super::read::Pieces;
use super::setup::{Setup, Writing, hints};
use super::syntax::lines;
use super::worker::{Counts, Outcome, Task, Worker};
use super::write::top;
use crate::fields::{Crew, Results, Seen};
use crate::io::blocks::Blocks;
use crate::io::input::Input;
use crate::io::ordered;
use crate::io::turns::Turns;

/// One thread reads a stream, and keeps no more than these busy.
const MOST_THREADS_ON_A_STREAM: usize = 8;

/// Where a run's answers go.
enum Output<'a> {
    Text(Box<dyn Write + Send + 'a>),
    Columns(Box<dyn FnMut(Results) -> io::Result<()> + Send + 'a>),
}

/// One job, on one input after another. They share its header, its counts and its duplicates.
pub struct Run<'a> {
    job: &'a Job,
    output: Output<'a>,
    listener: &'a dyn Listener,
    crew: Arc<Crew>,
    seen: Arc<Turns<Seen>>,
    /// The first file that had rows, and a description of its layout and header.
    first: Option<(String, String)>,
    /// Whether the output has its header.
    begun: bool,
    /// Whether the output so far ends in the middle of a line.
    unfinished: bool,
    /// Whether the file's last game was left out, and so the blank lines after it are.
    after_dropped_game: bool,
    sought: Sought,
    /// The notes on names that have been given, and whether that on cells has.
    told: Vec<Note>,
    told_of_numbers: bool,
    counts: Counts,
}

impl<'a> Run<'a> {
    /// A run that writes the job's [report](Job::report) to `output`.
    pub fn new(job: &'a Job, output: impl Write + Send + 'a, listener: &'a dyn Listener) -> Self {
        Self::with_output(job, Output::Text(Box::new(output)), listener)
    }

    /// A run that gives `take` typed columns in place of a report, a few thousand rows at a time
    /// and in order. An error from it ends the run.
    pub fn with_columns(
        job: &'a Job,
        take: impl FnMut(Results) -> io::Result<()> + Send + 'a,
        listener: &'a dyn Listener,
    ) -> Self {
        Self::with_output(job, Output::Columns(Box::new(take)), listener)
    }

    fn with_output(job: &'a Job, output: Output<'a>, listener: &'a dyn Listener) -> Self {
        Self {
            job,
            output,
            listener,
            crew: Arc::new(Crew::new(job.threads)),
            seen: Arc::default(),
            first: None,
            begun: false,
            unfinished: false,
            after_dropped_game: false,
            sought: Sought::default(),
            told: Vec::new(),
            told_of_numbers: false,
            counts: Counts { kinds: vec![0; job.report.kinds().len()], ..Counts::default() },
        }
    }

    /// Its threads. Another can watch a long search through this, or stop it.
    pub fn crew(&self) -> Arc<Crew> {
        Arc::clone(&self.crew)
    }

    /// Finds what would stop the run at the start of this file, and writes nothing.
    pub fn check(&mut self, file: &str, input: Input) -> Result<(), ScanError> {
        Files::of(input)
            .and_then(|mut files| self.check_each(file, &mut files))
            .map_err(|it| it.in_file(file))
    }

    /// Answers the rows of an `input`, which goes by the name `file` in fields and messages.
    pub fn scan(&mut self, file: &str, input: Input) -> Result<(), ScanError> {
        let scanned = Files::of(input).and_then(|mut files| {
            if let Files::Zip(_) = files {
                self.check_each(file, &mut files)?;
            }
            files.each(file, self.crew.threads(), |file, blocks| self.scan_text(file, blocks))
        });
        scanned.map_err(|error| error.in_file(file))
    }

    /// Writes the summary, or the header if only empty files have come. Fails if no row had a
    /// column that was asked for.
    pub fn finish(mut self) -> Result<Counts, ScanError> {
        if let Some(error) = self.sought.never_seen().filter(|_| self.counts.rows > 0) {
            return Err(error);
        }
        if let kinds @ [_, ..] = &self.job.report.kinds()[..] {
            let lines = kinds.iter().zip(&self.counts.kinds).map(|(kind, count)| format!("{kind},{count}\n"));
            self.write(format!("kind,count\n{}", String::from_iter(lines)).as_bytes(), true)?;
        } else if !self.begun {
            let setup = self.setup_for(&Layout::empty(0), "")?;
            self.write(&top::first(&Layout::empty(0), &setup, &[], false), setup.writing == Writing::Csv)?;
        }
        Ok(self.counts)
    }

    fn setup_for(&self, layout: &Layout, file: &str) -> Result<Setup, ErrorKind> {
        Setup::new(self.job, matches!(self.output, Output::Columns(_)), layout, file)
    }

    fn check_each(&mut self, file: &str, files: &mut Files) -> Result<(), ScanError> {
        files.each(file, 1, |file, mut blocks| self.setup(file, &mut blocks).map(drop))
    }

    fn setup(&mut self, file: &str, blocks: &mut Blocks) -> Result<(Layout, Setup), ScanError> {
        let layout = layout::detect(blocks, hints(self.job))?;
        let setup = self.setup_for(&layout, file)?;
        let follows_layout = self.job.query.fields.is_empty()
            && matches!(setup.writing, Writing::Csv | Writing::Added | Writing::Rows);
        if let Some(kind) = layout.signature().filter(|_| follows_layout) {
            let (first, first_kind) = self.first.get_or_insert_with(|| (file.to_owned(), kind.clone()));
            if *first_kind != kind {
                return Err(ErrorKind::LayoutsDiffer { first: first.clone() }.into());
            }
        }
        Ok((layout, setup))
    }

    fn scan_text(&mut self, file: &str, mut blocks: Blocks) -> Result<(), ScanError> {
        let (layout, setup) = self.setup(file, &mut blocks)?;
        let first_line = self.write_top(&layout, &setup, blocks.marked, &blocks.take(layout.start))?;
        self.sought.begin(&setup.request, &layout, file);
        self.after_dropped_game = false;
        drop(layout);
        self.scan_rows(blocks, &setup, first_line)
    }

    /// Deals with the text `above` the rows, and gives the number of the line after it.
    fn write_top(
        &mut self,
        layout: &Layout,
        setup: &Setup,
        marked: bool,
        above: &[u8],
    ) -> Result<u64, ScanError> {
        self.advise(layout, setup, above);
        let is_first = !self.begun && !layout.is_empty;
        self.begun |= is_first;
        let top = if is_first {
            top::first(layout, setup, above, marked)
        } else {
            top::later(layout, setup, above)
        };
        self.write(&top, true).map(|()| lines::number(above, above.len()))
    }

    fn advise(&mut self, layout: &Layout, setup: &Setup, above: &[u8]) {
        let tell = |note| self.listener.note(&setup.file, note);
        if let Some(first) = layout.title(above).next() {
            let (last, lines) = layout.title(above).zip(1..).last().unwrap_or((first.clone(), 1));
            let start = quoted_start(&above[first.clone()]);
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
        if setup.request.watches_for_positions {
            tell(Note::FromTheStart);
        }
        for note in &setup.notes {
            if !self.told.contains(note) {
                self.told.push(note.clone());
                tell(note.clone());
            }
        }
    }

    /// `starts_file` gives the last row of the file before its line end, if it had none.
    fn write(&mut self, text: &[u8], starts_file: bool) -> Result<(), ScanError> {
        let Output::Text(output) = &mut self.output else { return Ok(()) };
        if starts_file && std::mem::take(&mut self.unfinished) {
            output.write_all(b"\n").map_err(ErrorKind::Write)?;
        }
        self.unfinished = text.last().map_or(self.unfinished, |last| !matches!(last, b'\n' | b'\r'));
        Ok(output.write_all(text).map_err(ErrorKind::Write)?)
    }

    fn scan_rows(&mut self, blocks: Blocks, setup: &Setup, first_line: u64) -> Result<(), ScanError> {
        let (plan, crew, seen, rows_before) =
            (&setup.plan, self.crew(), Arc::clone(&self.seen), Turns::default());
        let block_size = (self.job.block_size / plan.weight()).max(1);
        let threads = crew.threads().min(match blocks.ahead() {
            (text, true) => (text.len() / 2).div_ceil(block_size.max(64)).max(1),
            _ => MOST_THREADS_ON_A_STREAM,
        });
        let [lines, numbers, duplicates] = ["line", "game", "is_duplicate"].map(|name| plan.uses(name));
        let tasks =
            Pieces::new(blocks, &setup.request, block_size, lines.then_some(first_line)).map(|piece| {
                Ok(Task {
                    piece: piece?,
                    rows_before: numbers.then(|| rows_before.next()),
                    seen: duplicates.then(|| seen.next()),
                })
            });
        let new_worker = || {
            let mut worker = Worker::new(setup, Arc::clone(&crew));
            move |task, outcome: &mut Outcome| match task {
                Ok(task) => worker.scan(task, outcome),
                Err(error) => outcome.stop = Some(error),
            }
        };
        let mut line = first_line;
        let deliver = |outcome: &mut Outcome| {
            // The other threads may be deep in searches that nobody will read.
            self.deliver(setup, &mut line, outcome).inspect_err(|_| crew.stop())
        };
        ordered::run(threads, tasks, new_worker, deliver)
    }

    /// Passes on and clears the `outcome` of the block that starts on this `line`.
    fn deliver(&mut self, setup: &Setup, line: &mut u64, outcome: &mut Outcome) -> Result<(), ScanError> {
        let (above, last_selected) = std::mem::take(&mut outcome.seam);
        self.write(&outcome.text.as_bytes()[if self.after_dropped_game { above } else { 0 }..], false)?;
        self.after_dropped_game = last_selected.map_or(self.after_dropped_game, |selected| !selected);
        outcome.text.truncate(0);
        if let (Output::Columns(take), Some(results)) = (&mut self.output, outcome.results.take()) {
            take(results).map_err(ErrorKind::Write)?;
        }
        let room = Results::MOST_CAUSES
            .saturating_sub(self.counts.invalid.min(Results::MOST_CAUSES as u64) as usize);
        for (offset, cause) in outcome.described.drain(..).take(room) {
            self.listener.invalid_row(&setup.file, *line + offset, &cause);
        }
        if let Some(cell) = outcome.not_a_number.take()
            && !std::mem::replace(&mut self.told_of_numbers, true)
        {
            self.listener.note(&setup.file, Note::NotANumber { cell: quoted_start(&cell) });
        }
        let rows_before = self.counts.rows;
        self.counts.add(&std::mem::take(&mut outcome.counts));
        if let Some(stop) = outcome.stop.take() {
            return Err(ScanError { line: Some(*line + stop.line.unwrap_or(0)), midway: true, ..stop });
        }
        for note in self.sought.see(&setup.request, rows_before..self.counts.rows, &outcome.first_with) {
            self.listener.note(&setup.file, note);
        }
        *line += outcome.lines;
        self.listener.progress(self.counts.rows);
        Ok(())
    }
}

/// As much of a user's `text` as a note quotes.
fn quoted_start(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(60)]).into_owned()
}
