//! One Arrow array, of any type that holds text.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, BinaryViewArray};
use arrow_buffer::{ArrowNativeType, Buffer, NullBuffer, OffsetBuffer};
use arrow_schema::DataType;

/// A view of up to so many bytes holds them itself, after their count.
const INLINE: usize = 12;

pub struct Texts {
    layout: Layout,
    nulls: Option<NullBuffer>,
    /// How many bytes of text its rows hold.
    pub size: usize,
}

enum Layout {
    Nothing,
    Narrow(OffsetBuffer<i32>, Buffer),
    Wide(OffsetBuffer<i64>, Buffer),
    Views(BinaryViewArray),
    Dictionary(Vec<usize>, Box<Texts>),
    /// Where each row's words start among all.
    Lists(Vec<u64>, Box<Texts>),
}

impl Texts {
    /// `None` unless the `array` holds text, lists of text, or nothing but nulls.
    pub fn new(array: &dyn Array) -> Option<Self> {
        let nulls = array.logical_nulls().filter(|nulls| nulls.null_count() > 0);
        let inner = |values: &dyn Array| Self::new(values).map(Box::new);
        let layout = match array.data_type() {
            _ if nulls.as_ref().map_or(0, NullBuffer::null_count) == array.len() => Layout::Nothing,
            DataType::Utf8 => narrow(array.as_string().clone().into_parts()),
            DataType::Binary => narrow(array.as_binary().clone().into_parts()),
            DataType::LargeUtf8 => wide(array.as_string().clone().into_parts()),
            DataType::LargeBinary => wide(array.as_binary().clone().into_parts()),
            DataType::Utf8View => Layout::Views(array.as_string_view().clone().to_binary_view()),
            DataType::BinaryView => Layout::Views(array.as_binary_view().clone()),
            DataType::Dictionary(..) => {
                let dictionary = array.as_any_dictionary();
                Layout::Dictionary(dictionary.normalized_keys(), inner(dictionary.values())?)
            }
            DataType::List(_) => {
                let lists = array.as_list::<i32>();
                Layout::Lists(widened(lists.offsets()), inner(lists.values())?)
            }
            DataType::LargeList(_) => {
                let lists = array.as_list::<i64>();
                Layout::Lists(widened(lists.offsets()), inner(lists.values())?)
            }
            &DataType::FixedSizeList(_, length) => {
                let starts = (0..=array.len() as u64).map(|row| row * length as u64);
                Layout::Lists(starts.collect(), inner(array.as_fixed_size_list().values())?)
            }
            _ => return None,
        };
        let size = match &layout {
            Layout::Nothing => 0,
            Layout::Narrow(offsets, _) => span(offsets, 0..array.len()).len(),
            Layout::Wide(offsets, _) => span(offsets, 0..array.len()).len(),
            Layout::Views(views) => views.lengths().map(|length| length as usize).sum(),
            Layout::Dictionary(keys, values) => keys.iter().map(|&key| values.size_of(key)).sum(),
            Layout::Lists(starts, words) => {
                span(starts, 0..array.len()).map(|at| words.size_of(at) + 1).sum()
            }
        };
        Some(Self { layout, nulls, size })
    }

    #[inline]
    pub fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
    }

    /// The buffer that holds a row's text, and where. `None` for a null, and for a list.
    #[inline(always)]
    pub fn place(&self, row: usize) -> Option<(&[u8], Range<usize>)> {
        match &self.layout {
            _ if self.is_null(row) => None,
            Layout::Narrow(offsets, bytes) => Some((bytes, span(offsets, row..row + 1))),
            Layout::Wide(offsets, bytes) => Some((bytes, span(offsets, row..row + 1))),
            Layout::Views(views) => {
                let [length, _, buffer, start] =
                    [0, 32, 64, 96].map(|at| (views.views()[row] >> at) as u32 as usize);
                Some(match length {
                    ..=INLINE => (views.value(row), 0..length),
                    _ => (&views.data_buffers()[buffer], start..start + length),
                })
            }
            Layout::Dictionary(keys, values) => values.place_out_of_line(keys[row]),
            Layout::Nothing | Layout::Lists(..) => None,
        }
    }

    #[inline(never)]
    fn place_out_of_line(&self, row: usize) -> Option<(&[u8], Range<usize>)> {
        self.place(row)
    }

    fn size_of(&self, row: usize) -> usize {
        self.place(row).map_or(0, |(_, range)| range.len())
    }

    /// Adds a row to some `text`: nothing for a null, and a list with a space after each word.
    pub fn write(&self, row: usize, text: &mut Vec<u8>) {
        match &self.layout {
            _ if self.is_null(row) => {}
            Layout::Dictionary(keys, values) => values.write(keys[row], text),
            Layout::Lists(starts, words) => {
                for word in span(starts, row..row + 1) {
                    // A move that is missing is a bad one, as it is in a list of Python's.
                    text.extend_from_slice(if words.is_null(word) { b"None" } else { b"" });
                    words.write(word, text);
                    text.push(b' ');
                }
            }
            _ => text.extend_from_slice(self.place(row).map_or(&[], |(bytes, range)| &bytes[range])),
        }
    }
}

fn narrow((offsets, bytes, _): (OffsetBuffer<i32>, Buffer, Option<NullBuffer>)) -> Layout {
    Layout::Narrow(offsets, bytes)
}

fn wide((offsets, bytes, _): (OffsetBuffer<i64>, Buffer, Option<NullBuffer>)) -> Layout {
    Layout::Wide(offsets, bytes)
}

fn widened(offsets: &[impl ArrowNativeType]) -> Vec<u64> {
    offsets.iter().map(|offset| offset.as_usize() as u64).collect()
}

/// What some `rows` take of the values that `offsets` point into.
#[inline(always)]
fn span(offsets: &[impl ArrowNativeType], rows: Range<usize>) -> Range<usize> {
    offsets[rows.start].as_usize()..offsets[rows.end].as_usize()
}
