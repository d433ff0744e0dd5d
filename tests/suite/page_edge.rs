//! No load reads past the input: it ends where an unreadable page starts.

use matelane::Backend;
use matelane::checkmate::{Columns, Solver};
use matelane::position::{Analyser, Batch, Options};

use crate::reference::rooks;

/// Gives `work` a copy of `text` that a guard page follows.
fn at_the_edge(text: &[u8], work: impl FnOnce(&[u8])) {
    // A multiple of every page size.
    const HALF: usize = 1 << 16;
    // SAFETY: the mapping is fresh and ours alone, the slice lies in its readable half, and
    // nothing uses it after it is unmapped.
    unsafe {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        let start =
            libc::mmap(std::ptr::null_mut(), 2 * HALF, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0);
        assert!(start != libc::MAP_FAILED && libc::mprotect(start.add(HALF), HALF, libc::PROT_NONE) == 0);
        let copy = &mut std::slice::from_raw_parts_mut(start.cast::<u8>(), HALF)[HALF - text.len()..];
        copy.copy_from_slice(text);
        work(copy);
        libc::munmap(start, 2 * HALF);
    }
}

#[test]
fn judge_input_may_end_at_an_unmapped_page() {
    let text = rooks::input(&[[1, 1, 8, 2, 7, 3]; 1100]);
    for backend in Backend::available() {
        let solver = Solver { backend, threads: None };
        for end in (0..200).chain(12_200..12_400).chain(text.len() - 200..=text.len()) {
            at_the_edge(&text[..end], |text| assert_eq!(solver.solve(text).is_ok(), end >= 13_204, "{end}"));
        }
        for count in 0..130 {
            let column = |coordinate| vec![coordinate; count];
            at_the_edge(&column(3), |last| {
                let (king, first_rook) = ([&column(1)[..], &column(1)], [&column(8)[..], &column(2)]);
                let answers =
                    solver.evaluate(Columns { king, first_rook, second_rook: [&column(7), last] }).unwrap();
                assert_eq!(answers.iter().filter(|&mate| mate).count(), count);
            });
        }
    }
}

#[test]
fn a_fen_may_end_at_an_unmapped_page() {
    let text =
        "r111k111/11111111/11111111/111pP111/11111111/11111111/11111111/1111K11R w Kq d6 0 1 ; and a comment";
    for backend in Backend::available() {
        let mut analyser = Analyser::new(Options { backend, ..Options::default() });
        for end in 0..=text.len() {
            at_the_edge(&text.as_bytes()[..end], |text| {
                let ranges: Vec<_> = (0..=end).map(|start| start..end).collect();
                let valid = analyser.analyse(&Batch::borrowing(text, &ranges)).error(0).is_none();
                assert_eq!(valid, end >= 73 && end != 78, "{end}");
            });
        }
    }
}
