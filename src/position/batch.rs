//! Positions waiting for their answers.

use std::borrow::Cow;
use std::ops::Range;

use crate::notation::fen::find::START;

/// Rows of text to analyse: a position each, and optionally moves to play first.
///
/// A FEN needs its board and its side to move. It ends at the first `;`, `|`, `,`, `[`, tab or NUL.
/// It may stand in a sentence or a link, and `moves` may follow it as in UCI.
///
/// ```
/// use matelane::position::{Analyser, Batch};
///
/// let batch: Batch = ["7k/8/8/8/8/8/8/K7 w", "position startpos moves e2e4"].into_iter().collect();
/// assert_eq!(Analyser::default().analyse(&batch).legal_moves(), [3, 20]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Batch<'a> {
    pub(super) fens: Texts<'a>,
    /// As long as `fens` up to the last row with moves.
    pub(super) moves: Texts<'a>,
    /// Likewise, up to the last row that does not have the default.
    starts: Vec<Start>,
    pub(super) plies: Option<u32>,
    /// Whether the moves are sure to be movetext, in which a game may be only a comment.
    pub(crate) is_pgn: bool,
}

/// How a row starts, where a game's tags have a say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// From the usual position, whatever the row's text.
    pub usual: bool,
    /// Under the rules of Chess960, whatever the options.
    pub chess960: bool,
}

/// Stretches of one text.
#[derive(Clone, Debug, Default)]
pub(super) struct Texts<'a> {
    pub text: Cow<'a, [u8]>,
    pub ranges: Cow<'a, [Range<usize>]>,
}

