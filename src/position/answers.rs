//! Columns of answers.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use crate::lanes::Backend;
use crate::lanes::arithmetic::Row;
use crate::position::batch::Batch;
use crate::position::boards::Boards;
use crate::position::error::PositionError;
use crate::position::fen;
use crate::position::notation::Move;
use crate::position::replay::Played;

/// Where the side to move stands. A draw by counter, repetition or material is `Normal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Not in check, with a legal move.
    Normal,
    /// In check, with a legal move.
    Check,
    /// Not in check, with no legal move.
    Stalemate,
    /// In check, with no legal move.
    Checkmate,
    /// The row has an [error](Answers::error).
    Invalid,
}

impl Status {
    /// The name in lower case, as the command prints it.
    pub const fn name(self) -> &'static str {
        ["normal", "check", "stalemate", "checkmate", "invalid"][self as usize]
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Every row's mates, for a loop that must not branch on whether there are any.
#[cfg(feature = "cli")]
pub struct MateLists<'a> {
    starts: &'a [u32],
    moves: &'a [Move],
}

#[cfg(feature = "cli")]
impl<'a> MateLists<'a> {
    /// The first is [`Move::NONE`] where there is none.
    #[inline(always)]
    pub fn first_and_others(&self, row: usize) -> (Move, impl Iterator<Item = &'a Move> + use<'a>) {
        let (start, end, moves) = (self.starts[row] as usize, self.starts[row + 1] as usize, self.moves);
        (
            std::hint::select_unpredictable(start < end, moves[start], Move::NONE),
            (start + 1..end).map(move |at| &moves[at]),
        )
    }
}

/// The answers to a [`Batch`], row for row. A method that takes a row panics if there is no such row.
#[derive(Debug, Default)]
pub struct Answers {
    pub(super) backend: Backend,
    pub(super) statuses: Vec<Status>,
    pub(super) legal_moves: Vec<u16>,
    /// In the order of their rows.
    pub(super) errors: Vec<(usize, PositionError)>,
    /// Where each row's mates start in `mates`, and where the last row's end. Empty if not asked for.
    pub(super) mate_starts: Vec<u32>,
    /// With a filler at the end, so that every row has a move at its start.
    pub(super) mates: Vec<Move>,
    /// Each row's position, if asked for. Rows past the batch's are stale.
    pub(super) positions: Vec<Row>,
    /// For each row, if any has moves.
    pub(super) played: Vec<Played>,
    /// How long each row's first four fields are, or 0 where that takes a closer look.
    pub(super) field_lengths: Vec<u8>,
    /// In the order of their rows.
    pub(super) unusual: Vec<Unusual>,
}

/// A row whose text does not start with a FEN, or has moves after it.
#[derive(Debug)]
pub(super) struct Unusual {
    pub row: usize,
    pub found: Option<fen::find::Found>,
    /// Where the moves lie in the row's text.
    pub moves: Option<Range<usize>>,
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
        assert!(!self.mate_starts.is_empty(), "mates were not asked for");
        &self.mates[self.mate_starts[row] as usize..self.mate_starts[row + 1] as usize]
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
        self.mates(row).iter().map(move |&mate| {
            let mut text = Vec::new();
            self.write_san(row, mate, &mut text);
            text.into_iter().map(char::from).collect()
        })
    }

    /// The FEN of a row after its moves, with all six fields, and an en passant square only where
    /// the capture is legal. `None` when invalid. The counters come from the `batch` analysed.
    ///
    /// # Panics
    ///
    /// If [`Options::mates`](super::Options::mates) and [`Options::fens`](super::Options::fens)
    /// were both off.
    pub fn played_fen(&self, batch: &Batch, row: usize) -> Option<String> {
        (self.statuses[row] != Status::Invalid).then(|| {
            let mut text = Vec::new();
            self.write_played_fen(batch, row, &mut text);
            text.into_iter().map(char::from).collect()
        })
    }

    /// A row's position alone: as written if that is a FEN, and otherwise spelt as one. Where `moves`
    /// follow it in its text, the position that they reach.
    pub fn fen<'a>(&'a self, batch: &'a Batch, row: usize) -> Cow<'a, [u8]> {
        match self.unusual(row) {
            Some(Unusual { moves: Some(_), .. }) if self.statuses[row] != Status::Invalid => {
                let (mut alone, options) =
                    (Batch::default(), super::Options { fens: true, ..Default::default() });
                alone.push(batch.text(row));
                super::Analyser::new(options)
                    .analyse(&alone)
                    .played_fen(&alone, 0)
                    .unwrap_or_default()
                    .into_bytes()
                    .into()
            }
            Some(Unusual { found: Some(found), .. }) => found.fen.as_slice().into(),
            _ => batch.text(row)[self.fen_range(batch, row)].into(),
        }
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
        let as_a_fen = || fen::text::extent(batch.text(row), self.fields_length(batch, row));
        let Some(Unusual { found, moves, .. }) = self.unusual(row) else { return as_a_fen() };
        let position = found.as_ref().map_or_else(as_a_fen, |found| found.written.clone());
        position.start..moves.as_ref().map_or(position.end, |moves| moves.end)
    }

    pub(super) fn unusual(&self, row: usize) -> Option<&Unusual> {
        self.unusual.binary_search_by_key(&row, |unusual| unusual.row).ok().map(|index| &self.unusual[index])
    }

    /// A row's FEN, if it is spelt plainly, with no character that a CSV cell would need to quote.
    #[cfg(feature = "cli")]
    #[inline]
    pub(crate) fn plain_fen<'t>(&self, text: &'t [u8], row: usize) -> Option<&'t [u8]> {
        let fields = Some(self.field_lengths[row]).filter(|&length| length > 0)?;
        fen::text::plain_length(text, fields.into()).map(|length| &text[..length])
    }

    /// Empties the columns that are filled by adding to them.
    pub(super) fn clear(&mut self) {
        self.statuses.clear();
        self.legal_moves.clear();
        self.field_lengths.clear();
        self.errors.clear();
        self.played.clear();
        self.unusual.clear();
    }

    #[cfg(feature = "cli")]
    pub(crate) fn mate_lists(&self) -> MateLists<'_> {
        MateLists { starts: &self.mate_starts, moves: &self.mates }
    }

    pub(crate) fn write_san(&self, row: usize, mate: Move, text: &mut Vec<u8>) {
        self.position(row).write_mate(mate, text);
    }

    pub(crate) fn write_played_fen(&self, batch: &Batch, row: usize, text: &mut Vec<u8>) {
        let counters = match self.unusual(row).and_then(|unusual| unusual.found.as_ref()) {
            Some(found) => {
                let text = [&found.fen[..], b";", &batch.text(row)[found.written.end..]].concat();
                fen::text::counters(&text, fen::text::fields_length(&text))
            }
            None => fen::text::counters(batch.text(row), self.fields_length(batch, row)),
        };
        let played = self.played.get(row).copied().unwrap_or_default();
        fen::write::write(self.backend, &self.position(row), counters, played, text);
    }

    /// How much of a row's text is its FEN's first four fields.
    #[inline]
    fn fields_length(&self, batch: &Batch, row: usize) -> usize {
        match self.field_lengths[row] {
            0 => fen::text::fields_length(batch.text(row)),
            length => length.into(),
        }
    }

    #[doc(hidden)]
    pub fn position(&self, row: usize) -> Boards<u64> {
        Boards::from_words(self.positions.get(row).expect("neither mates nor FENs were asked for").0)
    }
}
