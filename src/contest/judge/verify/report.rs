//! What the contestant reads. The last line starts with the verdict.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use super::compare::{Judge, Rejection, Trial, Verdict, lines};
use super::shrink::Counterexample;
use crate::board::diagram::Style;
use crate::io::text::{printable, printable_name};
use crate::judge::cases::{self, Case};
use crate::judge::explain::picture;
use crate::problems::Problem;

/// A longer input goes to a file, and longer output is cut.
const MOST_SHOWN: usize = 12;

/// How a solution did. It prints as one line, which starts with the [`Verdict`].
#[derive(Clone, Debug)]
pub struct Report {
    problem: Problem,
    legal_cases: usize,
    time_limit: Duration,
    slowest_run: Duration,
    counterexample: Option<Counterexample>,
}

impl Report {
    pub(super) fn new(judge: &Judge, legal_cases: usize, counterexample: Option<Counterexample>) -> Self {
        let (time_limit, slowest_run) = (judge.solution.time_limit, judge.solution.slowest_run());
        Self { problem: judge.problem.clone(), legal_cases, time_limit, slowest_run, counterexample }
    }

    /// What a judge would say.
    pub fn verdict(&self) -> Verdict {
        self.counterexample
            .as_ref()
            .map_or(Verdict::Accepted, |counterexample| counterexample.rejection.verdict())
    }

    /// The time that the slowest run took.
    pub fn slowest_run(&self) -> Duration {
        self.slowest_run
    }

    /// The shortest input found that the solution fails, unless it is accepted.
    pub fn failing_input(&self) -> Option<Vec<u8>> {
        self.counterexample
            .as_ref()
            .map(|counterexample| cases::input(&self.problem, &counterexample.example.cases))
    }

    /// The report in full: a failing input, its board, the expected and actual output, and the verdict.
    ///
    /// An input of more than 12 cases is saved to a new temporary file, which the text names.
    pub fn describe(&self, style: Style) -> String {
        let Some(counterexample) = &self.counterexample else { return format!("{self}\n") };
        let example = self.example(&counterexample.example, style);
        format!("{}. {}\n\n{example}{self}\n", self.finding(), introduction(counterexample))
    }

    fn finding(&self) -> String {
        let Some(counterexample) = &self.counterexample else {
            return format!("all {} legal cases are right", self.legal_cases);
        };
        match counterexample.rejection {
            Rejection::Answers { wrong, .. } => {
                format!(
                    "{wrong} of {} cases {} wrong",
                    counterexample.tried,
                    if wrong == 1 { "is" } else { "are" }
                )
            }
            Rejection::LineCount { expected, actual } => {
                format!("expected {expected} lines of output, got {actual}")
            }
            Rejection::EndlessOutput => "the output does not end".to_owned(),
            Rejection::Crash(status) => format!("the program ended with {status}"),
            Rejection::TimeLimit => format!("a run was stopped after {} s", self.time_limit.as_secs_f64()),
        }
    }

    fn example(&self, trial: &Trial<Case>, style: Style) -> String {
        let input = cases::input(&self.problem, &trial.cases);
        let mut text = if trial.cases.len() <= MOST_SHOWN {
            format!("input:\n{}\n", String::from_utf8_lossy(&input))
        } else {
            let place = save(&input).unwrap_or_else(|error| format!("no file ({error})"));
            format!("input: {} cases, saved in {place}\n\n", trial.cases.len())
        };
        let culprit = match trial.rejection {
            Some(Rejection::Answers { first, .. }) => Some(first),
            Some(Rejection::TimeLimit) if trial.cases.len() > 1 => None,
            _ => Some(trial.cases.len() - 1),
        };
        if let Some(index) = culprit {
            if trial.cases.len() > 1 {
                text += &format!("case {}:\n", index + 1);
            }
            text += &(picture(&self.problem, &trial.cases[index].numbers, style) + "\n");
            // Of a long run, the lines that lead up to the culprit.
            let skipped = (index + 1).saturating_sub(MOST_SHOWN);
            text += &excerpt("expected", cases::output(&trial.cases).as_bytes(), skipped);
            text += &excerpt("actual", &trial.run.stdout, skipped);
        }
        if let stderr_lines @ 1.. = lines(&trial.run.stderr).count() {
            text += &excerpt("end of stderr", &trial.run.stderr, stderr_lines.saturating_sub(MOST_SHOWN));
        }
        text
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let slowest = self.slowest_run.as_secs_f64();
        write!(f, "{}: {}; slowest run {slowest:.3} s", self.verdict(), self.finding())?;
        let exceeded = self.problem.time_limit.filter(|&limit| slowest > limit);
        exceeded.map_or(Ok(()), |limit| write!(f, ", over the judge's limit of {limit} s"))
    }
}

fn introduction(counterexample: &Counterexample) -> &'static str {
    match (counterexample.confirmed, counterexample.example.cases.len()) {
        _ if counterexample.rejection == Rejection::TimeLimit => "It had this input.",
        (true, 1) => "This one fails when it is run alone.",
        (true, _) => {
            "The case below passes alone and fails in this sequence: look for state left over from an earlier case, or a limit on size."
        }
        (false, _) => {
            "Parts of this run passed when tried again: look for uninitialised memory or a limit on size."
        }
    }
}

fn excerpt(label: &str, output: &[u8], skipped: usize) -> String {
    let count = lines(output).count();
    let from = if skipped > 0 { format!(", from line {}", skipped + 1) } else { String::new() };
    let mut text = format!("{label}{from}:{}\n", if count <= skipped { " nothing" } else { "" });
    for line in lines(output).skip(skipped).take(MOST_SHOWN) {
        let cut = if line.len() > 200 { "..." } else { "" };
        text += &format!("{}{cut}\n", printable(&line[..line.len().min(200)]));
    }
    text + if count > skipped + MOST_SHOWN { "...\n\n" } else { "\n" }
}

fn save(input: &[u8]) -> io::Result<String> {
    let (mut file, path) = tempfile::Builder::new().prefix("matelane-").suffix(".in").tempfile()?.keep()?;
    file.write_all(input)?;
    Ok(printable_name(path))
}
