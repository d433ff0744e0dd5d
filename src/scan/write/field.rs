//! The fields that a row can be asked for, and their text.

use super::{Answered, cell};
use crate::position::{Move, PositionError, Status};
use crate::scan::error::ScanError;
use crate::scan::plan::Reading;
use crate::scan::read::lines;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Status,
    LegalMoves,
    Mates,
    MatesInSan,
    Fen,
    PlayedFen,
    Rest,
    File,
    Line,
    Error,
    /// One of the plan's printed columns.
    Column(usize),
}

const NAMES: [(&str, Field); 10] = [
    ("status", Field::Status),
    ("legal_moves", Field::LegalMoves),
    ("mate_in_1", Field::Mates),
    ("mate_in_1_san", Field::MatesInSan),
    ("fen", Field::Fen),
    ("played_fen", Field::PlayedFen),
    ("rest", Field::Rest),
    ("file", Field::File),
    ("line", Field::Line),
    ("error", Field::Error),
];

impl Field {
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|known| known.0 == name.trim()).map(|known| known.1)
    }

    /// This field's name, prefixed until it differs from all that are `taken`. Letter case is
    /// ignored, as databases ignore it.
    pub fn name_beside(self, taken: &[String]) -> String {
        let mut name = NAMES.iter().find(|known| known.1 == self).map_or("", |known| known.0).to_owned();
        while taken.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "matelane_");
        }
        name
    }

    /// Adds our own fields to the help for an unknown column.
    pub fn mention_all(error: ScanError) -> ScanError {
        let help = format!(
            "{}; the fields are {}",
            error.help.as_deref().unwrap_or(""),
            NAMES.map(|known| known.0).join(", ")
        );
        error.help(help)
    }
}

/// Writes the fields of a block's rows, which must come in order.
pub struct Cells<'a> {
    of: &'a Answered<'a>,
    /// A place in the block, and its line.
    cursor: (usize, u64),
    scratch: Vec<u8>,
}

impl<'a> Cells<'a> {
    pub fn new(of: &'a Answered<'a>) -> Self {
        Self { of, cursor: (0, of.first_line), scratch: Vec::new() }
    }

    /// Writes the plan's fields, each followed by the `delimiter`.
    #[inline(always)]
    pub fn write(&mut self, row: usize, delimiter: u8, text: &mut Vec<u8>) {
        for &field in &self.of.plan.fields {
            self.write_one(field, row, delimiter, text);
            text.push(delimiter);
        }
    }

    #[inline(always)]
    pub fn write_one(&mut self, field: Field, row: usize, delimiter: u8, text: &mut Vec<u8>) {
        let Answered { answers, batch, .. } = *self.of;
        let status = answers.statuses()[row];
        match field {
            Field::Status => put(&STATUSES[status as usize], text),
            Field::LegalMoves if status == Status::Invalid => {}
            Field::LegalMoves => put(&NUMBERS[usize::from(answers.legal_moves()[row])], text),
            Field::Mates => write_mates(answers.mates(row), text, |mate, text| {
                text.extend_from_slice(&mate.text());
                text.truncate(text.len() - 8 + mate.text_length());
            }),
            Field::Fen if answers.is_bare_fen(batch.text(row), row) => {
                text.extend_from_slice(batch.text(row))
            }
            _ => self.write_rarer(field, row, delimiter, text),
        }
    }

    fn write_rarer(&mut self, field: Field, row: usize, delimiter: u8, text: &mut Vec<u8>) {
        let Answered { plan, block, rows, answers, batch, .. } = *self.of;
        let valid = answers.statuses()[row] != Status::Invalid;
        match field {
            Field::MatesInSan => {
                write_mates(answers.mates(row), text, |mate, text| answers.write_san(row, mate, text))
            }
            Field::Fen => cell::write_text(self.position_and_rest(row).0, delimiter, text),
            Field::PlayedFen if valid => answers.write_played_fen(batch, row, text),
            Field::Rest => cell::write_text(self.position_and_rest(row).1, delimiter, text),
            Field::File => cell::write_text(plan.file.as_bytes(), delimiter, text),
            Field::Line => {
                let start = rows.places[row].start;
                self.cursor = (start, self.cursor.1 + lines::count(&block[self.cursor.0..start]));
                text.extend_from_slice(itoa::Buffer::new().format(self.cursor.1).as_bytes());
            }
            Field::Error if !valid => {
                self.scratch = self.of.cause(row).unwrap_or_default().into_bytes();
                cell::write_text(&self.scratch, delimiter, text);
            }
            Field::Column(index) if valid => cell::write(rows.cell(row, index), delimiter, text),
            Field::Column(index) => cell::write_text(rows.cell(row, index), delimiter, text),
            _ => {}
        }
    }

    fn position_and_rest(&self, row: usize) -> (&'a [u8], &'a [u8]) {
        let Answered { plan, block, rows, answers, batch, .. } = *self.of;
        let text = batch.text(row);
        if answers.statuses()[row] == Status::Invalid {
            // Where no board can be made out, nothing marks where the position ends.
            match (rows.fault(row), answers.error(row)) {
                (Some((_, position)), _) => return (position, &[]),
                (_, Some(PositionError::Empty | PositionError::Character(_) | PositionError::Ranks(1)))
                    if !text.contains(&b'/') =>
                {
                    return (trim(text), &[]);
                }
                _ => {}
            }
        }
        let range = answers.fen_range(batch, row);
        let (position, mut rest) = (&text[range.clone()], &text[range.end..]);
        if let Reading::Table { delimiter, .. } = plan.reading
            && rest.is_empty()
            && plan.fields.contains(&Field::Rest)
        {
            // The cells after the position's.
            let line = &block[rows.places[row].clone()];
            let after =
                memchr::memmem::find(line, position).map_or(line.len(), |start| start + position.len());
            rest = memchr::memchr(delimiter, &line[after..]).map_or(&[], |at| &line[after + at + 1..]);
        }
        (position, trim(rest))
    }
}

fn trim(text: &[u8]) -> &[u8] {
    let kept = |byte: &u8| *byte != 0 && !byte.is_ascii_whitespace();
    text.iter()
        .position(kept)
        .zip(text.iter().rposition(kept))
        .map_or(&[], |(first, last)| &text[first..=last])
}

#[inline(always)]
fn write_mates(mates: &[Move], text: &mut Vec<u8>, write: impl Fn(Move, &mut Vec<u8>)) {
    for (index, &mate) in mates.iter().enumerate() {
        text.extend((index > 0).then_some(b' '));
        write(mate, text);
    }
}

/// Short text with its length in its last byte. Copying all of it and cutting back beats a call.
#[inline(always)]
fn put<const N: usize>(piece: &[u8; N], text: &mut Vec<u8>) {
    let end = text.len() + usize::from(piece[N - 1]);
    text.extend_from_slice(piece);
    text.truncate(end);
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
static NUMBERS: [[u8; 4]; 1000] = {
    let (mut table, mut number) = ([[0; 4]; 1000], 0);
    while number < 1000 {
        let mut piece = if number < 10 { [0; 4] } else { table[number / 10] };
        piece[piece[3] as usize] = b'0' + (number % 10) as u8;
        piece[3] += 1;
        table[number] = piece;
        number += 1;
    }
    table
};
