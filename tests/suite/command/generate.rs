//! `matelane gen`

use std::fs;

use super::{from_pipe, matelane, run};
use crate::checkmate::LEGAL;
use crate::reference::rooks;

#[test]
fn all_is_every_legal_case_in_ascending_order() {
    assert!(run("gen checkmate --all", "").stdout == rooks::input(&LEGAL));
}

#[test]
fn a_seed_repeats_and_about_half_its_cases_are_mates() {
    let generated = run("gen checkmate --seed 7 --cases 2000", "");
    assert!((900..1100).contains(&run("", generated.text(0)).text(0).matches("YES").count()));
    assert_ne!(generated, run("gen checkmate --seed 8 --cases 2000", ""));
    assert_eq!(run("gen checkmate --seed 7", "").text(0).lines().count(), 31);
}

#[test]
fn a_folder_gets_right_pairs_and_is_never_overwritten() {
    for (problem, samples) in [("checkmate", 1), ("queen", 3), ("queen-knight", 2)] {
        let folder = tempfile::tempdir().unwrap();
        let tests = folder.path().join("tests");
        let generate = || from_pipe(matelane("gen --dir").arg(&tests).arg(problem), "");
        assert_eq!(generate().text(0), "");
        let paths: Vec<_> = fs::read_dir(&tests).unwrap().map(|file| file.unwrap().path()).collect();
        assert_eq!(paths.len(), 2 * (20 + samples));
        for input in paths.iter().filter(|path| path.extension().unwrap() == "in") {
            let answered = from_pipe(matelane(problem).arg(input), "");
            assert_eq!(answered.stdout, fs::read(input.with_extension("out")).unwrap());
        }

        paths[1..].iter().for_each(|path| fs::remove_file(path).unwrap());
        fs::write(&paths[0], "mine").unwrap();
        generate().fails(2, "exists, so nothing was written");
        assert_eq!(
            (fs::read_dir(&tests).unwrap().count(), fs::read(&paths[0]).unwrap()),
            (1, b"mine".to_vec())
        );
    }
}

#[test]
fn a_problem_with_one_case_takes_no_count() {
    run("gen queen --cases 3", "").fails(2, "one case to an input");
}

#[test]
fn a_count_of_zero_is_told_the_least_count() {
    run("gen checkmate --cases 0", "").fails(2, "expected a whole number of cases, 1 or more");
}
