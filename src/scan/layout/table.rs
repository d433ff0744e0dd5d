//! Whether a file is a table, and with which delimiter.

use std::ops::Range;

use super::sample::{Sample, names_positions};
use super::{Head, Layout, Undecided, board};
use crate::position::position_in;
use crate::scan::read::lines::{self, holds_row};

const DELIMITERS: [u8; 3] = *b",\t;";

#[derive(Debug)]
pub struct Table {
    pub delimiter: u8,
    /// How many cells a row has.
    pub width: usize,
    /// Where the header is, without its line end.
    pub header: Option<Range<usize>>,
    /// A name for each column, if there is a header.
    pub names: Vec<String>,
    /// Whether a space follows every delimiter, and so is no part of the cells.
    pub padded: bool,
    /// The columns that hold positions.
    pub positions: Vec<usize>,
}

/// The table that has its first board on `line`, if there is one.
pub(super) fn detect(head: &Head, line: &Range<usize>, commented: bool) -> Result<Option<Layout>, Undecided> {
    let text = &head.text[line.clone()];
    let has_lines_above = lines::each(&head.text[..line.start]).any(|above| holds_row(&head.text[above]));
    if let Some(delimiter) = shown_delimiter(text) {
        return Ok(Sample::read(head, delimiter, commented)?.table().map(Layout::from));
    }
    if !board::starts(text) || !has_lines_above {
        return Ok(None);
    }

    // The position starts its line, so only a header with as many cells can make this a table.
    let is_bare = text[position_in(text).end..].trim_ascii().is_empty();
    let mut one_column = None;
    for delimiter in DELIMITERS {
        let sample = Sample::read(head, delimiter, commented)?;
        let Some((table, start)) = sample.table() else { continue };
        let Some(header) = table.header.clone().map(|header| &head.text[header]) else { continue };
        let (named, fitting) =
            (names_positions(table.names[table.positions[0]].as_bytes()), sample.share_with(table.width));
        if table.width > 1 && holds_row(header) && (fitting == 1.0 || named && fitting > 0.0) {
            return Ok(Some((table, start).into()));
        }
        // One cell is a header, not a title, if it is the usual word and stands above bare positions.
        let is_word =
            header.trim_ascii().iter().all(|byte| byte.is_ascii_alphanumeric() || b"_\"".contains(byte));
        if table.width == 1 && fitting == 1.0 && named && is_word && is_bare {
            one_column = one_column.or(Some((table, start)));
        }
    }
    Ok(one_column.map(Layout::from))
}

/// The delimiter that a `line` shows by itself, beside its position.
fn shown_delimiter(line: &[u8]) -> Option<u8> {
    fn nearest<'a>(bytes: impl Iterator<Item = &'a u8>) -> Option<u8> {
        bytes.copied().find(|&byte| byte != b' ').filter(|byte| DELIMITERS.contains(byte))
    }
    let (before, after) = line.split_at(board::find(line)?.start);
    let unquoted = before.strip_suffix(b"\"");
    if !unquoted.unwrap_or(before).trim_ascii().is_empty() {
        return nearest(unquoted.unwrap_or(before).iter().rev());
    }
    if unquoted.is_some() {
        // Only a table quotes its positions.
        return nearest(after.iter().skip_while(|&&byte| byte != b'"').skip(1)).or(Some(b','));
    }
    match &line[position_in(line).end..] {
        [b',', ..] => Some(b','),
        [b'\t', rest @ ..] if !rest.trim_ascii().is_empty() => Some(b'\t'),
        _ => None,
    }
}
