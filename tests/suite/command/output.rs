//! What `matelane scan` prints for searches, as JSON Lines and as counts.

use super::run;
use super::scan::{MATE, QUIET};

pub const MATE_IN_TWO: &str = "k7/8/2K5/8/8/8/8/1R6 w";

#[test]
fn a_row_is_printed_the_same_alone_and_among_thousands() {
    let (mated, stalemated) = ("7k/6Q1/6K1/8/8/8/8/8 b", "7k/5Q2/6K1/8/8/8/8/8 b");
    for rows in [&[QUIET, mated, stalemated, "startpos"][..], &[QUIET, MATE, mated, "8/8 w"]] {
        for fields in [
            "status,legal_moves,mate_in_1",
            "mate_in_1,pieces,is_check",
            "status,is_check,is_quiet,legal_moves,error",
            "epd,is_check,is_quiet",
            "mate_in_1",
        ] {
            let (options, status) = (format!("scan --fields {fields}"), rows.contains(&"8/8 w").into());
            let few = run(&options, rows.join("\n"));
            let (header, lines) = few.text(status).split_once('\n').unwrap();
            let many = run(&options, (rows.join("\n") + "\n").repeat(2000));
            assert!(many.text(status) == format!("{header}\n{}", lines.repeat(2000)), "{fields}");
        }
    }
}

#[test]
fn json_lines_have_numbers_booleans_lists_and_nulls() {
    let fields = "status,legal_moves,is_quiet,mate_in,mate_moves_san,error";
    let ran =
        run(&format!("scan --format jsonl --mate 1 --fields {fields}"), format!("{MATE}\n{QUIET}\n8/8 w\n"));
    let rows = [
        r#"{"status":"normal","legal_moves":20,"is_quiet":false,"mate_in":1,"mate_moves_san":["Rd8#"],"error":null}"#,
        r#"{"status":"normal","legal_moves":3,"is_quiet":true,"mate_in":null,"mate_moves_san":[],"error":null}"#,
        r#"{"status":"invalid","legal_moves":null,"is_quiet":false,"mate_in":null,"mate_moves_san":null,"error":"the board needs 8 ranks and has 2"}"#,
    ];
    assert_eq!(Vec::from_iter(ran.text(1).lines()), rows);
}

#[test]
fn text_comes_through_json_lines_unaltered() {
    for text in ["=1+1", "-x", "a \"b\" \\n", "\u{1}\t\r\n\u{1b}[2J", "é♞\u{2028}😀", "007"] {
        let table = format!("fen,\"a \\\"\"\"\n{QUIET},\"{}\"\n", text.replace('"', "\"\""));
        let ran = super::from_pipe(super::matelane("scan --format jsonl --fields").arg("a \\\""), table);
        assert_eq!(ran.text(0).matches('\n').count(), 1);
        let row: serde_json::Value = serde_json::from_str(ran.text(0)).unwrap();
        assert_eq!(row, serde_json::json!({ "a \\\"": text }));
    }
}

#[test]
fn json_lines_are_utf_8_whatever_the_input() {
    let ran = run("scan --format jsonl --fields rest", [QUIET.as_bytes(), b" caf\xe9"].concat());
    assert_eq!(ran.text(0), "{\"rest\":\"caf\u{fffd}\"}\n");
}

#[test]
fn a_search_adds_its_fields_to_the_usual_ones() {
    assert_eq!(
        run("scan --mate 2", MATE_IN_TWO).text(0),
        format!("fen,status,legal_moves,mate_in_1,mate_in,mate_moves\n{MATE_IN_TWO},normal,21,,2,c6c7\n")
    );
    assert_eq!(
        run("scan --perft 3", "id,fen\n1,startpos\n").text(0),
        "id,fen,status,legal_moves,mate_in_1,perft\n1,startpos,normal,20,,8902\n"
    );
}

#[test]
fn a_search_goes_to_depth_20_and_no_further() {
    assert_eq!(run("scan --mate 20 --fields mate_in", MATE).text(0), "mate_in\n1\n");
    assert_eq!(run("scan --perft 20 --fields perft", "7k/5Q2/6K1/8/8/8/8/8 b").text(0), "perft\n0\n");
    assert_eq!(run("scan --perft 0 --fields perft", MATE).text(0), "perft\n1\n");
    for options in ["scan --mate 21", "scan --mate 0", "scan --perft 21", "show --mate 256 startpos"] {
        run(options, MATE).fails(2, "..=20");
    }
}

#[test]
fn a_field_of_a_search_is_refused_without_its_option() {
    for (options, help) in [
        ("--fields mate_line", "add --mate N"),
        ("--only forced-mate", "add --mate N"),
        ("--summary=forced-mate", "add --mate N"),
        ("--where perft>1", "add --perft N"),
    ] {
        let ran = run(&format!("scan {options}"), MATE);
        ran.fails(2, help);
        assert_eq!(ran.text(2), "");
    }
}

#[test]
fn a_summary_counts_the_kinds_named_in_their_order() {
    let input = format!("{QUIET}\n{MATE}\n{QUIET}\n{MATE_IN_TWO}\n");
    assert_eq!(
        run("scan --mate 2 --summary=forced-mate,duplicate,quiet,insufficient-material", &input).text(0),
        "kind,count\nforced-mate,2\nduplicate,1\nquiet,3\ninsufficient-material,2\n"
    );
    assert_eq!(run("scan --summary=quiet --where pieces>2", &input).text(0), "kind,count\nquiet,1\n");
}

#[test]
fn the_long_help_lists_every_field_and_kind_but_the_tensors_which_are_refused() {
    let (short, long) = (run("scan -h", ""), run("scan --help", ""));
    for field in matelane::fields::Field::all() {
        let entry = format!("\n  {} ", field.kind().map_or(field.name().to_owned(), |kind| kind.to_string()));
        let is_tensor = field.setting() == Some(matelane::fields::Setting::Encoding);
        assert!(
            long.text(0).contains(&entry) != is_tensor && !short.text(0).contains("\nFields:"),
            "{entry}"
        );
        if is_tensor {
            run(&format!("scan --fields {}", field.name()), "startpos\n").fails(2, "matelane.scan(");
        }
    }
}
