//! Adding answers to a row of JSON Lines.

use super::Answered;
use super::field::{Cells, Field};
use super::text::Text;
use crate::position::Status;
use crate::scan::read::json::top_keys;

pub fn write_row(of: &Answered, row: usize, broken: bool, cells: &mut Cells, text: &mut Text) {
    let line = &of.block[of.rows.places[row].clone()];
    if broken {
        // Nothing can be added to broken JSON, so it becomes a string in an object of ours.
        text.extend(b"{\"matelane_row\":");
        write_string(line, text);
        text.push(b',');
    } else {
        let object = line.trim_ascii_end();
        let open = object[..object.len() - 1].trim_ascii_end();
        text.extend(open);
        if !open.ends_with(b"{") {
            text.push(b',');
        }
    }
    let renamed: Option<Vec<_>> = of.rows.clashes.binary_search(&row).ok().map(|_| {
        let taken = top_keys(line);
        of.plan.fields.iter().map(|field| field.name_beside(&taken)).collect()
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

fn write_string(content: &[u8], text: &mut Text) {
    text.push(b'"');
    for byte in String::from_utf8_lossy(content).bytes() {
        match byte {
            b'"' | b'\\' => text.extend(&[b'\\', byte]),
            ..b' ' => text.extend(format!("\\u{byte:04x}").as_bytes()),
            _ => text.push(byte),
        }
    }
    text.push(b'"');
}
