//! What the output gets in place of the text above a file's rows.

use super::cell;
use crate::io::text::UTF8_MARK;
use crate::scan::layout::{Layout, Shape, Table};
use crate::scan::plan::{Plan, Writing};
use crate::scan::read::lines::{self, holds_row};

/// For the first file with rows. It was `marked` if it had a UTF-8 byte-order mark.
pub fn first(layout: &Layout, plan: &Plan, above: &[u8], marked: bool) -> Vec<u8> {
    // Without its mark, Excel would misread the text that comes back.
    let mark = if marked { UTF8_MARK } else { &[] };
    match (plan.writing, &layout.shape) {
        (Writing::Nothing, _) => Vec::new(),
        (Writing::Fields, _) => header(&plan.names),
        (Writing::Added, Shape::Table(Table { header: Some(header), delimiter, .. })) => {
            let added: String =
                plan.names.iter().map(|name| format!("{}{name}", char::from(*delimiter))).collect();
            [mark, &above[..header.end], added.as_bytes(), &above[header.end..]].concat()
        }
        (Writing::Added | Writing::Rows, _) => [mark, above].concat(),
    }
}

/// For any other file: its comments. Its title and header would stand among the rows.
pub fn later(layout: &Layout, plan: &Plan, above: &[u8]) -> Vec<u8> {
    if matches!(plan.writing, Writing::Fields | Writing::Nothing) {
        return Vec::new();
    }
    let header = if let Shape::Table(table) = &layout.shape { table.header.clone() } else { None };
    let comments =
        lines::each(above).filter(|line| !holds_row(&above[line.clone()]) && Some(line) != header.as_ref());
    comments.flat_map(|line| &above[line.start..lines::next(above, line.end)]).copied().collect()
}

/// The header of a CSV of our own.
pub fn header(names: &[String]) -> Vec<u8> {
    let mut text = Vec::new();
    for (name, left) in names.iter().zip((0..names.len()).rev()) {
        cell::write(name.as_bytes(), b',', &mut text);
        text.push(if left > 0 { b',' } else { b'\n' });
    }
    text
}
