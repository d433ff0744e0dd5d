//! The catalogue on every backend, against the naive reference.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::Arc;

use cozy_chess::Board;
use fastrand::Rng;
use matelane::Backend;
use matelane::fields::{Crew, Encoding, Engine, Field, Kind, Plan, Query, QueryError, RunError, Setting};
use matelane::position::{Analyser, Batch, Options, PositionError, Rules};

use crate::games::{self, legal_moves};
use crate::placements::placement;
use crate::reference::chess::{Move, Position, squares};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

pub fn query(fields: &str) -> Query {
    Query {
        fields: fields.split(',').map(str::to_owned).collect(),
        encoding: Some(Encoding::default()),
        ..Query::default()
    }
}

/// Each selected row's fields with commas between. They must be the same on every backend.
pub fn answers(query: &Query, batch: &Batch) -> Vec<String> {
    let mut by_backend = Backend::available().map(|backend| {
        let results =
            Engine::new(Plan::new(&Query { backend, ..query.clone() }).unwrap()).run(batch).unwrap();
        assert_eq!(results.undecided, None);
        let row = |row| results.columns.iter().map(|column| column.text(row)).collect::<Vec<_>>().join(",");
        (0..results.rows.len()).map(row).collect::<Vec<_>>()
    });
    let first = by_backend.next().unwrap();
    by_backend.for_each(|other| assert!(other == first, "the backends differ"));
    first
}

fn answers_to(query: &Query, fens: &[&str]) -> Vec<String> {
    answers(query, &fens.iter().collect())
}

/// Compares a `query` with the `reference` on so many placements of each variant, and gives the answers.
fn assert_placements(
    query: Query,
    count: usize,
    most_pieces: usize,
    reference: impl Fn(&Position) -> String,
) -> Vec<String> {
    let mut all = Vec::new();
    for (chess960, rules) in [(false, Rules::Standard), (true, Rules::Chess960)] {
        let mut random = Rng::with_seed(7);
        let placements = std::iter::repeat_with(|| placement(&mut random, chess960));
        let positions: Vec<_> =
            placements.filter(|position| pieces(position) <= most_pieces).take(count).collect();
        let found =
            answers(&Query { rules, ..query.clone() }, &positions.iter().map(Position::fen).collect());
        assert_eq!(found.len(), count);
        for (position, found) in positions.iter().zip(&found) {
            assert_eq!(found, &reference(position), "{}", position.fen());
        }
        all.extend(found);
    }
    all
}

fn pieces(position: &Position) -> usize {
    squares().filter(|&square| position.at(square) != Some(0)).count()
}

fn spelt(position: &Position, moves: &[Move]) -> String {
    let [uci, san] = [false, true].map(|san| {
        moves
            .iter()
            .map(|each| if san { position.san(each) } else { each.uci.clone() })
            .collect::<Vec<_>>()
            .join(" ")
    });
    format!("{uci},{san}")
}

#[test]
fn move_lists_match_the_reference() {
    assert_placements(query("legal_uci,legal_san"), 1000, 64, |position| {
        spelt(position, &position.legal_moves())
    });
}

#[test]
fn perft_matches_the_reference() {
    for (depth, count) in [(0, 10), (1, 200), (2, 500), (3, 40)] {
        assert_placements(Query { perft: Some(depth), ..query("perft") }, count, 16, |position| {
            position.perft(depth).to_string()
        });
    }
}

/// Perft skips the moves that change no reply, which takes many positions to put to the test.
#[test]
fn two_plies_count_as_many_as_playing_every_move() {
    let mut random = Rng::with_seed(12);
    let mut fens: Vec<_> = (0..10_000).map(|_| placement(&mut random, true).fen()).collect();
    fens.extend(
        (0..60).flat_map(|_| games::playout(&mut random, true)).map(|(board, _)| games::fen(&board, true)),
    );
    let found =
        answers(&Query { perft: Some(2), rules: Rules::Chess960, ..query("perft") }, &fens.iter().collect());
    let mut analyser = Analyser::new(Options { rules: Rules::Chess960, mates: false, ..Options::default() });
    for (fen, found) in fens.iter().zip(found) {
        let position = matelane::position::Position::from_text(fen, Rules::Chess960).unwrap();
        let mut children = Batch::default();
        position.legal_moves().iter().for_each(|played| children.push_with_moves(fen, played.to_string()));
        let replies = analyser.analyse(&children).legal_moves().iter().map(|&count| u32::from(count));
        assert_eq!(found, replies.sum::<u32>().to_string(), "{fen}");
    }
}

#[test]
fn perft_gives_the_well_known_counts() {
    for (fen, depth, count) in [
        ("startpos", 5, 4_865_609),
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", 4, 326_672),
    ] {
        assert_eq!(answers_to(&Query { perft: Some(depth), ..query("perft") }, &[fen]), [count.to_string()]);
    }
}

