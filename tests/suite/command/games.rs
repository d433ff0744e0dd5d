//! PGN, and moves without positions.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::archives::gzip;
use super::layouts::filled;
use super::{matelane, run};

const MATE: &str = "1. f3 e5 2. g4 Qh4# 0-1\n";

#[test]
fn the_usual_tags_may_be_missing_but_not_one_that_is_asked_for() {
    let header = "game,White,Black,Result,ply,fen,status,legal_moves,mate_in_1\n";
    let row = "1,,,,4,rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3,checkmate,0,\n";
    assert_eq!(run("scan", gzip(MATE.as_bytes())).text(0), [header, row].concat());
    run("scan --fields Whyte", format!("[White \"w\"]\n{MATE}")).fails(2, "did you mean White?");
    assert_eq!(
        run("scan --fields ply,eco", format!("{MATE}[ECO \"A00\"]\n*")).text(0),
        "ply,eco\n4,\n0,A00\n"
    );
    run("scan --drop duplicate", MATE).fails(2, "add --each-ply");
}

#[test]
fn a_game_that_fails_a_test_of_its_tags_is_not_replayed() {
    let good = format!("[Site \"b\"]\n{MATE}");
    let games = format!("[Site \"a\"]\n1. Ke2 *\n\n[Site \"a\"]\n[Variant \"Atomic\"]\n*\n\n{good}");
    assert_eq!(run("scan --where Site=b", &games).text(0), good);
    let all = run("scan --summary", &games);
    all.fails(1, "line 1: move 1 is illegal: Ke2");
    all.fails(1, "line 4: the variant is neither standard chess nor Chess960: Atomic");
}

#[test]
fn a_game_ends_where_the_next_plainly_starts() {
    for (games, plies) in [
        ("1. e4 e5\n1. d4\n\n1.c4 c5 2. g3", "2 1 3"),
        ("1. e4 1-0 1. d4 d5 1/2-1/2 {agreed} * 1. c4", "1 2 1"),
        ("1. e4 1:0\nd4 d5", "1 2"),
        ("[A \"\"]\n1. e4\n1. ... e5 (\n1. d4) *[A \"\"]\n[B \"\"]\n[C \"\"]\n1. e4", "2 1"),
        ("[A \"\"]\n[B \"\"]\n[B \"\"]\n1. e4", "0 1"),
        ("[A \"\"]\n1. e4 {cut\n[A \"\"]\n1. e4 {whole} e5", "\"\" 2"),
        ("1. e4 {cut\n1. e4 e5 *\n1. e4 (d4\n1. d4", "\"\" 2 \"\" 1"),
        ("[A \"\"]\n1. e4 e5 1-0 2. Nf3 Nc6 *", "2 \"\""),
        ("[A \"\"]\n1. e4 *\n[A \"cut", "1 \"\""),
        ("Round one\n\n[A \"\"]\n1. e4 *\nRound two\n[A \"\"]\n*", "1 \"\" 0"),
        ("```pgn\n1. e4 e5 *\n```\n", "2"),
    ] {
        let printed = run("scan --fields ply", games).stdout;
        assert_eq!(
            Vec::from_iter(str::from_utf8(&printed).unwrap().lines().skip(1)).join(" "),
            plies,
            "{games}"
        );
    }
}

#[test]
fn positions_and_cells_that_look_like_games_are_no_pgn() {
    for rows in [
        "1. <Q>\n",
        "1. e4 endings\n<Q>\n",
        "[White to move]\n<Q>\n",
        "pgn,fen\n\"[A \"\"a\"\"]\n[B \"\"b\"\"]\n1. e4\",<Q>\n",
        "{\"pgn\":\"1. e4 {x} 1... e5\",\"fen\":\"<Q>\"}\n",
    ] {
        assert_eq!(run("scan --fields legal_moves", filled(rows)).text(0), "legal_moves\n3\n", "{rows}");
    }
}

#[test]
fn a_game_has_the_limit_of_a_row_and_an_open_comment_spares_what_is_past_it() {
    let long = format!("{MATE}[A \"\"]\n1. e4 {{{}}} *\n", "words\n".repeat(700_000));
    run("scan --summary", long).fails(1, "line 2: the row is longer than the limit of 4 MiB");
    let games =
        format!("[A \"\"]\n1. e4 {{cut\n{}", format!("[A \"{}\"]\n*\n", "a".repeat(1000)).repeat(4500));
    run("scan --summary", games).fails(1, "1 of 4501 rows is invalid");
}

