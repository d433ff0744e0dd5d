//! The exit status for each thing that stops a scan, and what to do about it.

use matelane::fields::{QueryError, RunError, Setting};
use matelane::scan::{ErrorKind, Foreign, ScanError};

use crate::cli::error::CommandError;

const LAYOUTS: &str = "scan reads FEN or EPD lines, CSV, TSV, JSON and PGN, plain or in zstd, gzip or zip";

pub fn option_for(setting: Setting) -> &'static str {
    match setting {
        Setting::Mate => "--mate N",
        Setting::Perft => "--perft N",
        Setting::Move => "--move COLUMN or --each-ply",
        Setting::Encoding => "the Python package",
    }
}

pub fn explain(mut error: ScanError) -> CommandError {
    // A wrong query is no file's fault.
    error.file.take_if(|_| matches!(error.kind, ErrorKind::Query(_)));
    let text = help(&error).map_or_else(|| error.to_string(), |help| format!("{error}\n  help: {help}"));
    match error.kind {
        ErrorKind::Write(error) => CommandError::writing(error),
        ErrorKind::Read(_)
        | ErrorKind::UnknownColumn { .. }
        | ErrorKind::SeveralPositionColumns(_)
        | ErrorKind::LatePosition
        | ErrorKind::NothingToPlay
        | ErrorKind::AmbiguousQuote
        | ErrorKind::Undecided(_)
        | ErrorKind::Query(_)
        | ErrorKind::Run(_)
        | ErrorKind::LayoutsDiffer { .. } => CommandError::usage(text),
        _ => CommandError::input(text),
    }
}

fn help(error: &ScanError) -> Option<String> {
    let fixed = match &error.kind {
        ErrorKind::Read(_) | ErrorKind::Write(_) => return None,
        ErrorKind::TruncatedArchive | ErrorKind::DamagedArchive(_) | ErrorKind::UnclosedArray => return None,
        ErrorKind::Foreign(foreign) => return Some(for_foreign(*foreign)),
        ErrorKind::LongWindow => return Some(pipe_from("zstd -dc --long=31")),
        ErrorKind::UnknownColumn { advice, .. } => {
            return Some(format!("{advice}; scan --help lists the fields"));
        }
        ErrorKind::Query(QueryError::Needs { name, setting: Setting::Encoding }) => {
            return Some(format!("tensors are not text; in Python, call matelane.scan(FILE, [\"{name}\"])"));
        }
        ErrorKind::Query(QueryError::Needs { setting, .. }) => {
            return Some(format!("add {}", option_for(*setting)));
        }
        ErrorKind::Query(QueryError::DuplicateGames) => "add --each-ply",
        ErrorKind::Run(RunError::OutOfMemory { .. }) => {
            "split the input first, as by --where 'pieces=N' for each N"
        }
        ErrorKind::Query(_) | ErrorKind::Run(_) => return None,
        ErrorKind::NoPositions if error.file.as_ref().is_some_and(|file| file.contains(".zip:")) => {
            "to read other members alone: unzip -p FILE MEMBER... | matelane scan"
        }
        ErrorKind::NoPositions | ErrorKind::NoEarlyPositions => {
            return Some(format!("{LAYOUTS}; for a column of moves, add --play COLUMN"));
        }
        ErrorKind::NoPositionKey => "name one with --column, such as fens.0 or messages.0.content",
        ErrorKind::RowTooLong | ErrorKind::TooManyColumns => "look for missing line ends",
        ErrorKind::SeveralPositionColumns(_) => "choose one with --column",
        ErrorKind::LatePosition => "name its column with --column, or pass --column none",
        ErrorKind::TooMuchRepeated => "leave its long columns out of --fields, and join them by game",
        ErrorKind::NothingToPlay => "add --play COLUMN",
        ErrorKind::AmbiguousQuote => {
            "pass --quotes csv if they are one cell, or --quotes none if they are rows"
        }
        ErrorKind::Undecided(_) => "pass --rules chess960 or --rules standard",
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
            "in Python, read it with pyarrow, pandas or Polars, and call matelane.analyse(table[\"FEN\"])"
        }
        Foreign::Spreadsheet => "save it as CSV",
        Foreign::NestedZip | Foreign::ZipMethod => "unpack the archive first",
        Foreign::LfsPointer => "the real file was never fetched; run git lfs pull, or download it again",
        Foreign::JsonDocument => {
            "in pandas, save it with orient=\"records\"; or pipe an object for each row, as with: jq -c '.KEY[]' FILE | matelane scan"
        }
    };
    fixed.to_owned()
}

fn pipe_from(command: &str) -> String {
    format!("unpack it through a pipe: {command} FILE | matelane scan")
}
