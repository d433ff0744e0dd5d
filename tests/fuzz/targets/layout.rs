//! Layout detection and the row readers: the output does not depend on how the text arrives, on the
//! block size or on the backend, and a filter that keeps all rows changes no byte.

#![no_main]

use std::io::Read;

use matelane::Backend;
use matelane::fields::Query;
use matelane::io::Input;
use matelane::position::Rules;
use matelane::scan::{Job, Listener, Note, Play, Run};

struct Nobody;

impl Listener for Nobody {
    fn invalid_row(&self, _: &str, _: u64, cause: &str) {
        assert!(!cause.contains(char::is_control));
    }

    fn note(&self, _: &str, note: Note) {
        assert!(!note.to_string().contains(char::is_control));
    }
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // The first backend takes the text whole, and the others in two parts and small blocks.
    let scan = |(index, backend), query: Query, play: Option<Play>| {
        let (early, late) = text.split_at(text.len() * index / (index + 1));
        let (input, block_size) = if index == 0 {
            (Input::memory(text), 1 << 17)
        } else {
            (Input::stream(early.chain(late)), 30 * index)
        };
        let query = Query { backend, rules: Rules::Chess960, ..query };
        let job = Job { query, threads: 1.try_into().ok(), block_size, play, ..Job::default() };
        let mut output = Vec::new();
        let scanned = Run::new(&job, &mut output, &Nobody).scan("", input);
        scanned.ok().map(|()| output)
    };
    let all = Query { tests: vec!["matelane_game>0".parse().unwrap()], ..Query::default() };
    let Some(kept) = scan((0, Backend::default()), all, None) else { return };
    let unpacked = matches!(text, [0xfe | 0xff | 0xef | 0x1f | 0x28 | 0x50..=0x5f, ..]);
    assert!(unpacked || text.trim_ascii_start().starts_with(b"[") || kept == text);

    let mut outputs = Backend::available().enumerate().map(|way| {
        let fields = ["line", "fen", "rest", "status", "mate_in_1_san", "played_fen", "error"];
        (
            scan(
                way,
                Query { fields: fields.map(|field| format!("matelane_{field}")).into(), ..Query::default() },
                None,
            ),
            scan(way, Query::default(), "2:1".parse().ok().filter(|_| text.len().is_multiple_of(2))),
        )
    });
    let first = outputs.next().unwrap();
    assert!(first.0.is_some() && outputs.all(|other| other == first));
});
