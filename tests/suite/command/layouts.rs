//! Files as people have them: tables, JSON Lines, archives, encodings.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::archives::gzip;
use super::scan::{MATE, QUIET};
use super::{matelane, run};

/// `text`, with `<M>` and `<Q>` standing for the two positions.
pub fn filled(text: &str) -> String {
    text.replace("<M>", MATE).replace("<Q>", QUIET)
}

#[track_caller]
pub fn assert_scan(arguments: &str, input: &str, status: i32, output: &str) {
    assert_eq!(run(&format!("scan {arguments}"), filled(input)).text(status), filled(output), "{input:?}");
}

#[test]
fn every_layout_is_found_with_no_option() {
    for input in [
        "<M>\n<Q>",
        "\t<M>\r\t<Q>\r",
        "My openings, 2024\n\n<M> ;D1 20\n<Q> ;D1 3\n\x1a",
        "# was <Q>\n<M> c9 \"1-0, at once\";\0\n  \n<Q>\0\n",
        "FEN; perft\n<M> ;D1 20 ;D2 160\n<Q> ;D1 3 ;D2 9\n",
        "<M>\t\n<Q>\n",
        "<M>,1\n<Q>,2\n",
        "<M>\t1\n<Q>\t2\n",
        "\"<M>\"\n\"<Q>\"\n",
        "FEN\n<M>\n<Q>\n",
        "1 | <M>\n2 | <Q>\n",
        "Given <M>, who wins?\nAnd in <Q>, who does?\n",
        "0,1\n7,<M>\n8,<Q>\n",
        "startpos,fen\nno,<M>\nno,<Q>\n",
        "id,startpos\n1,<M>\n2,<Q>\n",
        "sep=|\n1|<M>\n2|<Q>\n",
        "```fen\n<M>\n\u{feff}<Q>\n```\n",
        "#a1,<M>\n#b2,<Q>\n",
        "a;b\n<M>;1\n<Q>;2\n",
        "sep=;\nid;where\n1;<M>\n2;<Q>\n;\n",
        "Export,,\n,,\n,id,state\n0,a,<M>\n1,b,<Q>\n",
        "#,fen\n#1,<M>\n# a \"comment\n2,<Q>\n",
        "id,fen\n#1,<M>\n#2,<Q>\n",
        "\tfen\n\t<M>\n\t<Q>\n",
        "\"id\" , \"fen\"\n1, <M> \n2, <Q> \n",
        "\"fen\"\t\"n\"\n\"1\"\t\"<M>\"\t1\n\"2\"\t\"<Q>\"\t2\n",
        "note,fen\n\"two\nlines, \"\"quoted\"\"\",<M>\n5\" tall,<Q>\n",
        "note,fen\n5\" tall,<M>\n6\" tall,<Q>\n",
        "url,board,fen\nhttps://example.org/k7/8/8/8/8/8/8/K7,k7/8/8/8/8/8/8/K7,<M>\n,,<Q>\n",
        "{\"fen\":\"<M>\",\"eval\":NaN}\n\n{\"x\":[{}],\"fen\":\"<Q>\"}",
        "# a note\n{\"a\":{\"b\":\"<M>\"},\"pv\":[\"<Q>\"]}\r\n{\"a\":{\"b\":\"<Q>\"}}\r\n",
    ] {
        assert_scan("--fields fen,legal_moves", input, 0, "fen,legal_moves\n<M>,20\n<Q>,3\n");
        assert_scan("--drop check", input, 0, input);
    }
}

#[test]
fn json_may_escape_its_slashes_and_its_keys() {
    let input = format!("{{\"fen\":\"{}\"}}", QUIET.replace('/', "\\/"));
    assert_scan("--fields fen", &input, 0, "fen\n<Q>\n");
    assert_scan("--fields é", "{\"\\u00e9\":1,\"f\":\"<Q>\"}\n{\"é\":2,\"\\u0066\":\"<Q>\"}", 0, "é\n1\n2\n");
}

#[test]
fn a_table_comes_back_with_its_answers_added() {
    assert_scan(
        "",
        "Title\r\nid;fen\r\n\"a;b\";<M>\r\n",
        0,
        "Title\r\nid;fen;status;legal_moves;mate_in_1\r\n\"a;b\";<M>;normal;20;d1d8\r\n",
    );
    assert_scan("", "1\t<Q>", 0, "1\t<Q>\tnormal\t3\t\n");
    assert_scan(
        "",
        "fen,Status,matelane_status\n<Q>,a,b\n",
        0,
        "fen,Status,matelane_status,matelane_matelane_status,legal_moves,mate_in_1\n<Q>,a,b,normal,3,\n",
    );
}

