//! PGN: the games and their plies do not depend on how the text arrives, on the block size or on the
//! backend, and a filter that keeps all games changes no byte.

#![no_main]

use std::io::Read;

use matelane::Backend;
use matelane::fields::Query;
use matelane::io::Input;
use matelane::position::Rules;
use matelane::scan::{Job, Run};

libfuzzer_sys::fuzz_target!(|games: &[u8]| {
    let text = &[b"[Event \"first\"]\n", games].concat()[..];
    // The first backend takes the text whole, and the others in two parts and small blocks.
    let scan = |(index, backend), query: Query| {
        let (early, late) = text.split_at(text.len() * index / (index + 1));
        let input = if index == 0 { Input::memory(text) } else { Input::stream(early.chain(late)) };
        let block_size = [1 << 17, 1 + text.len() / 2, 1 + text.len() % 97, 1][index];
        let query = Query { backend, rules: Rules::Chess960, ..query };
        let job = Job { query, threads: 1.try_into().ok(), block_size, ..Job::default() };
        let mut output = Vec::new();
        Run::new(&job, &mut output, &()).scan("", input).unwrap();
        output
    };
    let mut outputs = Backend::available().enumerate().map(|way| {
        let fields = ["game", "line", "ply", "fen", "move_san", "clock", "eval", "error"];
        let fields = fields.iter().map(|field| format!("matelane_{field}")).chain(["Event".into()]).collect();
        let test = |test: &str| Query { tests: vec![test.parse().unwrap()], ..Query::default() };
        assert!(scan(way, test("matelane_game>0")) == text);
        [Query { fields, each_ply: true, ..Query::default() }, Query::default(), test("matelane_ply>1")]
            .map(|query| scan(way, query))
    });
    let first = outputs.next().unwrap();
    assert!(outputs.all(|other| other == first));
});
