//! One run, judged as the judges do.

use std::process::ExitStatus;

use super::Judge;
use super::error::VerifyError;
use super::process::{Ending, Run};
use crate::judge::cases::{self, Case};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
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

impl Mistake {
    /// Whether more runs like this one would only waste time.
    pub fn is_fatal(self) -> bool {
        matches!(self, Self::EndlessOutput | Self::Crash(_) | Self::TimeLimit)
    }

    pub fn verdict(self) -> &'static str {
        match self {
            Self::Answers { .. } | Self::LineCount { .. } | Self::EndlessOutput => "WA",
            Self::Crash(_) => "RE",
            Self::TimeLimit => "TLE",
        }
    }
}

pub struct Trial<'a> {
    pub cases: Vec<&'a Case>,
    pub run: Run,
    pub mistake: Option<Mistake>,
}

impl Judge<'_> {
    pub fn run<'a>(&self, cases: Vec<&'a Case>) -> Result<Trial<'a>, VerifyError> {
        // Far more than right answers take, with any trailing spaces.
        let most_output = (1 << 20) + 100 * cases.len();
        let run = self.solution.run(&cases::input(self.problem, &cases), most_output)?;
        let mistake = match run.ending {
            Ending::Exited(status) if status.success() => self.compare(&cases, &run.stdout),
            Ending::Exited(status) => Some(Mistake::Crash(status)),
            Ending::TooSlow => Some(Mistake::TimeLimit),
            Ending::TooLoud => Some(Mistake::EndlessOutput),
        };
        Ok(Trial { cases, run, mistake })
    }

    fn compare(&self, cases: &[&Case], output: &[u8]) -> Option<Mistake> {
        let expected = cases.iter().map(|case| case.answer.lines().count()).sum();
        let actual = lines(output).count();
        if actual != expected {
            return Some(Mistake::LineCount { expected, actual });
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
        Some(Mistake::Answers { wrong: 1 + wrong.count(), first })
    }
}

/// The lines of `output`, without the white space at their ends or the blank ones at its end.
pub fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}
