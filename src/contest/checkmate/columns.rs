//! Cases held as columns, one for each coordinate.

use std::fmt;

use crate::checkmate::answers::Answers;
use crate::checkmate::parse::{Group, Sink, evaluate};
use crate::lanes::Kernel;
use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::bytes::padded;
use crate::problems::checkmate::PROBLEM;
use crate::problems::error::{CaseError, Fault};

/// Borrowed cases: for each piece, its `x` column and its `y` column. Coordinates run from 1 to 8.
#[derive(Clone, Copy, Debug)]
pub struct Columns<'a> {
    /// The white king.
    pub king: [&'a [u8]; 2],
    /// One black rook.
    pub first_rook: [&'a [u8]; 2],
    /// The other.
    pub second_rook: [&'a [u8]; 2],
}

/// Cases that own their columns.
///
/// Parsing checks them. Those that are collected are checked when they are evaluated.
///
/// ```
/// use matelane::checkmate::{Cases, Solver};
///
/// let cases: Cases = [[1, 1, 8, 2, 7, 3], [1, 8, 8, 2, 8, 3]].into_iter().collect();
/// assert_eq!(cases, "2  1 1 8 2 7 3  1 8 8 2 8 3".parse()?);
/// assert_eq!(Solver::default().evaluate(cases.columns())?, [true, false].into_iter().collect());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cases([Vec<u8>; 6]);

impl Cases {
    /// How many cases there are.
    pub fn len(&self) -> usize {
        self.0[0].len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The columns, to evaluate.
    pub fn columns(&self) -> Columns<'_> {
        let [a, b, c, d, e, f] = &self.0;
        Columns { king: [a, b], first_rook: [c, d], second_rook: [e, f] }
    }

    /// Each case's six numbers, in the order of the input.
    pub fn iter(&self) -> impl Iterator<Item = [u8; 6]> {
        (0..self.len()).map(|case| self.0.each_ref().map(|column| column[case]))
    }
}

impl Extend<[u8; 6]> for Cases {
    fn extend<I: IntoIterator<Item = [u8; 6]>>(&mut self, cases: I) {
        for case in cases {
            self.0.iter_mut().zip(case).for_each(|(column, number)| column.push(number));
        }
    }
}

impl FromIterator<[u8; 6]> for Cases {
    fn from_iter<I: IntoIterator<Item = [u8; 6]>>(cases: I) -> Self {
        let mut collected = Self::default();
        collected.extend(cases);
        collected
    }
}

impl Sink for Cases {
    #[inline(always)]
    fn take(&mut self, groups: &[Group], _: &[u64], count: usize) {
        for (field, column) in self.0.iter_mut().enumerate() {
            let start = column.len();
            for group in &groups[..count.div_ceil(64)] {
                column.extend_from_slice(&group[field]);
            }
            column.truncate(start + count);
            for digit in &mut column[start..] {
                *digit &= 0xf;
            }
        }
    }
}

/// Why [`Columns`] got no answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnsError {
    /// The columns are not all of one length.
    UnequalLengths,
    /// The first case that is not legal.
    Case {
        /// Its index in the columns.
        index: usize,
        /// What kind of fault it has.
        fault: Fault,
        /// What was found and what was expected.
        message: String,
    },
}

impl fmt::Display for ColumnsError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnequalLengths => f.write_str("the six columns differ in length"),
            Self::Case { index, message, .. } => write!(f, "index {index}: {message}"),
        }
    }
}

impl std::error::Error for ColumnsError {}

impl Kernel for Columns<'_> {
    type Output = Result<Answers, ColumnsError>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Self::Output {
        let Self { king: [a, b], first_rook: [c, d], second_rook: [e, f] } = self;
        let (columns, count) = ([a, b, c, d, e, f], a.len());
        if columns.iter().any(|column| column.len() != count) {
            return Err(ColumnsError::UnequalLengths);
        }
        let (mut words, mut spare) = (Vec::with_capacity(count.div_ceil(64)), [[0; 64]; 6]);
        for at in (0..count).step_by(64) {
            let (mut group, mut in_range) = ([&[0; 64]; 6], u64::MAX);
            for (field, spare) in spare.iter_mut().enumerate() {
                group[field] = padded(columns[field], at, spare);
                in_range &= L::find(group[field], [(1, 8)]);
            }
            let (mates, legal) = evaluate::<L>(group);
            // The padding of the last group is not legal either, so look before refusing.
            if !legal || in_range != u64::MAX {
                (at..count.min(at + 64)).try_for_each(|index| check(columns, index))?;
            }
            words.push(mates);
        }
        let mut answers = Answers::default();
        answers.extend(&words, count);
        Ok(answers)
    }
}

fn check(columns: [&[u8]; 6], index: usize) -> Result<(), ColumnsError> {
    let checked = PROBLEM.check_case(&columns.map(|column| column[index]));
    checked.map_err(|CaseError { fault, message }| ColumnsError::Case { index, fault, message })
}
