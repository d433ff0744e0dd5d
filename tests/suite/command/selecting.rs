//! Which rows `matelane scan` keeps: `--where`, kinds, duplicates and `--fail-if-any`.

use matelane::fields::Kind;

use super::output::MATE_IN_TWO;
use super::scan::{MATE, QUIET};
use super::{Ran, from_pipe, matelane, run};

fn table() -> String {
    format!(
        "id,fen,Elo,moves,my note\n1,{MATE},1500,20,a b\n2,{QUIET},900,4,\n3,{QUIET},?,3,=x\n4,{MATE},1.5e3,,b\n"
    )
}

fn ids(tests: &[&str], input: &str) -> Ran {
    let tests = tests.iter().flat_map(|test| ["--where", test]);
    from_pipe(matelane("scan --fields id").args(tests), input)
}

#[test]
fn tests_read_fields_and_the_inputs_columns() {
    for (tests, kept) in [
        (&["Elo>1000"][..], "14"),
        (&["Elo<=1000"], "2"),
        (&["elo = 1500"], "14"),
        (&["Elo!=1500"], "23"),
        (&["3<1000"], "2"),
        (&["my note~b"], "14"),
        (&["my note="], "2"),
        (&["my note='=x'"], "3"),
        (&["legal_moves=@moves"], "13"),
        (&["moves!=@legal_moves"], "24"),
        (&["moves>@id"], "12"),
        (&["pieces>2", "moves>0"], "1"),
        (&["material=KvK"], "23"),
        (&["mate_in_1_san~Rd8"], "14"),
        (&["is_quiet=false"], "14"),
        (&["status~NORM", "pattern!=back-rank"], "1234"),
    ] {
        assert_eq!(ids(tests, &table()).text(0).replace('\n', ""), format!("id{kept}"), "{tests:?}");
    }
}

#[test]
fn ids_that_look_like_one_number_can_be_told_apart() {
    let ids_in = ["00e12", "00000", "18446744073709551614", "18446744073709551615"];
    let input = ids_in.iter().fold("id,fen\n".to_owned(), |input, id| format!("{input}{id},{QUIET}\n"));
    assert_eq!(ids(&["id=00e12"], &input).text(0), "id\n00e12\n00000\n");
    assert_eq!(ids(&["id='00e12'"], &input).text(0), "id\n00e12\n");
    assert_eq!(ids(&["id!=\"00e12\"", "id<1"], &input).text(0), "id\n00000\n");
    assert_eq!(ids(&["id=18446744073709551615"], &input).text(0), "id\n18446744073709551615\n");
}

#[test]
fn a_comma_is_a_decimal_point_among_semicolons_and_elsewhere_gets_a_note() {
    let table = format!("id;fen;n\n1;{QUIET};3,5\n2;{QUIET};-0,5\n3;{QUIET};2\n4;{QUIET};?\n");
    for (test, kept) in [("n>0", "13"), ("n<-0,4", "2"), ("n>@pieces", "1"), ("n>@id", "1")] {
        let ran = ids(&[test], &table);
        assert_eq!(
            (ran.text(0).replace('\n', ""), ran.stderr),
            (format!("id{kept}"), String::new()),
            "{test}"
        );
    }
    let ran = ids(&["n>0"], &table.replace(';', "\t"));
    assert_eq!(ran.text(0), "id\n3\n");
    assert_eq!(
        ran.stderr,
        "note: stdin: cells such as \"3,5\" are no numbers, and fail every test of order\n"
    );
}

#[test]
fn tests_read_json_keys_and_epd_operations() {
    let json =
        format!("{{\"id\":1,\"fen\":\"{MATE}\",\"a\":{{\"n\":20}}}}\n{{\"id\":2,\"fen\":\"{MATE}\"}}\n");
    assert_eq!(ids(&["a.n=@legal_moves"], &json).text(0), "id\n1\n");
    assert_eq!(ids(&["D1>3"], &format!("{QUIET} id a; D1 3;\n{MATE} id b; D1 20;\n")).text(0), "id\nb\n");
}

#[test]
fn a_row_that_fails_a_test_of_its_own_columns_is_not_read() {
    let input = format!("id,fen\n1,{MATE}\n2,8/8 w\n");
    assert_eq!(ids(&["id=1"], &input).text(0), "id\n1\n");
    assert_eq!(ids(&["pieces=9"], &input).text(1), "id\n1\n");
}

