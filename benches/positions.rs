//! Full positions stage by stage, beside cozy-chess. Each stage includes those that it needs.

#[path = "peer/src/cozy.rs"]
mod cozy;
#[path = "../tests/suite/games.rs"]
mod games;

use cozy_chess::Board;
use criterion::{Criterion, Throughput};
use matelane::Backend;
use matelane::fields::{Crew, Engine, Plan, Query};
use matelane::position::{Analyser, Batch, Options, Status};

/// Too many for the branch predictor to learn.
const ROWS: usize = 50_000;

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let boards = std::iter::repeat_with(|| games::playout(&mut random, false)).flatten();
    let fens: Vec<_> = boards.take(ROWS).map(|(board, _)| games::fen(&board, false)).collect();
    let mut batch = Batch::default();
    fens.iter().for_each(|fen| batch.push(fen));

    let boards = || fens.iter().map(|fen| Board::from_fen(fen, false).unwrap());
    // Checks, legal moves and mates, in all.
    let by_cozy_chess = |with_mates: bool| {
        let (mut checks, mut moves, mut mates) = (0, 0, 0);
        for board in boards() {
            let found = |_| {
                mates += 1;
                false
            };
            checks += usize::from(!board.checkers().is_empty());
            moves += if with_mates { cozy::each_mate(&board, found) } else { cozy::count(&board) };
        }
        (checks, moves, mates)
    };

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("positions");
    group.throughput(Throughput::Elements(ROWS as u64));
    group.bench_function("parse/cozy-chess", |bench| {
        bench.iter(|| boards().map(|board| board.hash()).max());
    });
    for backend in Backend::available() {
        let mut analyser = Analyser::new(Options { backend, ..Options::default() });
        group.bench_function(format!("parse/{backend}"), |bench| {
            bench.iter(|| assert!(analyser.syntax_errors(&batch).is_empty()))
        });
    }
    for (stage, mates) in [("count", false), ("mates", true)] {
        let expected = by_cozy_chess(mates);
        group.bench_function(format!("{stage}/cozy-chess"), |bench| bench.iter(|| by_cozy_chess(mates)));
        for backend in Backend::available() {
            let mut analyser = Analyser::new(Options { backend, mates, ..Options::default() });
            let answers = analyser.analyse(&batch);
            let checks = answers
                .statuses()
                .iter()
                .filter(|status| matches!(status, Status::Check | Status::Checkmate));
            let moves = answers.legal_moves().iter().map(|&count| usize::from(count));
            let found = (0..ROWS).filter(|_| mates).map(|row| answers.mates(row).len());
            assert_eq!((checks.count(), moves.sum(), found.sum()), expected);
            group.bench_function(format!("{stage}/{backend}"), |bench| {
                bench.iter(|| analyser.analyse(&batch).errors().len())
            });
        }
    }
    group.bench_function("perft/cozy-chess", |bench| {
        bench.iter(|| boards().map(|board| cozy::perft(&board, 2)).sum::<u64>())
    });
    for field in ["legal_uci", "legal_san", "capture_gain", "epd", "perft", "mate_in"] {
        for backend in Backend::available() {
            let (fields, depth) = (vec![field.into()], Some(2));
            let query = Query { fields, perft: depth, mate: depth, backend, ..Query::default() };
            let mut engine =
                Engine::with_crew(Plan::new(&query).unwrap(), Crew::new(1.try_into().ok()).into());
            group.bench_function(format!("{field}/{backend}"), |bench| {
                bench.iter(|| engine.run(&batch).unwrap())
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
