//! What the output gets in place of the text above a file's rows.

use super::escape;
use crate::io::buffer::Buffer;
use crate::io::text::UTF8_MARK;
use crate::scan::format::Format;
use crate::scan::layout::Layout;
use crate::scan::setup::{Setup, Writing};
use crate::scan::syntax::lines::{self, holds_row};

/// For the first file with rows. It was `marked` if it had a UTF-8 byte-order mark.
pub fn first(layout: &Layout, setup: &Setup, above: &[u8], marked: bool) -> Vec<u8> {
    // Without its mark, Excel would misread the text that comes back.
    let mark = if marked { UTF8_MARK } else { &[] };
    match (setup.writing, &layout.format, &layout.header) {
        (Writing::Csv, ..) => header(&setup.names),
        (Writing::JsonLines | Writing::Counts | Writing::Columns, ..) | (_, Format::JsonArray, _) => {
            Vec::new()
        }
        (Writing::Added, Format::Table(table), Some(header)) => {
            let delimiter = char::from(table.dialect.delimiter);
            let added: String = setup.names.iter().map(|name| format!("{delimiter}{name}")).collect();
            let below = if header.end == above.len() { b"\n" } else { &above[header.end..] };
            [mark, &above[..header.end], added.as_bytes(), below].concat()
        }
        (Writing::Added | Writing::Rows, ..) => [mark, above].concat(),
    }
}

/// For any other file: its comments. Its title and header would stand among the rows.
pub fn later(layout: &Layout, setup: &Setup, above: &[u8]) -> Vec<u8> {
    if !matches!(setup.writing, Writing::Added | Writing::Rows) {
        return Vec::new();
    } else if layout.is_empty {
        return above.to_vec();
    }
    let comments = lines::each(above)
        .filter(|line| !holds_row(&above[line.clone()]) && Some(line) != layout.header.as_ref());
    comments.flat_map(|line| &above[line.start..lines::next(above, line.end)]).copied().collect()
}

/// The header of a CSV of our own.
pub fn header(names: &[String]) -> Vec<u8> {
    let mut text = Buffer::default();
    for (name, left) in names.iter().zip((0..names.len()).rev()) {
        escape::write(name.as_bytes(), b',', &mut text);
        text.push(if left > 0 { b',' } else { b'\n' });
    }
    text.into_bytes()
}
