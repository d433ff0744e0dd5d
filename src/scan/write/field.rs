//! The text of the fields.

use std::borrow::Cow;

use super::answered::Answered;
use super::cell;
use super::text::Text;
use crate::position::{MateLists, PositionError, Status};
use crate::scan::field::Field;
use crate::scan::format::Format;
use crate::scan::syntax::lines;

/// Writes the fields of a block's rows, which must come in order.
pub struct Cells<'a, 'b> {
    // The columns of the usual fields, where the compiler can keep them in registers.
    statuses: &'a [Status],
    legal_moves: &'a [u16],
    mates: MateLists<'a>,
    rarer: &'b mut Rarer<'a>,
}

impl<'a, 'b> Cells<'a, 'b> {
    #[inline(always)]
    pub fn new(rarer: &'b mut Rarer<'a>) -> Self {
        let Answered { answers, count, .. } = *rarer.of;
        let (statuses, legal_moves) = (&answers.statuses()[..count], &answers.legal_moves()[..count]);
        Self { statuses, legal_moves, mates: answers.mate_lists(), rarer }
    }

    /// Writes a field of a table with this `delimiter`, and the byte that `end`s it.
    #[inline(always)]
    pub fn write(&mut self, field: Field, row: usize, delimiter: u8, end: u8, text: &mut Text) {
        let status = self.statuses[row];
        match field {
            Field::Status => put(&STATUSES[status as usize], end, text),
            Field::LegalMoves if status == Status::Invalid => text.push(end),
            Field::LegalMoves => put(&NUMBERS[usize::from(self.legal_moves[row]) % 1024], end, text),
            Field::Mates => {
                // Whether there is a first cannot be predicted, so none is written as a move with no text.
                let (first, others) = self.mates.first_and_others(row);
                text.put(&first.text(), first.text_length(), end);
                for mate in others {
                    text.replace_last(b' ');
                    text.put(&mate.text(), mate.text_length(), end);
                }
            }
            _ => {
                let Answered { answers, batch, .. } = *self.rarer.of;
                let plain = if field == Field::Fen { answers.plain_fen(batch.text(row), row) } else { None };
                text.extend(plain.unwrap_or_else(|| self.rarer.field(field, row, delimiter)));
                text.push(end);
            }
        }
    }
}

/// Makes the text of the other fields.
pub struct Rarer<'a> {
    of: &'a Answered<'a>,
    /// A place in the block, and its line.
    cursor: (usize, u64),
    scratch: Vec<u8>,
}

impl<'a> Rarer<'a> {
    pub fn new(of: &'a Answered<'a>) -> Self {
        Self { of, cursor: (0, of.first_line), scratch: Vec::new() }
    }

    #[inline(never)]
    fn field(&mut self, field: Field, row: usize, delimiter: u8) -> &[u8] {
        let Answered { plan, block, rows, answers, batch, .. } = *self.of;
        let valid = answers.statuses()[row] != Status::Invalid;
        let of = self.of;
        let text = &mut self.scratch;
        text.clear();
        match field {
            Field::MatesInSan => {
                for &mate in answers.mates(row) {
                    answers.write_san(row, mate, text);
                    text.push(b' ');
                }
                text.pop();
            }
            Field::Fen => cell::write_text(&position(of, row), delimiter, text),
            Field::PlayedFen if valid => answers.write_played_fen(batch, row, text),
            Field::Rest => cell::write_text(rest(of, row), delimiter, text),
            Field::File => cell::write_text(plan.file.as_bytes(), delimiter, text),
            Field::Line => {
                let start = rows.places[row].start;
                self.cursor = (start, self.cursor.1 + lines::count(&block[self.cursor.0..start]));
                text.extend_from_slice(itoa::Buffer::new().format(self.cursor.1).as_bytes());
            }
            Field::Error if !valid => {
                cell::write_text(self.of.cause(row).unwrap_or_default().as_bytes(), delimiter, text)
            }
            // Operations are a line's free text, as `rest` is.
            Field::Column(index) if valid && !matches!(plan.request.format, Format::Lines) => {
                cell::write(rows.cell(row, index), delimiter, text)
            }
            Field::Column(index) => cell::write_text(rows.cell(row, index), delimiter, text),
            _ => {}
        }
        text
    }
}

/// The text of a row in which no position can be made out, so that nothing marks where one ends.
fn unreadable<'a>(of: &Answered<'a>, row: usize) -> Option<&'a [u8]> {
    if of.answers.statuses()[row] != Status::Invalid {
        return None;
    }
    let text = of.batch.text(row);
    match (of.rows.error(row), of.answers.error(row)?) {
        (Some((_, position)), _) => Some(position),
        (_, PositionError::Empty | PositionError::Character(_) | PositionError::Ranks(1))
            if !text.contains(&b'/') =>
        {
            Some(trim(text))
        }
        _ => None,
    }
}

fn position<'a>(of: &Answered<'a>, row: usize) -> Cow<'a, [u8]> {
    unreadable(of, row).map_or_else(|| of.answers.fen(of.batch, row), Cow::Borrowed)
}

fn rest<'a>(of: &Answered<'a>, row: usize) -> &'a [u8] {
    trim(match &of.plan.request.format {
        Format::Table(table) => {
            let record = of.text(row);
            let next = table.dialect.cells(record, 0).nth(of.plan.request.position_index() + 1);
            next.map_or(&[], |cell| &record[cell.start..])
        }
        _ if unreadable(of, row).is_some() => &[],
        _ => &of.batch.text(row)[of.answers.fen_range(of.batch, row).end..],
    })
}

fn trim(text: &[u8]) -> &[u8] {
    let kept = |byte: &u8| *byte != 0 && !byte.is_ascii_whitespace();
    text.iter()
        .position(kept)
        .zip(text.iter().rposition(kept))
        .map_or(&[], |(first, last)| &text[first..=last])
}

/// Writes a piece that has its length in its last byte.
#[inline(always)]
fn put<const N: usize>(piece: &[u8; N], end: u8, text: &mut Text) {
    text.put(piece, piece[N - 1].into(), end);
}

static STATUSES: [[u8; 16]; 5] = {
    let (mut table, mut index) = ([[0; 16]; 5], 0);
    while index < 5 {
        let status =
            [Status::Normal, Status::Check, Status::Stalemate, Status::Checkmate, Status::Invalid][index];
        let (name, piece) = (status.name().as_bytes(), &mut table[status as usize]);
        piece.split_at_mut(name.len()).0.copy_from_slice(name);
        piece[15] = name.len() as u8;
        index += 1;
    }
    table
};

/// No position has a thousand moves.
static NUMBERS: [[u8; 4]; 1024] = {
    let (mut table, mut number) = ([[0; 4]; 1024], 0);
    while number < 1024 {
        let mut piece = if number < 10 { [0; 4] } else { table[number / 10] };
        piece[piece[3] as usize] = b'0' + (number % 10) as u8;
        piece[3] += 1;
        table[number] = piece;
        number += 1;
    }
    table
};