#[test]
fn a_wrong_test_or_name_is_status_2_with_the_nearest_names() {
    for (test, message) in [
        ("peices>3", "did you mean pieces?"),
        ("pieces>@movs", "did you mean moves"),
        ("pieces", "needs one of = != < <= > >= ~"),
        ("pieces=>3", "needs one of"),
        (">3", "needs a name"),
        ("pieces>", "needs a value"),
        ("pieces>six", "needs a number"),
        ("status=mate", "checkmate"),
        ("pattern~smoothered", "smothered"),
        ("flaws=castling chek", "en-passant"),
        ("Elo>1 and Elo<9", "looks like several"),
    ] {
        let ran = ids(&[test], &table());
        ran.fails(2, message);
        assert_eq!(ran.text(2), "");
    }
    run("scan --only quite", table()).fails(2, "did you mean quiet?");
    run("scan --summary check,quiet", table()).fails(2, "write --summary=check,quiet");
    run("scan --summary=duplicates", table()).fails(2, "did you mean duplicate?");
    run("scan --fields legal_sna", table()).fails(2, "did you mean legal_san");
}

#[test]
fn every_kind_keeps_the_rows_whose_field_is_true() {
    let rows = [
        (MATE, "Rd7"),
        (MATE, "Rd8"),
        (MATE_IN_TWO, "Kc7"),
        (QUIET, "Ka2"),
        ("k7/8/8/8/8/8/1q6/K7 w K", "Kxb2"),
        ("7k/5Q2/6K1/8/8/8/8/8 b", "-"),
        ("7k/6Q1/6K1/8/8/8/8/8 b", "-"),
        ("8/8 w", "-"),
    ];
    let input =
        rows.iter().fold("fen,try\n".to_owned(), |input, (fen, tried)| format!("{input}{fen},{tried}\n"));
    let scan = |options: String| {
        let ran = from_pipe(&mut matelane(&format!("scan --mate 2 --move try {options}")), &input);
        Vec::from_iter(String::from_utf8(ran.stdout).unwrap().lines().skip(1).map(str::to_owned))
    };
    for kind in Kind::all() {
        let flags = scan(format!("--fields line,{}", kind.field().name()));
        for (option, flag) in [("only", ",true"), ("drop", ",false")] {
            let lines: Vec<_> = flags.iter().filter_map(|row| row.strip_suffix(flag)).collect();
            assert!(!lines.is_empty(), "{kind}");
            assert_eq!(scan(format!("--{option} {kind} --fields line")), lines, "{kind}");
        }
    }
}

#[test]
fn fail_if_any_gives_status_1_only_if_a_row_is_selected() {
    let found = run("scan --only mate-in-1 --fields id --fail-if-any", table());
    assert_eq!((found.text(1), found.stderr.as_str()), ("id\n1\n4\n", "error: 2 rows are selected\n"));
    assert_eq!(run("scan --only check --fields id --fail-if-any", table()).text(0), "id\n");
    assert_eq!(
        run("scan --where id=2 --summary=check --fail-if-any", table()).text(1),
        "kind,count\ncheck,0\n"
    );
}

#[test]
fn fail_if_any_fails_even_if_nobody_reads_the_rows() {
    let mut command = matelane("scan --only quiet --fail-if-any");
    assert_eq!(super::from_file(command.stdout(std::io::pipe().unwrap().1), table()).status, Some(1));
}

#[test]
fn a_duplicate_may_be_spelt_otherwise_and_in_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let table = format!("id,fen\n1,{MATE}\n2,k7/8/8/8/8/8/8/K7 b\n3,k1111111/8/8/8/8/8/8/K7 w - e6 7 9\n");
    for (name, text) in [("a", QUIET), ("b", &table)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let ran = from_pipe(matelane("scan --only duplicate --fields file,line a b a").current_dir(&folder), "");
    assert_eq!(ran.text(0), "file,line\nb,4\na,1\n");
}

#[test]
fn a_row_that_fails_a_test_makes_no_duplicate() {
    assert_eq!(run("scan --where id>1 --drop duplicate --fields id", table()).text(0), "id\n2\n4\n");
}

/// A different position for each `number` below 7 to the power 8.
fn numbered(number: u32) -> String {
    let rank = (0..8).map(|file| char::from(b"1NBRnbr"[(number / 7u32.pow(file) % 7) as usize]));
    format!("kb6/pp6/pp6/8/{}/PP6/PP6/KB6 w\n", String::from_iter(rank))
}

#[test]
fn the_first_of_equal_positions_stays_on_any_number_of_threads() {
    let distinct: String = (0..30_000).map(numbered).collect();
    let input: String = (0..30_000).flat_map(|number| [number, number / 3]).map(numbered).collect();
    for threads in [1, 2, 5] {
        assert!(run(&format!("scan --drop duplicate --threads {threads}"), &input).text(0) == distinct);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_for_duplicates_is_a_clear_error() {
    // The limit would be the emulator's.
    if super::emulator().is_some() {
        return;
    }
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -v 40000; exec \"$0\" scan --threads 1 --summary=duplicate"]);
    let ran = from_pipe(command.args(super::launcher()), String::from_iter((0..2_000_000).map(numbered)));
    ran.fails(2, "no longer fit in memory; the output is incomplete\n  help: split the input");
}
