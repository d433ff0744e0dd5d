//! `matelane scan` and `matelane show`: fields, selection, invalid rows, streaming.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use fastrand::Rng;

use super::{from_pipe, matelane, run};
use crate::placements::placement;

/// One move mates: Rd8, of 20.
pub const MATE: &str = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1";
/// Three legal moves.
pub const QUIET: &str = "k7/8/8/8/8/8/8/K7 w - - 0 1";
const STALEMATE: &str = "7k/5Q2/6K1/8/8/8/8/8 b - -";
const ONLY_MOVE: &str = "k7/8/8/8/8/8/1q6/K7 w - -";

fn mixed() -> String {
    format!(
        "# a comment\r\n{MATE} ;D1 20\r\n\r\n{STALEMATE}\r\n{ONLY_MOVE} [0.5]\r\nk7/8/8/8/8/8/8/8 w - -\r\n{QUIET}"
    )
}

#[test]
fn a_position_a_line_comes_back_as_csv() {
    let ran = run("scan", mixed());
    let rows = format!(
        "{MATE},normal,20,d1d8\n{STALEMATE},stalemate,0,\n{ONLY_MOVE},check,1,\nk7/8/8/8/8/8/8/8 w - -,invalid,,\n{QUIET},normal,3,\n"
    );
    assert_eq!(ran.text(1), "fen,status,legal_moves,mate_in_1\n".to_owned() + &rows);
    assert_eq!(ran.stderr, "invalid: stdin, line 6: White has no king\nerror: 1 of 5 rows is invalid\n");
}

#[test]
fn fields_come_in_the_order_asked() {
    let expected = "line,rest,mate_in_1_san,error,file\n2,;D1 20,Rd8#,,stdin\n4,,,,stdin\n5,[0.5],,,stdin\n6,,,White has no king,stdin\n7,,,,stdin\n";
    assert_eq!(run("scan --fields line,rest,mate_in_1_san,error,file", mixed()).text(1), expected);
    assert_eq!(
        run("scan --fields mate_in_1", format!("{QUIET}\n{MATE}\n")).text(0),
        "mate_in_1\n\"\"\nd1d8\n"
    );
}

#[test]
fn a_fen_ends_after_its_counters() {
    let board = "k7/8/8/8/8/8/8/K7 w";
    for (end, rest) in [
        ("", ""),
        (" - -", "bm a2;"),
        (" - -", "1-0"),
        (" - -", "0.5 1"),
        (" - - 7", "1.5"),
        (" - - 7", "22x"),
        (" - - 0 1", "23"),
        (" - -  0  1", "[1.0]"),
        (" - - 100 200", "| 3"),
        (" - - 100 2000", ""),
        (" - - 123456789 1", ";"),
    ] {
        let ran = run(
            "scan --fields fen,rest",
            format!("{board}{end} {rest}\n{}", format!("{board}{end} {rest}").trim()),
        );
        assert_eq!(ran.text(0), "fen,rest\n".to_owned() + &format!("{board}{end},{rest}\n").repeat(2));
    }
}

#[test]
fn selected_rows_pass_byte_for_byte() {
    assert_eq!(run("scan --drop checkmate", mixed()).text(1), mixed());
    assert_eq!(
        run("scan --only mate-in-1,only-move --drop check,invalid", mixed()).text(0),
        format!("# a comment\r\n{MATE} ;D1 20\r\n\r\n")
    );
    assert_eq!(run("scan --only unique-mate,stalemate --fields line", mixed()).text(1), "line\n2\n4\n");
}

#[test]
fn a_summary_counts_the_selected_rows() {
    let counts = "kind,count\nnormal,2\ncheck,1\ncheckmate,0\nstalemate,1\ninvalid,0\nmate-in-1,1\nunique-mate,1\nonly-move,1\n";
    assert_eq!(run("scan --summary --drop invalid", mixed()).text(0), counts);
}

#[test]
fn text_from_a_bad_row_stays_text() {
    let ran = run(
        "scan --fields fen,rest,status",
        format!("{QUIET} -0.5\n=HYPERLINK(\"a\",\"b\")\n\x1b[2J\n{QUIET} @SUM(A1)\n"),
    );
    let rows = format!(
        "{QUIET},-0.5,normal\n\"'=HYPERLINK(\"\"a\"\",\"\"b\"\")\",,invalid\n\x1b[2J,,invalid\n{QUIET},'@SUM(A1),normal\n"
    );
    assert_eq!(ran.text(1), "fen,rest,status\n".to_owned() + &rows);
    assert!(!ran.stderr.contains('\x1b') && ran.stderr.contains("\\u{1b}"));
}

#[test]
fn only_the_first_invalid_rows_are_described() {
    let ran = run("scan --summary", format!("{QUIET}\n") + &"x\n".repeat(200_000));
    ran.fails(1, "line 6: the board has 'x' where a piece or a digit from 1 to 8 belongs\nerror: 200000 of 200001 rows are invalid");
    assert_eq!(ran.stderr.lines().count(), 6);
}

