//! One thread's work on one block.

use super::error::{ErrorKind, ScanError};
use super::kind::Kind;
use super::plan::{Plan, Writing};
use super::read::{Piece, Reader};
use super::syntax::lines;
use super::write::Answered;
use super::write::text::Text;
use crate::io::ordered::Load;
use crate::position::{Analyser, PositionError};

/// How many invalid rows of a run are described.
pub const MOST_DESCRIBED: usize = 5;

/// What a block comes to. Its lines count from 0.
#[derive(Default)]
pub struct Outcome {
    pub text: Text,
    pub lines: u64,
    pub counts: Counts,
    /// The line and the cause of the first few invalid rows.
    pub described: Vec<(u64, String)>,
    /// For each of the request's slots, the first row that has it.
    pub first_with: Vec<Option<usize>>,
    /// What ends the run after `text`.
    pub stop: Option<ScanError>,
}

impl Load for Result<Piece<'_>, ScanError> {
    fn is_large(&self) -> bool {
        self.as_ref().is_ok_and(|piece| piece.block.len() > 512 << 10)
    }
}

impl Load for Outcome {
    fn is_large(&self) -> bool {
        self.text.capacity() > 1 << 20
    }
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub rows: u64,
    pub invalid: u64,
    /// For a summary, the selected rows of each [`Kind`].
    pub kinds: [u64; 8],
}

impl Counts {
    pub fn add(&mut self, other: &Self) {
        self.rows += other.rows;
        self.invalid += other.invalid;
        self.kinds.iter_mut().zip(other.kinds).for_each(|(count, more)| *count += more);
    }

    pub fn of(&self, kind: Kind) -> u64 {
        self.kinds[kind as usize]
    }
}

pub struct Worker<'a> {
    plan: &'a Plan,
    reader: Reader<'a>,
    analyser: Analyser,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, reader: Reader::new(&plan.request), analyser: Analyser::new(plan.options) }
    }

    /// Fills an `outcome` that has been cleared.
    pub fn scan(&mut self, block: &[u8], first_line: u64, outcome: &mut Outcome) {
        let Self { plan, reader, analyser } = self;
        let rows = reader.read(block);
        let stop = rows.stop.take();
        let (rows, batch) = (&*rows, &*rows.batch(block));
        let answers = analyser.analyse(batch);
        let ambiguous = answers.errors().iter().position(|error| error.1 == PositionError::AmbiguousCastling);
        let invalid = &answers.errors()[..ambiguous.unwrap_or(answers.errors().len())];
        let count = ambiguous.map_or(batch.len(), |index| answers.errors()[index].0);
        let stop = ambiguous.map(|_| (rows.places[count].start, ErrorKind::AmbiguousCastling)).or(stop);

        let answered = Answered { plan, block, rows, batch, answers, count, first_line };
        answered.write(&mut outcome.text);
        let line_at = |offset: usize| lines::count(&block[..offset]);
        let causes = invalid
            .iter()
            .filter_map(|&(row, _)| Some((line_at(rows.places[row].start), answered.cause(row)?)));
        outcome.described.extend(causes.take(MOST_DESCRIBED));
        let kinds = if plan.writing == Writing::Nothing { count_kinds(&answered) } else { [0; 8] };
        outcome.counts = Counts { rows: count as u64, invalid: invalid.len() as u64, kinds };
        outcome.lines = rows.lines;
        outcome.first_with.clone_from(&rows.first_with);
        outcome.stop = stop.map(|(offset, kind)| kind.on_line(line_at(offset)));
    }
}

fn count_kinds(answered: &Answered) -> [u64; 8] {
    let mut by_set = [0; 256];
    for kinds in (0..answered.count).filter_map(|row| answered.selected(row)) {
        by_set[usize::from(kinds.0)] += 1;
    }
    std::array::from_fn(|kind| (0..256).filter(|set| set >> kind & 1 == 1).map(|set| by_set[set]).sum())
}
