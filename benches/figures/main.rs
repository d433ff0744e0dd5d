//! Every figure in `docs/performance.md`, each beside its baseline.
//!
//! `cargo bench --bench figures -- [--fens FILE] [--write] [WORD]` prints the tables whose titles
//! hold `WORD`. `--fens` takes the positions from a file of six-field FENs, and `--write` puts the
//! tables and the chart into `docs/`. It needs a Unix shell, `g++`, `zstd` and `gzip`.

mod chart;
mod checkmate;
#[path = "../../tests/suite/games.rs"]
mod games;
mod race;
mod scan;
mod workshop;

use std::path::Path;

use race::Races;
use workshop::Workshop;

fn main() {
    let (mut fens, mut write, mut filter) = (None, false, String::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--fens" => fens = arguments.next(),
            "--write" => write = true,
            "--bench" => {}
            _ => filter = argument,
        }
    }
    assert!(!write || filter.is_empty(), "--write needs all the tables");
    let (workshop, mut races) = (Workshop::new(), Races::new(filter));
    checkmate::run(&workshop, &mut races);
    scan::run(&workshop, &mut races, fens.as_deref());

    if write {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
        let page = std::fs::read_to_string(docs.join("performance.md")).unwrap();
        let (prose, _) = page.split_once("## Figures\n").expect("the page ends with its figures");
        std::fs::write(docs.join("performance.md"), format!("{prose}## Figures\n{}", races.markdown))
            .unwrap();
        std::fs::write(docs.join("performance.svg"), chart::draw(&races)).unwrap();
    }
}
