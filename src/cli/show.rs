//! `matelane show`

use matelane::Diagram;
use matelane::io::Stdout;
use matelane::position::{Analyser, Batch, Options, PositionError, Rules};

use super::engine::Engine;
use super::error::{CommandError as Failure, Outcome};
use super::output::print;
use super::terminal;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  matelane show '6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1'")]
pub struct Arguments {
    /// The position, in quotes or as several words
    #[arg(required = true)]
    fen: Vec<String>,
    /// How castling rights read
    #[arg(long, default_value = "auto")]
    rules: Rules,
}

impl Arguments {
    pub fn run(self, engine: &Engine, output: &mut Stdout) -> Outcome {
        let mut batch = Batch::default();
        batch.push(self.fen.join(" "));
        let mut analyser =
            Analyser::new(Options { backend: engine.backend()?, rules: self.rules, ..Options::default() });
        let answers = analyser.analyse(&batch);
        match answers.error(0) {
            Some(error @ PositionError::AmbiguousCastling) => {
                return Err(Failure::usage(format!(
                    "{error}\n  help: pass --rules chess960 or --rules standard"
                )));
            }
            Some(error) => return Err(Failure::input(format!("the position is invalid: {error}"))),
            None => {}
        }
        let (position, mates) = (answers.position(&batch, 0).expect("it has no error"), answers.mates(0));
        let marked = mates.iter().fold(0, |marked, mate| marked | mate.to().bit());
        let board = Diagram {
            pieces: position.pieces().map(|(square, side, piece)| (square, piece.letter(side))).collect(),
            marked,
            ..Diagram::default()
        }
        .draw(terminal::diagram_style());
        let names: Vec<_> =
            answers.mates_in_san(0).zip(mates).map(|(san, uci)| format!("{san} ({uci})")).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        let (side, status, moves) = (position.turn(), answers.statuses()[0], answers.legal_moves()[0]);
        print(
            output,
            format!(
                "{board}\n{side:?} to move\nstatus: {status}\nlegal moves: {moves}\nmate in 1: {names}\n"
            ),
        )
    }
}
