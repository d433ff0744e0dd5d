//! A row's position as text, and where the row comes from.

use std::borrow::Cow;

use crate::fields::column::Filled;
use crate::fields::facts::{Clocks, Evals, Facts};
use crate::fields::field::{Field, Fill, Stage};
use crate::position::PositionError;

pub const FIELDS: &[Field] = &[
    Field {
        name: "fen",
        about: "The position as written, with its counters. For a game and for each ply, the same as `played_fen`.",
        needs: &[],
        fill: Fill::Texts(|facts| match facts.settings.follows_moves {
            true => facts.fens(true),
            false => Filled::texts(&facts.rows, 64, |row, text| {
                match facts.answers.plain_fen(facts.batch, row).filter(|_| facts.is_valid(row)) {
                    Some(fen) => text.extend(fen),
                    None => text.extend(&odd_fen(facts, row)),
                }
                true
            }),
        }),
    },
    Field {
        name: "played_fen",
        about: "The position that is answered, in six fields. It has an en passant square only where the capture is legal.",
        needs: &[Stage::Spelling],
        fill: Fill::Texts(|facts| facts.fens(true)),
    },
    Field {
        name: "epd",
        about: "Its first four fields, with `KQkq` wherever those letters will do: one spelling for each position.",
        needs: &[Stage::Spelling],
        fill: Fill::Texts(|facts| facts.fens(false)),
    },
    Field {
        name: "rest",
        about: "What follows the position on its line, such as a label or EPD operations. In a table, the cells after it.",
        needs: &[],
        fill: Fill::Texts(|facts| facts.copies(16, |row| Some(trim(rest(facts, row))))),
    },
    Field {
        name: "file",
        about: "The name of the row's file.",
        needs: &[],
        fill: Fill::Texts(|facts| facts.copies(16, |_| facts.source.file())),
    },
    Field {
        name: "line",
        about: "The line on which the row starts.",
        needs: &[],
        fill: Fill::Integers(|facts| {
            let lines = facts.source.lines();
            Filled::values(&facts.rows, |row| Some(lines.as_ref()?[facts.source_row(row)] as i64))
        }),
    },
    Field {
        name: "game",
        about: "The number of the game or row in its file, from 1.",
        needs: &[],
        fill: Fill::Integers(|facts| {
            let first = facts.source.rows_before() as i64 + 1;
            Filled::values(&facts.rows, |row| Some(first + facts.source_row(row) as i64))
        }),
    },
    Field {
        name: "ply",
        about: "How many moves have been played.",
        needs: &[],
        fill: Fill::Integers(|facts| facts.values(|row| facts.answers.row_and_ply(row).1.into())),
    },
    Field {
        name: "clock",
        about: "The seconds in the `[%clk]` after the move that led here.",
        needs: &[],
        fill: Fill::Decimals(|facts| facts.settings.backend.run(Clocks(facts))),
    },
    Field {
        name: "eval",
        about: "The `[%eval]` there, as written: `0.17`, `#-3`.",
        needs: &[],
        fill: Fill::Texts(|facts| facts.settings.backend.run(Evals(facts))),
    },
    Field {
        name: "error",
        about: "Why the row is invalid.",
        needs: &[],
        fill: Fill::Texts(|facts| {
            facts.copies(1, |row| if facts.is_valid(row) { None } else { facts.cause(row) })
        }),
    },
];

#[inline(never)]
fn odd_fen<'a>(facts: &Facts<'a>, row: usize) -> Cow<'a, [u8]> {
    unreadable(facts, row).map_or_else(|| facts.answers.fen(facts.batch, row), Cow::Borrowed)
}

/// The text of a row in which no position can be made out, so that nothing marks where one ends.
#[inline]
fn unreadable<'a>(facts: &Facts<'a>, row: usize) -> Option<&'a [u8]> {
    if facts.is_valid(row) {
        return None;
    }
    let text = facts.batch.text(facts.answers.row_and_ply(row).0);
    match (facts.source.broken(facts.source_row(row)), facts.answers.error(row)?) {
        (Some((_, position)), _) => Some(position),
        (_, PositionError::TwoPositions | PositionError::Crazyhouse) => Some(trim(text)),
        (_, PositionError::Empty | PositionError::Character(_) | PositionError::Ranks(1))
            if !text.contains(&b'/') =>
        {
            Some(trim(text))
        }
        _ => None,
    }
}

fn rest<'a>(facts: &Facts<'a>, row: usize) -> &'a [u8] {
    facts.source.rest(facts.source_row(row)).unwrap_or_else(|| match unreadable(facts, row) {
        Some(_) => &[],
        None => &facts.batch.text(facts.answers.row_and_ply(row).0)
            [facts.answers.fen_range(facts.batch, row).end..],
    })
}

fn trim(text: &[u8]) -> &[u8] {
    let kept = |byte: &u8| *byte != 0 && !byte.is_ascii_whitespace();
    text.iter()
        .position(kept)
        .zip(text.iter().rposition(kept))
        .map_or(&[], |(first, last)| &text[first..=last])
}
