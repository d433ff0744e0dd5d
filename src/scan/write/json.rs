//! Adding answers to a row of JSON Lines.

use std::io::Write;

use super::Answered;
use super::field::{Cells, Field};
use crate::position::Status;
use crate::scan::read::json::top_keys;

pub fn write_row(of: &Answered, row: usize, line: &[u8], cells: &mut Cells, text: &mut Vec<u8>) {
    let invalid = of.answers.statuses()[row] == Status::Invalid;
    if invalid && of.rows.fault(row).is_some_and(|(fault, _)| fault.breaks_shape()) {
        // Nothing can be added to broken JSON, so it becomes a string in an object of ours.
        text.extend(b"{\"matelane_row\":");
        write_string(line, text);
        text.push(b',');
    } else {
        let object = line.trim_ascii_end();
        let open = object[..object.len() - 1].trim_ascii_end();
        text.extend_from_slice(open);
        text.extend((!open.ends_with(b"{")).then_some(b','));
    }
    let renamed: Option<Vec<_>> = of.rows.clashes.binary_search(&row).ok().map(|_| {
        let taken = top_keys(line);
        of.plan.fields.iter().map(|field| field.name_beside(&taken)).collect()
    });
    for (&field, name) in of.plan.fields.iter().zip(renamed.as_ref().unwrap_or(&of.plan.names)) {
        text.push(b'"');
        text.extend_from_slice(name.as_bytes());
        match field {
            Field::LegalMoves | Field::PlayedFen if invalid => text.extend_from_slice(b"\":null,"),
            Field::LegalMoves => {
                text.extend_from_slice(b"\":");
                cells.write_one(field, row, b',', text);
                text.push(b',');
            }
            _ => {
                text.extend_from_slice(b"\":\"");
                cells.write_one(field, row, b',', text);
                text.extend_from_slice(b"\",");
            }
        }
    }
    text.pop();
    text.push(b'}');
}

fn write_string(content: &[u8], text: &mut Vec<u8>) {
    text.push(b'"');
    for byte in String::from_utf8_lossy(content).bytes() {
        match byte {
            b'"' | b'\\' => text.extend([b'\\', byte]),
            ..b' ' => write!(text, "\\u{byte:04x}").expect("a vector takes any bytes"),
            _ => text.push(byte),
        }
    }
    text.push(b'"');
}
