//! Arrow's arrays across the border, by its PyCapsule interface. Nothing is copied.

#![allow(unsafe_code, reason = "the system boundary")]

use std::ffi::CStr;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::{ArrayStreamReader, FFI_ArrowArrayStream};
use arrow_array::{ArrayReader, ArrayRef, RecordBatch, RecordBatchIterator, make_array};
use arrow_schema::{DataType, SchemaRef};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyCapsule;

use crate::errors::bad_value;

const STREAM: &CStr = c"arrow_array_stream";

/// The chunks of a `column`, if it is Arrow's and has a type.
pub fn import(column: &Bound<PyAny>) -> PyResult<Option<Vec<ArrayRef>>> {
    let py = column.py();
    if let Some(export) = column.getattr_opt(intern!(py, "__arrow_c_array__"))? {
        let (schema, array): (Bound<PyCapsule>, Bound<PyCapsule>) = export.call0()?.extract()?;
        let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
        let array = array.pointer_checked(Some(c"arrow_array"))?.cast();
        // SAFETY: by the interface, capsules of these names hold these structs. Both capsules live
        // to the end of this block, and the array is moved out of its own.
        let data = unsafe { from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) };
        Ok(Some(vec![make_array(data.map_err(bad_value)?)]))
    } else if let Some(export) = column.getattr_opt(intern!(py, "__arrow_c_stream__"))? {
        let capsule = export.call0()?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(STREAM))?.cast();
        // SAFETY: as above.
        let chunks = unsafe { ArrayStreamReader::from_raw(stream.as_ptr()) }.map_err(bad_value)?;
        let values = match chunks.field().data_type() {
            DataType::List(item) | DataType::LargeList(item) => item.data_type().clone(),
            plain => plain.clone(),
        };
        if values.is_null() {
            // Polars gives such values a buffer, which Arrow's reader refuses. They are read as objects.
            return Ok(None);
        }
        chunks.collect::<Result<_, _>>().map(Some).map_err(bad_value)
    } else {
        Ok(None)
    }
}

/// `pyarrow.RecordBatchReader`. The command does without it, so it is imported on first use.
pub fn reader_class<'py>(py: Python<'py>) -> PyResult<&'py Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    CLASS.import(py, "pyarrow", "RecordBatchReader")
}

/// A pyarrow reader of some `batches`.
pub fn export(py: Python<'_>, schema: SchemaRef, batches: Vec<RecordBatch>) -> PyResult<Bound<'_, PyAny>> {
    reader_class(py)?.call_method1(intern!(py, "from_stream"), (Batches { schema, batches },))
}

#[pyclass]
struct Batches {
    schema: SchemaRef,
    batches: Vec<RecordBatch>,
}

#[pymethods]
impl Batches {
    /// The interface lets a producer ignore the schema that is asked for.
    #[pyo3(signature = (_requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &mut self,
        py: Python<'py>,
        _requested_schema: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        let batches = std::mem::take(&mut self.batches).into_iter().map(Ok);
        let reader = RecordBatchIterator::new(batches, self.schema.clone());
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), STREAM)
    }
}
