//! Takes a batch through the stages, a chunk at a time.

use std::ops::Range;

use super::answers::Answers;
use super::batch::Batch;
use super::count::{Count, Place};
use super::read::Read;
use super::replay::{InPlay, Replay};
use crate::lanes::Backend;
use crate::lanes::arithmetic::Row;
use crate::notation::fen::lanes::Staged;
use crate::rules::castling::Rules;
use crate::rules::chunk::{CHUNK, Chunk};
use crate::rules::error::PositionError;
use crate::search::sieve::Sieve;

/// What an [`Analyser`] does. The default has the best backend, and finds mates.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The instruction set.
    pub backend: Backend,
    /// How castling rights read.
    pub rules: Rules,
    /// Whether to find mates in one, which takes about as long as all the rest.
    pub mates: bool,
    /// Whether [`Answers::played_fen`] or [`Answers::position`] will be called even though `mates` is off.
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
    lanes: Option<Box<InPlay>>,
    sieve: Sieve,
    answers: Answers,
}

impl Analyser {
    /// An analyser with other options than the default.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            answers: Answers { options: (options.backend, options.rules), ..Answers::default() },
            ..Self::default()
        }
    }

    /// The rows whose text is not a FEN, in order. Nothing else is looked at.
    pub fn syntax_errors(&mut self, batch: &Batch) -> &[(usize, PositionError)] {
        self.answers.clear();
        chunks(batch.len()).for_each(|rows| self.read(batch, rows));
        &self.answers.errors
    }

    /// Answers every row of `batch`, at the position after its moves.
    pub fn analyse(&mut self, batch: &Batch) -> &Answers {
        self.answers.clear();
        let place =
            if self.options.mates || self.options.fens { Place::ChunkAndAnswers } else { Place::Chunk };
        if place != Place::Chunk && self.answers.positions.len() < batch.len().next_multiple_of(8) {
            self.answers.positions.resize(batch.len().next_multiple_of(8), Row::default());
        }
        for rows in chunks(batch.len()) {
            self.read(batch, rows.clone());
            let has_own_moves = self.answers.placings.last().is_some_and(|&(row, _)| row >= rows.start);
            if rows.start < batch.moves.ranges.len() || batch.plies.is_some() || has_own_moves {
                self.answers.pad_played(rows.start);
                self.replay(batch, rows.clone(), false);
            }
            self.count(rows, place);
        }
        self.finish()
    }

    /// Answers every position along each row's moves, from the first to the last. After a bad move
    /// comes one invalid answer. [`Answers::row_and_ply`] says which is which.
    ///
    /// ```
    /// # use matelane::position::{Analyser, Batch};
    /// let mut batch = Batch::default();
    /// batch.push_with_moves("startpos", "1. f3 e5 2. g4 Nc6");
    /// let mut analyser = Analyser::default();
    /// let answers = analyser.analyse_each_ply(&batch);
    /// assert_eq!(answers.row_and_ply(3), (0, 3));
    /// assert!(answers.mates_in_san(3).eq(["Qh4#"]));
    /// assert_eq!(answers.next_move(3), Some("b8c6".parse()?));
    /// # Ok::<(), matelane::position::MoveError>(())
    /// ```
    pub fn analyse_each_ply(&mut self, batch: &Batch) -> &Answers {
        self.answers.clear();
        for rows in chunks(batch.len()) {
            self.read(batch, rows.clone());
            self.replay(batch, rows, true);
        }
        // A row's error belongs to its last answer.
        let Answers { errors, played, .. } = &mut self.answers;
        for (row, _) in errors {
            *row = played.partition_point(|played| played.row as usize <= *row) - 1;
        }
        chunks(played.len()).for_each(|rows| self.count(rows, Place::Answers));
        self.finish()
    }

    fn read(&mut self, batch: &Batch, rows: Range<usize>) {
        let Self { options: Options { backend, rules, .. }, staged, chunk, answers, .. } = self;
        backend.run(Read { batch, rows, rules: *rules, staged, chunk, answers });
    }

    fn replay(&mut self, batch: &Batch, rows: Range<usize>, each_ply: bool) {
        let Self { options, chunk, lanes, answers, .. } = self;
        options.backend.run(Replay {
            batch,
            rows,
            each_ply,
            chunk,
            lanes: lanes.get_or_insert_default(),
            answers,
        });
    }

    fn count(&mut self, rows: Range<usize>, place: Place) {
        let Self { options: Options { backend, mates, .. }, chunk, sieve, answers, .. } = self;
        if *mates {
            backend.run(Count::<true> { rows, chunk, place, frontier: &mut sieve.frontier, answers });
            sieve.sift(*backend, &answers.positions, CHUNK);
        } else {
            backend.run(Count::<false> { rows, chunk, place, frontier: &mut sieve.frontier, answers });
        }
    }

    fn finish(&mut self) -> &Answers {
        let Self { options, sieve, answers, .. } = self;
        answers.errors.sort_by_key(|error| error.0);
        if options.mates {
            sieve.sift(options.backend, &answers.positions, 1);
            answers.mates.group(answers.statuses.len(), &sieve.found);
            answers.mates.sort_each(&sieve.found);
            sieve.found.clear();
        }
        answers
    }
}

impl Clone for Analyser {
    /// One with the same options, and memory of its own.
    fn clone(&self) -> Self {
        Self::new(self.options)
    }
}

impl std::fmt::Debug for Analyser {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Analyser").field("options", &self.options).finish_non_exhaustive()
    }
}

fn chunks(count: usize) -> impl Iterator<Item = Range<usize>> {
    assert!(count < u32::MAX as usize, "a batch holds fewer than 2^32 positions");
    (0..count).step_by(CHUNK).map(move |first| first..count.min(first + CHUNK))
}
