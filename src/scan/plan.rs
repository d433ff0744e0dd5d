//! What to read from one file and what to write, from the job and the file's layout.

use super::error::{Blame, ScanError};
use super::job::{Job, Report};
use super::kind::{Kind, Selection};
use super::layout::{Keys, Layout, Shape, Table};
use super::read::json;
use super::write::field::Field;
use crate::io::text::printable;
use crate::position::Options;

pub enum Reading {
    Lines,
    Table { delimiter: u8, width: usize, padded: bool },
    Json(json::Columns),
}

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
    pub reading: Reading,
    /// The position's column.
    pub position: usize,
    /// The column of moves, and how many to play if not all.
    pub play: Option<(usize, Option<usize>)>,
    /// The input's columns that are printed.
    pub printed: Vec<usize>,
    pub writing: Writing,
    pub fields: Vec<Field>,
    /// Each field's name in the output.
    pub names: Vec<String>,
    /// The file's name.
    pub file: String,
}

impl Plan {
    pub fn new(job: &Job, layout: &Layout, file: &str) -> Result<Self, ScanError> {
        let mut columns = Columns::of(&layout.shape);
        let position = match &job.column {
            Some(name) => columns.find(name)?,
            None => columns.only_position()?,
        };
        let play = job
            .play
            .as_ref()
            .map(|play| Ok::<_, ScanError>((columns.find(&play.column)?, play.count)))
            .transpose()?;

        let answers = [Field::Status, Field::LegalMoves, Field::Mates].into_iter();
        let mut printed = Vec::new();
        let (writing, fields): (_, Vec<_>) = match (&job.report, &layout.shape) {
            (Report::Summary, _) => (Writing::Nothing, Vec::new()),
            (Report::Rows, _) => (Writing::Rows, Vec::new()),
            (Report::Answers, Shape::Lines | Shape::Empty) => {
                (Writing::Fields, [Field::Fen].into_iter().chain(answers).collect())
            }
            (Report::Answers, _) => (Writing::Added, answers.chain(play.map(|_| Field::PlayedFen)).collect()),
            (Report::Fields(names), _) => {
                let fields = names.iter().map(|name| {
                    Field::named(name).map(Ok).unwrap_or_else(|| {
                        printed.push(columns.find(name).map_err(Field::mention_all)?);
                        Ok(Field::Column(printed.len() - 1))
                    })
                });
                (Writing::Fields, fields.collect::<Result<_, ScanError>>()?)
            }
        };
        let names = match &job.report {
            Report::Fields(names) => names.clone(),
            _ => fields.iter().map(|field| field.name_beside(&columns.top_names())).collect(),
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
        let reading = columns.reading(if writing == Writing::Added { &names } else { &[] });
        let (selection, file) = (job.selection, file.to_owned());
        Ok(Self { options, selection, reading, position, play, printed, writing, fields, names, file })
    }
}

/// Finds a file's columns by name or number.
enum Columns<'a> {
    Lines,
    Table(&'a Table),
    Json(&'a Keys, json::Columns),
    /// An empty file has any column that is asked for.
    Any,
}

impl<'a> Columns<'a> {
    fn of(shape: &'a Shape) -> Self {
        match shape {
            Shape::Lines => Self::Lines,
            Shape::Table(table) => Self::Table(table),
            Shape::Json(keys) => Self::Json(keys, json::Columns::default()),
            Shape::Empty => Self::Any,
        }
    }

    fn reading(self, added: &[String]) -> Reading {
        match self {
            Self::Lines | Self::Any => Reading::Lines,
            Self::Table(table) => {
                Reading::Table { delimiter: table.delimiter, width: table.width, padded: table.padded }
            }
            Self::Json(_, mut columns) => {
                added.iter().for_each(|name| columns.reserve(name));
                Reading::Json(columns)
            }
        }
    }

    /// The names that an added one must not repeat, in their order.
    fn top_names(&self) -> Vec<String> {
        match self {
            Self::Table(table) => table.names.clone(),
            Self::Json(keys, _) => {
                keys.paths.iter().filter(|path| path.len() == 1).map(|path| path[0].clone()).collect()
            }
            Self::Lines | Self::Any => Vec::new(),
        }
    }

    fn find(&mut self, name: &str) -> Result<usize, ScanError> {
        let numbered = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let (found, names) = match self {
            Self::Any => return Ok(0),
            Self::Lines => return Err(unknown(name).help("the file has a position a line, and no columns")),
            Self::Table(table) => (
                best_match(&table.names, name).or(numbered.filter(|&column| column < table.width)),
                table.names.clone(),
            ),
            Self::Json(keys, columns) => {
                let names: Vec<_> = keys.paths.iter().map(|path| path.join(".")).collect();
                let nth_key = || keys.paths.iter().filter(|path| path.len() == 1).nth(numbered?);
                let path = best_match(&names, name).map(|index| &keys.paths[index]).or_else(nth_key);
                (path.map(|path| columns.column(path)), names)
            }
        };
        found.ok_or_else(|| match self {
            Self::Table(table) if names.is_empty() => unknown(name)
                .help(format!("the table has no header; number its columns from 1 to {}", table.width)),
            _ => unknown(name).help(format!("the columns are {}", list(&names))),
        })
    }

    fn only_position(&mut self) -> Result<usize, ScanError> {
        let names: Vec<_> = match self {
            Self::Lines | Self::Any => return Ok(0),
            Self::Table(Table { positions, names, .. }) => match positions[..] {
                [column] => return Ok(column),
                _ => {
                    let name = |&column: &usize| {
                        names
                            .get(column)
                            .filter(|name| !name.is_empty())
                            .cloned()
                            .unwrap_or((column + 1).to_string())
                    };
                    positions.iter().map(name).collect()
                }
            },
            Self::Json(keys, columns) => match &keys.positions[..] {
                [path] => return Ok(columns.column(path)),
                paths => paths.iter().map(|path| path.join(".")).collect(),
            },
        };
        Err(if names.is_empty() {
            ScanError::new(Blame::Input, "no key holds a position, outside of arrays")
                .help("name one with --column, such as fens.0")
        } else {
            ScanError::new(Blame::Usage, format!("several columns hold positions: {}", list(&names)))
                .help("choose one with --column")
        })
    }
}

/// The first name that is the `wanted` one, or failing that, is so but for letter case.
fn best_match(names: &[String], wanted: &str) -> Option<usize> {
    let wanted = wanted.trim();
    names
        .iter()
        .position(|name| name == wanted)
        .or_else(|| names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase()))
}

fn unknown(name: &str) -> ScanError {
    ScanError::new(Blame::Usage, format!("there is no column \"{}\"", printable(name.as_bytes())))
}

fn list(names: &[String]) -> String {
    let mut shown = Vec::new();
    for name in names.iter().filter(|name| !name.is_empty()) {
        if shown.len() == 40 {
            return shown.join(", ") + " and more";
        }
        let name = printable(&name.as_bytes()[..name.len().min(80)]);
        if !shown.contains(&name) {
            shown.push(name);
        }
    }
    shown.join(", ")
}
