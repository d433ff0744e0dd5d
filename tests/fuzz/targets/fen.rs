//! Every backend and both FEN readers agree. A leading space sends a FEN to the thorough one.

#![no_main]

mod answers;

use matelane::position::{Batch, Rules};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let rules = [Rules::Auto, Rules::Standard, Rules::Chess960][input.len() % 3];
    let (mut fast, mut thorough) = (Batch::default(), Batch::default());
    for line in input.split(|&byte| byte == b'\n') {
        fast.push(line);
        thorough.push([b" ", line].concat());
    }
    let readings = answers::read(&fast, rules);
    assert_eq!(readings, answers::read(&thorough, rules));
    if rules != Rules::Auto {
        answers::assert_round_trips(readings, rules);
    }
});
