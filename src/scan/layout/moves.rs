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
    let first =
        lines::rows(head.text).next().map_or(&[][..], |line| head.text[line.start..].trim_ascii_start());
    let (format, rows): (_, Vec<_>) = match first {
        [b'{', ..] if !first[1..].starts_with(b"\n") && !first[1..].starts_with(b"\r") => {
            (Format::JsonLines, lines::rows(head.whole).take(SAMPLE).collect())
        }
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => {
            let items =
                syntax::json::items(head.text).filter(|it| head.is_complete() || it.end < head.text.len());
            (Format::JsonArray, items.take(SAMPLE).collect())
        }
        [b'{' | b'[', ..] => return Ok(None),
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
    let is_told = head.hints.wants_the_start();
    // Where the whole head has no board, there is no other way to read it.
    let is_last_resort = head.is_complete() && head.sample(lines::each(head.whole)).is_empty();
    let candidates = table::delimiters(head).into_iter().filter_map(|delimiter| {
        let dialect = Dialect { delimiter, quotes: head.hints.quotes };
        let all = || records(head, dialect).filter(|it| !it.is_comment() && it.filled() > 0);
        let names_it =
            |it: &Record| it.cells().any(|cell| bare(cell.inside).eq_ignore_ascii_case(play.as_bytes()));
        let numbered = play.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let named =
            all().take(table::FURTHEST_HEADER).take_while(|it| is_told || !has_board(it.text)).find(names_it);
        let (is_named, top) = match named.filter(|_| numbered.is_none()) {
            Some(header) => (true, header),
            None => (false, all().next().filter(|_| numbered.is_some() || is_last_resort)?),
        };
        let has_moves = |column| {
            !matches!(Tokens::new(top.cell(column)).first_move(), Written::NOTHING | Written::UNREADABLE)
        };
        let header = Some(top.clone()).filter(|_| !numbered.is_some_and(has_moves));
        let below = all().skip_while(|it| it.place.start < top.place.start).skip(header.iter().len());
        Some((is_named, dialect, top.width, header, below.take(SAMPLE).collect::<Vec<_>>(), top))
    });
    let best = candidates.rev().max_by_key(|(is_named, _, width, _, rows, _)| {
        (*is_named, *width > 1, rows.iter().filter(|row| row.width == *width).count(), *width)
    });
    let Some((_, dialect, width, header, rows, top)) = best else { return Ok(None) };
    let names = |is_name: &dyn Fn(&[u8]) -> bool| {
        header.iter().flat_map(Record::cells).any(|it| is_name(bare(it.inside)))
    };
    let has_positions = rows.iter().chain([&top]).any(|row| has_board(row.text))
        || names(&|name| head.hints.is_position_name(name))
        || names(&table::is_usual_name) && !is_last_resort;
    if has_positions && !is_told {
        return Ok(None);
    }
    head.require_sample(rows.len())?;
    let start = header.as_ref().map_or(top.place.start, |header| lines::next(head.whole, header.place.end));
    Ok(Some(Layout { lacks_positions: true, ..table::of_moves(head, dialect, width, header, rows, start)? }))
}
