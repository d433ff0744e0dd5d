//! The rows of a block: a batch of positions, the cells that were asked for, and each row's error.

use std::borrow::Cow;
use std::ops::Range;

use super::request::{POSITION, Request};
use crate::io::text::printable;
use crate::position::{Batch, Start};
use crate::scan::error::ErrorKind;
use crate::scan::format::{Address, Format};
use crate::scan::syntax::cells::bare;
use crate::scan::syntax::json::{DEEPEST_NESTING, MOST_DIGITS};

/// What is wrong with a row before its position is read.
#[derive(Debug, thiserror::Error)]
pub enum RowError {
    #[error("the row needs as many cells as the table has columns ({width}), and has {cells}")]
    Ragged { cells: usize, width: usize },
    #[error("the row is not a JSON object: it does not start with {{")]
    NoObject,
    #[error("the row is not a JSON object: {cause} at byte {byte}")]
    Json { cause: jiter::JsonErrorType, byte: usize },
    #[error("the row's JSON is nested deeper than the limit of {DEEPEST_NESTING}")]
    DeepJson,
    #[error("the row has a number longer than the limit of {MOST_DIGITS} digits")]
    LongNumber,
    #[error("the row has no {}", printable(.0.as_bytes()))]
    NoKey(String),
    #[error("a tag of the game is never closed")]
    OpenTag,
    #[error("the game has no tags, and its moves are not numbered from 1")]
    LateStart,
    #[error("the variant is neither standard chess nor Chess960: {}", printable(.0))]
    Variant(Vec<u8>),
}

impl RowError {
    /// Whether answers cannot simply be added to the row.
    pub fn breaks_shape(&self) -> bool {
        !matches!(self, Self::NoKey(_))
    }
}

#[derive(Default)]
pub struct Rows {
    /// Where each lies in the block, without its line end.
    pub places: Vec<Range<usize>>,
    /// How many line ends the block has.
    pub lines: u64,
    /// How much of the block was read: all of it, unless there is a `stop`.
    pub end: usize,
    /// The place and the kind of an error that ends the scan after these rows.
    pub stop: Option<(usize, ErrorKind)>,
    /// Where the header comes again, with its line end.
    pub repeated_headers: Vec<Range<usize>>,
    /// The rows that have a reserved key.
    pub clashes: Vec<usize>,
    /// For each slot that is a key or an operation, the first row that has it.
    pub first_with: Vec<Option<usize>>,
    /// The positions, unless they are just the lines.
    copied: Batch<'static>,
    /// For games: how each starts, and where the block has its FEN and its moves.
    starts: Vec<Start>,
    fens: Vec<Range<usize>>,
    movetexts: Vec<Range<usize>>,
    plies: Option<u32>,
    /// In the order of their rows, each with the text of its position. The batch has none for them.
    errors: Vec<(usize, RowError, Vec<u8>)>,
    /// The text of the cells, and where each ends, row by row.
    cells: Vec<u8>,
    cell_ends: Vec<usize>,
    cells_per_row: usize,
}

