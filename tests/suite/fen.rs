//! Spellings of a FEN, right and wrong.

use fastrand::Rng;
use matelane::Backend;
use matelane::position::{Analyser, Batch, Colour, Fit, Options, PositionError, Rules};

use crate::placements::placement;
use crate::positions::verdict;

/// Each row's verdict with the FEN that it was taken for, or its error. The same on every backend.
fn read(batch: &Batch) -> Vec<Result<String, PositionError>> {
    let mut readings = Backend::available().map(|backend| {
        let mut analyser = Analyser::new(Options { backend, rules: Rules::Chess960, ..Options::default() });
        let answers = analyser.analyse(batch);
        let reading = |row| {
            Ok(format!(
                "{} {}",
                verdict(answers, row),
                answers.played_fen(batch, row).ok_or_else(|| answers.error(row).unwrap())?
            ))
        };
        (0..batch.len()).map(reading).collect::<Vec<_>>()
    });
    let first = readings.next().unwrap();
    for (row, other) in readings.flat_map(|others| others.into_iter().enumerate()) {
        assert_eq!(first[row], other, "{}", batch.text(row).escape_ascii());
    }
    first
}

fn read_one(fen: &str) -> Result<String, PositionError> {
    let mut batch = Batch::default();
    batch.push(fen);
    read(&batch).remove(0)
}

#[test]
fn other_spellings_read_as_the_plain_one() {
    let plain = read_one("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 1");
    assert!(plain.as_ref().unwrap().ends_with("w Kq d6 0 1"));
    for tail in [
        "", " 0", " 0 0", "  0  1 ", ";D1 20", " ;D1 20", " bm e6;", "|31", ",x", "[0.5]", "\t1", "\0",
        "\r\n", " -4 -1",
    ] {
        assert_eq!(read_one(&format!("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6{tail}")), plain, "{tail:?}");
    }
    for fen in [
        "\t r3k3/8/8/3pP3/8/8/8/4K2R  w  Kq  d6",
        "r111k111/11111111/44/111pP111/8/8/8/1111K11R w qK d6",
        "r3k3/8/8/3pP3/8/8/8/4K2R\u{a0}w KKq d6",
        "r3k3/8/8/3pP3/8/8/8/4K2R w KQkq d6",
    ] {
        assert_eq!(read_one(fen), plain, "{fen:?}");
    }
}

#[test]
fn a_position_is_found_wherever_it_stands() {
    let fen = "r3k3/8/8/3pP3/8/8/8/4K2R w K - 3 17";
    let spellings = [
        fen.to_owned(),
        fen.replace(' ', "_"),
        fen.replace(' ', "%20").replace('/', "%2F"),
        fen.replace('-', "–"),
        fen.replace("R w", "R/ w"),
    ];
    for (before, after) in [
        ("position fen ", ""),
        ("pos ", " ; a note"),
        ("FEN:", ""),
        ("12. ", " 1-0"),
        ("'", "'"),
        ("“", "”"),
        ("Is `", "` won?"),
        ("Given FEN: ", ". What is best?"),
        ("<td>", "</td>"),
        ("https://example.org/analysis/standard/", "?color=white"),
        ("see example.org/editor/", ")"),
        ("http://localhost:8080/?fen=", "&flip=1"),
        ("On 1/2/2024, ", ", and again r3k3/8/8/3pP3/8/8/8/4K2R."),
    ] {
        for spelling in &spellings {
            let (text, mut batch) = (format!("{before}{spelling}{after}"), Batch::default());
            batch.push(&text);
            assert_eq!(read(&batch), [read_one(fen)], "{text}");
            let mut analyser = Analyser::default();
            let answers = analyser.analyse(&batch);
            assert_eq!(*answers.fen(&batch, 0), *fen.as_bytes(), "{text}");
            assert_eq!(&text[answers.fen_range(&batch, 0)], spelling);
            assert!(Fit::of(text.as_bytes()) >= Fit::Contains);
        }
    }
    assert_eq!(read_one(&format!("https://example.org/?fen={}", fen.replace(' ', "+"))), read_one(fen));
}

#[test]
fn moves_after_a_position_are_played() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    let reached = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";
    for text in [
        "startpos moves f2f3 e7e5".to_owned(),
        "> position startpos moves f2f3 e7e5".to_owned(),
        format!("{start} moves f2f3 e7e5; id \"x\";"),
        format!("{start} 0 1 moves f2f3 e7e5"),
        format!("After position fen {start} 0 1 moves f2f3 e7e5. What now?"),
    ] {
        let mut batch = Batch::default();
        batch.push(&text);
        assert_eq!(read(&batch), [read_one(reached)], "{text}");
        assert_eq!(*Analyser::default().analyse(&batch).fen(&batch, 0), *reached.as_bytes());
    }
    assert_eq!(read_one(&format!("{start} moves 20")), read_one("startpos"));
    assert_eq!(read_one(&format!("{start} moves e2e4 e2e4")), Err(PositionError::IllegalMove(2)));
}

#[test]
fn epd_operations_give_the_counters() {
    let board = "k7/8/8/8/8/8/8/K7 w - -";
    let plain = read_one(&format!("{board} 37 52"));
    assert_eq!(read_one(&format!("{board} c0 \"; hmvc 1\"; fmvn 52; hmvc 37;")), plain);
    assert_eq!(read_one(&format!("1. {board} hmvc 37; fmvn 52;")), plain);
}

