//! Tables and JSON that have moves to play and no positions, so that no board shows their rows.

use super::found::Layout;
use super::head::{Head, SAMPLE, Undecided, has_board};
use super::sample::{Record, records};
use super::{json, table};
use crate::notation::movetext::tokens::Tokens;
use crate::notation::written::Written;
use crate::position::Fit;
use crate::scan::format::Format;
use crate::scan::syntax::cells::{Dialect, bare};
use crate::scan::syntax::{self, lines};

/// The layout, if the first rows have no positions or the user has said to use none.
pub fn detect(head: &Head) -> Result<Option<Layout>, Undecided> {
    let Some(play) = head.hints.play.filter(|_| head.hints.column.is_none() || head.hints.wants_the_start())
    else {
        return Ok(None);
    };
    let (format, rows): (_, Vec<_>) = match head.content() {
        [b'{', b'\n' | b'\r', ..] => return Ok(None),
        [b'{', ..] => (Format::JsonLines, lines::rows(head.whole).take(SAMPLE).collect()),
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => {
            let items =
                syntax::json::items(head.text).filter(|it| head.is_complete() || it.end < head.text.len());
            (Format::JsonArray, items.take(SAMPLE).collect())
        }
        [b'[', ..] => return Ok(None),
        _ => return as_table(head, play.trim()),
    };
    let columns = json::columns(head, rows.iter().cloned());
    let has_positions = columns.iter().any(|&(_, fit)| fit > Fit::None)
        || rows.iter().any(|row| has_board(&head.text[row.clone()]));
    if rows.is_empty() || has_positions && !head.hints.wants_the_start() {
        return Ok(None);
    }
    head.require_sample(rows.len())?;
    Ok(Some(Layout { lacks_positions: true, ..Layout::new(format, 0, columns) }))
}

fn as_table(head: &Head, play: &str) -> Result<Option<Layout>, Undecided> {
    // Where the whole head has no board, there is no other way to read it.
    let is_last_resort = head.is_complete() && head.sample(lines::each(head.whole)).is_empty();
    let dialects =
        table::delimiters(head).into_iter().map(|delimiter| Dialect { delimiter, quotes: head.hints.quotes });
    let candidates = dialects.filter_map(|dialect| Candidate::of(head, dialect, play, is_last_resort));
    let Some(Candidate { dialect, top, has_header, rows, .. }) =
        candidates.rev().max_by_key(Candidate::strength)
    else {
        return Ok(None);
    };
    let names_positions =
        |name| head.hints.is_position_name(name) || table::is_usual_name(name) && !is_last_resort;
    let has_positions = rows.iter().chain([&top]).any(|row| has_board(row.text))
        || has_header && top.cells().any(|cell| names_positions(bare(cell.inside)));
    if has_positions && !head.hints.wants_the_start() {
        return Ok(None);
    }
    head.require_sample(rows.len())?;
    let start = if has_header { lines::next(head.whole, top.place.end) } else { top.place.start };
    let layout = table::of_moves(head, dialect, top.width, has_header.then_some(top), rows, start)?;
    Ok(Some(Layout { lacks_positions: true, ..layout }))
}

/// A way to read the file as a table.
struct Candidate<'a> {
    dialect: Dialect,
    /// The header, or else the first row.
    top: Record<'a>,
    has_header: bool,
    /// Whether the header names the column of moves.
    is_named: bool,
    /// The first few.
    rows: Vec<Record<'a>>,
}

impl<'a> Candidate<'a> {
    /// Unless it `may_lack_name`, or `play` is a number, some line must name that column.
    fn of(head: &Head<'a>, dialect: Dialect, play: &str, may_lack_name: bool) -> Option<Self> {
        let all = || records(head, dialect).filter(|it| !it.is_comment() && it.filled() > 0);
        let numbered = play.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let names_it =
            |it: &Record| it.cells().any(|cell| bare(cell.inside).eq_ignore_ascii_case(play.as_bytes()));
        let named = all()
            .take(if numbered.is_some() { 0 } else { table::FURTHEST_HEADER })
            .take_while(|it| head.hints.wants_the_start() || !has_board(it.text))
            .find(names_it);
        let is_named = named.is_some();
        let top = named.or_else(|| all().next().filter(|_| numbered.is_some() || may_lack_name))?;
        let first_move = numbered.map(|column| Tokens::new(top.cell(column)).first_move());
        let has_header = matches!(first_move, None | Some(Written::NOTHING | Written::UNREADABLE));
        let rows = all().skip_while(|it| it.place.start < top.place.start).skip(has_header.into());
        Some(Self { dialect, rows: rows.take(SAMPLE).collect(), top, has_header, is_named })
    }

    fn strength(&self) -> impl Ord + use<> {
        let width = self.top.width;
        (self.is_named, width > 1, self.rows.iter().filter(|row| row.width == width).count(), width)
    }
}
