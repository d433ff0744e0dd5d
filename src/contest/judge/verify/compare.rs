//! One run, judged as the judges do.

use std::fmt;
use std::process::ExitStatus;

use super::error::VerifyError;
use super::process::{Ending, Run, Solution};
use crate::judge::cases::{self, Case};
use crate::problems::Problem;

/// What a judge would say. It prints as `AC`, `WA`, `RE` or `TLE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Every answer is right.
    Accepted,
    /// Some output is wrong, missing or extra.
    WrongAnswer,
    /// The program crashed, or ended with a status other than 0.
    RuntimeError,
    /// A run was stopped at the time limit.
    TimeLimitExceeded,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimitExceeded => "TLE",
        })
    }
}

/// Why a run is not accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// So many cases are wrong, from the one at index `first`.
    Answers {
        wrong: usize,
        first: usize,
    },
    LineCount {
        expected: usize,
        actual: usize,
    },
    EndlessOutput,
    Crash(ExitStatus),
    TimeLimit,
}

impl Rejection {
    /// Whether more runs like this one would only waste time.
    pub fn is_fatal(self) -> bool {
        matches!(self, Self::EndlessOutput | Self::Crash(_) | Self::TimeLimit)
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Self::Answers { .. } | Self::LineCount { .. } | Self::EndlessOutput => Verdict::WrongAnswer,
            Self::Crash(_) => Verdict::RuntimeError,
            Self::TimeLimit => Verdict::TimeLimitExceeded,
        }
    }
}

/// A run on some cases, which are borrowed until a report needs them.
#[derive(Clone, Debug)]
pub struct Trial<C> {
    pub cases: Vec<C>,
    pub run: Run,
    pub rejection: Option<Rejection>,
}

pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
}

impl Judge<'_> {
    pub fn run<'a>(&self, cases: Vec<&'a Case>) -> Result<Trial<&'a Case>, VerifyError> {
        // Far more than right answers take, with any trailing spaces.
        let most_output = (1 << 20) + 100 * cases.len();
        let run = self.solution.run(&cases::input(self.problem, &cases), most_output)?;
        let rejection = match run.ending {
            Ending::Exited(status) if status.success() => self.compare(&cases, &run.stdout),
            Ending::Exited(status) => Some(Rejection::Crash(status)),
            Ending::TooSlow => Some(Rejection::TimeLimit),
            Ending::TooLoud => Some(Rejection::EndlessOutput),
        };
        Ok(Trial { cases, run, rejection })
    }

    fn compare(&self, cases: &[&Case], output: &[u8]) -> Option<Rejection> {
        let expected = cases.iter().map(|case| case.answer.lines().count()).sum();
        let actual = lines(output).count();
        if actual != expected {
            return Some(Rejection::LineCount { expected, actual });
        }
        let same = |(wanted, line): (&str, &[u8])| {
            wanted.as_bytes() == line
                || self.problem.any_letter_case && line.eq_ignore_ascii_case(wanted.as_bytes())
        };
        let mut printed = lines(output);
        let mut wrong = (0..cases.len()).filter(|&index| {
            cases[index].answer.lines().zip(&mut printed).filter(|&pair| !same(pair)).count() > 0
        });
        let first = wrong.next()?;
        Some(Rejection::Answers { wrong: 1 + wrong.count(), first })
    }
}

/// The lines of `output`, without the white space at their ends or the blank ones at its end.
pub fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}
