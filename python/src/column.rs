//! A column of text from Python, which any thread can read without the interpreter's lock.

use std::borrow::Cow;
use std::ops::Range;

use arrow_array::ArrayRef;
use arrow_schema::DataType;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple};

use crate::capsules;
use crate::texts::Texts;

/// What keeps a column's text alive, and as it is, whatever other threads do to the caller's list.
pub enum Held<'py> {
    Arrow(Vec<ArrayRef>),
    Objects(Bound<'py, PyTuple>),
}

pub struct Column<'a> {
    cells: Storage<'a>,
    pub count: usize,
    /// How many bytes of text it has.
    pub size: usize,
}

enum Storage<'a> {
    /// Each chunk, with the rows that it has.
    Arrow(Vec<(Range<usize>, Texts)>),
    Objects(Vec<Option<Cow<'a, [u8]>>>),
}

/// Some rows of a column, as a batch takes them. A null is empty.
pub struct Cells<'a> {
    pub text: Cow<'a, [u8]>,
    pub ranges: Vec<Range<usize>>,
}

impl<'py> Held<'py> {
    pub fn new(column: &Bound<'py, PyAny>) -> PyResult<Self> {
        let py = column.py();
        if let Ok(list) = column.cast::<PyList>() {
            Ok(Self::Objects(list.to_tuple()))
        } else if column.is_instance_of::<PyString>() || column.is_instance_of::<PyBytes>() {
            PyTuple::new(py, [column]).map(Self::Objects)
        } else if let Some(chunks) = capsules::import(column)? {
            Ok(Self::Arrow(chunks))
        } else {
            Ok(Self::Objects(py.get_type::<PyTuple>().call1((column,))?.cast_into()?))
        }
    }

    /// `name` is the caller's for it.
    pub fn column(&self, name: &str) -> PyResult<Column<'_>> {
        let (mut count, mut size) = (0, 0);
        let cells = match self {
            Self::Arrow(arrays) => {
                let chunks = arrays.iter().map(|array| {
                    let wrong = || match array.data_type() {
                        DataType::Struct(_) => {
                            format!("{name} must be a column of text, not a table; pass one of its columns")
                        }
                        other => format!("{name} must be a column of text, not of {other}"),
                    };
                    let texts = Texts::new(array).ok_or_else(|| PyTypeError::new_err(wrong()))?;
                    (count, size) = (count + array.len(), size + texts.size);
                    Ok((count - array.len()..count, texts))
                });
                Storage::Arrow(chunks.collect::<PyResult<_>>()?)
            }
            Self::Objects(objects) => {
                let mut cells = Vec::with_capacity(objects.len());
                for object in objects.iter_borrowed() {
                    let cell = match object.cast_exact::<PyString>().is_ok().then(|| <&str>::extract(object))
                    {
                        Some(Ok(text)) => Some(Cow::Borrowed(text.as_bytes())),
                        _ => written(&object)?.map(Cow::Owned),
                    };
                    size += cell.as_deref().map_or(0, <[u8]>::len);
                    cells.push(cell);
                }
                count = cells.len();
                Storage::Objects(cells)
            }
        };
        Ok(Column { cells, count, size })
    }
}

/// The text of any object, unless it stands for a missing value. Words get a space after each.
/// Arrow's scalars and python-chess's boards give theirs by a method.
#[cold]
pub fn written(object: &Bound<PyAny>) -> PyResult<Option<Vec<u8>>> {
    let text = |object: &Bound<PyAny>| match object.cast::<PyBytes>() {
        Ok(bytes) => PyResult::Ok(bytes.as_bytes().to_vec()),
        Err(_) => Ok(object.str()?.to_string_lossy().into_owned().into_bytes()),
    };
    if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>() {
        text(object).map(Some)
    } else if let Some(convert) = object.getattr_opt("as_py")? {
        written(&convert.call0()?)
    } else if let Some(fen) = object.getattr_opt("fen")?.filter(|fen| fen.is_callable()) {
        text(&fen.call0()?).map(Some)
    } else if let Ok(words) = object.try_iter() {
        let mut joined = Vec::new();
        for word in words {
            joined.append(&mut text(&word?)?);
            joined.push(b' ');
        }
        Ok(Some(joined))
    } else if object.is_none() || object.ne(object).unwrap_or(true) {
        // NaN differs from itself, and pandas's NA will not say.
        Ok(None)
    } else {
        text(object).map(Some)
    }
}

impl Column<'_> {
    /// Borrowed if they stand in one buffer. Else they are copied, and so are in the cache when read.
    pub fn cells(&self, rows: Range<usize>) -> Cells<'_> {
        self.borrowed(rows.clone()).unwrap_or_else(|| {
            // With some room to spare, most slices need no more.
            let mut text = Vec::with_capacity((self.size / self.count + 8) * rows.len());
            let ranges = rows.map(|row| {
                let start = text.len();
                match &self.cells {
                    Storage::Objects(cells) => {
                        text.extend_from_slice(cells[row].as_deref().unwrap_or_default())
                    }
                    Storage::Arrow(chunks) => {
                        let (chunk, texts) = chunk_with(chunks, row);
                        texts.write(row - chunk.start, &mut text);
                    }
                }
                start..text.len()
            });
            Cells { ranges: ranges.collect(), text: text.into() }
        })
    }

    fn borrowed(&self, rows: Range<usize>) -> Option<Cells<'_>> {
        let Storage::Arrow(chunks) = &self.cells else { return None };
        let (chunk, texts) = Some(chunk_with(chunks, rows.start)).filter(|found| rows.end <= found.0.end)?;
        let rows = rows.start - chunk.start..rows.end - chunk.start;
        let (text, _) = texts.place(rows.clone().find(|&row| !texts.is_null(row))?)?;
        let mut is_one_buffer = true;
        let ranges = rows.map(|row| {
            let (buffer, range) = texts.place(row).unwrap_or((text, 0..0));
            is_one_buffer &= std::ptr::eq(buffer, text);
            range
        });
        Some(Cells { ranges: ranges.collect(), text: text.into() }).filter(|_| is_one_buffer)
    }

    pub fn is_null(&self, row: usize) -> bool {
        match &self.cells {
            Storage::Objects(cells) => cells[row].is_none(),
            Storage::Arrow(chunks) => {
                let (chunk, texts) = chunk_with(chunks, row);
                texts.is_null(row - chunk.start)
            }
        }
    }
}

fn chunk_with(chunks: &[(Range<usize>, Texts)], row: usize) -> &(Range<usize>, Texts) {
    &chunks[chunks.partition_point(|chunk| chunk.0.end <= row)]
}
