//! Layouts that we recognise and do not read.

use crate::scan::error::{Blame, ScanError};

pub const LAYOUTS: &str =
    "scan reads FEN or EPD lines, CSV, TSV and JSON Lines, plain or compressed with zstd or gzip";

/// Refuses a file by its first `line` of content.
pub fn refuse(line: &[u8]) -> Result<(), ScanError> {
    let format = match line.trim_ascii() {
        [b'P', b'A', b'R', b'1', ..=0x1f, ..] => "Parquet",
        [b'P', b'K', 3, 4, ..] => "a zip archive or a spreadsheet",
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', ..] => "a bzip2 archive",
        [0xfd, b'7', b'z', b'X', b'Z', ..] => "an xz archive",
        [b'7', b'z', 0xbc, 0xaf, ..] => "a 7z archive",
        line if line.starts_with(b"SQLite format 3\0") => "an SQLite database",
        line if line.starts_with(b"ARROW1\0") => "an Arrow file",
        line if line.get(257..262) == Some(b"ustar") => "a tar archive",
        [b'[', tag @ ..] if is_pgn_tag(tag) => "PGN",
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [] | [b'{' | b'[' | b'"', ..]) => {
            return Err(json_document());
        }
        b"{" => return Err(json_document()),
        _ => return Ok(()),
    };
    Err(unread(format))
}

pub fn json_document() -> ScanError {
    unread("a JSON document, not JSON Lines with an object a line")
}

fn unread(format: &str) -> ScanError {
    ScanError::new(Blame::Input, format!("this is {format}; scan does not read that")).help(LAYOUTS)
}

fn is_pgn_tag(text: &[u8]) -> bool {
    let name = text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    name > 0 && text[name..].starts_with(b" \"")
}
