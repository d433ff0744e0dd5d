//! Columns of answers.

use std::borrow::Cow;
use std::ops::Range;

use super::batch::Batch;
use crate::lanes::Backend;
use crate::lanes::arithmetic::Row;
use crate::notation::fen::reading::Placing;
use crate::notation::fen::text;
use crate::notation::movetext::tokens::Tokens;
use crate::notation::san;
use crate::rules::boards::Boards;
use crate::rules::castling::Rules;
use crate::rules::chess_move::Move;
use crate::rules::error::PositionError;
use crate::rules::position::{Counters, Position};
use crate::rules::status::Status;
use crate::search::lists::Lists;

/// How a position was reached.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Played {
    /// The batch's row.
    pub row: u32,
    pub plies: u32,
    /// The ply of the last capture or pawn move, or 0 if there was none.
    pub clock_reset: u32,
    /// Where the last move starts in the row's moves, and where the next that is played does.
    pub last_move: [u32; 2],
    /// The move played from here.
    pub next: Option<Move>,
}

/// The answers to a [`Batch`]: one for each of its rows, or for each of their plies. A method that
/// takes a `row` means one of these, and panics if there is no such answer.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    pub(super) options: (Backend, Rules),
    pub(super) statuses: Vec<Status>,
    pub(super) legal_moves: Vec<u16>,
    /// In the order of their rows.
    pub(super) errors: Vec<(usize, PositionError)>,
    /// With no lists at all if not asked for.
    pub(crate) mates: Lists<Move>,
    /// Each position, if asked for. Those past the last answer are stale.
    pub(crate) positions: Vec<Row>,
    /// Up to the last answer that may have moves.
    pub(super) played: Vec<Played>,
    /// For each row of the batch, how long its first four fields are, or 0 where that takes a closer look.
    pub(super) field_lengths: Vec<u8>,
    /// The rows of the batch that do not have the default, in order.
    pub(super) placings: Vec<(usize, Placing)>,
}

impl Answers {
    /// Each row's status.
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    /// Each row's number of legal moves, in which each promotion piece counts. 0 when invalid.
    pub fn legal_moves(&self) -> &[u16] {
        &self.legal_moves
    }

    /// Each invalid row with its error, in order.
    pub fn errors(&self) -> &[(usize, PositionError)] {
        &self.errors
    }

    /// Why a row is invalid, if it is.
    pub fn error(&self, row: usize) -> Option<PositionError> {
        let found = self.errors.binary_search_by_key(&row, |error| error.0);
        found.ok().map(|index| self.errors[index].1)
    }

    /// A row's mating moves, sorted by their UCI text.
    ///
    /// # Panics
    ///
    /// If [`Options::mates`](super::Options::mates) was off.
    #[inline]
    pub fn mates(&self, row: usize) -> &[Move] {
        assert!(!self.mates.starts.is_empty(), "mates were not asked for");
        self.mates.get(row)
    }

    /// The same moves as [`mates`](Self::mates), in standard algebraic notation.
    ///
    /// ```
    /// # use matelane::position::{Analyser, Batch};
    /// let mut batch = Batch::default();
    /// batch.push("6bb/5Ppk/7p/7K/8/8/8/8 w");
    /// assert!(Analyser::default().analyse(&batch).mates_in_san(0).eq(["f8=N#"]));
    /// ```
    pub fn mates_in_san(&self, row: usize) -> impl Iterator<Item = String> {
        let moves: Vec<_> = self.mates(row).iter().map(|&mate| (row as u32, mate)).collect();
        san::spell_all(self.options.0, &self.positions, &moves).into_iter().map(|text| text.to_string())
    }

    /// The row of the batch that an answer is for, and how many of its moves had been played.
    #[inline]
    pub fn row_and_ply(&self, row: usize) -> (usize, u32) {
        self.played.get(row).map_or((row, 0), |played| (played.row as usize, played.plies))
    }

    /// The move that was played from a position, if [each ply](super::Analyser::analyse_each_ply) was answered.
    #[inline]
    pub fn next_move(&self, row: usize) -> Option<Move> {
        self.played.get(row)?.next
    }

    /// The position after a row's moves. `None` when invalid. Its counters come from the `batch` analysed.
    ///
    /// # Panics
    ///
    /// If [`Options::mates`](super::Options::mates) and [`Options::fens`](super::Options::fens)
    /// were both off.
    pub fn position(&self, batch: &Batch, row: usize) -> Option<Position> {
        let counters = || self.counters(row, self.first_counters(batch, self.row_and_ply(row).0));
        (self.statuses[row] != Status::Invalid).then(|| Position::new(&self.boards(row), counters()))
    }

    /// That [position](Self::position) as a FEN, with all six fields, and an en passant square only
    /// where the capture is legal.
    pub fn played_fen(&self, batch: &Batch, row: usize) -> Option<String> {
        self.position(batch, row).map(|position| position.to_string())
    }

