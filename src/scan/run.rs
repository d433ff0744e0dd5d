//! A run over one file after another.

use std::io::Write;
use std::sync::Mutex;

use super::error::{Blame, ScanError};
use super::job::{Job, Report};
use super::layout::{Layout, Shape};
use super::plan::{Plan, Reading, Writing};
use super::read::lines::{self, holds_row};
use super::read::records::Records;
use super::worker::{Counts, MOST_DESCRIBED, Outcome, Worker};
use super::write::cell;
use super::write::field::Field;
use crate::io::blocks::{BLOCK, Blocks};
use crate::io::input::Input;
use crate::io::ordered::Ordered;
use crate::io::text::{UTF8_MARK, printable};

/// One thread reads a stream, and keeps no more than these busy.
const MOST_THREADS_ON_A_STREAM: usize = 12;

/// More lines than this above the first row are not likely to be a title.
const LONGEST_TITLE: usize = 5;

/// Hears what a run has to tell besides its output.
pub trait Listener: Sync {
    fn invalid_row(&self, file: &str, line: u64, cause: &str);
    fn note(&self, file: &str, note: &str);
    /// So many rows are done in all, and this `fraction` of the file if its size is known.
    fn progress(&self, rows: u64, fraction: Option<f64>);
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
    pub fn check(&mut self, file: &str, input: &mut Input) -> Result<(), ScanError> {
        self.open(file, input).map(drop)
    }

    pub fn scan(&mut self, file: &str, input: &mut Input) -> Result<(), ScanError> {
        let (mut blocks, layout, plan) = self.open(file, input)?;
        let (marked, mut spare) = (blocks.marked, Vec::new());
        let above = blocks.take(layout.start, &mut spare);
        self.advise(&layout, above, file);
        let top = self.top(&layout, &plan, above, marked);
        self.write(&top, true)?;
        self.scan_rows(blocks, &plan, lines::count(above) + 1)
    }

    /// Writes the header, if only empty files have come.
    pub fn finish(&mut self) -> Result<(), ScanError> {
        let plan = Plan::new(self.job, &Layout { shape: Shape::Empty, start: 0 }, "")?;
        if self.begun || plan.writing != Writing::Fields {
            return Ok(());
        }
        self.write(&header(&plan.names), true)
    }

    fn open<'i>(
        &mut self,
        file: &str,
        input: &'i mut Input,
    ) -> Result<(Blocks<'i>, Layout, Plan), ScanError> {
        let mut blocks = Blocks::new(input).map_err(ScanError::reading)?;
        let layout = Layout::of(&mut blocks)?;
        let plan = Plan::new(self.job, &layout, file)?;
        if let (Report::Answers | Report::Rows, Some(kind)) = (&self.job.report, layout.shape.signature()) {
            let (first, first_kind) = self.first.get_or_insert_with(|| (file.to_owned(), kind.clone()));
            if *first_kind != kind {
                return Err(ScanError::new(
                    Blame::Usage,
                    format!("its layout or header differs from that of {first}"),
                )
                .help("such files can share a run under --fields or --summary"));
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

    /// What the output gets in place of the text `above` a file's rows.
    fn top(&mut self, layout: &Layout, plan: &Plan, above: &[u8], marked: bool) -> Vec<u8> {
        let is_first = !self.begun && !matches!(layout.shape, Shape::Empty);
        self.begun |= is_first;
        let table = if let Shape::Table(table) = &layout.shape { Some(table) } else { None };
        let own_header = table.and_then(|table| table.header.clone());
        match plan.writing {
            Writing::Fields if is_first => header(&plan.names),
            Writing::Fields | Writing::Nothing => Vec::new(),
            // Without its mark, Excel would misread the text that comes back.
            _ if is_first => {
                let (before, after) = above.split_at(own_header.as_ref().map_or(0, |header| header.end));
                let delimiter = own_header.and(table).map(|table| char::from(table.delimiter));
                let added: String = delimiter
                    .iter()
                    .flat_map(|delimiter| plan.names.iter().map(move |name| format!("{delimiter}{name}")))
                    .collect();
                [if marked { UTF8_MARK } else { &[] }, before, added.as_bytes(), after].concat()
            }
            // A later file's title and header would stand among the rows.
            _ => lines::each(above)
                .filter(|line| !holds_row(&above[line.clone()]) && Some(line) != own_header.as_ref())
                .flat_map(|line| above[line.start..lines::next(above, line.end)].to_vec())
                .collect(),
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
        let (file, mut line) = (blocks.file, first_line);
        let records = if let Reading::Table { delimiter, .. } = plan.reading {
            Some(Records::new(delimiter))
        } else {
            None
        };
        let numbered = plan.fields.contains(&Field::Line);
        let dealer = Mutex::new(Dealer {
            blocks,
            records,
            dealt: 0,
            line: numbered.then_some(first_line),
            failed: false,
        });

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
            self.listener.progress(self.counts.rows, file.map(|file| file.fraction_read()));
            Ok(())
        };
        Ordered::run(threads, deliver, |ordered| {
            let (mut worker, mut spare, mut next) = (Worker::new(plan), Vec::new(), Some(Outcome::default()));
            while let Some(mut outcome) = next {
                let Some((index, first_line, block)) =
                    dealer.lock().expect("no worker panics").deal(&mut spare)
                else {
                    break;
                };
                match block {
                    Ok(block) => worker.scan(block, first_line, &mut outcome),
                    Err(error) => outcome.stop = Some(error),
                }
                next = ordered.hand_in(index, outcome);
            }
        })
    }
}

fn header(names: &[String]) -> Vec<u8> {
    let mut text = Vec::new();
    for (name, left) in names.iter().zip((0..names.len()).rev()) {
        cell::write(name.as_bytes(), b',', &mut text);
        text.push(if left > 0 { b',' } else { b'\n' });
    }
    text
}

/// Hands out a file's blocks to the threads.
struct Dealer<'a> {
    blocks: Blocks<'a>,
    /// For a table, whose rows may span lines.
    records: Option<Records>,
    dealt: usize,
    /// The next block's first line. Counting here holds up the other threads, so it is done only on request.
    line: Option<u64>,
    failed: bool,
}

impl<'a> Dealer<'a> {
    /// The next block's index, first line and text.
    fn deal<'b>(&mut self, spare: &'b mut Vec<u8>) -> Option<(usize, u64, Result<&'b [u8], ScanError>)>
    where
        'a: 'b,
    {
        if self.failed {
            return None;
        }
        let whole_rows = |text: &[u8]| {
            self.records.as_mut().map_or_else(|| lines::whole(text), |records| records.whole(text))
        };
        let block = match self.blocks.measure(whole_rows) {
            Ok(0) => return None,
            Ok(length) => Ok(self.blocks.take(length, spare)),
            Err(error) => Err(error.into()),
        };
        let first_line = self.line.unwrap_or(0);
        self.line = self.line.map(|line| line + block.as_ref().map_or(0, |block| lines::count(block)));
        self.failed = block.is_err();
        self.dealt += 1;
        Some((self.dealt - 1, first_line, block))
    }
}
