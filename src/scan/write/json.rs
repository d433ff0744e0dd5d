//! Answers as the members of JSON objects.

use super::values::{Cells, write_string};
use crate::io::buffer::Buffer;
use crate::scan::format::Format;
use crate::scan::setup::{Setup, name_beside};
use crate::scan::syntax::json::{top_keys, without_lone_surrogates};
use crate::scan::syntax::lines;

/// Each of some `names` as a key, with its colon.
pub fn keys(names: &[String]) -> Vec<Vec<u8>> {
    let key = |name: &String| {
        let mut text = Buffer::default();
        write_string(name.trim().as_bytes(), &mut text);
        [text.as_bytes(), b":"].concat()
    };
    names.iter().map(key).collect()
}

/// The keys for a `row` that already has one of the usual ones.
pub fn other_keys(setup: &Setup, row: &[u8]) -> Vec<Vec<u8>> {
    let object = without_lone_surrogates(row);
    keys(&Vec::from_iter(
        setup.plan.outputs().flatten().map(|field| name_beside(field.name(), || top_keys(&object))),
    ))
}

/// Writes a `row`'s values under their `keys`, and closes their object.
#[inline]
pub fn write_members(keys: &[Vec<u8>], columns: &[Cells], row: usize, joined: bool, text: &mut Buffer) {
    for (key, column) in keys.iter().zip(columns) {
        text.extend(key);
        column.write_json(row, joined, text);
    }
    text.replace_last(b'}');
}

/// Writes a `row` without its closing brace, ready for more members.
#[inline]
pub fn write_open(row: &[u8], format: &Format, broken: bool, text: &mut Buffer) {
    if broken {
        // Nothing can be added to broken JSON, so it becomes a string in an object of ours.
        text.extend(b"{\"matelane_row\":");
        write_string(row, text);
        return text.push(b',');
    }
    let object = row.trim_ascii_end();
    let open = object[..object.len() - 1].trim_ascii_end();
    match format {
        Format::JsonArray => write_on_one_line(open, text),
        _ => text.extend(open),
    }
    if !open.ends_with(b"{") {
        text.push(b',');
    }
}

/// Writes an `object` without its line breaks, which no JSON string holds, and their indentation.
pub fn write_on_one_line(object: &[u8], text: &mut Buffer) {
    lines::each(object).for_each(|line| text.extend(object[line].trim_ascii()));
}
