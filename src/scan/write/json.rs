//! Adding answers to a row of JSON Lines.

use super::answered::Answered;
use super::field::Cells;
use super::text::Text;
use crate::position::Status;
use crate::scan::field::Field;
use crate::scan::format::Format;
use crate::scan::syntax::json::{top_keys, without_lone_surrogates};
use crate::scan::syntax::lines;

pub fn write_row(of: &Answered, row: usize, broken: bool, cells: &mut Cells, text: &mut Text) {
    let line = of.text(row);
    if broken {
        // Nothing can be added to broken JSON, so it becomes a string in an object of ours.
        text.extend(b"{\"matelane_row\":");
        serde_json::to_writer(&mut *text, &String::from_utf8_lossy(line)).expect("memory takes any string");
        text.push(b',');
    } else {
        let object = line.trim_ascii_end();
        let open = object[..object.len() - 1].trim_ascii_end();
        match of.plan.request.format {
            Format::JsonArray => write_on_one_line(open, text),
            _ => text.extend(open),
        }
        if !open.ends_with(b"{") {
            text.push(b',');
        }
    }
    let renamed: Option<Vec<_>> = of.rows.clashes.binary_search(&row).ok().map(|_| {
        let object = without_lone_surrogates(line);
        of.plan.fields.iter().map(|field| field.name_beside(|| top_keys(&object))).collect()
    });
    let invalid = of.answers.statuses()[row] == Status::Invalid;
    for (&field, name) in of.plan.fields.iter().zip(renamed.as_ref().unwrap_or(&of.plan.names)) {
        text.push(b'"');
        text.extend(name.as_bytes());
        text.extend(b"\":");
        match field {
            Field::LegalMoves | Field::PlayedFen if invalid => text.extend(b"null,"),
            Field::LegalMoves => cells.write(field, row, b',', b',', text),
            _ => {
                text.push(b'"');
                cells.write(field, row, b',', b'"', text);
                text.push(b',');
            }
        }
    }
    text.replace_last(b'}');
}

/// Writes an `object` without its line breaks, which no JSON string holds, and their indentation.
pub fn write_on_one_line(object: &[u8], text: &mut Text) {
    lines::each(object).for_each(|line| text.extend(object[line].trim_ascii()));
}