#[test]
fn mates_in_two_match_the_reference() {
    let query =
        Query { mate: Some(2), ..query("mate_in,mate_moves,mate_moves_san,mate_line,is_unique_mate") };
    let found = assert_placements(query, 250, 14, |position| match position.mate(2) {
        Some((length, keys)) => {
            format!(
                "{length},{},{},{}",
                spelt(position, &keys),
                position.mate_line(length).join(" "),
                keys.len() == 1
            )
        }
        None => ",,,,false".to_owned(),
    });
    assert!(found.iter().filter(|row| row.starts_with('2')).count() > 10);
}

/// The reference is too slow for so many, so this solver moves on cozy-chess's board.
#[test]
fn mates_in_three_and_four_match_a_naive_solver() {
    fn is_lost(board: &Board, moves: u8) -> bool {
        let replies = legal_moves(board);
        if replies.is_empty() {
            return !board.checkers().is_empty();
        }
        moves > 0
            && replies
                .iter()
                .all(|&reply| (1..=moves).any(|moves| keys(&after(board, reply), moves).next().is_some()))
    }
    fn keys(board: &Board, moves: u8) -> impl Iterator<Item = cozy_chess::Move> {
        legal_moves(board).into_iter().filter(move |&key| is_lost(&after(board, key), moves - 1))
    }
    fn after(board: &Board, played: cozy_chess::Move) -> Board {
        let mut after = board.clone();
        after.play_unchecked(played);
        after
    }
    for (most, count, most_pieces) in [(3, 150, 12), (4, 40, 7)] {
        let mut random = Rng::with_seed(11);
        let placements = std::iter::repeat_with(|| placement(&mut random, true))
            .filter(|position| (5..=most_pieces).contains(&pieces(position)));
        let boards: Vec<_> = placements
            .filter_map(|position| Board::from_fen(&position.fen(), true).ok())
            .take(count)
            .collect();
        let query = Query { mate: Some(most), rules: Rules::Chess960, ..query("mate_in,mate_moves") };
        let found = answers(&query, &boards.iter().map(|board| format!("{board:#}")).collect());
        for (board, found) in boards.iter().zip(&found) {
            let shortest = (1..=most).find_map(|length| {
                let keys: BTreeSet<_> = keys(board, length).map(|key| key.to_string()).collect();
                (!keys.is_empty()).then(|| format!("{length},{}", Vec::from_iter(keys).join(" ")))
            });
            assert_eq!(*found, shortest.unwrap_or(",".to_owned()), "{board:#}");
        }
        assert!(found.iter().any(|row| row.starts_with(&most.to_string())), "{most}");
    }
}

#[test]
fn rare_moves_count_for_both_sides_and_stalemate_is_no_mate() {
    let query = Query { mate: Some(2), ..query("mate_in,mate_moves_san") };
    for (fen, expected) in [
        // A queen would stalemate.
        ("8/k1P5/2K5/8/8/8/8/8 w - -", "2,c8=R"),
        ("8/8/8/8/8/8/7R/k3K2R w K -", "1,O-O#"),
        // Black can castle out of the threat only in the second.
        ("r3k3/p1p5/Q3K3/8/8/8/8/8 w - -", "2,Qa1"),
        ("r3k3/p1p5/Q3K3/8/8/8/8/8 w q -", ","),
    ] {
        assert_eq!(answers_to(&query, &[fen]), [expected], "{fen}");
    }
}

#[test]
fn a_lone_king_is_answered_at_any_depth() {
    let query = Query { mate: Some(20), ..query("status,mate_in") };
    assert_eq!(answers_to(&query, &["k7/8/2K5/8/8/8/8/8 w", "k7/8/2K5/8/8/8/8/1Q6 b"]), ["normal,"; 2]);
}

#[test]
fn a_deep_search_gives_the_same_on_any_number_of_threads_and_can_be_stopped() {
    let query = Query { mate: Some(5), perft: Some(5), ..query("mate_in,mate_moves,mate_line,perft") };
    let batch: Batch =
        ["8/8/8/8/8/2K5/7R/k7 b", "8/8/1k6/8/3K4/8/2Q5/8 w", "7k/8/5K2/8/8/8/8/6BN w"].into_iter().collect();
    let run = |crew: Crew| Engine::with_crew(Plan::new(&query).unwrap(), Arc::new(crew)).run(&batch);
    let alone = run(Crew::new(NonZeroUsize::new(1))).unwrap();
    assert!(alone.columns[0].has(1));
    assert_eq!(run(Crew::new(NonZeroUsize::new(5))), Ok(alone));

    let crew = Arc::new(Crew::default());
    let endless = Plan::new(&Query { perft: Some(20), ..self::query("perft") }).unwrap();
    std::thread::scope(|scope| {
        let search = scope
            .spawn(|| Engine::with_crew(endless, Arc::clone(&crew)).run(&[KIWIPETE].into_iter().collect()));
        while crew.searched() < 100_000 {
            std::thread::yield_now();
        }
        crew.stop();
        assert_eq!(search.join().unwrap(), Err(RunError::Stopped));
    });
}

