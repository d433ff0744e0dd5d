//! `matelane backends`

use matelane::Backend;
use matelane::io::Stdout;

use super::error::Outcome;
use super::output::print;

pub fn run(output: &mut Stdout) -> Outcome {
    let lines = Backend::available().map(|backend| format!("{backend:10}{}\n", backend.description()));
    print(output, lines.collect::<String>())
}
