//! The judge tools, through the library.

use matelane::Style;
use matelane::checkmate::Cases;
use matelane::judge::{self, GenerateError, Generator};
use matelane::problems::{self, Fault, Problem, checkmate, queen};

#[test]
fn every_generated_input_is_legal() {
    for problem in problems::ALL {
        let (mut generator, mut input) = (Generator::new(problem, None), Vec::new());
        generator.write_random(1, &mut input).unwrap();
        assert!(problem.solve(&input).is_ok() && problem.check_case(generator.draw()).is_ok());
        assert!(generator.legal_cases().all(|case| problem.check_case(case).is_ok()));
    }
}

#[test]
fn a_generator_refuses_counts_that_the_judge_rules_out() {
    let several = Generator::new(&queen::PROBLEM, None).write_random(2, Vec::new());
    assert!(matches!(several, Err(GenerateError::OneCaseOnly { problem: "queen" })));
    let folder = tempfile::tempdir().unwrap();
    let huge = Generator::new(&checkmate::PROBLEM, None).write_tests(u64::MAX, &folder);
    assert!(matches!(huge, Err(GenerateError::TooManyCases { most: 160_000 })));
}

#[test]
fn an_illegal_case_gets_an_error_for_an_explanation() {
    let fault = |case: &[u8]| judge::explain(&queen::PROBLEM, case, Style::Ascii).unwrap_err().fault;
    assert_eq!(
        [fault(&[]), fault(&[5, 1, 4, 1]), fault(&[5, 0, 4]), fault(&[5, 1, 1])],
        [Fault::Truncated, Fault::Trailing, Fault::OutOfRange, Fault::SharedSquare]
    );
    let in_check = Cases::from_iter([[1, 1, 1, 5, 8, 2]]);
    let error = judge::explain_checkmate(&in_check, Style::Ascii, Vec::new()).unwrap_err();
    assert!(error.to_string().contains("attacks the king"));
}

#[test]
fn a_problem_from_elsewhere_has_no_bundle() {
    let error = judge::bundle(&Problem { name: "rook", ..queen::PROBLEM }).unwrap_err();
    assert_eq!(error, "rook".parse::<&Problem>().unwrap_err());
    assert_eq!(
        error.to_string(),
        "there is no problem \"rook\"; choose among checkmate, queen, queen-knight"
    );
}

#[cfg(unix)]
#[test]
fn a_verifier_stops_a_hang_and_may_be_used_again() {
    let verifier =
        judge::Verifier::new("sleep").arguments(["600"]).time_limit(std::time::Duration::from_millis(100));
    for (problem, input) in [(queen::PROBLEM, "2 1 2\n"), (checkmate::PROBLEM, "4\n1 1\n8 2\n")] {
        let report = verifier.verify(&problem).unwrap();
        assert_eq!(report.verdict(), judge::Verdict::TimeLimitExceeded);
        assert!(report.failing_input().unwrap().starts_with(input.as_bytes()));
    }
}
