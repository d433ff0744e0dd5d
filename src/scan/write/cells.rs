//! Columns as the cells of a table. Each type is written in one way, whatever its field.
//!
//! A few rows at a time get a slot each, and the columns add their cells one after another. So every
//! loop is over one type, and asks nothing of its rows.

use std::borrow::Cow;
use std::io::Write;

use super::escape;
use crate::fields::{Column, FLAGS, Texts, Values};
use crate::io::buffer::{Buffer, copy_front};
use crate::io::digits::{self, SMALL};
use crate::lanes::bytes::window_mut;

/// The room for the slots, unless one row needs more.
const TILE: usize = 8 << 10;

/// A short cell and its delimiter, with their length in the last byte, to be copied whole.
type Piece = [u8; 16];

/// A column whose cells need only be copied.
pub enum Cells<'a> {
    /// Each row's index among some pieces, of which the first is empty.
    Pieces(Vec<u16>, Vec<Piece>),
    /// Each row's text, less so many bytes at its end.
    Texts(Cow<'a, Texts>, usize),
}

impl<'a> Cells<'a> {
    /// A row that `is_trusted` is spared the guard against formulas.
    pub fn new(column: &'a Column, delimiter: u8, is_trusted: impl Fn(usize) -> bool) -> Self {
        let names = |indices: &[u8], names: &[&str]| {
            Self::pieces(
                indices.iter().map(|&index| index.into()),
                names.iter().map(|name| name.as_bytes()),
                delimiter,
            )
        };
        let mut cells = match &column.values {
            Values::Flags(flags) => names(bytemuck::cast_slice(flags), &FLAGS),
            Values::Names(indices, all) => names(indices, all),
            Values::Integers(numbers) => match numbers.iter().fold(0, |bits, &number| bits | number as u64) {
                // A table of pieces pays only if each is used a few times.
                bound if bound < SMALL.len().min(numbers.len() / 4) as u64 => {
                    let texts = SMALL[..=bound as usize].iter().map(|text| &text[..text[3].into()]);
                    Self::pieces(numbers.iter().map(|&number| number as u16), texts, delimiter)
                }
                _ => Self::spelt(column, numbers.len(), |row, text| write_integer(numbers[row], text)),
            },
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
        };
        if let Self::Pieces(indices, _) = &mut cells {
            indices
                .iter_mut()
                .zip(&column.present)
                .for_each(|(index, &present)| *index *= u16::from(present));
        }
        cells
    }

    fn pieces<'t>(
        indices: impl Iterator<Item = u16>,
        texts: impl Iterator<Item = &'t [u8]>,
        delimiter: u8,
    ) -> Self {
        let piece = |text: &[u8]| {
            let mut piece = [delimiter; 16];
            piece[..text.len()].copy_from_slice(text);
            piece[15] = text.len() as u8 + 1;
            piece
        };
        Self::Pieces(
            indices.map(|index| index + 1).collect(),
            [&[][..]].into_iter().chain(texts).map(piece).collect(),
        )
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
            Self::Pieces(..) => size_of::<Piece>(),
            Self::Texts(texts, _) => {
                1 + texts
                    .offsets
                    .iter()
                    .zip(&texts.offsets[1..])
                    .fold(0, |bits, (start, end)| bits | (end - start))
            }
        }
    }

    /// Adds the cells from the `first` row on to the `slots`, which are filled up to their `ends`.
    #[inline(never)]
    fn add(&self, first: usize, delimiter: u8, slots: &mut [u8], ends: &mut [usize]) {
        match self {
            Self::Pieces(indices, pieces) => {
                for (end, &index) in ends.iter_mut().zip(&indices[first..]) {
                    let (room, piece) = (window_mut::<_, 16>(slots, *end), &pieces[usize::from(index)]);
                    *room = *piece;
                    *end += usize::from(piece[15]);
                }
            }
            Self::Texts(texts, _) if texts.offsets[first] == texts.offsets[first + ends.len()] => {
                for end in ends {
                    slots[*end] = delimiter;
                    *end += 1;
                }
            }
            Self::Texts(texts, surplus) => {
                for (end, bounds) in ends.iter_mut().zip(texts.offsets[first..].windows(2)) {
                    let length = (bounds[1] - bounds[0]).saturating_sub(*surplus);
                    copy_front(&texts.bytes[bounds[0]..], length, &mut slots[*end..]);
                    slots[*end + length] = delimiter;
                    *end += length + 1;
                }
            }
        }
    }
}

/// Gives `visit` each of so many `rows`, with a text that starts with its cells and their length.
#[inline(always)]
pub fn each_line(columns: &[Cells], rows: usize, delimiter: u8, mut visit: impl FnMut(usize, &[u8], usize)) {
    let width = columns.iter().map(Cells::width).sum::<usize>() + 32;
    let at_once = (TILE / width).clamp(1, rows.max(1));
    let (mut slots, mut ends) = (vec![0; at_once * width], Vec::new());
    for first in (0..rows).step_by(at_once) {
        ends.clear();
        ends.extend((0..at_once.min(rows - first)).map(|slot| slot * width));
        columns.iter().for_each(|column| column.add(first, delimiter, &mut slots, &mut ends));
        for (slot, &end) in ends.iter().enumerate() {
            // The last cell has a delimiter too.
            visit(first + slot, &slots[slot * width..], end - slot * width - 1);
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
