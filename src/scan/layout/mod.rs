//! Finds a file's layout from its first rows.
//!
//! A file is PGN or a JSON array if it starts like one, JSON Lines if most of its first rows are
//! objects, a table if a header or most of its first rows show a delimiter, and otherwise a
//! position a line.

mod foreign;
mod found;
mod head;
mod json;
mod moves;
mod pgn;
mod sample;
mod table;

use std::ops::Range;

use super::error::{ErrorKind, FURTHEST, Foreign, ScanError};
use super::format::{Address, Column, Format};
use super::syntax::{LONGEST_ROW, epd, lines};
use crate::io::blocks::Blocks;
use crate::position::Fit;
pub use found::Layout;
use head::{Beyond, Head, SAMPLE, Undecided};
pub use head::{Hints, has_board};

/// The first look at a file takes in this much.
const FIRST_LOOK: usize = 4 << 10;

/// So much of a first line tells a foreign file.
const LONGEST_MAGIC: usize = 1 << 10;

/// More operations than these are late columns.
const MOST_OPERATIONS: usize = 100;

/// Reads as much as it takes to find the layout, and hands none of it out.
pub fn detect(blocks: &mut Blocks, hints: Hints) -> Result<Layout, ScanError> {
    let mut size = FIRST_LOOK;
    loop {
        let (text, ended) = blocks.ahead();
        let (at_hand, seen) = (text.len(), text.len().min(size));
        let beyond = match (seen < at_hand, ended) {
            (false, true) => Beyond::Nothing,
            _ if seen == FURTHEST => Beyond::TooFar,
            (true, _) => Beyond::AtHand,
            (false, false) => Beyond::Awaited,
        };
        match layout(&Head::new(&text[..seen], beyond, hints)) {
            Ok(layout) => return Ok(layout),
            Err(Undecided::Refused(error)) => return Err(error),
            Err(Undecided::NeedsMore) if seen < at_hand => size = FURTHEST.min(4 * size),
            Err(Undecided::NeedsMore) => wait(blocks).map_err(ScanError::reading)?,
        }
    }
}

/// Reads until another look is worth its time: a quarter more, which keeps the looks linear in all,
/// or to the end of one of the first lines, where a co-process may stop.
fn wait(blocks: &mut Blocks) -> std::io::Result<()> {
    let enough = blocks.ahead().0.len() / 4 * 5;
    loop {
        blocks.read_more()?;
        let (text, ended) = blocks.ahead();
        let may_pause = text.ends_with(b"\n") && lines::each(text).nth(100 * SAMPLE).is_none();
        if ended || may_pause || text.len() <= FIRST_LOOK || text.len() > enough {
            return Ok(());
        }
    }
}

fn layout(head: &Head) -> Result<Layout, Undecided> {
    if let Some(layout) = pgn::detect(head)? {
        return Ok(layout);
    }
    let is_telling = |line: &Range<usize>| line.end < head.whole.len() || line.len() > LONGEST_MAGIC;
    let first = lines::rows(head.text).next().filter(|line| head.is_complete() || is_telling(line));
    let foreign = first.clone().and_then(|line| foreign::recognise(&head.text[line]));
    // A line that is just `[` may yet open an array of objects.
    if matches!(foreign, None | Some(Foreign::JsonDocument))
        && let Some(layout) = moves::detect(head)?
    {
        return Ok(layout);
    }
    if let Some(layout) = json::array(head)? {
        return Ok(layout);
    } else if let Some(foreign) = foreign {
        return Err(foreign.into());
    }

    let sample = head.sample(lines::rows(head.whole));
    if sample.is_empty() {
        head.require_sample(0)?;
    }
    if let Some(layout) = json::lines(head, &sample)? {
        return Ok(layout);
    }
    if let Some(layout) = table::detect(head, sample.is_empty())? {
        return Ok(layout);
    }
    match (sample.first(), head.beyond) {
        (Some(_), Beyond::AtHand) if sample.len() < SAMPLE => Err(Undecided::NeedsMore),
        (Some(row), _) => Ok(Layout::new(Format::Lines, row.start, operations(head, &sample))),
        (None, Beyond::AtHand | Beyond::Awaited) => Err(Undecided::NeedsMore),
        (None, Beyond::Nothing) if first.is_none() => Ok(Layout::empty(head.text.len())),
        (None, Beyond::Nothing) => Err(ErrorKind::NoPositions.into()),
        (None, Beyond::TooFar) if head.text.len() - head.whole.len() > LONGEST_ROW => {
            Err(Undecided::Refused(ErrorKind::RowTooLong.on_line(lines::number(head.text, head.whole.len()))))
        }
        (None, Beyond::TooFar) => Err(ErrorKind::NoEarlyPositions.into()),
    }
}

/// The EPD operations in the `sample`, as columns.
fn operations(head: &Head, sample: &[Range<usize>]) -> Vec<(Column, Fit)> {
    let mut columns = Vec::new();
    for (name, _) in
        sample.iter().flat_map(|row| epd::operations(&head.text[row.clone()]).take(MOST_OPERATIONS))
    {
        let name = String::from_utf8_lossy(name).into_owned();
        let column = (Column { address: Address::Key(vec![name.clone()]), name }, Fit::None);
        if !columns.contains(&column) {
            columns.push(column);
        }
    }
    columns
}
