//! What is known of a file before its rows are read, and its columns by name.

use std::ops::Range;

use super::head::Hints;
use crate::fields::{Field, nearest};
use crate::io::text::printable;
use crate::position::Fit;
use crate::scan::error::{ErrorKind, Names};
use crate::scan::format::{Address, Column, Format};
use crate::scan::syntax::{epd, lines};

#[derive(Debug)]
pub struct Layout {
    pub format: Format,
    /// Where the rows start. Above are titles, comments and a header.
    pub start: usize,
    /// Where a table's header is, without its line end.
    pub header: Option<Range<usize>>,
    /// Those of the header or the first rows, each with how well its cells fit a position.
    pub columns: Vec<(Column, Fit)>,
    /// Whether the file has only blank lines and comments, if anything.
    pub is_empty: bool,
    /// Whether it was found by its moves, which are played from the usual position.
    pub lacks_positions: bool,
}

impl Layout {
    pub fn new(format: Format, start: usize, columns: Vec<(Column, Fit)>) -> Self {
        Self { format, start, header: None, columns, is_empty: false, lacks_positions: false }
    }

    pub fn empty(length: usize) -> Self {
        Self { is_empty: true, ..Self::new(Format::Lines, length, Vec::new()) }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(column, _)| column.name.as_str())
    }

    /// The column that a user means by a name, a number or a dotted key.
    pub fn column(&self, name: &str) -> Result<Column, ErrorKind> {
        let (name, lowercase) = (name.trim(), name.trim().to_lowercase());
        let known = || self.columns.iter().map(|(column, _)| column);
        let is_nested = |column: &&Column| matches!(&column.address, Address::Key(path) if path.len() > 1);
        let numbered =
            || known().filter(|it| !is_nested(it)).nth(name.parse::<usize>().ok()?.checked_sub(1)?);
        let found = known()
            .find(|column| column.name == name)
            .or_else(|| known().find(|column| column.name.to_lowercase() == lowercase))
            .or_else(|| numbered().filter(|_| !matches!(self.format, Format::Lines | Format::Pgn)));
        let may_come_late = match self.format {
            Format::Lines => self.is_empty || epd::is_name(name.as_bytes()),
            Format::Table(_) => false,
            Format::JsonLines | Format::JsonArray | Format::Pgn => true,
        };
        let late = || may_come_late.then(|| Column { name: name.to_owned(), address: Address::Late });
        found.cloned().or_else(late).ok_or_else(|| self.unknown(name, false))
    }

    /// The column of positions: the one that the user has named, or else the one that fits best.
    pub fn position(&self, hints: Hints) -> Result<Column, ErrorKind> {
        let is_the_line = |name: &str| self.is_empty || Hints::default().is_position_name(name.as_bytes());
        let is_pgn = matches!(self.format, Format::Pgn);
        match (&self.format, hints.column) {
            _ if hints.wants_the_start() && hints.play.is_none() && !is_pgn => {
                return Err(ErrorKind::NothingToPlay);
            }
            _ if hints.wants_the_start() || self.lacks_positions => {
                return Ok(Column { name: String::new(), address: Address::Start });
            }
            (Format::Pgn, None) => return Ok(Column::optional("FEN")),
            (Format::Lines, Some(name)) if !is_the_line(name) => return Err(self.unknown(name, false)),
            (Format::Lines, _) => return Ok(Column { name: "fen".to_owned(), address: Address::Line }),
            (_, Some(name)) => return self.column(name),
            (_, None) => {}
        }
        let best = self.columns.iter().map(|&(_, fit)| fit).max().filter(|&best| best > Fit::None);
        let fitting: Vec<_> = self.columns.iter().filter(|&&(_, fit)| Some(fit) == best).collect();
        let label = |(column, _): &&(Column, Fit)| match column.address {
            Address::Cell(index) if column.name.is_empty() => (index + 1).to_string(),
            _ => column.name.clone(),
        };
        match fitting[..] {
            [] => Err(ErrorKind::NoPositionKey),
            [(column, _)] => Ok(column.clone()),
            _ => Err(ErrorKind::SeveralPositionColumns(Names(fitting.iter().map(label).collect()))),
        }
    }

    /// The error for a `name` that is no column, where a field `may_serve` or not.
    pub fn unknown(&self, name: &str, may_serve: bool) -> ErrorKind {
        let fields =
            Field::all().map(Field::name).filter(|field| may_serve && self.names().all(|it| it != *field));
        let guess = match nearest(name, self.names().chain(fields.map(|field| field as &str)))
            .join(" or ")
            .as_bytes()
        {
            [] => String::new(),
            guess => format!("did you mean {}? ", printable(guess)),
        };
        let columns = match (&self.format, &self.header) {
            (Format::Table(table), None) => {
                format!("the table has no header; number its columns from 1 to {}", table.width)
            }
            _ if self.columns.is_empty() => "the file has no columns".to_owned(),
            _ => format!("the columns are {}", Names(self.names().map(str::to_owned).collect())),
        };
        ErrorKind::UnknownColumn { name: name.to_owned(), advice: guess + &columns }
    }

    /// The lines that are a title, in the text `above` the rows.
    pub fn title<'a>(&'a self, above: &'a [u8]) -> impl Iterator<Item = Range<usize>> {
        let end = self.header.as_ref().map_or(above.len(), |header| header.start);
        lines::rows(&above[..end]).filter(|line| match &self.format {
            Format::Table(table) => !table.dialect.is_blank(&above[line.clone()]),
            Format::Lines | Format::Pgn => true,
            Format::JsonLines | Format::JsonArray => false,
        })
    }

    /// What files must agree on for their rows to share one output. An empty file agrees with any.
    pub fn signature(&self) -> Option<String> {
        (!self.is_empty).then(|| match &self.format {
            Format::Lines => "lines".to_owned(),
            Format::Table(table) => format!("{:?}", (table.dialect.delimiter, Vec::from_iter(self.names()))),
            Format::JsonLines | Format::JsonArray => "json".to_owned(),
            Format::Pgn => "pgn".to_owned(),
        })
    }
}
