//! Positions as people write them, and castling rights that may be Chess960's.

use super::run;
use super::scan::{MATE, QUIET};

fn read(fields: &str, line: &str, status: i32) -> String {
    run(&format!("scan --fields {fields}"), line).text(status).lines().nth(1).unwrap().to_owned()
}

#[test]
fn a_position_is_found_wherever_it_stands() {
    for line in [
        format!("position fen {MATE}"),
        format!("12. FEN: `{MATE}`"),
        format!("Look at {MATE}. White wins."),
        format!("https://example.org/analysis/{}?side=white", MATE.replace(' ', "_")),
        format!("https://example.org/?fen={}&x=1", MATE.replace(' ', "%20")),
        MATE.replace(" w - -", "/ w – —"),
    ] {
        assert_eq!(read("fen", &line, 0), MATE, "{line}");
    }
}

#[test]
fn moves_and_operations_after_a_position_count() {
    assert_eq!(read("fen", &format!("{QUIET} moves a1b1 Kb8"), 0), "1k6/8/8/8/8/8/8/1K6 w - - 2 2");
    assert_eq!(read("rest", &format!("{QUIET} moves are 3"), 0), "moves are 3");
    assert_eq!(read("mate_in_1", "position startpos moves f2f3 e7e5 g2g4", 0), "d8h4");
    assert_eq!(read("mate_in_1", "  `startpos moves f2f3 e7e5 g2g4`", 0), "d8h4");
    assert_eq!(
        read("played_fen", "k7/8/8/8/8/8/8/K7 w - - hmvc 3; fmvn 20;", 0),
        "k7/8/8/8/8/8/8/K7 w - - 3 20"
    );
}

#[test]
fn nothing_is_mended_or_guessed() {
    for (line, error) in [
        (format!("see 8/{MATE}"), "has 9"),
        (format!("{MATE} +0+1"), "three-check"),
        ("startpos moves e2e9".to_owned(), "move 1 cannot be read"),
        (format!("{MATE} moves Td8 Kh8"), "move 1 cannot be read"),
        ("8/P6k/8/8/8/8/8/K7 w moves a7a8".to_owned(), "ambiguous"),
    ] {
        assert!(read("error", &line, 1).contains(error), "{line}");
    }
}

#[test]
fn a_row_with_no_one_position_is_shown_whole() {
    let two = format!("either {MATE} or {QUIET}");
    assert_eq!(read("fen,rest,error", &two, 1), format!("{two},,the text holds two different positions"));
    let pocket = MATE.replace(" w", "[Qq] w");
    assert!(
        read("fen,rest,error", &pocket, 1).starts_with(&format!("{pocket},,\"the position is crazyhouse"))
    );
}

/// The rook on b1 backs `Q` only in Chess960, where a knight is in the way for now.
const DOUBTFUL: &str = "4k3/8/8/8/8/8/8/1RN1K3 w Q - 0 1";

#[test]
fn a_doubtful_right_stays_until_its_rook_moves() {
    assert_eq!(read("played_fen", DOUBTFUL, 0), DOUBTFUL);
    assert_eq!(read("epd", &format!("{DOUBTFUL} moves Nb3"), 0), "4k3/8/8/8/8/1N6/8/1R2K3 b Q -");
    assert_eq!(read("epd", &format!("{DOUBTFUL} moves Rb2"), 0), "4k3/8/8/8/8/8/1R6/2N1K3 b - -");
}

#[test]
fn a_doubtful_right_stops_only_what_it_could_change() {
    for options in ["--perft 2", "--mate 2", "--fields flaws", "--only impossible"] {
        let scan = |rules| run(&format!("scan {options} --rules {rules}"), format!("{QUIET}\n{DOUBTFUL}\n"));
        scan("auto").fails(2, "line 2: a castling right here holds in Chess960 but not in standard chess");
        assert_eq!([scan("standard").status, scan("chess960").status], [Some(0); 2]);
    }
    for options in ["--perft 1", "--mate 1", "--fields legal_san,is_quiet,is_duplicate"] {
        assert_eq!(run(&format!("scan {options}"), DOUBTFUL).text(0).lines().count(), 2);
    }
}

#[test]
fn an_epd_has_kqkq_where_the_fen_has_file_letters() {
    let fen = DOUBTFUL.replace(" Q ", " B ");
    assert_eq!(read("played_fen,epd", &fen, 0), format!("{fen},{}", DOUBTFUL.trim_end_matches(" 0 1")));
}
