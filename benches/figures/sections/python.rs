//! The Python package against its peers, and its tensors against filling an array.

use super::peers::STATUS;
use crate::inputs::{self, Corpus};
use crate::page::{Spread, table};
use crate::race::Race;
use crate::workshop::Workshop;

/// The label of a call to compare with, and its function.
type Other = (&'static str, &'static str);

const RUST_CHESS: Other = ("rust-chess", "peers.counts");
const BINDING: Other = ("rust-pgn-reader-python-binding", "peers.arrays");
const FILLING: Other = ("`numpy.ones` of that shape", "calls.filling");

pub fn measure(workshop: &Workshop) -> Option<String> {
    let python = workshop.python()?;
    let row = |title: &str, function: &str, options: &str, other: Other, inputs: &[(&Corpus, usize)]| {
        let options = format!("{options} --threads 1");
        let ratio = |&(corpus, rows): &(&Corpus, usize)| {
            let (input, mut race) =
                (corpus.file(workshop, rows), Race::new(format!("{title}, {}", corpus.name)));
            let ours = python.call(function, &options, &input);
            if other == FILLING {
                race.beside("matelane", ours);
                race.beside(other.0, python.call(other.1, &options, &input));
            } else {
                race.add("matelane", ours);
                race.add(other.0, python.call(other.1, "", &input));
            }
            let times = race.run(workshop);
            (corpus.name, times[other.0] / times["matelane"])
        };
        let spread: Spread = inputs.iter().map(ratio).collect();
        [title.to_owned(), other.0.to_owned(), spread.range()].into_iter().chain(spread.ends()).collect()
    };

    let (positions, games) = (inputs::positions::all(workshop), inputs::pgn::all(workshop));
    let [many, few] =
        [workshop.scaled(100_000), 256].map(|rows| positions.each_ref().map(|fens| (fens, rows)));
    // Some megabytes of each, since their games differ so in length.
    let games = games.each_ref().map(|games| {
        let bytes: usize = games.items.iter().map(String::len).sum();
        (games, (workshop.scaled(8_000_000) * games.items.len()).div_ceil(bytes))
    });
    let tensors = "--each-ply --fields squares,move_index,clock,eval";
    let rows = [
        row("Status and moves, from Arrow", "calls.analyse", STATUS.options, RUST_CHESS, &many),
        row("The same from a list", "calls.analyse_list", STATUS.options, RUST_CHESS, &many),
        row("The same, 256 rows a call", "calls.analyse_list", STATUS.options, RUST_CHESS, &few),
        row("Movetext to arrays", "calls.arrays", tensors, BINDING, &games),
        row("`planes`", "calls.tensor", "--fields planes", FILLING, &many),
        row("`legal_mask`", "calls.tensor", "--fields legal_mask", FILLING, &many),
    ];
    Some(table(&["Job", "Beside", "Times as fast", "Worst on", "Best on"], rows))
}
