//! The answers to one field.

use std::borrow::Cow;

use super::tensors::Tensors;
use crate::io::buffer::Buffer;

/// A value for each row, laid out as Arrow lays them out.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// A row that has no value holds zero, or no text.
    pub values: Values,
    /// Whether each row has a value. Empty if all have.
    pub present: Vec<bool>,
}

/// The values of a column, by their [`Type`](super::Type).
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "`Type` says it")]
pub enum Values {
    Flags(Vec<bool>),
    Integers(Vec<i64>),
    Decimals(Vec<f64>),
    /// Each row's index among the names.
    Names(Vec<u8>, &'static [&'static str]),
    Texts(Texts),
    /// Each word is followed by a space.
    Lists(Texts),
    Tensors(Tensors),
}

/// Many texts, end to end. The input's own may be any bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Texts {
    /// All the texts.
    pub bytes: Vec<u8>,
    /// Where each starts, and where the last ends.
    pub offsets: Vec<usize>,
}

impl Texts {
    /// One row's text.
    #[inline]
    pub fn get(&self, row: usize) -> &[u8] {
        &self.bytes[self.offsets[row]..self.offsets[row + 1]]
    }
}

impl Column {
    /// Whether a row has a value.
    #[inline]
    pub fn has(&self, row: usize) -> bool {
        self.present.get(row).is_none_or(|&present| present)
    }

    /// A row's value as the command prints it: nothing if there is none, and a list with spaces between.
    /// A tensor has no text.
    pub fn text(&self, row: usize) -> Cow<'_, str> {
        match self.bytes(row) {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
        }
    }

    #[inline]
    pub(crate) fn bytes(&self, row: usize) -> Cow<'_, [u8]> {
        match &self.values {
            _ if !self.has(row) => Cow::default(),
            Values::Flags(flags) => FLAGS[usize::from(flags[row])].as_bytes().into(),
            Values::Integers(numbers) => numbers[row].to_string().into_bytes().into(),
            Values::Decimals(numbers) => numbers[row].to_string().into_bytes().into(),
            Values::Names(indices, names) => names[usize::from(indices[row])].as_bytes().into(),
            Values::Texts(texts) => texts.get(row).into(),
            Values::Lists(lists) => lists.get(row).trim_ascii_end().into(),
            Values::Tensors(_) => Cow::default(),
        }
    }
}

/// How false and true are written.
pub const FLAGS: [&str; 2] = ["false", "true"];

/// Values that do not yet say their type.
pub struct Filled<V> {
    pub values: V,
    pub present: Vec<bool>,
}

impl<V> Filled<V> {
    pub fn into_column(self, typed: impl FnOnce(V) -> Values) -> Column {
        Column { values: typed(self.values), present: self.present }
    }
}

/// Notes that the value at this `index`, of `count`, is missing.
#[inline]
fn mark_missing(present: &mut Vec<bool>, index: usize, count: usize) {
    if present.is_empty() {
        *present = vec![true; count];
    }
    present[index] = false;
}

impl<T: Default + Clone> Filled<Vec<T>> {
    #[inline(always)]
    pub fn values(rows: &[u32], mut value: impl FnMut(usize) -> Option<T>) -> Self {
        let (mut values, mut present) = (vec![T::default(); rows.len()], Vec::new());
        for (index, (&row, slot)) in rows.iter().zip(&mut values).enumerate() {
            match value(row as usize) {
                Some(value) => *slot = value,
                None => mark_missing(&mut present, index, rows.len()),
            }
        }
        Self { values, present }
    }
}

impl Filled<Texts> {
    /// `write` adds a row's text, of about `usual` bytes, and says whether there is one.
    #[inline(always)]
    pub fn texts(rows: &[u32], usual: usize, mut write: impl FnMut(usize, &mut Buffer) -> bool) -> Self {
        let (mut text, mut present) = (Buffer::with_capacity(usual * rows.len() + 256), Vec::new());
        let mut offsets = vec![0; rows.len() + 1];
        for (index, (&row, end)) in rows.iter().zip(&mut offsets[1..]).enumerate() {
            if !write(row as usize, &mut text) {
                mark_missing(&mut present, index, rows.len());
            }
            *end = text.len();
        }
        Self { values: Texts { bytes: text.into_bytes(), offsets }, present }
    }
}
