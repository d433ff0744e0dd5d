//! The named mates, on positions composed for each.

use crate::fields::{answers, query};

/// A name, a board on which Black is mated so, and one on which Black is mated almost so.
const MATES: [(&str, &str, &str); 19] = [
    ("anastasia", "8/4N1rk/8/7R/8/8/8/2K5", "8/5Bpk/8/8/8/7R/8/K7"),
    ("arabian", "7k/7R/5N2/8/8/8/8/K7", "6rk/7R/8/6N1/8/8/8/K7"),
    ("back-rank", "3R2k1/5ppp/8/8/8/8/8/K7", "3R2k1/5ppp/8/8/2B5/8/8/K7"),
    ("balestra", "4k3/8/2B2Q2/8/8/8/8/K7", "4kr2/5p2/2B5/6Q1/8/8/8/K7"),
    ("blind-swine", "5rk1/6RR/8/8/8/8/8/K7", "5rk1/6R1/7Q/8/8/8/8/K7"),
    ("boden", "2kr4/3p4/B7/8/5B2/8/8/K7", "2kr4/3p4/B7/8/5Q2/8/8/K7"),
    ("corner", "7k/5N1b/8/8/8/8/8/K5R1", "6rk/5N1p/7B/8/8/8/8/K7"),
    ("double-bishop", "7k/7p/8/3BB3/8/8/8/K7", "7k/7p/8/3QB3/8/8/8/K7"),
    ("dovetail", "8/8/3r4/2rk4/4Q3/5K2/8/8", "8/8/3r3R/2rk4/4Q3/5K2/8/8"),
    ("epaulette", "3rkr2/8/4Q3/8/8/8/8/K7", "3rk3/8/4Q2B/8/8/8/8/K7"),
    ("hook", "4R3/4kp2/5N2/4P3/8/8/8/K7", "4R3/4kp2/5N2/4B3/8/8/8/K7"),
    ("kill-box", "3Rk3/8/5Q2/8/8/8/8/K7", "3Rk3/5p2/8/6Q1/8/8/8/K7"),
    ("morphy", "7k/7b/5B2/8/8/8/8/K5R1", "7k/7b/5B2/8/8/8/8/K5Q1"),
    ("opera", "3Rk3/5r2/8/6B1/8/8/8/K7", "3Rk3/5r2/2N5/8/8/8/8/K7"),
    ("pillsbury", "5rk1/5n1n/5BR1/8/8/8/8/K7", "5rkr/5p1p/5B2/8/8/8/8/K5R1"),
    ("smothered", "6rk/5Nbb/8/8/8/8/8/2K5", "6rk/5N1p/7B/8/8/8/8/K7"),
    ("swallowstail", "3r1r2/4k3/4Q3/4K3/8/8/8/8", "3r4/4k3/4Q2B/4K3/8/8/8/8"),
    ("triangle", "4k3/3R1Q2/8/8/8/8/8/K7", "3rk3/R4Q2/8/8/8/8/8/K7"),
    ("vukovic", "4k3/4R3/4NK2/8/8/8/8/8", "3rkr2/4R3/5P2/8/8/8/8/K7"),
];

/// The `board` under one of its eight symmetries, of which the first two keep each rank, and its
/// twin with the colours exchanged.
fn seen(board: &str, symmetry: usize) -> [String; 2] {
    let widened =
        |letter: char| letter.to_digit(9).map_or(letter.to_string(), |run| "1".repeat(run as usize));
    let ranks: Vec<String> = board.split('/').map(|rank| rank.chars().map(widened).collect()).collect();
    let letter = |row: usize, column: usize| {
        let (row, column) = if symmetry < 4 { (row, column) } else { (column, row) };
        char::from(ranks[row ^ (7 * (symmetry >> 1 & 1))].as_bytes()[column ^ (7 * (symmetry & 1))])
    };
    let rows: Vec<String> = (0..8).map(|row| (0..8).map(|column| letter(row, column)).collect()).collect();
    let exchanged =
        |letter: char| if letter.is_alphabetic() { char::from(letter as u8 ^ 32) } else { letter };
    let twin: Vec<String> = rows.iter().rev().map(|row| row.chars().map(exchanged).collect()).collect();
    [rows.join("/") + " b", twin.join("/") + " w"]
}

#[track_caller]
fn assert_named(name: &str, board: &str, symmetries: std::ops::Range<usize>, is_named: bool) {
    let fens: Vec<_> = symmetries.flat_map(|symmetry| seen(board, symmetry)).collect();
    for (fen, answer) in fens.iter().zip(answers(&query("status,pattern"), &fens.iter().collect())) {
        let (status, names) = answer.split_once(',').unwrap();
        assert_eq!(
            (status, names.split(' ').any(|each| each == name)),
            ("checkmate", is_named),
            "{name}: {fen}"
        );
    }
}

/// Pawns cannot be turned, and some names depend on where the king's home is.
fn symmetries(name: &str, board: &str) -> std::ops::Range<usize> {
    match name {
        _ if board.contains(['p', 'P']) => 0..2,
        "anastasia" => 0..4,
        _ => 0..8,
    }
}

#[test]
fn each_mate_has_its_name_in_every_reflection_and_for_both_colours() {
    for (name, board, _) in MATES {
        assert_named(name, board, symmetries(name, board), true);
    }
}

#[test]
fn a_near_miss_has_not_the_name() {
    for (name, _, board) in MATES {
        assert_named(name, board, symmetries(name, board), false);
    }
}

#[test]
fn a_back_rank_mate_is_on_the_home_rank_alone() {
    let board = "5R1k/6nr/8/8/8/8/8/K7";
    assert_named("back-rank", board, 0..2, true);
    assert_named("back-rank", board, 2..8, false);
}

#[test]
fn anastasias_mate_is_on_a_side_and_not_in_a_corner() {
    assert_named("anastasia", MATES[0].1, 4..8, false);
    assert_named("anastasia", "4N1rk/6p1/8/8/8/7R/8/K7", 0..2, false);
}

#[test]
fn crossed_bishops_are_bodens_and_parallel_ones_are_not() {
    assert_named("double-bishop", MATES[5].1, 0..2, false);
    assert_named("boden", MATES[7].1, 0..2, false);
}

#[test]
fn all_names_that_fit_come_in_order_and_only_for_checkmate() {
    let fens = [
        "3Rk3/5p2/5Q2/B7/8/8/8/K7 b",
        "3r2k1/5ppp/8/8/8/8/8/K7 b",
        "6rk/5Npp/8/8/8/8/8/K4q2 w",
        "6rk/5Npp/8/8/8/8/K7/5q2 b",
    ];
    assert_eq!(
        answers(&query("status,pattern"), &fens.iter().collect()),
        ["checkmate,kill-box opera", "normal,", "invalid,", "check,"]
    );
}

#[test]
fn the_manual_describes_every_name() {
    for (name, ..) in MATES {
        assert!(include_str!("../../docs/fields.md").contains(&format!("\n| `{name}` | is ")), "{name}");
    }
}
