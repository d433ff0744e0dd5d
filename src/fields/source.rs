//! What a batch does not know of its rows.

use super::seen::Seen;

/// Where a batch's rows came from. `()` is a source that knows nothing more.
pub trait Source {
    /// A row's cell in one of the input's [columns](super::Plan::with_columns).
    fn cell(&self, _row: usize, _column: usize) -> Option<&[u8]> {
        None
    }

    /// Whether a comma in a cell's number is its decimal point.
    fn has_decimal_commas(&self) -> bool {
        false
    }

    /// For a row that could not be read, the cause and the text where its position should be. The
    /// batch has no text for it.
    fn broken(&self, _row: usize) -> Option<(&dyn std::error::Error, &[u8])> {
        None
    }

    /// Whether a row is so broken that its cells cannot be trusted to fail a test.
    fn lacks_cells(&self, row: usize) -> bool {
        self.broken(row).is_some()
    }

    /// What follows a row's position, unless that is just the rest of its text in the batch.
    fn rest(&self, _row: usize) -> Option<&[u8]> {
        None
    }

    /// The name of the file.
    fn file(&self) -> Option<&str> {
        None
    }

    /// The line on which each row starts.
    fn lines(&self) -> Option<Vec<u64>> {
        None
    }

    /// How many rows came before the batch's first.
    fn rows_before(&self) -> u64 {
        0
    }

    /// Gives `work` the positions of all earlier batches. Engines that share a job must do that in
    /// turn; one alone has its `own`.
    fn with_seen(&self, own: &mut Seen, work: &mut dyn FnMut(&mut Seen)) {
        work(own);
    }
}

impl Source for () {}
