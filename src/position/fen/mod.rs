//! Forsyth-Edwards Notation.
//!
//! Nearly every FEN is read in [`lanes`]. One that is spelt oddly, or wrongly, is read again in
//! [`text`], which knows every spelling and says what is wrong. Both give a [`Setup`].
//! Text that does not start with a FEN is searched for one by [`mod@find`].

pub mod find;
mod lanes;
mod setup;
pub mod text;
pub mod write;

use std::ops::Range;

use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, each_bit, first_lanes};
use crate::lanes::bytes::padded;
use crate::position::analyser::Rules;
use crate::position::answers::{Answers, Unusual};
use crate::position::batch::Batch;
use crate::position::chunk::{CHUNK, Chunk, vectors};
use crate::position::error::PositionError;
use find::Found;
pub(super) use lanes::Staged;
use setup::Setup;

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
        let (mut lengths, mut refused, mut with_more) = ([0; CHUNK], [0; CHUNK / 64], [0; CHUNK / 64]);
        for at in vectors::<L>(count) {
            let (parsed, lanes) = (self.staged.parse::<L>(at), first_lanes::<L>(count - at));
            self.chunk.store(at, &parsed.setup.boards(self.rules));
            parsed.length.store(&mut lengths[at..]);
            refused[at / 64] |= (parsed.refused.set_lanes() & lanes) << (at % 64);
            with_more[at / 64] |= (parsed.has_more.set_lanes() & lanes) << (at % 64);
        }
        self.answers.field_lengths.extend(lengths[..count].iter().map(|&length| length as u8));
        for (word, (mut again, more)) in refused.into_iter().zip(with_more).enumerate() {
            for bit in each_bit(more & !again) {
                let (at, mut spare) = (64 * word + bit, [0; 64]);
                let fields = self.batch.fens[self.rows.start + at].start + lengths[at] as usize;
                // Past the counters, only `moves` and a count of checks change the position.
                let after = padded(&self.batch.text, fields, &mut spare);
                let counters = L::find(after, [(b'0', b'9'), (b' ', b' ')]).trailing_ones() as usize;
                again |= u64::from(matches!(after.get(counters), None | Some(b'm' | b'+' | 0xc2))) << bit;
            }
            for bit in each_bit(again) {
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
        let Reading { setup, found, moves } = read(self.batch.text(row));
        if found.is_some() || moves.is_some() {
            self.answers.unusual.push(Unusual { row, found, moves });
        }
        match setup {
            Ok(setup) => self.chunk.store(at, &setup.boards(self.rules)),
            Err(error) => {
                self.chunk.refuse(at);
                self.answers.errors.push((row, error));
            }
        }
    }
}

/// What the thorough readers make of a text.
struct Reading {
    setup: Result<Setup<u64>, PositionError>,
    /// The position, unless the text starts with it as a FEN.
    found: Option<Found>,
    /// Where the moves lie that follow it.
    moves: Option<Range<usize>>,
}

fn read(text: &[u8]) -> Reading {
    let (setup, found) = match text::parse(text) {
        Ok(setup) => (Ok(setup), None),
        Err(error) => match find::find(text) {
            Ok(Some(found)) => (text::parse(&found.fen), Some(found)),
            Ok(None) => (Err(error), None),
            Err(error) => (Err(error), None),
        },
    };
    let end = found.as_ref().map_or_else(|| text::position_in(text).end, |found| found.written.end);
    match setup.and_then(|setup| Ok((setup, text::moves_after(text, end)?))) {
        Ok((setup, moves)) => Reading { setup: Ok(setup), found, moves },
        Err(error) => Reading { setup: Err(error), found, moves: None },
    }
}
