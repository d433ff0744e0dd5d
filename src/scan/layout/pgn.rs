//! Whether a file is PGN, and the tags of its first game.

use super::found::Layout;
use super::head::{Head, Undecided, has_board};
use crate::lanes::Backend;
use crate::notation::movetext::tokens::Tokens;
use crate::notation::written::Written;
use crate::position::Fit;
use crate::scan::format::{Column, Format};
use crate::scan::syntax::lines;
use crate::scan::syntax::pgn::{self, Games, tag};

/// More tags than these are late columns.
const MOST_TAGS: usize = 100;

/// A file is PGN if it starts with a game, or with a title and then tags.
pub fn detect(head: &Head) -> Result<Option<Layout>, Undecided> {
    // A JSON object would pass for a comment.
    let first = head.content();
    if first.strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\"")) {
        return Ok(None);
    }
    let (text, mut games) = (head.whole, Games::new(Vec::new()));
    let beyond = if head.is_complete() { pgn::Beyond::Nothing } else { pgn::Beyond::More };
    let top = pgn::top(text, beyond);
    let start = match &text[top..] {
        rest if is_plain_tag(rest) => 0,
        rest if head.hints.play.is_none() && rest.starts_with(b"1.") && has_moves(rest, beyond) => 0,
        // Only what comes after a comment tells it from JSON.
        rest @ ([] | [b'{', ..])
            if !head.is_complete() && first.starts_with(b"{") && !rest.contains(&b'}') =>
        {
            return Err(Undecided::NeedsMore);
        }
        _ => match after_title(text) {
            Some(start) => start,
            None => return Ok(None),
        },
    };
    let first = if start == 0 { top } else { lines::indented(text, start) };
    games.split(Backend::default(), &text[first..], beyond, 1);
    if games.found.is_empty() && !head.is_complete() {
        return Err(Undecided::NeedsMore);
    }
    let column = |name: &[u8]| (Column::optional(&String::from_utf8_lossy(name)), Fit::None);
    Ok(Some(Layout::new(Format::Pgn, start, games.names().take(MOST_TAGS).map(column).collect())))
}

/// Whether `text` starts with a tag, and not with a note in brackets.
fn is_plain_tag(text: &[u8]) -> bool {
    tag::at(text, 0).is_some_and(|tag| {
        let has_plain_name = text[tag.name].iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        has_plain_name && (tag.is_quoted || tag::starts(text[tag.end..].trim_ascii_start()))
    })
}

/// Whether `text` starts with a game's moves, and not with a list of positions or a title above one.
fn has_moves(text: &[u8], beyond: pgn::Beyond) -> bool {
    let mut games = Games::new(Vec::new());
    games.split(Backend::default(), text, beyond, 1);
    let mut moves =
        Tokens::new(&text[..games.found.first().map_or(text.len(), |first| first.moves.end)]).moves();
    moves.next().is_some_and(|(first, _)| first != Written::UNREADABLE)
        && !moves.any(|(written, word)| written == Written::UNREADABLE && has_board(&text[word]))
}

/// The first tag line, if no position and no quote, such as a table's cell opens with, is above it.
fn after_title(text: &[u8]) -> Option<usize> {
    let is_title = |line: &[u8]| !lines::holds_row(line) || !line.contains(&b'"') && !has_board(line);
    let line = lines::each(text).find(|line| !is_title(&text[line.clone()]))?;
    let first = lines::indented(text, line.start);
    (tag::is_line(text, first) && is_plain_tag(&text[first..])).then_some(line.start)
}
