//! The small files in `data/cases`, each with what `scan` must make of it.
//!
//! A folder's `cases.tsv` has, for each case: the file; the arguments; the rows below the header,
//! joined by ` | `, or `*` for any; the exit status; and a word that stderr must hold.

use std::path::Path;

use super::{from_pipe, matelane, run};

fn assert_cases(folder: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/cases").join(folder);
    let listing = std::fs::read_to_string(folder.join("cases.tsv")).unwrap();
    assert!(listing.lines().count() > 1);
    for case in listing.lines().skip(1) {
        let [file, arguments, rows, status, message] = Vec::from_iter(case.split('\t'))[..] else {
            panic!("{case}");
        };
        let named = from_pipe(matelane(&format!("scan {arguments} {file}")).current_dir(&folder), "");
        for ran in [named, run(&format!("scan {arguments}"), std::fs::read(folder.join(file)).unwrap())] {
            let printed = Vec::from_iter(str::from_utf8(&ran.stdout).unwrap().lines().skip(1)).join(" | ");
            assert!(
                ["*", &printed].contains(&rows)
                    && ran.status == status.parse().ok()
                    && ran.stderr.contains(message),
                "{case}\n{printed}\n{:?} {}",
                ran.status,
                ran.stderr
            );
        }
    }
}

#[test]
fn files_are_read_as_their_cases_say() {
    assert_cases("files");
}

#[test]
fn games_are_read_as_their_cases_say() {
    assert_cases("games");
}
