//! Answers as the members of JSON objects.

use super::cells::{write_decimal, write_integer};
use crate::fields::{Column, Values};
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
pub fn write_members(keys: &[Vec<u8>], columns: &[Column], row: usize, joined: bool, text: &mut Buffer) {
    for (key, column) in keys.iter().zip(columns) {
        text.extend(key);
        write_value(column, row, joined, text);
        text.push(b',');
    }
    text.replace_last(b'}');
}

/// A list is an array, unless it is to be `joined` into one string.
#[inline(always)]
fn write_value(column: &Column, row: usize, joined: bool, text: &mut Buffer) {
    // Our own words need no escapes.
    let quoted = |word: &[u8], text: &mut Buffer| {
        text.push(b'"');
        text.put_front(word, word.len(), b'"');
    };
    match &column.values {
        Values::Lists(lists) if joined => quoted(lists.get(row).trim_ascii_end(), text),
        _ if !column.has(row) => text.extend(b"null"),
        Values::Flags(_) => text.extend(&column.bytes(row)),
        Values::Integers(numbers) => write_integer(numbers[row], text),
        Values::Decimals(numbers) => write_decimal(numbers[row], text),
        Values::Names(indices, names) => quoted(names[usize::from(indices[row])].as_bytes(), text),
        Values::Tensors(_) => unreachable!("a report's plan has no encoding"),
        Values::Texts(texts) => write_string(texts.get(row), text),
        Values::Lists(lists) => {
            text.push(b'[');
            let mut rest = lists.get(row);
            while let Some(length) = rest.iter().position(|&byte| byte == b' ') {
                text.push(b'"');
                text.put_front(rest, length, b'"');
                text.push(b',');
                rest = &rest[length + 1..];
            }
            text.truncate(text.len() - usize::from(!lists.get(row).is_empty()));
            text.push(b']');
        }
    }
}

fn write_string(content: &[u8], text: &mut Buffer) {
    serde_json::to_writer(text, &String::from_utf8_lossy(content)).expect("memory takes any string");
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
