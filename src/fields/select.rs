//! Dropping the rows that fail a plan's steps.

use std::borrow::Cow;

use super::column::Values;
use super::error::RunError;
use super::facts::Facts;
use super::plan::{Step, Term};
use super::seen::Seen;
use super::source::Source;
use super::test::Number;
use crate::search::lists::keep;

/// Those of so many `rows` that pass the tests of their own cells. A broken one stays, to be told of.
/// `misspelt` gets the first cell that fails a test of order though it starts like a number.
pub fn pass_early(
    steps: &[Step],
    rows: usize,
    source: &dyn Source,
    misspelt: &mut Option<Vec<u8>>,
) -> Vec<u32> {
    let (mut rows, commas) = (Vec::from_iter(0..rows as u32), source.has_decimal_commas());
    let cell = |row, term| {
        let text =
            if let Term::Column(column) = term { source.cell(row, column).unwrap_or_default() } else { &[] };
        (text, Number::parse(text, commas))
    };
    for step in steps {
        match *step {
            Step::Compare(left, operator, right) => keep(&mut rows, |_, row| {
                let (left, right) = (cell(row, left), cell(row, right));
                operator.holds([left.1, right.1], || [left.0, right.0]) || source.lacks_cells(row)
            }),
            Step::CompareWith(left, operator, ref value) => {
                let bound = Number::parse(value.as_bytes(), commas);
                keep(&mut rows, |_, row| {
                    let (text, number) = cell(row, left);
                    if let (None, Some(_), [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..]) =
                        (number, bound, text)
                        && operator.is_of_order()
                    {
                        misspelt.get_or_insert_with(|| text.to_vec());
                    }
                    operator.holds([number, bound], || [text, value.as_bytes()]) || source.lacks_cells(row)
                });
            }
            Step::AnyOf(..) | Step::See => {}
        }
    }
    rows
}

/// Drops the rows that fail a `step`.
pub fn select(facts: &mut Facts, step: &Step, seen: &mut Seen) -> Result<(), RunError> {
    let commas = facts.source.has_decimal_commas();
    match *step {
        Step::Compare(left, operator, right) => {
            let columns = [left.column(facts), right.column(facts)];
            keep(&mut facts.rows, |at, _| {
                operator.holds(columns.each_ref().map(|column| Number::in_column(column, at, commas)), || {
                    columns.each_ref().map(|column| column.bytes(at))
                })
            });
        }
        Step::CompareWith(left, operator, ref value) => {
            let (left, number) = (left.column(facts), Number::parse(value.as_bytes(), commas));
            keep(&mut facts.rows, |at, _| {
                operator.holds([Number::in_column(&left, at, commas), number], || {
                    [left.bytes(at), Cow::from(value.as_bytes())]
                })
            });
        }
        Step::AnyOf(ref kinds, wanted) => {
            let mut any = vec![false; facts.rows.len()];
            for kind in kinds {
                if let Values::Flags(flags) = kind.field().column(facts).values {
                    any.iter_mut().zip(flags).for_each(|(any, flag)| *any |= flag);
                }
            }
            keep(&mut facts.rows, |at, _| any[at] == wanted);
        }
        Step::See => facts.done.duplicates = duplicates(facts, seen)?,
    }
    Ok(())
}

fn duplicates(facts: &Facts, own: &mut Seen) -> Result<Vec<bool>, RunError> {
    let valid = || facts.rows.iter().map(|&row| row as usize).filter(|&row| facts.is_valid(row));
    let hashes: Vec<_> = valid().map(|row| Seen::hash(&facts.answers.boards(row))).collect();
    let mut found = Err(RunError::Stopped);
    facts.source.with_seen(own, &mut |seen| {
        found = seen.add(&hashes).map_err(|_| {
            // With no memory left, not even the message could be made.
            RunError::OutOfMemory { seen: std::mem::take(seen).len() }
        });
    });
    let mut duplicates = vec![false; facts.answers.statuses().len()];
    valid().zip(found?).for_each(|(row, is_duplicate)| duplicates[row] = is_duplicate);
    Ok(duplicates)
}
