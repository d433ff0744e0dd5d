//! What the contestant reads. The last line starts with the verdict.

use std::io::{self, Write};

use super::Failure;
use super::compare::{Mistake, Trial, lines};
use super::process::Solution;
use crate::board::diagram::Style;
use crate::io::text::{printable, printable_name};
use crate::judge::cases;
use crate::problems::Problem;

/// A longer input goes to a file, and longer output is cut.
const MOST_SHOWN: usize = 12;

pub struct Report {
    pub style: Style,
}

impl Report {
    pub(super) fn write(
        &self,
        problem: &Problem,
        legal: usize,
        failure: Option<&Failure>,
        solution: &Solution,
    ) -> String {
        let slowest = solution.slowest_run().as_secs_f64();
        let mut time = format!("slowest run {slowest:.3} s");
        if let Some(limit) = problem.time_limit.filter(|&limit| slowest > limit) {
            time += &format!(", over the judge's limit of {limit} s");
        }
        let Some(failure) = failure else {
            return format!("AC: all {legal} legal cases are right; {time}\n");
        };
        let finding = match failure.mistake {
            Mistake::Answers { wrong, .. } => {
                format!("{wrong} of {} cases {} wrong", failure.tried, if wrong == 1 { "is" } else { "are" })
            }
            Mistake::LineCount { expected, actual } => {
                format!("expected {expected} lines of output, got {actual}")
            }
            Mistake::EndlessOutput => "the output does not end".to_owned(),
            Mistake::Crash(status) => format!("the program ended with {status}"),
            Mistake::TimeLimit => format!("a run was stopped after {} s", solution.time_limit.as_secs_f64()),
        };
        let example = self.example(problem, &failure.example);
        format!(
            "{finding}. {}\n\n{example}{}: {finding}; {time}\n",
            introduction(failure),
            failure.mistake.verdict()
        )
    }

    fn example(&self, problem: &Problem, trial: &Trial) -> String {
        let input = cases::input(problem, &trial.cases);
        let mut text = if trial.cases.len() <= MOST_SHOWN {
            format!("input:\n{}\n", String::from_utf8_lossy(&input))
        } else {
            let place = save(&input).unwrap_or_else(|error| format!("no file ({error})"));
            format!("input: {} cases, saved in {place}\n\n", trial.cases.len())
        };
        let culprit = match trial.mistake {
            Some(Mistake::Answers { first, .. }) => Some(first),
            Some(Mistake::TimeLimit) if trial.cases.len() > 1 => None,
            _ => Some(trial.cases.len() - 1),
        };
        if let Some(index) = culprit {
            if trial.cases.len() > 1 {
                text += &format!("case {}:\n", index + 1);
            }
            text += &(cases::picture(problem, &trial.cases[index].numbers, self.style) + "\n");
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

fn introduction(failure: &Failure) -> &'static str {
    match (failure.confirmed, failure.example.cases.len()) {
        _ if failure.mistake == Mistake::TimeLimit => "It had this input.",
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
