//! Hands out a file's blocks with their line numbers.

use super::error::ScanError;
use super::plan::{Plan, Reading};
use super::read::lines;
use super::read::records::Records;
use super::write::field::Field;
use crate::io::blocks::{Block, Blocks};

pub struct Dealer<'a> {
    blocks: Blocks<'a>,
    /// For a table, whose rows may span lines.
    records: Option<Records>,
    /// The next block's first line. Counting here holds up the other threads, so it is done only
    /// for the `line` field.
    line: Option<u64>,
    failed: bool,
}

pub struct Deal<'a> {
    pub first_line: u64,
    pub block: Block<'a>,
}

impl<'a> Dealer<'a> {
    pub fn new(blocks: Blocks<'a>, plan: &Plan, first_line: u64) -> Self {
        let records = if let Reading::Table { delimiter, .. } = plan.reading {
            Some(Records::new(delimiter))
        } else {
            None
        };
        Self {
            blocks,
            records,
            line: plan.fields.contains(&Field::Line).then_some(first_line),
            failed: false,
        }
    }
}

impl<'a> Iterator for Dealer<'a> {
    type Item = Result<Deal<'a>, ScanError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let whole_rows = |text: &[u8]| {
            self.records.as_mut().map_or_else(|| lines::whole(text), |records| records.whole(text))
        };
        let measured = self.blocks.measure(whole_rows).inspect_err(|_| self.failed = true);
        let block = match measured {
            Ok(0) => return None,
            Ok(length) => self.blocks.take(length),
            Err(error) => return Some(Err(error.into())),
        };
        let first_line = self.line.unwrap_or(0);
        self.line = self.line.map(|line| line + lines::count(&block));
        Some(Ok(Deal { first_line, block }))
    }
}
