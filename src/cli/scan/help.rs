//! The exit status for each thing that stops a scan, and what to do about it.

use matelane::scan::error::{ErrorKind, Foreign, ScanError};
use matelane::scan::field::Field;

use crate::cli::error::CommandError;

const LAYOUTS: &str = "scan reads FEN or EPD lines, CSV, TSV and JSON, plain or in zstd, gzip or zip";

pub fn fields() -> String {
    Vec::from_iter(Field::names()).join(", ")
}

pub fn explain(error: ScanError) -> CommandError {
    let text = help(&error.kind).map_or_else(|| error.to_string(), |help| format!("{error}\n  help: {help}"));
    match error.kind {
        ErrorKind::Write(error) => CommandError::writing(error),
        ErrorKind::Read(_)
        | ErrorKind::UnknownColumn { .. }
        | ErrorKind::NoHeader { .. }
        | ErrorKind::SeveralPositionColumns(_)
        | ErrorKind::AmbiguousQuote
        | ErrorKind::AmbiguousCastling
        | ErrorKind::LayoutsDiffer { .. } => CommandError::usage(text),
        _ => CommandError::input(text),
    }
}

fn help(kind: &ErrorKind) -> Option<String> {
    let fixed = match kind {
        ErrorKind::Read(_) | ErrorKind::Write(_) => return None,
        ErrorKind::TruncatedArchive | ErrorKind::DamagedArchive(_) | ErrorKind::UnclosedArray => return None,
        ErrorKind::Foreign(foreign) => return Some(for_foreign(*foreign)),
        ErrorKind::LongWindow => return Some(pipe_from("zstd -dc --long=31")),
        ErrorKind::UnknownColumn { known, .. } if known.0.is_empty() => {
            return Some(format!("the file has no columns; the fields are {}", fields()));
        }
        ErrorKind::UnknownColumn { known, .. } => {
            return Some(format!("the columns are {known}; the fields are {}", fields()));
        }
        ErrorKind::NoHeader { width, .. } => {
            let fields = fields();
            return Some(format!(
                "the table has no header; number its columns from 1 to {width}; the fields are {fields}"
            ));
        }
        ErrorKind::NoPositions | ErrorKind::NoEarlyPositions => LAYOUTS,
        ErrorKind::NoPositionKey => "name one with --column, such as fens.0",
        ErrorKind::RowTooLong | ErrorKind::TooManyColumns => "look for missing line ends",
        ErrorKind::SeveralPositionColumns(_) => "choose one with --column",
        ErrorKind::AmbiguousQuote => {
            "pass --quotes csv if they are one cell, or --quotes none if they are rows"
        }
        ErrorKind::AmbiguousCastling => "pass --rules chess960 or --rules standard",
        ErrorKind::LayoutsDiffer { .. } => "such files can share a run under --fields or --summary",
    };
    Some(fixed.to_owned())
}

fn for_foreign(foreign: Foreign) -> String {
    let fixed = match foreign {
        Foreign::Bzip2 => return pipe_from("bzip2 -dc"),
        Foreign::Xz => return pipe_from("xz -dc"),
        Foreign::SevenZip => return pipe_from("7z e -so"),
        Foreign::Tar => return pipe_from("tar -xOf"),
        Foreign::Sqlite => {
            "write a table as CSV: sqlite3 -csv -header FILE 'select * from TABLE' | matelane scan"
        }
        Foreign::Parquet | Foreign::Arrow => {
            "a dataframe library, such as Polars or pandas, can write it as CSV"
        }
        Foreign::Spreadsheet => "save it as CSV",
        Foreign::NestedZip | Foreign::ZipMethod => "unpack the archive first",
        Foreign::LfsPointer => "the real file was never fetched; run git lfs pull, or download it again",
        Foreign::JsonDocument => "pipe an object for each row, as with: jq -c '.KEY[]' FILE | matelane scan",
        Foreign::Pgn => LAYOUTS,
    };
    fixed.to_owned()
}

fn pipe_from(command: &str) -> String {
    format!("unpack it through a pipe: {command} FILE | matelane scan")
}