#[test]
fn auto_stops_at_castling_that_only_chess960_allows() {
    let input = format!("{QUIET}\n").repeat(20_000)
        + "k7/8/8/8/8/8/8/5K1R w K - 0 1\n"
        + &format!("{QUIET}\n").repeat(20_000);
    let ran = run("scan --fields legal_moves", &input);
    ran.fails(2, "line 20001: castling is legal here in Chess960 but not in standard chess; the output is incomplete\n  help: pass --rules");
    assert_eq!(ran.text(2).lines().count(), 20_001);
    assert_eq!(
        run("scan --fields legal_moves --rules standard", &input).text(0).lines().nth(20_001),
        Some("13")
    );
    assert_eq!(
        run("scan --fields legal_moves --rules chess960", &input).text(0).lines().nth(20_001),
        Some("14")
    );
}

#[test]
fn the_output_is_the_same_for_every_backend_and_thread_count() {
    let mut random = Rng::with_seed(1);
    let input: String = (0..20_000)
        .map(|_| placement(&mut random, true).fen() + ["\n", "\r\n", "\r", "\n\n", " x\n"][random.usize(..5)])
        .collect();
    let scan = |options: &str| {
        run(
            &format!(
                "scan --fields line,fen,status,legal_moves,mate_in_1,mate_in_1_san,played_fen {options}"
            ),
            &input,
        )
    };
    let expected = scan("--threads 1");
    let lines = input.replace("\r\n", "\n").replace('\r', "\n");
    let places = lines
        .lines()
        .zip(1..)
        .filter(|line| !line.0.is_empty())
        .map(|(fen, line)| format!("{line},{},", fen.trim_end_matches(" x")));
    assert_eq!(
        expected.text(0).lines().skip(1).zip(places).filter(|(row, place)| row.starts_with(place)).count(),
        20_000
    );
    for (backend, threads) in matelane::Backend::available().zip(2..) {
        assert!(scan(&format!("--backend {backend} --threads {threads}")) == expected);
    }
}

#[test]
fn rows_are_answered_as_they_come_and_a_closed_reader_ends_the_run() {
    let mut child =
        matelane("scan --fields status").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    writeln!(input, "{QUIET}").unwrap();
    assert!(output.lines().take(2).map(Result::unwrap).eq(["status", "normal"]));
    while writeln!(input, "{QUIET}").is_ok() {}
    assert!(child.wait().unwrap().success());
}

#[test]
fn moves_are_played_first() {
    let input = format!("id,fen,moves\n1,{QUIET},a1b1 a8b8 b1c1\n2,{QUIET},a1b1 a8c8\n3,{QUIET},a1b1\n");
    let rows = "1,1k6/8/8/8/8/8/8/1K6 w - - 2 2,\n2,,move 2 is illegal: a8c8\n3,,the row has 1 of the 2 moves to play\n";
    assert_eq!(
        run("scan --play moves:2 --fields id,played_fen,error", &input).text(1),
        "id,played_fen,error\n".to_owned() + rows
    );
    let listed = format!("{{\"fen\":\"{QUIET}\",\"pv\":[\"a1b1\", \"a8b8\", \"b1c1\"]}}");
    assert_eq!(
        run("scan --play pv:2 --fields played_fen", listed).text(0),
        "played_fen\n1k6/8/8/8/8/8/8/1K6 w - - 2 2\n"
    );
    let all = run("scan --play 3", &input);
    assert!(all.text(1).starts_with(&format!(
        "id,fen,moves,status,legal_moves,mate_in_1,played_fen\n1,{QUIET},a1b1 a8b8 b1c1,normal,5,,1k6/"
    )));
}

#[test]
fn lichess_puzzles_without_play_get_a_hint() {
    let input = format!("PuzzleId,FEN,Moves\na,{QUIET},a1b1\n");
    run("scan", &input).fails(0, "--play Moves:1");
    assert_eq!(run("scan --play Moves:1", &input).stderr, "");
}

#[test]
fn several_files_share_a_header_or_need_fields() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (format!("id,fen\n1,{QUIET}"), format!("A title\nid,fen\n2,{MATE}\n"));
    for (name, text) in [("a", &first[..]), ("b", &second), ("empty", ""), ("lines", QUIET)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let scan =
        |arguments: &str| from_pipe(matelane(&format!("scan {arguments}")).current_dir(folder.path()), "");
    assert_eq!(scan("--only normal empty a b").text(0), format!("id,fen\n1,{QUIET}\n2,{MATE}\n"));
    assert_eq!(
        scan("a empty b").text(0),
        format!("id,fen,status,legal_moves,mate_in_1\n1,{QUIET},normal,3,\n2,{MATE},normal,20,d1d8\n")
    );
    assert_eq!(scan("--fields file,line b lines").text(0), "file,line\nb,3\nlines,1\n");
    for (arguments, message) in [
        ("a lines", "lines: its layout or header differs from that of a"),
        ("a missing", "cannot read missing"),
    ] {
        scan(arguments).fails(2, message);
        assert_eq!(scan(arguments).text(2), "");
    }
}

#[test]
fn show_draws_a_position_or_says_why_not() {
    let shown = run(&format!("show {MATE}"), "");
    assert!(
        shown.text(0).starts_with("  8 . . . * . . k .\n")
            && shown.text(0).ends_with("legal moves: 20\nmate in 1: Rd8# (d1d8)\n")
    );
    assert!(
        run(&format!("show {STALEMATE}"), "").text(0).contains("  7 . . . . . Q . .\n  6 . . . . . . K .\n")
    );
    run("show 8/8 w", "").fails(1, "the board needs 8 ranks and has 2");
}
