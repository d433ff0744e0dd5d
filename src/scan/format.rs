//! How a file's rows are written, and where a value stands in each.

use super::syntax::cells::Dialect;
use crate::position::Fit;

#[derive(Clone, Debug)]
pub enum Format {
    /// A position a line.
    Lines,
    Table(Table),
    JsonLines,
    /// One array, with an object for each row.
    JsonArray,
    /// A game is a row, and its tags are its columns.
    Pgn,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub dialect: Dialect,
    /// How many cells a row has.
    pub width: usize,
    /// As written, or empty. Joined files repeat it.
    pub header: Vec<u8>,
    /// Whether a space follows every delimiter, and so is no part of the cells.
    pub padded: bool,
    /// How well a cell must fit to be taken for one of this table's positions.
    pub fit: Fit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// A header's cell, a dotted key or an operation. Empty in a table with no header.
    pub name: String,
    pub address: Address,
}

impl Column {
    /// A tag that every game may lack.
    pub fn optional(name: &str) -> Self {
        Self { name: name.to_owned(), address: Address::Key(vec![name.to_owned()]) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    /// The whole line.
    Line,
    /// A table's cell, from 0.
    Cell(usize),
    /// An EPD operation, a tag, or the JSON keys from the top of a row down to a value.
    Key(Vec<String>),
    /// The same, where the first rows lack it. Later ones are searched for its name in any letter case.
    Late,
    /// No column: the usual starting position.
    Start,
}
