//! `matelane verify`, on small programs that are right and wrong in known ways.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::{Ran, compile, emulator, from_pipe, launcher, matelane};

static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| {
    // Tests may run as several processes, so the program gets its name only when it is whole.
    let (shared, source) = (
        Path::new(env!("CARGO_TARGET_TMPDIR")),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/solution.rs"),
    );
    let folder = tempfile::tempdir_in(shared).unwrap();
    std::fs::rename(compile(&source, "2021", folder.path()), shared.join("solution")).unwrap();
    shared.join("solution")
});

fn with_mistake(mistake: &str) -> Ran {
    from_pipe(matelane("verify checkmate --").arg(&*SOLUTION).arg(mistake), "")
}

fn script(arguments: &str, script: &str) -> Ran {
    from_pipe(matelane(&format!("verify {arguments} -- sh -c")).arg(script), "")
}

#[track_caller]
fn assert_report(ran: &Ran, verdict: &str, parts: &[&str]) {
    let report = ran.text(i32::from(!verdict.starts_with("AC")));
    assert!(report.lines().last().unwrap().starts_with(verdict), "{report}");
    assert!(parts.iter().all(|part| report.contains(part)), "{report}");
}

#[test]
fn right_solutions_are_accepted() {
    assert_report(&with_mistake("none"), "AC: all 150528 legal cases are right; slowest run 0.", &[]);
    assert_report(
        &from_pipe(matelane("verify queen --").args(launcher()).arg("queen"), ""),
        "AC: all 196",
        &[],
    );
}

#[test]
fn letter_case_and_line_ends_are_free_for_checkmate() {
    assert_report(&with_mistake("sloppy"), "AC", &[]);
}

#[test]
fn letter_case_matters_for_the_queen() {
    assert_report(
        &script("queen", "echo YES"),
        "WA: 196 of 196 cases are wrong",
        &["input:\n2 1 2\n", "expected:\nYes\n"],
    );
    assert_report(&script("queen", "echo Yes"), "WA: 112 of 196 cases are wrong", &["input:\n3 2 3\n"]);
}

#[test]
fn one_edge_for_a_cornered_king_is_wrong() {
    let parts = [
        "run alone",
        "input:\n1\n1 1\n2 3\n2 4\n",
        "1 K . .",
        "mate by Ra3# or Ra4#",
        "expected:\nYES\n\nactual:\nNO\n",
    ];
    assert_report(&with_mistake("one-edge"), "WA: 1560 of 150528 cases are wrong", &parts);
}

#[test]
fn forgetting_that_the_king_takes_a_rook_is_wrong() {
    assert_report(&with_mistake("king-cannot-take"), "WA", &["expected:\nNO\n\nactual:\nYES\n", " Kx"]);
}

#[test]
fn stalemate_counted_as_mate_is_wrong() {
    assert_report(&with_mistake("stalemate"), "WA", &["input:\n1\n1 1\n", "expected:\nNO\n\nactual:\nYES\n"]);
}

#[test]
fn the_first_case_with_no_output_is_found() {
    assert_report(
        &with_mistake("silent"),
        "WA: expected 150528 lines of output, got 148176",
        &["input:\n1\n3 1\n1 5\n1 2\n", "actual: nothing"],
    );
}

#[test]
fn state_kept_between_cases_gets_a_short_sequence() {
    assert_report(
        &with_mistake("stateful"),
        "WA",
        &["passes alone", "input:\n2\n", "expected:\nYES\nNO\n\nactual:\nYES\nYES\n"],
    );
}

#[test]
fn extra_and_run_together_output_are_wrong() {
    assert_report(
        &with_mistake("extra"),
        "WA: expected 150528 lines of output, got 301056",
        &["input:\n1\n"],
    );
    assert_report(
        &with_mistake("run-together"),
        "WA: expected 150528 lines of output, got 1;",
        &["input:\n2\n"],
    );
}

#[test]
fn a_crash_shows_its_status_its_stderr_and_its_case() {
    assert_report(
        &with_mistake("crash"),
        "RE: the program ended with exit status: 101",
        &["input:\n1\n2 2\n5 6\n", "end of stderr"],
    );
    assert_report(
        &script("queen", "printf 'a\\033[2J' >&2; kill -SEGV $$"),
        "RE",
        &["SIGSEGV", "a\\u{1b}[2J"],
    );
}

#[test]
fn only_the_judges_full_size_shows_a_small_array() {
    let ran = with_mistake("small-array");
    assert_report(&ran, "RE", &["input: 155001 cases, saved in "]);
    let saved = ran.text(1).split_once("saved in ").unwrap().1.lines().next().unwrap();
    assert!(std::fs::read_to_string(saved).unwrap().starts_with("155001\n"));
    std::fs::remove_file(saved).unwrap();
}

#[test]
fn endless_output_is_cut_short() {
    assert_report(&script("checkmate", "yes"), "WA: the output does not end", &[]);
    assert_report(&script("queen --time-limit 0.3", "yes >&2"), "TLE", &[]);
}

#[test]
fn a_run_over_the_judges_limit_is_pointed_out() {
    assert_report(
        &script("checkmate --time-limit 0.6", "sleep 60"),
        "TLE",
        &["over the judge's limit of 0.5 s"],
    );
}

#[test]
fn a_command_that_cannot_start_is_status_2() {
    let ran = from_pipe(&mut matelane("verify queen -- ./no-such-program"), "");
    if emulator().is_some() {
        // qemu's `vfork` shares no memory, so the failure arrives only as the child's status.
        return assert_report(&ran, "RE", &["exit status: 127"]);
    }
    ran.fails(2, "cannot run ./no-such-program");
}

#[test]
fn a_file_that_cannot_start_is_told_how_it_could() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("mp", "write -- ./mp\n"),
        ("./mp.cpp", "c++ -O2 -o solution ./mp.cpp, and end with -- ./solution\n"),
        ("mp.py", "-- python3 ./mp.py\n"),
        ("./mp", "chmod +x ./mp\n"),
        ("a $b;\x1b", "write -- './a $b;\\u{1b}'\n"),
    ];
    // As above, qemu hides why a program did not start.
    for (name, help) in cases.into_iter().filter(|_| emulator().is_none()) {
        std::fs::write(folder.path().join(name), "").unwrap();
        from_pipe(matelane("verify queen --").arg(name).current_dir(&folder), "").fails(2, help);
    }
}

#[test]
fn a_missing_temporary_folder_is_named_and_the_solution_is_not_blamed() {
    let ran = from_pipe(matelane("verify queen -- true").env("TMPDIR", "/no/such/folder"), "");
    ran.fails(2, "error: cannot write a temporary file in /no/such/folder: ");
    ran.fails(2, "help: set TMPDIR");
}
