//! `matelane scan` as a careful user would write it on each of the fastest chess crates.
//!
//! `peer CRATE JOB [DEPTH] < FILE` prints what matelane prints for that job, on one thread.

mod boards;
mod cozy;
mod games;
mod positions;
mod solver;
mod text;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::os::fd::AsFd;

use cozy_chess::Board as Cozy;
use shakmaty::Chess as Shakmaty;

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let input = File::from(std::io::stdin().as_fd().try_clone_to_owned()?);
    let out = &mut BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["cozy-chess", job @ ("status" | "mates")] => positions::count::<Cozy>(job == "mates", input, out),
        ["shakmaty", job @ ("status" | "mates")] => positions::count::<Shakmaty>(job == "mates", input, out),
        ["chess", job @ ("status" | "mates")] => positions::count::<chess::Board>(job == "mates", input, out),
        ["cozy-chess", "moves"] => positions::list(input, out),
        ["cozy-chess", "perft", depth] => positions::perft::<Cozy>(depth.parse()?, input, out),
        ["shakmaty", "perft", depth] => positions::perft::<Shakmaty>(depth.parse()?, input, out),
        ["chess", "perft", depth] => positions::perft::<chess::Board>(depth.parse()?, input, out),
        ["cozy-chess", "mate", depth] => positions::solve(depth.parse()?, input, out),
        ["cozy-chess", job @ ("games" | "plies")] => games::replay::<Cozy>(job == "plies", input, out),
        ["shakmaty", job @ ("games" | "plies")] => games::replay::<Shakmaty>(job == "plies", input, out),
        _ => Err("usage: peer CRATE status|mates|moves|perft N|mate N|games|plies < FILE".into()),
    }?;
    Ok(out.flush()?)
}
