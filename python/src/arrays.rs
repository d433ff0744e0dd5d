//! Answers as NumPy's arrays.

use matelane::checkmate::{Columns, Solver};
use matelane::fields::{Results, Rows, Values};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::errors::bad_value;
use crate::query::Query;
use crate::rows::{Extent, Given, first_invalid, with_call};
use crate::{guest, table};

/// The query's one field, which is a tensor, for all the rows. None may be invalid.
#[pyfunction]
pub fn tensor<'py>(py: Python<'py>, query: &Query, columns: Given<'py>) -> PyResult<Bound<'py, PyAny>> {
    query.check_row_for_row()?;
    with_call(query, columns, Extent::Whole, |call| {
        let shape = table::shape(call.plan.outputs().flatten().next(), &call.whole);
        let size: usize = shape.iter().product();
        filled(py, &[&[call.count()], &shape[..]].concat(), |mut zeros| {
            // Each thread writes its slices where they belong.
            let slices = call.run(py, |rows| {
                let own = zeros.split_off_mut(..size * rows.len()).expect("the array has room for every row");
                move |results: Results| match (
                    first_invalid(&results, rows.start),
                    &results.columns[0].values,
                ) {
                    (Some(invalid), _) => Err(bad_value(invalid)),
                    (_, Values::Tensors(tensors)) => {
                        tensors.write_over(own);
                        Ok(())
                    }
                    _ => Err(bad_value("the field is no tensor")),
                }
            });
            slices.map(drop)
        })
    })
}

/// A 0 or a 1 for each case of CHECKMATE, from its six coordinates' `columns`, end to end.
#[pyfunction]
pub fn checkmate<'py>(py: Python<'py>, query: &Query, columns: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    let (count, solver) = (columns.len() / 6, Solver { backend: query.asked.backend, threads: None });
    let piece = |piece: usize| [0, 1].map(|axis| &columns[(2 * piece + axis) * count..][..count]);
    let cases = Columns { king: piece(0), first_rook: piece(1), second_rook: piece(2) };
    filled(py, &[count], |mates| {
        py.detach(|| {
            guest::guarded(|| {
                let answers = solver.evaluate(cases).map_err(bad_value)?;
                mates.iter_mut().zip(&answers).for_each(|(mate, answer)| *mate = answer.into());
                Ok(())
            })
        })
    })
}

/// A new array of bytes, which starts as zeros. NumPy allocates it, and asks for large pages.
#[allow(unsafe_code, reason = "the system boundary")]
fn filled<'py>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [u8]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array = ZEROS.import(py, "numpy", "zeros")?.call1((shape, "uint8"))?;
    let buffer = PyBuffer::<u8>::get(&array)?;
    assert!(!buffer.readonly() && buffer.is_c_contiguous(), "a new array is writable and in order");
    fill(match buffer.len_bytes() {
        0 => &mut [],
        // SAFETY: the buffer is so long and lives until `fill` has returned, and nobody else has
        // the array yet.
        length => unsafe { std::slice::from_raw_parts_mut(buffer.buf_ptr().cast(), length) },
    })?;
    Ok(array)
}
