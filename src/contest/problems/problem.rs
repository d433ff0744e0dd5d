//! What it takes to describe a problem.

use crate::board::square::Square;
use crate::problems::error::CaseError;

/// A judge problem whose cases are a few numbers from 1 to 8.
#[derive(Clone)]
pub struct Problem {
    /// The subcommand's name.
    pub name: &'static str,
    /// The question, in a line.
    pub about: &'static str,
    /// What each number of a case is. There are eight at most.
    pub fields: &'static [&'static str],
    /// How many numbers the judge writes on a line.
    pub per_line: usize,
    /// The judge's largest count of cases, if the input starts with one. Otherwise there is one case.
    pub most_cases: Option<usize>,
    /// Checks the last of a case's numbers so far. Those before it have passed.
    pub check: fn(&[u8]) -> Result<(), CaseError>,
    /// The output for a legal case.
    pub answer: fn(&[u8]) -> String,
    /// How to draw a legal case.
    pub scene: fn(&[u8]) -> Scene,
    /// The cases in the statement.
    pub samples: &'static [&'static [u8]],
    /// Whether the judge takes output in any letter case.
    pub any_letter_case: bool,
    /// The judge's time limit in seconds, where we know it.
    pub time_limit: Option<f64>,
}

/// A case as people see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// Pieces by their FEN letters.
    pub pieces: Vec<(Square, u8)>,
    /// A bitboard of squares to point out.
    pub marked: u64,
    /// Why the answer is what it is.
    pub caption: String,
}
