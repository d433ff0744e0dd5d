//! Columns in, a table out.

use std::sync::Arc;

use arrow_array::{ArrayRef, Int64Array, RecordBatch};
use arrow_schema::{DataType, Field as Heading, Schema};
use matelane::fields::{Results, Rows};
use pyo3::intern;
use pyo3::prelude::*;

use crate::capsules;
use crate::errors::{self, bad_value};
use crate::query::Query;
use crate::rows::{Call, Extent, Given, first_invalid, with_call};
use crate::table::{self, Types};

/// What a slice comes to.
struct Answered {
    batch: Option<RecordBatch>,
    invalid: usize,
    first_invalid: Option<String>,
}

/// Answers the rows as a table, and warns of any that are invalid.
#[pyfunction]
pub fn analyse<'py>(py: Python<'py>, query: &Query, columns: Given<'py>) -> PyResult<Bound<'py, PyAny>> {
    with_call(query, columns, Extent::Whole, |call| {
        let (table, slices) = answer(py, query, call, Types::Rich, false)?;
        if let Some(first) = slices.iter().find_map(|slice| slice.first_invalid.as_ref()) {
            let invalid = slices.iter().map(|slice| slice.invalid).sum();
            errors::warn_of_invalid(py, [invalid, call.count()].map(|count| count as u64), first, 2)?;
        }
        Ok(table)
    })
}

/// Answers a part of an engine's rows, in plain types and with no warning. If they are `numbered`,
/// a last column gives the index of the row that each answer is for.
#[pyfunction]
pub fn analyse_part<'py>(
    py: Python<'py>,
    query: &Query,
    columns: Given<'py>,
    numbered: bool,
) -> PyResult<Bound<'py, PyAny>> {
    if !numbered {
        query.check_row_for_row()?;
    }
    with_call(query, columns, Extent::Part, |call| Ok(answer(py, query, call, Types::Plain, numbered)?.0))
}

fn answer<'py>(
    py: Python<'py>,
    query: &Query,
    call: &Call,
    types: Types,
    numbered: bool,
) -> PyResult<(Bound<'py, PyAny>, Vec<Answered>)> {
    let headings = query.headings(&call.whole).zip(call.plan.outputs());
    let headings = headings.map(|(name, field)| table::heading(name, field, &call.whole, types));
    let numbers = numbered.then(|| Heading::new("row", DataType::Int64, false));
    let schema = &Arc::new(Schema::new(Vec::from_iter(headings.chain(numbers))));

    let mut slices = call.run(py, |rows| {
        move |results: Results| {
            let (invalid, first_invalid) = (results.invalid.len(), first_invalid(&results, rows.start));
            let batch = (!results.rows.is_empty()).then(|| {
                let numbers = results.rows.iter().map(|&row| rows.start as i64 + i64::from(row));
                let numbers = numbered.then(|| Arc::new(Int64Array::from_iter_values(numbers)) as ArrayRef);
                let mut arrays = table::arrays(results, types)?;
                arrays.extend(numbers);
                RecordBatch::try_new(Arc::clone(schema), arrays).map_err(bad_value)
            });
            Ok(Answered { batch: batch.transpose()?, invalid, first_invalid })
        }
    })?;
    let batches = slices.iter_mut().filter_map(|slice| slice.batch.take()).collect();
    Ok((capsules::export(py, Arc::clone(schema), batches)?.call_method0(intern!(py, "read_all"))?, slices))
}
