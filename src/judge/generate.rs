//! Random inputs, and folders of tests.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::judge::cases::{self, Case};
use crate::problems::Problem;

/// Draws each answer equally often, so that the rare `YES` is tested as much as `NO`.
pub struct Dealer<'a> {
    by_answer: Vec<Vec<&'a Case>>,
    random: Rng,
}

impl<'a> Dealer<'a> {
    pub fn new(cases: &'a [Case], seed: Option<u64>) -> Self {
        let mut by_answer = BTreeMap::<&str, Vec<_>>::new();
        for case in cases {
            by_answer.entry(&case.answer).or_default().push(case);
        }
        Self {
            by_answer: by_answer.into_values().collect(),
            random: seed.map_or_else(Rng::new, Rng::with_seed),
        }
    }

    pub fn draw(&mut self) -> &'a Case {
        // Drawing `u32`, not `usize`, keeps a seed's cases the same on every platform.
        let alike = &self.by_answer[self.random.u32(..self.by_answer.len() as u32) as usize];
        alike[self.random.u32(..alike.len() as u32) as usize]
    }
}

/// The names and contents of a folder of tests: the samples, and 20 random inputs of `size` cases.
pub fn test_files(problem: &Problem, dealer: &mut Dealer, size: usize) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    let mut add = |name: String, cases: Vec<&Case>| {
        files.push((format!("{name}.in"), cases::input(problem, &cases)));
        files.push((format!("{name}.out"), cases::output(&cases).into_bytes()));
    };
    for (sample, number) in cases::samples(problem).iter().zip(1..) {
        add(format!("sample-{number}"), sample.iter().collect());
    }
    for number in 1..=20 {
        add(format!("random-{number:02}"), (0..size).map(|_| dealer.draw()).collect());
    }
    files
}
