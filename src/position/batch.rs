//! Positions waiting for their answers.

use std::borrow::Cow;
use std::ops::Range;

/// Rows of text to analyse: a FEN each, and optionally moves to play first.
///
/// A FEN needs its board and its side to move. It ends at the first `;`, `|`, `,`, `[`, tab or NUL,
/// and whatever follows its fourth field changes no answer.
#[derive(Clone, Debug, Default)]
pub struct Batch<'a> {
    pub(super) text: Cow<'a, [u8]>,
    pub(super) fens: Cow<'a, [Range<usize>]>,
    /// As long as `fens` up to the last row with moves.
    pub(super) moves: Vec<Range<usize>>,
}

impl<'a> Batch<'a> {
    /// A batch whose FENs are the `fens` ranges of `text`, neither of which is copied.
    ///
    /// # Panics
    ///
    /// Analysing the batch may panic if a range does not lie in `text`.
    ///
    /// ```
    /// use matelane::position::{Analyser, Batch};
    ///
    /// let text = b"id1,7k/8/8/8/8/8/8/K7 w\nid2,7k/8/8/8/8/8/8/1K6 w\n";
    /// let batch = Batch::borrowing(text, &[4..23, 28..48]);
    /// assert_eq!(Analyser::default().analyse(&batch).legal_moves(), [3, 5]);
    /// ```
    pub fn borrowing(text: &'a [u8], fens: &'a [Range<usize>]) -> Self {
        Self { text: Cow::Borrowed(text), fens: Cow::Borrowed(fens), moves: Vec::new() }
    }

    /// Adds a row.
    pub fn push(&mut self, fen: impl AsRef<[u8]>) {
        let fen = self.copy(fen.as_ref());
        self.fens.to_mut().push(fen);
    }

    /// Adds a row whose answers are for the position after `moves`: UCI, with spaces or commas between.
    /// Castling may be written either way, `e1g1` or `e1h1`.
    ///
    /// ```
    /// use matelane::position::{Analyser, Batch, Status};
    ///
    /// let mut batch = Batch::default();
    /// batch.push_with_moves("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", "f2f3 e7e5 g2g4 d8h4");
    /// assert_eq!(Analyser::default().analyse(&batch).statuses(), [Status::Checkmate]);
    /// ```
    pub fn push_with_moves(&mut self, fen: impl AsRef<[u8]>, moves: impl AsRef<[u8]>) {
        let moves = self.copy(moves.as_ref());
        self.moves.resize(self.fens.len(), 0..0);
        self.moves.push(moves);
        self.push(fen);
    }

    /// How many rows there are.
    pub fn len(&self) -> usize {
        self.fens.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.fens.is_empty()
    }

    /// Removes all rows, and keeps the memory.
    pub fn clear(&mut self) {
        match self {
            Self { text: Cow::Owned(text), fens: Cow::Owned(fens), moves } => {
                text.clear();
                fens.clear();
                moves.clear();
            }
            borrowing => *borrowing = Self::default(),
        }
    }

    /// A row's FEN as it was given, with whatever follows it.
    #[inline]
    pub fn text(&self, row: usize) -> &[u8] {
        &self.text[self.fens[row].clone()]
    }

    /// A row's moves as they were given.
    pub fn moves(&self, row: usize) -> &[u8] {
        self.moves.get(row).map_or(&[], |moves| &self.text[moves.clone()])
    }

    fn copy(&mut self, bytes: &[u8]) -> Range<usize> {
        let text = self.text.to_mut();
        text.extend_from_slice(bytes);
        text.len() - bytes.len()..text.len()
    }
}
