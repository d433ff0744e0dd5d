//! Every legal case of a problem.

use crate::board::diagram::{Diagram, Style};
use crate::problems::Problem;

pub struct Case {
    pub numbers: Vec<u8>,
    /// The numbers as the judge writes them.
    pub text: Vec<u8>,
    pub answer: String,
}

impl Case {
    pub fn new(problem: &Problem, numbers: &[u8]) -> Self {
        let mut text = Vec::with_capacity(2 * numbers.len());
        for (number, count) in numbers.iter().zip(1..) {
            text.extend([b'0' + number, if count % problem.per_line == 0 { b'\n' } else { b' ' }]);
        }
        Self { numbers: numbers.to_vec(), text, answer: (problem.answer)(numbers) }
    }
}

/// All of them, in ascending order of their numbers.
pub fn legal(problem: &Problem) -> Vec<Case> {
    fn complete(problem: &Problem, numbers: &mut Vec<u8>, cases: &mut Vec<Case>) {
        if numbers.len() == problem.fields.len() {
            return cases.push(Case::new(problem, numbers));
        }
        for number in 1..=8 {
            numbers.push(number);
            if (problem.check)(numbers).is_ok() {
                complete(problem, numbers, cases);
            }
            numbers.pop();
        }
    }
    let mut cases = Vec::new();
    complete(problem, &mut Vec::new(), &mut cases);
    cases
}

/// The statement's samples, an input each.
pub fn samples(problem: &Problem) -> Vec<Vec<Case>> {
    let cases = problem.samples.iter().map(|numbers| Case::new(problem, numbers));
    if problem.most_cases.is_some() { vec![cases.collect()] } else { cases.map(|case| vec![case]).collect() }
}

/// What stands before the first of `count` cases.
pub fn heading(problem: &Problem, count: u64) -> String {
    problem.most_cases.map(|_| format!("{count}\n")).unwrap_or_default()
}

pub fn input(problem: &Problem, cases: &[&Case]) -> Vec<u8> {
    let mut text = heading(problem, cases.len() as u64).into_bytes();
    cases.iter().for_each(|case| text.extend(&case.text));
    text
}

pub fn output(cases: &[&Case]) -> String {
    cases.iter().map(|case| case.answer.as_str()).collect()
}

/// A legal case's board, with the reason for its answer below.
pub fn picture(problem: &Problem, numbers: &[u8], style: Style) -> String {
    let scene = (problem.scene)(numbers);
    format!("{}  {}\n", Diagram { pieces: scene.pieces, marked: scene.marked }.draw(style), scene.caption)
}
