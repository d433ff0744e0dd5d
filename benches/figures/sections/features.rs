//! What each feature costs: through each door, on each backend, and at three sizes.

use std::path::Path;

use matelane::Backend;

use crate::inputs::{self, Corpus};
use crate::page::{Spread, grouped, milliseconds, table};
use crate::race::{Race, Times};
use crate::runners::{self, Runner};
use crate::workshop::Workshop;

const ROWS: usize = 100_000;
const GAMES: usize = 2000;

/// A feature that takes more seconds at its usual size is not run at ten times that.
const QUICK: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Door {
    Command,
    Rust,
    Python,
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Positions,
    InvalidRows,
    Games,
}

/// Options of `scan`, and what to run them on.
struct Feature<'a> {
    options: &'a str,
    corpus: &'a Corpus,
    holds: Holds,
    rows: usize,
}

/// The times of one feature, by [`label`].
struct Measured {
    one: Times,
    usual: Times,
    tenfold: Option<Times>,
}

fn label(door: Door, backend: Backend) -> String {
    format!("{door:?} {backend}")
}

fn doors(workshop: &Workshop) -> Vec<Door> {
    [Door::Command, Door::Rust].into_iter().chain(workshop.python().map(|_| Door::Python)).collect()
}

impl Feature<'_> {
    fn runner<'a>(
        &self,
        workshop: &'a Workshop,
        (door, backend): (Door, Backend),
        (file, text): (&Path, &'a str),
    ) -> Box<dyn Runner + 'a> {
        let options = format!("{} --threads 1 --backend {backend}", self.options);
        let command = || workshop.matelane(&format!("scan {options}"), file);
        let python = |function| workshop.python().unwrap().call(function, &options, file);
        match (door, self.holds) {
            (Door::Command, Holds::InvalidRows) => Box::new(command().failing()),
            (Door::Command, _) => Box::new(command()),
            (Door::Rust, Holds::Games) => Box::new(runners::on_games(&options, text)),
            (Door::Rust, _) => Box::new(runners::on_positions(&options, text)),
            (Door::Python, Holds::Games) => Box::new(python("calls.scan")),
            (Door::Python, _) => Box::new(python("calls.analyse")),
        }
    }

    fn race(&self, workshop: &Workshop, rows: usize, backends: &[Backend]) -> Times {
        let (file, text) = (self.corpus.file(workshop, rows), self.corpus.text(rows));
        let mut race = Race::new(format!("{}, {rows} of {}", self.options, self.corpus.name));
        for door in doors(workshop) {
            for &backend in backends {
                race.add(&label(door, backend), self.runner(workshop, (door, backend), (&file, &text)));
            }
        }
        race.run(workshop)
    }

    fn measure(&self, workshop: &Workshop, backends: &[Backend]) -> Measured {
        let usual = self.race(workshop, self.rows, backends);
        let is_quick = usual[&label(Door::Command, backends[0])] < QUICK;
        let tenfold = is_quick.then(|| self.race(workshop, 10 * self.rows, &backends[..1]));
        Measured { one: self.race(workshop, 1, &backends[..1]), usual, tenfold }
    }
}

pub fn measure(workshop: &Workshop) -> String {
    let (puzzles, games) = (inputs::positions::puzzles(workshop), inputs::pgn::with_clocks(workshop));
    let mut invalid = inputs::positions::half_invalid(&puzzles);
    // So that a single row is invalid too.
    invalid.items[0] = puzzles.items[0].replacen('k', "x", 1);
    // The puzzles, repeated to ten times the size, would be nearly all duplicates.
    let fresh =
        Corpus::new("random games", inputs::positions::played(|_| true).take(workshop.scaled(10 * ROWS)));

    let feature =
        |options, corpus, holds, rows| Feature { options, corpus, holds, rows: workshop.scaled(rows) };
    let on_puzzles = |options, rows| feature(options, &puzzles, Holds::Positions, rows);
    let on_games = |options| feature(options, &games, Holds::Games, GAMES);
    let features = [
        on_puzzles("--fields status,legal_moves", ROWS),
        on_puzzles("--fields mate_in_1", ROWS),
        feature("--fields status,legal_moves", &invalid, Holds::InvalidRows, ROWS),
        on_puzzles("--fields legal_uci", ROWS),
        on_puzzles("--fields legal_san", ROWS),
        on_puzzles("--fields epd,material,flaws,pattern", ROWS),
        on_puzzles("--where pieces>6 --fields game", ROWS),
        on_puzzles("--only quiet --fields game", ROWS),
        feature("--drop duplicate --fields game", &fresh, Holds::Positions, ROWS),
        on_puzzles("--perft 3 --fields perft", ROWS / 100),
        on_puzzles("--mate 2 --fields mate_moves", ROWS / 10),
        on_puzzles("--mate 3 --fields mate_line", ROWS / 100),
        on_games("--fields ply,status"),
        on_games("--each-ply --fields fen,move"),
        on_games("--each-ply --only missed-mate --fields move_san"),
    ];

    let backends = Vec::from_iter(Backend::available());
    let measured = features.each_ref().map(|feature| feature.measure(workshop, &backends));
    let doors = doors(workshop);
    by_feature(&features, &measured, &doors, &backends) + "\n" + &by_door(&measured, &doors, &backends)
}

/// The command on each backend, and the other doors on the best.
fn by_feature(features: &[Feature], measured: &[Measured], doors: &[Door], backends: &[Backend]) -> String {
    let commands = backends.iter().map(|&backend| (format!("`{backend}`"), label(Door::Command, backend)));
    let others = doors[1..].iter().map(|&door| (format!("{door:?}"), label(door, backends[0])));
    let (names, labels): (Vec<_>, Vec<_>) = commands.chain(others).unzip();
    let rows = features.iter().zip(measured).map(|(feature, times)| {
        let name = feature.corpus.name;
        let input = match feature.holds {
            Holds::Games => "games".to_owned(),
            _ if name == "puzzles" => "rows".to_owned(),
            _ => format!("rows, {name}"),
        };
        let words = [format!("`{}`", feature.options), format!("{} {input}", grouped(feature.rows))];
        words.into_iter().chain(labels.iter().map(|label| milliseconds(times.usual[label]))).collect()
    });
    table(&[vec!["Milliseconds for".to_owned(), "Input".to_owned()], names].concat(), rows)
}

/// Ranges over the features.
fn by_door(measured: &[Measured], doors: &[Door], backends: &[Backend]) -> String {
    let range = |figure: &dyn Fn(&Measured) -> Option<f64>| {
        measured.iter().filter_map(|times| Some(("", figure(times)?))).collect::<Spread>().range()
    };
    let rows = doors.iter().map(|&door| {
        let best = &label(door, backends[0]);
        let one = range(&|times| Some(times.one[best] * 1e6));
        let tenfold = range(&|times| Some(times.tenfold.as_ref()?[best] / times.usual[best]));
        let slower = backends[1..]
            .iter()
            .map(|&backend| range(&|times| Some(times.usual[&label(door, backend)] / times.usual[best])));
        [format!("{door:?}"), one, tenfold].into_iter().chain(slower).collect()
    });
    let head = ["Through", "One row or game, µs", "Ten times the input, times as long"].map(String::from);
    let slower = backends[1..].iter().map(|backend| format!("`{backend}`, times as long"));
    table(&Vec::from_iter(head.into_iter().chain(slower)), rows)
}
