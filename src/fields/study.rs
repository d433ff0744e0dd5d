//! One position, drawn and described for a person.

use std::sync::Arc;

use super::engine::Engine;
use super::error::{QueryError, RunError};
use super::plan::Plan;
use super::query::Query;
use crate::board::diagram::{Diagram, Style};
use crate::position::{Colour, Move, Position, PositionError};
use crate::search::crew::Crew;

/// A position with its status and its mates, as `matelane show` prints it.
///
/// ```
/// use matelane::fields::{Query, Study};
///
/// let study = Study::new("k7/8/2K5/8/8/8/8/1R6 w", &Query { mate: Some(2), ..Query::default() }, Default::default())?;
/// assert!(study.text(matelane::Style::Ascii, false).ends_with("mate in 2: Kc7 (c6c7)\nline: 1. Kc7 Ka7 2. Ra1#\n"));
/// # Ok::<(), matelane::fields::StudyError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    diagram: Diagram,
    lines: Vec<String>,
}

/// Why a position cannot be studied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StudyError {
    #[error("the position is invalid: {0}")]
    Invalid(String),
    #[error(transparent)]
    Undecided(PositionError),
    #[error(transparent)]
    Query(#[from] QueryError),
    #[error(transparent)]
    Run(#[from] RunError),
}

impl Study {
    /// Studies the position in `text`. Of the `settings`, the mate, the rules and the backend count.
    pub fn new(text: impl AsRef<[u8]>, settings: &Query, crew: Arc<Crew>) -> Result<Self, StudyError> {
        let Query { mate, rules, backend, .. } = *settings;
        let fields = ["status", "legal_moves", "pattern", "mate_in", "mate_moves", "mate_line"]
            .map(String::from)
            .into();
        let plan = Plan::new(&Query { fields, mate: mate.or(Some(1)), rules, backend, ..Query::default() })?;
        let mut results = Engine::with_crew(plan, crew).run(&[&text].into_iter().collect())?;
        if let Some((_, error)) = results.undecided {
            return Err(StudyError::Undecided(error));
        }
        let position = Position::from_text(text, rules)
            .map_err(|error| StudyError::Invalid(results.causes.pop().unwrap_or(error.to_string())))?;
        let [status, count, pattern, length, keys, line] =
            std::array::from_fn(|field| results.columns[field].text(0));
        let [keys, line] =
            [keys, line].map(|moves| Vec::<Move>::from_iter(moves.split(' ').flat_map(str::parse)));

        let mut lines = vec![format!("{:?} to move", position.turn()), format!("status: {status}")];
        lines.extend((!pattern.is_empty()).then(|| format!("pattern: {pattern}")));
        lines.push(format!("legal moves: {count}"));
        let names: Vec<_> =
            keys.iter().flat_map(|&key| position.san(key).map(|san| format!("{san} ({key})"))).collect();
        lines.push(match &names[..] {
            [] => format!("mate in {}: none", mate.unwrap_or(1)),
            _ => format!("mate in {length}: {}", names.join(", ")),
        });
        lines.extend((line.len() > 1).then(|| format!("line: {}", numbered(position, &line))));
        let diagram = Diagram {
            pieces: position.pieces().map(|(square, colour, piece)| (square, piece.letter(colour))).collect(),
            marked: keys.iter().fold(0, |marked, key| marked | key.to().bit()),
            arrows: keys.iter().map(|key| (key.from(), key.to())).collect(),
            flipped: false,
        };
        Ok(Self { diagram, lines })
    }

    /// The board, from Black's side if it is `flipped`, and a few lines about it.
    pub fn text(&self, style: Style, flipped: bool) -> String {
        format!("{}\n{}\n", Diagram { flipped, ..self.diagram.clone() }.draw(style), self.lines.join("\n"))
    }

    /// The same as a picture that stands alone, with an arrow for each mating move.
    pub fn svg(&self, flipped: bool) -> String {
        Diagram { flipped, ..self.diagram.clone() }.svg(&self.lines)
    }
}

/// A legal `line` in SAN, with its moves numbered from 1.
fn numbered(mut position: Position, line: &[Move]) -> String {
    let words = line.iter().zip(usize::from(position.turn() == Colour::Black)..).enumerate();
    let words = words.map(|(index, (&played, ply))| {
        let (san, number) = (position.san(played).unwrap_or_default(), ply / 2 + 1);
        position = position.play_legal(played);
        match (index, ply % 2) {
            (_, 0) => format!("{number}. {san}"),
            (0, _) => format!("{number}... {san}"),
            _ => san,
        }
    });
    Vec::from_iter(words).join(" ")
}
