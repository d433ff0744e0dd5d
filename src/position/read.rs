//! The first stage: some rows of a batch into a chunk.

use std::ops::Range;

use super::answers::Answers;
use super::batch::{Batch, Start};
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, first_lanes};
use crate::lanes::bytes::padded;
use crate::notation::fen::find::START;
use crate::notation::fen::lanes::Staged;
use crate::notation::fen::{reading, text};
use crate::rules::boards::Boards;
use crate::rules::castling::Rules;
use crate::rules::chunk::{Chunk, Marks, PerPosition, vectors};

pub struct Read<'a> {
    pub batch: &'a Batch<'a>,
    pub rows: Range<usize>,
    pub rules: Rules,
    pub staged: &'a mut Staged,
    pub chunk: &'a mut Chunk,
    pub answers: &'a mut Answers,
}

impl Kernel for Read<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(mut self) {
        if self.rows.clone().all(|row| self.batch.start(row) == Start { usual: true, chess960: false }) {
            return self.all_from_the_start();
        }
        let (count, text, fens) =
            (self.rows.len(), &*self.batch.fens.text, &self.batch.fens.ranges[self.rows.clone()]);
        self.staged.stage::<L>(text, fens);
        let (mut lengths, mut again, mut with_more) =
            (PerPosition::default(), Marks::default(), Marks::default());
        for at in vectors::<L>(count) {
            let (parsed, lanes) = (self.staged.parse::<L>(at), first_lanes::<L>(count - at));
            self.chunk.store(at, &parsed.setup.boards(self.rules));
            lengths.store(at, parsed.length);
            again.add(at, parsed.refused.set_lanes() & lanes);
            with_more.add(at, parsed.has_more.set_lanes() & parsed.refused.zero_lanes() & lanes);
        }
        self.answers.field_lengths.extend(lengths.0[..count].iter().map(|&length| length as u8));

        let mut spare = [0; 64];
        for at in with_more.iter() {
            // Past the counters, only `moves` and a count of checks change the position.
            let after = padded(text, fens[at].start + lengths.0[at] as usize, &mut spare);
            let counters = L::find(after, [(b'0', b'9'), (b' ', b' ')]).trailing_ones() as usize;
            again.add(at, matches!(after.get(counters), None | Some(b'm' | b'+' | 0xc2)).into());
        }
        self.batch.other_starts(self.rows.clone()).for_each(|(row, _)| again.add(row - self.rows.start, 1));
        self.read_again(again);
    }
}

impl Read<'_> {
    /// Most games have no FEN to read.
    #[inline(never)]
    fn all_from_the_start(&mut self) {
        let usual = usual_start(self.rules);
        (0..self.rows.len()).for_each(|at| self.chunk.store(at, &usual));
        self.answers.field_lengths.resize(self.rows.end, 0);
    }

    #[inline(never)]
    fn read_again(&mut self, marked: Marks) {
        let mut usual: Option<Boards<u64>> = None;
        for at in marked.iter() {
            let row = self.rows.start + at;
            let start = self.batch.start(row);
            self.answers.field_lengths[row] = 0;
            if start.usual && !start.chess960 {
                self.chunk.store(at, usual.get_or_insert_with(|| usual_start(self.rules)));
                continue;
            }
            let (setup, placing) = reading::read(self.batch.text(row));
            if placing.found.is_some() || placing.moves.is_some() {
                self.answers.placings.push((row, placing));
            }
            match setup {
                Ok(setup) => self
                    .chunk
                    .store(at, &setup.boards(if start.chess960 { Rules::Chess960 } else { self.rules })),
                Err(error) => {
                    self.chunk.refuse(at);
                    self.answers.errors.push((row, error));
                }
            }
        }
    }
}

fn usual_start(rules: Rules) -> Boards<u64> {
    text::parse(START.as_bytes()).unwrap_or_default().boards(rules)
}