#[test]
fn each_fault_has_its_error() {
    use PositionError::*;
    for (fen, error) in [
        (" ", Empty),
        ("k7/8/8/8/8/8/8/K6x w", Character('x')),
        ("k7/8/8/8/9/8/8/K7 w", Character('9')),
        ("k7/8/8/8/08/8/8/K7 w", Character('0')),
        ("k7/8/8/8/8/8/8/♔7 w", Character('♔')),
        ("k7/8/8/8/8/8/K7 w", Ranks(7)),
        ("11111b11111111111/11111111/11111k11/11111111/11111111/11K11111/111111q1 b", Ranks(7)),
        ("8/k7/8/8/8/8/8/8/K7 w", Ranks(9)),
        ("FEN: 8/k7/8/8/8/8/8/8/K7 w.", Ranks(9)),
        ("https://example.org/8/k7/8/8/8/8/8/8/K7_w", Ranks(9)),
        ("8x/k7/8/8/8/8/8/8/K7 w", Character('x')),
        ("1. k7/8/8/8/8/8/8/K7 w K?q - 0 1", Castling),
        ("k7/8/8/8/8/8/8/K7 w ? ? 0 1", Castling),
        ("From k7/8/8/8/8/8/8/K7 w - - to k7/8/8/8/8/8/8/1K6 b - -", TwoPositions),
        ("k7/8/8/8/8/8/8/K7[Nn] w - - 0 1", Crazyhouse),
        ("FEN: k7/8/8/8/8/8/8/K7[] w - - 0 1", Crazyhouse),
        ("k7/8/8/8/8/8/8/K7/Nn w - - 0 1", Crazyhouse),
        ("k7/8/8/8/8/8/8/K6Q~ w - - 0 1", Crazyhouse),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 +3+0", ThreeCheck),
        ("k7/8/8/8/8/8/8/K7 w - - 3+3 0 1", ThreeCheck),
        ("k7/8/8/8/8/8/8/K7 w - - 3+3", ThreeCheck),
        ("k7/8/7/8/8/8/8/K7 w", Squares { rank: 6, count: 7 }),
        ("k7/8/8/8/8/8/8/K7p w - -", Squares { rank: 1, count: 9 }),
        ("k7/8/8/8/8/8/8/K7", SideToMove),
        ("k7/8/8/8/8/8/8/K7\tw - -", SideToMove),
        ("k7/8/8/8/8/8/8/K7 W - -", SideToMove),
        ("k7/8/8/8/8/8/8/K7 w 0 1", Castling),
        ("k7/8/8/8/8/8/8/K7 w K- -", Castling),
        ("k7/8/8/8/8/8/8/K7 w ABC -", Castling),
        ("k7/8/8/8/8/8/8/K7 w - e9", EnPassant),
        ("k7/8/8/8/8/8/8/K7 w - -x", EnPassant),
        ("8/8/8/8/8/8/8/K7 w - -", Kings { colour: Colour::Black, count: 0 }),
        ("k7/8/8/8/8/8/8/K6K b - -", Kings { colour: Colour::White, count: 2 }),
        ("kK6/8/8/8/8/8/8/8 b - -", OpponentInCheck(Colour::White)),
    ] {
        assert_eq!(read_one(fen), Err(error), "{fen}");
        let whole = 0..fen.len();
        let in_text = Analyser::default().syntax_errors(&Batch::borrowing(fen.as_bytes(), &[whole])).to_vec();
        assert_eq!(in_text == [(0, error)], !matches!(error, Kings { .. } | OpponentInCheck(_)), "{fen}");
    }
    assert_eq!(read_one("k6p/8/8/8/8/8/8/K7 b").unwrap_err().to_string(), "a pawn stands on h8");
}

/// A leading space sends a FEN to the thorough reader, so this sets the two readers against each other.
#[test]
fn both_readers_agree_on_damaged_text() {
    let (mut random, mut fast, mut thorough) = (Rng::with_seed(6), Batch::default(), Batch::default());
    for _ in 0..2000 {
        let chess960 = random.bool();
        let position = placement(&mut random, chess960);
        for _ in 0..30 {
            let mut text =
                if random.u8(..8) == 0 { position.long_fen() } else { position.fen() }.into_bytes();
            for _ in 0..random.u8(1..3) {
                let at = [random.usize(..text.len()), text.len().saturating_sub(random.usize(1..14))]
                    [random.usize(..2)];
                let byte = if random.bool() {
                    random.u8(..)
                } else {
                    *random.choice(b"/ -0189kKqQpaAhHiw3;\0").unwrap()
                };
                match random.u8(..8) {
                    0 => text.truncate(at + 1),
                    1 | 2 if text.len() > 1 => drop(text.remove(at)),
                    3 | 4 => text.insert(at, byte),
                    _ => text[at] = byte,
                }
            }
            thorough.push([b" ", &text[..]].concat());
            fast.push(text);
        }
    }
    let (readings, expected) = (read(&fast), read(&thorough));
    assert!((5000..55_000).contains(&readings.iter().flatten().count()));
    for row in 0..fast.len() {
        assert_eq!(readings[row], expected[row], "{}", fast.text(row).escape_ascii());
    }
    let (mut first, mut second) = (Analyser::default(), Analyser::default());
    let (answers, others) = (first.analyse(&fast), second.analyse(&thorough));
    for row in 0..fast.len() {
        let fen = &fast.text(row)[answers.fen_range(&fast, row)];
        assert_eq!(
            fen,
            &thorough.text(row)[others.fen_range(&thorough, row)],
            "{}",
            fast.text(row).escape_ascii()
        );
    }
}

#[test]
fn text_after_a_range_is_not_part_of_its_fen() {
    let text = "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 1".to_owned() + &" ".repeat(200);
    let ranges: Vec<_> = (0..40).map(|end| 0..end).collect();
    for (reading, range) in read(&Batch::borrowing(text.as_bytes(), &ranges)).into_iter().zip(ranges.clone())
    {
        assert_eq!(reading, read_one(&text[range]));
    }
}
