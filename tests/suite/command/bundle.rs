//! Submissions, compiled and run.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::checkmate::assert_solves;
use super::{compile, from_file, from_pipe, matelane};
use crate::checkmate::{DIGEST, LEGAL, digest};
use crate::reference::rooks;

/// The program under each edition.
fn build(problem: &str, folder: &Path) -> [PathBuf; 2] {
    let bundled = from_pipe(matelane("bundle").arg(problem).current_dir(folder), "");
    // A judge's form may send each line end as two bytes.
    assert!(bundled.text(0).len() + bundled.text(0).lines().count() < 50_000);
    std::fs::write(folder.join("main.rs"), bundled.stdout).unwrap();
    ["2021", "2024"].map(|edition| compile(&folder.join("main.rs"), edition, folder))
}

#[test]
fn the_checkmate_bundle_prints_the_digest() {
    let (folder, clean) = (tempfile::tempdir().unwrap(), String::from_utf8(rooks::input(&LEGAL)).unwrap());
    for program in build("checkmate", folder.path()) {
        for input in [clean.clone(), clean.replace('\n', "\r\n"), clean.replace(' ', " \t").trim().to_owned()]
        {
            assert_eq!(digest(from_file(&mut Command::new(&program), &input).text(0)), DIGEST);
            assert_eq!(digest(from_pipe(&mut Command::new(&program), &input).text(0)), DIGEST);
        }
        from_pipe(&mut Command::new(&program), "1\n1 9").fails(1, "line 2 (case 1)");
    }
}

#[test]
fn the_queen_bundles_match_their_references_on_every_legal_input() {
    for problem in ["queen", "queen-knight"] {
        let folder = tempfile::tempdir().unwrap();
        let [_, program] = build(problem, folder.path());
        assert_solves(problem, || Command::new(&program));
    }
}