#[test]
fn descriptions_match_the_reference() {
    let query =
        query("turn,pieces,material,capture_gain,is_quiet,is_insufficient_material,flaws,is_impossible");
    let found = assert_placements(query, 6000, 64, |position| {
        let (gain, moves) = (position.capture_gain(), position.legal_moves());
        let calm = position.checkers(position.black_to_move).is_empty() && !moves.is_empty();
        let flaws =
            [("check", position.has_impossible_check()), ("material", position.has_too_much_material())];
        let flaws: Vec<_> = flaws.iter().filter(|flaw| flaw.1).map(|flaw| flaw.0).collect();
        format!(
            "{},{},{},{gain},{},{},{},{}",
            if position.black_to_move { 'b' } else { 'w' },
            pieces(position),
            position.material(),
            calm && gain == 0 && !moves.iter().any(|tried| tried.after.is_checkmate()),
            position.is_insufficient(),
            flaws.join(" "),
            !flaws.is_empty()
        )
    });
    for rare in [",13,false", "true,false,", "true,true,", ",check,", ",material,"] {
        assert!(found.iter().any(|row| row.contains(rare)), "{rare}");
    }
}

#[test]
fn a_false_claim_is_a_flaw_and_no_part_of_the_epd() {
    let query = Query { rules: Rules::Standard, ..query("flaws,epd") };
    for (fields, expected) in [
        ("w K d6", ",w K d6"),
        ("w KQ d6", "castling,w K d6"),
        ("w Kk -", "castling,w K -"),
        ("w H c6", "en-passant,w K -"),
        ("w G d3", "castling en-passant,w - -"),
    ] {
        let board = "4k3/8/8/3pP3/8/8/8/4K2R ";
        assert_eq!(
            answers_to(&query, &[&format!("{board}{fields}")]),
            [expected.replace(',', &format!(",{board}"))]
        );
    }
}

#[test]
fn a_doubtful_right_ends_the_results_only_where_it_could_matter() {
    let batch: Batch = ["startpos", "5knr/8/8/8/8/8/8/K7 w k -"].into_iter().collect();
    for (fields, stops) in
        [("legal_san,epd,is_quiet", false), ("perft", true), ("mate_in", true), ("flaws", true)]
    {
        let plan = Plan::new(&Query { mate: Some(2), perft: Some(2), ..query(fields) }).unwrap();
        let results = Engine::new(plan).run(&batch).unwrap();
        assert_eq!(results.undecided, stops.then_some((1, PositionError::DoubtfulRight)));
        assert_eq!(results.rows.len(), if stops { 1 } else { 2 });
    }
}

#[test]
fn each_field_alone_is_what_it_is_among_all_and_among_fewer_rows() {
    let (mut random, mut batch) = (Rng::with_seed(8), Batch::default());
    for row in 0..60 {
        let position = placement(&mut random, false);
        let first =
            position.legal_moves().first().map(|first| first.uci.clone() + " {[%clk 0:01:02.5] [%eval #3]}");
        batch.push_with_moves(
            if row % 9 == 0 { "8/8".to_owned() } else { position.fen() },
            first.unwrap_or_default(),
        );
    }
    let settings = |fields: &str| Query { mate: Some(2), perft: Some(2), each_ply: true, ..query(fields) };
    let names: Vec<_> = Field::all().map(Field::name).collect();
    let results = Engine::new(Plan::new(&settings(&names.join(","))).unwrap()).run(&batch).unwrap();
    let black = &results.columns[names.iter().position(|&name| name == "turn").unwrap()];
    for (name, column) in names.iter().zip(&results.columns) {
        let all: Vec<_> = (0..results.rows.len()).map(|row| column.text(row).into_owned()).collect();
        assert_eq!(answers(&settings(name), &batch), all, "{name}");
        let fewer: Vec<_> =
            (0..all.len()).filter(|&row| black.text(row) != "b").map(|row| all[row].clone()).collect();
        assert_eq!(
            answers(&Query { tests: vec!["turn!=b".parse().unwrap()], ..settings(name) }, &batch),
            fewer,
            "{name}"
        );
    }
}

#[test]
fn an_invalid_row_has_only_its_place_and_its_error() {
    for field in Field::all() {
        let query = Query { mate: Some(1), perft: Some(1), each_ply: true, ..query(field.name()) };
        let expected = match field.name() {
            "status" => "invalid",
            "is_invalid" => "true",
            "game" => "1",
            "error" => "White has no king",
            _ if field.kind().is_some() => "false",
            _ => "",
        };
        assert_eq!(answers_to(&query, &["k7/8/8/8/8/8/8/8 w"]), [expected], "{field:?}");
    }
}

