//! `matelane backends`

use super::failure::Outcome;
use super::print;
use crate::io::output::Stdout;
use crate::lanes::Backend;

pub fn run(output: &mut Stdout) -> Outcome {
    let lines = Backend::available().map(|backend| format!("{backend:10}{}\n", backend.description()));
    print(output, lines.collect::<String>())
}