#[test]
fn a_ragged_row_is_invalid_and_keeps_the_columns_in_line() {
    let output = "id,fen,n,status,legal_moves,mate_in_1\n1,<Q>,\"'=a,b\",invalid,,\n2,<Q>,,invalid,,\n3,<M>,x,normal,20,d1d8\n4,<Q>,\"open,normal,3,\n5,<Q>,y,normal,3,\n";
    assert_scan("", "id,fen,n\n1,<Q>,=a,b\n2,<Q>\n3,<M>,x\n4,<Q>,\"open\n5,<Q>,y\n", 1, output);
}

#[test]
fn a_spreadsheets_error_in_place_of_a_position_is_an_invalid_row() {
    let input = "fen,n\n#N/A,1\n<Q>,2\n#VALUE!,3\n#TODO,4\n";
    assert_scan("--fields n,status", input, 1, "n,status\n1,invalid\n2,normal\n3,invalid\n");
}

#[test]
fn a_first_row_without_a_position_is_not_taken_for_a_title() {
    assert_scan(
        "--fields line,status",
        "id,fen\n1,\n2,n/a\n3,<Q>\n",
        1,
        "line,status\n2,invalid\n3,invalid\n4,normal\n",
    );
    for input in ["1,,a\n2,<Q>,b\n", "None,0.5\n<Q>,1\n"] {
        assert_scan("--fields line,status", input, 1, "line,status\n1,invalid\n2,normal\n");
    }
    assert_scan(
        "--fields line,status",
        "{\"fen\":null}\n{\"fen\":\"<Q>\"}\n",
        1,
        "line,status\n1,invalid\n2,normal\n",
    );
    assert_scan(
        "--fields line,status",
        "k7/8/8/8/8/8/Kx w\n1. <Q>\n<Q>\n",
        1,
        "line,status\n1,invalid\n2,normal\n3,normal\n",
    );
}

#[test]
fn json_lines_come_back_with_their_answers_added() {
    let input = "{\"fen\":\"<M>\" }\n{\"fen\":\"<Q>\",\"status\":1}\n{}\n{\"fen\":\t\"cut\n";
    let rows = [
        r#"{"fen":"<M>","matelane_status":"normal","legal_moves":20,"mate_in_1":"d1d8"}"#,
        r#"{"fen":"<Q>","status":1,"matelane_status":"normal","legal_moves":3,"mate_in_1":""}"#,
        r#"{"matelane_status":"invalid","legal_moves":null,"mate_in_1":""}"#,
        r#"{"matelane_row":"{\"fen\":\t\"cut","matelane_status":"invalid","legal_moves":null,"mate_in_1":""}"#,
    ];
    assert_scan("", input, 1, &(rows.join("\n") + "\n"));
}

#[test]
fn threads_do_not_split_a_quoted_cell() {
    let notes = ["\"a\n1,<M>,b\n\"", "\"\"", "5\" tall", "\"\"\"\n\"\"\"", "\",\n,\"", "plain", "\"\n\n\""];
    let mut random = fastrand::Rng::with_seed(1);
    let rows: String =
        (0..40_000).map(|id| format!("{id},<Q>,{}\n", random.choice(notes).unwrap())).collect();
    let ids: String = (0..40_000).map(|id| format!("{id},3\n")).collect();
    assert_scan(
        "--quotes csv --threads 3 --fields id,legal_moves",
        &("id,fen,note\n".to_owned() + &rows),
        0,
        &("id,legal_moves\n".to_owned() + &ids),
    );
}

#[test]
fn encodings_change_no_answer() {
    let text = filled("\u{feff}fen,name\r\n<Q>,Réti\r\n");
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run("scan --only normal", gzip(&utf16)).text(0), &text[3..]);
    assert_eq!(run("scan --only normal", &text).text(0), text);
    assert_eq!(run("scan --fields name", &text).text(0), "name\nRéti\n");
    for latin in [
        [b"R\xe9ti,", QUIET.as_bytes()].concat(),
        [b"{\"a\":\"R\xe9ti\",\"b\":\"", QUIET.as_bytes(), b"\"}"].concat(),
    ] {
        assert_eq!(run("scan --fields legal_moves", &latin).text(0), "legal_moves\n3\n");
        assert_eq!(run("scan --only normal", &latin).stdout, latin);
    }
}

#[test]
fn empty_input_succeeds() {
    assert_scan("", "", 0, "fen,status,legal_moves,mate_in_1\n");
    assert_scan("--only check", "# <Q>\n\n", 0, "# <Q>\n\n");
}

#[test]
fn a_row_may_be_4_mib_long_and_no_longer() {
    let row = |length: usize| format!("{QUIET} ;{}", "x".repeat(length - QUIET.len() - 2));
    assert_scan("--fields line", &format!("<Q>\n{}\r\n<Q>", row(4 << 20)), 0, "line\n1\n2\n3\n");
    for (input, line) in [(format!("{QUIET}\n{}\n", row((4 << 20) + 1)), 2), (row(9 << 20), 1)] {
        run("scan", input).fails(1, &format!("line {line}: the row is longer than the limit of 4 MiB"));
    }
}

