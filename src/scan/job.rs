//! What the user has asked for.

use std::num::NonZeroUsize;
use std::str::FromStr;

use super::syntax::cells::Quotes;
use crate::fields::{Kind, Query};
use crate::io::blocks::BLOCK;

/// How to read some files, what to ask of their rows, and what to write.
#[derive(Clone, Debug)]
pub struct Job {
    /// The fields and the selection.
    pub query: Query,
    /// The shape of the output.
    pub report: Report,
    /// The position's column, where the file's own evidence is not to decide. `none` starts every
    /// row from the usual position.
    pub column: Option<String>,
    /// Moves to play first.
    pub play: Option<Play>,
    /// What quotes mean in a table.
    pub quotes: Quotes,
    /// The most threads, or else one for each core.
    pub threads: Option<NonZeroUsize>,
    /// How many bytes a thread takes at a time, which changes no output. The default is fastest.
    pub block_size: usize,
}

impl Default for Job {
    fn default() -> Self {
        let (query, report, quotes) = (Query::default(), Report::Usual, Quotes::Auto);
        Self { query, report, column: None, play: None, quotes, threads: None, block_size: BLOCK }
    }
}

/// The shape of a scan's output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Report {
    /// The query's fields as CSV, if it names any. Else the selected rows as they came, if it
    /// selects. Else each row with the usual fields.
    #[default]
    Usual,
    /// The query's fields, or else the usual ones, as CSV.
    Csv,
    /// The same as JSON Lines.
    JsonLines,
    /// CSV with a count for each of these kinds. For none, the statuses, `mate-in-1`, `unique-mate`
    /// and `only-move`.
    Summary(Vec<Kind>),
}

impl Report {
    /// The kinds to count.
    pub(super) fn kinds(&self) -> Vec<Kind> {
        const USUAL: &str = "normal check checkmate stalemate invalid mate-in-1 unique-mate only-move";
        match self {
            Self::Summary(kinds) if kinds.is_empty() => USUAL.split(' ').flat_map(str::parse).collect(),
            Self::Summary(kinds) => kinds.clone(),
            _ => Vec::new(),
        }
    }
}

/// A column of moves. It parses from `COLUMN` or `COLUMN:N`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    /// Its name or number.
    pub column: String,
    /// How many of the moves to play, if not all.
    pub plies: Option<u32>,
}

impl FromStr for Play {
    type Err = std::convert::Infallible;

    /// A column's own name may hold a colon, so only a number after the last is a count.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let counted =
            text.rsplit_once(':').and_then(|(column, count)| Some((column, Some(count.parse().ok()?))));
        let (column, plies) = counted.unwrap_or((text, None));
        Ok(Self { column: column.to_owned(), plies })
    }
}
