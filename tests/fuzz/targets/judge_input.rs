//! Every backend, however the input is cut, agrees with the byte-by-byte reader.

#![no_main]

use std::io::Read;

use matelane::checkmate::{Answers, Solver};
use matelane::problems::checkmate::PROBLEM;
use matelane::{Backend, problems};

fn text(answers: Answers) -> String {
    let mut text = Vec::new();
    answers.write_to(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let expected = PROBLEM.solve(input).map_err(|error| error.to_string());
    let (front, back) = input.split_at(input.len() * 2 / 3);
    for backend in Backend::available() {
        let solver = Solver { backend, threads: None };
        assert_eq!(solver.solve(input).map(text).map_err(|error| error.to_string()), expected);
        assert_eq!(
            solver.solve_reader(front.chain(back)).map(text).map_err(|error| error.to_string()),
            expected
        );
    }
    for problem in problems::ALL {
        assert!(
            problem.solve(input).is_ok()
                || problem.solve(input).is_err_and(|error| !error.message.contains(char::is_control))
        );
    }
});
