//! CHECKMATE against programs in C++, and on other spellings of its input.

use std::path::{Path, PathBuf};
use std::process::Command;

use matelane::Backend;
use matelane::checkmate::Solver;

use crate::inputs::utf16;
use crate::page::{grouped, milliseconds, rounded, table};
use crate::race::{Race, Times};
use crate::runners::{Call, Process};
use crate::workshop::{Workshop, output};

const JUDGE_SIZE: usize = 160_000;

/// An input of so many legal cases, drawn at random.
fn drawn(workshop: &Workshop, cases: usize) -> PathBuf {
    let arguments = ["gen", "checkmate", "--seed", "1", "--cases", &cases.to_string()];
    workshop.file(&format!("{cases}.in"), || output(Command::new(&workshop.options.binary).args(arguments)))
}

fn solvers(workshop: &Workshop, cases: usize) -> Times {
    let (input, mut race) = (&drawn(workshop, cases), Race::new(format!("{cases} cases")).lasting(2));
    let baseline = |name| Process::new(workshop.baseline(name), "", input);
    // The slowest runners would take most of the run at the largest size.
    let is_small = cases <= workshop.scaled(10 * JUDGE_SIZE);
    race.beside("`floor`", baseline("floor"));
    race.add("`table`", baseline("table"));
    if is_small {
        race.add("`typical`", baseline("typical"));
    }
    race.add("matelane", workshop.matelane("", input));
    if let Some(binary) = &workshop.options.static_binary {
        race.add("matelane, linked statically", Process::new(binary, "", input));
    }
    for backend in Backend::available() {
        let arguments = format!("--threads 1 --backend {backend}");
        race.add(&format!("`{backend}`, one thread"), workshop.matelane(&arguments, input));
    }
    race.add("One-file submission", Process::new(workshop.bundle(), "", input));
    let text = std::fs::read(input).unwrap();
    let print = |answers: matelane::checkmate::Answers| {
        let mut printed = Vec::new();
        answers.write_to(&mut printed).unwrap();
        printed
    };
    race.add("Rust, from text in memory", Call(move || Solver::default().solve(&text).unwrap(), print));
    if let Some(python) = workshop.python().filter(|_| is_small) {
        race.add("Python, from an array", python.call("calls.checkmate", "", input));
    }
    race.run(workshop)
}

fn by_size(workshop: &Workshop) -> String {
    let sizes = [1, JUDGE_SIZE, 10 * JUDGE_SIZE, 100 * JUDGE_SIZE].map(|cases| workshop.scaled(cases));
    let columns = sizes.map(|cases| solvers(workshop, cases));
    let rows = columns[0].labels().map(|label| {
        let cell = |times: &Times| {
            let time = times.get(label)?;
            Some(format!("{} ({})", milliseconds(*time), rounded(time / times["`floor`"])))
        };
        [label.to_owned()]
            .into_iter()
            .chain(columns.iter().map(|times| cell(times).unwrap_or_default()))
            .collect()
    });
    let cases = sizes.map(|cases| format!("{} case{}", grouped(cases), if cases == 1 { "" } else { "s" }));
    table(&[&["ms (times `floor`'s)".to_owned()][..], &cases].concat(), rows)
}

fn spellings(workshop: &Workshop) -> String {
    let cases = workshop.scaled(100 * JUDGE_SIZE);
    let (clean, mut race) = (drawn(workshop, cases), Race::new("Spellings"));
    let text = std::fs::read_to_string(&clean).unwrap();
    let gap = || ["\t", " ", "\r\n", "  ", " \n\n"][fastrand::usize(..5)];
    let spaced: String = text.split_ascii_whitespace().flat_map(|word| [word, gap()]).collect();
    race.add("clean", workshop.matelane("", &clean));
    for (label, bytes) in [
        ("with CRLF", text.replace('\n', "\r\n").into_bytes()),
        ("with random white space", spaced.into_bytes()),
        ("with a zero before every second number", text.replace(' ', " 0").into_bytes()),
        ("in UTF-16", utf16(&text)),
    ] {
        race.add(label, workshop.matelane("", &workshop.file(label, || bytes)));
    }
    race.add("from a pipe to a pipe", workshop.matelane("", &clean).between_pipes());
    let times = race.run(workshop);
    let ratios =
        times.0[1..].iter().map(|(label, time)| format!("{} {label}", rounded(time / times["clean"])));
    format!(
        "As multiples of a clean file's time, {} cases take {}.\n",
        grouped(cases),
        Vec::from_iter(ratios).join(", ")
    )
}

fn tools(workshop: &Workshop) -> String {
    let (mut race, nothing) = (Race::new("Tools"), Path::new("/dev/null"));
    let itself = shlex::try_quote(&workshop.options.binary).unwrap();
    race.beside("`gen checkmate`", workshop.matelane("gen checkmate", nothing));
    race.beside(
        "`verify checkmate`, of matelane,",
        workshop.matelane(&format!("verify checkmate -- {itself}"), nothing),
    );
    let judge_size = drawn(workshop, workshop.scaled(JUDGE_SIZE));
    race.beside("`--explain`, at judge size,", workshop.matelane("checkmate --explain", &judge_size));
    let times = race
        .run(workshop)
        .0
        .into_iter()
        .map(|(label, time)| format!("{label} takes {} ms", milliseconds(time)));
    Vec::from_iter(times).join("; ") + ".\n"
}

pub fn measure(workshop: &Workshop) -> String {
    [by_size, spellings, tools].map(|part| part(workshop)).join("\n")
}