    /// A row's first position alone: as written if that is a FEN, and otherwise spelt as one. Where
    /// `moves` follow it in its text, the position that they reach.
    pub fn fen<'a>(&'a self, batch: &'a Batch, row: usize) -> Cow<'a, [u8]> {
        let (source, valid) = (self.row_and_ply(row).0, self.statuses[row] != Status::Invalid);
        let (text, placing) = (batch.text(source), self.placing(source));
        let reached = placing.filter(|placing| valid && placing.moves.is_some()).and_then(|_| {
            match batch.moves(source) {
                [] if !self.positions.is_empty() => self.position(batch, row),
                _ => Position::from_text(text, self.options.1).ok(),
            }
        });
        match (reached, placing) {
            (Some(position), _) => position.to_string().into_bytes().into(),
            (_, Some(Placing { found: Some(found), moves: None })) => found.fen.as_slice().into(),
            _ => text[self.fen_range(batch, row)].into(),
        }
    }

    /// The same with few branches, if the row's text starts with a FEN that is spelt plainly.
    #[inline(always)]
    pub(crate) fn plain_fen<'a>(&self, batch: &'a Batch, row: usize) -> Option<&'a [u8]> {
        let source = self.row_and_ply(row).0;
        let fields = Some(usize::from(self.field_lengths[source])).filter(|&fields| fields > 0)?;
        let text = &batch.fens.text[batch.fens.ranges[source].clone()];
        text::plain_length(text, fields).map(|length| &text[..length])
    }

    /// Where a row's position is written in its [text](Batch::text), with its counters and its
    /// `moves`, and without what follows.
    ///
    /// ```
    /// # use matelane::position::{Analyser, Batch};
    /// let mut batch = Batch::default();
    /// batch.push("7k/8/8/8/8/8/8/K7 w - - 0 1 [0.5]");
    /// assert_eq!(Analyser::default().analyse(&batch).fen_range(&batch, 0), 0..27);
    /// ```
    pub fn fen_range(&self, batch: &Batch, row: usize) -> Range<usize> {
        let source = self.row_and_ply(row).0;
        match self.field_lengths[source] {
            0 => self.placing(source).unwrap_or(&Placing::default()).range(batch.text(source)),
            fields => text::extent(batch.text(source), fields.into()),
        }
    }

    /// The word of the move that makes a row invalid, if one does.
    pub fn bad_move<'a>(&self, batch: &'a Batch, row: usize) -> Option<&'a [u8]> {
        use PositionError::{AmbiguousMove, IllegalMove, MoveSyntax};
        let (MoveSyntax(number) | IllegalMove(number) | AmbiguousMove(number)) = self.error(row)? else {
            return None;
        };
        let source = self.row_and_ply(row).0;
        let own = self
            .placing(source)
            .and_then(|placing| placing.moves.clone())
            .map(|moves| &batch.text(source)[moves]);
        let words = |text: &'a [u8]| Tokens::new(text).moves().map(move |(_, word)| &text[word]);
        own.into_iter().chain([batch.moves(source)]).flat_map(words).nth(number as usize - 1)
    }

    /// A text, and where it has the move that led to a position, with all up to the next that is played.
    #[inline]
    pub(crate) fn last_move_text<'a>(
        &self,
        batch: &'a Batch,
        row: usize,
    ) -> Option<(&'a [u8], Range<usize>)> {
        let &Played { row, last_move: [start, end], .. } = self.played.get(row)?;
        let first = batch.moves.ranges.get(row as usize)?.start;
        (start < end).then(|| (&*batch.moves.text, first + start as usize..first + end as usize))
    }

    #[inline]
    pub(crate) fn boards(&self, row: usize) -> Boards<u64> {
        Boards::of(self.positions.get(row).expect("neither mates nor FENs were asked for"))
    }

    /// The counters of a row of the batch, before its moves.
    #[inline]
    pub(crate) fn first_counters(&self, batch: &Batch, source: usize) -> Counters {
        match self.field_lengths[source] {
            0 => self.placing(source).unwrap_or(&Placing::default()).counters(batch.text(source)),
            fields => text::counters(batch.text(source), fields.into()),
        }
    }

    /// An answer's counters, from its row's [`first`](Self::first_counters).
    #[inline]
    pub(crate) fn counters(&self, row: usize, first: Counters) -> Counters {
        let played = self.played.get(row).copied().unwrap_or_default();
        first.after(played.plies, played.clock_reset, self.boards(row).turn())
    }

    #[inline]
    pub(super) fn placing(&self, source: usize) -> Option<&Placing> {
        let found = self.placings.binary_search_by_key(&source, |placing| placing.0);
        found.ok().map(|index| &self.placings[index].1)
    }

    /// Gives the first so many `rows` their entries in `played`.
    pub(super) fn pad_played(&mut self, rows: usize) {
        let missing = self.played.len() as u32..rows as u32;
        self.played.extend(missing.map(|row| Played { row, ..Played::default() }));
    }

    /// Empties the columns that are filled by adding to them.
    pub(super) fn clear(&mut self) {
        self.statuses.clear();
        self.legal_moves.clear();
        self.field_lengths.clear();
        self.errors.clear();
        self.played.clear();
        self.placings.clear();
    }
}
