//! All that is known of a batch, for the catalogue to fill its columns from.
//!
//! Each stage runs when a field first asks for it, on the rows that are still selected. Those only
//! ever get fewer, so a cheap test spares the rows that it drops every later stage.

mod comments;
mod fill;
mod moves;
mod spell;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::iter::repeat_n;

use super::error::RunError;
use super::source::Source;
use super::vocabulary::Encoding;
use crate::io::text::printable;
use crate::lanes::Backend;
use crate::lanes::arithmetic::Row;
use crate::position::{Answers, Batch, Move, Status};
use crate::search::legal::legal_moves;
use crate::search::lists::{Lists, keep};
use crate::search::mates::Mate;
use crate::search::searcher::Searcher;
pub use comments::{Clocks, Evals};
pub use fill::Formula;
pub use moves::Verdict;

/// The parts of a query that change what a field means.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub backend: Backend,
    pub mate: Option<u8>,
    pub perft: Option<u8>,
    /// The input's column that holds each row's move.
    pub move_column: Option<usize>,
    /// Whether `fen` is the position answered, not the first.
    pub follows_moves: bool,
}

/// A `row` is one of the answers: a row of the batch, or a ply of one.
pub struct Facts<'a> {
    pub settings: Settings,
    pub encoding: Option<&'a Encoding>,
    pub batch: &'a Batch<'a>,
    pub answers: &'a Answers,
    pub source: &'a dyn Source,
    /// The source's row for each of the batch's, unless they are the same.
    pub kept: Option<&'a [u32]>,
    /// Those still selected, in order.
    pub rows: Vec<u32>,
    pub searcher: RefCell<&'a mut Searcher>,
    pub done: Stages,
}

/// Each holds a value for every row, which is right for those selected when it ran.
#[derive(Default)]
pub struct Stages {
    pub duplicates: Vec<bool>,
    /// What a field has met that ends the run.
    pub failure: Cell<Option<RunError>>,
    legal_moves: OnceCell<Lists<Move>>,
    mates: OnceCell<Vec<Mate>>,
    keys: OnceCell<Lists<Move>>,
    perft: OnceCell<Vec<u64>>,
    capture_gains: OnceCell<Vec<u8>>,
    own_moves: OnceCell<Vec<Option<moves::Judged>>>,
}

impl Facts<'_> {
    #[inline]
    pub fn status(&self, row: usize) -> Status {
        self.answers.statuses()[row]
    }

    #[inline]
    pub fn is_valid(&self, row: usize) -> bool {
        self.status(row) != Status::Invalid
    }

    /// The source's row that a row is, or is a ply of.
    #[inline]
    pub fn source_row(&self, row: usize) -> usize {
        let in_batch = self.answers.row_and_ply(row).0;
        self.kept.map_or(in_batch, |kept| kept[in_batch] as usize)
    }

    /// Why a row is invalid, if it is.
    pub fn cause(&self, row: usize) -> Option<String> {
        let error = self.answers.error(row)?;
        Some(match (self.source.broken(self.source_row(row)), self.answers.bad_move(self.batch, row)) {
            (Some((cause, _)), _) => cause.to_string(),
            (_, Some(word)) => format!("{error}: {}", printable(&word[..word.len().min(20)])),
            _ => error.to_string(),
        })
    }

    pub fn legal_moves(&self) -> &Lists<Move> {
        self.done.legal_moves.get_or_init(|| {
            // A list of nothings has its ends, and takes no memory.
            let Lists { starts, .. } = self.lists(|row| repeat_n((), self.answers.legal_moves()[row].into()));
            Lists { starts, items: legal_moves(self.settings.backend, &self.positions(|_| true).1) }
        })
    }

    pub fn mates(&self) -> &[Mate] {
        let most = self.settings.mate.unwrap_or(1);
        self.done
            .mates
            .get_or_init(|| self.search(|_| true, |searcher, positions| searcher.mates(positions, most)))
    }

    /// Each row's first moves of its shortest mate.
    pub fn keys(&self) -> &Lists<Move> {
        if self.settings.mate.is_none() {
            return &self.answers.mates;
        }
        self.done.keys.get_or_init(|| self.lists(|row| self.mates()[row].keys.iter().copied()))
    }

    pub fn perft(&self) -> &[u64] {
        let depth = self.settings.perft.unwrap_or(1);
        self.done
            .perft
            .get_or_init(|| self.search(|_| true, |searcher, positions| searcher.perft(positions, depth)))
    }

    pub fn capture_gains(&self) -> &[u8] {
        let search = |searcher: &mut Searcher, positions: &[Row]| searcher.capture_gains(positions, u8::MAX);
        self.done.capture_gains.get_or_init(|| self.search(|_| true, search))
    }

    /// For every row, what `work` finds if it is selected, valid and `wanted`, and else the default.
    pub fn search<T: Default + Clone>(
        &self,
        wanted: impl Fn(usize) -> bool,
        work: impl FnOnce(&mut Searcher, &[Row]) -> Vec<T>,
    ) -> Vec<T> {
        let (rows, positions) = self.positions(wanted);
        let found = work(&mut self.searcher.borrow_mut(), &positions);
        if found.len() == self.answers.statuses().len() {
            return found;
        }
        let mut all = vec![T::default(); self.answers.statuses().len()];
        rows.into_iter().zip(found).for_each(|(row, found)| all[row as usize] = found);
        all
    }

    /// The selected rows that are valid and `wanted`, with their positions.
    pub fn positions(&self, wanted: impl Fn(usize) -> bool) -> (Vec<u32>, Cow<'_, [Row]>) {
        let (mut rows, all) = (self.rows.clone(), &self.answers.positions[..self.answers.statuses().len()]);
        keep(&mut rows, |_, row| self.is_valid(row) & wanted(row));
        let positions = if rows.len() == all.len() {
            all.into()
        } else {
            rows.iter().map(|&row| all[row as usize]).collect()
        };
        (rows, positions)
    }
}
