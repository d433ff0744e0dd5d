//! What to read from one file and what to write, from the job and the file's layout.

use super::error::ErrorKind;
use super::format::{Column, Format};
use super::job::{Job, Report};
use super::layout::{Hints, Layout};
use super::note::Note;
use super::read::{Moves, Request};
use crate::fields::{Field, Plan, Query};

/// The tags among a game's usual fields.
const USUAL_TAGS: [&str; 3] = ["White", "Black", "Result"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writing {
    Csv,
    JsonLines,
    /// Each selected row as it came.
    Rows,
    /// Each row as it came, with the fields added.
    Added,
    /// The fields are kinds, to be counted.
    Counts,
    /// The fields go to the caller as they are.
    Columns,
}

pub struct Setup {
    pub plan: Plan,
    pub request: Request,
    pub writing: Writing,
    /// Each field's name in the output.
    pub names: Vec<String>,
    /// On the names that could mean a field or a column.
    pub notes: Vec<Note>,
    /// The file's name.
    pub file: String,
}

impl Setup {
    /// `as_columns` if the caller takes no text.
    pub fn new(job: &Job, as_columns: bool, layout: &Layout, file: &str) -> Result<Self, ErrorKind> {
        let games = matches!(layout.format, Format::Pgn);
        let position = layout.position(hints(job))?;
        let moves = job
            .play
            .as_ref()
            .map(|play| layout.column(&play.column).map(|column| Moves { column, plies: play.plies }));
        let writing = match &job.report {
            _ if as_columns => Writing::Columns,
            Report::Summary(_) => Writing::Counts,
            Report::JsonLines => Writing::JsonLines,
            Report::Usual if job.query.fields.is_empty() && job.query.selects() => Writing::Rows,
            Report::Usual
                if job.query.fields.is_empty()
                    && !job.query.each_ply
                    && !matches!(layout.format, Format::Lines | Format::Pgn) =>
            {
                Writing::Added
            }
            Report::Usual | Report::Csv => Writing::Csv,
        };
        let own: Vec<_> = match writing {
            Writing::Counts => job.report.kinds().iter().map(|kind| kind.field().name()).collect(),
            _ if writing == Writing::Rows || !job.query.fields.is_empty() => Vec::new(),
            _ => usual_fields(job, writing, games),
        };
        let (fields, names) = match writing {
            _ if own.is_empty() => (job.query.fields.clone(), job.query.fields.clone()),
            Writing::Added => {
                (prefixed(&own), own.iter().map(|name| name_beside(name, || layout.names())).collect())
            }
            _ => (prefixed(&own), own.iter().map(|&name| name.to_owned()).collect()),
        };

        let mut cells: Vec<Column> = Vec::new();
        let number_of = |name: &str| {
            let column = if own.contains(&name) && USUAL_TAGS.contains(&name) {
                Column::optional(name)
            } else {
                let is_move = job.query.move_column.as_ref().is_some_and(|column| column.trim() == name);
                layout.column(name).map_err(|_| layout.unknown(name, !is_move))?
            };
            Ok::<_, ErrorKind>(cells.iter().position(|known| *known == column).unwrap_or_else(|| {
                cells.push(column);
                cells.len() - 1
            }))
        };
        let mut notes = Vec::new();
        let has = |name: &str| {
            let alike = layout.names().filter(|column| column.eq_ignore_ascii_case(name));
            let Some(column) = alike.max_by_key(|&column| column == name) else { return false };
            notes.push(match (name.to_owned(), column == name) {
                (name, true) => Note::Shadowed { name },
                (name, false) => Note::Lookalike { name, column: column.to_owned() },
            });
            column == name
        };
        let encoding = job.query.encoding.clone().filter(|_| as_columns);
        let query = Query { fields, games: games || job.query.games, encoding, ..job.query.clone() };
        let plan = Plan::with_columns(&query, has, number_of)?;
        let request = Request {
            backend: job.query.backend,
            format: layout.format.clone(),
            watches_for_positions: layout.lacks_positions && !hints(job).wants_the_start(),
            repeats_cells: job.query.each_ply && plan.outputs().any(|field| field.is_none()),
            position,
            moves: moves.transpose()?,
            cells,
            reserved: if writing == Writing::Added { names.clone() } else { Vec::new() },
        };
        Ok(Self { plan, request, writing, names, notes, file: file.to_owned() })
    }
}

/// The fields to give when none are named.
fn usual_fields(job: &Job, writing: Writing, games: bool) -> Vec<&'static str> {
    let mut answers = job.query.usual_fields();
    if job.query.each_ply {
        return answers;
    } else if games {
        return [&["game"], &USUAL_TAGS[..], &["ply", "fen"], &answers[..]].concat();
    }
    answers.splice(3..3, job.play.iter().map(|_| "played_fen"));
    answers.splice(..0, matches!(writing, Writing::Csv | Writing::JsonLines).then_some("fen"));
    answers
}

/// Our own choice of fields never means the input's columns.
fn prefixed(names: &[&str]) -> Vec<String> {
    let prefix = |name| if USUAL_TAGS.contains(name) { "" } else { Field::PREFIX };
    names.iter().map(|name| [prefix(name), name].concat()).collect()
}

/// A field's `name`, prefixed until it differs from all that are `taken`. Letter case is ignored,
/// as databases ignore it.
pub fn name_beside<I: Iterator<Item: AsRef<str>>>(name: &str, taken: impl Fn() -> I) -> String {
    let mut name = name.to_owned();
    while taken().any(|other| other.as_ref().eq_ignore_ascii_case(&name)) {
        name.insert_str(0, Field::PREFIX);
    }
    name
}

pub fn hints(job: &Job) -> Hints<'_> {
    let play = job.play.as_ref().map(|play| play.column.as_str());
    Hints { column: job.column.as_deref(), play, quotes: job.quotes }
}
