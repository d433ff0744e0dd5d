//! An input's columns: by name, late, and beside our fields.

use super::layouts::{assert_scan, filled};
use super::run;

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
    run("scan --fields nope", filled("id,fen\n1,<Q>\n")).fails(
        2,
        "there is no column \"nope\"\n  help: the columns are id, fen; scan --help lists the fields",
    );
    for wants_a_column in ["--play move", "--move move", "--column move"] {
        run(&format!("scan {wants_a_column}"), filled("id,fen\n1,<Q>\n"))
            .fails(2, "help: the columns are id, fen");
    }
    run("scan --fields moves", filled("move,fen\n1,<Q>\n")).fails(2, "did you mean move or move_");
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
fn positions_outrank_text_that_contains_one_and_a_usual_name_counts_as_positions() {
    assert_scan("--fields fen", "prompt,state\n\"Is <M> won?\",<Q>\n", 0, "fen\n<Q>\n");
    assert_scan("--fields fen", "id,prompt\n1,\"Is <M> won, or not?\"\n", 0, "fen\n<M>\n");
    assert_scan("--fields status", "EPD,prompt\n,Is <M> won?\n", 1, "status\ninvalid\n");
    run("scan", filled("{\"FEN\":null,\"start\":\"<Q>\"}\n")).fails(2, "hold positions: FEN, start");
}

#[test]
fn a_key_or_an_operation_may_first_occur_anywhere() {
    for (early, late) in [("{\"fen\":\"<Q>\"}\n", "{\"fen\":\"<M>\",\"DM\":1}\n"), ("<Q>\n", "<M> DM 1;\n")] {
        for (rows, note) in [(3999, ""), (4000, "note: stdin: the first 4000 rows have no \"dm\"\n")] {
            let input = filled(&(early.repeat(rows) + late));
            let ran = run("scan --fields dm,legal_moves", &input);
            assert_eq!(ran.text(0), format!("dm,legal_moves\n{}1,20\n", ",3\n".repeat(rows)));
            assert_eq!(ran.stderr, note);
            run("scan --fields md", &input).fails(2, "there is no column \"md\"");
        }
    }
    let input =
        "{\"p\":{\"fen\":\"<Q>\"}}\n".repeat(9) + "{\"p\":{\"fen\":\"<Q>\",\"x\":[5]},\"a.b\":6,\"c\":null}";
    assert_scan("--fields p.x.0,a.b,c", &input, 0, &format!("p.x.0,a.b,c\n{}5,6,\n", ",,\n".repeat(9)));
}

#[test]
fn epd_operations_are_columns() {
    let input = "<M> bm Rd8#; id \"a; b\"; c0 =1+1\n1. <Q> ;D1 3 ;D4 54\n";
    assert_scan("--fields id,bm,D4,c0", input, 0, "id,bm,D4,c0\na; b,Rd8#,,'=1+1\n,,54,\n");
    assert_scan("--play pv --fields status", "<M> pv d1d8;\n<Q>\n", 1, "status\ncheckmate\ninvalid\n");
}

#[test]
fn an_input_column_keeps_a_name_that_a_field_has_too() {
    for input in ["fen,status\n<Q> x,old\n", "{\"fen\":\"<Q> x\",\"status\":\"old\"}\n", "<Q> status old;\n"]
    {
        let ran = run("scan --fields status,matelane_status,fen,status", filled(input));
        assert_eq!(ran.text(0), filled("status,matelane_status,fen,status\nold,normal,<Q>,old\n"));
        assert_eq!(ran.stderr.matches("the field is matelane_status\n").count(), 1);
    }
    let ran = run("scan --fields status,fen", filled("FEN,Status\n<Q>,old\n"));
    assert_eq!(ran.text(0), filled("status,fen\nnormal,<Q>\n"));
    assert_eq!(ran.stderr, "note: stdin: status means the field here; the input's column is Status\n");
    assert_scan("", "<Q> status old;\n", 0, "fen,status,legal_moves,mate_in_1\n<Q>,normal,3,\n");
}

#[test]
fn numbers_get_no_apostrophe() {
    for (rest, printed) in [
        ("-0,5", "\"-0,5\""),
        ("-35 0.5", "-35 0.5"),
        ("-", "-"),
        ("+1e-3", "+1e-3"),
        ("-1+A1", "'-1+A1"),
        ("+", "'+"),
    ] {
        assert_scan("--fields rest", &format!("<Q> {rest}\n"), 0, &format!("rest\n{printed}\n"));
    }
}
