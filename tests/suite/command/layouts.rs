//! Files as people have them: tables, JSON Lines, archives, encodings.

use std::io::Write;

use super::run;
use super::scan::{MATE, QUIET};

/// `text`, with `<M>` and `<Q>` standing for the two positions.
fn filled(text: &str) -> String {
    text.replace("<M>", MATE).replace("<Q>", QUIET)
}

#[track_caller]
fn assert_scan(arguments: &str, input: &str, status: i32, output: &str) {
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
        "// a note\n{\"a\":{\"b\":\"<M>\"},\"pv\":[\"<Q>\"]}\r\n{\"a\":{\"b\":\"<Q>\"}}\r\n",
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
    let output = "id,fen,n,status,legal_moves,mate_in_1\n1,<Q>,\"'=a,b\",invalid,,\n2,<Q>,,invalid,,\n3,<M>,x,normal,20,d1d8\n4,<Q>,\"open\n5,<Q>,y\n\",invalid,,\n";
    assert_scan("", "id,fen,n\n1,<Q>,=a,b\n2,<Q>\n3,<M>,x\n4,<Q>,\"open\n5,<Q>,y\n", 1, output);
}

#[test]
fn a_first_row_without_a_position_is_not_taken_for_a_title() {
    assert_scan(
        "--fields line,status",
        "id,fen\n1,\n2,n/a\n3,<Q>\n",
        1,
        "line,status\n2,invalid\n3,invalid\n4,normal\n",
    );
    assert_scan("--fields line,status", "1,,a\n2,<Q>,b\n", 1, "line,status\n1,invalid\n2,normal\n");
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
        r#"{"matelane_row":"{\"fen\":\u0009\"cut","matelane_status":"invalid","legal_moves":null,"mate_in_1":""}"#,
    ];
    assert_scan("", input, 1, &(rows.join("\n") + "\n"));
}

#[test]
fn a_key_that_only_a_late_row_has_is_not_repeated() {
    let ran = run("scan", filled(&("{\"fen\":\"<Q>\"}\n".repeat(50) + "{\"fen\":\"<Q>\",\"status\":1}\n")));
    assert!(
        ran.text(0)
            .ends_with("\"status\":1,\"matelane_status\":\"normal\",\"legal_moves\":3,\"mate_in_1\":\"\"}\n")
    );
}

#[test]
fn columns_are_named_by_name_number_or_dotted_key() {
    assert_scan("--fields ID,3,rest", "id,fen,n\n\"a,b\",<Q>,-1\n", 0, "ID,3,rest\n\"a,b\",-1,-1\n");
    let input = "{\"p\":{\"id\":\"a\\nb\",\"f\":\"<Q>\",\"m\":[\"a1b1\",\"a8b8\"]},\"n\":2}\n";
    assert_scan("--fields p.id,p.m.1,2", input, 0, "p.id,p.m.1,2\n\"a\nb\",a8b8,2\n");
    assert_scan("--fields id,fen", "\"n\", \"id\", \"fen\"\n1, a, \"<Q>\"\n", 0, "id,fen\na,<Q>\n");
    assert_scan("--fields id", "n,id,fen\n1, a ,<Q>\n", 0, "id\n a \n");
    run("scan --fields nope", filled("id,fen\n1,<Q>\n"))
        .fails(2, "there is no column \"nope\"\n  help: the columns are id, fen; the fields are status");
    run("scan --play 9", filled("1,<Q>\n")).fails(2, "from 1 to 2");
}

#[test]
fn several_columns_of_positions_need_a_choice() {
    for input in ["before,after\n<Q>,<M>\n", "{\"before\":\"<Q>\",\"after\":\"<M>\"}\n"] {
        run("scan", filled(input)).fails(2, "several columns hold positions: before, after");
        assert_scan("--column after --fields fen", input, 0, "fen\n<M>\n");
        assert_scan("--column 1 --fields fen", input, 0, "fen\n<Q>\n");
    }
}

#[test]
fn threads_do_not_split_a_quoted_cell() {
    let notes = ["\"a\n1,<M>,b\n\"", "\"\"", "5\" tall", "\"\"\"\n\"\"\"", "\",\n,\"", "plain", "\"\n\n\""];
    let mut random = fastrand::Rng::with_seed(1);
    let rows: String =
        (0..40_000).map(|id| format!("{id},<Q>,{}\n", random.choice(notes).unwrap())).collect();
    let ids: String = (0..40_000).map(|id| format!("{id},3\n")).collect();
    assert_scan(
        "--threads 3 --fields id,legal_moves",
        &("id,fen,note\n".to_owned() + &rows),
        0,
        &("id,legal_moves\n".to_owned() + &ids),
    );
}

fn zstd(text: &[u8]) -> Vec<u8> {
    zstd::encode_all(text, 1).unwrap()
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn archives_are_unpacked_frame_after_frame_and_must_be_whole() {
    let text = filled(&(0..20_000).map(|id| format!("{id},<M>\n")).collect::<String>()).into_bytes();
    let expected = run("scan", &text);
    for pack in [zstd, gzip] {
        let archive = [pack(&text[..100_001]), pack(&text[100_001..])].concat();
        assert!(run("scan", &archive) == expected);
        run("scan --summary", &archive[..archive.len() - 2]).text(1);
        super::from_file(&mut super::matelane("scan"), &archive[..archive.len() / 2])
            .fails(1, "the archive is truncated");
    }
    assert!(run("scan", [&b"\x50\x2a\x4d\x18\x01\0\0\0x"[..], &zstd(&text)].concat()) == expected);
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
fn a_layout_that_we_do_not_read_gets_one_message() {
    for (input, message) in [
        ("[Event \"?\"]\n[FEN \"<Q>\"]\n\n1. Kb1 *\n", "this is PGN"),
        ("PAR1\x15\x04<Q>", "this is Parquet"),
        ("[{\"fen\":\"<Q>\"}]", "a JSON document"),
        ("[\n{\"fen\":\"<Q>\"},\n{\"fen\":\"<Q>\"}\n]\n", "a JSON document"),
        ("{\n  \"fen\": \"<Q>\"\n}\n", "a JSON document"),
        ("{\"fens\":[\"<Q>\",\"<M>\"]}\n", "a JSON document"),
        ("1 | <Q>\n2 | <Q>\n", "line 1: the position neither starts its line nor has a cell"),
        ("id,fen\n", "it holds no positions"),
    ] {
        let ran = run("scan", filled(input));
        ran.fails(1, message);
        assert_eq!((ran.text(1), ran.stderr.lines().count()), ("", 2));
    }
}

#[test]
fn a_row_may_be_4_mib_long_and_no_longer() {
    let row = |length: usize| format!("{QUIET} ;{}", "x".repeat(length - QUIET.len() - 2));
    assert_scan("--fields line", &format!("<Q>\n{}\r\n<Q>", row(4 << 20)), 0, "line\n1\n2\n3\n");
    for (input, line) in [(format!("{QUIET}\n{}\n", row((4 << 20) + 1)), 2), (row(9 << 20), 1)] {
        run("scan", input).fails(1, &format!("line {line}: the row is longer than the limit of 4 MiB"));
    }
}