#[test]
fn a_tag_that_would_fill_the_memory_by_its_repeats_stops_the_run() {
    let games = format!("[A \"a\"]\n*\n[A \"{}\"]\n{}", "a".repeat(100_000), "-- ".repeat(1000));
    let stopped = run("scan --each-ply --fields ply,A", &games);
    stopped.fails(1, "line 3: the row's cells, repeated for each ply, pass the limit of 64 MiB");
    assert_eq!(stopped.text(1), "ply,A\n0,a\n");
    assert_eq!(run("scan --each-ply --fields ply", &games).text(0).lines().count(), 1003);
}

#[test]
fn a_game_on_a_pipe_is_answered_at_its_result() {
    let mut child =
        matelane("scan --fields ply").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    write!(input, "[Event \"a\"]\n\n{MATE}").unwrap();
    assert!(lines.by_ref().take(2).map(Result::unwrap).eq(["ply", "4"]));
    writeln!(input, "\n[Event \"b\"]\n[Site \"b\"]\n\n1. e4 {{a\nb}} *").unwrap();
    assert_eq!(lines.next().unwrap().unwrap(), "1");
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn moves_with_no_positions_start_from_the_usual_one() {
    for (play, rows) in [
        ("moves", "Openings\nid;moves\n1;e4 e5\n2;\"1. d4 {a; b}\"\n"),
        ("moves", "moves\ne2e4 e7e5\nd2d4\n"),
        ("2", "1,e4 e5\n2,d4\n"),
        ("2", "id,line\n1,e4 e5\n2,d4\n"),
        ("moves", "{\"moves\":[\"e4\",\"e5\"]}\n{\"moves\":\"d4\"}\n"),
        ("moves", "[{\"moves\":\"e4 e5\"},\n{\"moves\":\"d4\"}]"),
    ] {
        let ran = run(&format!("scan --play {play} --fields ply"), rows);
        assert_eq!(ran.text(0), "ply\n2\n1\n", "{rows}");
        assert!(ran.stderr.contains("each row starts from the usual one"));
    }
    run("scan --play mvoes", "id,moves\n1,e4\n").fails(2, "did you mean moves");
    run("scan --column none", filled("id,fen\n1,<Q>\n")).fails(2, "add --play COLUMN");
}

#[test]
fn a_cell_is_never_stepped_over_as_a_whole() {
    for (cell, answer) in [
        ("('f2f3', 'e7e5', 'g2g4')", "3,d8h4"),
        ("{f2f3,e7e5,g2g4}", "3,d8h4"),
        ("f2f3;e7e5;g2g4", "3,d8h4"),
        ("f3; e5; g4", "3,d8h4"),
        ("1. f3 ; e5", "1,"),
        ("{forfeit} 1-0", "0,"),
        ("1.", "0,"),
        ("()", "0,"),
        ("796 3364", ","),
        ("[{'san': 'e4'}, {'san': 'e5'}]", ","),
    ] {
        let ran =
            run("scan --column none --play moves --fields ply,mate_in_1", format!("moves\n\"{cell}\"\n"));
        assert_eq!(ran.text((answer == ",").into()), format!("ply,mate_in_1\n{answer}\n"), "{cell}");
    }
    assert_eq!(run("scan --fields ply", "[Event \"a\"]\n{e4 was offered} 1-0\n").text(0), "ply\n0\n");
}

#[test]
fn a_late_position_stops_the_run_unless_the_start_was_asked_for() {
    let rows = filled(&format!("from,moves\n{}<Q>,e4\n", ",e4\n".repeat(9)));
    let stopped = run("scan --play moves --fields ply", &rows);
    stopped.fails(2, "line 11: this row has a position");
    assert_eq!(stopped.text(2), format!("ply\n{}", "1\n".repeat(9)));
    let told = run("scan --column none --play moves --fields ply", rows.replace("from", "fen"));
    assert_eq!((told.text(0), told.stderr.as_str()), (&*format!("ply\n{}", "1\n".repeat(10)), ""));
}
