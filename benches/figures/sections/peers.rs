//! `scan` against the fastest peer for each job, on each kind of input.

use matelane::Backend;

use crate::inputs::{self, Corpus};
use crate::page::{Spread, table};
use crate::race::{Race, Times};
use crate::runners::Runner;
use crate::workshop::Workshop;

/// The chart knows these tables by it.
pub const HEAD: [&str; 2] = ["Job", "Fastest peer"];

/// How many milliseconds of the peers' time an input is sized for.
const HEAT: usize = 20;
const FINAL: usize = 400;

const ALL_CORES: &str = "All cores";

pub struct Job {
    title: &'static str,
    /// Those of `scan`.
    pub options: &'static str,
    /// The same for the program in `benches/peer`, and the crates on which it has the job.
    pub peer: &'static str,
    crates: &'static [&'static str],
}

const CRATES: &[&str] = &["cozy-chess", "shakmaty", "chess"];
const COZY_CHESS: &[&str] = &["cozy-chess"];
const WITH_SAN: &[&str] = &["cozy-chess", "shakmaty"];

const fn job(title: &'static str, options: &'static str, peer: &'static str, crates: &'static [&str]) -> Job {
    Job { title, options, peer, crates }
}

pub const STATUS: Job = job("Status and number of moves", "--fields status,legal_moves", "status", CRATES);
pub const MATES: Job =
    job("The same with mates in one", "--fields status,legal_moves,mate_in_1", "mates", CRATES);

pub fn positions(workshop: &Workshop) -> String {
    let moves = job("Every legal move", "--fields legal_uci", "moves", COZY_CHESS);
    ratios(workshop, &[STATUS, MATES, moves], &inputs::positions::all(workshop))
}

pub fn searches(workshop: &Workshop) -> String {
    let jobs = [
        job("Perft 3", "--perft 3 --fields perft", "perft 3", CRATES),
        job("Mate in 2", "--mate 2 --fields mate_in,mate_moves", "mate 2", COZY_CHESS),
        job("Mate in 3", "--mate 3 --fields mate_in,mate_moves", "mate 3", COZY_CHESS),
    ];
    ratios(workshop, &jobs, &inputs::positions::all(workshop))
}

pub fn games(workshop: &Workshop) -> String {
    let mates = "--each-ply --only mate-in-1 --fields game,ply,mate_in_1";
    let jobs = [
        job("Replay each game", "--fields ply,status", "games", WITH_SAN),
        job("Mates in one at each ply", mates, "plies", WITH_SAN),
    ];
    ratios(workshop, &jobs, &inputs::pgn::all(workshop))
}

/// The crate that is fastest at a job on this input, and its seconds for a row.
pub fn heat(workshop: &Workshop, job: &Job, corpus: &Corpus) -> (String, f64) {
    let peer =
        |name: &str, rows| workshop.peer(&format!("{name} {}", job.peer), &corpus.file(workshop, rows));
    let is_enough = |&rows: &usize| peer(job.crates[0], rows).seconds() * 1e3 > workshop.scaled(HEAT) as f64;
    let rows = (2..).map(|power| 1 << power).find(is_enough).unwrap();
    let mut race = Race::new(format!("{}, heat on {rows} of {}", job.title, corpus.name));
    job.crates.iter().for_each(|name| race.add(name, peer(name, rows)));
    let (name, time) =
        race.run(workshop).0.into_iter().min_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
    (name, time / rows as f64)
}

/// The fastest peer comes first.
fn race(workshop: &Workshop, job: &Job, corpus: &Corpus) -> Times {
    let (peer, each) = heat(workshop, job, corpus);
    let rows = (workshop.scaled(FINAL) as f64 / 1e3 / each).ceil() as usize;
    let (input, mut race) =
        (corpus.file(workshop, rows), Race::new(format!("{}, {rows} of {}", job.title, corpus.name)));
    let scan = |more: &str| workshop.matelane(&format!("scan {} {more}", job.options), &input);
    race.add(&peer, workshop.peer(&format!("{peer} {}", job.peer), &input));
    for backend in Backend::available() {
        race.add(&format!("`{backend}`"), scan(&format!("--threads 1 --backend {backend}")));
    }
    race.add(ALL_CORES, scan(""));
    race.run(workshop)
}

fn ratios(workshop: &Workshop, jobs: &[Job], corpora: &[Corpus]) -> String {
    let ours = Backend::available().map(|backend| format!("`{backend}`")).chain([ALL_CORES.into()]);
    let ours = Vec::from_iter(ours);
    let rows = jobs.iter().map(|job| {
        let races = Vec::from_iter(corpora.iter().map(|corpus| (corpus.name, race(workshop, job, corpus))));
        workshop.sweep();
        let spread =
            |label: &String| races.iter().map(|(name, times)| (*name, times.0[0].1 / times[label])).collect();
        let spreads: Vec<Spread> = ours.iter().map(spread).collect();
        let winners = job.crates.iter().filter(|name| races.iter().any(|race| race.1.get(name).is_some()));
        let names = [job.title.to_owned(), Vec::from_iter(winners.copied()).join(", ")];
        names.into_iter().chain(spreads.iter().map(Spread::range)).chain(spreads[0].ends()).collect()
    });
    let head = HEAD.into_iter().chain(ours.iter().map(String::as_str)).chain(["Worst on", "Best on"]);
    table(&Vec::from_iter(head), rows)
}
