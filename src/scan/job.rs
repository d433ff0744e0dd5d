//! What the user has asked for.

use std::str::FromStr;

use super::kind::Selection;
pub use super::syntax::cells::Quotes;
pub use crate::io::blocks::BLOCK;
use crate::lanes::Backend;
use crate::position::Rules;

pub struct Job {
    pub backend: Backend,
    pub threads: usize,
    /// How many bytes a thread takes at a time, which changes no output. [`BLOCK`] is fastest.
    pub block_size: usize,
    pub rules: Rules,
    pub quotes: Quotes,
    /// The position's column, where the file's own evidence is not to decide.
    pub column: Option<String>,
    pub play: Option<Play>,
    pub selection: Selection,
    pub report: Report,
}

pub enum Report {
    /// Each row in the input's shape, with its answers added.
    Answers,
    /// Each row as it came.
    Rows,
    /// These fields or columns, as CSV.
    Fields(Vec<String>),
    /// A count of each kind.
    Summary,
}

/// `COLUMN[:N]`
#[derive(Clone)]
pub struct Play {
    pub column: String,
    /// How many of the moves to play, if not all.
    pub count: Option<usize>,
}

impl FromStr for Play {
    type Err = std::convert::Infallible;

    /// A column's own name may hold a colon, so only a number after the last is a count.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let counted =
            text.rsplit_once(':').and_then(|(column, count)| Some((column, Some(count.parse().ok()?))));
        let (column, count) = counted.unwrap_or((text, None));
        Ok(Self { column: column.to_owned(), count })
    }
}
