//! Layout detection and the row readers: the layout does not depend on how much has arrived, every
//! backend prints the same, and a filter that keeps all rows changes no byte.

#![no_main]

use matelane::Backend;
use matelane::fuzzing::{Input, Job, Kind, Kinds, Listener, Play, Report, Run, Selection, detect};
use matelane::position::Rules;

struct Nobody;

impl Listener for Nobody {
    fn invalid_row(&self, _: &str, _: u64, cause: &str) {
        assert!(!cause.contains(char::is_control));
    }

    fn note(&self, _: &str, _: &str) {}

    fn progress(&self, _: u64) {}
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(early) = detect(&text[..text.len() * 2 / 3], false) {
        assert_eq!(format!("{:?}", Some(early)), format!("{:?}", detect(text, true).ok()));
    }

    let scan = |backend, report, play: Option<Play>| {
        let only = Kinds::new(&[Kind::Normal, Kind::Check, Kind::Checkmate, Kind::Stalemate, Kind::Invalid]);
        let selection = Selection { only, drop: Kinds::default() };
        let job = Job { backend, threads: 1, rules: Rules::Chess960, column: None, play, selection, report };
        let mut output = Vec::new();
        let scanned =
            Run::new(&job, &mut output, &Nobody).scan("", Input::memory(text));
        scanned.ok().map(|()| output)
    };
    let Some(kept) = scan(Backend::default(), Report::Rows, None) else { return };
    let transformed = matches!(text, [0xfe | 0xff | 0xef | 0x1f | 0x28 | 0x50..=0x5f, ..]);
    assert!(transformed || kept == text);

    let mut outputs = Backend::available().map(|backend| {
        let fields =
            "line,fen,rest,status,mate_in_1_san,played_fen,error".split(',').map(str::to_owned).collect();
        (
            scan(backend, Report::Fields(fields), None),
            scan(backend, Report::Answers, "2:1".parse().ok().filter(|_| text.len().is_multiple_of(2))),
        )
    });
    let first = outputs.next().unwrap();
    assert!(first.0.is_some() && outputs.all(|other| other == first));
});
