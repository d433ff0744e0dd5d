//! The engine's columns as Arrow's.

use std::sync::Arc;

use arrow_array::builder::StringBuilder;
use arrow_array::{
    ArrayRef, BooleanArray, DictionaryArray, FixedSizeListArray, Float64Array, Int8Array, Int64Array,
    ListArray, StringArray, UInt8Array,
};
use arrow_buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use arrow_schema::{ArrowError, DataType, Field as Heading, FieldRef};
use encoding_rs::UTF_8;
use matelane::fields::{Column, Field, Query, Results, Type, Values};
use pyo3::PyResult;

use crate::errors::bad_value;
use crate::words;

/// Which of Arrow's types are used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Types {
    /// With dictionaries for names, and shapes for tensors.
    Rich,
    /// With only strings and flat lists for those, which every engine knows.
    Plain,
}

/// The heading of a `field` of a `query`, or for `None` of one of the input's columns.
pub fn heading(name: &str, field: Option<&Field>, query: &Query, types: Types) -> Heading {
    let shape = shape(field, query);
    let data_type = match field.map_or(Type::Text, Field::value_type) {
        Type::Flag => DataType::Boolean,
        Type::Integer => DataType::Int64,
        Type::Decimal => DataType::Float64,
        Type::Name(_) if types == Types::Rich => {
            DataType::Dictionary(Box::new(DataType::Int8), Box::new(DataType::Utf8))
        }
        Type::Name(_) | Type::Text => DataType::Utf8,
        Type::List => DataType::List(item(DataType::Utf8)),
        Type::Tensor => {
            DataType::FixedSizeList(item(DataType::UInt8), shape.iter().product::<usize>() as i32)
        }
    };
    let heading = Heading::new(name, data_type, true);
    if shape.is_empty() || types == Types::Plain {
        return heading;
    }
    let extension =
        [("name", "arrow.fixed_shape_tensor".into()), ("metadata", format!("{{\"shape\":{shape:?}}}"))];
    heading.with_metadata(extension.map(|(key, value)| (format!("ARROW:extension:{key}"), value)))
}

/// The lengths of a tensor's axes.
pub fn shape(field: Option<&Field>, query: &Query) -> Vec<usize> {
    field.zip(query.encoding.as_ref()).map_or(Vec::new(), |(field, encoding)| field.shape(encoding))
}

fn item(data_type: DataType) -> FieldRef {
    Arc::new(Heading::new_list_field(data_type, true))
}

/// The columns of some `results` that have rows.
pub fn arrays(results: Results, types: Types) -> PyResult<Vec<ArrayRef>> {
    let arrays = results.columns.into_iter().map(|column| array(column, results.rows.len(), types));
    arrays.collect::<Result<_, _>>().map_err(bad_value)
}

fn array(column: Column, rows: usize, types: Types) -> Result<ArrayRef, ArrowError> {
    let nulls = (!column.present.is_empty()).then(|| NullBuffer::new(packed(&column.present)));
    if let Values::Texts(texts) | Values::Lists(texts) = &column.values {
        // A bad byte becomes three.
        i32::try_from(3 * texts.bytes.len())
            .map_err(|_| ArrowError::OffsetOverflowError(texts.bytes.len()))?;
    }
    Ok(match column.values {
        Values::Flags(flags) => Arc::new(BooleanArray::new(packed(&flags), nulls)),
        Values::Integers(numbers) => Arc::new(Int64Array::new(numbers.into(), nulls)),
        Values::Decimals(numbers) => Arc::new(Float64Array::new(numbers.into(), nulls)),
        Values::Names(indices, names) if types == Types::Rich => {
            let keys =
                Int8Array::new(indices.into_iter().map(u8::cast_signed).collect::<Vec<_>>().into(), nulls);
            Arc::new(DictionaryArray::try_new(keys, Arc::new(StringArray::from_iter_values(names)))?)
        }
        Values::Names(ref indices, names) => {
            Arc::new(strings(&column, rows, 8 * rows, |row| names[usize::from(indices[row])]))
        }
        Values::Texts(texts) if texts.bytes.is_ascii() => {
            let offsets = texts.offsets.iter().map(|&offset| offset as i32).collect();
            Arc::new(StringArray::try_new(OffsetBuffer::new(offsets), texts.bytes.into(), nulls)?)
        }
        Values::Texts(ref texts) => Arc::new(strings(&column, rows, texts.bytes.len(), |row| {
            UTF_8.decode_without_bom_handling(texts.get(row)).0
        })),
        Values::Lists(lists) => {
            let (starts, words) = words::split(lists)?;
            Arc::new(ListArray::try_new(item(DataType::Utf8), starts, Arc::new(words), nulls)?)
        }
        Values::Tensors(tensors) => {
            let (size, bytes) = (tensors.size() / rows, Arc::new(UInt8Array::from(tensors.into_bytes())));
            Arc::new(FixedSizeListArray::try_new_with_length(
                item(DataType::UInt8),
                size as i32,
                bytes,
                nulls,
                rows,
            )?)
        }
    })
}

fn packed(flags: &[bool]) -> BooleanBuffer {
    BooleanBuffer::collect_bool(flags.len(), |row| flags[row])
}

#[inline(always)]
fn strings<T: AsRef<str>>(
    column: &Column,
    rows: usize,
    size: usize,
    text: impl Fn(usize) -> T,
) -> StringArray {
    let mut strings = StringBuilder::with_capacity(rows, size);
    (0..rows).for_each(|row| strings.append_option(column.has(row).then(|| text(row))));
    strings.finish()
}
