//! The catalogue on every backend, against the naive reference.

mod searches;
mod selecting;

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

#[test]
fn a_broken_fen_keeps_all_its_text() {
    for fen in [
        "r2qr1k1/ 1p2ppp/p5n1/P1p1p3/4P1n1/B2P2Pb/3NBP1P/RN1QR1K1 w - - 0 17",
        "3-b2k1/1p3ppp/pq6/8/8/1P3N2/P4PPP/3R2K1 w - - 0 29",
        "3r2k1/1p3ppep/pq1Q1b2/8/8/1P3N2/P4PPP/3R2K1 w -  - 4 28",
    ] {
        let [found] = &answers_to(&query("status,fen,rest"), &[fen])[..] else { panic!("{fen}") };
        assert_eq!(found.replace(',', " ").trim_end(), format!("invalid {fen}"));
    }
}
