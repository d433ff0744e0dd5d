//! Every backend plays the same moves, and each ply is what a single position makes of them. A line
//! is a FEN, a comma, and moves.

#![no_main]

mod answers;

use matelane::Backend;
use matelane::position::{Analyser, Batch, Options, Rules};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (rules, mut batch) = ([Rules::Standard, Rules::Chess960][input.len() % 2], Batch::default());
    for line in input.split(|&byte| byte == b'\n') {
        batch.push_with_moves(line, line.rsplit(|&byte| byte == b',').next().unwrap());
    }
    let lasts = answers::read(&batch, rules);
    for backend in Backend::available() {
        let mut analyser = Analyser::new(Options { backend, rules, ..Options::default() });
        let plies = analyser.analyse_each_ply(&batch);
        let (count, mut lasts) = (plies.statuses().len(), lasts.iter());
        for at in 0..count {
            let position = plies.position(&batch, at);
            if at + 1 == count || plies.row_and_ply(at + 1).0 != plies.row_and_ply(at).0 {
                let fen =
                    position.map(|position| position.to_string()).ok_or_else(|| plies.error(at).unwrap());
                assert_eq!(fen, lasts.next().unwrap().clone().map(|last| last.0));
            } else {
                let after =
                    plies.next_move(at).map(|played| position.unwrap().play(played).unwrap().to_string());
                assert_eq!(after, plies.played_fen(&batch, at + 1));
            }
        }
        assert!(lasts.next().is_none());
    }
    answers::assert_round_trips(lasts, rules);
});
