//! The subcommands that solve the problems.

use std::io::{Seek, SeekFrom};
use std::process::Command;

use super::{Ran, file_with, from_file, from_pipe, matelane, run};
use crate::checkmate::{DIGEST, LEGAL, digest};
use crate::problems::pairs;
use crate::reference::{queens, rooks};

#[test]
fn every_problem_answers_its_data_from_a_file_and_a_pipe() {
    for problem in matelane::problems::ALL {
        for (input, output) in pairs(problem.name) {
            assert_eq!(run(problem.name, input).text(0).as_bytes(), output);
        }
    }
}

#[test]
fn every_backend_prints_the_digest() {
    let input = rooks::input(&LEGAL);
    assert_eq!(digest(run("", &input).text(0)), DIGEST);
    for backend in matelane::Backend::available() {
        assert_eq!(
            digest(run(&format!("checkmate --backend {backend} --threads 2"), &input).text(0)),
            DIGEST
        );
    }
}

/// Runs a program on every legal input of a queen problem, from files and pipes in turn.
pub fn assert_solves(problem: &str, program: impl Fn() -> Command) {
    let cases = if problem == "queen" { queens::queen() } else { queens::queen_knight() };
    for (index, (input, output)) in cases.iter().enumerate() {
        let ran = if index % 2 == 0 {
            from_file(&mut program(), input)
        } else {
            from_pipe(&mut program(), input.replace('\n', "\t\r\n"))
        };
        assert_eq!(ran.text(0), output, "{input}");
    }
}

#[test]
fn the_queen_subcommands_match_their_references_on_every_legal_input() {
    for problem in ["queen", "queen-knight"] {
        assert_solves(problem, || matelane(problem));
    }
}

#[test]
fn stdin_is_read_from_where_it_stands() {
    let mut file = file_with("#".repeat(5000) + "1\n1 1\n8 2\n7 3\n");
    file.seek(SeekFrom::Start(5000)).unwrap();
    assert_eq!(Ran::of(matelane("").stdin(file).output().unwrap()).text(0), "YES\n");
}

#[test]
fn an_error_in_the_last_case_leaves_stdout_empty() {
    let input = [&rooks::input(&LEGAL)[..], b"x"].concat();
    for arguments in ["", "checkmate --explain"] {
        let ran = run(arguments, &input);
        ran.fails(1, "error: stdin, line 451586: found \"x\" after the last case");
        assert!(ran.stdout.is_empty());
    }
}

#[test]
fn an_explanation_in_a_pipe_is_plain_ascii() {
    let ran = run("checkmate --explain", crate::data("checkmate/sample.in"));
    assert!(ran.text(0).bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
    assert!(ran.text(0).contains("  1 K . . . . . * .\n    a b c d e f g h\n  mate by Rg1#\n"));
    assert_eq!(ran.text(0).matches("no mate").count(), 3);
}
