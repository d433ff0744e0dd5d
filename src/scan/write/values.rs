//! A column's values as the cells of a table, or as JSON. Each type is written in one way, whatever
//! its field.

use std::io::Write;

use super::cell;
use crate::fields::{Column, FLAGS, Texts, Values};
use crate::io::buffer::Buffer;
use crate::io::digits;

/// A name with its length in its last byte, to be copied whole.
type Piece = [u8; 16];

/// A column, ready to be written a cell at a time.
pub struct Cells<'a> {
    column: &'a Column,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Names(&'a [u8], Vec<Piece>),
    Integers(&'a [i64]),
    Decimals(&'a [f64]),
    /// With whether any may need quotes.
    Texts(&'a Texts, bool),
    Lists(&'a Texts),
}

impl<'a> Cells<'a> {
    pub fn new(column: &'a Column, delimiter: u8) -> Self {
        let pieces = |names: &[&str]| {
            let piece = |name: &&str| {
                std::array::from_fn(|at| {
                    if at == 15 { name.len() as u8 } else { *name.as_bytes().get(at).unwrap_or(&0) }
                })
            };
            names.iter().map(piece).collect()
        };
        let kind = match &column.values {
            Values::Flags(flags) => Kind::Names(bytemuck::cast_slice(flags), pieces(&FLAGS)),
            Values::Names(indices, names) => Kind::Names(indices, pieces(names)),
            Values::Integers(numbers) => Kind::Integers(numbers),
            Values::Decimals(numbers) => Kind::Decimals(numbers),
            Values::Texts(texts) => Kind::Texts(texts, cell::needs_quotes(&texts.bytes, delimiter)),
            Values::Lists(lists) => Kind::Lists(lists),
            Values::Tensors(_) => unreachable!("a report's plan has no encoding"),
        };
        Self { column, kind }
    }

    /// Writes a row's cell and the `delimiter`. `is_trusted` spares its text the guard against formulas.
    #[inline(always)]
    pub fn write_cell(
        &self,
        row: usize,
        delimiter: u8,
        is_trusted: impl FnOnce() -> bool,
        text: &mut Buffer,
    ) {
        match &self.kind {
            Kind::Names(indices, pieces) => {
                let piece = &pieces[usize::from(indices[row])];
                text.put(piece, usize::from(piece[15]) * usize::from(self.column.has(row)), delimiter);
            }
            Kind::Integers(numbers) => text.write_with(|room: &mut [u8; 32]| {
                let length = digits::write(numbers[row] as u64, room.first_chunk_mut().expect("32 is more"))
                    * usize::from(self.column.has(row));
                room[length % 32] = delimiter;
                length + 1
            }),
            Kind::Lists(Texts { bytes, offsets }) => {
                // The delimiter takes the place of the last word's space.
                let (start, end) = (offsets[row], offsets[row + 1]);
                text.extend_from_front(&bytes[start..], (end - start).saturating_sub(1));
                text.push(delimiter);
            }
            &Kind::Texts(texts, may_need_quotes) => {
                let content = texts.get(row);
                if may_need_quotes || content.first().is_some_and(|&first| cell::may_start_a_formula(first)) {
                    let write = if is_trusted() { cell::write } else { cell::write_text };
                    text.by_value(|text| write(content, delimiter, text));
                } else {
                    text.extend_from_front(&texts.bytes[texts.offsets[row]..], content.len());
                }
                text.push(delimiter);
            }
            Kind::Decimals(numbers) => {
                if self.column.has(row) {
                    text.by_value(|text| write_decimal(numbers[row], text));
                }
                text.push(delimiter);
            }
        }
    }

    /// Writes a row's value as JSON, and a comma. A list is an array, unless it is to be `joined`.
    #[inline]
    pub fn write_json(&self, row: usize, joined: bool, text: &mut Buffer) {
        match (&self.kind, &self.column.values) {
            (Kind::Lists(_), _) if joined => self.write_in_quotes(row, text),
            _ if !self.column.has(row) => text.extend(b"null,"),
            (_, Values::Names(..)) => self.write_in_quotes(row, text),
            (Kind::Texts(texts, _), _) => {
                write_string(texts.get(row), text);
                text.push(b',');
            }
            (Kind::Lists(lists), _) => {
                text.push(b'[');
                let mut rest = lists.get(row);
                while let Some(length) = rest.iter().position(|&byte| byte == b' ') {
                    text.push(b'"');
                    text.extend_from_front(rest, length);
                    text.put(b"\"\0", 1, b',');
                    rest = &rest[length + 1..];
                }
                text.truncate(text.len() - usize::from(!lists.get(row).is_empty()));
                text.extend(b"],");
            }
            _ => self.write_cell(row, b',', || true, text),
        }
    }

    /// For our own words, which need no escapes.
    #[inline]
    fn write_in_quotes(&self, row: usize, text: &mut Buffer) {
        text.push(b'"');
        self.write_cell(row, b'"', || true, text);
        text.push(b',');
    }
}

pub fn write_string(content: &[u8], text: &mut Buffer) {
    serde_json::to_writer(text, &String::from_utf8_lossy(content)).expect("memory takes any string");
}

fn write_decimal(number: f64, text: &mut Buffer) {
    match number as u64 {
        whole if whole as f64 == number => text.write_with(|room| digits::write(whole, room)),
        _ => write!(text, "{number}").expect("memory takes any text"),
    }
}
