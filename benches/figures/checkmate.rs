//! The races of the judge problems and their tools.

use std::process::Command;

use matelane::Backend;
use matelane::checkmate::Solver;

use crate::race::{Process, Races, Ratio, Runner};
use crate::workshop::{MATELANE, Workshop, output, utf16};

pub const HEADLINE: &str = "CHECKMATE";
pub const JUDGE_SIZE: usize = 160_000;

/// An input of `count` cases drawn from those whose answer is `wanted`, or from all.
fn drawn(count: usize, wanted: Option<bool>) -> String {
    let all = output(Command::new(MATELANE).args(["gen", "checkmate", "--all"]));
    let (answers, mut random) = (Solver::default().solve(&all).unwrap(), fastrand::Rng::with_seed(1));
    let cases = all[all.len() - 12 * answers.len()..].chunks(12).zip(answers.iter());
    let cases: Vec<_> =
        cases.filter(|case| wanted.is_none_or(|wanted| case.1 == wanted)).map(|case| case.0).collect();
    let body: Vec<_> = (0..count).map(|_| cases[random.usize(..cases.len())]).collect();
    format!("{count}\n") + str::from_utf8(&body.concat()).unwrap()
}

pub fn run(workshop: &Workshop, races: &mut Races) {
    let clean = |count: usize| workshop.file(&format!("{count}.in"), || drawn(count, None).into_bytes());
    let sizes = [1, JUDGE_SIZE, 10 * JUDGE_SIZE, 100 * JUDGE_SIZE];

    races.table(HEADLINE, Ratio::Time, &sizes, "case", |count, field| {
        let input = clean(count);
        let solver = |program: &str, arguments: &str| Process::new(program, arguments, &input).compared();
        field.add("`floor`", Process::new(&workshop.baseline("floor"), "", &input));
        field.add("`table`", solver(&workshop.baseline("table"), ""));
        if count <= 10 * JUDGE_SIZE {
            field.add("`typical`", solver(&workshop.baseline("typical"), ""));
        }
        field.add("`matelane`", solver(MATELANE, ""));
        for backend in Backend::available() {
            field.add(
                &format!("`{backend}`, one thread"),
                solver(MATELANE, &format!("--threads 1 --backend {backend}")),
            );
        }
        field.add("bundle", solver(&workshop.bundle("checkmate"), ""));
        let (text, mut printed) = (std::fs::read(&input).unwrap(), Vec::new());
        let call = move || {
            printed.clear();
            Solver::default().solve(&text).unwrap().write_to(&mut printed).unwrap();
        };
        field.add("library, in memory", Runner::Call(Box::new(call)));
    });

    races.table("CHECKMATE through files and pipes", Ratio::Time, &sizes, "case", |count, field| {
        let solver = Process::new(MATELANE, "", &clean(count)).compared();
        field.add("`cat FILE \\| wc -c`", Process::new("wc", "-c", &clean(count)).piped_in());
        field.add("from a pipe", solver.clone().piped_in());
        field.add("to a file", solver.clone().saved_to(workshop.path("output")));
        field.add("to a pipe", solver.clone().piped_out());
        field.add("from a pipe to a pipe", solver.piped_in().piped_out());
        field.add(
            "bundle, from a pipe",
            Process::new(&workshop.bundle("checkmate"), "", &clean(count)).compared().piped_in(),
        );
    });

    races.table("CHECKMATE on other input", Ratio::Time, &sizes[1..], "case", |count, field| {
        let text = std::fs::read_to_string(clean(count)).unwrap();
        let solver = |name: &str, contents: Vec<u8>| {
            Process::new(MATELANE, "", &workshop.file(&format!("{count}-{name}"), || contents))
        };
        let lines = || text.split_inclusive('\n');
        let gap = |_| ["\t", " ", "\r\n", "  ", " \n\n"][fastrand::usize(..5)];
        let spaced: String = text.split_whitespace().flat_map(|word| [word, gap(())]).collect();
        let parted: String = lines()
            .enumerate()
            .flat_map(|(index, line)| [line, if index % 3 == 0 { "\n" } else { "" }])
            .collect();
        field.add("clean", Process::new(MATELANE, "", &clean(count)).compared());
        field.add("all YES", solver("yes", drawn(count, Some(true)).into()));
        field.add("all NO", solver("no", drawn(count, Some(false)).into()));
        field.add("CRLF", solver("crlf", text.replace('\n', "\r\n").into()).compared());
        field.add("a blank line between cases", solver("parted", parted.into()).compared());
        field.add("random white space", solver("spaced", spaced.into()).compared());
        field.add("UTF-16", solver("utf16", utf16(&text)).compared());
        field.add("each `y` as `01` to `08`", solver("zeros", text.replace(' ', " 0").into()).compared());
        if count == JUDGE_SIZE {
            field
                .add("clean, with `--explain`", Process::new(MATELANE, "checkmate --explain", &clean(count)));
        }
    });

    races.table("The other subcommands", Ratio::Time, &[1], "run", |_, field| {
        field.add("`floor` on one case", Process::new(&workshop.baseline("floor"), "", &clean(1)));
        for (problem, sample) in [("queen", "8 3 5"), ("queen-knight", "2 3 4 8")] {
            let input = workshop.file(&format!("{problem}.in"), || sample.into());
            field.add(&format!("`{problem}`"), Process::new(MATELANE, problem, &input));
            field.add(
                &format!("`{problem}`, from a pipe to a pipe"),
                Process::new(MATELANE, problem, &input).piped_in().piped_out(),
            );
            field.add(&format!("`{problem}` bundle"), Process::new(&workshop.bundle(problem), "", &input));
        }
        let tool = |arguments: &str| Process::new(MATELANE, arguments, "/dev/null");
        field.add("`show`", tool("show 6k1/5ppp/8/8/8/8/5PPP/3R2K1 w"));
        for arguments in [
            "backends",
            "completions bash",
            "bundle checkmate",
            "gen checkmate",
            "gen checkmate --cases 16000000",
        ] {
            field.add(&format!("`{arguments}`"), tool(arguments));
        }
        for problem in ["checkmate", "queen", "queen-knight"] {
            field.add(
                &format!("`verify {problem}`, of matelane"),
                tool(&format!("verify {problem} --")).argument(MATELANE).argument(problem),
            );
        }
    });
    workshop.sweep();
}