#[test]
fn a_quote_that_is_not_closed_within_the_row_limit_is_a_character() {
    let input = format!("fen,note\n<Q>,\"a\n{}<Q>,b\"\n", "<M>,\n".repeat(120_000));
    let counts = run("scan --summary --quotes csv", filled(&input));
    assert!(counts.text(0).contains("normal,120002\n"));
}

#[test]
fn a_title_is_named_and_a_repeated_header_gets_no_answers() {
    let ran = run("scan", filled("# by me\nMy \x1b book\n,\n2024\nid,fen\n1,<Q>\nid,fen\n2,<Q>\n"));
    assert!(ran.text(0).ends_with(&filled("mate_in_1\n1,<Q>,normal,3,\n2,<Q>,normal,3,\n")));
    assert_eq!(
        ran.stderr,
        "note: stdin: lines 2 to 4 were taken for a title, not for rows: My \\u{1b} book\n"
    );
}

#[test]
fn a_header_alone_is_an_empty_table() {
    assert_scan("", "id;Fen", 0, "id;Fen;status;legal_moves;mate_in_1\n");
    assert_scan("--column state --fields id", "id,state\n", 0, "id\n");
    assert_scan("--fields status", "id,fen\n1,None\n", 1, "status\ninvalid\n");
}

#[test]
fn a_json_array_comes_back_as_json_lines_and_must_be_closed() {
    let input = "[\n {\n  \"fen\": \"<Q>\"\n },\n 7, {\"fen\":\"<M>\"}\n]\n";
    let rows = [
        r#"{"fen": "<Q>","status":"normal","legal_moves":3,"mate_in_1":""}"#,
        r#"{"matelane_row":"7","status":"invalid","legal_moves":null,"mate_in_1":""}"#,
        r#"{"fen":"<M>","status":"normal","legal_moves":20,"mate_in_1":"d1d8"}"#,
    ];
    assert_scan("", input, 1, &(rows.join("\n") + "\n"));
    assert_scan("", "[ ]", 0, "");
    assert_scan("--fields line", "```json\n[{\"fen\":\"<Q>\"}]\n```\n", 0, "line\n2\n");
    run("scan", filled("[{\"fen\":\"<Q>\"},\n")).fails(1, "the JSON array is never closed");
}

#[test]
fn an_object_of_columns_is_not_taken_for_one_row() {
    run("scan", filled(r#"{"fen":{"0":"<Q>","1":"<M>"},"n":{"0":1,"1":2}}"#)).fails(1, "orient=\"records\"");
}

#[test]
fn an_error_names_the_json_limit_that_a_row_passes() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    for (within, past, message) in [
        (nested(200), nested(202), "deeper than the limit of 200"),
        ("1".repeat(4300), "1".repeat(4301), "limit of 4300 digits"),
    ] {
        let ran = run(
            "scan --fields status",
            filled(&[within, past].map(|x| format!("{{\"fen\":\"<Q>\",\"x\":{x}}}\n")).concat()),
        );
        assert_eq!(ran.text(1), "status\nnormal\ninvalid\n");
        ran.fails(1, message);
    }
}

#[test]
fn with_its_column_named_each_row_on_a_pipe_is_answered_at_once() {
    for (top, row) in [("id,fen\n", "1,\"<Q>\"\n"), ("", "{\"fen\":\"<Q>\"}\n")] {
        let mut command = matelane("scan --column fen --fields status");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines().skip(1);
        input.write_all(top.as_bytes()).unwrap();
        for _ in 0..3 {
            input.write_all(filled(row).as_bytes()).unwrap();
            assert_eq!(output.next().unwrap().unwrap(), "normal");
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn short_rows_in_a_wide_table_take_little_memory() {
    let cells = ",c".repeat(99_999);
    let input = filled(&format!("fen{cells}\n<Q>{cells}\n{}", "x\n".repeat(10_000)));
    let mut command = matelane("scan --threads 2");
    command.stdin(super::file_with(input)).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    // The rest of the output does not fit in the pipe, which keeps the process there to be measured.
    let mut output = child.stdout.take().unwrap();
    let taken = std::io::copy(&mut std::io::Read::take(&mut output, 200 << 20), &mut std::io::sink());
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    drop(output);
    child.wait().unwrap();
    assert_eq!(taken.unwrap(), 200 << 20);
    assert!(peak.parse::<u32>().unwrap() < 128_000, "{peak} kB");
}

#[test]
fn a_table_may_have_100_000_columns_and_no_more() {
    let table = |width: usize| format!("fen{0}\n<Q>{0}\nx\n", ",c".repeat(width - 1));
    assert_scan("--fields line,100000", &table(100_000), 1, "line,100000\n2,c\n3,\n");
    run("scan", filled(&table(100_001))).fails(1, "line 1: the row has more cells than the limit");
}
