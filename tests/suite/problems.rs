//! The three problems, a case at a time.

use matelane::problems::{self, Fault, checkmate, queen, queen_knight};

use crate::reference::{queens, rooks};

/// The input and output of each pair in a problem's folder of `data/`.
pub fn pairs(problem: &str) -> Vec<(Vec<u8>, Vec<u8>)> {
    let files = std::fs::read_dir(format!("{}/data/{problem}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let inputs = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|kind| kind == "in"));
    let pairs: Vec<_> = inputs
        .map(|path| [path.with_extension("out"), path].map(|path| std::fs::read(path).unwrap()))
        .collect();
    assert!(pairs.len() >= 2);
    pairs.into_iter().map(|[output, input]| (input, output)).collect()
}

#[test]
fn every_problem_answers_its_data() {
    for problem in problems::ALL {
        for (input, output) in pairs(problem.name) {
            assert_eq!(problem.solve(&input).unwrap().as_bytes(), output, "{}", input.escape_ascii());
        }
    }
}

#[test]
fn the_queen_problems_match_their_references_on_every_legal_input() {
    for (problem, cases, count) in
        [(queen::PROBLEM, queens::queen(), 196), (queen_knight::PROBLEM, queens::queen_knight(), 4032)]
    {
        assert_eq!(cases.len(), count);
        for (input, output) in cases {
            assert_eq!(problem.solve(input.as_bytes()).unwrap(), output, "{input}");
        }
    }
}

#[test]
fn the_queen_problems_refuse_what_their_judges_rule_out() {
    for (problem, input, fault) in [
        (queen::PROBLEM, "", Fault::Empty),
        (queen::PROBLEM, "1 1 1", Fault::OutOfRange),
        (queen::PROBLEM, "9 1 2", Fault::OutOfRange),
        (queen::PROBLEM, "3 4 1", Fault::OutOfRange),
        (queen::PROBLEM, "3 1 4", Fault::OutOfRange),
        (queen::PROBLEM, "3 1 1", Fault::SharedSquare),
        (queen::PROBLEM, "3 1", Fault::Truncated),
        (queen::PROBLEM, "3 1 2 3", Fault::Trailing),
        (queen_knight::PROBLEM, "2 3\n2 3", Fault::SharedSquare),
        (queen_knight::PROBLEM, "2 3\nd 8", Fault::NotANumber),
    ] {
        assert_eq!(problem.solve(input.as_bytes()).unwrap_err().fault, fault, "{input}");
    }
}

#[test]
fn every_checkmate_case_is_explained_by_exactly_its_mating_moves() {
    for case in rooks::legal_cases() {
        let caption = (checkmate::PROBLEM.scene)(&case).caption;
        let mut named: Vec<_> = caption.split(' ').filter(|word| word.ends_with('#')).collect();
        let mut mates: Vec<_> =
            rooks::mating_squares(case).map(|(x, y)| format!("R{}{y}#", char::from(96 + x as u8))).collect();
        named.sort();
        mates.sort();
        assert_eq!(named, mates, "{case:?}");
    }
}

#[test]
fn an_explanation_tells_two_rooks_apart_and_skips_a_blocked_one() {
    let caption =
        |case: [u8; 6]| (checkmate::PROBLEM.scene)(&case).caption.split_once(": ").unwrap().1.to_owned();
    assert_eq!(caption([1, 4, 3, 2, 3, 6]), "R2c4+ Ka3, Ra2+ Kb3, R6c4+ Ka3, Ra6+ Kb3");
    assert_eq!(caption([1, 1, 3, 2, 3, 5]), "Rc1+ Ka2, Ra2+ Kxa2, Ra5+ Kb1");
}
