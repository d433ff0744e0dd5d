//! Every backend plays the same moves. A line is a FEN, a comma, and moves.

#![no_main]

mod answers;

use matelane::position::{Batch, Rules};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (rules, mut batch) = ([Rules::Standard, Rules::Chess960][input.len() % 2], Batch::default());
    for line in input.split(|&byte| byte == b'\n') {
        batch.push_with_moves(line, line.rsplit(|&byte| byte == b',').next().unwrap());
    }
    answers::assert_round_trips(answers::read(&batch, rules), rules);
});