impl Rows {
    /// The positions of the rows, which were read from this `block`.
    pub fn batch<'a>(&'a self, block: &'a [u8]) -> Cow<'a, Batch<'a>> {
        if !self.starts.is_empty() {
            let mut batch = Batch::borrowing(block, &self.fens).with_moves(block, &self.movetexts);
            self.starts.iter().enumerate().rev().for_each(|(row, &start)| batch.set_start(row, start));
            batch.set_plies(self.plies);
            batch.is_pgn = true;
            Cow::Owned(batch)
        } else if self.copied.is_empty() {
            Cow::Owned(Batch::borrowing(block, &self.places))
        } else {
            Cow::Borrowed(&self.copied)
        }
    }

    /// A row's error, with the text of its position.
    pub fn error(&self, row: usize) -> Option<(&RowError, &[u8])> {
        let (_, error, position) =
            &self.errors[self.errors.binary_search_by_key(&row, |error| error.0).ok()?];
        Some((error, position))
    }

    /// A row's cell in the `index`th of the request's `cells`.
    pub fn cell(&self, row: usize, index: usize) -> &[u8] {
        let at = row * self.cells_per_row + index;
        &self.cells[at.checked_sub(1).map_or(0, |before| self.cell_ends[before])..self.cell_ends[at]]
    }

    pub(super) fn clear(&mut self, request: &Request, block: &[u8]) {
        self.end = block.len();
        self.places.clear();
        self.repeated_headers.clear();
        self.clashes.clear();
        self.copied.clear();
        self.plies = request.moves.as_ref().and_then(|moves| moves.plies);
        self.copied.set_plies(self.plies);
        self.starts.clear();
        self.fens.clear();
        self.movetexts.clear();
        self.errors.clear();
        self.cells.clear();
        self.cell_ends.clear();
        self.first_with.clear();
        self.first_with.resize(request.columns().count(), None);
        (self.lines, self.stop, self.cells_per_row) = (0, None, request.cells.len());
    }

    /// Adds a row whose keys or operations have these `values`.
    #[inline(always)]
    pub(super) fn add_keyed(&mut self, request: &Request, error: Option<RowError>, values: &Values) {
        for (first, place) in self.first_with.iter_mut().zip(&values.places) {
            if first.is_none() && *place != Value::Missing {
                *first = Some(self.copied.len());
            }
        }
        let moves = request.moves.iter().map(|moves| (request.moves_slot(), &moves.column));
        let error = error.or_else(|| {
            let mut needed = [(POSITION, &request.position)].into_iter().chain(moves);
            needed
                .find(|&(slot, column)| values.get(slot).is_none() && column.address != Address::Start)
                .map(|(_, it)| RowError::NoKey(it.name.clone()))
        });
        self.add(request, error, |slot| values.get(slot).unwrap_or_default());
    }

    /// Adds a row, given a way to its `cell` in any slot.
    #[inline(always)]
    pub(super) fn add<C: AsRef<[u8]>>(
        &mut self,
        request: &Request,
        error: Option<RowError>,
        cell: impl Fn(usize) -> C,
    ) {
        for slot in 1..request.moves_slot() {
            let (cell, padded) =
                (cell(slot), matches!(&request.format, Format::Table(table) if table.padded));
            self.add_cell(if padded { bare(cell.as_ref()) } else { cell.as_ref() });
        }
        let position = cell(POSITION);
        let from_the_start = request.position.address == Address::Start;
        let position = if from_the_start { &[] } else { bare(position.as_ref()) };
        match &request.moves {
            _ if error.is_some() => {}
            None => self.copied.push(position),
            Some(_) => {
                if from_the_start {
                    self.copied.set_start(self.copied.len(), Start { usual: true, chess960: false });
                }
                self.copied.push_with_moves(position, cell(request.moves_slot()));
            }
        }
        if let Some(error) = error {
            self.errors.push((self.copied.len(), error, position.to_vec()));
            self.copied.push("");
        }
    }

    #[inline(always)]
    pub(super) fn add_cell(&mut self, cell: &[u8]) {
        self.cells.extend_from_slice(cell);
        self.cell_ends.push(self.cells.len());
    }

    /// Adds the game at a `place`, given its start and where its FEN and its moves are. Its cells
    /// are added apart.
    pub(super) fn add_game(
        &mut self,
        place: Range<usize>,
        read: Result<(Start, Range<usize>, Range<usize>), RowError>,
    ) {
        let (start, fen, moves) = read.unwrap_or_else(|error| {
            self.errors.push((self.places.len(), error, Vec::new()));
            Default::default()
        });
        self.places.push(place);
        self.starts.push(start);
        self.fens.push(fen);
        self.movetexts.push(moves);
    }

    /// Ends the scan before a `row`.
    pub(super) fn stop_before(&mut self, row: usize, kind: ErrorKind) {
        self.end = self.places[row].start;
        self.stop = Some((self.end, kind));
        [&mut self.places, &mut self.fens, &mut self.movetexts].into_iter().for_each(|it| it.truncate(row));
        self.starts.truncate(row);
        self.copied.truncate(row);
    }
}

/// What one row has under the keys or operations that are read.
pub(super) struct Values {
    text: Vec<u8>,
    places: Vec<Value>,
}

#[derive(Clone, PartialEq)]
enum Value {
    Missing,
    Null,
    Text(Range<usize>),
}

impl Values {
    pub fn new(request: &Request) -> Self {
        Self { text: Vec::new(), places: vec![Value::Missing; request.columns().count()] }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.text.clear();
        self.places.fill(Value::Missing);
    }

    /// `None` is JSON's `null`.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, value: Option<&[u8]>) {
        self.places[slot] = value.map_or(Value::Null, |value| {
            self.text.extend_from_slice(value);
            Value::Text(self.text.len() - value.len()..self.text.len())
        });
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Option<&[u8]> {
        if let Value::Text(place) = &self.places[slot] { Some(&self.text[place.clone()]) } else { None }
    }
}
