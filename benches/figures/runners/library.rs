//! Calls of the library, on input that is in memory.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use matelane::fields::{Crew, Plan, Query, Results};
use matelane::io::Input;
use matelane::scan::{Job, Run};

use super::Runner;

/// A shorter call is repeated for so long, as in a caller's loop.
const LEAST_TIME: Duration = Duration::from_millis(2);

/// What to time, and how to print its result.
pub struct Call<C, P>(pub C, pub P);

impl<T, C: FnMut() -> T, P: Fn(T) -> Vec<u8>> Runner for Call<C, P> {
    fn seconds(&mut self) -> f64 {
        let (start, mut calls) = (Instant::now(), 0.0);
        while calls == 0.0 || start.elapsed() < LEAST_TIME {
            black_box(self.0());
            calls += 1.0;
        }
        start.elapsed().as_secs_f64() / calls
    }

    fn printed(&mut self) -> Vec<u8> {
        self.1(self.0())
    }
}

/// The query and the threads that these options of `scan` ask for.
fn parsed(options: &str) -> (Query, Option<NonZeroUsize>) {
    let (mut query, mut threads) = (Query::default(), None);
    for option in options.split("--").skip(1).map(str::trim) {
        match option.split_once(' ').unwrap_or((option, "")) {
            ("fields", names) => query.fields = names.split(',').map(String::from).collect(),
            ("only", kind) => query.only.push(kind.parse().unwrap()),
            ("drop", kind) => query.drop.push(kind.parse().unwrap()),
            ("where", test) => query.tests.push(test.parse().unwrap()),
            ("mate", depth) => query.mate = depth.parse().ok(),
            ("perft", depth) => query.perft = depth.parse().ok(),
            ("each-ply", _) => query.each_ply = true,
            ("backend", name) => query.backend = name.parse().unwrap(),
            ("threads", count) => threads = count.parse().ok(),
            _ => panic!("no --{option} here"),
        }
    }
    (query, threads)
}

/// From FENs to typed columns.
pub fn on_positions<'a>(options: &str, text: &'a str) -> impl Runner + use<'a> {
    let ((query, threads), rows) = (parsed(options), Vec::from_iter(text.lines()));
    let (plan, crew) = (Plan::new(&query).unwrap(), Arc::new(Crew::new(threads)));
    let print = move |slices: Vec<Results>| {
        let mut text = query.fields.join(",") + "\n";
        for results in slices {
            for row in 0..results.rows.len() {
                let line = Vec::from_iter(results.columns.iter().map(|column| column.text(row))).join(",");
                text.extend([if line.is_empty() { "\"\"" } else { &line }, "\n"]);
            }
        }
        text.into_bytes()
    };
    Call(move || plan.run_all(&rows[..], &crew, |_| std::convert::identity).unwrap(), print)
}

/// From PGN to CSV.
pub fn on_games<'a>(options: &str, text: &'a str) -> impl Runner + use<'a> {
    let (query, threads) = parsed(options);
    let job = Job { query, threads, ..Job::default() };
    let scan = move || {
        let mut printed = Vec::new();
        let mut run = Run::new(&job, &mut printed, &());
        run.scan("games", Input::memory(text.as_bytes())).unwrap();
        run.finish().unwrap();
        printed
    };
    Call(scan, std::convert::identity)
}
