//! What to read from one file and what to write, from the job and the file's layout.

use super::error::ErrorKind;
use super::field::Field;
use super::format::Format;
use super::job::{Job, Report};
use super::kind::{Kind, Selection};
use super::layout::{Hints, Layout};
use super::read::{Moves, Request};
use crate::position::Options;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writing {
    /// The fields alone, as CSV.
    Fields,
    /// Each row as it came.
    Rows,
    /// Each row as it came, with the fields added.
    Added,
    Nothing,
}

pub struct Plan {
    pub options: Options,
    pub selection: Selection,
    pub request: Request,
    pub writing: Writing,
    pub fields: Vec<Field>,
    /// Each field's name in the output.
    pub names: Vec<String>,
    /// The fields' names that were taken for the input's columns.
    pub shadowed: Vec<String>,
    /// The file's name.
    pub file: String,
}

impl Plan {
    pub fn new(job: &Job, layout: &Layout, file: &str) -> Result<Self, ErrorKind> {
        let position = layout.position(hints(job))?;
        let play = job.play.as_ref();
        let moves =
            play.map(|play| layout.column(&play.column).map(|column| Moves { column, count: play.count }));

        let answers = [Field::Status, Field::LegalMoves, Field::Mates].into_iter();
        let answers = answers.chain(play.map(|_| Field::PlayedFen));
        let (mut cells, mut shadowed) = (Vec::new(), Vec::new());
        let (writing, fields): (_, Vec<_>) = match (&job.report, &layout.format) {
            (Report::Summary, _) => (Writing::Nothing, Vec::new()),
            (Report::Rows, _) => (Writing::Rows, Vec::new()),
            (Report::Answers, Format::Lines) => {
                (Writing::Fields, [Field::Fen].into_iter().chain(answers).collect())
            }
            (Report::Answers, _) => (Writing::Added, answers.collect()),
            (Report::Fields(names), _) => {
                let field = |name: &String| {
                    let name = name.trim();
                    match (name.strip_prefix(Field::PREFIX).and_then(Field::named), Field::named(name)) {
                        (Some(field), _) | (_, Some(field @ Field::Fen)) => return Ok(field),
                        (_, Some(field)) if layout.names().all(|column| column != name) => return Ok(field),
                        (_, field) => shadowed.extend(field.map(|_| name.to_owned())),
                    }
                    cells.push(layout.column(name)?);
                    Ok(Field::Column(cells.len() - 1))
                };
                (Writing::Fields, names.iter().map(field).collect::<Result<_, ErrorKind>>()?)
            }
        };
        let names: Vec<_> = match (&job.report, writing) {
            (Report::Fields(names), _) => names.clone(),
            (_, Writing::Added) => fields.iter().map(|field| field.name_beside(|| layout.names())).collect(),
            _ => fields.iter().map(|field| field.name().to_owned()).collect(),
        };

        let mates = writing == Writing::Nothing
            || [Kind::MateInOne, Kind::UniqueMate].into_iter().any(|kind| job.selection.names(kind))
            || fields.iter().any(|field| matches!(field, Field::Mates | Field::MatesInSan));
        let options = Options {
            backend: job.backend,
            rules: job.rules,
            mates,
            fens: fields.contains(&Field::PlayedFen),
        };
        let request = Request {
            backend: job.backend,
            format: layout.format.clone(),
            position,
            moves: moves.transpose()?,
            cells,
            reserved: if writing == Writing::Added { names.clone() } else { Vec::new() },
        };
        let (selection, file) = (job.selection, file.to_owned());
        Ok(Self { options, selection, request, writing, fields, names, shadowed, file })
    }
}

pub fn hints(job: &Job) -> Hints<'_> {
    Hints { column: job.column.as_deref(), quotes: job.quotes }
}
