//! Full positions stage by stage, beside cozy-chess. Each stage includes those before it.

#[path = "../tests/suite/games.rs"]
mod games;
#[path = "peer/src/verdict.rs"]
mod verdict;

use criterion::{Criterion, Throughput};
use matelane::Backend;
use matelane::position::{Analyser, Batch, Options, Status};

/// Too many for the branch predictor to learn.
const ROWS: usize = 50_000;

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let boards = std::iter::repeat_with(|| games::playout(&mut random, false)).flatten();
    let fens: Vec<_> = boards.take(ROWS).map(|(board, _)| games::fen(&board, false)).collect();
    let mut batch = Batch::default();
    fens.iter().for_each(|fen| batch.push(fen));

    // Checks, legal moves and mates, in all.
    let by_cozy_chess = |with_mates: bool| {
        let mut mates = Vec::new();
        let verdicts = fens.iter().map(|fen| verdict::judge(fen, with_mates.then_some(&mut mates)).unwrap());
        let sums =
            verdicts.fold((0, 0), |sums, row| (sums.0 + usize::from(row.in_check), sums.1 + row.legal_moves));
        (sums.0, sums.1, mates.len())
    };

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("positions");
    group.throughput(Throughput::Elements(ROWS as u64));
    group.bench_function("parse/cozy-chess", |bench| {
        bench.iter(|| assert!(fens.iter().all(|fen| cozy_chess::Board::from_fen(fen, false).is_ok())));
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
    group.finish();
    criterion.final_summary();
}