impl Texts<'_> {
    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        let (text, ranges) = self.owned();
        text.extend_from_slice(bytes);
        ranges.push(text.len() - bytes.len()..text.len());
    }

    /// `to_mut` is too long to be inlined, and is seldom needed.
    #[inline(always)]
    fn owned(&mut self) -> (&mut Vec<u8>, &mut Vec<Range<usize>>) {
        match self {
            Self { text: Cow::Owned(text), ranges: Cow::Owned(ranges) } => (text, ranges),
            Self { text, ranges } => (text.to_mut(), ranges.to_mut()),
        }
    }

    fn clear(&mut self) {
        match self {
            Self { text: Cow::Owned(text), ranges: Cow::Owned(ranges) } => {
                text.clear();
                ranges.clear();
            }
            borrowing => *borrowing = Self::default(),
        }
    }

    fn subset(&self, rows: &[u32]) -> Texts<'_> {
        let ranges = rows.iter().map_while(|&row| self.ranges.get(row as usize).cloned());
        Texts { text: Cow::Borrowed(&self.text), ranges: ranges.collect() }
    }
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
        Self { fens: Texts { text: Cow::Borrowed(text), ranges: Cow::Borrowed(fens) }, ..Self::default() }
    }

    /// So many rows that start from the usual position.
    pub fn from_the_start(rows: usize) -> Self {
        let fens = Texts { ranges: vec![0..0; rows].into(), ..Texts::default() };
        Self { fens, starts: vec![Start { usual: true, chess960: false }; rows], ..Self::default() }
    }

    /// The same rows, whose moves are now the `moves` ranges of `text`. Neither is copied.
    ///
    /// ```
    /// use matelane::position::{Analyser, Batch, Status};
    ///
    /// let games = b"1. f3 e5 2. g4 {??} Qh4# 0-1|1. e4 f6 2. Qh5+";
    /// let batch = Batch::from_the_start(2).with_moves(games, &[0..28, 29..45]);
    /// assert_eq!(Analyser::default().analyse(&batch).statuses(), [Status::Checkmate, Status::Check]);
    /// ```
    pub fn with_moves(self, text: &'a [u8], moves: &'a [Range<usize>]) -> Self {
        let ranges = Cow::Borrowed(&moves[..moves.len().min(self.len())]);
        Self { moves: Texts { text: Cow::Borrowed(text), ranges }, ..self }
    }

    /// Adds a row.
    #[inline]
    pub fn push(&mut self, fen: impl AsRef<[u8]>) {
        self.fens.push(fen.as_ref());
    }

    /// Adds a row whose answers are for the position after `moves`: SAN, long algebraic notation or
    /// UCI, as a list or as PGN's movetext. Castling may be written `O-O`, `e1g1` or `e1h1`.
    ///
    /// ```
    /// use matelane::position::{Analyser, Batch, Status};
    ///
    /// let mut batch = Batch::default();
    /// batch.push_with_moves("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", "f2f3 e7e5 g2g4 d8h4");
    /// assert_eq!(Analyser::default().analyse(&batch).statuses(), [Status::Checkmate]);
    /// ```
    #[inline]
    pub fn push_with_moves(&mut self, fen: impl AsRef<[u8]>, moves: impl AsRef<[u8]>) {
        if self.moves.ranges.len() < self.len() {
            self.moves.ranges.to_mut().resize(self.fens.ranges.len(), 0..0);
        }
        self.moves.push(moves.as_ref());
        self.push(fen);
    }

    /// Says how a `row` starts.
    pub fn set_start(&mut self, row: usize, start: Start) {
        self.starts.resize(self.starts.len().max(row + 1), Start::default());
        self.starts[row] = start;
    }

    /// Has just the first so many `plies` of each row's moves played, or all for `None`. A row with
    /// fewer is invalid.
    pub fn set_plies(&mut self, plies: Option<u32>) {
        self.plies = plies;
    }

    /// How many rows there are.
    pub fn len(&self) -> usize {
        self.fens.ranges.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Removes all but the first so many `rows`.
    pub fn truncate(&mut self, rows: usize) {
        self.fens.ranges.to_mut().truncate(rows);
        self.moves.ranges.to_mut().truncate(rows);
        self.starts.truncate(rows);
    }

    /// Removes all rows, and keeps the memory.
    pub fn clear(&mut self) {
        self.fens.clear();
        self.moves.clear();
        self.starts.clear();
    }

    /// A row's FEN as it was given, with whatever follows it.
    #[inline]
    pub fn text(&self, row: usize) -> &[u8] {
        if self.start(row).usual { START.as_bytes() } else { &self.fens.text[self.fens.ranges[row].clone()] }
    }

    /// A row's moves as they were given.
    #[inline]
    pub fn moves(&self, row: usize) -> &[u8] {
        self.moves.ranges.get(row).map_or(&[], |moves| &self.moves.text[moves.clone()])
    }

    #[inline]
    pub(super) fn start(&self, row: usize) -> Start {
        self.starts.get(row).copied().unwrap_or_default()
    }

    /// Those of some `rows` that do not start as their text alone says, with how they do.
    pub(super) fn other_starts(&self, rows: Range<usize>) -> impl Iterator<Item = (usize, Start)> {
        let listed = rows.start..rows.end.min(self.starts.len());
        listed.map(|row| (row, self.starts[row])).filter(|&(_, start)| start != Start::default())
    }

    /// Some of the `rows`, which are in ascending order.
    pub(crate) fn subset(&self, rows: &[u32]) -> Batch<'_> {
        let starts = rows.iter().map_while(|&row| self.starts.get(row as usize).copied()).collect();
        Batch { fens: self.fens.subset(rows), moves: self.moves.subset(rows), starts, ..*self }
    }
}

impl<T: AsRef<[u8]>> Extend<T> for Batch<'_> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, fens: I) {
        fens.into_iter().for_each(|fen| self.push(fen));
    }
}

impl<T: AsRef<[u8]>> FromIterator<T> for Batch<'_> {
    fn from_iter<I: IntoIterator<Item = T>>(fens: I) -> Self {
        let mut batch = Self::default();
        batch.extend(fens);
        batch
    }
}
