//! `matelane show`

use matelane::fields::{Crew, Query, Study, StudyError};
use matelane::io::Stdout;
use matelane::position::Rules;

use super::engine::Engine;
use super::error::{CommandError, Outcome};
use super::output::print;
use super::progress::Progress;
use super::scan::arguments::depth;
use super::terminal;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  matelane show '6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1'\n  matelane show --mate 2 --svg 'k7/8/2K5/8/8/8/8/1R6 w' > mate.svg"
)]
pub struct Arguments {
    /// The position, in quotes or as several words: a FEN, a link, or 'startpos moves ...'
    #[arg(required = true)]
    position: Vec<String>,
    /// Look for a forced mate in at most N moves, up to 20
    #[arg(long, value_name = "N", value_parser = depth(1))]
    mate: Option<u8>,
    /// Draw the board from Black's side
    #[arg(long)]
    flip: bool,
    /// Print a picture, with an arrow for each mating move
    #[arg(long)]
    svg: bool,
    /// How castling rights read
    #[arg(long, default_value = "auto")]
    rules: Rules,
}

impl Arguments {
    pub fn run(self, engine: &Engine, output: &mut Stdout) -> Outcome {
        let query =
            Query { mate: self.mate, rules: self.rules, backend: engine.backend()?, ..Query::default() };
        let crew = std::sync::Arc::new(Crew::new(engine.threads));
        let study = Progress::on_terminal("")
            .watching(self.mate.map(|_| crew.clone()), || Study::new(self.position.join(" "), &query, crew));
        let study = study.map_err(|error| match error {
            StudyError::Undecided(_) => {
                CommandError::usage(format!("{error}\n  help: pass --rules chess960 or --rules standard"))
            }
            _ => CommandError::input(error.to_string()),
        })?;
        print(
            output,
            if self.svg { study.svg(self.flip) } else { study.text(terminal::diagram_style(), self.flip) },
        )
    }
}
