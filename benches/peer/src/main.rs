//! `matelane scan` on cozy-chess, for a file with one six-field FEN a line.
//!
//! Prints `status,legal_moves`, and for `mate` also `mate_in_1`.

mod verdict;

use std::io::{BufWriter, Write};

use verdict::{Verdict, judge};

fn push_number(row: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        push_number(row, number / 10);
    }
    row.push(b'0' + (number % 10) as u8);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, path] = &arguments[..] else {
        return Err("usage: peer status|mate FILE".into());
    };
    let find_mates = job == "mate";
    // SAFETY: nothing changes the input during a benchmark.
    let map = unsafe { memmap2::Mmap::map(&std::fs::File::open(path)?)? };
    let text = std::str::from_utf8(&map)?;
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    writeln!(out, "status,legal_moves{}", if find_mates { ",mate_in_1" } else { "" })?;

    let (mut row, mut mates, mut start) = (Vec::new(), Vec::new(), 0);
    for end in memchr::memchr_iter(b'\n', &map) {
        row.clear();
        mates.clear();
        match judge(&text[start..end], find_mates.then_some(&mut mates)) {
            None => row.extend_from_slice(b"invalid,"),
            Some(Verdict { in_check, legal_moves }) => {
                row.extend_from_slice(match (in_check, legal_moves) {
                    (true, 0) => b"checkmate,",
                    (false, 0) => b"stalemate,",
                    (true, _) => b"check,",
                    (false, _) => b"normal,",
                });
                push_number(&mut row, legal_moves);
            }
        }
        if find_mates {
            mates.sort();
            row.push(b',');
            row.extend_from_slice(mates.join(" ").as_bytes());
        }
        row.push(b'\n');
        out.write_all(&row)?;
        start = end + 1;
    }
    Ok(out.flush()?)
}
