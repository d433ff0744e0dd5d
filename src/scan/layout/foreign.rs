//! Files that we recognise and do not read.

use crate::io::zip::is_zip;
use crate::scan::error::Foreign;

/// What a file is, by its first `line` of content.
pub fn recognise(line: &[u8]) -> Option<Foreign> {
    Some(match line.trim_ascii() {
        [b'P', b'A', b'R', b'1', ..=0x1f, ..] => Foreign::Parquet,
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', ..] => Foreign::Bzip2,
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Foreign::Xz,
        [b'7', b'z', 0xbc, 0xaf, ..] => Foreign::SevenZip,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Foreign::Spreadsheet,
        line if is_zip(line) => Foreign::NestedZip,
        line if line.starts_with(b"SQLite format 3\0") => Foreign::Sqlite,
        line if line.starts_with(b"ARROW1\0") => Foreign::Arrow,
        line if line.starts_with(b"version https://git-lfs.github.com/") => Foreign::LfsPointer,
        line if line.get(257..262) == Some(b"ustar") => Foreign::Tar,
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [] | [b'[' | b'"', ..]) => {
            Foreign::JsonDocument
        }
        b"{" => Foreign::JsonDocument,
        _ => return None,
    })
}
