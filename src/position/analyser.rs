//! Takes a batch through the kernels, a chunk at a time.

use std::ops::Range;

use crate::lanes::Backend;
use crate::lanes::arithmetic::Row;
use crate::position::answers::Answers;
use crate::position::batch::Batch;
use crate::position::chunk::{CHUNK, Chunk};
use crate::position::count::Count;
use crate::position::error::PositionError;
use crate::position::fen::{self, Staged};
use crate::position::mates::Search;
use crate::position::replay::{Played, Replay};

/// How castling rights read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Rules {
    /// Chess960 where the rights are file letters, else standard; an error where that decides a move
    #[default]
    Auto,
    /// Only a king on its e-file square castles, with a rook in the corner, written e1g1
    Standard,
    /// K and Q mean the outermost rook, and castling is the king taking its rook, written e1h1
    Chess960,
}

/// What an [`Analyser`] does. The default has the best backend, and finds mates.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The instruction set.
    pub backend: Backend,
    /// How castling rights read.
    pub rules: Rules,
    /// Whether to find mates in one, which takes about as long as all the rest.
    pub mates: bool,
    /// Whether [`Answers::played_fen`] will be called even though `mates` is off.
    pub fens: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { backend: Backend::default(), rules: Rules::Auto, mates: true, fens: false }
    }
}

/// Answers batches on the calling thread, and keeps its memory from one to the next.
/// A few thousand rows to a batch are fastest.
#[derive(Default)]
pub struct Analyser {
    options: Options,
    staged: Box<Staged>,
    chunk: Box<Chunk>,
    search: Search,
    answers: Answers,
}

impl Analyser {
    /// An analyser with other options than the default.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            answers: Answers { backend: options.backend, ..Answers::default() },
            ..Self::default()
        }
    }

    /// The rows whose text is not a FEN, in order. Nothing else is looked at.
    pub fn syntax_errors(&mut self, batch: &Batch) -> &[(usize, PositionError)] {
        let Self { options: Options { backend, rules, .. }, staged, chunk, answers, .. } = self;
        answers.clear();
        for rows in chunks(batch) {
            backend.run(fen::Read { batch, rows, rules: *rules, staged, chunk, answers });
        }
        &answers.errors
    }

    /// Answers every row of `batch`.
    pub fn analyse(&mut self, batch: &Batch) -> &Answers {
        let Self { options: Options { backend, rules, mates, fens }, staged, chunk, search, answers } = self;
        assert!(batch.len() < u32::MAX as usize, "a batch holds fewer than 2^32 rows");
        answers.clear();
        if (*mates || *fens) && answers.positions.len() < batch.len() {
            answers.positions.resize(batch.len().next_multiple_of(8), Row::default());
        }

        for rows in chunks(batch) {
            backend.run(fen::Read { batch, rows: rows.clone(), rules: *rules, staged, chunk, answers });
            if rows.start < batch.moves.len()
                || answers.unusual.last().is_some_and(|last| last.row >= rows.start)
            {
                answers.played.resize(batch.len(), Played::default());
                backend.run(Replay { batch, rows: rows.clone(), chunk, answers });
            }
            if *mates {
                backend.run(Count::<true> { rows, chunk, keep: true, search, answers });
                search.sieve(*backend, &answers.positions);
            } else {
                backend.run(Count::<false> { rows, chunk, keep: *fens, search, answers });
            }
        }
        answers.errors.sort_by_key(|error| error.0);
        if *mates {
            search.finish(*backend, answers);
        }
        answers
    }
}

fn chunks(batch: &Batch) -> impl Iterator<Item = Range<usize>> {
    (0..batch.len()).step_by(CHUNK).map(|first| first..batch.len().min(first + CHUNK))
}
