//! The fields that a row can be asked for, and their text.

use super::text::Text;
use super::{Answered, cell};
use crate::position::{MateLists, PositionError, Status};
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
        let (position, rest) = if matches!(field, Field::Fen | Field::Rest) {
            self.position_and_rest(row)
        } else {
            Default::default()
        };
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
            Field::Fen => cell::write_text(position, delimiter, text),
            Field::PlayedFen if valid => answers.write_played_fen(batch, row, text),
            Field::Rest => cell::write_text(rest, delimiter, text),
            Field::File => cell::write_text(plan.file.as_bytes(), delimiter, text),
            Field::Line => {
                let start = rows.places[row].start;
                self.cursor = (start, self.cursor.1 + lines::count(&block[self.cursor.0..start]));
                text.extend_from_slice(itoa::Buffer::new().format(self.cursor.1).as_bytes());
            }
            Field::Error if !valid => {
                cell::write_text(self.of.cause(row).unwrap_or_default().as_bytes(), delimiter, text)
            }
            Field::Column(index) if valid => cell::write(rows.cell(row, index), delimiter, text),
            Field::Column(index) => cell::write_text(rows.cell(row, index), delimiter, text),
            _ => {}
        }
        text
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
