//! Why a query cannot be planned, or run to its end.

use std::fmt;

use crate::position::Move;

/// A part of a [`Query`](super::Query) that some fields need. Each door has its own name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// [`Query::mate`](super::Query::mate)
    Mate,
    /// [`Query::perft`](super::Query::perft)
    Perft,
    /// [`Query::move_column`](super::Query::move_column), or else [`Query::each_ply`](super::Query::each_ply)
    Move,
    /// [`Query::encoding`](super::Query::encoding)
    Encoding,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Mate => "the longest mate to look for",
            Self::Perft => "the depth of the perft",
            Self::Move => "a move for each row",
            Self::Encoding => "an encoding for a model",
        })
    }
}

/// What is wrong with a query.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum QueryError {
    #[error("there is no {sort} {name:?}{}", suggest(nearest))]
    Unknown { sort: &'static str, name: String, nearest: Vec<String> },
    #[error("the test {test:?} {problem}")]
    Test { test: String, problem: String },
    #[error("{name} needs {setting}")]
    Needs { name: String, setting: Setting },
    #[error("{setting} must be from {least} to {most}")]
    OutOfRange { setting: Setting, least: u8, most: u8 },
    #[error("duplicate compares positions, not games, and two games may end alike")]
    DuplicateGames,
    #[error("the vocabulary has {0} twice")]
    ListedTwice(Move),
}

fn suggest(nearest: &[String]) -> String {
    if nearest.is_empty() { String::new() } else { format!("; did you mean {}?", nearest.join(" or ")) }
}

/// What ends a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RunError {
    #[error("the search was stopped")]
    Stopped,
    #[error("the positions seen, {seen} so far, no longer fit in memory")]
    OutOfMemory { seen: usize },
    /// `row` is the batch's.
    #[error("the vocabulary lacks the legal move {lacking}")]
    NoIndex { row: usize, lacking: Move },
}
