//! CHECKMATE stage by stage, on a judge's 160,000 cases.

#[path = "../tests/suite/reference/rooks.rs"]
mod rooks;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use matelane::Backend;
use matelane::checkmate::{Answers, Solver};

fn main() {
    let (legal, mut random) = (rooks::legal_cases(), fastrand::Rng::with_seed(1));
    let cases: Vec<_> = (0..160_000).map(|_| legal[random.usize(..legal.len())]).collect();
    let (input, expected) = (rooks::input(&cases), rooks::output(&cases));
    let mut output = Vec::new();
    let mut format = |answers: &Answers| {
        output.clear();
        answers.write_to(&mut output).unwrap();
        assert!(output == expected.as_bytes());
    };
    let parse_naively = || {
        let words = str::from_utf8(&input).unwrap().split_whitespace().skip(1);
        words.map(|word| word.parse().unwrap()).collect::<Vec<u8>>().as_chunks::<6>().0.to_vec()
    };
    assert!(parse_naively() == cases);

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("checkmate");
    group.throughput(Throughput::Elements(cases.len() as u64));
    for backend in Backend::available() {
        let solver = Solver { backend, threads: None };
        let parsed = solver.parse(&input).unwrap();
        assert!(parsed.iter().eq(cases.iter().copied()));
        format(&solver.evaluate(parsed.columns()).unwrap());
        group.bench_function(format!("parse/{backend}"), |bench| {
            bench.iter(|| solver.parse(black_box(&input)))
        });
        group.bench_function(format!("evaluate/{backend}"), |bench| {
            bench.iter(|| solver.evaluate(parsed.columns()))
        });
        group.bench_function(format!("whole/{backend}"), |bench| {
            bench.iter(|| format(&solver.solve(&input).unwrap()))
        });
    }
    // Every backend copies its text from one table.
    let answers = Solver::default().solve(&input).unwrap();
    group.bench_function("format/all", |bench| bench.iter(|| format(&answers)));

    let mates: Vec<_> = answers.iter().collect();
    let format_naively = || mates.iter().map(|&mate| if mate { "YES\n" } else { "NO\n" }).collect::<String>();
    group.bench_function("parse/reference", |bench| bench.iter(parse_naively));
    group.bench_function("evaluate/reference", |bench| {
        bench.iter(|| assert!(cases.iter().map(|&case| rooks::mates(case)).eq(answers.iter())));
    });
    group.bench_function("format/reference", |bench| bench.iter(|| assert!(format_naively() == expected)));
    group.bench_function("whole/reference", |bench| {
        bench.iter(|| assert!(rooks::output(&parse_naively()) == expected))
    });
    group.finish();
    criterion.final_summary();
}
