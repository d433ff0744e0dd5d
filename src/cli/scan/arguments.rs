//! The options of `matelane scan`, and the job that they describe.

use std::path::PathBuf;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command, ValueEnum, value_parser};
use matelane::fields::{Field, Kind, Query, Setting, Test};
use matelane::position::Rules;
use matelane::scan::{Job, Play, Quotes, Report};

use super::help;
use crate::cli::engine::Engine;
use crate::cli::error::CommandError;

const EXAMPLES: &str = "\
Examples:
  matelane scan book.epd
  matelane scan --only quiet --drop duplicate --where 'pieces>6' train.txt > clean.txt
  matelane scan --play Moves:1 --mate 3 --fields PuzzleId,mate_in,mate_moves_san puzzles.csv.zst
  matelane scan --where 'WhiteElo>=2400' --where 'BlackElo>=2400' games.pgn.zst > strong.pgn
  matelane scan --each-ply --only missed-mate --fields Site,ply,move_san,mate_in_1_san games.pgn";

#[derive(clap::Args)]
#[command(
    after_help = format!("--help lists the fields and kinds.\n\n{EXAMPLES}"),
    after_long_help = format!("{}\n{EXAMPLES}", catalogue()),
)]
pub struct Arguments {
    /// FEN or EPD lines, CSV, TSV, JSON or PGN; plain, zstd, gzip or zip [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The position's column, by name, dotted key or number from 1; none for the usual start
    #[arg(long, help_heading = "Reading")]
    column: Option<String>,
    /// First play the moves in this column, or their first N
    #[arg(long, value_name = "COLUMN[:N]", help_heading = "Reading")]
    play: Option<Play>,
    /// Answer every position of a game, or along a row's moves
    #[arg(long, help_heading = "Reading")]
    each_ply: bool,
    /// How castling rights read
    #[arg(long, default_value = "auto", help_heading = "Reading")]
    rules: Rules,
    /// What quotes mean in a table
    #[arg(long, default_value = "auto", help_heading = "Reading")]
    quotes: Quoting,

    /// Look for a forced mate in at most N moves, up to 20
    #[arg(long, value_name = "N", value_parser = depth(1), help_heading = "Asking")]
    mate: Option<u8>,
    /// Count the sequences of N legal moves, up to 20
    #[arg(long, value_name = "N", value_parser = depth(0), help_heading = "Asking")]
    perft: Option<u8>,
    /// Judge the first move in this column, without playing it
    #[arg(long = "move", value_name = "COLUMN", help_heading = "Asking")]
    move_column: Option<String>,

    /// Keep only the rows of these kinds; without --fields, they are printed as they came
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = KindName, hide_possible_values = true, help_heading = "Selecting")]
    only: Vec<Kind>,
    /// Leave out the rows of these kinds
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = KindName, hide_possible_values = true, help_heading = "Selecting")]
    drop: Vec<Kind>,
    /// Keep the rows that pass, such as 'pieces>6'; OP is = != < <= > >= or ~, and VALUE may be @NAME
    #[arg(long = "where", value_name = "'NAME OP VALUE'", help_heading = "Selecting")]
    tests: Vec<Test>,

    /// Print just these fields, or the input's own columns
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        conflicts_with = "summary",
        help_heading = "Output"
    )]
    fields: Vec<String>,
    /// Print the fields in this format
    #[arg(long, conflicts_with = "summary", help_heading = "Output")]
    format: Option<Format>,
    /// Count the selected rows of the usual kinds, or of these
    #[arg(long, value_name = "KIND,...", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    #[arg(value_parser = KindName, hide_possible_values = true, help_heading = "Output")]
    summary: Option<Vec<Kind>>,
    /// Exit with status 1 if any row was selected
    #[arg(long, help_heading = "Output")]
    pub fail_if_any: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Csv,
    Jsonl,
}

#[derive(Clone, Copy, ValueEnum)]
enum Quoting {
    /// As csv, but stop where a quoted cell's lines could as well be rows
    Auto,
    /// A quoted cell may hold any lines
    Csv,
    /// Every quote is just a character
    None,
}

impl Arguments {
    pub fn job(self, engine: &Engine) -> Result<Job, CommandError> {
        let Self {
            fields, only, drop, tests, mate, perft, move_column, each_ply, rules, column, play, ..
        } = self;
        let backend = engine.backend()?;
        Ok(Job {
            query: Query {
                fields,
                only,
                drop,
                tests,
                mate,
                perft,
                move_column,
                each_ply,
                rules,
                backend,
                ..Query::default()
            },
            report: match (self.summary, self.format) {
                (Some(kinds), _) => Report::Summary(kinds),
                (_, Some(Format::Csv)) => Report::Csv,
                (_, Some(Format::Jsonl)) => Report::JsonLines,
                (None, None) => Report::Usual,
            },
            quotes: match self.quotes {
                Quoting::Auto => Quotes::Auto,
                Quoting::Csv => Quotes::Csv,
                Quoting::None => Quotes::None,
            },
            column,
            play,
            threads: engine.threads,
            ..Job::default()
        })
    }
}

/// Reads the depth of a search.
pub fn depth(least: i64) -> impl TypedValueParser<Value = u8> {
    value_parser!(u8).range(least..=Query::DEEPEST.into())
}

/// Reads a kind's name, and tells the shells' completions of them all.
#[derive(Clone)]
struct KindName;

impl TypedValueParser for KindName {
    type Value = Kind;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        name: &std::ffi::OsStr,
    ) -> Result<Kind, clap::Error> {
        str::parse::<Kind>.parse_ref(command, argument, name)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Kind::all().map(|kind| PossibleValue::new(kind.to_string()))))
    }
}

/// Every field and kind, with what it means.
fn catalogue() -> String {
    let entry = |name: String, field: &Field| {
        let needs = field.setting().map(|setting| format!(" Needs {}.", help::option_for(setting)));
        let (mut lines, text) =
            (vec![format!("  {name:22}")], field.about().replace('`', "") + &needs.unwrap_or_default());
        for word in text.split(' ') {
            if lines[lines.len() - 1].len() + word.len() >= 100 {
                lines.push(" ".repeat(24));
            }
            lines.last_mut().into_iter().for_each(|line| line.extend([" ", word]));
        }
        lines.join("\n") + "\n"
    };
    let fields = Field::all()
        .filter(|field| field.kind().is_none() && field.setting() != Some(Setting::Encoding))
        .map(|field| entry(field.name().to_owned(), field));
    let kinds = Kind::all().map(|kind| entry(kind.to_string(), kind.field()));
    format!(
        "Fields:\n{}\nKinds, each also the field is_KIND with _ for -:\n{}",
        String::from_iter(fields),
        String::from_iter(kinds)
    )
}