fn selected(tests: &[&str], only: &[&str], drop: &[&str], fens: &[&str]) -> String {
    let kinds = |names: &[&str]| names.iter().map(|name| name.parse::<Kind>().unwrap()).collect();
    let tests = tests.iter().map(|test| test.parse().unwrap()).collect();
    answers_to(&Query { tests, only: kinds(only), drop: kinds(drop), ..query("game") }, fens).join(" ")
}

#[test]
fn numbers_compare_as_numbers_and_unequal_is_the_opposite_of_equal() {
    let fens = [
        "k7/8/8/8/8/8/8/K7 w - - 0 1 9",
        "k7/8/8/8/8/8/8/K6R w - - 0 1 10.0",
        "k7/8/8/8/8/8/8/K7 w - - 0 1 ten",
        "8/8",
    ];
    for (test, rows) in [
        ("rest<10", "1"),
        ("rest >= 1e1", "2"),
        ("rest=10", "2"),
        ("rest!=10", "1 3 4"),
        ("rest>a", "3"),
        ("rest<z", "3"),
        ("rest=", "4"),
        ("rest~0.", "2"),
        ("rest=='ten'", "3"),
        ("pieces<@legal_moves", "1 2 3"),
        ("legal_moves!=3", "2 4"),
        ("legal_uci~h1h8", "2"),
        ("status=Invalid", "4"),
        ("is_insufficient_material=true", "1 3"),
    ] {
        assert_eq!(selected(&[test], &[], &[], &fens), rows, "{test}");
    }
}

#[test]
fn a_duplicate_repeats_the_epd_of_a_row_that_passed_the_tests() {
    let fens = [
        "4k3/8/8/3p4/8/8/8/4K2R w K - 0 1 skip",
        "4k3/8/8/3p4/8/8/8/4K2R w K d6 5 9",
        "4k3/8/8/3p4/8/8/8/4K2R w HA -",
        "4k3/8/8/3p4/8/8/8/4K2R w - -",
        "4k3/8/8/3p4/8/8/8/4K2R b - -",
        "4k2r/8/8/8/3P4/8/8/4K3 b - -",
        "8/8",
        "8/8",
    ];
    assert_eq!(selected(&[], &["duplicate"], &[], &fens), "2 3");
    assert_eq!(selected(&["is_duplicate=true", "rest!=skip"], &[], &[], &fens), "3");
    assert_eq!(selected(&["rest!=skip"], &["normal"], &["duplicate"], &fens), "2 4 5 6");
}

#[test]
fn a_test_spares_the_rows_that_it_drops_a_costly_field() {
    let crew = Arc::new(Crew::default());
    let tests = ["perft>0", "pieces<4"].map(|test| test.parse().unwrap()).into();
    let plan = Plan::new(&Query { perft: Some(3), tests, ..query("perft") }).unwrap();
    let results = Engine::with_crew(plan, Arc::clone(&crew))
        .run(&[KIWIPETE, "k7/8/8/8/8/8/8/K7 w"].into_iter().collect());
    assert_eq!(results.unwrap().columns[0].text(0), "54");
    // Kiwipete alone has 48 children.
    assert!((3..48).contains(&crew.searched()));
}

#[test]
fn a_wrong_query_says_what_is_wrong() {
    let error = |query: Query| Plan::new(&query).unwrap_err();
    assert_eq!(error(query("peices")).to_string(), "there is no field \"peices\"; did you mean pieces?");
    assert_eq!(
        "quite".parse::<Kind>().unwrap_err().to_string(),
        "there is no kind \"quite\"; did you mean quiet?"
    );
    for (field, setting) in
        [("mate_line", Setting::Mate), ("perft", Setting::Perft), ("verdict", Setting::Move)]
    {
        assert_eq!(error(query(field)), QueryError::Needs { name: field.to_owned(), setting });
    }
    assert!(matches!(
        error(Query { mate: Some(21), ..query("status") }),
        QueryError::OutOfRange { most: 20, .. }
    ));
    assert_eq!(error(Query { games: true, ..query("is_duplicate") }), QueryError::DuplicateGames);
    for test in [
        "pieces",
        ">3",
        "pieces=>3",
        "pieces>",
        "pieces!3",
        "pieces>many",
        "status=mate",
        "pieces>3 and pieces<9",
    ] {
        let planned =
            test.parse().and_then(|test| Plan::new(&Query { tests: vec![test], ..query("status") }));
        assert!(matches!(planned, Err(QueryError::Test { .. })), "{test}");
    }
}
