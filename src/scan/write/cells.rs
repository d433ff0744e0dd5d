//! Columns as the cells of a table. Each type is written in one way, whatever its field.
//!
//! A few rows at a time get a slot each, and the columns add their cells one after another. So every
//! loop is over one type, and asks nothing of its rows.

use std::borrow::Cow;
use std::io::Write;
use std::slice::ChunksExactMut;

use super::escape;
use super::short::ShortCells;
use crate::fields::{Column, FLAGS, Texts, Values};
use crate::io::buffer::{Buffer, copy_front};
use crate::io::digits::{self, SMALL};
use crate::lanes::bytes::window_mut;

/// The room for the slots, unless one row needs more.
const TILE: usize = 8 << 10;

/// A column whose cells need only be copied.
pub enum Cells<'a> {
    Short(ShortCells),
    /// Each row's text, less so many bytes at its end.
    Texts(Cow<'a, Texts>, usize),
}

impl<'a> Cells<'a> {
    /// A row that `is_trusted` is spared the guard against formulas.
    pub fn new(column: &'a Column, delimiter: u8, is_trusted: impl Fn(usize) -> bool) -> Self {
        let names = |indices: &[u8], names: &[&str]| {
            let (indices, names) =
                (indices.iter().map(|&index| index.into()), names.iter().map(|name| name.as_bytes()));
            Self::Short(ShortCells::new(indices, &column.present, names, delimiter))
        };
        match &column.values {
            Values::Flags(flags) => names(bytemuck::cast_slice(flags), &FLAGS),
            Values::Names(indices, all) => names(indices, all),
            Values::Integers(numbers) => match numbers.iter().fold(0, |bits, &number| bits | number as u64) {
                // A table of cells pays only if each is used a few times.
                bound if bound < SMALL.len().min(numbers.len() / 4) as u64 => {
                    let indices = numbers.iter().map(|&number| number as u16);
                    let texts = SMALL.iter().map(|text| &text[..text[3].into()]);
                    Self::Short(ShortCells::new(indices, &column.present, texts, delimiter))
                }
                _ => Self::spelt(column, numbers.len(), |row, text| write_integer(numbers[row], text)),
            },
            Values::Texts(texts) | Values::Lists(texts) if texts.bytes.is_empty() => {
                Self::Short(ShortCells::empty(texts.offsets.len() - 1, delimiter))
            }
            Values::Decimals(numbers) => {
                Self::spelt(column, numbers.len(), |row, text| write_decimal(numbers[row], text))
            }
            Values::Texts(texts) if is_plain(texts, delimiter) => Self::Texts(Cow::Borrowed(texts), 0),
            Values::Texts(texts) => Self::spelt(column, texts.offsets.len() - 1, |row, text| {
                let is_safe =
                    !texts.get(row).first().is_some_and(escape::may_start_a_formula) || is_trusted(row);
                (if is_safe { escape::write } else { escape::write_text })(texts.get(row), delimiter, text);
            }),
            Values::Tensors(_) => unreachable!("a report's plan has no encoding"),
            // The delimiter takes the place of the last word's space.
            Values::Lists(lists) => Self::Texts(Cow::Borrowed(lists), 1),
        }
    }

    /// Some `columns`, with neighbours made one where that is quicker.
    pub fn joined(columns: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut columns = Vec::from_iter(columns);
        columns.dedup_by(|next, first| match (first, next) {
            (Self::Short(first), Self::Short(next)) => first.join(next),
            _ => false,
        });
        columns
    }

    fn spelt(column: &Column, rows: usize, spell: impl Fn(usize, &mut Buffer)) -> Self {
        let (mut text, mut offsets) = (Buffer::with_capacity(8 * rows), vec![0; rows + 1]);
        for (row, end) in offsets[1..].iter_mut().enumerate() {
            if column.has(row) {
                spell(row, &mut text);
            }
            *end = text.len();
        }
        Self::Texts(Cow::Owned(Texts { bytes: text.into_bytes(), offsets }), 0)
    }

    /// No cell is longer, with its delimiter.
    fn width(&self) -> usize {
        match self {
            Self::Short(..) => 16,
            Self::Texts(texts, _) => {
                1 + texts
                    .offsets
                    .iter()
                    .zip(&texts.offsets[1..])
                    .fold(0, |bits, (start, end)| bits | (end - start))
            }
        }
    }

    /// Adds the cells from the `first` row on to the `slots`, which are filled up to their `lengths`.
    #[inline(never)]
    fn add(&self, first: usize, delimiter: u8, slots: ChunksExactMut<u8>, lengths: &mut [usize]) {
        let (rows, slots) = (lengths.len(), slots.zip(lengths));
        match self {
            Self::Short(cells) => {
                for ((slot, filled), (text, length)) in slots.zip(cells.starting_at(first)) {
                    *window_mut(slot, *filled) = text;
                    *filled += length;
                }
            }
            Self::Texts(texts, _) if texts.offsets[first] == texts.offsets[first + rows] => {
                for (slot, filled) in slots {
                    slot[*filled] = delimiter;
                    *filled += 1;
                }
            }
            Self::Texts(texts, surplus) => {
                for ((slot, filled), bounds) in slots.zip(texts.offsets[first..].windows(2)) {
                    let (room, length) =
                        (&mut slot[*filled..], (bounds[1] - bounds[0]).saturating_sub(*surplus));
                    copy_front(&texts.bytes[bounds[0]..], length, room);
                    room[length] = delimiter;
                    *filled += length + 1;
                }
            }
        }
    }
}

/// Gives `visit` each of so many `rows`, with a text that starts with its cells and their length.
#[inline(always)]
pub fn each_line(columns: &[Cells], rows: usize, delimiter: u8, mut visit: impl FnMut(usize, &[u8], usize)) {
    let width = (columns.iter().map(Cells::width).sum::<usize>() + 31).next_multiple_of(32);
    let at_once = (TILE / width).clamp(1, rows.max(1));
    let (mut slots, mut lengths) = (vec![0; at_once * width], Vec::new());
    for first in (0..rows).step_by(at_once) {
        lengths.clear();
        lengths.resize(at_once.min(rows - first), 0);
        columns
            .iter()
            .for_each(|column| column.add(first, delimiter, slots.chunks_exact_mut(width), &mut lengths));
        for ((row, slot), &length) in (first..).zip(slots.chunks_exact(width)).zip(&lengths) {
            // The last cell has a delimiter too.
            visit(row, slot, length - 1);
        }
    }
}

/// Whether none of some `texts` needs quotes, or could be taken for a formula.
fn is_plain(Texts { bytes, offsets }: &Texts, delimiter: u8) -> bool {
    !escape::needs_quotes(bytes, delimiter)
        && offsets.iter().filter(|&&start| bytes.get(start).is_some_and(escape::may_start_a_formula)).count()
            == 0
}

#[inline]
pub fn write_integer(number: i64, text: &mut Buffer) {
    if number < 0 {
        text.push(b'-');
    }
    text.write_with(|room| digits::write(number.unsigned_abs(), room));
}

pub fn write_decimal(number: f64, text: &mut Buffer) {
    match number as i64 {
        whole if whole as f64 == number => write_integer(whole, text),
        _ => write!(text, "{number}").expect("memory takes any text"),
    }
}
