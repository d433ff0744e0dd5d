//! What defines a field.

use std::fmt;

use super::column::{Column, Filled, Texts, Values};
use super::error::Setting;
use super::facts::Facts;
use super::tensors::{Packed, Tensors};
use super::vocabulary::Encoding;

/// One question about a row. [`Field::all`] lists them.
pub struct Field {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) needs: &'static [Stage],
    pub(super) fill: Fill,
}

/// What a field needs beyond a row's status and number of moves, from cheap to costly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The positions are kept.
    Boards,
    /// They are turned into a model's numbers.
    Encoding,
    /// All castling rights count, so a doubtful one ends the run.
    Rights,
    MatesInOne,
    /// The row's own move.
    Move,
    /// Text is made for each row.
    Spelling,
    Exchanges,
    LegalMoves,
    /// The first moves of the shortest mate, which is a mate in one unless the query looks further.
    Keys,
    ForcedMate,
    Perft,
    Duplicates,
}

/// A field's type, with the function that fills its column for the rows still selected.
pub enum Fill {
    Flags(fn(&Facts) -> Vec<bool>),
    Integers(fn(&Facts) -> Filled<Vec<i64>>),
    Decimals(fn(&Facts) -> Filled<Vec<f64>>),
    Names(&'static [&'static str], fn(&Facts) -> Filled<Vec<u8>>),
    Texts(fn(&Facts) -> Filled<Texts>),
    Lists(fn(&Facts) -> Filled<Texts>),
    /// Lists of some names, from a bit for each.
    Sets(&'static [&'static str], fn(&Facts) -> Vec<u64>),
    /// With a row's shape. Each valid row has one.
    Tensors(fn(&Encoding) -> Vec<usize>, fn(&Facts) -> Packed),
}

/// The type of a field's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// True or false, and never missing.
    Flag,
    /// A whole number, never negative.
    Integer,
    /// Any number.
    Decimal,
    /// One of a few names.
    Name(&'static [&'static str]),
    /// Any text.
    Text,
    /// Words, such as moves.
    List,
    /// An array of bytes, of a fixed [shape](Field::shape).
    Tensor,
}

impl Field {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A sentence or two of Markdown.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The type of its values.
    pub fn value_type(&self) -> Type {
        match self.fill {
            Fill::Flags(_) => Type::Flag,
            Fill::Integers(_) => Type::Integer,
            Fill::Decimals(_) => Type::Decimal,
            Fill::Names(names, _) => Type::Name(names),
            Fill::Texts(_) => Type::Text,
            Fill::Lists(_) | Fill::Sets(..) => Type::List,
            Fill::Tensors(..) => Type::Tensor,
        }
    }

    /// The lengths of the axes of one row's value. Only a tensor has any.
    pub fn shape(&self, encoding: &Encoding) -> Vec<usize> {
        if let Fill::Tensors(shape, _) = self.fill { shape(encoding) } else { Vec::new() }
    }

    /// The first of its [settings](Self::settings), if it has any.
    pub fn setting(&self) -> Option<Setting> {
        self.settings().next()
    }

    /// The settings without which it cannot be asked for.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.needs.iter().filter_map(|stage| match stage {
            Stage::Encoding => Some(Setting::Encoding),
            Stage::ForcedMate => Some(Setting::Mate),
            Stage::Perft => Some(Setting::Perft),
            Stage::Move => Some(Setting::Move),
            _ => None,
        })
    }

    pub(super) fn column(&self, facts: &Facts) -> Column {
        match self.fill {
            Fill::Flags(fill) => Column { values: Values::Flags(fill(facts)), present: Vec::new() },
            Fill::Integers(fill) => fill(facts).into_column(Values::Integers),
            Fill::Decimals(fill) => fill(facts).into_column(Values::Decimals),
            Fill::Names(names, fill) => fill(facts).into_column(|indices| Values::Names(indices, names)),
            Fill::Texts(fill) => fill(facts).into_column(Values::Texts),
            Fill::Lists(fill) => fill(facts).into_column(Values::Lists),
            Fill::Sets(names, fill) => facts.names(names, &fill(facts)).into_column(Values::Lists),
            Fill::Tensors(_, fill) => {
                Column { values: Values::Tensors(Tensors(fill(facts))), present: facts.presence() }
            }
        }
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Field {}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
