//! Forsyth-Edwards Notation.
//!
//! Nearly every FEN is read in [`lanes`]. One that is spelt oddly, or wrongly, is read again in
//! [`text`], which knows every spelling and says what is wrong. Both give a [`Setup`](setup::Setup).

mod lanes;
mod setup;
pub mod text;
pub mod write;

use std::ops::Range;

use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, each_bit, first_lanes};
use crate::position::analyser::Rules;
use crate::position::answers::Answers;
use crate::position::batch::Batch;
use crate::position::chunk::{CHUNK, Chunk, vectors};
pub(super) use lanes::Staged;

/// Reads some rows of a batch into a chunk.
pub(super) struct Read<'a> {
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
        let count = self.rows.len();
        self.staged.stage::<L>(&self.batch.text, &self.batch.fens[self.rows.clone()]);
        let (mut lengths, mut refused) = ([0; CHUNK], [0; CHUNK / 64]);
        for at in vectors::<L>(count) {
            let (setup, length, flaws) = self.staged.parse::<L>(at);
            self.chunk.store(at, &setup.boards(self.rules));
            length.store(&mut lengths[at..]);
            refused[at / 64] |= (flaws.set_lanes() & first_lanes::<L>(count - at)) << (at % 64);
        }
        self.answers.field_lengths.extend(lengths[..count].iter().map(|&length| length as u8));
        for (word, bits) in refused.into_iter().enumerate() {
            for bit in each_bit(bits) {
                self.read_again(64 * word + bit);
            }
        }
    }
}

impl Read<'_> {
    #[inline(never)]
    fn read_again(&mut self, at: usize) {
        let row = self.rows.start + at;
        self.answers.field_lengths[row] = 0;
        match text::parse(self.batch.text(row)) {
            Ok(setup) => self.chunk.store(at, &setup.boards(self.rules)),
            Err(error) => {
                self.chunk.refuse(at);
                self.answers.errors.push((row, error));
            }
        }
    }
}
