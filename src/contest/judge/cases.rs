//! Every legal case of a problem, and random draws from them.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use fastrand::Rng;

use crate::problems::Problem;

#[derive(Clone, Debug)]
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

pub fn input(problem: &Problem, cases: &[impl Borrow<Case>]) -> Vec<u8> {
    let mut text = heading(problem, cases.len() as u64).into_bytes();
    cases.iter().for_each(|case| text.extend(&case.borrow().text));
    text
}

pub fn output(cases: &[impl Borrow<Case>]) -> String {
    cases.iter().map(|case| case.borrow().answer.as_str()).collect()
}

/// Draws each answer equally often, so that the rare `YES` is tested as much as `NO`.
#[derive(Clone, Debug)]
pub struct Sampler {
    /// For each answer, the indices of the cases that have it.
    by_answer: Vec<Vec<usize>>,
    random: Rng,
}

impl Sampler {
    pub fn new(cases: &[Case], seed: Option<u64>) -> Self {
        let mut by_answer = BTreeMap::<&str, Vec<_>>::new();
        for (index, case) in cases.iter().enumerate() {
            by_answer.entry(&case.answer).or_default().push(index);
        }
        Self {
            by_answer: by_answer.into_values().collect(),
            random: seed.map_or_else(Rng::new, Rng::with_seed),
        }
    }

    /// A case's index.
    pub fn draw(&mut self) -> usize {
        // Drawing `u32`, not `usize`, keeps a seed's cases the same on every platform.
        let alike = &self.by_answer[self.random.u32(..self.by_answer.len() as u32) as usize];
        alike[self.random.u32(..alike.len() as u32) as usize]
    }
}
