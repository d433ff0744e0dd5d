//! `matelane checkmate`

use std::io;
use std::path::PathBuf;

use matelane::checkmate::{Answers, Solver};
use matelane::io::Stdout;
use matelane::judge::explain_checkmate;
use matelane::problems::checkmate::PROBLEM;
use memmap2::MmapMut;

use super::engine::Engine;
use super::error::{CommandError, Outcome};
use super::source::{self, Source};
use super::terminal;

pub const NAME: &str = PROBLEM.name;

#[derive(clap::Args, Default)]
#[command(
    after_help = "Examples:\n  matelane checkmate cases.txt\n  echo 1  1 1  8 2  7 3 | matelane checkmate --explain"
)]
pub struct Arguments {
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
    /// Draw each case, and name its mates or the king's escapes
    #[arg(long)]
    explain: bool,
}

impl Arguments {
    pub fn run(self, engine: &Engine, output: &mut Stdout) -> Outcome {
        let solver = Solver { backend: engine.backend()?, threads: engine.threads };
        let (name, mut input) = source::open(self.file.as_deref())?;
        let unreadable = |error| CommandError::reading(&name, error);
        if self.explain {
            let cases = solver.parse_reader(input.reader()).map_err(unreadable)?;
            return explain_checkmate(&cases, terminal::diagram_style(), output)
                .map_err(CommandError::writing);
        }
        let answers = match &mut input {
            Source::Mapped(file) => solver.solve(file.bytes()).map_err(Into::into),
            Source::Stream(stream) => solver.solve_reader(stream),
        };
        write(&answers.map_err(unreadable)?, output).map_err(CommandError::writing)
    }
}

/// Output of a judge's size is one `write`.
fn write(answers: &Answers, output: &mut Stdout) -> io::Result<()> {
    if answers.len() * "YES\n".len() > Answers::BUFFER && Some(answers.len()) <= PROBLEM.most_cases {
        answers.write_through(&mut huge_page()?, output)
    } else {
        answers.write_to(output)
    }
}

/// A 2 MiB buffer. As one huge page it costs less than the faults of a hundred small ones.
fn huge_page() -> io::Result<MmapMut> {
    let buffer = MmapMut::map_anon(2 << 20)?;
    #[cfg(target_os = "linux")]
    let _only_a_hint = buffer.advise(memmap2::Advice::HugePage);
    Ok(buffer)
}
