use std::io::{Write, stdin, stdout};

fn main() {
    if let Err(error) = solve() {
        eprintln!("{}: {error}", PROBLEM.name);
        std::process::exit(1);
    }
}

fn solve() -> Result<(), Box<dyn std::error::Error>> {
    let answer = problems::reader::answer_all::<Box<dyn std::error::Error>>(&PROBLEM, stdin().lock())?;
    Ok(stdout().write_all(answer.as_bytes())?)
}
