//! Whether a file is JSON, and the keys of its first rows.

use std::collections::HashMap;
use std::ops::Range;

use jiter::{Jiter, JiterResult, Peek};

use super::found::Layout;
use super::head::{Beyond, Head, Hints, SAMPLE, Undecided};
use crate::position::Fit;
use crate::scan::error::{ErrorKind, Foreign};
use crate::scan::format::{Address, Column, Format};
use crate::scan::syntax::{json, lines};

// Keys beyond these bounds are late columns, which keeps one strange row from taking all memory.
const DEEPEST: usize = 16;
const LONGEST_KEY: usize = 256;
const MOST_KEYS: usize = 2000;

/// The layout of a file that is one array of objects.
pub fn array(head: &Head) -> Result<Option<Layout>, Undecided> {
    let start = lines::rows(head.text).next().map_or(head.text.len(), |line| line.start);
    let Some(inside) = head.text[start..].trim_ascii_start().strip_prefix(b"[") else { return Ok(None) };
    match inside.trim_ascii_start() {
        [] if !head.is_complete() => return Err(Undecided::NeedsMore),
        [b'{' | b']', ..] => {}
        _ => return Ok(None),
    }
    let items = || json::items(head.text).filter(|item| head.is_complete() || item.end < head.text.len());
    let sample = head.sample(items());
    head.require_sample(sample.len())?;
    let mut columns = columns(head, items().take(SAMPLE).chain(sample));
    if items().next().is_none() {
        if !head.is_complete() {
            return Err(Undecided::NeedsMore);
        }
        columns.push((Column { name: "fen".to_owned(), address: Address::Late }, Fit::Position));
    }
    Ok(Some(Layout::new(Format::JsonArray, 0, columns)))
}

/// The layout of a file with an object a line, given a `sample` of its lines with boards.
pub fn lines(head: &Head, sample: &[Range<usize>]) -> Result<Option<Layout>, Undecided> {
    let first_rows: Vec<_> = lines::rows(head.whole).take(SAMPLE).collect();
    let voters = if sample.is_empty() { &first_rows } else { sample };
    let text = |row: &Range<usize>| head.text[row.clone()].trim_ascii();
    // The first may have lost either of its ends.
    if !voters.first().map(text).is_some_and(|row| row.starts_with(b"{") || row.ends_with(b"}")) {
        return Ok(None);
    }
    head.require_sample(sample.len())?;
    let is_object = |row: &[u8]| row.strip_prefix(b"{").is_some_and(|it| it.trim_ascii().starts_with(b"\""));
    if 2 * voters.iter().filter(|row| is_object(text(row))).count() < voters.len() {
        return Ok(None);
    }
    let columns = columns(head, first_rows.iter().chain(sample).cloned());
    // By default pandas writes one object of columns, with each row's number for a key.
    let is_a_row =
        |column: &Column| column.name.rsplit_once('.').is_some_and(|(_, key)| key.parse::<u64>().is_ok());
    let is_alone = first_rows.len() == 1 && head.beyond == Beyond::Nothing;
    if head.hints.column.is_none()
        && columns.iter().all(|(column, fit)| *fit == Fit::None || is_alone && is_a_row(column))
    {
        match sample {
            [] => return Ok(None),
            _ if is_alone => return Err(Foreign::JsonDocument.into()),
            _ => return Err(ErrorKind::NoPositionKey.into()),
        }
    }
    Ok(Some(Layout::new(Format::JsonLines, 0, columns)))
}

/// The keys of these `rows` outside arrays, in the order in which they first occur.
pub fn columns(head: &Head, rows: impl Iterator<Item = Range<usize>>) -> Vec<(Column, Fit)> {
    let mut keys = Keys::default();
    for row in rows {
        keys.path.clear();
        let text = String::from_utf8_lossy(&head.text[row]);
        let _as_far_as_it_is_json =
            keys.object(&mut json::parser(&json::without_lone_surrogates(text.as_bytes())));
    }
    keys.columns
}

#[derive(Default)]
struct Keys {
    /// The keys down to the value at hand.
    path: Vec<String>,
    columns: Vec<(Column, Fit)>,
    indices: HashMap<Vec<String>, usize>,
}

impl Keys {
    fn object(&mut self, parser: &mut Jiter) -> JiterResult<()> {
        let mut next = parser.next_object()?.map(str::to_owned);
        while let Some(key) = next {
            let is_named = Hints::default().is_position_name(key.as_bytes());
            self.path.push(key);
            match self.index().filter(|_| self.path.len() <= DEEPEST) {
                Some(index) => self.value(parser, index, is_named)?,
                None => parser.next_skip()?,
            }
            self.path.pop();
            next = parser.next_key()?.map(str::to_owned);
        }
        Ok(())
    }

    fn value(&mut self, parser: &mut Jiter, index: usize, is_named: bool) -> JiterResult<()> {
        let (next, fit) = (parser.peek()?, &mut self.columns[index].1);
        if is_named && matches!(next, Peek::String | Peek::Null) {
            *fit = Fit::Position;
        }
        match next {
            Peek::Object => self.object(parser),
            Peek::String => parser.known_bytes().map(|text| *fit = Fit::of(&json::unescaped(text)).max(*fit)),
            _ => parser.known_skip(next),
        }
    }

    /// The column for the path at hand, if there is room for it.
    fn index(&mut self) -> Option<usize> {
        let has_room = self.columns.len() < MOST_KEYS && self.path.last()?.len() <= LONGEST_KEY;
        if has_room && !self.indices.contains_key(&self.path) {
            self.indices.insert(self.path.clone(), self.columns.len());
            let column = Column { name: self.path.join("."), address: Address::Key(self.path.clone()) };
            self.columns.push((column, Fit::None));
        }
        self.indices.get(&self.path).copied()
    }
}
